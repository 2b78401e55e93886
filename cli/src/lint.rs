//! `foresail lint`

mod fix;

use std::io::Write;
use std::process::ExitCode;

use anstream::ColorChoice;
use anyhow::{Result, ensure};
use clap::{ArgAction, Args, ValueEnum};
use foresail_engine::diagnostic::Diagnostic;
use foresail_engine::model::{Kind, World};
use foresail_engine::words::counted;
use foresail_engine::{Analyzer, relax};
use serde_json::json;

use crate::diagnostics;
use crate::input::{Input, unreadable_file};
use crate::output::{print, print_json};

#[derive(Args)]
pub(crate) struct Options {
    /// The form of the answer
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    /// Rewrite the files where only one cure can be meant, and report what is left
    #[arg(long)]
    fix: bool,
    /// Whether unknown fields and repeated keys are errors
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, num_args = 0..=1, require_equals = true)]
    #[arg(default_value_t = true, default_missing_value = "true")]
    strict: bool,
    /// The kinds to check, separated by commas
    #[arg(long, value_enum, value_delimiter = ',', default_value = "all")]
    kinds: Vec<Kinds>,
    /// Write no colours, even to a terminal
    #[arg(long)]
    no_color: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Excerpts of the source, and a summary
    #[default]
    Pretty,
    /// One line for each diagnostic
    Simple,
    /// One JSON object
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
enum Kinds {
    All,
    #[value(alias = "wf")]
    Workflows,
    #[value(alias = "wftmpl")]
    WorkflowTemplates,
    #[value(alias = "cronwf", alias = "cwf")]
    CronWorkflows,
    #[value(alias = "cwftmpl", alias = "cwft")]
    ClusterWorkflowTemplates,
}

struct Checked {
    world: World,
    found: Vec<Diagnostic>,
    /// How many fixes went into the world's text.
    fixed: usize,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let world = options.input.world()?;
    ensure!(!world.sources.files().is_empty(), "found no .yaml, .yml or .json file");
    let is_covered =
        options.kinds.contains(&Kinds::All) || world.subjects().any(|subject| options.covers(subject.kind));
    // What cannot be read may be of those kinds.
    ensure!(is_covered || unreadable_file(&world).is_some(), "the files hold none of the kinds that --kinds names");
    // Unlike `analyze`, it keeps no run, which saves a large repository most of its memory.
    let mut analyzer = Analyzer::default();
    let mut check = |world: &World| options.relevant(world, analyzer.diagnostics(world));
    let Checked { world, found, fixed } = if options.fix {
        fix::fix_files(&options.input.files, world, check)?
    } else {
        Checked { found: check(&world), world, fixed: 0 }
    };

    let (found, sources) = (&found, &world.sources);
    if options.no_color {
        ColorChoice::Never.write_global();
    }
    match options.output {
        Format::Json => print_json(&json!({ "diagnostics": diagnostics::locate(found, sources) }))?,
        Format::Simple => print(|out| diagnostics::write_simple(out, found, sources))?,
        Format::Github => print(|out| diagnostics::write_github(out, found, sources))?,
        Format::Pretty => print(|out| {
            diagnostics::write_pretty(out, found, sources)?;
            let resources = world.subjects().filter(|subject| options.covers(subject.kind)).count();
            let fixed = if options.fix { format!(" and fixed {}", counted(fixed, "problem")) } else { String::new() };
            writeln!(out, "Checked {}{fixed}: {}.", counted(resources, "resource"), diagnostics::summary(found))
        })?,
    }
    let exit_code = diagnostics::exit_code(found);
    // The process is about to end, which frees these faster than dropping them would.
    std::mem::forget((world, analyzer));
    Ok(exit_code)
}

impl Options {
    fn relevant(&self, world: &World, mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        if !self.strict {
            found = relax(world, found);
        }
        if self.output != Format::Json {
            found.retain(|diagnostic| !diagnostic.is_about_stand_ins());
        }
        let skipped = world.subjects().filter(|subject| !self.covers(subject.kind));
        let skipped: Vec<_> = skipped.map(|subject| subject.yaml.span).collect();
        found.retain(|diagnostic| !skipped.iter().any(|span| span.contains(diagnostic.span)));
        found
    }

    fn covers(&self, kind: Kind) -> bool {
        self.kinds.iter().any(|kinds| match kinds {
            Kinds::All => true,
            Kinds::Workflows => kind == Kind::Workflow,
            Kinds::WorkflowTemplates => kind == Kind::WorkflowTemplate,
            Kinds::CronWorkflows => kind == Kind::CronWorkflow,
            Kinds::ClusterWorkflowTemplates => kind == Kind::ClusterWorkflowTemplate,
        })
    }
}

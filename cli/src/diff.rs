//! `foresail diff`

mod json;
mod markdown;
mod old_files;
mod pretty;
mod told;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use foresail_engine::diff::diff;
use foresail_engine::model::{Version, World};

use crate::diagnostics;
use crate::files::{self, is_stdin};
use crate::input::{Input, unless_unreadable};
use crate::output::{print, print_json};

#[derive(Args)]
#[command(override_usage = "foresail diff [OPTIONS] OLD NEW
       foresail diff [OPTIONS] --git REVISION FILE...
       foresail diff [OPTIONS] --from-argo-version X.Y[.Z] FILE...")]
pub(crate) struct Options {
    /// Take the old side from this revision of git
    #[arg(long, value_name = "REVISION")]
    git: Option<String>,
    /// Evaluate the old side as this release would, to check an upgrade to --argo-version
    #[arg(long, value_name = "X.Y[.Z]")]
    from_argo_version: Option<Version>,
    /// Exit with 1 if anything changes
    #[arg(long)]
    exit_code: bool,
    /// The form of the answer
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Pretty,
    /// For a pull request
    Markdown,
    Json,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let [old, new] = worlds(options)?;
    if let Some(selected) = &new.context.selected {
        ensure!(
            old.subjects().chain(new.subjects()).next().is_some(),
            "neither side holds {selected}{}",
            unless_unreadable(&new)
        );
    }
    let diff = diff(&old, &new);
    match options.output {
        Format::Pretty => print(|out| pretty::write(out, &diff, &new.sources))?,
        Format::Markdown => print(|out| out.write_all(markdown::render(&diff, &new.sources).as_bytes()))?,
        Format::Json => print_json(&json::Answer::of(&diff, &new.sources))?,
    }
    let fails_on_changes = options.exit_code && !diff.changes.is_empty();
    Ok(if fails_on_changes { ExitCode::FAILURE } else { diagnostics::exit_code(&diff.problems) })
}

/// Both sides get the flags and the environment of the new one.
fn worlds(Options { git, from_argo_version, input, .. }: &Options) -> Result<[World; 2]> {
    let (old_path, paths) = match &input.files[..] {
        paths @ [_, ..] if git.is_some() || from_argo_version.is_some() => (None, paths),
        [] if git.is_some() => bail!("name the files or folders to compare, such as `.`"),
        [old, new] => (Some(old), std::slice::from_ref(new)),
        _ => bail!("name OLD and NEW, or else files and either --git REVISION or --from-argo-version X.Y"),
    };
    if paths.iter().any(|path| is_stdin(path)) {
        ensure!(git.is_none(), "standard input has no history in git");
        ensure!(!old_path.is_some_and(|old| is_stdin(old)), "only one side can be standard input");
    }

    let setup = input.setup(paths)?;
    // With git, what is named may have been deleted.
    let present: Vec<_> = paths.iter().filter(|path| git.is_none() || path.exists()).cloned().collect();
    let new_files = files::gather(&present, &setup.profile)?;
    let old_files = match (git, old_path) {
        (Some(revision), _) => old_files::from_git(revision, paths, &new_files, &setup.profile)?,
        (None, Some(old)) => old_files::from_disk(old, &paths[0], &setup.profile)?,
        (None, None) => new_files.clone(),
    };
    let mut old_setup = setup.clone();
    old_setup.context.version = from_argo_version.unwrap_or(setup.context.version);
    Ok([old_setup.into_world(old_files), setup.into_world(new_files)])
}

//! `foresail cron`

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use chrono::{DateTime, Local, Months, TimeDelta, Utc};
use clap::Args;
use foresail_engine::analyze;
use foresail_engine::model::Kind;
use foresail_engine::schedule::{Cron, describe, month, span_of_time};
use foresail_engine::time::Zone;
use foresail_engine::value::yaml_scalar;
use serde::Serialize;

use crate::diagnostics;
use crate::escape::one_line;
use crate::files::{File, Origin};
use crate::input::Input;
use crate::output::{Format, print_json};

#[derive(Args)]
pub(crate) struct Options {
    /// The form of the answer
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    /// How many fires to list
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(..=100_000))]
    count: u32,
    /// A schedule to look at, in place of files
    #[arg(long, value_name = "TEXT", conflicts_with = "files", allow_hyphen_values = true)]
    schedule: Vec<String>,
    /// The time zone of --schedule
    #[arg(long, value_name = "ZONE", requires = "schedule")]
    timezone: Option<String>,
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Answer<'a> {
    diagnostics: Vec<diagnostics::Located<'a>>,
    crons: Vec<CronJson<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CronJson<'a> {
    name: &'a str,
    fires: Vec<FireJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    on_apply: Option<OnApplyJson>,
}

#[derive(Serialize)]
struct FireJson {
    at: DateTime<Utc>,
    certain: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OnApplyJson {
    runs_now: bool,
    scheduled_for: Option<DateTime<Utc>>,
    reason: String,
}

pub(crate) fn run(options: &Options) -> Result<ExitCode> {
    let world = if options.schedule.is_empty() {
        options.input.world()?
    } else {
        options.input.world_with(vec![options.as_manifest()])?
    };
    let analysis = analyze(world);
    let (world, count) = (&analysis.world, options.count as usize);
    // One that is beyond the limits has no run.
    let subjects = analysis.runs.iter().map(|run| &run.subject).filter(|object| object.kind == Kind::CronWorkflow);
    let crons: Vec<_> = subjects.map(|object| Cron::new(object, world)).collect();
    match options.output {
        Format::Json => print_json(&Answer {
            diagnostics: diagnostics::locate(&analysis.diagnostics, &world.sources),
            crons: crons.iter().map(|cron| to_json(cron, world.context.now, count)).collect(),
        })?,
        Format::Pretty => {
            let mut out = anstream::stdout();
            diagnostics::write_pretty(&mut out, &analysis.diagnostics, &world.sources)?;
            let each = crons.iter().map(|cron| in_words(cron, world.context.now, count));
            let told: Vec<_> = each.chain(collisions(&crons, world.context.now, count)).collect();
            if told.is_empty() {
                writeln!(out, "The files hold no CronWorkflow.")?;
            }
            for line in told.join(&String::new()) {
                writeln!(out, "{}", one_line(&line))?;
            }
        }
    }
    Ok(diagnostics::exit_code(&analysis.diagnostics))
}

impl Options {
    /// A CronWorkflow around the flags, so that they meet the same rules as a file.
    fn as_manifest(&self) -> File {
        const HEAD: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: schedule}
spec:
  workflowSpec: {entrypoint: wait, templates: [{name: wait, suspend: {}}]}
  schedules:
";
        let mut text = HEAD.to_owned();
        text.extend(self.schedule.iter().map(|schedule| format!("    - {}\n", yaml_scalar(schedule))));
        text.extend(self.timezone.iter().map(|zone| format!("  timezone: {}\n", yaml_scalar(zone))));
        File { name: "--schedule".to_owned(), text, origin: Origin::Named }
    }
}

fn to_json<'a>(cron: &Cron<'a>, now: DateTime<Utc>, count: usize) -> CronJson<'a> {
    let fires = cron.forecast(now, count).fires.into_iter();
    CronJson {
        name: cron.object.label(),
        fires: fires.map(|fire| FireJson { at: fire.at, certain: fire.certain && !fire.estimated }).collect(),
        on_apply: cron.on_apply(now).map(|verdict| OnApplyJson {
            runs_now: verdict.scheduled_for.is_some(),
            scheduled_for: verdict.scheduled_for,
            reason: verdict.reason.to_string(),
        }),
    }
}

fn in_words(cron: &Cron, now: DateTime<Utc>, count: usize) -> Vec<String> {
    let mut lines = vec![cron.object.id()];
    for entry in &cron.entries {
        let sentence = entry.schedule.as_ref().map_or_else(|_| "not valid".to_owned(), describe);
        lines.push(format!("  {}: {sentence}", entry.source.str()));
    }
    lines.push(format!("  {}", cron.zone_in_words()));
    lines.push(String::new());
    lines.extend(fire_table(cron, now, count));
    lines.push(String::new());
    lines.extend(cron.overlap_in_words(now).map(|overlap| format!("  {overlap}")));
    lines.push(format!("  {}", cron.outage_in_words()));

    if let Some((verdict, live)) = cron.on_apply(now).zip(cron.live) {
        lines.extend([String::new(), format!("  {} {}", verdict.headline(), verdict.reason)]);
        lines.extend(cron.next_in_words(now).map(|next| format!("  {next}")));
        lines.extend([String::new(), "  Before the edit:".to_owned()]);
        lines.extend(fire_table(&Cron::alone(live), now, count));
    }
    lines
}

/// Looks at this month and the next.
fn collisions(crons: &[Cron], now: DateTime<Utc>, count: usize) -> Option<Vec<String>> {
    if crons.len() < 2 {
        return None;
    }
    let today = now.date_naive();
    let months = [Some(today), today.checked_add_months(Months::new(1))].into_iter().flatten();
    let days = months.filter_map(|day| month(crons, &Zone::UTC, day, now)).flatten();
    let line = |(minute, which): (DateTime<Utc>, Vec<usize>)| {
        let names: Vec<_> = which.iter().map(|&index| crons[index].object.label()).collect();
        format!("  {} UTC   {}", minute.format("%a %F %R"), names.join(", "))
    };
    let lines: Vec<_> = days.flat_map(|day| day.collisions).take(count).map(line).collect();
    (!lines.is_empty()).then(|| [vec!["Starting in the same minute".to_owned()], lines].concat())
}

fn fire_table(cron: &Cron, now: DateTime<Utc>, count: usize) -> Vec<String> {
    const SHOWN: &str = "%a %F %T";
    let forecast = cron.forecast(now, count);
    let zone = cron.display_zone();
    let row = |[own, yours, utc, starts_in]: [String; 4]| {
        format!("  {own:<30}{yours:<30}{utc:<25}{starts_in}").trim_end().to_owned()
    };
    let header =
        (!forecast.fires.is_empty()).then(|| row([zone.name(), "Yours", "UTC", "Starts in"].map(str::to_owned)));
    let fires = forecast.fires.iter().map(|fire| {
        let caveat = fire.caveat().map(|caveat| format!(" ({caveat})")).unwrap_or_default();
        row([
            format!("{} {}", zone.at(fire.at).format(SHOWN), zone.abbreviation(fire.at)),
            fire.at.with_timezone(&Local).format(SHOWN).to_string(),
            fire.at.format(SHOWN).to_string(),
            format!("{}{caveat}", countdown(fire.at - now)),
        ])
    });
    header.into_iter().chain(fires).chain(forecast.end_in_words().map(|end| format!("  {end}"))).collect()
}

fn countdown(left: TimeDelta) -> String {
    let rounded = match (left.num_days(), left.num_minutes()) {
        (0, 0) => left,
        (0, minutes) => TimeDelta::minutes(minutes),
        _ => TimeDelta::hours(left.num_hours()),
    };
    span_of_time(rounded)
}

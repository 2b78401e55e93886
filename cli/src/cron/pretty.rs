//! Schedules, fires and the effect of an edit, for a terminal.

use std::io::{self, Write};

use chrono::{DateTime, Local, Months, TimeDelta, Utc};
use foresail_engine::schedule::{Cron, describe, month, span_of_time};
use foresail_engine::time::Zone;

use crate::escape::one_line;

pub(super) fn write(out: &mut impl Write, crons: &[Cron], now: DateTime<Utc>, count: usize) -> io::Result<()> {
    if crons.is_empty() {
        writeln!(out, "The files hold no CronWorkflow.")?;
    }
    let each = crons.iter().map(|cron| in_words(cron, now, count));
    let sections: Vec<_> = each.chain(collisions(crons, now, count)).collect();
    for line in sections.join(&String::new()) {
        writeln!(out, "{}", one_line(&line))?;
    }
    Ok(())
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
    lines.extend(cron.policies_in_words(now).iter().map(|policy| format!("  {policy}")));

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
    let width = (zone.name().len() + 2).max(30);
    let row = |[own, yours, utc, starts_in]: [String; 4]| {
        format!("  {own:<width$}{yours:<30}{utc:<25}{starts_in}").trim_end().to_owned()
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
    let end = forecast.end_in_words().filter(|_| count > 0);
    header.into_iter().chain(fires).chain(end.map(|end| format!("  {end}"))).collect()
}

fn countdown(left: TimeDelta) -> String {
    let rounded = match (left.num_days(), left.num_minutes()) {
        (0, 0) => left,
        (0, minutes) => TimeDelta::minutes(minutes),
        _ => TimeDelta::hours(left.num_hours()),
    };
    span_of_time(rounded)
}

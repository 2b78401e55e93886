//! The summary of a CronWorkflow's timing.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, TimeDelta, Utc};
use foresail_engine::schedule::{Cron, Entry, Unit, describe};
use foresail_engine::time::Zone;
use foresail_protocol::{Fire, Fires, Impact, Input, Schedule, ScheduleEntry, ScheduleField};

use crate::view::View;

const FIRES_LISTED: usize = 8;
const FIRES_COMPARED: usize = 4;

pub(crate) fn schedule(view: View, input: &Input) -> Schedule {
    let (cron, now) = (Cron::new(&view.run.subject, view.world), view.world.context.now);
    let zone = cron.display_zone();
    let start = start_of_list(input, &zone).unwrap_or(now);
    let first_day = input.fires_from.parse().unwrap_or_else(|_| zone.at(now).date_naive());
    let previewed = view.run.created;
    let impact = cron.on_apply(now).zip(cron.live).map(|(verdict, live)| Impact {
        runs_now: verdict.scheduled_for.is_some(),
        headline: verdict.headline(),
        reason: verdict.reason.to_string(),
        next: cron.next_in_words(now),
        before: fires(&Cron::alone(live), now, FIRES_COMPARED, &zone),
        after: fires(&cron, now, FIRES_COMPARED, &zone),
    });
    Schedule {
        entries: cron.entries.iter().map(|written| entry(view, written)).collect(),
        timezone: cron.spec()["timezone"].str().to_owned(),
        zone: zone.name().to_owned(),
        zone_note: cron.zone_in_words(),
        month: (first_day.year(), first_day.month()),
        fires: fires(&cron, start, FIRES_LISTED, &zone),
        previewed: previewed.timestamp(),
        previewed_in_zone: format!("{} {}", zone.at(previewed).format("%a %-d %b %R"), zone.abbreviation(previewed)),
        impact,
    }
}

/// These compare years of fires, so they are no part of each preview.
pub(crate) fn policies(View { world, run, .. }: View) -> Vec<String> {
    Cron::new(&run.subject, world).policies_in_words(world.context.now)
}

/// When it fires, in rows with a caption each.
pub(crate) fn in_brief(view: View) -> Vec<(String, String)> {
    let cron = Cron::new(&view.run.subject, view.world);
    let entries = cron.entries.iter().map(|written| entry(view, written));
    let entries: Vec<_> = entries.map(|entry| format!("{} · {}", entry.text, entry.sentence)).collect();
    let Fires { rows, end } = fires(&cron, view.world.context.now, 1, &cron.display_zone());
    let told = |Fire { in_zone, caveat, .. }| match caveat {
        Some(caveat) => format!("{in_zone} ({caveat})"),
        None => in_zone,
    };
    let next = rows.into_iter().next().map(told).or(end).unwrap_or_default();
    let zone = cron.spec()["timezone"].if_set().map_or_else(|| cron.zone_in_words(), |zone| zone.str().to_owned());
    [("Schedule", entries.join("\n")), ("Time zone", zone), ("Next fire", next)]
        .map(|(caption, text)| (caption.to_owned(), text))
        .into()
}

/// Just before the chosen day, so that a fire at its midnight is listed.
pub(crate) fn start_of_list(input: &Input, zone: &Zone) -> Option<DateTime<Utc>> {
    let day: NaiveDate = input.fires_from.parse().ok()?;
    zone.resolve(day.and_time(NaiveTime::MIN))?.checked_sub_signed(TimeDelta::seconds(1))
}

fn entry(view: View, entry: &Entry) -> ScheduleEntry {
    let fault = entry.schedule.as_ref().err();
    let field = |(unit, part): (Unit, std::ops::Range<usize>)| ScheduleField {
        label: unit.name().to_owned(),
        text: entry.source.str()[part.clone()].to_owned(),
        is_at_fault: fault.is_some_and(|fault| part.contains(&fault.range.start)),
        range: view.range(entry.place_of(part, &view.world.sources)),
    };
    ScheduleEntry {
        text: entry.source.str().to_owned(),
        sentence: entry
            .schedule
            .as_ref()
            .map_or_else(|fault| format!("Argo cannot read this: {}", fault.kind), describe),
        is_valid: fault.is_none(),
        fields: entry
            .written_fields()
            .into_iter()
            .flat_map(|parts| Unit::ALL.into_iter().zip(parts))
            .map(field)
            .collect(),
    }
}

fn fires(cron: &Cron, after: DateTime<Utc>, count: usize, zone: &Zone) -> Fires {
    let forecast = cron.forecast(after, count);
    let row = |fire: &foresail_engine::schedule::Fire| {
        let seconds = if fire.estimated { ":%S" } else { "" };
        Fire {
            at: fire.at.timestamp(),
            in_zone: format!(
                "{} {}",
                zone.at(fire.at).format(&format!("%a %-d %b %Y %R{seconds}")),
                zone.abbreviation(fire.at)
            ),
            utc: fire.at.format(&format!("%a %-d %b %R{seconds}")).to_string(),
            is_estimate: fire.estimated,
            caveat: fire.caveat().map(str::to_owned),
        }
    };
    Fires { rows: forecast.fires.iter().map(row).collect(), end: forecast.end_in_words() }
}

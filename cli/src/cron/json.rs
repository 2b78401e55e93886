//! Fires and the effect of an edit, for programs.

use chrono::{DateTime, Utc};
use foresail_engine::schedule::Cron;
use serde::Serialize;

use crate::diagnostics::Located;

#[derive(Serialize)]
pub(super) struct Answer<'a> {
    diagnostics: Vec<Located<'a>>,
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

impl<'a> Answer<'a> {
    pub(super) fn of(diagnostics: Vec<Located<'a>>, crons: &[Cron<'a>], now: DateTime<Utc>, count: usize) -> Self {
        Self { diagnostics, crons: crons.iter().map(|cron| to_json(cron, now, count)).collect() }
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

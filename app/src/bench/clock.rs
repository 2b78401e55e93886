//! The time: the browser's, unless the user has set it.

use foresail_protocol::Instant;
use gloo_timers::callback::Interval;
use js_sys::Date;
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// Changes every second.
    pub(crate) now: Signal<Instant>,
    /// Changes once a minute, so that the engine can keep what it has worked out.
    pub(super) by_the_minute: Memo<Instant>,
}

impl Clock {
    pub(super) fn start(set_to: Signal<Option<Instant>>) -> Self {
        let (real, set_real) = signal(real_time());
        StoredValue::new_local(Interval::new(1_000, move || set_real.set(real_time())));
        let now = Signal::derive(move || set_to.get().unwrap_or_else(|| real.get()));
        let by_the_minute = Memo::new(move |last: Option<&Instant>| {
            let is_current = |last: &Instant| last / 60 == now.get() / 60 && set_to.get().is_none();
            last.copied().filter(is_current).unwrap_or_else(|| now.get())
        });
        Self { now, by_the_minute }
    }

    /// Reads the value of a `datetime-local` field as UTC.
    pub(crate) fn parse(text: &str) -> Option<Instant> {
        Some(Date::parse(&format!("{text}Z"))).filter(|time| time.is_finite() && !text.is_empty()).map(seconds)
    }

    /// Such as `2027-01-15T13:10`, in UTC.
    pub(crate) fn format(time: Instant) -> String {
        date(time).to_json().as_string().unwrap_or_default().chars().take("2027-01-15T13:10".len()).collect()
    }

    /// Such as `Fri 15 Jan 14:10`, in the browser's zone.
    pub(crate) fn format_local(time: Instant, with_seconds: bool) -> String {
        // ECMAScript fixes this form: `Fri Jan 15 2027 14:10:00 GMT+0100`.
        let text = String::from(date(time).to_string());
        let [weekday, month, day, _, clock, ..] = text.split(' ').collect::<Vec<_>>()[..] else { return text };
        let clock = clock.rsplit_once(':').filter(|_| !with_seconds).map_or(clock, |(minute, _)| minute);
        format!("{weekday} {} {month} {clock}", day.trim_start_matches('0'))
    }
}

#[expect(clippy::cast_precision_loss, reason = "every time that a date can hold fits")]
fn date(time: Instant) -> Date {
    Date::new(&(time as f64 * 1000.0).into())
}

fn real_time() -> Instant {
    seconds(Date::now())
}

#[expect(clippy::cast_possible_truncation, reason = "the fraction of a second is not wanted")]
fn seconds(milliseconds: f64) -> Instant {
    (milliseconds / 1000.0) as Instant
}

//! The time: the browser's, unless the user has set it.

use foresail_protocol::Instant;
use gloo_timers::callback::Interval;
use js_sys::{Array, Date, Intl, Object, Reflect};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// Changes every second.
    pub(crate) now: Signal<Instant>,
    /// Changes once a minute, so that the engine can keep what it has worked out.
    pub(super) by_the_minute: Memo<Instant>,
    /// The browser's, by its IANA name. Asking for it is slow, so that is done once a minute too.
    pub(super) zone: Memo<String>,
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
        let zone = Memo::new(move |_| {
            by_the_minute.track();
            local_zone()
        });
        Self { now, by_the_minute, zone }
    }

    /// Reads the value of a `datetime-local` field as UTC.
    pub(crate) fn parse(text: &str) -> Option<Instant> {
        Some(Date::parse(&format!("{text}Z"))).filter(|time| time.is_finite() && !text.is_empty()).map(seconds)
    }

    /// Such as `2027-01-15T13:10`, in UTC.
    pub(crate) fn format(time: Instant) -> String {
        #[expect(clippy::cast_precision_loss, reason = "every time that a date can hold fits")]
        let date = Date::new(&(time as f64 * 1000.0).into());
        date.to_json().as_string().unwrap_or_default().chars().take("2027-01-15T13:10".len()).collect()
    }
}

fn local_zone() -> String {
    let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
    Reflect::get(&options, &"timeZone".into()).ok().and_then(|zone| zone.as_string()).unwrap_or_default()
}

fn real_time() -> Instant {
    seconds(Date::now())
}

#[expect(clippy::cast_possible_truncation, reason = "the fraction of a second is not wanted")]
fn seconds(milliseconds: f64) -> Instant {
    (milliseconds / 1000.0) as Instant
}

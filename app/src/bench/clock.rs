//! The time: the browser's, unless the user has set it.

use foresail_protocol::Instant;
use gloo_timers::callback::Interval;
use js_sys::{Array, Date, Intl, Object, Reflect};
use leptos::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// Changes every second.
    pub(crate) now: Signal<Instant>,
    minute: Memo<Instant>,
    set_to: Signal<Option<Instant>>,
}

impl Clock {
    pub(super) fn start(set_to: Signal<Option<Instant>>) -> Self {
        let (real, set_real) = signal(real_time());
        StoredValue::new_local(Interval::new(1_000, move || set_real.set(real_time())));
        let now = Signal::derive(move || set_to.get().unwrap_or_else(|| real.get()));
        Self { now, minute: Memo::new(move |_| now.get() / 60), set_to }
    }

    /// The time, for a reader that need only run again once a minute.
    pub(super) fn by_the_minute(self) -> Instant {
        self.minute.track();
        self.set_to.get().unwrap_or_else(real_time)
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

pub(super) fn local_zone() -> String {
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

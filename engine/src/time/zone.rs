//! The only module that knows where zone rules come from.

use chrono::{DateTime, FixedOffset, NaiveDateTime, Offset, TimeDelta, Utc};
use jiff::Timestamp;
use jiff::tz::TimeZone;

/// An IANA time zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone(TimeZone);

impl Zone {
    pub const UTC: Self = Self(TimeZone::UTC);

    /// Looks a zone up as Go does on Linux: by its exact spelling.
    pub fn named(name: &str) -> Option<Self> {
        // `Local` is the controller's own zone, which is UTC in Argo's image.
        if matches!(name, "" | "UTC" | "Local") {
            return Some(Self::UTC);
        }
        TimeZone::get(name).ok().filter(|zone| zone.iana_name() == Some(name)).map(Self)
    }

    pub fn name(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    /// The instant as this zone's clocks show it.
    pub fn at(&self, instant: DateTime<Utc>) -> DateTime<FixedOffset> {
        let seconds = self.0.to_offset(timestamp(instant)).seconds();
        instant.with_timezone(&FixedOffset::east_opt(seconds).unwrap_or_else(|| Utc.fix()))
    }

    /// Such as `CEST`.
    pub fn abbreviation(&self, instant: DateTime<Utc>) -> String {
        self.0.to_offset_info(timestamp(instant)).abbreviation().to_owned()
    }

    /// `None` where the clocks go back from standard time. Builds of the zone rules differ in which season they call which.
    pub(super) fn is_summer_time(&self, instant: DateTime<Utc>) -> Option<bool> {
        const GO_BACK: [&str; 5] = ["Africa/Casablanca", "Africa/El_Aaiun", "Africa/Windhoek", "Eire", "Europe/Dublin"];
        (!GO_BACK.contains(&self.name())).then(|| self.0.to_offset_info(timestamp(instant)).dst().is_dst())
    }

    /// The instants after `instant` at which this zone's clocks jump, and by how much.
    pub(crate) fn changes_after(
        &self,
        instant: DateTime<Utc>,
    ) -> impl Iterator<Item = (DateTime<Utc>, TimeDelta)> + '_ {
        let instants = self.0.following(timestamp(instant));
        let instants = instants.filter_map(|change| DateTime::from_timestamp(change.timestamp().as_second(), 0));
        let offset = |at| TimeDelta::seconds(self.at(at).offset().local_minus_utc().into());
        instants
            .map(move |at| (at, offset(at) - offset(at - TimeDelta::seconds(1))))
            .filter(|(_, jump)| !jump.is_zero())
    }

    /// The names of all zones.
    pub fn names() -> impl Iterator<Item = String> {
        jiff::tz::db().available().map(|name| name.to_string())
    }

    /// The instant that Go picks for a clock reading, even a skipped or repeated one.
    pub fn resolve(&self, reading: NaiveDateTime) -> Option<DateTime<Utc>> {
        let reading = reading.and_utc();
        let less_offset_at = |instant| {
            let offset = self.at(instant).offset().local_minus_utc();
            reading.checked_sub_signed(TimeDelta::seconds(offset.into()))
        };
        less_offset_at(less_offset_at(reading)?)
    }
}

fn timestamp(instant: DateTime<Utc>) -> Timestamp {
    let seconds = instant.timestamp();
    let nearest_end = if seconds < 0 { Timestamp::MIN } else { Timestamp::MAX };
    Timestamp::from_second(seconds).unwrap_or(nearest_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolve(zone: &str, reading: &str) -> String {
        Zone::named(zone).unwrap().resolve(reading.parse().unwrap()).unwrap().to_rfc3339()
    }

    #[test]
    fn names_are_case_sensitive() {
        assert!(Zone::named("Europe/Berlin").is_some());
        assert!(Zone::named("europe/berlin").is_none());
    }

    #[test]
    fn skipped_and_repeated_readings_resolve_as_in_go() {
        assert_eq!(resolve("America/New_York", "2025-03-09T02:30:00"), "2025-03-09T06:30:00+00:00");
        assert_eq!(resolve("America/New_York", "2025-11-02T01:30:00"), "2025-11-02T05:30:00+00:00");
    }
}

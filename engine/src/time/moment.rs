//! Go's `time.Time`: an instant, and the place whose clocks show it.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Utc};

use super::Zone;
use super::duration::SECOND;

/// Go's zero time, the first instant of year 1, in Unix seconds.
const ZERO: i64 = -62_135_596_800;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub(crate) instant: DateTime<Utc>,
    pub(crate) location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    /// The controller's own zone, which keeps UTC under another name.
    Local,
    Zone(Zone),
    Fixed {
        name: Box<str>,
        offset: i32,
    },
}

impl Location {
    pub(crate) const UTC: Self = Self::Zone(Zone::UTC);

    pub(crate) fn named(name: &str) -> Option<Self> {
        if name == "Local" { Some(Self::Local) } else { Zone::named(name).map(Self::Zone) }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Local => "Local",
            Self::Zone(zone) => zone.name(),
            Self::Fixed { name, .. } => name,
        }
    }

    /// The moment at which the clocks here show `reading`.
    pub(crate) fn resolve(&self, reading: NaiveDateTime) -> Option<Moment> {
        let instant = match self {
            Self::Local => reading.and_utc(),
            Self::Zone(zone) => zone.resolve(reading)?,
            Self::Fixed { offset, .. } => reading.and_utc().checked_sub_signed(TimeDelta::seconds((*offset).into()))?,
        };
        Some(Moment { instant, location: self.clone() })
    }
}

impl Moment {
    pub(crate) fn zero() -> Self {
        let instant = DateTime::from_timestamp(ZERO, 0).unwrap_or_default();
        Self { instant, location: Location::UTC }
    }

    pub(crate) fn within(&self, location: Location) -> Self {
        Self { instant: self.instant, location }
    }

    /// Seconds east of UTC.
    pub(crate) fn offset(&self) -> i32 {
        match &self.location {
            Location::Local => 0,
            Location::Zone(zone) => zone.at(self.instant).offset().local_minus_utc(),
            Location::Fixed { offset, .. } => *offset,
        }
    }

    pub(crate) fn abbreviation(&self) -> String {
        match &self.location {
            Location::Local => "UTC".to_owned(),
            Location::Zone(zone) => zone.abbreviation(self.instant),
            Location::Fixed { name, .. } => name.to_string(),
        }
    }

    pub(crate) fn is_summer_time(&self) -> Option<bool> {
        if let Location::Zone(zone) = &self.location { zone.is_summer_time(self.instant) } else { Some(false) }
    }

    /// What the clocks show.
    pub(crate) fn reading(&self) -> NaiveDateTime {
        let utc = self.instant.naive_utc();
        utc.checked_add_signed(TimeDelta::seconds(self.offset().into())).unwrap_or(utc)
    }

    pub(crate) fn add(&self, nanoseconds: i64) -> Option<Self> {
        let instant = self.instant.checked_add_signed(TimeDelta::nanoseconds(nanoseconds))?;
        Some(Self { instant, location: self.location.clone() })
    }

    /// Days past the end of a month run on into the next.
    pub(crate) fn add_date(&self, years: i64, months: i64, days: i64) -> Option<Self> {
        let reading = self.reading();
        let month = years.checked_add(reading.year().into())?.checked_mul(12)?;
        let month = i32::try_from(month.checked_add(months)?.checked_add(reading.month0().into())?).ok()?;
        let first = NaiveDate::from_ymd_opt(month.div_euclid(12), month.rem_euclid(12).unsigned_abs() + 1, 1)?;
        let days = TimeDelta::try_days(days.checked_add(reading.day0().into())?)?;
        self.location.resolve(first.checked_add_signed(days)?.and_time(reading.time()))
    }

    /// In nanoseconds, which stop at about 292 years.
    pub(crate) fn since(&self, earlier: &Self) -> i64 {
        let nearest_end = if self.instant < earlier.instant { i64::MIN } else { i64::MAX };
        (self.instant - earlier.instant).num_nanoseconds().unwrap_or(nearest_end)
    }

    /// The nanoseconds since the last multiple of `step`, counting from the zero time.
    pub(crate) fn excess_over(&self, step: i64) -> i64 {
        let elapsed = i128::from(self.instant.timestamp() - ZERO) * i128::from(SECOND)
            + i128::from(self.instant.timestamp_subsec_nanos());
        i64::try_from(elapsed.rem_euclid(step.max(1).into())).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adding_a_month_overflows_a_short_one() {
        let start = Location::UTC.resolve("2023-01-31T08:00:00".parse().unwrap()).unwrap();
        assert_eq!(start.add_date(0, 1, 0).unwrap().reading().to_string(), "2023-03-03 08:00:00");
        assert_eq!(start.add_date(i64::MAX, 0, 0), None);
    }
}

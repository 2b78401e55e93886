//! Go's notation for durations, such as `1h30m`, as counts of nanoseconds.

pub(crate) const SECOND: i64 = 1_000_000_000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;

const UNITS: [(&str, i64); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("μs", 1_000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", MINUTE),
    ("h", HOUR),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DurationError {
    #[error("it is not a duration such as 90s or 1h30m")]
    Malformed,
    #[error("a number lacks its unit: s, m or h")]
    MissingUnit,
    #[error("`{0}` is not a unit; the units are ms, s, m and h")]
    UnknownUnit(String),
}

pub(crate) fn parse(text: &str) -> Result<i64, DurationError> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest == "0" {
        return Ok(0);
    }
    let mut total = 0_i128;
    loop {
        let in_number = |c: char| c.is_ascii_digit() || c == '.';
        let (number, after) = rest.split_at(rest.find(|c| !in_number(c)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(in_number).unwrap_or(after.len()));
        total = total.saturating_add(term(number, unit)?);
        rest = after;
        if rest.is_empty() {
            let signed = if text.starts_with('-') { -total } else { total };
            return i64::try_from(signed).map_err(|_| DurationError::Malformed);
        }
    }
}

fn term(number: &str, unit: &str) -> Result<i128, DurationError> {
    const FINEST_FRACTION: usize = 18;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let fraction = &fraction[..fraction.len().min(FINEST_FRACTION)];
    let digits: i128 = format!("{whole}{fraction}").parse().map_err(|_| DurationError::Malformed)?;
    let Some(&(_, size)) = UNITS.iter().find(|(name, _)| *name == unit) else {
        return Err(match unit {
            "" => DurationError::MissingUnit,
            _ => DurationError::UnknownUnit(unit.to_owned()),
        });
    };
    let scale: i128 = fraction.bytes().map(|_| 10).product();
    Ok(digits.saturating_mul(size.into()) / scale)
}

pub(crate) fn format(nanoseconds: i64) -> String {
    let sign = if nanoseconds < 0 { "-" } else { "" };
    let size = i128::from(nanoseconds).abs();
    let (hour, minute) = (i128::from(HOUR), i128::from(MINUTE));
    let seconds = || decimal(size % minute, 9);
    match size {
        0 => "0s".to_owned(),
        1..1_000 => format!("{sign}{size}ns"),
        1_000..1_000_000 => format!("{sign}{}µs", decimal(size, 3)),
        1_000_000..1_000_000_000 => format!("{sign}{}ms", decimal(size, 6)),
        _ if size < minute => format!("{sign}{}s", seconds()),
        _ if size < hour => format!("{sign}{}m{}s", size / minute, seconds()),
        _ => format!("{sign}{}h{}m{}s", size / hour, size % hour / minute, seconds()),
    }
}

/// `count` with the decimal point moved left by `places`, less trailing zeros.
fn decimal(count: i128, places: usize) -> String {
    let digits = format!("{count:0width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{whole}.{fraction}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_respelt_as_go_does() {
        for (text, respelt) in
            [("90m", "1h30m0s"), ("1.5s", "1.5s"), ("-250us", "-250µs"), ("0", "0s"), ("600s", "10m0s")]
        {
            assert_eq!(format(parse(text).unwrap()), respelt);
        }
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(parse("90"), Err(DurationError::MissingUnit));
        assert_eq!(parse("1d"), Err(DurationError::UnknownUnit("d".into())));
        assert_eq!(parse(""), Err(DurationError::Malformed));
        assert_eq!(parse("9999999h"), Err(DurationError::Malformed));
    }
}

//! Kubernetes' resource quantities, such as `500m` and `1.5Gi`.

use std::fmt;

const NANOS_PER_UNIT: i128 = 1_000_000_000;
const NANOS_PER_MILLI: i128 = 1_000_000;
const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/// From 10^-9 upwards, in steps of a thousand.
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];

/// Displays in Kubernetes' canonical form.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    pub nanos: i128,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Binary,
    Decimal,
    Exponent,
}

impl Quantity {
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len());
        let (number, suffix) = unsigned.split_at(end);
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let digits: u128 = format!("{whole}{fraction}").parse().ok()?;

        let index = |suffixes: &[&str]| (0..).zip(suffixes).find(|(_, known)| **known == suffix).map(|(at, _)| at);
        let (notation, factor, exponent): (_, u128, i32) = match (index(&BINARY), index(&DECIMAL)) {
            (Some(at), _) => (Notation::Binary, 1024 << (10 * at), 0),
            (_, Some(at)) => (Notation::Decimal, 1, 3 * at - 9),
            _ => (Notation::Exponent, 1, suffix.strip_prefix(['e', 'E'])?.parse().ok()?),
        };
        let shift = exponent.checked_add(9)?.checked_sub(fraction.len().try_into().ok()?)?;
        let (size, scale) = (digits.checked_mul(factor)?, 10_u128.checked_pow(shift.unsigned_abs())?);
        let size = i128::try_from(if shift < 0 { size.div_ceil(scale) } else { size.checked_mul(scale)? }).ok()?;
        Some(Self { nanos: if text.starts_with('-') { -size } else { size }, notation })
    }

    /// `text` as Kubernetes writes it again. It keeps some spellings that are not canonical, such as `1e0` and `1.500`.
    pub fn respelt(text: &str) -> Option<String> {
        let quantity = Self::parse(text)?;
        let number = text.trim_start_matches(['-', '+']).trim_start_matches('0');
        let (number, suffix) =
            number.split_at(number.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(number.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let exponent = suffix.strip_prefix(['e', 'E']).and_then(|exponent| exponent.parse::<isize>().ok()).unwrap_or(0);
        let is_kept = match quantity.notation {
            Notation::Binary => fraction.is_empty() && whole.parse::<u32>().is_ok_and(|count| count % 8 != 0),
            _ => {
                !whole.is_empty()
                    && (exponent - fraction.len().cast_signed()) % 3 == 0
                    && !format!("{whole}{fraction}").ends_with("000")
            }
        };
        Some(if is_kept { text.to_owned() } else { quantity.to_string() })
    }

    /// A pod's resources are kept in whole thousandths.
    pub fn rounded_up_to_millis(self) -> Self {
        let missing = self.nanos.checked_neg().unwrap_or(0).rem_euclid(NANOS_PER_MILLI);
        Self { nanos: self.nanos.saturating_add(missing), ..self }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { nanos: self.nanos.saturating_add(other.nanos), ..self }
    }

    pub fn is_whole(self) -> bool {
        self.nanos % NANOS_PER_UNIT == 0
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.nanos == 0 {
            return out.write_str("0");
        }
        let units = self.nanos / NANOS_PER_UNIT;
        if self.notation == Notation::Binary && self.is_whole() && units.abs() >= 1024 {
            let (count, steps) = reduce(units, 1024, BINARY.len());
            return write!(out, "{count}{}", steps.checked_sub(1).map_or("", |at| BINARY[at]));
        }
        let (count, steps) = reduce(self.nanos, 1000, DECIMAL.len() - 1);
        match (self.notation, 3 * steps.cast_signed() - 9) {
            (Notation::Exponent, exponent) if exponent != 0 => write!(out, "{count}e{exponent}"),
            _ => write!(out, "{count}{}", DECIMAL[steps]),
        }
    }
}

/// Divides by `base` as often as leaves a whole number, and says how often.
fn reduce(mut count: i128, base: i128, at_most: usize) -> (i128, usize) {
    let mut steps = 0;
    while steps < at_most && count % base == 0 {
        count /= base;
        steps += 1;
    }
    (count, steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_respelt_in_canonical_form() {
        for (text, canonical) in [
            ("0.5", "500m"),
            ("1.5Gi", "1536Mi"),
            ("1024Mi", "1Gi"),
            ("129e6", "129e6"),
            ("2000m", "2"),
            ("1000", "1k"),
            ("0.1Ki", "102400m"),
            ("0Gi", "0"),
            ("1e0", "1e0"),
            ("1.500", "1.500"),
        ] {
            assert_eq!(Quantity::respelt(text).unwrap(), canonical, "{text}");
        }
        assert_eq!(Quantity::parse("100u").unwrap().rounded_up_to_millis().to_string(), "1m");
    }

    #[test]
    fn other_units_are_refused() {
        for text in ["", "2GB", "1 Gi", "1K", "1.2.3", "1e999999"] {
            assert!(Quantity::parse(text).is_none(), "{text}");
        }
    }
}

//! Reading, writing and converting numbers as Go does on amd64.

/// As `%v`.
pub fn float_text(number: f64) -> String {
    if number.is_nan() {
        return "NaN".to_owned();
    }
    if number.is_infinite() {
        return if number > 0.0 { "+Inf" } else { "-Inf" }.to_owned();
    }
    match scientific(number) {
        (_, -4..6) => number.to_string(),
        (digits, exponent) => format!("{digits}e{exponent:+03}"),
    }
}

/// As `json.Marshal` writes a finite number.
pub fn json_float(number: f64) -> String {
    match scientific(number) {
        (_, -6..21) => number.to_string(),
        (digits, exponent) => format!("{digits}e{exponent:+}"),
    }
}

/// The fewest digits that identify the number, with a point after the first, and their exponent.
pub fn scientific(number: f64) -> (String, i32) {
    let text = format!("{number:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.to_owned(), exponent.parse().unwrap_or(0))
}

/// As `strconv.ParseFloat`.
pub fn parse_float(text: &str) -> Option<f64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    let size = match unsigned.as_str() {
        "inf" | "infinity" => f64::INFINITY,
        "nan" => return (text.len() == unsigned.len()).then_some(f64::NAN),
        _ if unsigned.starts_with(['+', '-']) => return None,
        _ => match unsigned.strip_prefix("0x") {
            Some(hex) => parse_hex_float(&without_underscores(&format!("0{hex}"), 16)?),
            None => without_underscores(&unsigned, 10)?.parse().ok(),
        }
        .filter(|size| size.is_finite())?,
    };
    Some(if text.starts_with('-') { -size } else { size })
}

fn parse_hex_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = i64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = i32::from(exponent.parse::<i16>().ok()?);
    Some(to_float(mantissa) * 2_f64.powi(exponent - 4 * i32::try_from(fraction.len()).ok()?))
}

/// As `strconv.ParseInt` with base 0, where a leading zero means octal.
pub fn parse_prefixed_int(text: &str) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text).to_ascii_lowercase();
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0o" | "0b", "")) => return None,
        Some(("0x", digits)) => (16, format!("0{digits}")),
        Some(("0o", digits)) => (8, format!("0{digits}")),
        Some(("0b", digits)) => (2, format!("0{digits}")),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    let sign = if text.starts_with('-') { '-' } else { '+' };
    i64::from_str_radix(&format!("{sign}{}", without_underscores(&digits, radix)?), radix).ok()
}

/// An underscore may stand only between two digits.
fn without_underscores(text: &str, radix: u32) -> Option<String> {
    let is_digit = |c: char| c.is_digit(radix);
    let is_between_digits = |(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit);
    text.match_indices('_').all(is_between_digits).then(|| text.replace('_', ""))
}

#[expect(clippy::cast_precision_loss, reason = "Go rounds in the same way")]
pub fn to_float(number: i64) -> f64 {
    number as f64
}

/// Whatever does not fit becomes the lowest integer.
#[expect(clippy::cast_possible_truncation, reason = "Go truncates too")]
pub fn to_int(number: f64) -> i64 {
    if number < to_float(i64::MAX) { number as i64 } else { i64::MIN }
}

/// A length as Go's `int`.
pub fn count(length: usize) -> i64 {
    i64::try_from(length).unwrap_or(i64::MAX)
}

/// The same in a browser as on any system. `powf` would be the system's, and load its maths library at each start.
pub fn estimate_pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// As `math.Pow`, which multiplies and so rounds otherwise than [`estimate_pow`]. Gives nothing for most
/// fractional exponents: their last digit depends on the controller's processor.
#[expect(clippy::float_cmp, reason = "these exact values are special")]
pub fn pow(base: f64, exponent: f64) -> Option<f64> {
    let estimate = estimate_pow(base, exponent);
    if !estimate.is_normal() || base.abs() == 1.0 {
        return Some(estimate);
    }
    let size = if exponent.abs() == 0.5 {
        base.sqrt()
    } else if exponent.fract() == 0.0 {
        let (mut product, mut square) = (1.0, base);
        let mut bits = to_int(exponent).unsigned_abs();
        while bits > 0 {
            product *= if bits % 2 == 1 { square } else { 1.0 };
            square *= square;
            bits /= 2;
        }
        product
    } else {
        return None;
    };
    size.is_normal().then(|| if exponent < 0.0 { size.recip() } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponents_start_sooner_in_text_than_in_json() {
        for (number, text, json) in [
            (999_999.0, "999999", "999999"),
            (1_500_000.0, "1.5e+06", "1500000"),
            (1e21, "1e+21", "1e+21"),
            (0.000_01, "1e-05", "0.00001"),
            (2.5e-7, "2.5e-07", "2.5e-7"),
            (-0.0, "-0", "-0"),
        ] {
            assert_eq!((float_text(number).as_str(), json_float(number).as_str()), (text, json));
        }
    }

    #[test]
    fn numbers_are_read_in_every_notation() {
        let floats = ["-.5", "0x1.8p1", "1_0", "1e999", " 1", "--1"].map(parse_float);
        assert_eq!(floats, [Some(-0.5), Some(3.0), Some(10.0), None, None, None]);
        let ints = ["017", "-0x_ff", "1_000", "09", "1__0", "0x"].map(parse_prefixed_int);
        assert_eq!(ints, [Some(15), Some(-255), Some(1000), None, None, None]);
    }

    #[test]
    fn powers_are_exact_or_absent() {
        let powers = [pow(2.0, -2.0), pow(9.0, 0.5), pow(2.0, 0.3)];
        assert_eq!(powers, [Some(0.25), Some(3.0), None]);
    }
}

//! The type of an unquoted scalar, by YAML 1.1 as Argo's YAML library applies it.

use super::YamlValue;

/// `None` for a string.
pub(super) fn resolve(text: &str) -> Option<YamlValue> {
    Some(match text {
        "" | "~" | "null" | "Null" | "NULL" => YamlValue::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => YamlValue::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => YamlValue::Bool(false),
        ".nan" | ".NaN" | ".NAN" => YamlValue::Float(f64::NAN),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => YamlValue::Float(f64::INFINITY),
        "-.inf" | "-.Inf" | "-.INF" => YamlValue::Float(f64::NEG_INFINITY),
        _ if text.starts_with('.') => float(text)?,
        _ if text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+') => {
            let digits = text.replace('_', "");
            integer(&digits).or_else(|| float(&digits))?
        }
        _ => return None,
    })
}

/// Whether `text`, written without quotes, keeps the type string.
pub(crate) fn reads_as_string(text: &str) -> bool {
    resolve(text).is_none()
}

fn integer(text: &str) -> Option<YamlValue> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let size = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let signed = if text.starts_with('-') { -size } else { size };
    i64::try_from(signed).map(YamlValue::Int).ok().or_else(|| float(&signed.to_string()))
}

fn float(text: &str) -> Option<YamlValue> {
    let numeric = text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    text.parse().ok().filter(|number: &f64| numeric && number.is_finite()).map(YamlValue::Float)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scalars_follow_yaml_1_1() {
        for (text, resolved) in [
            ("y", "Some(Bool(true))"),
            ("Off", "Some(Bool(false))"),
            ("0644", "Some(Int(420))"),
            ("09", "Some(Float(9.0))"),
            ("1_000", "Some(Int(1000))"),
            ("-0x1F", "Some(Int(-31))"),
            ("1.10", "Some(Float(1.1))"),
            ("1e3", "Some(Float(1000.0))"),
            ("1:30", "None"),
            ("2027-01-15", "None"),
            ("1.2.3", "None"),
            ("-inf", "None"),
        ] {
            assert_eq!(format!("{:?}", resolve(text)), resolved, "{text}");
        }
    }
}

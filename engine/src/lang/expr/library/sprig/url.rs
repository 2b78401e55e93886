//! URLs as Go's `net/url` takes them apart and puts them together.

use std::fmt::Write;
use std::net::Ipv6Addr;

use crate::go::bytes;
use crate::lang::expr::error::{Fallible, Fault};
use crate::lang::expr::library::{Function, function};
use crate::lang::expr::value::Type::{self, Text};
use crate::lang::expr::value::{Map, Value};

/// The punctuation that each part may hold without escaping it.
const IN_USER: &str = "$&+,;=";
const IN_HOST: &str = "!$&'()*+,;=:[]<>\"";
const IN_PATH: &str = "$&+,/:;=@";
const IN_FRAGMENT: &str = "$&+,/:;=?@!()*";

pub(super) const FUNCTIONS: &[Function] = &[
    function("urlParse", &[Text], Type::Map, |a| {
        parse(a[0].text()?).ok_or_else(|| Fault::runtime("the text is not a URL"))
    }),
    function("urlJoin", &[Type::Map], Text, |a| join(a[0].map()?).map(Value::from)),
];

fn parse(url: &str) -> Option<Value> {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    let is_scheme = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c))
    };
    let (scheme, rest) = url.split_once(':').filter(|(name, _)| is_scheme(name)).unwrap_or(("", url));
    let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (authority, path, opaque) = match rest.strip_prefix("//") {
        Some(after) if !scheme.is_empty() || !after.starts_with('/') => {
            let (authority, path) = after.split_at(after.find('/').unwrap_or(after.len()));
            (authority, path, "")
        }
        _ if !scheme.is_empty() && !rest.starts_with('/') => ("", "", rest),
        _ => ("", rest, ""),
    };
    if url.contains(|c: char| c.is_ascii_control()) || starts_like_scheme(path) {
        return None;
    }
    let (user, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (scheme, name) = (scheme.to_ascii_lowercase(), host_name(host)?);
    // Other schemes may list several hosts, each with its port.
    if matches!(scheme.as_str(), "http" | "https") && name.contains(':') && !host.starts_with('[') {
        return None;
    }
    let parts = [
        ("scheme", scheme),
        ("userinfo", user_info(user)?),
        ("host", unescape(host)?),
        ("hostname", unescape(name)?),
        ("path", unescape(path)?),
        ("query", query.to_owned()),
        ("opaque", opaque.to_owned()),
        ("fragment", unescape(fragment)?),
    ];
    Some(Value::Map(Map::new(Type::Map, parts.map(|(key, part)| (key.into(), part.into())))))
}

fn host_name(host: &str) -> Option<&str> {
    let (name, port) = host.rsplit_once(':').filter(|_| !host.ends_with(']')).unwrap_or((host, ""));
    let is_allowed = |c: char| !c.is_ascii() || c == '%' || is_plain(c, IN_HOST);
    let escapes_ascii = host.split('%').skip(1).any(|code| code < "8" && !code.starts_with("25"));
    if escapes_ascii || !host.chars().all(is_allowed) || !port.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    match name.strip_prefix('[') {
        Some(address) => {
            address.strip_suffix(']').filter(|it| it.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok()))
        }
        None => (!name.contains('[')).then_some(name),
    }
}

/// Checked, and escaped anew.
fn user_info(text: &str) -> Option<String> {
    let parts = text.splitn(2, ':').map(|part| unescape(part).map(|part| escape(&part, IN_USER)));
    let is_valid = text.chars().all(|c| is_plain(c, ":!$&'()*+,;=%@"));
    Some(parts.collect::<Option<Vec<_>>>().filter(|_| is_valid)?.join(":"))
}

fn join(map: &Map) -> Fallible<String> {
    let part = |key| map.get(key).map_or(Ok(String::new()), |value| value.text().map(str::to_owned));
    let marked = |before: &str, text: &str, after: &str| {
        if text.is_empty() { String::new() } else { [before, text, after].concat() }
    };
    let (scheme, host, path) = (part("scheme")?, escape(&part("host")?, IN_HOST), escape(&part("path")?, IN_PATH));
    let user = user_info(&part("userinfo")?).ok_or_else(|| Fault::runtime("the userinfo is malformed"))?;
    let authority = marked("", &user, "@") + &host;
    let body = match part("opaque")? {
        opaque if !opaque.is_empty() => opaque,
        _ if scheme.is_empty() && authority.is_empty() => {
            if starts_like_scheme(&path) {
                format!("./{path}")
            } else {
                path
            }
        }
        _ if !host.is_empty() && !path.starts_with('/') => {
            format!("//{authority}{}", marked("/", &path, ""))
        }
        _ => marked("//", &(authority + &path), ""),
    };
    let fragment = escape(&part("fragment")?, IN_FRAGMENT);
    Ok([marked("", &scheme, ":"), body, marked("?", &part("query")?, ""), marked("#", &fragment, "")].concat())
}

fn starts_like_scheme(path: &str) -> bool {
    path.split('/').next().is_some_and(|first| first.contains(':'))
}

fn is_plain(c: char, punctuation: &str) -> bool {
    c.is_ascii_alphanumeric() || "-_.~".contains(c) || punctuation.contains(c)
}

fn escape(text: &str, punctuation: &str) -> String {
    let mut escaped = String::new();
    for &byte in bytes::encode(text).iter() {
        if is_plain(byte.into(), punctuation) {
            escaped.push(byte.into());
        } else {
            let _ = write!(escaped, "%{byte:02X}");
        }
    }
    escaped
}

fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut content = bytes::encode(parts.next()?).into_owned();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2).filter(|_| !part.starts_with('+'))?;
        content.push(u8::from_str_radix(digits, 16).ok()?);
        content.extend_from_slice(&bytes::encode(rest));
    }
    Some(bytes::decode(&content))
}

//! Kubernetes' rules for names, and the names that Argo derives.

/// Such as `my-volume`.
pub fn is_dns_label(text: &str) -> bool {
    text.len() <= 63 && is_dns_part(text)
}

/// Such as `my-pod.example`.
pub fn is_dns_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_dns_part)
}

/// A label's or annotation's key, such as `example.com/Team_1`.
pub fn is_qualified_name(text: &str) -> bool {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(is_dns_subdomain) && !name.is_empty() && is_label_value(name)
}

pub fn is_label_value(text: &str) -> bool {
    text.is_empty()
        || text.len() <= 63
            && has_alphanumeric_ends(text)
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'))
}

fn is_dns_part(text: &str) -> bool {
    has_alphanumeric_ends(text) && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

fn has_alphanumeric_ends(text: &str) -> bool {
    [text.bytes().next(), text.bytes().next_back()].iter().all(|end| end.is_some_and(|end| end.is_ascii_alphanumeric()))
}

/// The name that Kubernetes would make of a `generateName`.
pub fn generated_name(prefix: &str, suffix: &str) -> String {
    const LONGEST_PREFIX: usize = 58;
    format!("{}{suffix}", &prefix[..prefix.floor_char_boundary(LONGEST_PREFIX)])
}

/// One of Argo's own labels or annotations.
pub fn argo_key(name: &str) -> String {
    ["workflows.argoproj.io/", name].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_follow_kubernetes() {
        assert_eq!(["a-1", "A", "a_b", "a.b", "-a", ""].map(is_dns_label), [true, false, false, false, false, false]);
        assert_eq!(["a.b", "a..b", "a.-b"].map(is_dns_subdomain), [true, false, false]);
        assert_eq!(
            ["example.com/A_b", "Example.com/a", "a/", "a/b/c"].map(is_qualified_name),
            [true, false, false, false]
        );
        assert_eq!(["", "v1.2_x", "a b", "a/b", "a-"].map(is_label_value), [true, true, false, false, false]);
    }
}

//! Kubernetes' rules for names, and the names that Argo derives.

/// The PriorityClasses that every cluster has, with their values.
pub(crate) const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

/// The ConfigMap in which a namespace keeps its artifact repositories, unless a workflow names another.
pub(crate) const ARTIFACT_REPOSITORIES: &str = "artifact-repositories";

/// Such as `my-volume`.
pub(crate) fn is_dns_label(text: &str) -> bool {
    text.len() <= 63 && is_dns_part(text.as_bytes())
}

/// Such as `my-pod.example`.
pub(crate) fn is_dns_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.as_bytes().split(|&byte| byte == b'.').all(is_dns_part)
}

/// A label's or annotation's key, such as `example.com/Team_1`.
pub(crate) fn is_qualified_name(text: &str) -> bool {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    prefix.is_none_or(is_dns_subdomain) && !name.is_empty() && is_label_value(name)
}

pub(crate) fn is_label_value(text: &str) -> bool {
    text.is_empty()
        || text.len() <= 63
            && has_alphanumeric_ends(text.as_bytes())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'))
}

fn is_dns_part(text: &[u8]) -> bool {
    has_alphanumeric_ends(text) && text.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

fn has_alphanumeric_ends(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_alphanumeric) && text.last().is_some_and(u8::is_ascii_alphanumeric)
}

/// The name that Kubernetes would make of a `generateName`.
pub(crate) fn generated_name(prefix: &str, suffix: &str) -> String {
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

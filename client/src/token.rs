/// The `Authorization` header for a token as people hold one: `ARGO_TOKEN` carries its scheme, and `--token` does not.
/// `None` unless it is one word of ASCII.
pub fn authorization(token: &str) -> Option<String> {
    let token = token.trim();
    let with_scheme = |scheme| Some((scheme, token.strip_prefix(scheme)?.trim()));
    let (scheme, word) = ["Bearer ", "Basic "].into_iter().find_map(with_scheme).unwrap_or(("Bearer ", token));
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic())).then(|| format!("{scheme}{word}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_keeps_its_scheme_or_becomes_a_bearers() {
        for (given, sent) in [("abc", "Bearer abc"), ("Bearer abc\n", "Bearer abc"), ("Basic a", "Basic a")] {
            assert_eq!(authorization(given).as_deref(), Some(sent));
        }
        assert_eq!(["", "a\nb", "“abc”"].map(authorization), [None, None, None]);
    }
}

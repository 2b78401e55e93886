//! Go's `path` package: slash-separated names, with no file system behind them.

pub fn clean(path: &str) -> String {
    let is_rooted = path.starts_with('/');
    let mut kept = Vec::new();
    for name in path.split('/') {
        match name {
            ".." if kept.last().is_some_and(|last| *last != "..") => _ = kept.pop(),
            ".." if is_rooted => {}
            "" | "." => {}
            _ => kept.push(name),
        }
    }
    match kept.join("/") {
        joined if is_rooted => format!("/{joined}"),
        joined if joined.is_empty() => ".".to_owned(),
        joined => joined,
    }
}

pub fn base(path: &str) -> &str {
    let nameless = if path.is_empty() { "." } else { "/" };
    path.rsplit('/').find(|name| !name.is_empty()).unwrap_or(nameless)
}

pub fn dir(path: &str) -> String {
    clean(path.trim_end_matches(|c| c != '/'))
}

pub fn extension(path: &str) -> &str {
    path.rfind('.').map(|dot| &path[dot..]).filter(|rest| !rest.contains('/')).unwrap_or("")
}

pub fn join(parts: &[&str]) -> String {
    match parts.iter().position(|part| !part.is_empty()) {
        Some(first) => clean(&parts[first..].join("/")),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_taken_apart() {
        for (path, parts) in [
            ("/a//b/../c.tar.gz", ["/a/c.tar.gz", "/a", "c.tar.gz", ".gz"]),
            ("../a.b/c/", ["../a.b/c", "../a.b/c", "c", ""]),
            ("/..", ["/", "/", "..", "."]),
            ("", [".", ".", ".", ""]),
        ] {
            assert_eq!([&clean(path), &dir(path), base(path), extension(path)], parts);
        }
    }

    #[test]
    fn joining_skips_empty_parts() {
        assert_eq!([join(&["", "a", "", "/b/"]), join(&["", ""])], ["a/b", ""]);
    }
}

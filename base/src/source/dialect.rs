//! Where Argo's YAML library, which follows YAML 1.1 loosely, parts from the parser, which follows 1.2.

use std::ops::Range;

/// Stands for `\'` while the parser reads. It is what `\a` gives.
const APOSTROPHE: char = '\x07';

/// A copy of a text in which what only Argo accepts is respelt for the parser, with every offset kept.
pub(super) struct Respelt {
    pub text: String,
    places: Vec<usize>,
}

impl Respelt {
    pub(super) fn of(text: &str) -> Self {
        Self { text: text.to_owned(), places: Vec::new() }
    }

    /// Respells what the parser refused at `at`, if Argo accepts it.
    pub(super) fn mend(&mut self, at: usize, reason: &str) -> bool {
        let Some(rest) = self.text.get(at..) else { return false };
        let (range, replacement) = if rest.starts_with('#') && reason.contains("comments must be separated") {
            let length = rest.lines().next().map_or(0, str::len);
            (at..at + length, " ".repeat(length))
        } else if rest.starts_with('-') && reason.contains("cannot start with '-'") {
            (at..at + 1, "_".to_owned())
        } else if let Some(escape) = escapes(rest).find(|&(_, c)| c == '\'').filter(|_| reason.contains("escape")) {
            (at + escape.0..at + escape.0 + 2, "\\a".to_owned())
        } else {
            return false;
        };
        self.places.push(range.start);
        self.text.replace_range(range, &replacement);
        true
    }

    /// The value of the scalar at `range`, if it was respelt.
    pub(super) fn restore(&self, range: &Range<usize>, value: &str) -> Option<String> {
        self.places.iter().any(|place| range.contains(place)).then(|| match value {
            "_" => "-".to_owned(),
            _ => value.replace(APOSTROPHE, "'"),
        })
    }
}

/// Why Argo cannot read a scalar that YAML 1.2 allows.
pub(super) fn scalar_fault(written: &str, is_plain_in_flow: bool) -> Option<&'static str> {
    if is_plain_in_flow && (written.starts_with(':') || written.contains('?')) {
        return Some("inside `[...]` or `{...}`, a value with `?` in it or `:` at its start needs quotes");
    }
    escapes(written).any(|(_, c)| c == '/').then_some("Argo does not know the escape `\\/`")
}

/// The offset and the letter of each escape in the double-quoted scalar with which `text` starts.
fn escapes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut characters = text.strip_prefix('"').unwrap_or_default().char_indices();
    std::iter::from_fn(move || {
        let (at, _) = characters.find(|&(_, c)| c == '\\' || c == '"').filter(|&(_, c)| c == '\\')?;
        Some((at + 1, characters.next()?.1))
    })
}

#[cfg(test)]
mod tests {
    use crate::source::read_embedded;
    use crate::value::{Layer, Node};

    fn read(text: &str) -> Option<String> {
        let document = read_embedded(text);
        document
            .root
            .filter(|_| document.faults.is_empty())
            .map(|root| Node::from_yaml(&root, Layer::Workflow).to_json())
    }

    #[test]
    fn what_only_argo_accepts_is_read() {
        for (text, json) in [
            ("[-, apply, -f, -]", r#"["-","apply","-f","-"]"#),
            (r#"a: "it\'s \\ \'é\'""#, r#"{"a":"it's \\ 'é'"}"#),
            ("a: \"b\"# é\nc: [d]#", r#"{"a":"b","c":["d"]}"#),
            (r#"{"a": "\/ ?"}"#, r#"{"a":"/ ?"}"#),
            ("a: [b,\n\tc]\nd: e?", r#"{"a":["b","c"],"d":"e?"}"#),
        ] {
            assert_eq!(read(text).as_deref(), Some(json), "{text}");
        }
    }

    #[test]
    fn what_only_argo_refuses_is_refused() {
        for text in ["[http://a?b]", "[:8080]", r#"a: "\/""#, "a: 'b'\n\t\nc: d", "a: 'b'\n\t# c", "a: !b.Failed && c"]
        {
            assert_eq!(read(text), None, "{text}");
        }
    }
}

use std::ops::Range;

/// From `{{` to the first `}}` after it. There is no way to escape either.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    /// Includes the braces.
    pub range: Range<usize>,
    pub body: &'a str,
}

impl<'a> Tag<'a> {
    pub fn expression(&self) -> Option<&'a str> {
        self.body.strip_prefix('=')
    }

    /// The variable that a simple tag names.
    pub fn name(&self) -> &'a str {
        // Argo scans JSON, where a line break is `\n` and so no space.
        self.body.trim_matches(|c: char| c.is_whitespace() && !c.is_control())
    }

    /// In `{{a.{{b}}`, the tag `{{b}}`.
    pub fn innermost(&self) -> Option<Self> {
        let at = self.body.rfind("{{").filter(|&at| at > 0)?;
        Some(Self { range: self.range.start + 2 + at..self.range.end, body: &self.body[at + 2..] })
    }
}

pub fn tags(text: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut scanned = 0;
    std::iter::from_fn(move || {
        let start = scanned + find_twice(b'{', &text[scanned..])?;
        let rest = &text[start + 2..];
        let body = &rest[..find_twice(b'}', rest)?];
        scanned = start + body.len() + 4;
        Some(Tag { range: start..scanned, body })
    })
}

/// Whether `text` ends inside a tag.
pub(super) fn leaves_a_tag_open(text: &str) -> bool {
    find_twice(b'{', &text[tags(text).last().map_or(0, |tag| tag.range.end)..]).is_some()
}

/// Every string of every pod is scanned, and most are too short to repay the set-up of `str::find`.
fn find_twice(brace: u8, text: &str) -> Option<usize> {
    text.as_bytes().windows(2).position(|pair| pair[0] == brace && pair[1] == brace)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_ends_at_the_first_closing_braces() {
        let bodies: Vec<_> = tags("{{ a }} {{b.{{c}}}} {{{d}}} {{open").map(|tag| tag.body).collect();
        assert_eq!(bodies, [" a ", "b.{{c", "{d"]);
    }
}

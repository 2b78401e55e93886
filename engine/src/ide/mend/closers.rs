//! What the author has not typed yet: closing quotes and brackets, the colon after a key, the dash before an item.

type Insertions = Vec<(usize, String)>;

/// A line that is not blank, without the white space at its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub(super) fn end(self) -> usize {
        self.start + self.text.len()
    }

    fn indent(self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        end += line.len();
        Line { start: end - line.len(), text: line.trim_end() }
    });
    lines.filter(|line| !line.text.is_empty()).collect()
}

/// The column of the keys of an open map, or of the dashes of an open list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Keys(usize),
    Dashes(usize),
}

impl Level {
    fn column(self) -> usize {
        let (Self::Keys(column) | Self::Dashes(column)) = self;
        column
    }
}

/// In the order of their offsets.
pub(super) fn missing(text: &str) -> Insertions {
    let (lines, mut levels, mut insertions) = (lines(text), Vec::new(), Vec::new());
    let mut rest = &lines[..];
    while let Some((&line, later)) = rest.split_first() {
        rest = later;
        let value = structure(line, later, &mut levels, &mut insertions);
        if value.is_empty() || value.starts_with('#') || line.text.starts_with("---") {
            continue;
        }
        let is_inside = |next: &&Line| {
            levels.last().is_none_or(|owner| next.indent() > owner.column())
                || next.text.trim_start().starts_with([']', '}'])
        };
        let (inside, after) = later.split_at(later.iter().take_while(is_inside).count());
        rest = after;
        if value.starts_with(['"', '\'', '[', '{']) {
            let (start, end) = (line.end() - value.len(), inside.last().unwrap_or(&line).end());
            insertions.extend(unclosed(&text[start..end]).into_iter().map(|(at, closer)| (start + at, closer)));
        }
    }
    insertions
}

/// Follows the dashes and the key of a line, and returns the value after them.
fn structure<'a>(line: Line<'a>, later: &[Line], levels: &mut Vec<Level>, insertions: &mut Insertions) -> &'a str {
    let (indent, mut rest) = (line.indent(), line.text.trim_start());
    if rest.starts_with('#') {
        return rest;
    }
    let was_in_list = levels.contains(&Level::Dashes(indent));
    let was_in_map = levels.contains(&Level::Keys(indent));
    levels.retain(|level| level.column() < indent || *level == Level::Keys(indent));
    while let Some(item) = rest.strip_prefix('-').filter(|item| item.is_empty() || item.starts_with(' ')) {
        levels.push(Level::Dashes(line.text.len() - rest.len()));
        rest = item.trim_start();
    }
    let column = line.text.len() - rest.len();
    let mut value = after_key(rest);
    if value.is_none() && rest.starts_with(char::is_alphanumeric) {
        let next = later.iter().find(|next| !next.text.trim_start().starts_with('#'));
        let next = next.filter(|next| next.indent() >= column).map_or("", |next| next.text.trim_start());
        let precedes_entry = after_key(next).is_some() || next.starts_with("- ");
        if column == indent && was_in_list && !was_in_map {
            insertions.push((line.start + column, "- ".to_owned()));
            levels.push(Level::Dashes(column));
        } else if column == indent && was_in_map || precedes_entry {
            insertions.push((line.start + column + without_comment(rest).len(), ":".to_owned()));
            value = Some("");
        }
    }
    if value.is_some() && levels.last() != Some(&Level::Keys(column)) {
        levels.push(Level::Keys(column));
    }
    let value = value.unwrap_or(rest);
    if value.starts_with(['&', '!']) {
        value.split_once(' ').map_or("", |(_, value)| value.trim_start())
    } else {
        value
    }
}

/// What follows the key, if `entry` starts with one.
pub(super) fn after_key(entry: &str) -> Option<&str> {
    let colon = match entry.chars().next()? {
        '[' | '{' | '#' => return None,
        '"' | '\'' => quoted_length(entry)?,
        _ => without_comment(entry).find(": ").or_else(|| Some(without_comment(entry).strip_suffix(':')?.len()))?,
    };
    entry[colon..].strip_prefix(':').map(str::trim_start)
}

fn without_comment(text: &str) -> &str {
    text.split_once(" #").map_or(text, |(code, _)| code.trim_end())
}

/// The length of the quoted scalar that `text` starts with, if it is closed.
fn quoted_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    loop {
        match (bytes[0], *bytes.get(at)?) {
            (b'"', b'\\') => at += 2,
            (b'\'', b'\'') if bytes.get(at + 1) == Some(&b'\'') => at += 2,
            (quote, byte) if quote == byte => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The closers that a value lacks, which starts with a quote or a bracket.
fn unclosed(value: &str) -> Insertions {
    let (mut insertions, mut open) = (Vec::new(), Vec::new());
    let (mut at, mut end, mut starts_scalar) = (0, 0, true);
    while let Some(next) = value[at..].chars().next() {
        let rest = &value[at..];
        let line = || rest.lines().next().unwrap_or_default().trim_end();
        let mut length = next.len_utf8();
        match next {
            '#' if value[..at].ends_with(char::is_whitespace) => {
                at += line().len();
                continue;
            }
            _ if next.is_whitespace() => {
                at += length;
                continue;
            }
            '"' | '\'' if starts_scalar => {
                // A quote that a word follows opens the next scalar, and does not close this one.
                let is_an_end = |&length: &usize| {
                    rest[length..].trim_start().chars().next().is_none_or(|next| ",:]}#".contains(next))
                };
                length = quoted_length(rest).filter(is_an_end).unwrap_or_else(|| {
                    let text = if open.is_empty() { line() } else { line().trim_end_matches([',', ']']) };
                    insertions.push((at + text.len(), next.to_string()));
                    text.len()
                });
            }
            '[' => open.push(']'),
            '{' => open.push('}'),
            ']' | '}' => {
                if let Some(depth) = open.iter().rposition(|&closer| closer == next) {
                    insertions.push((at, open.drain(depth..).skip(1).rev().collect()));
                }
            }
            _ => {}
        }
        starts_scalar = "[{,:".contains(next);
        at += length;
        end = at;
        if open.is_empty() {
            break;
        }
    }
    insertions.push((end, open.iter().rev().collect()));
    insertions.retain(|(_, closers)| !closers.is_empty());
    insertions
}

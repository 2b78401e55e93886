//! An editor has one kind of line end for a whole text, and a save must not spread it over the file.

use std::collections::{HashMap, VecDeque};

/// A line that `old` has keeps its end, even in a file of mixed ones. A new line gets the commonest.
pub(crate) fn with_line_ends_of(old: &str, new: &str) -> String {
    if !old.contains('\n') {
        return new.to_owned();
    }
    let commonest = if old.matches("\r\n").count() * 2 > old.matches('\n').count() { "\r\n" } else { "\n" };
    let mut ends: HashMap<&str, VecDeque<&str>> = HashMap::new();
    for (line, end) in lines(old).filter(|(_, end)| !end.is_empty()) {
        ends.entry(line).or_default().push_back(end);
    }
    let mut end_of = |line| ends.get_mut(line).and_then(VecDeque::pop_front).unwrap_or(commonest);
    lines(new).flat_map(|(line, end)| [line, if end.is_empty() { end } else { end_of(line) }]).collect()
}

/// Each line and its end.
fn lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_inclusive('\n').map(|whole| whole.split_at(whole.lines().next().map_or(0, str::len)))
}

//! The diff for a pull request. Users' text stays text: it makes no markup, link or mention.

use foresail_engine::diff::{Change, Diff};
use foresail_engine::source::Sources;

use super::told::Told;
use crate::diagnostics::{self, Located};
use crate::escape::one_line;
use crate::output::short_path;

/// GitHub refuses a comment of more than 65,536 characters.
const LONGEST: usize = 60_000;

/// A longer list of resources is folded.
const UNFOLDED_RESOURCES: usize = 5;

pub(super) fn render(diff: &Diff, sources: &Sources) -> String {
    let problems = diagnostics::locate(&diff.problems, sources).into_iter().map(|problem| {
        let Located { severity, code: rule, message, file, line, .. } = problem;
        let place = code(&format!("{}:{line}", short_path(file)));
        format!("- **{}** `{rule}` at {place}: {}\n", diagnostics::noun(severity), prose(message))
    });
    let heading = (!diff.problems.is_empty()).then(|| "\n#### New problems\n\n".to_owned());
    let changes = diff.changes.iter().map(|change| section(change, sources));
    let notes = diff.notes.iter().map(|note| format!("\n{}\n", prose(note)));

    let mut out = format!("### {}\n", diff.summary);
    let mut left_out = 0;
    for part in heading.into_iter().chain(problems).chain(changes).chain(notes) {
        if out.len() + part.len() <= LONGEST {
            out.push_str(&part);
        } else {
            left_out += 1;
        }
    }
    match left_out {
        0 => out,
        _ => format!("{out}\nThis leaves out {left_out} more for lack of room. `foresail diff` prints them all.\n"),
    }
}

fn section(change: &Change, sources: &Sources) -> String {
    let Told { place, path, lines, reached } = Told::of(change, sources);
    let mut blocks = vec![format!("#### {}", prose(&change.title))];
    let whereabouts: Vec<_> = path.iter().chain(&place).map(|text| code(text)).collect();
    if !whereabouts.is_empty() {
        blocks.push(whereabouts.join(", from "));
    }
    if !lines.is_empty() {
        let body = lines.iter().map(|line| one_line(line)).collect::<Vec<_>>().join("\n");
        let fence = fence(&body, 3);
        blocks.push(format!("{fence}diff\n{body}\n{fence}"));
    }
    let list = reached.iter().map(|resource| format!("- {}", resource.line(code))).collect::<Vec<_>>().join("\n");
    blocks.push(match reached.len() {
        0..=UNFOLDED_RESOURCES => list,
        count => format!("<details><summary>{count} resources</summary>\n\n{list}\n\n</details>"),
    });
    format!("\n{}\n", blocks.join("\n\n"))
}

/// A sentence with code in backticks. A backtick of a user's turns the two around, which is ugly and harmless.
fn prose(text: &str) -> String {
    let mut out = String::new();
    for (index, part) in text.split('`').enumerate() {
        // Two spans of code in a row would run together.
        if index % 2 == 1 && !part.is_empty() && !out.ends_with('`') {
            out.push_str(&code(part));
        } else {
            out.push_str(&plain(part));
        }
    }
    out
}

fn plain(text: &str) -> String {
    let mut out = String::new();
    for c in one_line(text).chars() {
        if r"\*_[]<>&~|!$#".contains(c) {
            out.push('\\');
        }
        out.push(c);
    }
    // Mentions, references and bare links are found after escapes are undone, so an invisible character breaks them.
    ["#", "@", ":/", "www"].iter().fold(out, |out, start| out.replace(start, &format!("{start}&#8288;")))
}

fn code(text: &str) -> String {
    let text = one_line(text);
    let (fence, padding) = (fence(&text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// More backticks than `text` has in a row.
fn fence(text: &str, shortest: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).fold(shortest, usize::max))
}

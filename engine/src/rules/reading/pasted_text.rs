use crate::edit::in_quotes;
use crate::edit::layout::lines;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Document, Edit, Sources, Style, Yaml};

pub(super) const RULE: Rule = Rule {
    code: "pasted-text",
    explanation: "Text that was copied from a web page, a chat or a word processor holds what looks like YAML and is \
                  not: a Markdown fence, non-breaking spaces, or curly quotes, which become part of the value.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: “alpine”
      command: [echo]
",
    check,
};

const FENCE: &str = "```";
const FALSE_SPACES: [char; 5] = ['\u{A0}', '\u{2002}', '\u{2003}', '\u{202F}', '\u{3000}'];

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    let is_suspect = |document: &&Document| !document.faults.is_empty() || !sources.text(document.span).is_ascii();
    for document in findings.documents().filter(is_suspect) {
        let is_broken = !document.faults.is_empty() || document.root.as_ref().is_some_and(has_false_space_in_key);
        let cure = is_broken.then(|| fences(sources, document).or_else(|| false_spaces(sources, document))).flatten();
        if let Some((message, title, edits)) = cure {
            report.dropped(findings, document, edits[0].span, message).fix(title, edits);
            report.account_for(document.span);
        } else if let Some(root) = &document.root {
            curly_quotes(root, report);
        }
    }
}

/// A message, and a fix's title and edits.
type Cure = (&'static str, &'static str, Vec<Edit>);

fn fences(sources: &Sources, document: &Document) -> Option<Cure> {
    let edits: Vec<_> = lines(document.span, sources)
        .filter(|(_, line)| line.starts_with(FENCE))
        .map(|(span, _)| Edit::replace(span, ""))
        .collect();
    (!edits.is_empty()).then_some((
        "This line is a Markdown fence, which is not YAML. Remove it.",
        "Remove the fences",
        edits,
    ))
}

/// Only the spaces that shape the document count, and not those inside a value.
fn false_spaces(sources: &Sources, document: &Document) -> Option<Cure> {
    let mut edits = Vec::new();
    for (span, line) in lines(document.span, sources) {
        let indentation = line.len() - line.trim_start_matches(|c: char| c.is_whitespace() || c == '-').len();
        let shaping =
            line.match_indices(FALSE_SPACES).filter(|(at, _)| *at < indentation || line.find(':') == Some(at - 1));
        edits.extend(shaping.map(|(at, space)| Edit::replace(span.part(at..at + space.len()), " ")));
    }
    let message = "This is a non-breaking space, which YAML takes for a letter. Replace each with a plain space.";
    (!edits.is_empty()).then_some((message, "Use plain spaces", edits))
}

fn has_false_space_in_key(yaml: &Yaml) -> bool {
    yaml.items().iter().any(has_false_space_in_key)
        || yaml
            .entries()
            .iter()
            .any(|entry| entry.key.starts_with(FALSE_SPACES) || has_false_space_in_key(&entry.value))
}

fn curly_quotes(yaml: &Yaml, report: &mut Report) {
    let plain = yaml.as_str().filter(|text| yaml.style == Style::Plain && text.len() == yaml.span.range().len());
    if let Some(inner) = plain.and_then(|text| text.strip_prefix(['“', '‘', '„'])?.strip_suffix(['”', '’', '“']))
    {
        let message = "YAML takes curly quotes for letters, so they stay in the value. Use straight quotes.";
        report.warning(yaml.span, message).fix("Use straight quotes", [Edit::replace(yaml.span, in_quotes(inner))]);
    }
    for child in yaml.items().iter().chain(yaml.entries().iter().map(|entry| &entry.value)) {
        curly_quotes(child, report);
    }
}

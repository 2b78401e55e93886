use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Columns, Edit, SourceFile, Span, SyntaxFaultKind};

pub(super) const RULE: Rule = Rule {
    code: "duplicate-key",
    explanation: "A map has the same key twice, often because the dash of a list item is missing. Overriding a key \
                  that `<<` brought in counts too. `argo lint` and `argo submit` skip such a document without a word.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: alpine
      command: [echo]
      image: alpine
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (document, fault) in findings.syntax_faults() {
        let SyntaxFaultKind::DuplicateKey { key, first, through_merge } = &fault.kind else { continue };
        let file = findings.world.sources.file(first.file);
        let (key, line) = (code(key), file.position(first.start(), Columns::Characters).line);
        let message = if *through_merge {
            format!(
                "{key} is also set on line {line}, and Argo lets nothing override a key of `<<`. Set it in one place."
            )
        } else {
            format!("{key} is also set on line {line}. Remove one, or add the `-` that starts a new item.")
        };
        let diagnostic = report.dropped(findings, document, fault.span, message);
        diagnostic.fix("Remove the repeated line", remove_repetition(file, *first, fault.span));
    }
}

/// Only a line that says all that the first one does, and no more, can go unseen.
fn remove_repetition(file: &SourceFile, first: Span, second: Span) -> Option<Edit> {
    let whole_entry = |key: Span| {
        let line = file.line_at(key.start());
        let (column, entry) = (key.start() - line.start(), file.text[key.start()..line.end()].trim_end());
        let next = file.text[line.end()..].lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        let goes_on =
            next.len() - next.trim_start().len() > column || entry.ends_with([':', ',']) || entry.contains('#');
        (!goes_on).then_some(entry)
    };
    let line = file.line_at(second.start());
    let is_alone = file.text[line.start()..second.start()].trim().is_empty();
    (is_alone && whole_entry(first)? == whole_entry(second)?).then(|| Edit::replace(line, ""))
}

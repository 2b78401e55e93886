use crate::edit::quote;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Document, Sources, Span, SyntaxFault, SyntaxFaultKind};

pub(super) const RULE: Rule = Rule {
    code: "unquoted-tag",
    explanation: "To YAML, a value that starts with `{{` is a map inside a map. Argo cannot read the document, and \
                  skips it. `argo lint` passes if it can read another. Put the value in quotes.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: alpine
      command: [echo]
      args:
        - {{workflow.name}}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    for (document, fault) in findings.syntax_faults() {
        if let Some(span) = unquoted_value(sources, document, fault) {
            // The parser goes on to stumble over the rest of the line.
            report.account_for(sources.file(span.file).line_at(span.start()));
            let message = "YAML reads a value that starts with `{{` as a map. Put it in quotes.";
            report.dropped(findings, document, span, message).fix("Put it in quotes", [quote(span, sources)]);
        }
    }
}

pub(super) fn unquoted_value(sources: &Sources, document: &Document, fault: &SyntaxFault) -> Option<Span> {
    let whole_value = || rest_of_line(sources, fault).filter(|_| document.root.is_none());
    match fault.kind {
        SyntaxFaultKind::UnquotedTag => whole_value().or(Some(fault.span)),
        SyntaxFaultKind::Malformed(_) => whole_value(),
        _ => None,
    }
}

/// With text after the tag, the parser gives up on that line.
fn rest_of_line(sources: &Sources, fault: &SyntaxFault) -> Option<Span> {
    let line = sources.file(fault.span.file).line_at(fault.span.start());
    let (lead, rest) = sources.text(line).split_at(sources.text(line).find("{{")?);
    let key = lead.trim_start_matches([' ', '-']).trim_end();
    let is_value = lead.ends_with(' ')
        && (key.is_empty() && lead.contains('-')
            || key.strip_suffix(':').is_some_and(|key| !key.contains([' ', '{', '['])));
    let value = rest.split(" #").next()?.trim_end();
    (is_value && value.contains("}}")).then(|| line.part(lead.len()..lead.len() + value.len()))
}

use crate::rules::{Findings, Report, Rule};
use crate::source::Edit;
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "unclosed-tag",
    explanation: "A `{{` has no `}}` in its string. Argo scans the template as JSON, so the tag runs on into the \
                  fields after it.",
    example: r#"
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo, "{{workflow.name}"]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        if !matches!(fault.kind, FaultKind::UnclosedTag) {
            continue;
        }
        let diagnostic = report.refusal(fault, "This tag is never closed. End it with `}}`.");
        let (span, sources) = (fault.span, &findings.world.sources);
        if sources.text(span).starts_with("{{") {
            let missing = if sources.file(span.file).text[span.end()..].starts_with('}') { "}" } else { "}}" };
            diagnostic.suggest("Close the tag", [Edit::replace(span, format!("{}{missing}", sources.text(span)))]);
        }
    }
}

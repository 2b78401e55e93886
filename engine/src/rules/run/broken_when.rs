use super::{quoted, sentence};
use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Fault, Note};

pub(super) const RULE: Rule = Rule {
    code: "broken-when",
    explanation: "After substitution, `when` is not a condition. Values land in it as bare words, so one that is empty or \
        holds `-`, `.`, `/` or a space needs quotes around its tag. Equality is `==`.",
    example: r#"
arguments: {parameters: [{name: region, value: us-east}]}
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: say, template: say, when: "{{workflow.parameters.region}} == eu"}
  - name: say
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for met in findings.facts() {
        let (FactKind::Fault(Fault::When { condition, error })
        | FactKind::Note(Note::DoubtfulWhen { condition, error })) = &met.kind
        else {
            continue;
        };
        if met.awaits_a_caller(condition) {
            continue;
        }
        let written = condition.as_text().map_or("", |text| text.as_written().marked());
        let has_bare_tag = written
            .match_indices("{{")
            .any(|(at, _)| !written[..at].ends_with(['\'', '"']) && !written[at..].starts_with("{{="));
        let cure = if has_bare_tag {
            " A value that is empty, or more than one plain word, needs quotes around its tag."
        } else {
            ""
        };
        let message = format!(
            "The condition becomes {}, and the step ends in an error. {}{cure}",
            quoted(condition),
            sentence(&error.message)
        );
        met.breaks(report, Refuser::Controller, met.place(condition), message);
    }
}

use super::{quoted, quoting_hint};
use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "broken-loop",
    explanation: "A loop cannot be expanded or gathered. `withParam` must be a JSON list after substitution, and \
        `withSequence` needs `count` or `end`. If a loop's result is read, every iteration must print JSON. The \
        outputs of a looped `inline` template cannot be gathered at all.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: say, template: say, withParam: "a, b"}
  - name: say
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.faults() {
        let (value, message) = match fault {
            Fault::NotAList(list) if met.awaits_a_caller(list) => continue,
            Fault::NotAList(list) => (list, format!("`withParam` becomes {}, which is not a JSON list such as `[\"a\", \"b\"]`.{}", quoted(list), quoting_hint(list))),
            Fault::EndlessSequence(sequence) => (sequence, "`withSequence` needs `count` or `end`.".to_owned()),
            Fault::ResultNotJson { result, call } => {
                (call, format!("The results of a loop are gathered as JSON, and one is {}. Print JSON, with a string in double quotes.", quoted(result)))
            }
            Fault::LoopedInline(call) => {
                (&call["inline"], "Argo cannot gather the outputs of a looped `inline` template, and ends in an error after the loop. Give the template a name, and call it by that.".to_owned())
            }
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, met.place(value), message);
    }
}

use crate::rules::wording::{code, listed};
use crate::rules::{Findings, Report, Rule};
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "value-outside-enum",
    explanation: "A step or task passes a value that the input's `enum` does not list. Argo enforces only the `enum` \
                  of an argument, so the template runs with it.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: deploy, template: deploy, arguments: {parameters: [{name: stage, value: prod}]}}
  - name: deploy
    inputs: {parameters: [{name: stage, enum: [staging, production]}]}
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for link in findings.links() {
        for input in link.callee["inputs"]["parameters"].items().iter().filter(|input| input["enum"].is_set()) {
            let (name, choices) = (input["name"].str(), input["enum"].items());
            let Some(value) = link.call["arguments"]["parameters"].named(name).map(|argument| &argument["value"])
            else {
                continue;
            };
            let is_literal = !value.is_substituted() && !value.has_holes() && !value.str().contains("{{");
            if let Some(span) = value.place().filter(|_| is_literal && !choices.contains(value)) {
                report.warning(
                    span,
                    format!(
                        "The input {} lists {}, and gets {}. Argo does not enforce this list, and runs the template.",
                        code(name),
                        listed(choices.iter().map(Node::str), "and"),
                        code(value.str())
                    ),
                );
            }
        }
    }
}

use super::quoted;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "computed-value-outside-enum",
    explanation: "An input gets a value that its `enum` does not list. Argo enforces only the `enum` of a workflow's own \
        parameters, so the template runs all the same.",
    example: "
arguments: {parameters: [{name: stage, value: prod}]}
entrypoint: main
templates:
  - name: main
    inputs: {parameters: [{name: stage, enum: [test, production]}]}
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (run, node) in findings.nodes() {
        // A value that is written in the step itself needs no run to be found.
        let is_literal = |name: &str| {
            let argument =
                node.call["arguments"]["parameters"].named(name).and_then(|argument| argument["value"].as_text());
            argument.is_some_and(|text| text.rewrites().next().is_none())
        };
        for input in node.template["inputs"]["parameters"].items().iter().filter(|input| input["enum"].is_set()) {
            let (name, value, choices) = (input["name"].str(), &input["value"], input["enum"].items());
            let is_settled = !value.has_holes() && !value.str().contains("{{");
            if let Some(place) =
                value.place().or(input.place()).filter(|_| is_settled && !choices.contains(value) && !is_literal(name))
            {
                let choices: Vec<_> = choices.iter().map(quoted).collect();
                let message = format!(
                    "The input `{name}` gets {}, which is none of {}. Argo does not enforce this list, and runs the template.",
                    quoted(value),
                    choices.join(", ")
                );
                report.warning(findings.place_in(run, &node.call, place), message);
            }
        }
    }
}

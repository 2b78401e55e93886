use super::fix_default;
use crate::diagnostic::Refuser;
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "parameter-without-value",
    explanation: "A workflow parameter has no `value`. `argo lint` passes it, and the Argo Server refuses the \
                  workflow unless the submission supplies one. An argument's `default` does not count: only an \
                  input's does.",
    example: r#"
arguments:
  parameters:
    - name: days
      default: "30"
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    // A template's parameters are meant to be filled in, but one with only a `default` is meant to have a value.
    let templates =
        findings.objects().filter(|object| object.kind.is_template() && object.spec()["entrypoint"].is_set());
    let defaulted =
        templates.flat_map(|template| template.spec()["arguments"]["parameters"].items()).filter(|parameter| {
            parameter["default"].is_set() && !parameter["value"].is_set() && !parameter["valueFrom"].is_set()
        });
    for parameter in findings.validation.unfilled.iter().chain(defaulted) {
        let Some(span) = parameter.place().filter(|span| findings.world.context.checks(span.file)) else {
            continue;
        };
        let (name, default) = (parameter["name"].str(), &parameter["default"]);
        let message = if default.is_set() {
            format!(
                "An argument's `default` is never used, so a submission without a value for {} is refused. Write \
                 `value` in its place.",
                code(name)
            )
        } else {
            format!(
                "{} has no value, so the workflow is refused unless it is submitted with {}.",
                code(name),
                code(format_args!("-p {name}=..."))
            )
        };
        let diagnostic = report.warning(span, message).refused_by(Refuser::Server);
        fix_default(diagnostic, default, &findings.world.sources);
    }
}

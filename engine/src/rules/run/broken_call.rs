use super::quoted;
use crate::bind::BindFault;
use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;

pub(super) const RULE: Rule = Rule {
    code: "broken-call",
    explanation: "A call that passes validation fails in the run: a hook or a computed name leads to no template, an input \
        gets no value, `depends` does not parse, or a template calls itself without end.",
    example: r#"
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
hooks:
  done: {expression: "true", template: notify}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    // Where the validator refuses a run, it has said why.
    for (met, fault) in findings.faults().filter(|(met, _)| !met.run.is_refused) {
        let (value, message) = match fault {
            Fault::MissingTemplate(name) if met.awaits_a_caller(name) => continue,
            Fault::MissingTemplate(name) => {
                (name, format!("There is no template {}, so the node ends in an error.", quoted(name)))
            }
            Fault::Bind(BindFault::ParameterNotSupplied { input, argument }) if argument.is_set() => (
                argument,
                format!(
                    "This argument has no value, and so erases that of the input `{}`. The node ends in an error.",
                    input["name"].str()
                ),
            ),
            Fault::Bind(BindFault::ParameterNotSupplied { input, .. } | BindFault::ArtifactNotSupplied { input }) => (
                &met.call,
                format!("The input `{}` gets no value here, so the node ends in an error.", input["name"].str()),
            ),
            Fault::MalformedDepends(depends) => (
                depends,
                "This does not parse, so the task ends in an error. Join tasks with `&&`, `||` and `!`.".to_owned(),
            ),
            Fault::ChildOfInline(call) => (
                call,
                format!(
                    "Argo {} cannot start the steps or tasks of an inline template. Give that template a name, and call it by that.",
                    findings.world.context.version
                ),
            ),
            Fault::TooDeep(call) => (
                call,
                "Templates are nested 100 deep here, where the controller gives up. Make the recursion end sooner."
                    .to_owned(),
            ),
            _ => continue,
        };
        met.breaks(report, Refuser::Controller, met.place(value), message);
    }
}

use crate::edit::in_quotes;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Edit, Sources};
use crate::validate::FaultKind;
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "conflicting-fields",
    explanation: "Two fields exclude each other, such as `template` and `templateRef`, two kinds of loop, or two \
                  kinds of template. One `depends` in a DAG bans `dependencies` and `continueOn` from all its tasks.",
    example: "
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: greet, template: say, withItems: [a, b], withSequence: {count: 2}}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let message = match fault.kind {
            FaultKind::Conflict(field, other) => format!("`{field}` cannot stand beside `{other}`. Keep one of them."),
            FaultKind::BesideDepends("continueOn") => "A DAG that uses `depends` cannot use `continueOn`. Let later \
                                                       tasks depend on `TASK.Failed` or `TASK.Errored`."
                .to_owned(),
            FaultKind::BesideDepends(field) => format!(
                "A DAG that uses `depends` cannot use `{field}` too. Write this as `depends`, joined with `&&`."
            ),
            _ => continue,
        };
        let diagnostic = report.refusal(fault, message);
        if matches!(fault.kind, FaultKind::BesideDepends("dependencies")) {
            diagnostic.suggest("Write it as `depends`", as_depends(&findings.world.sources, &fault.node));
        }
    }
}

fn as_depends(sources: &Sources, dependencies: &Node) -> Option<Edit> {
    let entry = dependencies.origin.key()?.to(dependencies.origin.span()?);
    let names: Vec<_> = dependencies.items().iter().map(Node::str).collect();
    (!sources.text(entry).contains('#'))
        .then(|| Edit::replace(entry, format!("depends: {}", in_quotes(&names.join(" && ")))))
}

use crate::diagnostic::{Refuser, Severity};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::source::Columns;

pub(super) const RULE: Rule = Rule {
    code: "duplicate-resource",
    explanation: "Two resources have one kind, namespace and name, so the cluster can hold only one. References lead \
                  to the first. `argo lint --offline` refuses two such templates.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec:
  templates:
    - name: say
      container: {image: alpine, command: [echo]}
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec: {}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let world = findings.world;
    let is_reported =
        |id: String| world.context.selected.is_none() || findings.objects().any(|object| object.id() == id);
    for (first, second) in world.catalog.twins.iter().filter(|(first, _)| is_reported(first.id())) {
        let (used, span) = (first.place(), second.place());
        let file = world.sources.file(used.file);
        let message = format!(
            "The {} at {}:{} is also called {}, and the cluster can hold only one. Rename or remove one.",
            first.kind,
            file.name,
            file.position(used.start(), Columns::Characters).line,
            code(first.name())
        );
        if first.kind.is_template() && world.catalog.knows_all(first.kind) {
            report.error(span, message).refused_by(Refuser::Lint);
        } else if used.file == span.file {
            report.warning(span, message);
        } else if first.kind.is_template() {
            // Files for different clusters often stand side by side.
            let is_referenced = findings.validation.referenced.iter().any(|object| object.place() == used);
            report.add(if is_referenced { Severity::Warning } else { Severity::Info }, span, message);
        }
    }
}

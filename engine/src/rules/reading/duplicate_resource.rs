use std::rc::Rc;

use crate::diagnostic::Refuser;
use crate::model::Object;
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule, Scope};
use crate::source::Columns;

pub(super) const RULE: Rule = Rule {
    code: "duplicate-resource",
    explanation: "Two resources have one kind, namespace and name, so the cluster can hold only one. Each resource \
                  that needs one uses the nearer file, or else the first. `argo lint --offline` refuses two such templates.",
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
    let (world, Scope::Files(used)) = (findings.world, findings.scope) else { return };
    for twins in world.catalog.twins() {
        let [first, second, others @ ..] = &twins[..] else { continue };
        let is_twin = |object: &Rc<Object>| twins.iter().any(|twin| Rc::ptr_eq(twin, object));
        let is_used = used.iter().copied().any(is_twin);
        if !is_used && findings.selection().is_some_and(|mut selection| !selection.any(is_twin)) {
            continue;
        }
        let share_a_file = twins.windows(2).any(|pair| pair[0].yaml.span.file == pair[1].yaml.span.file);
        let file = world.sources.file(first.place().file);
        let message = format!(
            "The {} at {}:{} is also called {}{}, and the cluster can hold only one. {}",
            first.kind,
            file.name,
            file.position(first.place().start(), Columns::Characters).line,
            code(first.name()),
            if others.is_empty() { String::new() } else { format!(" ({} are in all)", twins.len()) },
            match (share_a_file, is_used) {
                (true, _) => "Rename or remove one.",
                (_, true) => "Each resource uses the nearer file. Rename one, or `skip` it in foresail.yaml.",
                _ => "Rename one, or `skip` it in foresail.yaml.",
            }
        );
        if first.kind.is_template() && world.catalog.knows_all(first.kind) {
            report.error(second.place(), message).refused_by(Refuser::Lint);
        } else if share_a_file || is_used {
            report.warning(second.place(), message);
        } else if first.kind.is_argo() {
            // Files for different clusters often stand side by side.
            report.info(second.place(), message);
        }
    }
}

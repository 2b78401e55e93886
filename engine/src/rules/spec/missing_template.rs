use crate::model::{Kind, nearest};
use crate::rules::wording::{code, nearest_or};
use crate::rules::{Findings, Report, Rule};
use crate::validate::FaultKind;

pub(super) const RULE: Rule = Rule {
    code: "missing-template",
    explanation: "A `templateRef` or `workflowTemplateRef` names a resource that does not exist, by `--offline`, \
                  `--complete` or the connected cluster. A WorkflowTemplate must be in the workflow's own namespace, and a \
                  ClusterWorkflowTemplate needs `clusterScope: true`.",
    example: "
# flags: --offline
workflowTemplateRef: {name: nightly}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let catalog = &findings.world.catalog;
    for fault in &findings.validation.faults {
        let FaultKind::AbsentObject { kind, namespace } = &fault.kind else { continue };
        let name = fault.node.str();
        let mut templates = catalog.all(Kind::WorkflowTemplate).chain(catalog.all(Kind::ClusterWorkflowTemplate));
        let namesake = templates.find(|object| object.name() == name);
        let cure = match namesake {
            Some(other) if other.kind == *kind => {
                format!("The one in {} is out of reach from {}.", code(&other.namespace), code(namespace))
            }
            Some(other) if other.kind == Kind::WorkflowTemplate => {
                "There is a WorkflowTemplate of that name: remove `clusterScope`.".to_owned()
            }
            Some(_) => "There is a ClusterWorkflowTemplate of that name: add `clusterScope: true`.".to_owned(),
            None => nearest_or(
                nearest(name, catalog.all(*kind).map(|object| object.name())),
                "Add its file, or correct the name.",
            ),
        };
        report.refusal(fault, format!("There is no {kind} called {}. {cure}", code(fault.value())));
    }
}

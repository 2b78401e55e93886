use super::quoted;
use crate::pod::PodNote;
use crate::rules::{Findings, Report, Rule};
use crate::value::Layer;

pub(super) const RULE: Rule = Rule {
    code: "dropped-tolerations",
    explanation: "Tolerations do not add up. Those of the template that runs replace all those of the template that calls \
        it and of the workflow. Only the specs of a Workflow and of its `workflowTemplateRef` merge, by key. \
        Repeat the ones that the pod still needs.",
    example: "
tolerations: [{key: batch, operator: Exists}]
entrypoint: main
templates:
  - name: main
    tolerations: [{key: gpu, operator: Exists}]
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, note) in findings.pod_notes() {
        let PodNote::DroppedTolerations { winner, keys } = note else { continue };
        let owner = match keys.first().map(|key| key.origin.layer()) {
            Some(Layer::EnclosingTemplate) => "the calling template's",
            _ => "the workflow's",
        };
        let keys: Vec<_> =
            keys.iter().map(|key| if key.is_set() { quoted(key) } else { "every taint".to_owned() }).collect();
        let message = format!(
            "These tolerations replace all of {owner}, so the pod does not tolerate {}. Repeat here those that it needs.",
            keys.join(" or ")
        );
        report.warning(met.place(winner), message);
    }
}

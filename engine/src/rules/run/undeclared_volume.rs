use crate::diagnostic::Refuser;
use crate::model::nearest;
use crate::pod::PodFault;
use crate::rules::wording::nearest_or;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "undeclared-volume",
    explanation: "A mount names a volume that neither the template, nor the running workflow's `volumes` or \
        `volumeClaimTemplates` declare. `argo lint` passes it, and the node ends in an error. A `templateRef` \
        does not bring the volumes of the template's own spec along.",
    example: "
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo], volumeMounts: [{name: cache, mountPath: /cache}]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.pod_faults() {
        let PodFault::UndeclaredVolume(name) = fault else { continue };
        let spec = &met.run.spec;
        let claims = spec["volumeClaimTemplates"].items().iter().map(|claim| &claim["metadata"]);
        let declared = spec["volumes"].items().iter().chain(claims).map(|volume| volume["name"].str());
        let cure = if met.call["templateRef"].is_set() {
            "A `templateRef` leaves its spec's volumes behind: declare it in the calling workflow, or under the template's own `volumes`."
        } else {
            "Declare it under `volumes`."
        };
        let cure = nearest_or(nearest(name.str(), declared), cure);
        let message = format!("No volume is called `{}`, so the pod is never made. {cure}", name.str());
        // Whoever runs a template can still supply it.
        match (met.run.subject.kind.is_template(), met.is_trial) {
            (false, _) => met.breaks(report, Refuser::Controller, met.place(name), message),
            (true, false) => report.warning(met.place(name), message).refused_by(Refuser::Controller),
            (true, true) => continue,
        };
    }
}

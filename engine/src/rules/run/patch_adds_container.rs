use crate::diagnostic::Refuser;
use crate::pod::PodNote;
use crate::rules::{Findings, Report, Rule};
use crate::source::Edit;

pub(super) const RULE: Rule = Rule {
    code: "patch-adds-container",
    explanation: "A `podSpecPatch` names a container that the pod does not have, and so adds one without an image. Argo \
        calls the container of a `container` or `script` template `main`, whatever name the template gives it.",
    example: r#"
entrypoint: main
templates:
  - name: main
    podSpecPatch: '{"containers": [{"name": "worker", "workingDir": "/work"}]}'
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, note) in findings.pod_notes() {
        let PodNote::PatchAddsContainer { name, existing } = note else { continue };
        let place = met.narrow(name, name.str());
        let message = format!(
            "The pod has no container `{}`, so this patch adds one without an image, and the pod is never made. Its containers are `{}`.",
            name.str(),
            existing.join("`, `")
        );
        let diagnostic = met.breaks(report, Refuser::Controller, place, message);
        if existing.iter().any(|name| name == "main") && findings.world.sources.text(place) == name.str() {
            diagnostic.suggest("Patch the container `main`", [Edit::replace(place, "main")]);
        }
    }
}

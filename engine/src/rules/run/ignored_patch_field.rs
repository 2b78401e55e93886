use crate::model::{FieldFaultKind, Shape, nearest};
use crate::pod::PodNote;
use crate::rules::wording::hint;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "ignored-patch-field",
    explanation: "A `podSpecPatch` has a field that no PodSpec has. Argo drops it without a word. The patch is the pod's \
        `spec` itself, so it has no `spec` or `metadata` key.",
    example: r#"
entrypoint: main
templates:
  - name: main
    podSpecPatch: '{"spec": {"terminationGracePeriodSeconds": 300}}'
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, note) in findings.pod_notes() {
        let PodNote::IgnoredPatchField(fault) = note else { continue };
        let FieldFaultKind::Unknown { owner, .. } = fault.kind else { continue };
        let Shape::Struct(members) = owner.shape() else { continue };
        let cure = match (&*fault.key, nearest(&fault.key, members.fields.iter().map(|field| field.name))) {
            (key, Some(nearest)) if nearest.eq_ignore_ascii_case(key) => continue,
            ("spec", _) => " The patch is the pod's spec already: move what is under `spec` up one level.".to_owned(),
            ("metadata", _) => " Set labels and annotations in the template's `metadata`.".to_owned(),
            (_, nearest) => hint(nearest),
        };
        let place = findings.world.sources.narrow_to(met.at(fault.node.origin.key()), &fault.key);
        report.warning(
            place,
            format!("A {} has no field `{}`, so this part of the patch is dropped.{cure}", owner.name(), fault.key),
        );
    }
}

use foldhash::HashMap;

use super::PLACEMENT;
use crate::edit::remove_entry;
use crate::model::{Template, TemplateKind};
use crate::rules::{Findings, Report, Rule};
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "ineffective-field",
    explanation: "A field has no effect where it stands. Steps, DAG, suspend and HTTP templates have no pod, so a \
                  pod's settings do nothing there. The exceptions are `nodeSelector`, `tolerations` and `affinity`, \
                  which reach the pods that a steps or DAG template calls directly, and no deeper.",
    example: "
entrypoint: main
templates:
  - name: main
    serviceAccountName: deployer
    steps:
      - - {name: greet, template: say}
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

const POD_FIELDS: [&str; 12] = [
    "sidecars",
    "initContainers",
    "volumes",
    "podSpecPatch",
    "serviceAccountName",
    "automountServiceAccountToken",
    "executor",
    "priorityClassName",
    "schedulerName",
    "securityContext",
    "hostAliases",
    "archiveLocation",
];

fn check(findings: &Findings, report: &mut Report) {
    let mut callees: HashMap<_, HashMap<_, _>> = HashMap::default();
    for link in &findings.validation.links {
        callees.entry(link.caller.origin.span()).or_default().insert(link.call.origin.span(), Template(&link.callee));
    }
    let mut warn = |node: &Node, message: String| {
        let Some(key) = node.origin.key() else { return };
        let diagnostic = report.warning(key, message);
        diagnostic.suggest("Remove it", remove_entry(node, &findings.world.sources));
    };
    for template in findings.objects().flat_map(|object| object.templates()) {
        let Some(kind) = template.kind() else { continue };
        if !kind.makes_a_pod() {
            let cure = if kind.calls_others() {
                "Set it on the templates that this one calls, or in the spec."
            } else {
                "Remove it."
            };
            let placement = PLACEMENT.into_iter().filter(|_| !kind.calls_others());
            for field in POD_FIELDS.into_iter().chain(placement) {
                warn(
                    &template[field],
                    format!(
                        "A `{}` template has no pod of its own, so `{field}` does nothing here. {cure}",
                        kind.field()
                    ),
                );
            }
        }
        if !kind.calls_others() {
            warn(
                &template["failFast"],
                "`failFast` does nothing in a template that calls no others. Set it on the caller.".to_owned(),
            );
        }
        let known = callees.get(&template.origin.span()).filter(|known| known.len() == template.calls().count());
        if known.is_some_and(|known| known.values().all(|callee| callee.kind().is_some_and(TemplateKind::calls_others)))
        {
            for field in PLACEMENT {
                warn(
                    &template[field],
                    format!(
                        "`{field}` reaches only the pods that this template calls directly, and there are none. Set \
                         it further in, or in the spec."
                    ),
                );
            }
        }
        for call in template.calls().filter(|call| call["inline"].is_set()) {
            warn(&call["template"], "`inline` is what runs, so `template` does nothing. Remove one.".to_owned());
        }
    }
}

use crate::diagnostic::Refuser;
use crate::model::names::{generated_name, is_dns_subdomain, is_label_value, is_qualified_name};
use crate::model::{Kind, Object, Setting};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::value::{Node, Text};

pub(super) const RULE: Rule = Rule {
    code: "invalid-metadata",
    explanation: "Kubernetes refuses to store a resource without a name, with a name that is not lower-case letters, \
                  digits, `-` and `.`, or with a malformed label. `argo lint` checks none of this, and tags in a \
                  resource's own metadata are never replaced.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: Nightly_Report}
spec:
  entrypoint: main
  templates:
    - name: main
      container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for object in findings.objects() {
        let overrides = &findings.world.context.overrides;
        let submitted = if object.kind == Kind::Workflow { overrides.apply(&object.node) } else { object.node.clone() };
        let metadata = &submitted["metadata"];
        let mut refuse = |span: Option<_>, message: String| {
            report.error(span.unwrap_or_else(|| object.place()), message).refused_by(Refuser::Server);
        };
        if let Some((node, message)) = name_fault(object, metadata) {
            refuse(node.place(), message);
        }
        for (field, entries) in [("label", &metadata["labels"]), ("annotation", &metadata["annotations"])] {
            for (key, value) in entries.members().iter().filter(|(key, _)| !is_filled_in_later(key)) {
                // Annotations alone may have capitals in their prefix.
                let checked = if field == "label" { key.to_string() } else { key.to_lowercase() };
                if !is_qualified_name(&checked) {
                    refuse(
                        value.origin.key(),
                        format!(
                            "Kubernetes refuses the {field} key {}. Use up to 63 letters, digits, `-`, `_` and `.`, \
                             after an optional `domain/`.",
                            code(key)
                        ),
                    );
                } else if field == "label" && !is_filled_in_later(value.str()) && !is_label_value(value.str()) {
                    let cure = if value.str().contains("{{") {
                        "Tags are not replaced here; use `spec.workflowMetadata`."
                    } else {
                        "Use up to 63 letters, digits, `-`, `_` and `.`, or make it an annotation."
                    };
                    refuse(value.place(), format!("Kubernetes refuses the label value {}. {cure}", code(value.str())));
                }
            }
        }
    }
}

fn name_fault<'a>(object: &Object, metadata: &'a Node) -> Option<(&'a Node, String)> {
    let (node, name) = match (metadata["name"].if_set(), metadata["generateName"].if_set()) {
        (Some(name), _) => (name, name.str().to_owned()),
        (None, Some(prefix)) => (prefix, generated_name(prefix.str(), "x")),
        // A misspelt key has been reported, and a Sensor may name what it creates.
        (None, None) if !object.faults.is_empty() || object.setting == Setting::Trigger => return None,
        (None, None) => {
            return Some((
                metadata,
                format!(
                    "Kubernetes refuses a {} without a name. Set `metadata.name` or `metadata.generateName`.",
                    object.kind
                ),
            ));
        }
    };
    (!is_dns_subdomain(&name) && !is_filled_in_later(node.str())).then(|| {
        (
            node,
            format!("Kubernetes refuses the name {}. Use lower-case letters, digits, `-` and `.`.", code(node.str())),
        )
    })
}

/// An event's data, or a variable that another tool replaces before Kubernetes sees it.
fn is_filled_in_later(text: &str) -> bool {
    Text::has_holes(text) || text.contains('$') || text.replace(['-', ' '], "").contains("{{.")
}

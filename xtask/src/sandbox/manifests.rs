//! What the sandbox's cluster holds, and how its programs reach it.

use std::net::SocketAddr;

use super::{CERTIFICATE, NAMESPACE};

const KINDS: [(&str, &str); 4] = [
    ("Workflow", "Namespaced"),
    ("CronWorkflow", "Namespaced"),
    ("WorkflowTemplate", "Namespaced"),
    ("ClusterWorkflowTemplate", "Cluster"),
];

pub(super) fn kubeconfig(address: SocketAddr, token: &str) -> String {
    format!(
        "\
apiVersion: v1
kind: Config
current-context: sandbox
contexts:
  - name: sandbox
    context: {{cluster: sandbox, user: sandbox}}
clusters:
  - name: sandbox
    cluster: {{server: 'https://{address}', certificate-authority: {CERTIFICATE}}}
users:
  - name: sandbox
    user: {{token: '{token}'}}
"
    )
}

/// The least that `argo server` starts with.
pub(super) fn argo() -> String {
    let definitions = KINDS.map(|(kind, scope)| definition(kind, scope)).concat();
    format!(
        "\
apiVersion: v1
kind: Namespace
metadata: {{name: {NAMESPACE}}}
---
apiVersion: v1
kind: ConfigMap
metadata: {{name: workflow-controller-configmap, namespace: {NAMESPACE}}}
{definitions}"
    )
}

/// It has no schema: the Argo Server's own validator judges what is submitted.
fn definition(kind: &str, scope: &str) -> String {
    let plural = format!("{}s", kind.to_lowercase());
    format!(
        "\
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: {plural}.argoproj.io}}
spec:
  group: argoproj.io
  scope: {scope}
  names: {{kind: {kind}, plural: {plural}}}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {{type: object, x-kubernetes-preserve-unknown-fields: true}}
"
    )
}

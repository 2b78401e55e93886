//! Tells Argo's manifests from what else a repository holds.

use super::Kind;
use crate::validate::nearest;

pub(crate) const ARGO_KINDS: [&str; 4] = ["Workflow", "CronWorkflow", "WorkflowTemplate", "ClusterWorkflowTemplate"];

/// Judged by the text, since the document may not parse.
pub fn is_for_argo(text: &str) -> bool {
    let kind = text.lines().find_map(|line| line.strip_prefix("kind:")?.split_whitespace().next());
    let is_known =
        |kind: &str| Kind::named(kind.trim_matches(['"', '\''])).is_some_and(Kind::is_argo) || kind == "Sensor";
    match kind {
        Some(kind) => is_known(kind) || nearest(kind, ARGO_KINDS).is_some(),
        None => text.contains("argoproj.io/v1alpha1") && ARGO_KINDS.iter().any(|kind| text.contains(kind)),
    }
}

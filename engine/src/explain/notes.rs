//! What a reader should know beside the pods of a run.

use crate::model::ControllerConfig;
use crate::run::Run;

impl Run {
    /// Says that `spec.priority` is not what it seems, if it is set.
    pub fn priority_note(&self) -> Option<String> {
        let priority = self.spec["priority"].as_int()?;
        Some(format!(
            "The workflow's `priority: {priority}` does not reach the pod. It only orders workflows that wait on \
             parallelism limits and locks; `podPriorityClassName` is the one for pods."
        ))
    }
}

impl ControllerConfig {
    /// Says that the pods rest on an assumption, if they do.
    pub fn note(&self) -> Option<&'static str> {
        self.is_assumed.then_some(
            "Pods assume the controller's stock configuration, and no PriorityClass but those in view. \
             Add `workflow-controller-configmap` to see yours.",
        )
    }
}

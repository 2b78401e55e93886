//! What a reader should know beside the pods of a run.

use crate::model::ControllerConfig;
use crate::run::{Doubt, Run, RunNode};
use crate::words::counted;

impl Run {
    /// How many pods it creates, as far as that is known.
    pub fn pods_in_words(&self) -> String {
        let is_optional = |node: &RunNode| {
            node.doubt.as_ref().is_some_and(|doubt| doubt.is_of_existence() || matches!(doubt, Doubt::MayBeCached))
        };
        let stands_for_others = |node: &RunNode| {
            let is_sample = is_optional(node) && node.name.known().is_none();
            is_sample || matches!(node.doubt, Some(Doubt::Recursion | Doubt::OutOfReach | Doubt::Refused))
        };
        let pods = || self.nodes.iter().filter(|node| node.pod.is_some());
        let (least, most) = (pods().filter(|node| !is_optional(node)).count(), pods().count());
        match (self.is_truncated || self.nodes.iter().any(stands_for_others), least) {
            (true, 0) => "an unknown number of pods".to_owned(),
            (true, _) => format!("at least {}", counted(least, "pod")),
            (false, _) if least < most => format!("{least} to {most} pods"),
            (false, _) => counted(most, "pod"),
        }
    }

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

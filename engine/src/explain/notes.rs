//! What a reader should know beside the pods of a run.

use crate::model::ControllerConfig;
use crate::run::{Doubt, Phase, Run, RunNode, RunPhase};
use crate::words::counted;

impl Run {
    /// How many pods it creates, as far as that is known.
    pub fn pods_in_words(&self) -> String {
        let stands_for_others = |node: &RunNode| {
            let is_sample = node.may_be_spared() && node.name.known().is_none();
            let may_be_retried = node.doubt.is_some() && matches!(node.phase, Phase::Failed | Phase::Error);
            is_sample || may_be_retried || matches!(node.doubt, Some(Doubt::Recursion | Doubt::OutOfReach))
        };
        let is_unseen = self.nodes.is_empty() && self.phase == RunPhase::Unknown;
        let pods = || self.nodes.iter().filter(|node| node.pod.is_some());
        let (least, most) = (pods().filter(|node| !node.may_be_spared()).count(), pods().count());
        match (is_unseen || self.is_truncated || self.nodes.iter().any(stands_for_others), least) {
            // Argo creates none of them.
            _ if self.is_refused || self.is_undecodable => format!("{} shown", counted(most, "pod")),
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

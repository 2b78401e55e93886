//! Why a node may not run, or may not be as shown.

use crate::pod::PodDoubt;
use crate::run::{Doubt, NodeKind, Phase, RunNode};
use crate::value::Node;

impl RunNode {
    /// Why the node is in doubt, or did not run. Unknowns in it are marked.
    pub fn remark(&self) -> Option<String> {
        let condition = &self.call["when"];
        Some(match (self.kind, self.phase) {
            (NodeKind::Skipped, Phase::Omitted) => "its dependencies do not end as `depends` demands".to_owned(),
            (NodeKind::Skipped, Phase::Skipped) if condition.is_set() => format!("`{}` is false", condition.str()),
            (NodeKind::Skipped, Phase::Skipped) => "the loop has no items".to_owned(),
            _ => self.doubt.as_ref()?.in_words(),
        })
    }

    /// Its phase, unless the preview has not followed it to an end.
    pub fn phase_in_words(&self) -> &'static str {
        if matches!(self.doubt, Some(Doubt::Refused | Doubt::CutShort)) { "Not known" } else { self.phase.name() }
    }
}

impl Doubt {
    fn in_words(&self) -> String {
        match self {
            Self::MayRun(condition) => return format!("may run, if `{}`", condition.str()),
            Self::Sample(source) => return format!("stands for each item of {}", items_of(source)),
            Self::AfterDoubt => "may run, depending on how an earlier node ends",
            Self::Glimpsed => "runs if the controller looks while a pod is running, which it can miss in a short one",
            Self::UnknownName => "its name depends on what only a run can know",
            Self::MayBeCached => "runs unless the cache holds its outputs",
            Self::UnknownArtifact => "where its input artifact is stored is not known",
            Self::ContestedVolume => "a volume in `spec.volumes` may keep the value that another step gave it",
            Self::Pod(PodDoubt::UnknownPatch) => "a patch that is not known may change any field",
            Self::Pod(PodDoubt::UnknownRepository) => "the artifact repository is not known, and adds its credentials",
            Self::Pod(PodDoubt::UnknownVolume) => "which volumes it mounts is not known",
            Self::Pod(PodDoubt::ArtifactPlugin) => "an artifact plugin adds containers that are not shown",
            Self::Unreached => "nothing calls its template",
            Self::Shutdown => "the workflow is submitted with a shutdown strategy",
            Self::OutOfReach => "its template is out of reach",
            Self::Refused => "not previewed, because Argo refuses it as it is written",
            Self::Recursion => "calls itself again, a number of times that is not known",
            Self::CutShort => "the preview reaches its limit before this ends",
        }
        .to_owned()
    }
}

fn items_of(source: &Node) -> String {
    source.as_text().map_or_else(|| format!("the sequence {}", source.to_json()), |text| text.marked().to_owned())
}

//! What building a pod can find.

use crate::bind::NotVisible;
use crate::lang::tags::TagFault;
use crate::model::{EmbeddedFault, FieldFault, MergeFault};
use crate::value::Node;

/// Why no pod comes to be.
#[derive(Clone, Debug)]
pub enum PodFault {
    /// The name of a mount that has no volume.
    UndeclaredVolume(Node),
    /// `automountServiceAccountToken: false`, with no account for the executor.
    ExecutorNeedsAccount(Node),
    AbsentServiceAccount(Node),
    /// A value that must be an integer or a duration by now.
    NotANumber(Node),
    /// `setOwnerReference` needs a manifest that Argo can read.
    UnreadableManifest(EmbeddedFault),
    /// The name of an artifact plugin that the controller does not have.
    UnknownArtifactPlugin(Node),
    /// An artifact's path that leaves its folder, or covers a mount.
    ArtifactPath(Node),
    UnresolvedArchiveLocation {
        holder: Node,
        tag: String,
    },
    Merge(MergeFault),
    Tag(Box<TagFault>),
    /// The last pass put this value into the JSON of `ARGO_TEMPLATE`, and broke it.
    CorruptsTemplate(Node),
    /// An expression that is still unresolved in `ARGO_TEMPLATE`, where its escaped form does not parse.
    EscapedExpression {
        holder: Node,
        tag: String,
    },
    Patch(PatchFault),
    AbsentPriorityClass(Node),
    /// A `priority` or `preemptionPolicy` of the pod's own, and what admission computes.
    PriorityConflict {
        given: Node,
        computed: Node,
    },
    Invalid(Invalid),
}

#[derive(Clone, Debug)]
pub enum PatchFault {
    Syntax { fault: EmbeddedFault, patch: Node },
    Field(FieldFault),
    Merge(MergeFault),
}

/// A value that Kubernetes' validation refuses.
#[derive(Clone, Debug)]
pub struct Invalid {
    pub value: Node,
    /// What the value is, such as `container name`.
    pub subject: &'static str,
    pub requirement: String,
}

#[derive(Clone, Debug)]
pub enum PodNote {
    NotVisible(NotVisible),
    /// The keys of the weaker tolerations that `winner` replaces and does not cover.
    DroppedTolerations {
        winner: Node,
        keys: Vec<Node>,
    },
    /// A field of a patch that no PodSpec has.
    IgnoredPatchField(FieldFault),
    /// A patch names a container that the pod does not have, and so adds one without an image.
    PatchAddsContainer {
        name: Node,
        existing: Vec<String>,
    },
    /// An output artifact has nowhere to go.
    NoRepository(Node),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PodDoubt {
    /// A patch, or a key in one, is unknown.
    UnknownPatch,
    UnknownRepository,
    /// A volume's or a mount's name, or an artifact's path, is unknown.
    UnknownVolume,
    ArtifactPlugin,
}

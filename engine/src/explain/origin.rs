//! Where a value comes from, and the passes that rewrite it.

use crate::value::{Layer, Pass};

impl Layer {
    pub fn label(self) -> &'static str {
        match self {
            Self::Argo => "Argo",
            Self::Template => "template",
            Self::EnclosingTemplate => "enclosing template",
            Self::Workflow => "workflow",
            Self::ReferencedSpec => "referenced template",
            Self::TemplateDefaults => "template defaults",
            Self::WorkflowDefaults => "workflow defaults",
            Self::Controller => "controller",
            Self::Cluster => "cluster",
            Self::Patch => "patch",
            Self::Admission => "admission",
            Self::Submission => "override",
            Self::Assumption => "assumed",
            Self::Countdown => "at most: time limit",
        }
    }
}

impl Pass {
    pub fn label(self) -> &'static str {
        match self {
            Self::Spec => "The pass over the workflow's spec",
            Self::Volumes => "The pass over the volumes",
            Self::TemplateGlobals => "The template's first pass",
            Self::TemplateInputs => "The template's second pass",
            Self::Call => "The pass over the step",
            Self::Loop => "The pass for the loop's item",
            Self::Pod => "The last pass, over the pod",
        }
    }
}

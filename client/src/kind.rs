use std::fmt;

/// The kinds of object that the Argo Server stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Workflow,
    CronWorkflow,
    WorkflowTemplate,
    ClusterWorkflowTemplate,
}

impl Kind {
    pub const ALL: [Self; 4] =
        [Self::Workflow, Self::CronWorkflow, Self::WorkflowTemplate, Self::ClusterWorkflowTemplate];

    /// The kind that a manifest's `kind` field names.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Workflow => "Workflow",
            Self::CronWorkflow => "CronWorkflow",
            Self::WorkflowTemplate => "WorkflowTemplate",
            Self::ClusterWorkflowTemplate => "ClusterWorkflowTemplate",
        }
    }

    pub fn is_namespaced(self) -> bool {
        self != Self::ClusterWorkflowTemplate
    }

    /// Where objects of this kind are, both in the API and in Argo's UI.
    pub(crate) fn collection(self, namespace: &str) -> String {
        match self {
            Self::Workflow => format!("workflows/{namespace}"),
            Self::CronWorkflow => format!("cron-workflows/{namespace}"),
            Self::WorkflowTemplate => format!("workflow-templates/{namespace}"),
            Self::ClusterWorkflowTemplate => "cluster-workflow-templates".to_owned(),
        }
    }

    /// The member of a request's body that holds the object.
    pub(crate) fn wrapper(self) -> &'static str {
        match self {
            Self::Workflow => "workflow",
            Self::CronWorkflow => "cronWorkflow",
            Self::WorkflowTemplate | Self::ClusterWorkflowTemplate => "template",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

//! The views of the right-hand pane.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tab {
    Graph,
    Parameters,
    Pods,
    Schedule,
    Changes,
    /// Offered while a real run is watched.
    Watch,
}

impl Tab {
    pub(crate) const ALL: [Self; 6] =
        [Self::Graph, Self::Parameters, Self::Pods, Self::Schedule, Self::Changes, Self::Watch];

    /// Whether it shows the selected resource.
    pub(crate) fn is_of_preview(self) -> bool {
        !matches!(self, Self::Changes | Self::Watch)
    }

    /// The stored appearance holds this, so a new name needs a migration.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Graph => "Graph",
            Self::Parameters => "Parameters",
            Self::Pods => "Pods",
            Self::Schedule => "Schedule",
            Self::Changes => "Changes",
            Self::Watch => "Watch",
        }
    }
}

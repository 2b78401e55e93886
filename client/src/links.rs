//! Links into Argo's own UI.

use crate::route::with_query;
use crate::{Endpoint, Kind};

impl Endpoint {
    /// An object's page in Argo's UI.
    pub fn link(&self, kind: Kind, namespace: &str, name: &str) -> String {
        format!("{}{}/{name}", self.address, kind.collection(namespace))
    }

    /// The pages of a node's logs and of its artifacts.
    pub fn node_links(&self, namespace: &str, workflow: &str, node_id: &str) -> [String; 2] {
        let (page, logs) = (self.link(Kind::Workflow, namespace, workflow), format!("logs:{node_id}:main"));
        [("sidePanel", &*logs), ("nodePanelView", "inputs-outputs")]
            .map(|view| with_query(&page, &[("nodeId", node_id), view]))
    }

    /// Argo's login page, from which single sign-on leads back to the path `back`.
    pub fn login_link(&self, back: &str) -> String {
        with_query(&format!("{}login", self.address), &[("redirect", back)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_name_a_namespace_only_where_the_kind_has_one() {
        let endpoint = Endpoint { address: "https://argo.example/ui/".into(), ..Endpoint::default() };
        assert_eq!(
            Kind::ALL.map(|kind| endpoint.link(kind, "data", "etl")),
            [
                "https://argo.example/ui/workflows/data/etl",
                "https://argo.example/ui/cron-workflows/data/etl",
                "https://argo.example/ui/workflow-templates/data/etl",
                "https://argo.example/ui/cluster-workflow-templates/etl",
            ]
        );
    }
}

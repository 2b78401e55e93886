//! What the page and `foresail serve` agree on, beyond Argo's own API.

use serde::{Deserialize, Serialize};

use crate::Kind;
use crate::route::with_query;

/// Where the page asks for its [`Connection`]. The static bundle holds a file of this name.
pub const CONNECTION_PATH: &str = "connection.json";
/// What comes before the secret in the printed URL. A fragment is never sent to any server.
pub const SECRET_MARK: &str = "#secret=";
/// The header in which the page presents that secret.
pub const SECRET_HEADER: &str = "x-foresail-secret";
/// The header in which the page presents a pasted token, to be sent in place of the server's own.
pub const TOKEN_HEADER: &str = "x-foresail-token";
/// Below it are `priorityclasses` and `configmaps/NAMESPACE/NAME`.
pub const CLUSTER_PATH: &str = "cluster";

/// What stands behind the page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Connection {
    /// Plain files, which may lie below an Argo Server.
    Static,
    /// With the reason.
    Offline(String),
    Proxy(Endpoint),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Endpoint {
    /// The root of Argo's UI, ending in a slash.
    pub address: String,
    /// The namespace that the user chose, if any.
    pub namespace: Option<String>,
    /// Whether it is a real Argo Server with no controller, which stores workflows and runs none.
    pub is_sandbox: bool,
    /// What to do when the credential is refused.
    pub login_advice: String,
    pub kubernetes: Option<Kubernetes>,
}

/// A way to read the cluster's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Kubernetes {
    pub address: String,
    /// Where the user says that the controller runs.
    pub controller_namespace: Option<String>,
}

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

/// The body of an answer that is the proxy's own, and not Argo's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub refusal: String,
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

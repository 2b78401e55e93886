//! What the page and `foresail serve` agree on, beyond Argo's own API.

use serde::{Deserialize, Serialize};

use crate::Kind;

/// Where the page asks for its [`Connection`]. The static bundle holds a file of this name.
pub const CONNECTION_PATH: &str = "connection.json";
/// What comes before the secret in the printed URL. A fragment is never sent to any server.
pub const SECRET_MARK: &str = "#secret=";
/// The header in which the page presents that secret.
pub const SECRET_HEADER: &str = "x-foresail-secret";

/// What stands behind the page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Connection {
    Offline {
        reason: String,
    },
    /// A real Argo Server with no controller: it stores workflows and runs none.
    Sandbox(Endpoint),
    Server(Endpoint),
}

impl Connection {
    pub fn endpoint(&self) -> Option<&Endpoint> {
        match self {
            Self::Offline { .. } => None,
            Self::Sandbox(endpoint) | Self::Server(endpoint) => Some(endpoint),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endpoint {
    /// The root of Argo's UI, ending in a slash.
    pub address: String,
    /// The namespace that the user chose, if any.
    pub namespace: Option<String>,
}

impl Endpoint {
    /// An object's page in Argo's UI.
    pub fn link(&self, kind: Kind, namespace: &str, name: &str) -> String {
        format!("{}{}/{name}", self.address, kind.collection(namespace))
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
        let endpoint = Endpoint { address: "https://argo.example/ui/".into(), namespace: None };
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

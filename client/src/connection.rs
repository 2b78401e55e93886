//! What the page and `foresail serve` agree on, beyond Argo's own API.

use serde::{Deserialize, Serialize};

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

/// The body of an answer that is the proxy's own, and not Argo's.
#[derive(Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub refusal: String,
}

//! What the page and the terminal are told of the servers behind this one.

use foresail_client::{Connection, Endpoint};

use crate::kubernetes::Kubernetes;
use crate::options::Options;
use crate::upstream::Upstream;

pub(crate) fn for_the_page(
    options: &Options,
    upstream: Option<&Upstream>,
    kubernetes: Option<&Kubernetes>,
) -> Connection {
    let Some(upstream) = upstream else { return Connection::Offline(options.offline_reason.clone()) };
    Connection::Proxy(Endpoint {
        address: upstream.address().to_owned(),
        namespace: options.namespace.clone().filter(|namespace| !namespace.is_empty()),
        is_sandbox: options.sandbox == options.argo_server,
        login_advice: upstream.credential.advice().to_owned(),
        kubernetes: kubernetes.map(|kubernetes| foresail_client::Kubernetes {
            address: kubernetes.address(),
            controller_namespace: options.controller_namespace.clone(),
        }),
    })
}

pub(crate) fn summary(connection: &Connection) -> String {
    match connection {
        Connection::Static => "Foresail is offline.".to_owned(),
        Connection::Offline(reason) => format!("Foresail is offline. {reason}"),
        Connection::Proxy(Endpoint { is_sandbox: true, .. }) => {
            "Foresail submits to the sandbox, which stores workflows and runs none.".to_owned()
        }
        Connection::Proxy(Endpoint { address, .. }) => format!("Foresail submits to {address}"),
    }
}

/// What follows the summary, if a kubeconfig is named.
pub(crate) fn kubeconfig_note(kubernetes: &anyhow::Result<Option<Kubernetes>>) -> String {
    match kubernetes {
        Ok(None) => String::new(),
        Ok(Some(kubernetes)) => format!("\nIt reads PriorityClasses and ConfigMaps from {}", kubernetes.address()),
        // The causes of a fault in the syntax quote the file, which holds credentials.
        Err(error) => format!("\nThe kubeconfig is not used: {}", error.to_string().lines().next().unwrap_or_default()),
    }
}

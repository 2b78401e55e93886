//! Which objects can be read, and from where: Argo's through the Argo Server, and the others through `foresail serve`.

use std::sync::Arc;

use foresail_client::{CLUSTER_PATH, Endpoint, Error, Kind, is_name};
use foresail_protocol::ObjectKey;
use leptos::prelude::*;

use super::Cluster;
use crate::server;

const CONFIG_MAP: &str = "ConfigMap";
const PRIORITY_CLASS: &str = "PriorityClass";
const CONTROLLER_CONFIG: &str = "workflow-controller-configmap";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// As JSON.
    Found(Arc<str>),
    Absent,
    /// With the reason.
    NotKnown(String),
}

/// Such as `WorkflowTemplate/etl`.
pub(crate) fn label(ObjectKey { kind, name, .. }: &ObjectKey) -> String {
    if kind == PRIORITY_CLASS { "PriorityClasses".to_owned() } else { format!("{kind}/{name}") }
}

/// Those of `sought` that can be asked for, and what every preview needs from Kubernetes.
pub(super) fn wanted(cluster: Cluster, endpoint: &Endpoint, sought: Vec<ObjectKey>) -> Vec<ObjectKey> {
    let mut wanted = Vec::new();
    if let Some(kubernetes) = &endpoint.kubernetes {
        let namespace = kubernetes.controller_namespace.clone().or_else(|| cluster.identity.get()?.managed_namespace);
        let namespace = namespace.unwrap_or_else(|| "argo".to_owned());
        wanted.push(ObjectKey { kind: CONFIG_MAP.to_owned(), namespace, name: CONTROLLER_CONFIG.to_owned() });
        wanted.push(ObjectKey { kind: PRIORITY_CLASS.to_owned(), ..ObjectKey::default() });
    }
    for key in sought {
        let has_source = Kind::named(&key.kind).is_some() || key.kind == CONFIG_MAP && endpoint.kubernetes.is_some();
        if has_source
            && is_name(&key.name)
            && (key.namespace.is_empty() || is_name(&key.namespace))
            && !wanted.contains(&key)
        {
            wanted.push(key);
        }
    }
    wanted
}

pub(super) async fn read(cluster: Cluster, ObjectKey { kind, namespace, name }: &ObjectKey) -> Reading {
    if let Some(kind) = Kind::named(kind) {
        return match cluster.argo().get(kind, namespace, name).await {
            Ok(object) => Reading::Found(object.to_string().into()),
            Err(Error::NotFound(_)) => Reading::Absent,
            Err(Error::Forbidden(_)) => Reading::NotKnown("This account may not read it.".to_owned()),
            Err(Error::Invalid(reason)) => Reading::NotKnown(reason),
            Err(_) => Reading::NotKnown("The Argo Server did not give it.".to_owned()),
        };
    }
    let path = if kind == CONFIG_MAP { format!("configmaps/{namespace}/{name}") } else { "priorityclasses".to_owned() };
    match server::get_text(format!("{CLUSTER_PATH}/{path}")).await {
        Ok(json) if json != "null" => Reading::Found(json.into()),
        // A controller cannot run without it, so it is elsewhere.
        Ok(_) if name == CONTROLLER_CONFIG => {
            Reading::NotKnown(format!("It is not in `{namespace}`. Name its namespace with `--controller-namespace`."))
        }
        Ok(_) => Reading::Absent,
        Err(reason) => Reading::NotKnown(reason),
    }
}

//! Reads the cluster's settings that bear on a pod. These two routes are all that the kubeconfig is used for.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use k8s_openapi::api::core::v1::ConfigMap;
use k8s_openapi::api::scheduling::v1::PriorityClass;
use kube::api::{ListParams, ObjectList};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Api, Client, Config};
use tokio::sync::OnceCell;

use crate::options::Options;
use crate::refusal::Refused;

const TIMEOUT: Duration = Duration::from_secs(20);

pub(crate) struct Kubernetes {
    config: Config,
    /// Made at the first need, since that may run a plugin which asks for a login.
    client: OnceCell<Client>,
}

impl Kubernetes {
    /// `None` unless a kubeconfig or a context is named: the default one may well be for another cluster.
    pub(crate) async fn configured(options: &Options) -> anyhow::Result<Option<Self>> {
        let paths = options.kubeconfig.iter().flat_map(std::env::split_paths);
        let paths: Vec<_> = paths.filter(|path| !path.as_os_str().is_empty()).collect();
        let file = match (&paths[..], &options.context) {
            ([], None) => return Ok(None),
            ([], Some(_)) => Kubeconfig::read()?,
            _ => paths.iter().try_fold(Kubeconfig::default(), |all, path| all.merge(Kubeconfig::read_from(path)?))?,
        };
        let choice = KubeConfigOptions { context: options.context.clone(), ..KubeConfigOptions::default() };
        let mut config = Config::from_custom_kubeconfig(file, &choice).await?;
        config.connect_timeout = Some(TIMEOUT);
        config.read_timeout = Some(TIMEOUT);
        Ok(Some(Self { config, client: OnceCell::new() }))
    }

    pub(crate) fn address(&self) -> String {
        self.config.cluster_url.to_string()
    }

    pub(crate) fn routes(self) -> Router {
        Router::new()
            .route("/priorityclasses", get(priority_classes))
            .route("/configmaps/{namespace}/{name}", get(config_map))
            .with_state(Arc::new(self))
    }

    async fn client(&self) -> Result<Client, Refused> {
        let connect = async || {
            let config = self.config.clone();
            tokio::task::spawn_blocking(|| Client::try_from(config)).await?.context("the kubeconfig cannot be used")
        };
        self.client.get_or_try_init(connect).await.cloned().map_err(|error| unreachable(&error))
    }
}

async fn priority_classes(State(cluster): State<Arc<Kubernetes>>) -> Result<Json<ObjectList<PriorityClass>>, Refused> {
    Api::all(cluster.client().await?).list(&ListParams::default()).await.map(Json).map_err(refusal)
}

/// Null for one that does not exist.
async fn config_map(
    State(cluster): State<Arc<Kubernetes>>,
    Path((namespace, name)): Path<(String, String)>,
) -> Result<Json<Option<ConfigMap>>, Refused> {
    if !foresail_client::is_name(&namespace) || !foresail_client::is_name(&name) {
        return Err(Refused::new(StatusCode::BAD_REQUEST, "That is no name of a ConfigMap."));
    }
    Api::namespaced(cluster.client().await?, &namespace).get_opt(&name).await.map(Json).map_err(refusal)
}

fn refusal(error: kube::Error) -> Refused {
    match error {
        kube::Error::Api(status) if status.code == StatusCode::FORBIDDEN => {
            Refused::new(StatusCode::FORBIDDEN, "The kubeconfig's user may not read it.")
        }
        kube::Error::Api(status) if status.code == StatusCode::UNAUTHORIZED => {
            Refused::new(StatusCode::FORBIDDEN, "The kubeconfig's login has expired.")
        }
        error => unreachable(&error.into()),
    }
}

fn unreachable(error: &anyhow::Error) -> Refused {
    Refused::new(StatusCode::BAD_GATEWAY, format!("Kubernetes gave no answer: {}.", error.root_cause()))
}

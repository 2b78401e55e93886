//! The listener, and which guard stands before which route.

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Context, bail};
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::{any, get};
use axum::{Json, Router};
use foresail_client::{CLUSTER_PATH, CONNECTION_PATH, Connection, SECRET_MARK};
use foresail_protocol::FOLDER_PATH;
use tokio::net::TcpListener;

use crate::bundle::Bundle;
use crate::folder::{self, Served};
use crate::guard::{self, Guard};
use crate::kubernetes::Kubernetes;
use crate::options::Options;
use crate::refusal::Refused;
use crate::upstream::Upstream;
use crate::{assets, connection, policy, proxy};

/// Well above the 1.5 MiB that Kubernetes stores, so that the cluster's own limit speaks first.
const LARGEST_REQUEST: usize = 16 << 20;

/// Two texts of the largest file that the engine reads, with their escapes.
const LARGEST_SAVE: usize = 64 << 20;

pub(crate) struct Server {
    /// The page, with its secret.
    pub(crate) url: String,
    /// Where submissions go, and where the cluster is read.
    pub(crate) summary: String,
    listener: TcpListener,
    router: Router,
}

impl Server {
    pub(crate) async fn bind(options: &Options, bundle: Bundle) -> anyhow::Result<Self> {
        let upstream = Upstream::configured(options)?;
        let kubernetes = if upstream.is_some() { Kubernetes::configured(options).await } else { Ok(None) };
        // KUBECONFIG is set for other programs too, so a fault in it must not keep the editor from starting.
        let kubeconfig_note = connection::kubeconfig_note(&kubernetes);
        let kubernetes = kubernetes.unwrap_or_default();
        let connection = connection::for_the_page(options, upstream.as_ref(), kubernetes.as_ref());
        let unused_settings = options.folder.as_deref().and_then(folder::unused_settings);
        if let Some((reason, name)) = unused_settings.as_ref().zip(options.env.as_ref()) {
            bail!("cannot use the environment `{name}`: {reason}");
        }
        let settings_note = unused_settings.map(|reason| format!("\n{reason}.")).unwrap_or_default();
        let served =
            options.folder.as_deref().map(|folder| Served::open(folder, options.env.as_deref())).transpose()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))
            .await
            .with_context(|| format!("port {} is not free: pick one with --port", options.port))?;
        let address = listener.local_addr()?;
        let guard = Guard::new(address.port())?;
        Ok(Self {
            url: format!("http://{address}/{SECRET_MARK}{}", guard.secret()),
            summary: connection::summary(&connection) + &kubeconfig_note + &settings_note,
            listener,
            router: router(Arc::new(guard), bundle, upstream, kubernetes, connection, served),
        })
    }

    pub(crate) async fn serve(self) -> anyhow::Result<()> {
        Ok(axum::serve(self.listener, self.router).await?)
    }
}

fn router(
    guard: Arc<Guard>,
    bundle: Bundle,
    upstream: Option<Upstream>,
    kubernetes: Option<Kubernetes>,
    connection: Connection,
    served: Option<Arc<Served>>,
) -> Router {
    let api = match upstream {
        Some(upstream) => any(proxy::forward).with_state(Arc::new(upstream)),
        None => any(Refused::new(StatusCode::SERVICE_UNAVAILABLE, connection::summary(&connection))),
    };
    Router::new()
        .route("/api/{*path}", api.layer(DefaultBodyLimit::max(LARGEST_REQUEST)))
        .route(&format!("/{CONNECTION_PATH}"), get(Json(connection)))
        .route(&format!("/{FOLDER_PATH}"), folder::route(served).layer(DefaultBodyLimit::max(LARGEST_SAVE)))
        .nest(&format!("/{CLUSTER_PATH}"), kubernetes.map(Kubernetes::routes).unwrap_or_default())
        .route_layer(from_fn_with_state(guard.clone(), guard::require_secret))
        .fallback_service(get(assets::serve).with_state(Arc::new(bundle)))
        .layer(from_fn_with_state(guard, guard::require_own_origin))
        .layer(map_response(policy::harden))
}

//! The listener, and which guard stands before which route.

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::Context;
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::middleware::{from_fn_with_state, map_response};
use axum::routing::{any, get};
use axum::{Json, Router};
use foresail_client::{CONNECTION_PATH, Connection, Endpoint, SECRET_MARK};
use foresail_protocol::FOLDER_PATH;
use tokio::net::TcpListener;

use crate::bundle::Bundle;
use crate::folder::{self, Served};
use crate::guard::{self, Guard};
use crate::proxy::{self, Upstream};
use crate::refusal::Refused;
use crate::{Options, assets, policy};

/// Well above the 1.5 MiB that Kubernetes stores, so that the cluster's own limit speaks first.
const LARGEST_REQUEST: usize = 16 << 20;

/// Two texts of the largest file that the engine reads, with their escapes.
const LARGEST_SAVE: usize = 64 << 20;

pub(crate) struct Server {
    /// The page, with its secret.
    pub(crate) url: String,
    /// A sentence on where submissions go.
    pub(crate) summary: String,
    listener: TcpListener,
    router: Router,
}

impl Server {
    pub(crate) async fn bind(options: &Options, bundle: Bundle) -> anyhow::Result<Self> {
        let upstream = Upstream::configured(options)?;
        let connection = connection(options, upstream.as_ref());
        let served =
            options.folder.as_deref().map(|folder| Served::open(folder, options.env.as_deref())).transpose()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))
            .await
            .with_context(|| format!("port {} is not free: pick one with --port", options.port))?;
        let address = listener.local_addr()?;
        let guard = Guard::new(address.port())?;
        Ok(Self {
            url: format!("http://{address}/{SECRET_MARK}{}", guard.secret()),
            summary: summary(&connection),
            listener,
            router: router(Arc::new(guard), bundle, upstream, connection, served),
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
    connection: Connection,
    served: Option<Arc<Served>>,
) -> Router {
    let api = match upstream {
        Some(upstream) => any(proxy::forward).with_state(Arc::new(upstream)),
        None => any(Refused::new(StatusCode::SERVICE_UNAVAILABLE, summary(&connection))),
    };
    Router::new()
        .route("/api/{*path}", api.layer(DefaultBodyLimit::max(LARGEST_REQUEST)))
        .route(&format!("/{CONNECTION_PATH}"), get(Json(connection)))
        .route(&format!("/{FOLDER_PATH}"), folder::route(served).layer(DefaultBodyLimit::max(LARGEST_SAVE)))
        .route_layer(from_fn_with_state(guard.clone(), guard::require_secret))
        .fallback_service(get(assets::serve).with_state(Arc::new(bundle)))
        .layer(from_fn_with_state(guard, guard::require_own_origin))
        .layer(map_response(policy::harden))
}

fn connection(options: &Options, upstream: Option<&Upstream>) -> Connection {
    let Some(upstream) = upstream else {
        return Connection::Offline { reason: options.offline_reason.clone() };
    };
    let namespace = options.namespace.clone().filter(|namespace| !namespace.is_empty());
    let endpoint = Endpoint { address: upstream.address().to_owned(), namespace };
    let is_sandbox = options.sandbox == options.argo_server;
    if is_sandbox { Connection::Sandbox(endpoint) } else { Connection::Server(endpoint) }
}

fn summary(connection: &Connection) -> String {
    match connection {
        Connection::Offline { reason } => format!("Foresail is offline. {reason}"),
        Connection::Sandbox(_) => "Foresail submits to the sandbox, which stores workflows and runs none.".to_owned(),
        Connection::Server(Endpoint { address, .. }) => format!("Foresail submits to {address}"),
    }
}

//! Finds out what stands behind the page.

use foresail_client::{CONNECTION_PATH, Client, Connection, Endpoint, Error};
use leptos::prelude::*;

use super::transport::Line;
use super::{Cluster, Link};
use crate::server;
use crate::task::put;

const CONTEXT_PATH: &str = "context.yaml";

impl Cluster {
    pub(super) async fn discover(self) {
        let link = match server::get(CONNECTION_PATH.to_owned()).await {
            Ok(Connection::Proxy(endpoint)) => Link::Proxy(endpoint),
            Ok(Connection::Offline(reason)) | Err(reason) => Link::Offline(reason),
            Ok(Connection::Static) => {
                put(self.context_file, server::get_text(CONTEXT_PATH.to_owned()).await.unwrap_or_default());
                let offline =
                    "This copy is served as plain files, with no Argo Server above it. Run `foresail serve` to submit.";
                host().await.map_or_else(|| Link::Offline(offline.to_owned()), Link::Hosted)
            }
        };
        put(self.link, link);
    }
}

/// The nearest folder above the page that is the root of an Argo Server.
async fn host() -> Option<Endpoint> {
    let (origin, path) = (location().origin().ok()?, location().pathname().ok()?);
    for (end, _) in path.rmatch_indices('/').skip(1) {
        let address = format!("{origin}{}", &path[..=end]);
        if !matches!(Client::new(Line::probing(&address)).version().await, Err(Error::NotArgo(_) | Error::NotFound(_)))
        {
            let login_advice = "Log in to Argo again, or paste a token.".to_owned();
            return Some(Endpoint { address, login_advice, ..Endpoint::default() });
        }
    }
    None
}

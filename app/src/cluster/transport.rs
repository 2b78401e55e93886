//! Carries the client's requests: to the proxy, or straight to the Argo Server above the page.

use foresail_client::{Error, Reply, Request, TOKEN_HEADER, Transport, Watch};
use leptos::prelude::*;

use super::{Cluster, Link, pasted_token};
use crate::server::{self, Stream};

pub(crate) struct Line {
    /// Empty for the proxy.
    root: String,
    /// Hears of answers that put the connection in doubt.
    watcher: Option<Cluster>,
}

impl Line {
    pub(super) fn probing(root: &str) -> Self {
        Self { root: root.to_owned(), watcher: None }
    }

    pub(super) fn unwatched(cluster: Cluster) -> Self {
        let link = cluster.link.read_untracked();
        Self::probing(if let Link::Hosted(endpoint) = &*link { &endpoint.address } else { "" })
    }

    pub(super) fn watched(cluster: Cluster) -> Self {
        Self { watcher: Some(cluster), ..Self::unwatched(cluster) }
    }

    fn rooted(&self, request: Request) -> Request {
        Request { path: format!("{}{}", self.root, request.path), ..request }
    }

    fn token(&self) -> Option<(&'static str, String)> {
        Some((if self.root.is_empty() { TOKEN_HEADER } else { "authorization" }, pasted_token::get()?))
    }
}

impl Transport for Line {
    async fn send(&self, request: Request) -> Result<Reply, String> {
        let reply = server::send(self.rooted(request), self.token()).await;
        if matches!(reply, Err(_) | Ok(Reply { status: 401 | 502..=504, .. })) {
            self.watcher.inspect(|cluster| cluster.suspect());
        }
        reply
    }
}

impl Cluster {
    pub(crate) async fn open_watch(self, namespace: &str, name: &str) -> Result<Stream, Error> {
        let line = Line::unwatched(self);
        Stream::open(&line.rooted(Watch::request(namespace, name)?), line.token()).await.inspect_err(|_| self.suspect())
    }
}

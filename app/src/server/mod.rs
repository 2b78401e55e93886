//! The way to the Argo Server, through whatever serves this page.

mod secret;

use foresail_client::{CONNECTION_PATH, Client, Connection, Method, Refusal, Reply, Request, SECRET_HEADER, Transport};
use gloo_net::http::RequestBuilder;
use leptos::prelude::*;
use serde::de::DeserializeOwned;

pub(crate) const ARGO: Client<SameOrigin> = Client::new(SameOrigin);

/// What stands behind the page. Create it before any call, as it takes the secret from the URL.
pub(crate) fn connection() -> LocalResource<Connection> {
    let secret_changes = secret::adopt();
    LocalResource::new(move || {
        secret_changes.track();
        let request = Request { method: Method::Get, path: CONNECTION_PATH.to_owned(), body: None };
        async { call(request).await.unwrap_or_else(|reason| Connection::Offline { reason }) }
    })
}

/// Calls a route of the page's own server.
pub(crate) async fn call<T: DeserializeOwned>(request: Request) -> Result<T, String> {
    let Reply { status, body } = SameOrigin.send(request).await?;
    serde_json::from_str(&body).map_err(|_| match serde_json::from_str(&body) {
        Ok(Refusal { refusal }) => refusal,
        Err(_) => format!("This page's server gave no answer that it understands (HTTP {status})."),
    })
}

/// Sends requests relative to the page.
pub(crate) struct SameOrigin;

impl Transport for SameOrigin {
    async fn send(&self, request: Request) -> Result<Reply, String> {
        fetch(request).await.map_err(|_| "The server of this page is not answering.".to_owned())
    }
}

async fn fetch(Request { method, path, body }: Request) -> Result<Reply, gloo_net::Error> {
    let mut request = RequestBuilder::new(&path).method(match method {
        Method::Get => gloo_net::http::Method::GET,
        Method::Post => gloo_net::http::Method::POST,
        Method::Put => gloo_net::http::Method::PUT,
    });
    if let Some(secret) = secret::current() {
        request = request.header(SECRET_HEADER, &secret);
    }
    let response = match body {
        Some(body) => request.header("content-type", "application/json").body(body)?.send().await?,
        None => request.send().await?,
    };
    Ok(Reply { status: response.status(), body: response.text().await? })
}

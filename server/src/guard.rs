//! The proxy holds a credential, so it answers only its own page.

use std::sync::Arc;

use anyhow::Context;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{HOST, ORIGIN};
use axum::middleware::Next;
use axum::response::Response;
use foresail_client::SECRET_HEADER;
use subtle::ConstantTimeEq;

use crate::refusal::Refused;

pub(crate) struct Guard {
    hosts: [String; 2],
    secret: String,
}

impl Guard {
    pub(crate) fn new(port: u16) -> anyhow::Result<Self> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).ok().context("the system gave no random bytes")?;
        // Browsers leave HTTP's default port out.
        let port = if port == 80 { String::new() } else { format!(":{port}") };
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}{port}"));
        Ok(Self { hosts, secret: hex::encode(secret) })
    }

    pub(crate) fn secret(&self) -> &str {
        &self.secret
    }
}

/// Keeps out other sites: by Host those that point their own name at loopback, by Origin the rest.
pub(crate) async fn require_own_origin(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Refused> {
    let (host, origin) = (request.headers().get(HOST), request.headers().get(ORIGIN));
    let Some(host) = guard.hosts.iter().find(|own| host.is_some_and(|host| host == *own)) else {
        return Err(Refused::new(StatusCode::FORBIDDEN, "Foresail answers only on loopback."));
    };
    let is_own = match origin {
        Some(origin) => *origin == format!("http://{host}"),
        // Browsers name the origin of every request that can change something.
        None => request.method().is_safe(),
    };
    if !is_own {
        return Err(Refused::new(StatusCode::FORBIDDEN, "Foresail answers only its own page."));
    }
    Ok(next.run(request).await)
}

/// Keeps out the machine's other users, who can write any Host and Origin.
///
/// The secret travels in a header because a cookie would go to every other port on loopback too.
pub(crate) async fn require_secret(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Result<Response, Refused> {
    let offered = request.headers().get(SECRET_HEADER);
    if !offered.is_some_and(|offered| offered.as_bytes().ct_eq(guard.secret.as_bytes()).into()) {
        let cure = "Open the URL that `foresail serve` printed: it holds the secret for this run.";
        return Err(Refused::new(StatusCode::UNAUTHORIZED, cure));
    }
    Ok(next.run(request).await)
}

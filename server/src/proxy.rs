//! Forwards the client's routes to the configured Argo Server, adding the credential.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use reqwest::{Url, redirect};

use crate::Options;
use crate::options::Token;
use crate::refusal::Refused;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const REPLY_TIMEOUT: Duration = Duration::from_mins(1);
const JSON: HeaderValue = HeaderValue::from_static("application/json");

/// No header crosses in either direction: only the method, the path, the body and the status.
pub(crate) async fn forward(
    State(upstream): State<Arc<Upstream>>,
    method: Method,
    uri: Uri,
    body: Bytes,
) -> Result<Response, Refused> {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    if uri.query().is_some() || !foresail_client::is_route(method.as_str(), path) {
        return Err(Refused::new(StatusCode::FORBIDDEN, "Foresail does not forward this route."));
    }
    let url = format!("{}{path}", upstream.base);
    let request = upstream.http.request(method, url).body(body);
    let reply = request.send().await.map_err(|error| upstream.unreachable(error))?;
    let status = reply.status();
    if status.is_redirection() {
        return Err(upstream.failure(
            "answered with a redirect, which Foresail does not follow. \
             Check ARGO_SECURE and ARGO_BASE_HREF, and that no login page stands in front.",
        ));
    }
    let body = reply.text().await.map_err(|error| upstream.unreachable(error))?;
    Ok((status, [(CONTENT_TYPE, JSON)], upstream.without_token(body)).into_response())
}

pub(crate) struct Upstream {
    base: Url,
    token: Option<Token>,
    http: reqwest::Client,
}

impl Upstream {
    pub(crate) fn configured(options: &Options) -> anyhow::Result<Option<Self>> {
        let Some(server) = options.argo_server.as_deref().filter(|server| !server.is_empty()) else {
            return Ok(None);
        };
        let base = base_url(server, options)
            .context("ARGO_SERVER must be a host and port, such as localhost:2746, with no scheme")?;
        let token = options.token.clone().filter(|token| !token.is_empty());

        let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, JSON)]);
        if let Some(token) = &token {
            let mut value =
                HeaderValue::try_from(token.authorization()).context("ARGO_TOKEN must be a single line of text")?;
            value.set_sensitive(true);
            headers.insert(AUTHORIZATION, value);
        }
        install_cryptography();
        let http = reqwest::Client::builder()
            .default_headers(headers)
            // A redirect or a system proxy would take the request to another server.
            .redirect(redirect::Policy::none())
            .no_proxy()
            .tls_danger_accept_invalid_certs(options.insecure_skip_verify)
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(REPLY_TIMEOUT)
            .build()?;
        Ok(Some(Self { base, token, http }))
    }

    pub(crate) fn address(&self) -> &str {
        self.base.as_str()
    }

    fn unreachable(&self, error: reqwest::Error) -> Refused {
        let cause = anyhow::Error::from(error).root_cause().to_string();
        let cure = if cause.contains("certificate") {
            "If its certificate is self-signed, set ARGO_INSECURE_SKIP_VERIFY=true."
        } else {
            "Check ARGO_SERVER and ARGO_SECURE."
        };
        self.failure(&format!("cannot be reached: {cause}. {cure}"))
    }

    fn failure(&self, what: &str) -> Refused {
        Refused::new(StatusCode::BAD_GATEWAY, format!("The Argo Server at {} {what}", self.base))
    }

    /// Some gateways quote the request's headers in their error pages.
    fn without_token(&self, body: String) -> String {
        self.token.iter().fold(body, |body, token| token.remove_from(&body))
    }
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds quickly")]
pub(crate) fn install_cryptography() {
    // This fails only when it is installed already.
    rustls::crypto::ring::default_provider().install_default().ok();
}

fn base_url(server: &str, options: &Options) -> Option<Url> {
    // The address is shown to the page, so it may not hold a password.
    if server.contains(['/', '\\', '@', '?', '#']) {
        return None;
    }
    let scheme = if options.secure { "https" } else { "http" };
    let mut url = Url::parse(&format!("{scheme}://{server}")).ok()?;
    let prefix = options.argo_base_href.as_deref().unwrap_or_default().trim_matches('/');
    url.set_path(&format!("{prefix}/"));
    Some(url)
}

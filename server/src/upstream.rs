//! The way to the configured Argo Server, and what to do when it is barred.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::body::Bytes;
use axum::http::header::{ACCEPT, AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode};
use foresail_client::{EVENT_STREAM, Framing};
use reqwest::{Certificate, Response, Url, redirect};

use crate::credential::{Credential, Token};
use crate::options::{Options, Sensitive};
use crate::refusal::Refused;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Argo sends a sign of life down a stream every 15 s.
const LONGEST_SILENCE: Duration = Duration::from_mins(1);
pub(crate) const JSON: HeaderValue = HeaderValue::from_static("application/json");

pub(crate) struct Upstream {
    base: Url,
    pub(crate) credential: Credential,
    http: reqwest::Client,
}

pub(crate) struct Call<'a> {
    pub(crate) method: Method,
    /// With its query, and without a leading slash.
    pub(crate) path: &'a str,
    pub(crate) body: Bytes,
    pub(crate) framing: Framing,
}

impl Upstream {
    pub(crate) fn configured(options: &Options) -> anyhow::Result<Option<Self>> {
        let Some(server) = options.argo_server.as_deref().filter(|server| !server.is_empty()) else {
            return Ok(None);
        };
        let base = base_url(server, options)
            .context("ARGO_SERVER must be a host and port, such as localhost:2746, with no scheme")?;
        let mut headers = HeaderMap::from_iter([(CONTENT_TYPE, JSON)]);
        for line in &options.header {
            let (name, value) = header(line).context("--header must be `Name: value`")?;
            headers.append(name, value);
        }
        install_cryptography();
        let mut http = reqwest::Client::builder()
            .default_headers(headers)
            // A redirect or a system proxy would take the request to another server.
            .redirect(redirect::Policy::none())
            .no_proxy()
            .tls_danger_accept_invalid_certs(options.insecure_skip_verify)
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(LONGEST_SILENCE);
        if let Some(path) = &options.certificate_authority {
            http = http.tls_certs_only(authorities(path).with_context(|| format!("cannot use {}", path.display()))?);
        }
        Ok(Some(Self { base, credential: Credential::configured(options)?, http: http.build()? }))
    }

    pub(crate) fn address(&self) -> &str {
        self.base.as_str()
    }

    pub(crate) async fn send(&self, call: &Call<'_>, token: Option<&Token>) -> Result<Response, Refused> {
        let mut request = self.http.request(call.method.clone(), format!("{}{}", self.base, call.path));
        if let Some(token) = token {
            request = request.header(AUTHORIZATION, token.header());
        }
        if call.framing == Framing::Stream {
            request = request.header(ACCEPT, EVENT_STREAM);
        }
        let reply = request.body(call.body.clone()).send().await.map_err(|error| self.unreachable(error))?;
        if reply.status().is_redirection() {
            return Err(self.failure(
                "answered with a redirect, which Foresail does not follow. \
                 Check `ARGO_SECURE` and `ARGO_BASE_HREF`, and that no login page stands in front.",
            ));
        }
        Ok(reply)
    }

    pub(crate) fn unreachable(&self, error: reqwest::Error) -> Refused {
        let cause = anyhow::Error::from(error).root_cause().to_string();
        self.failure(&if cause.contains("certificate") {
            format!(
                "has a certificate that is not trusted: {cause}. Name its CA with `--certificate-authority`, \
                 or accept any certificate with `ARGO_INSECURE_SKIP_VERIFY=true`."
            )
        } else if cause.contains("corrupt message") {
            "does not speak TLS. Set `ARGO_SECURE=false`.".to_owned()
        } else {
            format!("cannot be reached: {cause}. Check `ARGO_SERVER` and `ARGO_SECURE`, and any VPN or port-forward.")
        })
    }

    fn failure(&self, what: &str) -> Refused {
        Refused::new(StatusCode::BAD_GATEWAY, format!("The Argo Server at {} {what}", self.base))
    }
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but it builds quickly")]
pub(crate) fn install_cryptography() {
    // This fails only when it is installed already.
    rustls::crypto::ring::default_provider().install_default().ok();
}

fn header(line: &Sensitive) -> Option<(HeaderName, HeaderValue)> {
    let (name, value) = line.0.split_once(':')?;
    let mut value = HeaderValue::try_from(value.trim()).ok()?;
    value.set_sensitive(true);
    Some((name.trim().parse().ok()?, value))
}

fn authorities(path: &Path) -> anyhow::Result<Vec<Certificate>> {
    let certificates = Certificate::from_pem_bundle(&fs::read(path)?)?;
    ensure!(!certificates.is_empty(), "it holds no certificate in PEM");
    Ok(certificates)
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

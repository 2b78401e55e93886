//! Serves the bundle's files, in the best of the encodings that the build has prepared.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, VARY,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use crate::bundle::Bundle;
use crate::policy;

pub(crate) const INDEX: &str = "index.html";

/// Encodings and their files' extensions, smallest first.
const ENCODINGS: [(&str, &str); 2] = [("br", "br"), ("gzip", "gz")];

pub(crate) async fn serve(
    State(bundle): State<Arc<Bundle>>,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, StatusCode> {
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or(INDEX);
    let plain = bundle.read(path).ok_or(StatusCode::NOT_FOUND)?;
    let page = if path == INDEX { str::from_utf8(&plain).unwrap_or_default() } else { "" };
    // Scripts carry the policy too, because a worker obeys its own and not the page's.
    let policy = [(CONTENT_SECURITY_POLICY, policy::content_security_policy(page))];

    let accepted = headers.get(ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    let compressed = ENCODINGS
        .into_iter()
        .filter(|(encoding, _)| accepts(accepted.unwrap_or_default(), encoding))
        .find_map(|(name, extension)| Some((name, bundle.read(&format!("{path}.{extension}"))?)));
    let encoding = compressed.as_ref().map(|(name, _)| [(CONTENT_ENCODING, *name)]);
    let body = compressed.map_or(plain, |(_, body)| body);

    let caching = if is_hashed(path) { "max-age=31536000, immutable" } else { "no-cache" };
    let headers = [(CONTENT_TYPE, content_type(path)), (CACHE_CONTROL, caching), (VARY, "accept-encoding")];
    Ok((headers, policy, encoding, body).into_response())
}

fn accepts(header: &str, encoding: &str) -> bool {
    header.split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
        let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
        name.trim() == encoding && weight.is_some_and(|weight: f32| weight > 0.0)
    })
}

/// Whether the name ends in a hash of the content, so that what it names can never change.
fn is_hashed(path: &str) -> bool {
    let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem).trim_end_matches("_bg");
    let Some((_, suffix)) = stem.rsplit_once('-') else { return false };
    // Trunk prints 64 bits without their leading zeros.
    let by_trunk = suffix.len() >= 12 && suffix.bytes().all(|byte| byte.is_ascii_hexdigit());
    let by_esbuild = suffix.len() == 8 && suffix.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    by_trunk || by_esbuild
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("ttf") => "font/ttf",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

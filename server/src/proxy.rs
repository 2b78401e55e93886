//! Forwards the client's routes to the Argo Server, adding the credential.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::http::{self, HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use foresail_client::{EVENT_STREAM, Framing, TOKEN_HEADER};

use crate::credential::Token;
use crate::refusal::Refused;
use crate::upstream::{Call, JSON, Upstream};

/// Only the method, the path, the body and the status cross, and a token that was pasted into the page.
pub(crate) async fn forward(
    State(upstream): State<Arc<Upstream>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response, Refused> {
    let framing =
        foresail_client::framing(method.as_str(), uri.path().strip_prefix('/').unwrap_or_default(), uri.query())
            .ok_or_else(|| Refused::new(StatusCode::FORBIDDEN, "Foresail does not forward this route."))?;
    let path = uri.path_and_query().and_then(|path| path.as_str().strip_prefix('/')).unwrap_or_default();
    let call = Call { method, path, body, framing };
    let (reply, token) = match headers.get(TOKEN_HEADER) {
        Some(pasted) => {
            let token = pasted.to_str().ok().and_then(Token::new);
            (upstream.send(&call, token.as_ref()).await?, token)
        }
        None => send_as_configured(&upstream, &call).await?,
    };

    let status = reply.status();
    if framing == Framing::Stream && status == StatusCode::OK {
        return Ok(([(CONTENT_TYPE, EVENT_STREAM)], Body::new(http::Response::from(reply).into_body())).into_response());
    }
    let body = reply.text().await.map_err(|error| upstream.unreachable(error))?;
    // Some gateways quote the request's headers in their error pages. An object must pass as it is, to be sent back.
    let body = match token {
        Some(token) if !status.is_success() => token.remove_from(&body),
        _ => body,
    };
    Ok((status, [(CONTENT_TYPE, JSON)], body).into_response())
}

/// A request that is refused as unauthenticated has done nothing, so it can be sent again with a new token.
async fn send_as_configured(
    upstream: &Upstream,
    call: &Call<'_>,
) -> Result<(reqwest::Response, Option<Token>), Refused> {
    let token = async |refused: Option<&Token>| {
        let failed =
            |error| Refused::new(StatusCode::UNAUTHORIZED, format!("`--token-command` gave no token: {error:#}."));
        upstream.credential.token(refused).await.map_err(failed)
    };
    let first = token(None).await?;
    let reply = upstream.send(call, first.as_ref()).await?;
    if reply.status() == StatusCode::UNAUTHORIZED
        && let renewed = token(first.as_ref()).await?
        && renewed != first
    {
        return Ok((upstream.send(call, renewed.as_ref()).await?, renewed));
    }
    Ok((reply, first))
}

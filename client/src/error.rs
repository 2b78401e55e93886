use serde::Deserialize;

use crate::route::Route;
use crate::{Kind, Refusal, Reply};

/// Why a call failed, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The Argo Server refused the manifest: {0}")]
    Invalid(String),
    #[error("The name is taken: {0}")]
    AlreadyExists(String),
    #[error("The object changed in the cluster after it was read, so nothing was written.")]
    Stale,
    #[error("The Argo Server found no such object: {0}")]
    NotFound(String),
    #[error("The Argo Server did not accept the login.")]
    Unauthenticated,
    #[error("This account is not allowed to do that: {0}. Choose another namespace, or ask for a role that allows it.")]
    Forbidden(String),
    #[error("The Argo Server is taking too many requests. Try again in a moment.")]
    RateLimited,
    #[error("The Argo Server failed: {0}")]
    Internal(String),
    #[error("The answer (HTTP {0}) is not from Argo's API. Check the address and the base href.")]
    NotArgo(u16),
    #[error("No answer came: {0}")]
    Unreachable(String),
    /// `foresail serve` answered in the Argo Server's place.
    #[error("{0}")]
    Proxy(String),
    #[error("`{0}` is not a Kubernetes name, which has lower-case letters, digits, `-` and `.`.")]
    BadName(String),
    #[error("A Workflow cannot be updated. Submit it under a new name.")]
    WorkflowUpdate,
}

/// The body of Argo's errors.
#[derive(Deserialize)]
struct Status {
    code: u8,
    #[serde(default)]
    message: String,
}

const GRPC_UNKNOWN: u8 = 2;

impl Error {
    pub(crate) fn of(route: Route, reply: &Reply) -> Self {
        if let Ok(Refusal { refusal }) = serde_json::from_str(&reply.body) {
            return if reply.status == 502 { Self::Unreachable(refusal) } else { Self::Proxy(refusal) };
        }
        let Ok(Status { code, message }) = serde_json::from_str(&reply.body) else {
            // The rate limiter, and gateways in front of Argo, answer in text.
            return match reply.status {
                401 => Self::Unauthenticated,
                429 => Self::RateLimited,
                502..=504 => Self::Unreachable(format!(
                    "The gateway in front of the Argo Server cannot reach it (HTTP {}).",
                    reply.status
                )),
                status => Self::NotArgo(status),
            };
        };
        let message = without_rpc_prefix(&message).to_owned();
        match reply.status {
            400 => Self::Invalid(message),
            // This one route does not map its validation errors to 400.
            500 if code == GRPC_UNKNOWN && route == Route::Lint(Kind::Workflow) => Self::Invalid(message),
            401 => Self::Unauthenticated,
            403 => Self::Forbidden(message),
            404 => Self::NotFound(message),
            // The two conflicts share a code, and only the message tells them apart.
            409 if message.contains("already exists") => Self::AlreadyExists(message),
            409 => Self::Stale,
            429 => Self::RateLimited,
            501 => Self::NotArgo(reply.status),
            _ => Self::Internal(message),
        }
    }
}

/// Drops each `rpc error: code = Name desc = ` that gRPC's wrapping has put in front.
fn without_rpc_prefix(mut message: &str) -> &str {
    while let Some((_, rest)) = message.strip_prefix("rpc error: code = ").and_then(|rest| rest.split_once(" desc = "))
    {
        message = rest;
    }
    message
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(status: u16, body: &str) -> Error {
        Error::of(Route::Create(Kind::Workflow), &Reply { status, body: body.to_owned() })
    }

    #[test]
    fn grpc_wrapping_is_dropped() {
        let body = r#"{"code": 7, "message": "rpc error: code = PermissionDenied desc = no"}"#;
        assert_eq!(error(403, body), Error::Forbidden("no".into()));
    }

    #[test]
    fn a_500_outside_lint_is_the_servers_fault() {
        assert_eq!(error(500, r#"{"code": 2, "message": "oops"}"#), Error::Internal("oops".into()));
    }

    #[test]
    fn answers_from_other_parties_are_told_from_argos() {
        assert_eq!(error(401, r#"{"refusal": "No secret."}"#), Error::Proxy("No secret.".into()));
        assert_eq!(error(429, "Too Many Requests"), Error::RateLimited);
        assert!(matches!(error(502, "<h1>Bad Gateway</h1>"), Error::Unreachable(_)));
        assert_eq!(error(404, "<h1>Not Found</h1>"), Error::NotArgo(404));
    }
}

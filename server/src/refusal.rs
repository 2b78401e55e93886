use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use foresail_client::Refusal;

/// An answer of our own, in the shape that the client tells from Argo's.
#[derive(Clone)]
pub(crate) struct Refused {
    status: StatusCode,
    reason: String,
}

impl Refused {
    pub(crate) fn new(status: StatusCode, reason: impl Into<String>) -> Self {
        Self { status, reason: reason.into() }
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.status, Json(Refusal { refusal: self.reason })).into_response()
    }
}

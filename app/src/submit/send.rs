//! The calls that a submission makes.

use foresail_client::{Error, Kind};
use foresail_protocol::Submission;
use serde_json::Value;

use crate::server::ARGO;

/// Has the server lint the object and then store it: over `live` if there is one, and else as a new one.
pub(super) async fn send(kind: Kind, submission: &Submission, live: Option<&Value>) -> Result<Value, Error> {
    let Submission { namespace, name, json, has_fresh_name, .. } = submission;
    let object: Value = serde_json::from_str(json).map_err(|error| Error::Invalid(error.to_string()))?;
    ARGO.lint(kind, namespace, &object).await?;
    if let Some(live) = live {
        return ARGO.update(kind, live, &object).await;
    }
    match ARGO.create(kind, namespace, &object).await {
        // An earlier try got through, and only its answer was lost.
        Err(Error::AlreadyExists(_)) if *has_fresh_name => ARGO.get(kind, namespace, name).await,
        created => created,
    }
}

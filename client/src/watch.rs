//! The stream of one Workflow's changes.

use serde_json::Value;

use crate::name::checked;
use crate::route::{FIELD_SELECTOR, Route, with_query};
use crate::{Error, Kind, Reply, Request, object};

/// What to ask for in `Accept`. Only in this framing does Argo keep a quiet stream alive.
pub const EVENT_STREAM: &str = "text/event-stream";

/// One connection. It starts with the Workflow as it is, so after a break a new one misses nothing that lasts.
#[derive(Debug, Default)]
pub struct Watch {
    unread: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Changed(Value),
    Deleted,
}

impl Watch {
    pub fn request(namespace: &str, name: &str) -> Result<Request, Error> {
        let selector = format!("metadata.name={}", checked(name)?);
        let path = with_query(&Route::Watch.path(namespace, "")?, &[(FIELD_SELECTOR, &selector)]);
        Ok(Request { method: Route::Watch.method(), path, body: None })
    }

    /// Why a stream did not start.
    pub fn refusal(reply: &Reply) -> Error {
        // Argo frames this error as it would one in the stream.
        let error = frame(reply.body.as_bytes()).map(|frame| frame["error"].clone()).filter(Value::is_object);
        let body = error.map(|error| serde_json::json!({ "code": error["grpc_code"], "message": error["message"] }));
        let body = body.map_or_else(|| reply.body.clone(), |body| body.to_string());
        Error::of(Route::Watch, &Reply { status: reply.status, body })
    }

    /// The events that these bytes complete. An error is no event: the stream ends after it.
    pub fn read(&mut self, bytes: &[u8]) -> Vec<Event> {
        let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') else {
            self.unread.extend(bytes);
            return Vec::new();
        };
        let mut whole = std::mem::replace(&mut self.unread, bytes[end + 1..].to_vec());
        whole.extend(&bytes[..end]);
        whole.split(|&byte| byte == b'\n').filter_map(frame).filter_map(event).collect()
    }
}

fn frame(line: &[u8]) -> Option<Value> {
    serde_json::from_str(str::from_utf8(line).ok()?.trim_start_matches("data:")).ok()
}

fn event(mut frame: Value) -> Option<Event> {
    let result = frame.get_mut("result")?;
    if result["type"] == "DELETED" {
        return Some(Event::Deleted);
    }
    Some(Event::Changed(object::with_type(result.get_mut("object")?.take(), Kind::Workflow)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_read_however_the_bytes_are_cut() {
        let stream = concat!(
            ":\n\ndata: {\"result\":{\"type\":\"ADDED\",\"object\":{\"status\":\"é\"}}} \n\n\n",
            "data: {\"result\":{\"type\":\"DELETED\",\"object\":{}}} \n\n\n",
            "data: {\"error\":{\"grpc_code\":8,\"message\":\"EOF\"}} \n\n\n",
        );
        let workflow = serde_json::json!({ "apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "status": "é" });
        for size in 1..stream.len() {
            let mut watch = Watch::default();
            let events: Vec<_> = stream.as_bytes().chunks(size).flat_map(|bytes| watch.read(bytes)).collect();
            assert_eq!(events, [Event::Changed(workflow.clone()), Event::Deleted]);
        }
    }
}

//! The engine in a Web Worker: this file moves messages, and `session` answers them.

mod calendar;
mod changes;
mod chart;
mod checker;
mod experiment;
mod files;
mod focus;
mod language;
mod node;
mod places;
mod preview;
mod previewed;
mod provenance;
mod schedule;
mod session;
mod subjects;
mod submission;
mod view;
mod world;

use foresail_protocol::{BUILD_ID, Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::session::Session;

fn main() {
    console_error_panic_hook::set_once();
    let mut session = Session::default();
    // An error is thrown, as a panic is. The page sees either, and starts another worker.
    let on_message = move |event: MessageEvent| -> Result<(), JsValue> {
        let text = event.data().as_string().unwrap_or_default();
        post(&match serde_json::from_str(&text).map_err(JsError::from)? {
            Request::Analyze { input, names } => Reply::Analyzed(session.analyze(*input, &names).into()),
            Request::Resume => session.resume().map_or(Reply::Paused, |analysis| Reply::Analyzed(analysis.into())),
            Request::Ask { id, query } => Reply::Answered { id, answer: session.answer(&query) },
        })
    };
    let on_message = Closure::<dyn FnMut(_) -> _>::new(on_message).into_js_value();
    scope().set_onmessage(Some(on_message.unchecked_ref()));
    if let Err(error) = post(&Reply::Ready { build_id: BUILD_ID.to_owned() }) {
        wasm_bindgen::throw_val(error);
    }
}

fn post(reply: &Reply) -> Result<(), JsValue> {
    scope().post_message(&serde_json::to_string(reply).map_err(JsError::from)?.into())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

//! The engine in a Web Worker: this file moves messages, and `session` answers them.

mod calendar;
mod changes;
mod chart;
mod checker;
mod cluster;
mod drift;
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
mod update;
mod view;
mod watched;
mod world;

use foresail_protocol::{BUILD_ID, Reply, Request, decode, encode};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::session::Session;

fn main() {
    console_error_panic_hook::set_once();
    let mut session = Session::default();
    // An error is thrown, as a panic is. The page sees either, and starts another worker.
    let on_message = move |event: MessageEvent| -> Result<(), JsValue> {
        let bytes = event.data().dyn_into::<Uint8Array>()?.to_vec();
        post(&match decode(&bytes).ok_or_else(|| JsError::new("the request is damaged"))? {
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
    let bytes = encode(reply).ok_or_else(|| JsError::new("the reply cannot be encoded"))?;
    scope().post_message(&Uint8Array::from(&*bytes))
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

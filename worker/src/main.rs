//! The engine in a Web Worker: this file moves messages, and `session` answers them.

mod assumptions;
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
mod previews;
mod provenance;
mod schedule;
mod session;
mod subjects;
mod submission;
mod update;
mod view;
mod watched;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

use foresail_protocol::{Reply, decode, encode};
use gloo_timers::callback::Timeout;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::session::Session;

/// A large run is millions of small allocations, and takes a third longer with the default allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: wasmalloc::WasmAlloc = wasmalloc::WasmAlloc::new();

/// Long enough for the questions about an analysis to go first.
const IDLE_MS: u32 = 10;

fn main() {
    console_error_panic_hook::set_once();
    let (session, mut tidying) = (Rc::new(RefCell::new(Session::default())), None);
    // An error is thrown, as a panic is. The page sees either, and starts another worker.
    let on_message = move |event: MessageEvent| -> Result<(), JsValue> {
        let bytes = event.data().dyn_into::<Uint8Array>()?.to_vec();
        let request = decode(&bytes).ok_or_else(|| JsError::new("the request is damaged"))?;
        post(&session.borrow_mut().reply(request))?;
        let session = Rc::clone(&session);
        tidying.replace(Timeout::new(IDLE_MS, move || session.borrow_mut().tidy()));
        Ok(())
    };
    let on_message = Closure::<dyn FnMut(_) -> _>::new(on_message).into_js_value();
    scope().set_onmessage(Some(on_message.unchecked_ref()));
}

fn post(reply: &Reply) -> Result<(), JsValue> {
    let bytes = encode(reply).ok_or_else(|| JsError::new("the reply cannot be encoded"))?;
    scope().post_message(&Uint8Array::from(&*bytes))
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

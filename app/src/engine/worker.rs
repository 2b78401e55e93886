//! One life of the Web Worker.

use std::rc::Rc;

use foresail_protocol::{File, Input, Reply, Request, decode, encode};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsCast;
use web_sys::MessageEvent;

use crate::browser::start_engine;

/// A worker that is killed, or loops, raises no event. Only its silence shows it.
const LONGEST_SILENCE_MS: u32 = 20_000;
/// The first reply waits for the download too.
const LONGEST_LOAD_MS: u32 = 120_000;

/// What a worker said, or why it will say no more.
pub(super) type Event = Result<Reply, Death>;
pub(super) type Listener = Rc<dyn Fn(Event)>;

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Death {
    #[error("The engine crashed, or could not be loaded. If Foresail has been updated, reload the page.")]
    Crashed,
    #[error("The engine stopped answering.")]
    Silent,
}

/// Dropping it ends the worker, and nothing more is heard from it.
pub(super) struct Worker {
    inner: web_sys::Worker,
    listener: Listener,
    watchdog: Option<Timeout>,
    has_loaded: bool,
    /// As it was last sent them, sorted by name.
    files: Vec<File>,
    _events: [EventListener; 2],
}

impl Worker {
    pub(super) fn spawn(listener: &Listener) -> Result<Self, Death> {
        let inner = start_engine().map_err(|_| Death::Crashed)?;
        let listen = |name, read: fn(&web_sys::Event) -> Event| {
            let listener = Rc::clone(listener);
            EventListener::new(&inner, name, move |event| listener(read(event)))
        };
        let events = [listen("message", read_reply), listen("error", |_| Err(Death::Crashed))];
        Ok(Self {
            inner,
            listener: Rc::clone(listener),
            watchdog: None,
            has_loaded: false,
            files: Vec::new(),
            _events: events,
        })
    }

    /// Sends only the files that it does not have as they are.
    pub(super) fn analyze(&mut self, input: &Input) {
        let known = std::mem::replace(&mut self.files, input.files.clone());
        let last_sent = |file: &File| known.binary_search_by(|own| own.name.cmp(&file.name)).ok().map(|at| &known[at]);
        let (names, mut input) = (input.files.iter().map(|file| file.name.clone()).collect(), Box::new(input.clone()));
        input.files.retain(|file| last_sent(file) != Some(file));
        let mut same_before = Vec::new();
        for file in &mut input.files {
            if last_sent(file).is_some_and(|last| last.has_same_before(file)) {
                file.before = None;
                same_before.push(file.name.clone());
            }
        }
        self.send(&Request::Analyze { input, names, same_before });
    }

    pub(super) fn send(&mut self, request: &Request) {
        // If it cannot be sent, the watchdog reports the missing reply.
        if let Some(bytes) = encode(request) {
            let bytes = Uint8Array::from(&*bytes);
            self.inner.post_message_with_transfer(&bytes, &Array::of1(&bytes.buffer())).ok();
        }
        self.expect_reply();
    }

    /// Starts the watchdog, unless it is running.
    pub(super) fn expect_reply(&mut self) {
        let listener = Rc::clone(&self.listener);
        let bark = move || listener(Err(Death::Silent));
        let patience = if self.has_loaded { LONGEST_SILENCE_MS } else { LONGEST_LOAD_MS };
        self.watchdog.get_or_insert_with(|| Timeout::new(patience, bark));
    }

    pub(super) fn has_replied(&mut self) {
        (self.watchdog, self.has_loaded) = (None, true);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.inner.terminate();
    }
}

fn read_reply(event: &web_sys::Event) -> Event {
    let bytes = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().dyn_into::<Uint8Array>().ok());
    bytes.and_then(|bytes| decode(&bytes.to_vec())).ok_or(Death::Crashed)
}

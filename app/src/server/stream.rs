//! An answer that comes bit by bit. `EventSource` would not do: it cannot send a token.

use foresail_client::{EVENT_STREAM, Error, Reply, Request, Watch};
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult};

use super::{NO_ANSWER, builder};

pub(crate) struct Stream {
    reader: ReadableStreamDefaultReader,
    _abort: AbortOnDrop,
}

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Stream {
    pub(crate) async fn open(request: &Request, header: Option<(&str, String)>) -> Result<Self, Error> {
        let no_answer = || Error::Unreachable(NO_ANSWER.to_owned());
        // Made first, so that a caller who gives up before the answer also hangs up.
        let abort = AbortOnDrop(AbortController::new().map_err(|_| no_answer())?);
        let request = builder(request, header).header("accept", EVENT_STREAM).abort_signal(Some(&abort.0.signal()));
        let response = request.send().await.map_err(|_| no_answer())?;
        match response.body().filter(|_| response.ok()) {
            Some(body) => Ok(Self { reader: body.get_reader().unchecked_into(), _abort: abort }),
            None => Err(Watch::refusal(&Reply {
                status: response.status(),
                body: response.text().await.unwrap_or_default(),
            })),
        }
    }

    /// `None` once it has ended or broken.
    pub(crate) async fn next(&self) -> Option<Vec<u8>> {
        let result: ReadableStreamReadResult = JsFuture::from(self.reader.read()).await.ok()?.unchecked_into();
        Some(result.get_value().dyn_into::<Uint8Array>().ok()?.to_vec())
    }
}

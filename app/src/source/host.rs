//! All that `monaco/facade.ts` sees of the page.

use std::sync::Arc;

use foresail_protocol::{Answer, Cursor, FileName, Position, Query};
use js_sys::Promise;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::bench::{Bench, Shared};
use crate::commands;

#[wasm_bindgen]
pub struct Host {
    pub(super) bench: Bench,
    /// The file that was last edited, and its text, until the page has seen that. The editor has no need to read it back.
    pub(super) typed: StoredValue<Option<(FileName, Arc<str>)>>,
}

#[wasm_bindgen]
impl Host {
    pub fn read(&self, file: &str) -> Option<String> {
        self.bench.workspace.text(file).as_deref().map(str::to_owned)
    }

    pub fn ask(&self, question: String) -> Promise {
        let engine = self.bench.engine;
        future_to_promise(async move {
            let answer = engine.ask(Query::Language(question)).await;
            Ok(if let Some(Answer::Language(response)) = answer { response.into() } else { "null".into() })
        })
    }

    #[wasm_bindgen(js_name = onChange)]
    pub fn on_change(&self, file: &str, text: &str) {
        let (file, text) = (FileName::from(file), Arc::<str>::from(text));
        self.bench.take_typed(&file, Arc::clone(&text));
        self.typed.set_value(Some((file, text)));
    }

    /// This is also how the page learns of a jump to another file.
    #[wasm_bindgen(js_name = onCursor)]
    pub fn on_cursor(&self, file: &str, line: u32, column: u32, is_by_user: bool) {
        let Shared { workspace, cursor, follows_cursor, .. } = *self.bench;
        let file = FileName::from(file);
        if workspace.active.read_untracked().as_ref() != Some(&file) {
            workspace.draft.write().show(&file);
        }
        cursor.set(Some(Cursor { file, position: Position { line, column } }));
        follows_cursor.set(is_by_user);
    }

    #[wasm_bindgen(js_name = onPasteWhole)]
    pub fn on_paste_whole(&self, file: &str) {
        self.bench.take_pasted(&file.into());
    }

    #[wasm_bindgen(js_name = onCommand)]
    pub fn on_command(&self, index: usize) {
        if let Some(command) = commands::ALL.get(index) {
            (command.run)(self.bench);
        }
    }

    #[wasm_bindgen(js_name = onRefusal)]
    pub fn on_refusal(&self, reason: &str) {
        self.bench.workspace.notices.fail(reason);
    }
}

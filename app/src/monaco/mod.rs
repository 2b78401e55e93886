//! The only module that knows Monaco.

mod bindings;

use foresail_protocol::{Edit, Marker, Range};
use leptos::logging::error;
use serde::Serialize;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlElement;

use self::bindings::Facade;
use crate::browser::{editor_loaded, json};

/// A YAML editor over the workspace's files. Dropping it removes the editor.
///
/// Its host also hears of the changes that these methods make, before the method returns.
pub(crate) struct Editor(Facade);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("The editor did not load. Reload the page.")]
pub(crate) struct LoadError;

impl Editor {
    /// Fills `parent`, and follows its size. `label` is what a screen reader calls it, and `host` is the `Host` of `facade.ts`.
    pub(crate) async fn load(
        parent: &HtmlElement,
        label: &str,
        commands: &[impl Serialize],
        host: JsValue,
    ) -> Result<Self, LoadError> {
        JsFuture::from(editor_loaded()).await.ok().filter(JsValue::is_truthy).ok_or(LoadError)?;
        Facade::new(parent, label, &json(&commands), host).map(Self).map_err(|_| LoadError)
    }

    /// Each file keeps its cursor and its undo history.
    pub(crate) fn show(&self, file: Option<&str>) {
        self.0.show(file);
    }

    /// Takes a file's text from the workspace again.
    pub(crate) fn refresh(&self, file: &str) {
        self.0.refresh(file);
    }

    /// Also renews the colours and hints. The fixes hold until the text changes.
    pub(crate) fn annotate(&self, markers: &[Marker], has_hints: bool) {
        self.0.annotate(&json(&markers), has_hints);
    }

    /// Shows the range's file, selects it and scrolls it into view.
    pub(crate) fn select(&self, range: &Range) {
        self.0.select(&json(range));
    }

    pub(crate) fn focus(&self) {
        self.0.focus();
    }

    pub(crate) fn open_palette(&self) {
        self.0.open_palette();
    }

    /// Makes one step of each file's undo history. Edits that overlap are refused together.
    pub(crate) fn apply(&self, edits: &[Edit]) {
        if let Err(refusal) = self.0.apply_edits(&json(&edits)) {
            error!("Monaco refused some edits: {refusal:?}");
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.0.dispose();
    }
}

//! The only module that knows Monaco.

mod bindings;

use foresail_protocol::{Edit, Fix, Marker, Position, Range};
use leptos::logging::error;
use serde::Serialize;
use wasm_bindgen::closure::Closure;
use web_sys::HtmlElement;

use self::bindings::ForesailEditor;

/// A YAML editor. Dropping it removes the editor and releases its callbacks.
///
/// The callbacks also hear of the changes that these methods make, before the method returns.
pub(crate) struct Editor {
    facade: ForesailEditor,
    _on_change: Closure<dyn Fn(String)>,
    _on_cursor: Closure<dyn Fn(u32, u32)>,
    _on_open: Closure<dyn Fn()>,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("The editor did not load. Reload the page.")]
pub(crate) struct LoadError;

impl Editor {
    /// Fills `parent`, and follows its size. `label` is what a screen reader calls it.
    /// `on_open` hears when a paste has replaced all the text.
    pub(crate) fn new(
        parent: &HtmlElement,
        label: &str,
        text: &str,
        on_change: impl Fn(String) + 'static,
        on_cursor: impl Fn(Position) + 'static,
        on_open: impl Fn() + 'static,
    ) -> Result<Self, LoadError> {
        let on_change = Closure::new(on_change);
        let on_cursor = Closure::new(move |line, column| on_cursor(Position { line, column }));
        let on_open = Closure::new(on_open);
        let facade =
            ForesailEditor::new(parent, label, text, &on_change, &on_cursor, &on_open).map_err(|_| LoadError)?;
        Ok(Self { facade, _on_change: on_change, _on_cursor: on_cursor, _on_open: on_open })
    }

    /// The fixes hold until the text changes.
    pub(crate) fn annotate(&self, markers: &[Marker], fixes: &[Fix]) {
        // Monaco asks for fixes when the markers change, so they go first.
        self.facade.set_fixes(&json(&fixes));
        self.facade.set_markers(&json(&markers));
    }

    /// Selects the range and scrolls it into view.
    pub(crate) fn reveal(&self, range: Range) {
        self.facade.select(&json(&range));
    }

    /// Also takes the focus.
    pub(crate) fn select(&self, range: Range) {
        self.reveal(range);
        self.facade.focus();
    }

    /// Makes one step of the undo history. Edits that overlap are refused together.
    pub(crate) fn apply(&self, edits: &[Edit]) {
        if let Err(refusal) = self.facade.apply_edits(&json(&edits)) {
            error!("Monaco refused some edits: {refusal:?}");
        }
    }

    /// Makes one step of the undo history, and goes to the top.
    pub(crate) fn replace_text(&self, text: &str) {
        self.facade.replace_text(text);
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.facade.dispose();
    }
}

/// These types hold only strings, integers and lists, which always serialise.
fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

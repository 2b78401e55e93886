//! The class in `facade.ts`.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen]
extern "C" {
    pub(super) type ForesailEditor;

    #[wasm_bindgen(constructor, catch)]
    pub(super) fn new(
        parent: &HtmlElement,
        label: &str,
        text: &str,
        on_change: &Closure<dyn Fn(String)>,
        on_cursor: &Closure<dyn Fn(u32, u32)>,
        on_open: &Closure<dyn Fn()>,
    ) -> Result<ForesailEditor, JsValue>;

    #[wasm_bindgen(method, js_name = setMarkers)]
    pub(super) fn set_markers(this: &ForesailEditor, json: &str);

    #[wasm_bindgen(method, js_name = setFixes)]
    pub(super) fn set_fixes(this: &ForesailEditor, json: &str);

    #[wasm_bindgen(method)]
    pub(super) fn select(this: &ForesailEditor, json: &str);

    #[wasm_bindgen(method)]
    pub(super) fn focus(this: &ForesailEditor);

    #[wasm_bindgen(method, catch, js_name = applyEdits)]
    pub(super) fn apply_edits(this: &ForesailEditor, json: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method, js_name = replaceText)]
    pub(super) fn replace_text(this: &ForesailEditor, text: &str);

    #[wasm_bindgen(method)]
    pub(super) fn dispose(this: &ForesailEditor);
}

//! The class in `facade.ts`.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

#[wasm_bindgen(js_namespace = foresail)]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    pub(super) type Facade;

    #[wasm_bindgen(constructor, catch, js_class = Editor)]
    pub(super) fn new(parent: &HtmlElement, label: &str, commands: &str, host: JsValue) -> Result<Facade, JsValue>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method)]
    pub(super) fn show(this: &Facade, file: Option<&str>);

    #[wasm_bindgen(method)]
    pub(super) fn refresh(this: &Facade, file: &str);

    #[wasm_bindgen(method)]
    pub(super) fn annotate(this: &Facade, markers: &str, has_hints: bool);

    #[wasm_bindgen(method)]
    pub(super) fn select(this: &Facade, range: &str);

    #[wasm_bindgen(method)]
    pub(super) fn focus(this: &Facade);

    #[wasm_bindgen(method, js_name = openPalette)]
    pub(super) fn open_palette(this: &Facade);

    #[wasm_bindgen(method, catch, js_name = applyEdits)]
    pub(super) fn apply_edits(this: &Facade, edits: &str) -> Result<(), JsValue>;

    #[wasm_bindgen(method)]
    pub(super) fn dispose(this: &Facade);
}

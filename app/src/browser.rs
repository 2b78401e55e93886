//! The functions of `browser.ts`: what a browser does with files, and what is left to libraries from npm.

use js_sys::Promise;
use leptos::prelude::window;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = foresail)]
extern "C" {
    #[wasm_bindgen(catch, js_name = startEngine)]
    pub(crate) fn start_engine() -> Result<web_sys::Worker, JsValue>;

    #[wasm_bindgen(js_name = editorLoaded)]
    pub(crate) fn editor_loaded() -> Promise;

    /// `listener` hears of all that is picked, dropped or pasted.
    #[wasm_bindgen(js_name = listenForFiles)]
    pub(crate) fn listen_for_files(listener: &Closure<dyn Fn(String)>);

    #[wasm_bindgen(js_name = pickFiles)]
    pub(crate) fn pick_files();

    #[wasm_bindgen(js_name = pickFolder)]
    pub(crate) fn pick_folder();

    pub(crate) fn download(name: &str, text: &str);

    /// Takes pairs of name and text.
    #[wasm_bindgen(js_name = downloadZip)]
    pub(crate) fn download_zip(name: &str, files: &str);

    pub(crate) fn deflate(text: &str) -> Vec<u8>;

    #[wasm_bindgen(catch)]
    pub(crate) fn inflate(bytes: &[u8]) -> Result<String, JsValue>;

    /// Gives false where the browser does not allow it.
    pub(crate) fn copy(text: &str) -> Promise;

    #[wasm_bindgen(js_name = layOut)]
    pub(crate) fn lay_out(shapes: &str) -> Promise;

    #[wasm_bindgen(js_name = nextTask)]
    pub(crate) async fn next_task();

    /// Takes `light`, `dark`, or nothing for the system's.
    #[wasm_bindgen(js_name = setTheme)]
    pub(crate) fn set_theme(theme: &str);
}

/// Its width and height, in pixels.
pub(crate) fn window_size() -> (f64, f64) {
    let pixels = |size: Result<JsValue, _>| size.ok().and_then(|size| size.as_f64()).unwrap_or_default();
    (pixels(window().inner_width()), pixels(window().inner_height()))
}

/// What the page hands to TypeScript holds only strings, numbers and lists, which always serialise.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

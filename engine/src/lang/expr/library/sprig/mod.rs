//! Sprig 3.3, less `env` and `expandenv`, which Argo removes.
//!
//! A `must` function fails where its twin gives an empty result. Where the twin panics, expr makes
//! an error of that too, and the two are the same.

mod casing;
mod crypto;
mod decimal;
mod dicts;
mod lists;
mod numbers;
mod patterns;
mod text;
mod time;
mod url;
mod values;
mod words;

pub(super) use lists::concatenate;
pub(super) use values::is_empty;

use super::Library;

pub(crate) static SPRIG: Library = Library::of(&[
    text::FUNCTIONS,
    words::FUNCTIONS,
    casing::FUNCTIONS,
    values::FUNCTIONS,
    numbers::FUNCTIONS,
    lists::FUNCTIONS,
    dicts::FUNCTIONS,
    patterns::FUNCTIONS,
    time::FUNCTIONS,
    url::FUNCTIONS,
    crypto::FUNCTIONS,
]);

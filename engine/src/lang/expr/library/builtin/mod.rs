//! Expr's own functions, apart from those that loop.

mod collections;
pub(super) mod numbers;
mod text;
mod time;

use super::Library;

pub(crate) static BUILTINS: Library =
    Library::of(&[text::FUNCTIONS, numbers::FUNCTIONS, collections::FUNCTIONS, time::FUNCTIONS]);

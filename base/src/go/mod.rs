//! The parts of Go's standard library whose exact behaviour shows in a workflow.

pub mod bytes;
pub mod number;
pub mod path;
mod printf;
mod quoting;
pub mod regexp;
pub mod unicode;

pub use number::json_float;
pub use printf::sprintf_int;
pub(crate) use quoting::push_json_string;
pub use quoting::{json_string, json_string_keeping_html, quote};

//! The parts of Go's standard library whose exact behaviour shows in a workflow.

pub(crate) mod bytes;
pub(crate) mod number;
pub(crate) mod path;
mod printf;
mod quoting;
pub(crate) mod regexp;
pub(crate) mod unicode;

pub(crate) use number::json_float;
pub(crate) use printf::sprintf_int;
pub(crate) use quoting::{json_string, json_string_keeping_html, push_json_string, quote};

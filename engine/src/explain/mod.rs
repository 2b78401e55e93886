//! A run in words, for the command line and the app alike.

mod node;
mod origin;
mod plumbing;
mod summary;

pub use plumbing::without_plumbing;
pub use summary::{SummaryRow, summary};

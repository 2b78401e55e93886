//! A run in words, for the command line and the app alike.

mod chart;
mod experiment;
mod locate;
mod node;
mod notes;
mod plumbing;
mod summary;
#[cfg(test)]
mod tests;

pub use chart::{Part, Role, chart};
pub use locate::{Located, locate};
pub use plumbing::without_plumbing;
pub use summary::{SummaryRow, summary};

//! Objects as a cluster holds them: made fit to edit, updated, and read for how a run went.

mod manifest;
mod outcomes;
mod snapshot;
#[cfg(test)]
mod tests;
mod tidy;
mod update;

pub use manifest::manifest;
pub use outcomes::outcomes;
pub use snapshot::as_run;
pub(crate) use tidy::tidied;
pub use update::{FieldEdit, edits, manager, undone, updated};

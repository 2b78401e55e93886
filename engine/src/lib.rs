//! Works out what Argo Workflows will do with a manifest.
//!
//! The engine is pure: all that comes from outside is in a [`model::World`]. ARCHITECTURE.md describes its stages.

mod analysis;
mod bind;
pub mod diagnostic;
pub mod diff;
pub mod edit;
pub mod explain;
pub mod ide;
pub mod lang;
pub mod model;
mod pod;
pub mod rules;
pub mod run;
pub mod schedule;
pub mod stored;
pub mod submission;
#[cfg(test)]
mod testing;
pub mod time;
mod validate;
pub mod words;

pub use analysis::{Analysis, Analyzer, Evaluations, analyze, observe, problems_of_reading, relax, run_alone};
pub use foresail_base::limits::FILE_BYTES;
use foresail_base::{go, limits};
pub use foresail_base::{sort, source, value};

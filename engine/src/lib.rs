//! Works out what Argo Workflows will do with a manifest.

pub mod lang;
pub mod time;

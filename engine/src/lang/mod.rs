//! The small languages inside a manifest.

pub(crate) mod go;
pub mod when;

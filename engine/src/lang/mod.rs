//! The small languages inside a manifest.

pub mod expr;
pub(crate) mod go;
pub mod when;

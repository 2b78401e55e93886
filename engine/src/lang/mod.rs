//! The small languages inside a manifest.

pub mod depends;
pub mod expr;
pub mod tags;
pub mod when;

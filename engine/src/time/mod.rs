//! Time as Go reckons it.

pub mod duration;
mod zone;

pub use zone::Zone;

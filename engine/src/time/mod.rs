//! Time as Go reckons it.

pub mod duration;
pub(crate) mod layout;
mod moment;
mod zone;

pub(crate) use moment::{Location, Moment};
pub use zone::Zone;

//! Time as Go reckons it.

pub(crate) mod duration;
pub(crate) mod layout;
mod moment;
mod zone;

pub(crate) use moment::{Location, Moment};
pub use zone::Zone;

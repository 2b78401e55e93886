//! The engine's lowest layers, which take most of its time.
//!
//! They are a crate of their own so that the browser's build can give up less of their speed for size.

pub mod go;
pub mod limits;
pub mod sort;
pub mod source;
#[cfg(test)]
mod testing;
pub mod value;

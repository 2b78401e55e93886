//! Works out what Argo Workflows will do with a manifest.

pub mod bind;
pub mod lang;
mod limits;
pub mod model;
pub mod pod;
pub mod schedule;
pub mod source;
pub mod time;
pub mod value;

use lang::go;
#[cfg(test)]
mod testing;

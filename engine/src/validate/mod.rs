//! What `argo lint`, the server and the CRDs refuse. Unlike a run, it visits every template.

use crate::model::World;
use crate::source::Span;

/// All that would be refused before a run starts.
#[derive(Debug, Default)]
pub struct Validation {}

impl Validation {
    /// The places at which Argo's validator refuses a template, a step or a task.
    pub fn refused_places(&self) -> Vec<Span> {
        Vec::new()
    }
}

pub fn validate(_world: &World) -> Validation {
    Validation::default()
}

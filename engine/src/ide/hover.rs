use super::Cursor;
use crate::model::World;
use crate::run::Run;
use crate::source::Span;
use crate::value::Text;

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    /// Such as `image: string`, a variable, or a function's signature.
    pub title: String,
    /// The key of a field's description, such as `k8s.Container.image`.
    pub field: Option<String>,
    /// Plain text.
    pub note: Option<String>,
    pub values: Vec<TagValue>,
    pub more_values: usize,
}

#[derive(Clone, Debug)]
pub struct TagValue {
    pub value: Text,
    pub origin: &'static str,
    pub written: Option<Span>,
    /// The labels of a few nodes that get this value.
    pub nodes: Vec<Text>,
}

pub fn hover(_world: &World, _runs: &[Run], _at: Cursor) -> Option<Hover> {
    None
}

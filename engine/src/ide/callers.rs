use super::Cursor;
use crate::model::World;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Callers {
    pub template: String,
    pub callers: Vec<Caller>,
}

#[derive(Clone, Debug)]
pub struct Caller {
    /// Such as `CronWorkflow/nightly`.
    pub resource: String,
    /// Such as `main › build`, `entrypoint` or `onExit`.
    pub via: String,
    pub span: Span,
}

/// What calls the template that the cursor is inside.
pub fn callers(_world: &World, _at: Cursor) -> Option<Callers> {
    None
}

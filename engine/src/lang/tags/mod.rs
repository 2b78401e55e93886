//! `{{name}}` and `{{= expression }}`: finding them, and replacing them as one of Argo's passes does.

mod evaluator;
mod memo;
mod names;
mod scan;
mod scope;
mod substitute;

pub use evaluator::{Dialect, Evaluation, Evaluator, TagFault, TagFaultKind};
pub(crate) use memo::Memo;
pub(crate) use names::{ROOTS, is_in_name};
pub use scan::{Tag, tags};
pub use scope::{Bindings, Scope, Table};
pub use substitute::{Strictness, Substitution};

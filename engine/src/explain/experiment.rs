//! The failure of an expression that is tried by hand.

use crate::lang::tags::TagFaultKind;

impl TagFaultKind {
    /// Why it has no value.
    pub fn in_words(&self) -> String {
        match self {
            Self::Missing(name) => format!("`{name}` is not defined here"),
            Self::AbsentOutput(name) => format!("`{name}` is the output of a node that does not run"),
            Self::Syntax(error) => error.message.clone(),
            Self::Evaluation(error) => error.message.clone(),
            Self::Nil => "it gives nil, which Argo cannot insert".to_owned(),
            Self::ControlCharacter(_) => "a value holds a control character, which Argo cannot insert".to_owned(),
        }
    }
}

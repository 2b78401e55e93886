//! The language of `when`, which Argo hands to govaluate once its tags are substituted.

mod eval;
mod lexer;
mod parser;
#[cfg(test)]
mod tests;
mod value;

use value::Value;

use crate::go::regexp;

/// Whether the condition holds. An empty one does.
pub fn evaluate(source: &str, words: Words) -> Result<bool, WhenError> {
    if source.is_empty() {
        return Ok(true);
    }
    let fail = |kind| move |message| WhenError { kind, message };
    let tree =
        lexer::tokens(source).and_then(|tokens| parser::parse(&tokens, words)).map_err(fail(WhenErrorKind::Syntax))?;
    match eval::value_of(&tree).map_err(fail(WhenErrorKind::Evaluation))? {
        Value::Bool(holds) => Ok(holds),
        other => Err(WhenError {
            kind: WhenErrorKind::NotBoolean,
            message: format!("the condition gives {}, not true or false", other.described()),
        }),
    }
}

/// About how many steps of an expression it takes as long to evaluate `source`.
pub(crate) fn steps(source: &str) -> usize {
    source.split('~').skip(1).map(regexp::steps_to_compile).fold(source.len(), usize::saturating_add)
}

/// What a word without quotes means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    /// In a step or a task.
    AreStrings,
    /// In a CronWorkflow, where no variable has a value.
    AreVariables,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct WhenError {
    pub kind: WhenErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhenErrorKind {
    Syntax,
    Evaluation,
    NotBoolean,
}

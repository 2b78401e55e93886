//! How an expression must write the name of a variable.

use super::{Lexeme, lexemes};

/// Whether `name` can follow a dot.
pub(crate) fn is_identifier(name: &str) -> bool {
    lexemes(name) == [(0..name.len(), Lexeme::Name)]
}

/// Such as `workflow.parameters['a-b']`.
pub(crate) fn spelling(variable: &str) -> String {
    let members = variable.split('.').enumerate().map(|(index, member)| match index {
        0 => member.to_owned(),
        _ if is_identifier(member) => format!(".{member}"),
        _ => format!("['{member}']"),
    });
    members.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn all_that_is_no_identifier_goes_in_brackets() {
        assert_eq!(super::spelling("steps.a-b.outputs.parameters.2nd"), "steps['a-b'].outputs.parameters['2nd']");
    }
}

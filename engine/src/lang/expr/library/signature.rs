//! The functions as an editor shows them.

use itertools::Itertools;

use super::{ARGO, BUILTINS, Function, SPRIG, Type};
use crate::lang::expr::Functions;

/// The functions that loop, which the parser knows and the library does not.
const LOOPS: [(&str, &str); 10] = [
    ("all any none one", "(list, predicate): bool"),
    ("filter", "(list, predicate): list"),
    ("map", "(list, expression): list"),
    ("count", "(list, predicate?): int"),
    ("sum", "(list, expression?): number"),
    ("find findLast", "(list, predicate): any"),
    ("findIndex findLastIndex", "(list, predicate): int"),
    ("groupBy", "(list, expression): map"),
    ("sortBy", "(list, expression, string?): list"),
    ("reduce", "(list, expression, any?): any"),
];

/// Each function's name and what follows it, such as `sprig.trunc` and `(int, string): string`.
pub(crate) fn signatures(functions: Functions) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for (names, signature) in LOOPS {
        all.extend(names.split(' ').map(|name| (name.to_owned(), signature.to_owned())));
    }
    let added = [("", &ARGO), ("sprig.", &SPRIG)].into_iter().filter(|_| functions == Functions::Argo);
    for (prefix, library) in [("", &BUILTINS)].into_iter().chain(added) {
        for function in library.functions() {
            all.extend(function.names().map(|name| (format!("{prefix}{name}"), signature(function))));
        }
    }
    all
}

fn signature(function: &Function) -> String {
    let mut parameters = function.parameters.iter().enumerate().map(|(index, &ty)| match word(ty) {
        word if function.is_variadic && index + 1 == function.parameters.len() => format!("...{word}"),
        word if index >= function.required => format!("{word}?"),
        word => word.to_owned(),
    });
    format!("({}): {}", parameters.join(", "), word(function.result))
}

fn word(ty: Type) -> &'static str {
    match ty {
        Type::Bool => "bool",
        Type::Float => "float",
        Type::Number => "number",
        Type::Text => "string",
        Type::Time => "time",
        Type::Duration => "duration",
        Type::Location => "zone",
        Type::Version | Type::VersionCopy => "version",
        _ if ty.is_integer() => "int",
        _ if ty.is_list() || ty == Type::Sequence => "list",
        _ if ty.is_map() || ty == Type::Mapping => "map",
        _ => "any",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::expr::syntax::LoopKind;

    #[test]
    fn the_parser_knows_each_loop() {
        assert!(LOOPS.iter().flat_map(|(names, _)| names.split(' ')).all(|name| LoopKind::named(name).is_some()));
    }
}

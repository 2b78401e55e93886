//! From text to a tree with spans.

mod lexer;
mod literal;
mod parser;
mod references;
mod tree;

use std::ops::Range;

pub(crate) use lexer::{Lexeme, lexemes};
pub(super) use parser::parse;
pub(super) use references::references;
pub(super) use tree::{Binary, Kind, Loop, LoopKind, Node, Unary};

use super::SyntaxError;

pub(super) enum ParseError {
    Syntax(SyntaxError),
    TooLarge,
}

type Parsed<T> = Result<T, ParseError>;

fn mistake(message: impl Into<String>, span: Range<usize>) -> ParseError {
    ParseError::Syntax(SyntaxError { message: message.into(), span })
}

use std::fmt;
use std::ops::Range;

use super::{ParseError, Parsed};
use crate::lang::expr::library::Function;
use crate::lang::expr::value::Value;

/// Every walk of the tree recurses, and wasm's stack is small.
pub(super) const MAX_HEIGHT: usize = 100;
const MAX_NODES: usize = 10_000;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    pub(crate) span: Range<usize>,
    height: usize,
    size: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Constant(Value),
    Name(Box<str>),
    /// `#`, `#index` or `#acc`, without the `#`.
    Pointer(Box<str>),
    Unary(Unary, Box<Node>),
    Binary(Binary, Box<Node>, Box<Node>),
    Member {
        base: Box<Node>,
        key: Box<Node>,
        is_optional: bool,
    },
    /// As far as a `?.` skips when it meets nil.
    Chain(Box<Node>),
    Slice {
        base: Box<Node>,
        from: Option<Box<Node>>,
        to: Option<Box<Node>>,
    },
    Call {
        callee: Box<Node>,
        arguments: Vec<Node>,
    },
    Builtin {
        name: Box<str>,
        function: &'static Function,
        arguments: Vec<Node>,
        /// Written with `::`, so that no variable hides it.
        is_forced: bool,
    },
    Loop(Box<Loop>),
    Let {
        name: Box<str>,
        value: Box<Node>,
        body: Box<Node>,
    },
    Sequence(Vec<Node>),
    /// The condition and its two branches.
    Conditional(Box<[Node; 3]>),
    List(Vec<Node>),
    /// Keys and values by turns.
    Map(Vec<Node>),
}

/// A built-in function that evaluates its second argument for each item of its first.
#[derive(Clone, Debug)]
pub(crate) struct Loop {
    pub(crate) kind: LoopKind,
    pub(crate) list: Node,
    pub(crate) body: Option<Node>,
    /// The order of `sortBy`, or the starting value of `reduce`.
    pub(crate) extra: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopKind {
    All,
    None,
    Any,
    One,
    Filter,
    Map,
    Count,
    Sum,
    Find,
    FindIndex,
    FindLast,
    FindLastIndex,
    GroupBy,
    SortBy,
    Reduce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Not,
    Minus,
    Plus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    In,
    Matches,
    Contains,
    StartsWith,
    EndsWith,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Coalesce,
}

/// Each spelling, with how tightly it binds.
const OPERATORS: [(&str, Binary, u8); 24] = [
    ("||", Binary::Or, 1),
    ("or", Binary::Or, 1),
    ("&&", Binary::And, 2),
    ("and", Binary::And, 2),
    ("==", Binary::Equal, 3),
    ("!=", Binary::NotEqual, 3),
    ("<", Binary::Less, 3),
    (">", Binary::Greater, 3),
    ("<=", Binary::LessOrEqual, 3),
    (">=", Binary::GreaterOrEqual, 3),
    ("in", Binary::In, 3),
    ("matches", Binary::Matches, 3),
    ("contains", Binary::Contains, 3),
    ("startsWith", Binary::StartsWith, 3),
    ("endsWith", Binary::EndsWith, 3),
    ("..", Binary::Range, 4),
    ("+", Binary::Add, 5),
    ("-", Binary::Subtract, 5),
    ("*", Binary::Multiply, 7),
    ("/", Binary::Divide, 7),
    ("%", Binary::Remainder, 7),
    ("**", Binary::Power, 9),
    ("^", Binary::Power, 9),
    ("??", Binary::Coalesce, 10),
];

impl Node {
    pub(super) fn new(kind: Kind, span: Range<usize>) -> Parsed<Self> {
        let children = kind.children();
        let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
        let size = 1 + children.iter().map(|child| child.size).sum::<usize>();
        if height > MAX_HEIGHT || size > MAX_NODES {
            return Err(ParseError::TooLarge);
        }
        Ok(Self { kind, span, height, size })
    }

    pub(crate) fn constant(&self) -> Option<&Value> {
        if let Kind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    pub(crate) fn constant_text(&self) -> Option<&str> {
        self.constant()?.text().ok()
    }

    /// The dotted path that this spells, if it is a name followed by constant members.
    pub(crate) fn path(&self) -> Option<String> {
        match &self.kind {
            Kind::Name(name) => Some(name.to_string()),
            Kind::Member { base, key, is_optional: false } => {
                Some(format!("{}.{}", base.path()?, key.constant_text()?))
            }
            _ => None,
        }
    }
}

impl Kind {
    pub(super) fn children(&self) -> Vec<&Node> {
        match self {
            Self::Constant(_) | Self::Name(_) | Self::Pointer(_) => Vec::new(),
            Self::Unary(_, only) | Self::Chain(only) => vec![only],
            Self::Binary(_, first, second)
            | Self::Member { base: first, key: second, .. }
            | Self::Let { value: first, body: second, .. } => vec![first, second],
            Self::Slice { base, from, to } => {
                [Some(&**base), from.as_deref(), to.as_deref()].into_iter().flatten().collect()
            }
            Self::Call { callee, arguments } => [&**callee].into_iter().chain(arguments).collect(),
            Self::Loop(it) => [&it.list].into_iter().chain(&it.body).chain(&it.extra).collect(),
            Self::Conditional(parts) => parts.iter().collect(),
            Self::Builtin { arguments: all, .. } | Self::Sequence(all) | Self::List(all) | Self::Map(all) => {
                all.iter().collect()
            }
        }
    }
}

impl LoopKind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "all" => Self::All,
            "none" => Self::None,
            "any" => Self::Any,
            "one" => Self::One,
            "filter" => Self::Filter,
            "map" => Self::Map,
            "count" => Self::Count,
            "sum" => Self::Sum,
            "find" => Self::Find,
            "findIndex" => Self::FindIndex,
            "findLast" => Self::FindLast,
            "findLastIndex" => Self::FindLastIndex,
            "groupBy" => Self::GroupBy,
            "sortBy" => Self::SortBy,
            "reduce" => Self::Reduce,
            _ => return None,
        })
    }

    /// Whether the body must give true or false.
    pub(crate) fn tests_items(self) -> bool {
        !matches!(self, Self::Map | Self::Sum | Self::GroupBy | Self::SortBy | Self::Reduce)
    }
}

impl Unary {
    /// The operator, and how tightly it binds.
    pub(super) fn spelt(spelling: &str) -> Option<(Self, u8)> {
        match spelling {
            "!" | "not" => Some((Self::Not, 6)),
            "-" => Some((Self::Minus, 8)),
            "+" => Some((Self::Plus, 8)),
            _ => None,
        }
    }
}

impl Binary {
    /// The operator, and how tightly it binds.
    pub(super) fn spelt(spelling: &str) -> Option<(Self, u8)> {
        OPERATORS.iter().find(|(known, ..)| *known == spelling).map(|&(_, operator, binding)| (operator, binding))
    }

    pub(crate) fn is_ordering(self) -> bool {
        matches!(self, Self::Less | Self::Greater | Self::LessOrEqual | Self::GreaterOrEqual)
    }

    pub(crate) fn searches_text(self) -> bool {
        matches!(self, Self::Matches | Self::Contains | Self::StartsWith | Self::EndsWith)
    }
}

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(OPERATORS.iter().find(|(_, operator, _)| operator == self).map_or("", |entry| entry.0))
    }
}

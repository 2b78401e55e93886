//! The tags and expressions in a string, finished or not, and the variables that they name.

use std::ops::Range;

use super::Colour;
use super::site::Site;
use crate::lang::expr::{Lexeme, lexemes};
use crate::lang::tags::{ROOTS, is_in_name};

/// Tags nest no deeper than there are passes to resolve them.
const DEEPEST: usize = 8;

/// The first words of the variables that only metrics have.
const METRIC_ROOTS: &str = "status duration exitCode resourcesDuration";

/// A tag, or all of a field that needs no braces.
pub(super) struct Code {
    /// With the braces. Ranges count from the start of the string.
    pub range: Range<usize>,
    pub body: Range<usize>,
    pub is_expression: bool,
    pub paths: Vec<Path>,
    pub tokens: Vec<(Range<usize>, Colour)>,
}

/// A variable or a function, such as `inputs.parameters['a-b']` or `sprig.trim`.
pub(super) struct Path {
    pub range: Range<usize>,
    pub segments: Vec<Segment>,
    pub is_called: bool,
}

pub(super) struct Segment {
    pub name: Range<usize>,
    /// Where the dot before it stands, in an expression.
    pub dot: Option<usize>,
}

impl Code {
    pub(super) fn is_tag(&self) -> bool {
        self.range.start < self.body.start
    }

    pub(super) fn is_unclosed(&self) -> bool {
        self.is_tag() && self.range.end == self.body.end
    }

    pub(super) fn is_argos(&self, site: &Site) -> bool {
        let is_argos = |path: &Path| {
            let root = path.names(site.text()).next().unwrap_or_default();
            is_root(root) || METRIC_ROOTS.split(' ').any(|known| known == root) && site.is_in(&["Metrics"])
        };
        self.is_expression || self.paths.iter().any(is_argos)
    }
}

impl Path {
    pub(super) fn names<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.segments.iter().map(|segment| &text[segment.name.clone()])
    }

    pub(super) fn dotted(&self, text: &str) -> String {
        self.names(text).collect::<Vec<_>>().join(".")
    }
}

pub(super) fn is_root(word: &str) -> bool {
    ROOTS.contains(&word)
}

/// What lies inside another comes before it.
pub(super) fn code_in(site: &Site) -> Vec<Code> {
    let text = site.text();
    let (is_expression, is_variable) = match site.field() {
        _ if site.is_key => (false, false),
        (_, "expression" | "fromExpression") | ("HTTP", "successCondition") => {
            (site.holder().ty.is_collection(), false)
        }
        ("ValueFrom", "parameter") | ("Artifact", "from") => (false, !text.contains("{{")),
        _ => (false, false),
    };
    if !is_expression && !is_variable && !text.contains("{{") {
        return Vec::new();
    }
    let mut scanner = Scanner { text: text.to_owned(), found: Vec::new() };
    scanner.tags();
    if is_expression {
        scanner.found.push(expression(&scanner.text, 0..text.len(), 0..text.len()));
    } else if is_variable {
        scanner.found.push(variable(text, 0..text.len(), 0..text.len()));
    }
    scanner.found
}

struct Scanner {
    /// A tag that has been read is overwritten with a word, so that it is part of what lies around it.
    text: String,
    found: Vec<Code>,
}

impl Scanner {
    fn tags(&mut self) {
        let (mut open, mut at) = (Vec::new(), 0);
        while let Some(pair) = self.text.as_bytes().get(at..at + 2) {
            let step = if matches!(pair, b"{{" | b"}}") { 2 } else { 1 };
            match pair {
                b"{{" if open.len() == DEEPEST => {
                    self.tag(open.remove(0), None);
                    open.push(at);
                }
                b"{{" => open.push(at),
                b"}}" => open.pop().into_iter().for_each(|start| self.tag(start, Some(at))),
                _ => {}
            }
            at += step;
        }
        open.into_iter().rev().for_each(|start| self.tag(start, None));
    }

    fn tag(&mut self, start: usize, closer: Option<usize>) {
        let Some(rest) = self.text.get(start..).and_then(|tag| tag.strip_prefix("{{")) else { return };
        let code = if rest.starts_with('=') {
            let end = closer.unwrap_or_else(|| start + 2 + rest.find(['\n', '}']).unwrap_or(rest.len()));
            expression(&self.text, start..closer.map_or(end, |closer| closer + 2), start + 3..end)
        } else {
            let after_name = rest.trim_start_matches(' ').trim_start_matches(is_in_name);
            let end = self.text.len() - after_name.len();
            match closer.filter(|&closer| closer == self.text.len() - after_name.trim_start_matches(' ').len()) {
                Some(closer) => variable(&self.text, start..closer + 2, start + 2..closer),
                None => variable(&self.text, start..end, start + 2..end),
            }
        };
        if !code.is_unclosed() {
            self.text.replace_range(code.range.clone(), &"_".repeat(code.range.len()));
        }
        self.found.push(code);
    }
}

fn variable(text: &str, range: Range<usize>, body: Range<usize>) -> Code {
    let name = text[body.clone()].trim();
    let start = body.end - text[body.clone()].trim_start().len();
    let (whole, mut next) = (start..start + name.len(), start);
    let segments = name.split('.').map(|segment| {
        next += segment.len() + 1;
        Segment { name: next - 1 - segment.len()..next - 1, dot: None }
    });
    let path = Path { range: whole.clone(), segments: segments.collect(), is_called: false };
    Code { range, body, is_expression: false, paths: vec![path], tokens: vec![(whole, Colour::Variable)] }
}

fn expression(text: &str, range: Range<usize>, body: Range<usize>) -> Code {
    let shift = |(range, lexeme): (Range<usize>, _)| (body.start + range.start..body.start + range.end, lexeme);
    let lexemes: Vec<_> = lexemes(&text[body.clone()]).into_iter().map(shift).collect();
    let spelling = |index: usize| lexemes.get(index).map_or("", |(range, _)| &text[range.clone()]);
    let (mut paths, mut tokens) = (Vec::new(), Vec::new());
    for (index, (range, lexeme)) in lexemes.iter().enumerate() {
        let is_member = index > 0 && matches!(spelling(index - 1), "." | "?." | "#");
        let colour = match lexeme {
            Lexeme::Name if spelling(index + 1) == "(" || spelling(index) == "sprig" => Colour::Function,
            Lexeme::Keyword if is_member && spelling(index + 1) == "(" => Colour::Function,
            Lexeme::Keyword if !is_member => Colour::Keyword,
            Lexeme::Name | Lexeme::Keyword => Colour::Variable,
            Lexeme::Symbol => Colour::Operator,
            Lexeme::Number => Colour::Number,
            Lexeme::Quoted => Colour::String,
        };
        // The dots of a path take its colour, as they do in a simple tag.
        match &mut tokens[..] {
            [.., (_, before), (_, dot)] if is_member && *before == colour => *dot = colour,
            _ => {}
        }
        tokens.push((range.clone(), colour));
        if *lexeme == Lexeme::Name && !is_member {
            paths.push(path(text, range.clone(), &lexemes[index + 1..]));
        }
    }
    Code { range, body, is_expression: true, paths, tokens }
}

/// Follows constant members from the name at `root`.
fn path(text: &str, root: Range<usize>, mut rest: &[(Range<usize>, Lexeme)]) -> Path {
    let mut path = Path { range: root.clone(), segments: vec![Segment { name: root, dot: None }], is_called: false };
    let is = |range: &Range<usize>, symbol: &str| text[range.clone()] == *symbol;
    loop {
        rest = match rest {
            [(dot, _), (name, Lexeme::Name | Lexeme::Keyword), rest @ ..] if is(dot, ".") || is(dot, "?.") => {
                path.segments.push(Segment { name: name.clone(), dot: Some(dot.end - 1) });
                path.range.end = name.end;
                rest
            }
            [(dot, _), (bracket, _), ..] if is(dot, "?.") && is(bracket, "[") => &rest[1..],
            [(bracket, _), (key, Lexeme::Quoted), rest @ ..] if is(bracket, "[") => {
                let closer = rest.first().map(|(closer, _)| closer).filter(|closer| is(closer, "]"));
                let is_finished = key.len() > 1 && text[key.clone()].ends_with(['\'', '"', '`']);
                if is_finished && closer.is_none() && !rest.is_empty() {
                    return path;
                }
                path.segments.push(Segment { name: key.start + 1..key.end - usize::from(is_finished), dot: None });
                path.range.end = closer.unwrap_or(key).end;
                &rest[usize::from(closer.is_some())..]
            }
            _ => {
                path.is_called = rest.first().is_some_and(|(next, _)| is(next, "("));
                return path;
            }
        };
    }
}

use super::lexer::{self, Class, Token};
use super::tree::MAX_HEIGHT;
use super::{Binary, Kind, Loop, LoopKind, Node, ParseError, Parsed, Unary, literal, mistake};
use crate::lang::expr::library::BUILTINS;
use crate::lang::expr::value::Value;

pub(crate) fn parse(source: &str) -> Parsed<Node> {
    let tokens = lexer::tokens(source)?;
    let end = Token { class: Class::End, text: "", span: source.len()..source.len() };
    let mut parser = Parser { tokens: &tokens, end: &end, position: 0, depth: 0, loops: 0 };
    let root = parser.sequence()?;
    if parser.tokens.is_empty() { Ok(root) } else { Err(parser.unexpected("an operator")) }
}

struct Parser<'a> {
    tokens: &'a [Token<'a>],
    end: &'a Token<'a>,
    /// Where the last token that was read ends.
    position: usize,
    depth: usize,
    /// How many loop bodies are open. Only there do `#` and a leading dot mean something.
    loops: usize,
}

impl<'a> Parser<'a> {
    fn sequence(&mut self) -> Parsed<Node> {
        let first = self.expression(0)?;
        if !self.is_at(";") {
            return Ok(first);
        }
        let start = first.span.start;
        let mut nodes = vec![first];
        while self.eat(";") && !self.tokens.is_empty() {
            nodes.push(self.expression(0)?);
        }
        self.node(start, Kind::Sequence(nodes))
    }

    /// Reads operators that bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8) -> Parsed<Node> {
        self.depth += 1;
        let node = match self.peek().text {
            _ if self.depth > MAX_HEIGHT => Err(ParseError::TooLarge),
            "let" if loosest == 0 => self.declaration(),
            "if" if loosest == 0 => self.if_else(),
            _ if loosest == 0 => self.operations(0).and_then(|node| self.ternary(node)),
            _ => self.operations(loosest),
        };
        self.depth -= 1;
        node
    }

    fn declaration(&mut self) -> Parsed<Node> {
        let start = self.advance().span.start;
        let name = self.name()?.text.into();
        self.expect("=")?;
        let value = self.expression(0)?.into();
        self.expect(";")?;
        let body = self.sequence()?.into();
        self.node(start, Kind::Let { name, value, body })
    }

    fn if_else(&mut self) -> Parsed<Node> {
        let start = self.advance().span.start;
        let (condition, then) = (self.expression(0)?, self.block()?);
        self.expect("else")?;
        let otherwise = if self.is_at("if") { self.expression(0)? } else { self.block()? };
        self.node(start, Kind::Conditional([condition, then, otherwise].into()))
    }

    fn block(&mut self) -> Parsed<Node> {
        self.expect("{")?;
        let node = self.sequence()?;
        self.expect("}").map(|()| node)
    }

    fn ternary(&mut self, mut node: Node) -> Parsed<Node> {
        while self.eat("?") {
            let then = if self.is_at(":") { node.clone() } else { self.expression(0)? };
            self.expect(":")?;
            let otherwise = self.expression(0)?;
            node = self.node(node.span.start, Kind::Conditional([node, then, otherwise].into()))?;
        }
        Ok(node)
    }

    fn operations(&mut self, loosest: u8) -> Parsed<Node> {
        let start = self.peek().span.start;
        let mut left = self.operand()?;
        let mut previous = None;
        loop {
            if loosest == 0 && self.eat("|") {
                let name = self.name()?;
                (left, previous) = (self.call(start, name, vec![left])?, None);
                continue;
            }
            let is_negated = self.is_at("not");
            let token = self.tokens.get(usize::from(is_negated)).unwrap_or(self.end);
            let found = Binary::spelt(token.text);
            if is_negated && !found.is_some_and(|(it, _)| it == Binary::In || it.searches_text()) {
                return Err(self.unexpected("an operator"));
            }
            let Some((operator, binding)) = found.filter(|&(_, binding)| binding >= loosest) else {
                return Ok(left);
            };
            if previous.replace(operator) == Some(Binary::Coalesce) && operator != Binary::Coalesce {
                let message = format!("`??` cannot be mixed with `{}`; add parentheses", token.text);
                return Err(mistake(message, token.span.clone()));
            }
            self.eat("not");
            self.advance();
            left = self.operation(start, left, operator, binding)?;
            if is_negated {
                left = self.node(start, Kind::Unary(Unary::Not, left.into()))?;
            }
        }
    }

    fn operation(&mut self, start: usize, left: Node, operator: Binary, binding: u8) -> Parsed<Node> {
        let right = self.expression(binding + u8::from(operator != Binary::Power))?;
        // `a < b < c` means `a < b && b < c`.
        let next = Binary::spelt(self.peek().text).filter(|(next, _)| operator.is_ordering() && next.is_ordering());
        let shared = next.map(|(next, _)| (next, right.clone()));
        let node = self.node(start, Kind::Binary(operator, left.into(), right.into()))?;
        let Some((next, middle)) = shared else { return Ok(node) };
        self.advance();
        self.depth += 1;
        let rest = self.operation(middle.span.start, middle, next, binding)?;
        self.depth -= 1;
        self.node(start, Kind::Binary(Binary::And, node.into(), rest.into()))
    }

    fn operand(&mut self) -> Parsed<Node> {
        let token = self.peek();
        let start = token.span.start;
        let unsuffixed = match (&token.class, token.text) {
            (Class::Number, text) => {
                let invalid = || mistake("this number is malformed or too large", token.span.clone());
                Some(literal::number(text).ok_or_else(invalid)?)
            }
            (_, "true") => Some(Value::Bool(true)),
            (_, "false") => Some(Value::Bool(false)),
            (_, "nil") => Some(Value::Nil),
            _ => None,
        };
        if let Some(value) = unsuffixed {
            self.advance();
            return self.node(start, Kind::Constant(value));
        }
        let node = if token.text == "." && self.loops > 0 {
            Node::new(Kind::Pointer("".into()), start..start)?
        } else {
            self.primary()?
        };
        self.suffixes(start, node)
    }

    fn primary(&mut self) -> Parsed<Node> {
        let token = self.advance();
        let start = token.span.start;
        let kind = match (&token.class, token.text) {
            (Class::Quoted(value), _) => Kind::Constant(value.clone()),
            (Class::Name, _) if self.is_at("(") => return self.call(start, token, Vec::new()),
            (Class::Name, name) => Kind::Name(name.into()),
            (_, "::") => return self.forced_call(start),
            (_, "(") => return self.sequence().and_then(|inner| self.expect(")").map(|()| inner)),
            (_, "[") => Kind::List(self.separated("]", &mut |parser, _| parser.expression(0))?),
            (_, "{") => self.map()?,
            (_, "#") if self.loops > 0 => Kind::Pointer(self.name().map_or("", |name| name.text).into()),
            (_, text) => {
                let (operator, binding) = Unary::spelt(text).ok_or_else(|| unexpected(token, "a value"))?;
                Kind::Unary(operator, self.expression(binding)?.into())
            }
        };
        self.node(start, kind)
    }

    fn map(&mut self) -> Parsed<Kind> {
        let mut keys = Vec::new();
        let values = self.separated("}", &mut |parser, _| {
            let token = parser.peek();
            keys.push(match &token.class {
                Class::Quoted(text @ Value::Text(_)) => parser.key(text.clone())?,
                Class::Name | Class::Number => parser.key(token.text.into())?,
                _ if token.text == "(" => parser.expression(0)?,
                _ => return Err(parser.unexpected("a key")),
            });
            parser.expect(":")?;
            parser.expression(0)
        })?;
        Ok(Kind::Map(keys.into_iter().zip(values).flat_map(<[Node; 2]>::from).collect()))
    }

    fn key(&mut self, key: Value) -> Parsed<Node> {
        Node::new(Kind::Constant(key), self.advance().span.clone())
    }

    fn suffixes(&mut self, start: usize, mut node: Node) -> Parsed<Node> {
        loop {
            let is_optional = self.eat("?.");
            node = if self.eat("[") {
                self.subscript(start, node, is_optional)?
            } else if is_optional || self.eat(".") {
                self.member(start, node, is_optional)?
            } else {
                return Ok(node);
            };
        }
    }

    fn member(&mut self, start: usize, base: Node, is_optional: bool) -> Parsed<Node> {
        if !matches!(self.peek().class, Class::Name | Class::Keyword) {
            return Err(self.unexpected("a name"));
        }
        let key = self.key(self.peek().text.into())?.into();
        let (base, is_chained) = match base.kind {
            Kind::Chain(inner) => (inner, true),
            _ => (base.into(), is_optional),
        };
        let mut node = self.node(start, Kind::Member { base, key, is_optional })?;
        if self.eat("(") {
            let arguments = self.separated(")", &mut |parser, _| parser.expression(0))?;
            node = self.node(start, Kind::Call { callee: node.into(), arguments })?;
        }
        if is_chained { self.node(start, Kind::Chain(node.into())) } else { Ok(node) }
    }

    fn subscript(&mut self, start: usize, base: Node, is_optional: bool) -> Parsed<Node> {
        let base = base.into();
        let from = self.bound(":")?;
        let kind = match (from, self.eat(":")) {
            (Some(key), false) => Kind::Member { base, key, is_optional },
            (from, _) => Kind::Slice { base, from, to: self.bound("]")? },
        };
        self.expect("]")?;
        let is_chained = matches!(kind, Kind::Member { is_optional: true, .. });
        let node = self.node(start, kind)?;
        if is_chained { self.node(start, Kind::Chain(node.into())) } else { Ok(node) }
    }

    fn bound(&mut self, unless: &str) -> Parsed<Option<Box<Node>>> {
        if self.is_at(unless) { Ok(None) } else { Ok(Some(self.expression(0)?.into())) }
    }

    /// `arguments` holds what a pipe has already supplied.
    fn call(&mut self, start: usize, name: &Token, mut arguments: Vec<Node>) -> Parsed<Node> {
        if !self.eat("(") {
            let message = "expected a plain call such as `upper()`; Sprig cannot be piped into";
            return Err(mistake(message, name.span.clone()));
        }
        let loop_kind = LoopKind::named(name.text);
        let piped = arguments.len();
        arguments.extend(self.separated(")", &mut |parser, position| match (loop_kind, piped + position) {
            (Some(_), 1) => parser.loop_body(),
            _ => parser.expression(0),
        })?);
        let kind = match (loop_kind, BUILTINS.find(name.text)) {
            (Some(kind), _) => loop_of(kind, arguments).ok_or_else(|| {
                let message = format!("`{}` takes a list and an expression of `#`", name.text);
                mistake(message, start..self.position)
            })?,
            (_, Some(function)) => Kind::Builtin { name: name.text.into(), function, arguments, is_forced: false },
            _ => {
                let callee = Node::new(Kind::Name(name.text.into()), name.span.clone())?.into();
                Kind::Call { callee, arguments }
            }
        };
        self.node(start, kind)
    }

    fn forced_call(&mut self, start: usize) -> Parsed<Node> {
        let name = self.name()?;
        let mut node = self.call(start, name, Vec::new())?;
        if let Kind::Builtin { is_forced, .. } = &mut node.kind {
            *is_forced = true;
        }
        Ok(node)
    }

    fn loop_body(&mut self) -> Parsed<Node> {
        self.loops += 1;
        let body = if self.is_at("{") { self.block() } else { self.expression(0) };
        self.loops -= 1;
        body
    }

    /// Items between commas, up to and including `close`.
    fn separated(&mut self, close: &str, item: &mut dyn FnMut(&mut Self, usize) -> Parsed<Node>) -> Parsed<Vec<Node>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self, items.len())?);
            if !self.is_at(close) && !self.eat(",") {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn node(&self, start: usize, kind: Kind) -> Parsed<Node> {
        Node::new(kind, start..self.position)
    }

    fn name(&mut self) -> Parsed<&'a Token<'a>> {
        match self.peek().class {
            Class::Name => Ok(self.advance()),
            _ => Err(self.unexpected("a name")),
        }
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn eat(&mut self, text: &str) -> bool {
        self.is_at(text).then(|| self.advance()).is_some()
    }

    fn is_at(&self, text: &str) -> bool {
        self.peek().text == text
    }

    fn peek(&self) -> &'a Token<'a> {
        self.tokens.first().unwrap_or(self.end)
    }

    fn advance(&mut self) -> &'a Token<'a> {
        let token = self.tokens.split_off_first().unwrap_or(self.end);
        self.position = token.span.end;
        token
    }

    fn unexpected(&self, wanted: &str) -> ParseError {
        unexpected(self.peek(), wanted)
    }
}

fn loop_of(kind: LoopKind, arguments: Vec<Node>) -> Option<Kind> {
    let counts = match kind {
        LoopKind::Count | LoopKind::Sum => 1..=2,
        LoopKind::SortBy | LoopKind::Reduce => 2..=3,
        _ => 2..=2,
    };
    let mut arguments = counts.contains(&arguments.len()).then(|| arguments.into_iter())?;
    let (list, body, extra) = (arguments.next()?, arguments.next(), arguments.next());
    Some(Kind::Loop(Loop { kind, list, body, extra }.into()))
}

fn unexpected(token: &Token, wanted: &str) -> ParseError {
    let message = match token.text {
        "" => format!("expected {wanted} but the expression ends"),
        "=" => format!("expected {wanted} but found `=`; compare with `==`"),
        text => format!("expected {wanted} but found `{text}`"),
    };
    mistake(message, token.span.clone())
}

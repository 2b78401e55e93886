use super::Words;
use super::lexer::{Kind, Operator, Prefix, Token};
use super::value::{self, Value};

const MAX_DEPTH: usize = 200;

pub(super) enum Node<'a> {
    Constant(Value),
    /// A name that has no value.
    Unset(&'a str),
    Prefixed(Prefix, Box<Node<'a>>),
    /// Operators applied from left to right, each with its spelling.
    Chain(Box<Node<'a>>, Vec<(Operator, &'a str, Node<'a>)>),
}

pub(super) fn parse<'a>(tokens: &[Token<'a>], words: Words) -> Result<Node<'a>, String> {
    check_order(tokens, words)?;
    // Whatever follows a complete expression is ignored, as in `(a == a) b`.
    Parser { tokens, words }.expression(0, 0)
}

fn check_order(tokens: &[Token], words: Words) -> Result<(), String> {
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    if count(Kind::Open) != count(Kind::Close) {
        return Err("the parentheses do not balance".to_owned());
    }
    let missing = |side, token: &Token| {
        Err(format!("nothing comes {side} `{}`; put a value that may be empty in quotes", token.text))
    };
    match (tokens.first(), tokens.last()) {
        (None, _) => return Err("the condition is blank".to_owned()),
        (Some(first @ Token { kind: Kind::Infix(_) | Kind::Close, .. }), _) => {
            return missing("before", first);
        }
        (_, Some(last @ Token { kind: Kind::Infix(_) | Kind::Prefix(_) | Kind::Open, .. })) => {
            return missing("after", last);
        }
        _ => {}
    }
    for (index, pair) in tokens.windows(2).enumerate() {
        let is_pattern =
            index > 0 && matches!(tokens[index - 1].kind, Kind::Infix(Operator::Matches | Operator::DoesNotMatch));
        // Argo checks the order again once quoted patterns are compiled.
        let is_pattern_before_ternary = is_pattern
            && words == Words::AreStrings
            && matches!(pair[0].kind, Kind::Quoted(_))
            && is_ternary(&pair[1].kind);
        if is_pattern_before_ternary || !may_follow(&pair[0].kind, &pair[1].kind, words) {
            let (first, second) = (pair[0].text, pair[1].text);
            let cure = "put text in quotes, and join conditions with `&&` or `||`";
            return Err(format!("`{second}` cannot follow `{first}`; {cure}"));
        }
    }
    check_patterns(tokens, words)
}

/// A constant pattern is compiled even if it is never reached.
fn check_patterns(tokens: &[Token], words: Words) -> Result<(), String> {
    for pair in tokens.windows(2) {
        if matches!(pair[0].kind, Kind::Infix(Operator::Matches | Operator::DoesNotMatch))
            && let Some(pattern) = string(&pair[1].kind, words)
        {
            value::pattern(pattern)?;
        }
    }
    Ok(())
}

fn may_follow(first: &Kind, second: &Kind, words: Words) -> bool {
    match (first, second) {
        (Kind::Infix(_) | Kind::Prefix(_) | Kind::Open, Kind::Infix(_))
        | (Kind::Prefix(_), Kind::Prefix(_) | Kind::Time(_))
        | (Kind::Close, Kind::Prefix(_) | Kind::Field) => false,
        (Kind::Infix(operator), Kind::Close) => precedence(*operator) >= precedence(Operator::Or),
        (Kind::Infix(operator), Kind::Time(_)) => precedence(*operator) <= precedence(Operator::Equal),
        (Kind::Prefix(_), _) => string(second, words).is_none(),
        (Kind::Time(_), Kind::Infix(_)) => !is_ternary(second),
        (Kind::Infix(_) | Kind::Open | Kind::Close, _)
        | (Kind::Field, Kind::Open)
        | (_, Kind::Infix(_) | Kind::Close) => true,
        _ => false,
    }
}

fn string(kind: &Kind, words: Words) -> Option<&str> {
    match (kind, words) {
        (Kind::Quoted(text), _) | (Kind::Word(text), Words::AreStrings) => Some(text),
        _ => None,
    }
}

fn is_ternary(kind: &Kind) -> bool {
    matches!(kind, Kind::Infix(Operator::Then | Operator::Otherwise))
}

fn precedence(operator: Operator) -> u8 {
    match operator {
        Operator::Comma => 0,
        Operator::Then | Operator::Otherwise => 1,
        Operator::Or => 2,
        Operator::And => 3,
        Operator::Equal
        | Operator::NotEqual
        | Operator::Less
        | Operator::LessOrEqual
        | Operator::Greater
        | Operator::GreaterOrEqual
        | Operator::Matches
        | Operator::DoesNotMatch
        | Operator::In => 4,
        Operator::BitAnd | Operator::BitOr | Operator::BitXor => 5,
        Operator::ShiftLeft | Operator::ShiftRight => 6,
        Operator::Add | Operator::Subtract => 7,
        Operator::Multiply | Operator::Divide | Operator::Remainder => 8,
        Operator::Power => 9,
    }
}

struct Parser<'t, 'a> {
    tokens: &'t [Token<'a>],
    words: Words,
}

impl<'a> Parser<'_, 'a> {
    fn expression(&mut self, loosest: u8, depth: usize) -> Result<Node<'a>, String> {
        if depth > MAX_DEPTH {
            return Err("the condition is nested too deeply to preview".to_owned());
        }
        let first = self.operand(depth + 1)?;
        let mut rest = Vec::new();
        while let [Token { kind: Kind::Infix(operator), text }, after @ ..] = self.tokens
            && precedence(*operator) >= loosest
        {
            self.tokens = after;
            rest.push((*operator, *text, self.expression(precedence(*operator) + 1, depth + 1)?));
        }
        Ok(Node::Chain(Box::new(first), rest))
    }

    fn operand(&mut self, depth: usize) -> Result<Node<'a>, String> {
        // An operand may be left out before `)`, as in `(a == )`.
        let Some((token, after)) = self.tokens.split_first().filter(|(token, _)| token.kind != Kind::Close) else {
            return Ok(Node::Constant(Value::Nil));
        };
        self.tokens = after;
        if let Some(text) = string(&token.kind, self.words) {
            return Ok(Node::Constant(Value::Text(text.to_owned())));
        }
        Ok(match token.kind {
            Kind::Number(number) | Kind::Time(number) => Node::Constant(Value::Number(number)),
            Kind::Bool(truth) => Node::Constant(Value::Bool(truth)),
            Kind::Prefix(prefix) => Node::Prefixed(prefix, Box::new(self.operand(depth + 1)?)),
            Kind::Open => {
                let inner = self.expression(0, depth)?;
                self.tokens = self.tokens.get(1..).unwrap_or_default();
                inner
            }
            // A method call takes all that follows as its argument.
            Kind::Field if after.first().is_some_and(|next| next.kind == Kind::Open) => {
                self.expression(0, depth)?;
                Node::Unset(token.text)
            }
            _ => Node::Unset(token.text),
        })
    }
}

use std::str::Chars;

use crate::go::{number, unicode};
use crate::time::{Location, layout};

const QUOTES: [char; 2] = ['\'', '"'];

/// A quoted string in one of these layouts is an instant.
const TIME_LAYOUTS: [&str; 12] = [
    "Mon Jan _2 15:04:05 2006",
    "Mon Jan _2 15:04:05 MST 2006",
    "Mon Jan 02 15:04:05 -0700 2006",
    "3:04PM",
    layout::RFC_3339,
    "2006-01-02",
    "2006-01-02 15:04",
    "2006-01-02 15:04:05",
    "2006-01-02 15:04:05-07:00",
    "2006-01-02T15Z0700",
    "2006-01-02T15:04Z0700",
    "2006-01-02T15:04:05Z0700",
];

const OPERATORS: [(&str, Operator); 25] = [
    (",", Operator::Comma),
    ("?", Operator::Then),
    (":", Operator::Otherwise),
    ("??", Operator::Otherwise),
    ("||", Operator::Or),
    ("&&", Operator::And),
    ("==", Operator::Equal),
    ("!=", Operator::NotEqual),
    ("<", Operator::Less),
    ("<=", Operator::LessOrEqual),
    (">", Operator::Greater),
    (">=", Operator::GreaterOrEqual),
    ("=~", Operator::Matches),
    ("!~", Operator::DoesNotMatch),
    ("&", Operator::BitAnd),
    ("|", Operator::BitOr),
    ("^", Operator::BitXor),
    ("<<", Operator::ShiftLeft),
    (">>", Operator::ShiftRight),
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("*", Operator::Multiply),
    ("/", Operator::Divide),
    ("%", Operator::Remainder),
    ("**", Operator::Power),
];

pub(super) struct Token<'a> {
    pub(super) kind: Kind,
    pub(super) text: &'a str,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Number(f64),
    Bool(bool),
    Quoted(String),
    /// In Unix seconds.
    Time(f64),
    Word(String),
    /// A word with dots, which govaluate takes for the field of a variable.
    Field,
    Prefix(Prefix),
    Infix(Operator),
    Open,
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prefix {
    Negate,
    Not,
    Complement,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Comma,
    Then,
    Otherwise,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Matches,
    DoesNotMatch,
    In,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, String> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let wants_operand = matches!(tokens.last(), None | Some(Token { kind: Kind::Infix(_) | Kind::Open, .. }));
        let mut lexer = Lexer(rest.chars());
        let kind = match lexer.token(first)? {
            Kind::Infix(Operator::Subtract) if wants_operand => Kind::Prefix(Prefix::Negate),
            kind => kind,
        };
        let after = lexer.0.as_str();
        tokens.push(Token { kind, text: &rest[..rest.len() - after.len()] });
        rest = after.trim_start();
    }
    Ok(tokens)
}

struct Lexer<'a>(Chars<'a>);

impl Lexer<'_> {
    fn token(&mut self, first: char) -> Result<Kind, String> {
        let single = match first {
            ',' => Kind::Infix(Operator::Comma),
            '(' => Kind::Open,
            ')' => Kind::Close,
            '[' => return self.enclosed(&[']']).map(Kind::Word),
            '\'' | '"' => return self.enclosed(&QUOTES).map(quoted),
            _ if is_numeric(first) => return self.number(),
            _ if unicode::is_letter(first) => return self.word(),
            _ => return self.symbol(first),
        };
        self.0.next();
        Ok(single)
    }

    fn number(&mut self) -> Result<Kind, String> {
        let (digits, number);
        if let Some(hex) = self.0.as_str().strip_prefix("0x").filter(|hex| !hex.is_empty()) {
            self.0 = hex.trim_start().chars();
            digits = self.take_while(&|c| c.is_ascii_hexdigit())?;
            number = u64::from_str_radix(&digits, 16).ok().and_then(|n| n.to_string().parse().ok());
        } else {
            digits = self.take_while(&is_numeric)?;
            number = number::parse_float(&digits);
        }
        number.map(Kind::Number).ok_or_else(|| format!("`{digits}` is not a number; put it in quotes"))
    }

    fn word(&mut self) -> Result<Kind, String> {
        let word = self.take_while(&|c| unicode::is_letter(c) || is_numeric(c) || c == '_')?;
        let is_private = |field: &str| field.starts_with(|c| unicode::upper(c) != c);
        Ok(match word.as_str() {
            "true" => Kind::Bool(true),
            "false" => Kind::Bool(false),
            "in" | "IN" => Kind::Infix(Operator::In),
            _ if word.ends_with('.') || word.split('.').skip(1).any(is_private) => {
                return Err(format!("`{word}` has a dot in it; put it in quotes"));
            }
            _ if word.contains('.') => Kind::Field,
            _ => Kind::Word(word),
        })
    }

    /// Adjacent symbols are read as one, so `==-1` is no comparison.
    fn symbol(&mut self, first: char) -> Result<Kind, String> {
        let symbol =
            self.take_while(&|c| !(unicode::is_letter_or_digit(c) || c.is_whitespace() || "()[]'\"".contains(c)))?;
        match (symbol.as_str(), OPERATORS.iter().find(|(spelling, _)| *spelling == symbol)) {
            (_, Some(&(_, operator))) => Ok(Kind::Infix(operator)),
            ("!", _) => Ok(Kind::Prefix(Prefix::Not)),
            ("~", _) => Ok(Kind::Prefix(Prefix::Complement)),
            ("=", _) => Err("`=` is not an operator; compare with `==`".to_owned()),
            ("", _) => Err(format!("`{first}` closes nothing")),
            _ => Err(format!("`{symbol}` is not an operator; put text in quotes, and spaces between operators")),
        }
    }

    fn enclosed(&mut self, ends: &[char]) -> Result<String, String> {
        let opening = self.0.next().unwrap_or_default();
        let text = self.take_while(&|c| !ends.contains(&c))?;
        self.0
            .next()
            .map(|_| text)
            .ok_or_else(|| format!("a `{opening}` is never closed; note that either kind of quote ends a string"))
    }

    /// A backslash admits the next character, whatever it is.
    fn take_while(&mut self, wanted: &dyn Fn(char) -> bool) -> Result<String, String> {
        let mut text = String::new();
        while let Some(c) = self.0.clone().next().filter(|&c| c == '\\' || wanted(c)) {
            self.0.next();
            text.push(match c {
                '\\' => self.0.next().ok_or("the condition ends with a backslash")?,
                _ => c,
            });
        }
        Ok(text)
    }
}

fn quoted(text: String) -> Kind {
    match TIME_LAYOUTS.iter().find_map(|shape| layout::parse(shape, &text, &Location::Local)) {
        Some(moment) => Kind::Time(number::to_float(moment.instant.timestamp())),
        None => Kind::Quoted(text),
    }
}

fn is_numeric(c: char) -> bool {
    unicode::is_digit(c) || c == '.'
}

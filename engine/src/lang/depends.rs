//! A task's `depends`, such as `build && (test.Succeeded || test.Skipped)`.

use std::ops::Range;

const MAX_DEPTH: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskResult {
    Succeeded,
    Failed,
    Errored,
    Skipped,
    Omitted,
    Daemoned,
    AnySucceeded,
    AllFailed,
}

impl TaskResult {
    pub(crate) const ALL: [(&'static str, Self); 8] = [
        ("Succeeded", Self::Succeeded),
        ("Failed", Self::Failed),
        ("Errored", Self::Errored),
        ("Skipped", Self::Skipped),
        ("Omitted", Self::Omitted),
        ("Daemoned", Self::Daemoned),
        ("AnySucceeded", Self::AnySucceeded),
        ("AllFailed", Self::AllFailed),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(known, _)| *known == name).map(|&(_, result)| result)
    }
}

/// `task` or `task.Result`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operand<'a> {
    pub task: &'a str,
    pub result: Option<&'a str>,
    pub range: Range<usize>,
}

/// Every word is an operand, even where the text around it is malformed: `a and b` names three tasks.
pub fn operands(source: &str) -> impl Iterator<Item = Operand<'_>> {
    let mut scanned = 0;
    std::iter::from_fn(move || {
        let start = scanned + source.as_bytes()[scanned..].iter().position(u8::is_ascii_alphanumeric)?;
        let operand = operand_at(source, start);
        scanned = operand.range.end;
        Some(operand)
    })
}

fn operand_at(source: &str, start: usize) -> Operand<'_> {
    let word = |text: &'_ str, allowed: fn(&u8) -> bool| text.bytes().take_while(allowed).count();
    let (task, rest) =
        source[start..].split_at(word(&source[start..], |&byte| byte.is_ascii_alphanumeric() || byte == b'-'));
    let result = rest.strip_prefix('.').filter(|rest| rest.starts_with(|c: char| c.is_ascii_uppercase()));
    let result = result.map(|rest| &rest[..word(rest, u8::is_ascii_alphabetic)]);
    Operand { task, result, range: start..start + task.len() + result.map_or(0, |result| result.len() + 1) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Depends<'a> {
    /// Without a result, the task must have ended well.
    Task(&'a str, Option<TaskResult>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<'a> Depends<'a> {
    /// The error is the offset at which the text stops making sense.
    pub fn parse(source: &'a str) -> Result<Self, usize> {
        let mut parser = Parser { source, at: 0 };
        let depends = parser.any(0)?;
        if source[parser.at..].trim().is_empty() { Ok(depends) } else { Err(parser.at) }
    }

    /// `None` where it hangs on a test that is undecided.
    pub fn may_hold(&self, test: &impl Fn(&str, Option<TaskResult>) -> Option<bool>) -> Option<bool> {
        let decide = |parts: &[Self], decisive: bool| {
            let mut is_decided = true;
            for part in parts {
                match part.may_hold(test) {
                    Some(holds) if holds == decisive => return Some(decisive),
                    verdict => is_decided &= verdict.is_some(),
                }
            }
            is_decided.then_some(!decisive)
        };
        match self {
            Self::Task(task, result) => test(task, *result),
            Self::Not(inner) => inner.may_hold(test).map(|holds| !holds),
            Self::All(parts) => decide(parts, false),
            Self::Any(parts) => decide(parts, true),
        }
    }
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
}

impl<'a> Parser<'a> {
    fn any(&mut self, depth: usize) -> Result<Depends<'a>, usize> {
        self.joined("||", |parser| parser.joined("&&", |parser| parser.term(depth)).map(Depends::All)).map(Depends::Any)
    }

    fn joined(
        &mut self,
        operator: &str,
        part: impl Fn(&mut Self) -> Result<Depends<'a>, usize>,
    ) -> Result<Vec<Depends<'a>>, usize> {
        let mut parts = vec![part(self)?];
        while self.take(operator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn term(&mut self, depth: usize) -> Result<Depends<'a>, usize> {
        if depth > MAX_DEPTH {
            return Err(self.at);
        }
        if self.take("!") {
            return Ok(Depends::Not(Box::new(self.term(depth + 1)?)));
        }
        if self.take("(") {
            let inner = self.any(depth + 1)?;
            return if self.take(")") { Ok(inner) } else { Err(self.at) };
        }
        let Operand { task, result, range } = operand_at(self.source, self.at);
        if task.is_empty() {
            return Err(self.at);
        }
        let result = result.map(|name| TaskResult::named(name).ok_or(self.at)).transpose()?;
        self.at = range.end;
        Ok(Depends::Task(task, result))
    }

    fn take(&mut self, token: &str) -> bool {
        self.at = self.source.len() - self.source[self.at..].trim_start().len();
        let found = self.source[self.at..].starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn and_binds_tighter_than_or() {
        let holds = |source| Depends::parse(source).unwrap().may_hold(&|task, _| Some(task == "yes")).unwrap();
        assert!(holds("yes || no && no"));
        assert!(!holds("(yes || no) && !yes.Failed"));
    }

    #[test]
    fn a_decisive_operand_settles_an_undecided_one() {
        let verdict =
            |source| Depends::parse(source).unwrap().may_hold(&|task, _| (task != "maybe").then_some(task == "yes"));
        assert_eq!(["yes || maybe", "no && maybe", "yes && maybe"].map(verdict), [Some(true), Some(false), None]);
    }

    #[test]
    fn malformed_text_still_names_its_tasks() {
        assert_eq!(Depends::parse("a-1 & b.Failed"), Err(4));
        let named: Vec<_> = operands("a-1 & b.Failed").map(|operand| (operand.task, operand.result)).collect();
        assert_eq!(named, [("a-1", None), ("b", Some("Failed"))]);
    }
}

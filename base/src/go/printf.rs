//! `fmt.Sprintf` with one integer, which reports a bad format inside its result.

use std::fmt::Write;

use super::{quoting, unicode};
use crate::limits;

/// Go reads no larger width or precision.
const MAX_WIDTH: usize = 1_000_000;

/// `None` beyond the limit on a string.
pub fn sprintf_int(format: &str, number: i64) -> Option<String> {
    let mut printer = Printer { rest: format, number, ..Printer::default() };
    while let Some((literal, rest)) = printer.rest.split_once('%') {
        printer.output.push_str(literal);
        printer.rest = rest;
        printer.directive();
        if printer.output.len() > limits::TEXT_BYTES {
            return None;
        }
    }
    printer.output.push_str(printer.rest);
    if !printer.is_used && !printer.is_indexed {
        let _ = write!(printer.output, "%!(EXTRA int={number})");
    }
    Some(printer.output)
}

#[derive(Default)]
struct Printer<'a> {
    rest: &'a str,
    output: String,
    number: i64,
    is_used: bool,
    /// A format with an index such as `%[1]d` need not use its argument.
    is_indexed: bool,
}

#[derive(Default)]
struct Style {
    flags: String,
    width: usize,
    precision: Option<usize>,
}

impl Printer<'_> {
    fn directive(&mut self) {
        let flags = self.take_while(|c| "#0+- ".contains(c));
        let mut style = Style { flags, ..Style::default() };
        let mut index = self.index();
        if self.eat('*') {
            index = index.filter(|is_valid| !is_valid);
            match self.star() {
                Some(width) => style.width = width,
                None => self.output.push_str("%!(BADWIDTH)"),
            }
            style.flags.extend((self.number < 0).then_some('-'));
        } else if let Some(width) = self.digits() {
            style.width = width;
            index = index.map(|_| false);
        }
        if self.rest.len() > 1 && self.eat('.') {
            index = index.map(|_| false);
            if self.eat('*') {
                style.precision = self.star().filter(|_| self.number >= 0);
                self.output.push_str(if style.precision.is_none() { "%!(BADPREC)" } else { "" });
            } else {
                style.precision = Some(self.digits().unwrap_or(0));
            }
        }
        let index = index.or_else(|| self.index());
        let mut characters = self.rest.chars();
        let printed = match characters.next() {
            None => "%!(NOVERB)".to_owned(),
            Some('%') => "%".to_owned(),
            Some(verb) if index == Some(false) => format!("%!{verb}(BADINDEX)"),
            Some(verb) if self.is_used => format!("%!{verb}(MISSING)"),
            Some(verb) => {
                self.is_used = true;
                style.print(verb, self.number)
            }
        };
        self.rest = characters.as_str();
        self.output.push_str(&printed);
    }

    /// Whether the index here, if there is one, names the argument.
    fn index(&mut self) -> Option<bool> {
        self.eat('[').then(|| {
            self.is_indexed = true;
            let (index, rest) = self.rest.split_once(']').unwrap_or(("", self.rest));
            self.rest = rest;
            let is_valid = index.trim_start_matches('0') == "1";
            self.is_used &= !is_valid;
            is_valid
        })
    }

    fn star(&mut self) -> Option<usize> {
        let was_used = std::mem::replace(&mut self.is_used, true);
        let size = usize::try_from(self.number.unsigned_abs()).ok()?;
        (!was_used && size <= MAX_WIDTH).then_some(size)
    }

    fn digits(&mut self) -> Option<usize> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        let size = digits.parse().ok().filter(|size| size / 10 <= MAX_WIDTH);
        if size.is_none() && !digits.is_empty() {
            self.rest = "";
        }
        size
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, wanted: fn(char) -> bool) -> String {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken.to_owned()
    }
}

impl Style {
    fn print(mut self, verb: char, number: i64) -> String {
        if matches!(verb, 'v' | 'w') {
            self.flags.retain(|flag| flag != '+');
        }
        let size = number.unsigned_abs();
        let character = u32::try_from(number).ok().and_then(char::from_u32);
        let shown = character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
        let alternate = |prefix| if self.has('#') { prefix } else { "" };
        match verb {
            'd' | 'v' => self.integer(number, "", &size.to_string()),
            'b' => self.integer(number, alternate("0b"), &format!("{size:b}")),
            'o' => self.integer(number, alternate("0"), &format!("{size:o}")),
            'O' => self.integer(number, "0o", &format!("{size:o}")),
            'x' => self.integer(number, alternate("0x"), &format!("{size:x}")),
            'X' => self.integer(number, alternate("0X"), &format!("{size:X}")),
            'c' => self.text(&shown),
            'q' if self.has('+') => self.text(&quoting::quote_with('\'', &shown, |c| matches!(c, ' '..='~'))),
            'q' => self.text(&quoting::quote_with('\'', &shown, unicode::is_printable)),
            'T' => self.text(&"int"[..self.precision.unwrap_or(3).min(3)]),
            'U' => {
                let code = zero_filled(&format!("{number:X}"), self.precision.unwrap_or(0).max(4));
                match character.filter(|&c| self.has('#') && unicode::is_printable(c)) {
                    Some(c) => self.pad(&format!("U+{code} '{c}'")),
                    None => self.pad(&format!("U+{code}")),
                }
            }
            _ => format!("%!{verb}(int={})", self.print('d', number)),
        }
    }

    fn integer(&self, number: i64, prefix: &str, digits: &str) -> String {
        if number == 0 && self.precision == Some(0) {
            return self.pad("");
        }
        let sign = if number < 0 { Some('-') } else { "+ ".chars().find(|&sign| self.has(sign)) };
        let sign = String::from_iter(sign);
        let filling = if self.fills_with_zeros() { self.width.saturating_sub(sign.len()) } else { 0 };
        let digits = zero_filled(digits, self.precision.unwrap_or(filling));
        let prefix = if prefix == "0" && digits.starts_with('0') { "" } else { prefix };
        self.pad(&format!("{sign}{prefix}{digits}"))
    }

    fn text(&self, text: &str) -> String {
        if self.fills_with_zeros() { zero_filled(text, self.width) } else { self.pad(text) }
    }

    fn pad(&self, text: &str) -> String {
        let spaces = " ".repeat(self.width.saturating_sub(text.chars().count()));
        if self.has('-') { format!("{text}{spaces}") } else { spaces + text }
    }

    fn fills_with_zeros(&self) -> bool {
        self.has('0') && !self.has('-')
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }
}

fn zero_filled(text: &str, width: usize) -> String {
    "0".repeat(width.saturating_sub(text.chars().count())) + text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_and_their_mistakes_print_as_in_go() {
        for (format, number, printed) in [
            ("shard-%03d", 7, "shard-007"),
            ("%04d", -7, "-007"),
            ("%-4d|", 7, "7   |"),
            ("%+6.3d", 7, "  +007"),
            ("%#x", 255, "0xff"),
            ("%c%%", 65, "A%"),
            ("%[1]d-%[1]b", 5, "5-101"),
            ("%s", 7, "%!s(int=7)"),
            ("%.2f", 7, "%!f(int=07)"),
            ("%d-%d", 7, "7-%!d(MISSING)"),
            ("%[2]d", 7, "%!d(BADINDEX)"),
            ("plain", 7, "plain%!(EXTRA int=7)"),
            ("%d%", 7, "7%!(NOVERB)"),
        ] {
            assert_eq!(sprintf_int(format, number).unwrap(), printed);
        }
    }
}

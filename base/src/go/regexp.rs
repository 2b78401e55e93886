//! Go's regular expressions, respelt for the `regex` crate.
//!
//! The two match alike but read differently: Go's `\w`, `\d`, `\s` and `\b` are ASCII, its classes
//! have no set operators, and a brace that starts no count is a literal.

use std::fmt::Write;

use regex::{Regex, RegexBuilder};

const MAX_REPEAT: u32 = 1000;
/// Compiling recurses, and wasm's stack is small.
const MAX_NESTING: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RegexpError {
    #[error("it is not a regular expression in Go, which has no look-around or back-references")]
    Invalid,
    #[error("it is too large to preview")]
    TooLarge,
}

pub fn compile(pattern: &str) -> Result<Regex, RegexpError> {
    let respelt = Reader(pattern).pattern().ok_or(RegexpError::Invalid)?;
    RegexBuilder::new(&respelt).nest_limit(MAX_NESTING).build().map_err(|error| match error {
        regex::Error::Syntax(message) if !message.contains("nested") => RegexpError::Invalid,
        _ => RegexpError::TooLarge,
    })
}

/// About how many steps of an expression it takes as long to compile `pattern`.
pub fn steps_to_compile(pattern: &str) -> usize {
    const MOST: usize = 900_000;
    let unicode_classes = pattern.matches("\\p").count() + pattern.matches("\\P").count();
    let counts = pattern.split(['{', ',', '}']).skip(1).filter_map(|count| count.parse().ok());
    let repeats = counts.filter(|&count| count <= MAX_REPEAT as usize).max().unwrap_or(1);
    let size = unicode_classes.saturating_mul(5000).saturating_add(pattern.len()).saturating_mul(repeats);
    500 + 10 * pattern.len() + size.min(MOST)
}

enum Atom {
    Character(char),
    Set(String),
}

impl Atom {
    fn spell(self, output: &mut String) {
        match self {
            Self::Character(c) => _ = write!(output, "\\x{{{:x}}}", u32::from(c)),
            Self::Set(set) => output.push_str(&set),
        }
    }
}

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn pattern(mut self) -> Option<String> {
        let mut output = String::new();
        while !self.0.is_empty() {
            if let Some(repetition) = self.repetition() {
                output.push_str(repetition);
                output.extend(self.eat("?").then_some('?'));
                let mut counts = repetition.split(['{', ',', '}']).filter_map(|n| n.parse().ok());
                if counts.any(|count: u32| count > MAX_REPEAT) || self.repetition().is_some() {
                    return None;
                }
                continue;
            }
            match self.next()? {
                '\\' => self.escape_outside_class(&mut output)?,
                '[' => self.class(&mut output)?,
                '(' if self.eat("?") => self.group_options(&mut output)?,
                c @ ('(' | ')' | '|' | '.' | '^' | '$') => output.push(c),
                c => Atom::Character(c).spell(&mut output),
            }
        }
        Some(output)
    }

    fn repetition(&mut self) -> Option<&'a str> {
        let is_count = |text: &str| text.parse::<u32>().is_ok_and(|n| n.to_string() == text);
        let length = match self.0.chars().next()? {
            '*' | '+' | '?' => 1,
            '{' => {
                let (counts, _) = self.0[1..].split_once('}')?;
                let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
                (is_count(least) && (most.is_empty() || is_count(most))).then_some(counts.len() + 2)?
            }
            _ => return None,
        };
        self.take(length)
    }

    fn group_options(&mut self, output: &mut String) -> Option<()> {
        if self.eat("P<") || self.eat("<") {
            let name = self.until(">")?;
            let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            return write!(output, "(?<{name}>").ok().filter(|()| is_name);
        }
        let flags = self.take(self.0.find(|c| !"imsU-".contains(c))?)?;
        let end = self.next().filter(|c| matches!(c, ':' | ')'))?;
        write!(output, "(?{flags}{end}").ok()
    }

    fn escape_outside_class(&mut self, output: &mut String) -> Option<()> {
        if self.eat("Q") {
            let quoted = self.until("\\E").or_else(|| self.take(self.0.len()))?;
            quoted.chars().for_each(|c| Atom::Character(c).spell(output));
        } else if self.0.starts_with(['A', 'z', 'b', 'B']) {
            write!(output, "(?-u:\\{})", self.next()?).ok()?;
        } else {
            self.escape()?.spell(output);
        }
        Some(())
    }

    fn class(&mut self, output: &mut String) -> Option<()> {
        output.push_str(if self.eat("^") { "[^" } else { "[" });
        loop {
            let first = self.class_atom()?;
            let is_range = matches!(first, Atom::Character(_)) && !self.0.starts_with("-]") && self.eat("-");
            first.spell(output);
            if is_range {
                output.push('-');
                self.class_atom().filter(|last| matches!(last, Atom::Character(_)))?.spell(output);
            }
            if self.eat("]") {
                output.push(']');
                return Some(());
            }
        }
    }

    fn class_atom(&mut self) -> Option<Atom> {
        const NAMES: &str = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
        if self.0.starts_with("[:") && self.0[2..].contains(":]") {
            let name = &self.until(":]").and_then(|opened| opened.get(2..))?;
            let is_known = NAMES.split(' ').any(|known| known == name.trim_start_matches('^'));
            return is_known.then(|| Atom::Set(format!("[:{name}:]")));
        }
        match self.next()? {
            '\\' => self.escape(),
            c => Some(Atom::Character(c)),
        }
    }

    fn escape(&mut self) -> Option<Atom> {
        let octal_digits = self.0.chars().take(3).take_while(|c| c.is_digit(8)).count();
        if octal_digits > 1 || self.0.starts_with('0') {
            return numbered(self.take(octal_digits)?, 8);
        }
        let letter = self.next()?;
        let negation = if letter.is_ascii_uppercase() { "^" } else { "" };
        let set = |members: &str| Some(Atom::Set(format!("[{negation}{members}]")));
        match letter {
            'd' | 'D' => set("0-9"),
            's' | 'S' => set(r"\t\n\f\r "),
            'w' | 'W' => set("0-9A-Za-z_"),
            'p' | 'P' => match self.braced_or(1)? {
                name if name.starts_with('^') => set(&format!("\\P{{{}}}", &name[1..])),
                name => set(&format!("\\p{{{name}}}")),
            },
            'x' => numbered(self.braced_or(2)?, 16),
            'a' => Some(Atom::Character('\x07')),
            'f' => Some(Atom::Character('\x0c')),
            'n' => Some(Atom::Character('\n')),
            'r' => Some(Atom::Character('\r')),
            't' => Some(Atom::Character('\t')),
            'v' => Some(Atom::Character('\x0b')),
            _ => (letter.is_ascii() && !letter.is_alphanumeric()).then_some(Atom::Character(letter)),
        }
    }

    fn braced_or(&mut self, length: usize) -> Option<&'a str> {
        if self.eat("{") { self.until("}") } else { self.take(length) }
    }

    fn next(&mut self) -> Option<char> {
        self.0.chars().next().inspect(|c| self.0 = &self.0[c.len_utf8()..])
    }

    fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let taken;
        (taken, self.0) = self.0.split_at_checked(length)?;
        Some(taken)
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let taken;
        (taken, self.0) = self.0.split_once(end)?;
        Some(taken)
    }
}

fn numbered(digits: &str, radix: u32) -> Option<Atom> {
    char::from_u32(u32::from_str_radix(digits, radix).ok()?).map(Atom::Character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_they_mean_in_go() {
        for (pattern, text, found) in [
            (r"\w+", "naïve", "na"),
            (r"\bve", "naïve", "ve"),
            (r"[^\d\s]+", "1 ٣x", "٣x"),
            ("[a&&b[]+", "&[b", "&[b"),
            ("[]a-]+", "x]-a", "]-a"),
            ("a{,2}", "aa{,2}", "a{,2}"),
            (r"\Q.*\E\<", "a.*<", ".*<"),
            (r"(?i)[[:upper:]]\101\p{^L}", "baa1", "aa1"),
        ] {
            assert_eq!(compile(pattern).unwrap().find(text).unwrap().as_str(), found);
        }
    }

    #[test]
    fn what_go_refuses_is_refused() {
        for pattern in ["a**", "a++", "(?=a)", r"(a)\1", "(?x)a", "a{1001}", "[a", r"\u0041", "*"] {
            assert_eq!(compile(pattern).err(), Some(RegexpError::Invalid), "{pattern}");
        }
    }

    #[test]
    fn deep_nesting_is_our_limit_and_not_a_mistake() {
        let pattern = "(".repeat(200) + &")".repeat(200);
        assert_eq!(compile(&pattern).err(), Some(RegexpError::TooLarge));
    }
}

//! Changes of case, and conversions between naming styles.

use crate::go::unicode::{self, lower, upper};
use crate::lang::expr::error::Fallible;
use crate::lang::expr::library::{Function, function, strings};
use crate::lang::expr::value::Type::Text;
use crate::lang::expr::value::Value;

pub(super) const FUNCTIONS: &[Function] = &[
    function("upper", &[Text], Text, strings::upper),
    function("lower", &[Text], Text, strings::lower),
    function("title", &[Text], Text, |a| {
        recase(a, |previous, c| {
            let starts_word =
                previous.is_whitespace() || (previous.is_ascii() && !previous.is_alphanumeric() && previous != '_');
            if starts_word { unicode::title(c) } else { c }
        })
    }),
    function("untitle", &[Text], Text, |a| {
        recase(a, |previous, c| if previous.is_whitespace() { lower(c) } else { c })
    }),
    function("swapcase", &[Text], Text, |a| {
        recase(a, |previous, c| match (c.is_lowercase(), previous.is_whitespace()) {
            (true, true) => unicode::title(c),
            (true, false) => upper(c),
            (false, _) => lower(c),
        })
    }),
    function("camelcase", &[Text], Text, |a| Ok(pascal_case(a[0].text()?).into())),
    function("snakecase", &[Text], Text, |a| Ok(delimited(a[0].text()?, '_').into())),
    function("kebabcase", &[Text], Text, |a| Ok(delimited(a[0].text()?, '-').into())),
];

/// Maps each character, given the one before it.
fn recase(arguments: &[Value], change: fn(char, char) -> char) -> Fallible<Value> {
    let text = arguments[0].text()?;
    Ok([' ']
        .into_iter()
        .chain(text.chars())
        .zip(text.chars())
        .map(|(previous, c)| change(previous, c))
        .collect::<String>()
        .into())
}

fn is_connector(c: char) -> bool {
    c == '-' || c == '_' || c.is_whitespace()
}

fn pascal_case(text: &str) -> String {
    let words = text.trim_start_matches(is_connector);
    let mut result = text[..text.len() - words.len()].to_owned();
    if words.is_empty() {
        // Sprig doubles the last character of a text that has no word.
        result.extend(text.chars().last());
    }
    let (mut previous, mut is_in_capitals) = (None, false);
    for c in words.chars() {
        if !is_connector(c) && previous.is_none_or(is_connector) {
            // The one connector before a word goes.
            previous.and_then(|_| result.pop());
            is_in_capitals = c.is_uppercase();
            result.push(upper(c));
        } else {
            is_in_capitals &= c.is_uppercase();
            result.push(if is_in_capitals { lower(c) } else { c });
        }
        previous = Some(c);
    }
    result
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Connector,
    Punctuation,
    Capital,
    Small,
    Number,
    Other,
}

fn class(c: char) -> Class {
    let is_ideograph = matches!(c, '\u{3400}'..='\u{4d85}' | '\u{4e00}'..='\u{9fcc}' | '\u{20000}'..='\u{2b81d}');
    match c {
        _ if is_connector(c) => Class::Connector,
        _ if c.is_uppercase() => Class::Capital,
        _ if unicode::is_letter(c) && !is_ideograph => Class::Small,
        _ if c.is_numeric() => Class::Number,
        _ if unicode::is_punctuation(c) => Class::Punctuation,
        _ => Class::Other,
    }
}

/// The class of the word that each character is in, and whether it starts that word.
fn word_marks(characters: &[char]) -> Vec<(Class, bool)> {
    let classes: Vec<_> = characters.iter().copied().map(class).collect();
    let mut marks: Vec<(Class, bool)> = Vec::new();
    for (index, &class) in classes.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| (classes[before], marks[before].0));
        marks.push(match (before, class) {
            (Some((Class::Capital | Class::Small, word)), Class::Small) => (word, false),
            // The last of a run of capitals belongs to the small letters after it.
            (_, Class::Capital) if classes.get(index + 1) == Some(&Class::Small) => (class, true),
            (Some((_, Class::Punctuation)), _) if unicode::is_punctuation(characters[index]) => {
                (Class::Punctuation, false)
            }
            (Some((previous, word)), _) if previous == class && word == class => (class, false),
            _ => (class, true),
        });
    }
    marks
}

fn delimited(text: &str, connector: char) -> String {
    let characters: Vec<_> = text.chars().collect();
    let marks = word_marks(&characters);
    let mut result = String::new();
    // A number that starts a word takes the small letters and numbers after it, as in `2xx`.
    let (mut previous, mut is_led_by_number) = (Class::Connector, false);
    for (index, (&c, &(class, starts_word))) in characters.iter().zip(&marks).enumerate() {
        if starts_word {
            let is_mark = |class| matches!(class, Class::Connector | Class::Punctuation);
            let next = marks[index + 1..].iter().find(|(_, starts_word)| *starts_word).map(|(class, _)| *class);
            let continues = is_led_by_number && matches!(class, Class::Small | Class::Number);
            let is_suffix = !continues && class == Class::Number && !is_mark(previous) && next != Some(Class::Small);
            if !(continues || is_suffix || is_mark(previous) || is_mark(class)) {
                result.push(connector);
            }
            is_led_by_number = continues || (class == Class::Number && !is_suffix);
            previous = class;
        }
        result.push(if class == Class::Connector { connector } else { lower(c) });
    }
    result
}

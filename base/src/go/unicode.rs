//! Go classes characters by general category and maps case one to one. Rust does neither.

use std::sync::LazyLock;

use regex::Regex;

use super::bytes;

type Class = LazyLock<Option<Regex>>;

static LETTER: Class = LazyLock::new(|| Regex::new(r"\pL").ok());
static DIGIT: Class = LazyLock::new(|| Regex::new(r"\p{Nd}").ok());
static PUNCTUATION: Class = LazyLock::new(|| Regex::new(r"\pP").ok());
static PRINTABLE: Class = LazyLock::new(|| Regex::new(r"[^\pC\pZ]").ok());

fn is_in(class: &Class, c: char) -> bool {
    class.as_ref().is_some_and(|class| class.is_match(c.encode_utf8(&mut [0; 4])))
}

pub fn is_letter(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_alphabetic() } else { is_in(&LETTER, c) }
}

pub fn is_digit(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_digit() } else { is_in(&DIGIT, c) }
}

pub fn is_letter_or_digit(c: char) -> bool {
    is_letter(c) || is_digit(c)
}

pub fn is_punctuation(c: char) -> bool {
    !c.is_alphanumeric() && is_in(&PUNCTUATION, c)
}

pub(super) fn is_printable(c: char) -> bool {
    if c.is_ascii() { !c.is_ascii_control() } else { is_in(&PRINTABLE, c) }
}

pub fn upper(c: char) -> char {
    let mut mapped = bytes::rune(c).to_uppercase();
    if mapped.len() == 1 { mapped.next().unwrap_or(c) } else { c }
}

pub fn lower(c: char) -> char {
    // Only `İ` becomes two characters, and Go keeps the first.
    bytes::rune(c).to_lowercase().next().unwrap_or(c)
}

pub fn title(c: char) -> char {
    match c {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        // Georgian has capitals, but does not start words with them.
        'ა'..='ჿ' => c,
        _ => upper(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_maps_one_character_to_one() {
        assert_eq!([upper('ß'), upper('é'), lower('İ'), title('ǆ')], ['ß', 'É', 'i', 'ǅ']);
    }

    #[test]
    fn classes_follow_general_categories() {
        assert!(is_letter('語') && !is_letter('Ⅳ'));
        assert!(is_digit('٣') && !is_digit('½'));
        assert!(is_punctuation('/') && !is_punctuation('+'));
        assert!(is_printable('🚀') && !is_printable('\u{a0}'));
    }
}

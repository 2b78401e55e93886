use super::WhenErrorKind::{Evaluation, NotBoolean, Syntax};
use super::*;

#[track_caller]
fn check(words: Words, expected: Result<bool, WhenErrorKind>, sources: &[&str]) {
    for source in sources {
        assert_eq!(evaluate(source, words).map_err(|error| error.kind), expected, "{source}");
    }
}

#[test]
fn words_are_strings_in_a_step() {
    check(Words::AreStrings, Ok(true), &["", "blue == 'blue'", "[light blue] != blue", r"x\-y == 'x-y'"]);
    check(Words::AreStrings, Ok(false), &["True == true", "7 == '7'"]);
}

#[test]
fn words_have_no_value_in_a_cron_workflow() {
    check(Words::AreVariables, Err(Evaluation), &["blue == blue"]);
    check(Words::AreVariables, Ok(true), &["'blue' == 'blue'", "true || blue"]);
}

#[test]
fn operators_group_from_the_left() {
    check(
        Words::AreStrings,
        Ok(true),
        &[
            "9 - 4 - 2 == 3",
            "2 ** 3 ** 2 == 64",
            "-3 ** 2 == 9",
            "1 | 2 & 2 == 2",
            "false && false || true",
            "false ? false : true",
            "v + 1500000 == 'v1.5e+06'",
            "b in (a, b) && build =~ '^bu' && build !~ x",
        ],
    );
}

#[test]
fn quoted_times_are_instants() {
    check(Words::AreStrings, Ok(true), &["'2030-01-01' == '2030-01-01T01:00:00+01:00'", "'1970-01-02' == 86400"]);
    check(Words::AreStrings, Err(Evaluation), &["'2030-01-01' =~ '^2030'"]);
}

#[test]
fn slips_that_govaluate_lets_through() {
    check(Words::AreStrings, Ok(true), &["(a != )", "(a == a) b == c"]);
}

#[test]
fn mistakes_are_told_apart() {
    check(
        Words::AreStrings,
        Err(Syntax),
        &[
            " ",
            "a = a",
            "1==-1",
            "== a",
            "a ==",
            "a b == c",
            "1.2.3 == a",
            "a.txt == a",
            "(true",
            "'it's' == a",
            "!word",
            "true || a =~ '('",
            "a =~ 'a' ? true : false",
            "a == b\\",
        ],
    );
    check(Words::AreStrings, Err(Evaluation), &["a-b == c", "'2' > 1", "a in (a)", "v1.2 == a", "1 && true"]);
    check(Words::AreStrings, Err(NotBoolean), &["yes", "1", "false ? true"]);
}

#[test]
fn size_does_not_exhaust_the_stack() {
    check(Words::AreStrings, Ok(true), &[&("true && ".repeat(50_000) + "true")]);
    check(Words::AreStrings, Err(Syntax), &[&("(".repeat(50_000) + &")".repeat(50_000))]);
}

use super::check;

#[test]
fn growth_is_capped() {
    check(
        "
        reduce(1..99, [#acc, #acc], 0) => !TooLarge
        reduce(1..99, #acc + #acc, 'a') => !TooLarge
        map(1..9999, map(1..9999, 1)) => !TooLarge
        map(1..99999, p.city matches 'a') => !TooLarge
        map(1..4000, p.city matches '                   p.        a') => !TooLarge
        map(1..99, p.city matches '\\\\pL{50}') => !TooLarge
        sprig.repeat(9999999999, 'a') => !TooLarge
        sprig.until(9999999999) => !TooLarge
        let d = {}; sprig.set(d, 'self', d) => !TooLarge
        ",
    );
}

#[test]
fn exprs_own_limit_is_a_mistake() {
    check(
        "
        1..1000000 => !Runtime
        repeat('ab', 500000) => !Runtime
        ",
    );
}

#[test]
fn nesting_fits_the_stack_of_a_wasm_module() {
    const WASM_STACK: usize = 1 << 20;
    let nested = |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let cases = move || {
        for (open, close) in [("(", ")"), ("abs(", ")"), ("", " * 1"), ("true ? ", " : 0"), ("sum([0], ", ")")] {
            check(&format!("{} => 1", nested(open, close, 60)));
            check(&format!("{} => !TooLarge", nested(open, close, 5000)));
        }
        check("let d = {}; reduce(1..9999, sprig.set(#acc, 'k', {}).k, d); 1 => 1");
    };
    std::thread::Builder::new().stack_size(WASM_STACK).spawn(cases).unwrap().join().unwrap();
}

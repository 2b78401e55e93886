use super::check;

#[test]
fn literals() {
    check(
        r#"
        [0x_ff, 0o17, 0b11, 010, 1_000, .25, 2e3] => [255,15,3,10,1000,0.25,2000]
        '\u00fc\x21\101' + `\n``` => ü!A\n`
        b'hi' => aGk=
        {z: 1, 'y': [nil], 3: true, ('a' + 'b'): '<'} => {"3":true,"ab":"\u003c","y":[null],"z":1}
        1 /* and */ + 2 // no more => 3
        "#,
    );
}

#[test]
fn malformed_text_is_a_syntax_error() {
    check(
        r"
        '\d' => !Syntax
        12abc => !Syntax
        99999999999999999999 => !Syntax
        p.city ?? 'a' + 'b' => !Syntax
        p.city | sprig.upper() => !Syntax
        map([1]) => !Syntax
        # + 1 => !Syntax
        if true { 1 } => !Syntax
        ",
    );
}

#[test]
fn precedence() {
    check(
        "
        [2 + 3 * 4, -3 ** 2, 2 ** 3 ** 2, 9 - 4 - 2, 7 / 2] => [14,-9,512,3,3.5]
        [1 < 2 < 2, 2 not in 3..5, not true or true] => [false,true,true]
        'a' + 'b' | upper() | repeat(2) => ABAB
        let x = 2; let y = x * x; if y > 9 { 'a' } else if y > 3 { 'b' } else { 'c' } => b
        false ?: 'other' => other
        ",
    );
}

#[test]
fn variables_are_nested_maps() {
    check(
        r#"
        [p.city, p['dry-run'], failed + 1, skipped, len(p), $env.retries] => ["Zürich","true",3,null,4,"1"]
        p.absent => nil
        p.absent ?? 'default' => default
        p.absent?.a.b => nil
        p.absent.a => !UnknownName("p.absent")
        p.dry-run => !UnknownName("run")
        sprig.toYaml(1) => !UnknownFunction("sprig.toYaml")
        "#,
    );
}

#[test]
fn strings_are_indexed_by_byte() {
    check(
        r#"
        [p.city[0], p.city[3:], p.city[-2:], len(p.city)] => [90,"rich","ch",6]
        [p.city[:2], p.city[:2] + p.city[2:]] => ["Z\ufffd","Zürich"]
        map(p.shards, #) => [49,50]
        [1, 2][2] => !Runtime
        "#,
    );
}

#[test]
fn operators_do_not_convert() {
    check(
        "
        p.shards + 1 => !Type
        p.shards == 12 => false
        p['dry-run'] ? 1 : 2 => !Type
        fromJSON(p.shards) % 2 => !Type
        asInt(p.shards) in ['12'] => !Type
        [1 == 1.0, [1] == [1.0], {a: 1} == {a: 1.0}, p.absent contains 'a'] => [true,true,false,false]
        1 / 0 => !Unencodable
        failed % 0 => !Runtime
        ",
    );
}

#[test]
fn the_checker_sees_branches_that_are_not_taken() {
    check(
        r##"
        true ? 1 : retries + 1 => !Type
        true ? 1 : p.shards + 1 => 1
        true || absent => !UnknownName("absent")
        true || p.city matches '(' => !Runtime
        retries == 1 => !Type
        let max = 1; max => !Type
        filter([1], #index > 0) => !UnknownName("#index")
        "##,
    );
}

#[test]
fn the_checker_does_not_see_into_calls_to_sprig() {
    check(
        r#"
        sprig.default('none', absent) => none
        toJson(absent) => !UnknownName("absent")
        "#,
    );
}

#[test]
fn constants_are_folded_before_types_matter() {
    check(
        "
        p.city && true => Zürich
        p.city && false => false
        sum([p.city, p.shards]) => Zürich12
        7 in 1..2000000 => true
        ",
    );
}

#[test]
fn a_comparison_fails_if_the_checker_misjudged_a_side() {
    check(
        "
        max(1, 2.5) == 2 => !Type
        findIndex([1], # > 1) != 0 => !Type
        max(2.5, 1) == 2 => false
        ",
    );
}

#[test]
fn a_variable_hides_a_function_of_its_name() {
    check(
        "
        type(1) => !Type
        ::type(1) => int
        ",
    );
}

use super::check;

#[test]
fn unknowns_flow_and_merge() {
    check(
        "
        upper(out.a) + p.city + out.b => ?a, b
        fromJSON(out.a).items[0] => ?a
        map(fromJSON(out.a), # + out.b) => ?a, b
        filter(['x', 'y'], # == out.a) => ?a
        out.a == 'x' ? out.b : 1 => ?a, b
        toJson(out) => ?a, b
        p[out.a] => ?a
        ",
    );
}

#[test]
fn what_does_not_depend_on_them_stays_known() {
    check(
        r#"
        [failed > 5 && out.a == 'x', failed < 5 || out.a == 'x'] => [false,true]
        [failed > 5 ? out.a : 'no', out.known ?? out.a, 'a' in out] => ["no","yes",true]
        any(['x', 'y'], # == 'x' || # == out.a) => true
        "#,
    );
}

#[test]
fn certain_mistakes_stay_mistakes() {
    check(
        "
        out.a + 1 => !Type
        out.a ? 1 : 2 => !Type
        out.a.field => !Type
        asInt(out.a) + 'Gi' => !Type
        sprig.trunc(out.a, 'abc') => !Type
        now().Year() + 'x' => !Type
        ",
    );
}

#[test]
fn possible_mistakes_do_not() {
    check(
        "
        out.a == 'x' ? p.city + 1 : 2 => ?a
        out.a == 'x' && asInt(p.city) > 1 => ?a
        fromJSON(out.a) + 1 => ?a
        ",
    );
}

#[test]
fn the_clock_and_chance_are_unknown() {
    check(
        "
        now().Format('2006') => ?now()
        sprig.date('2006', p.city) => ?now()
        sprig.randInt(0, 9) + 1 => ?sprig.randInt()
        2 ** 0.3 => ?the exact result of `**`
        sortBy(1..20, # % 2) => ?the order of equal items
        ",
    );
}

#[test]
fn what_depends_on_how_argo_was_built_is_unknown() {
    check(
        "
        date('2027-07-01').In(timezone('Europe/Berlin')).IsDST() => true
        date('2027-07-01').In(timezone('Europe/Dublin')).IsDST() => ?IsDST()
        median([duration('1s'), duration('3s')]) => ?median()
        ",
    );
}

#[test]
fn map_order_is_unknown_only_where_it_shows() {
    check(
        r#"
        keys({a: 1, b: 2})[0] => ?the order of a map's keys
        sortBy(keys({a: 1, b: 2}), len(#)) => ?the order of a map's keys
        sort(map(keys({b: 1, a: 2}), upper(#))) => ["A","B"]
        [len(keys(p)), 'city' in keys(p), sum(values({a: 1, b: 2})), keys({a: 1})] => [4,true,3,["a"]]
        "#,
    );
}

#[test]
fn a_map_that_may_have_changed_is_unknown() {
    check(
        "
        let d = {}; sprig.set(d, 'k', out.a); d => ?a
        let d = {}; out.a == 'x' ? sprig.set(d, 'k', 1) : nil; d => ?a
        ",
    );
}

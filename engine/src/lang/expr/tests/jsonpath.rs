use super::check;

#[test]
fn single_values() {
    check(
        r#"
        [jsonpath(p.pods, '$[-1].name'), jsonpath(p.pods, "$[0]['cpu']"), jsonpath(p.pods, '$.length')] => ["cache",4,3]
        jsonpath(p.pods, '$[(@.length-2)].zone') => nil
        jsonpath(p.pods, '$[0].zone') => !Runtime
        jsonpath(p.pods, '[0]') => !Runtime
        "#,
    );
}

#[test]
fn selections_drop_what_is_missing() {
    check(
        r#"
        jsonpath(p.pods, '$[*].ports[0]') => [80,6379]
        jsonpath(p.pods, '$..ports') => [80,443,6379]
        jsonpath(p.pods, '$[::-2].name') => ["cache","api"]
        jsonpath(p.pods, '$[1,7].name') => ["db"]
        jsonpath(p.pods, '$[1:][0].name') => db
        "#,
    );
}

#[test]
fn filters() {
    check(
        r#"
        jsonpath(p.pods, "$[?(@.cpu > 2 && @.name != 'api')].name") => ["cache"]
        jsonpath(p.pods, "$[?(@.name =~ '^d' || !@.spot)].name") => ["db"]
        jsonpath(p.pods, '$[?(@.ports)].name') => ["api","cache"]
        jsonpath(p.pods, '$[?(@.name == db)]') => []
        "#,
    );
}

use super::check;

#[test]
fn loops() {
    check(
        r#"
        fromJSON(p.pods) | filter(.spot) | map(.name + string(#index)) => ["api0","cache1"]
        [all(1..3, # > 0), any(1..3, # > 3), one(1..3, # > 2), none([], #), count(1..9, # % 3 == 0)] => [true,false,true,true,3]
        [find(1..5, # > 2), findLast(1..5, # < 3), findIndex(1..5, # > 9), findLastIndex(1..5, # < 3)] => [3,2,null,1]
        [sum(fromJSON(p.pods), .cpu), reduce(1..4, #acc * #), reduce([], #acc, 7)] => [9.5,24,7]
        sortBy(fromJSON(p.pods), .cpu, 'desc') | map(.name) => ["api","cache","db"]
        groupBy(1..5, # % 2)[1] => [1,3,5]
        groupBy(1..5, # % 2) => !Unencodable
        "#,
    );
}

#[test]
fn text() {
    check(
        r#"
        [trim('xax', 'x'), trimPrefix('v1', 'v'), trimSuffix('a.gz', '.gz'), upper('aß')] => ["a","1","a","Aß"]
        [split('a:b:c', ':', 2), splitAfter('a:b', ':'), split('aü', '')] => [["a","b:c"],["a:","b"],["a","ü"]]
        [replace('aaa', 'a', 'b', 2), join(['a', 'b'], '+'), indexOf(p.city, 'r')] => ["bba","a+b",3]
        string([3e6, nil, {b: 1, a: 'x'}]) => [3e+06 <nil> map[a:x b:1]]
        [toJSON({a: [1]}), fromBase64(toBase64(p.city))] => ["{\n  \"a\": [\n    1\n  ]\n}","Zürich"]
        join([1, 2]) => !Type
        fromJSON('{') => !Runtime
        "#,
    );
}

#[test]
fn numbers() {
    check(
        "
        [int('-4'), int(2.9), float('1e2'), abs(-2), ceil(1.1), floor(-1.1), round(2.5)] => [-4,2,100,2,2,-2,3]
        [max(1, [7, 2]), min(2, 0.5), mean(1, 2), median([9, 1, 4, 2])] => [7,0.5,1.5,3]
        [bitand(6, 3), bitor(6, 3), bitxor(6, 3), bitshl(1, 4), bitushr(-1, 62)] => [2,7,5,16,3]
        asInt('1.5') => !Runtime
        ",
    );
}

#[test]
fn collections() {
    check(
        r#"
        [first([]), last([1, 2]), get([1], 4), take(1..5, 2), reverse([1, 2])] => [null,2,null,[1,2],[2,1]]
        [uniq([2, 2.0, 3]), flatten([[1, [2]], 3]), concat([1], ['a']), concat([])] => [[2,3],[1,2,3],[1,"a"],null]
        [sort(['b', 'a']), toPairs({k: 1}), fromPairs([['k', 2]]).k] => [["a","b"],[["k",1]],2]
        sort([1, 'a']) => !Type
        "#,
    );
}

#[test]
fn times_and_durations() {
    check(
        r#"
        start.In(timezone('Europe/Zurich')).Add(duration('1h')).Format('15:04 MST') => 02:30 CET
        [start.Weekday().String(), start.YearDay(), start.Unix(), int(start.Month())] => ["Sunday",302,1698539400,10]
        [start.AddDate(0, 4, 1), start.Round(duration('1h'))] => ["2024-03-01T00:30:00Z","2023-10-29T01:00:00Z"]
        [(start - date('2023-10-28')).Hours(), string(duration('50s') * 3)] => [24.5,"2m30s"]
        date('1.2.2030', '2.1.2006', 'Asia/Tokyo') => 2030-02-01T00:00:00+09:00
        start.Month() == 10 => !Type
        start.Date() => !Type
        date('tomorrow') => !Runtime
        "#,
    );
}

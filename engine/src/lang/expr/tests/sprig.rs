use super::check;

#[test]
fn arguments_must_have_their_exact_types() {
    check(
        r#"
        sprig.trunc(p.shards, 'a') => !Type
        sprig.trunc(sprig.add(1, 1), 'a') => !Type
        sprig.upper('a', 'b') => !Type
        [sprig.upper(p.absent), sprig.repeat(nil, 'a')] => ["",""]
        len(sprig) => 209
        "#,
    );
}

#[test]
fn text() {
    check(
        r#"
        [sprig.trunc(-2, 'abcd'), sprig.substr(1, 9, 'abc'), sprig.abbrev(6, 'abcdefgh')] => ["cd","bc","abc..."]
        [sprig.wrap(4, 'one lengthy to do'), sprig.wrapWith(3, '/', 'abcde')] => ["one\nlengthy\nto\ndo","abc/de"]
        [sprig.nindent(1, 'a\nb'), sprig.quote(1, nil, 'x'), sprig.join('-', [1, nil, 2])] => ["\n a\n b","\"1\" \"x\"","1-2"]
        [sprig.split('.', 'a.b')._1, sprig.nospace('ü x'), sprig.dir('/a/b/'), sprig.ext('a.b')] => ["b","Ã¼x","/a/b",".b"]
        sprig.substr(3, 1, 'abcd') => !Runtime
        "#,
    );
}

#[test]
fn case() {
    check(
        r#"
        map(['XMLParser', 'code4xx', 'Top10 list'], sprig.snakecase(#)) => ["xml_parser","code_4xx","top10_list"]
        [sprig.kebabcase('myJob'), sprig.camelcase('my_JOB'), sprig.title('a-b c_d')] => ["my-job","MyJob","A-B C_d"]
        "#,
    );
}

#[test]
fn numbers() {
    check(
        r#"
        map(['017', '2.9', 'many', true], sprig.int(#)) => [15,2,0,1]
        [sprig.div(p.shards, 5), sprig.addf(0.1, 0.2), sprig.divf(2, 3), sprig.round(1.26, 1)] => [2,0.3,0.6666666666666667,1.3]
        [sprig.seq(3, 1), sprig.until(2), sprig.untilStep(9, 0, -4)] => ["3 2 1",[0,1],[9,5,1]]
        sprig.mod(1, 'x') => !Runtime
        "#,
    );
}

#[test]
fn lists_and_defaults() {
    check(
        r#"
        [sprig.chunk(2, 1..3), sprig.rest([]), sprig.slice(1..4, 1, 3)] => [[[1,2],[3]],null,[2,3]]
        [sprig.compact([0, 'a', '']), sprig.without([1, 1.0], 1), sprig.has(1, [1.0])] => [["a"],[1],false]
        [sprig.default('d', 0), sprig.coalesce('', [], 3), sprig.fromJson('{'), sprig.toRawJson('&') == '"&"'] => ["d",3,null,true]
        [sprig.typeOf(1..2), sprig.kindOf(start)] => ["[]int","struct"]
        "#,
    );
}

#[test]
fn dicts_change_in_place() {
    check(
        r#"
        let d = {a: 1}; sprig.set(d, 'b', 2); sprig.unset(d, 'a'); d => {"b":2}
        sprig.set(p, 'city', 'Bern'); p.city => Bern
        sprig.merge({a: 0, m: {x: 1}}, {a: 5, m: {x: 2, y: 3}}) => {"a":5,"m":{"x":1,"y":3}}
        sprig.mergeOverwrite({m: {x: 1, y: 1}}, {m: {x: nil}}) => {"m":{"x":null,"y":1}}
        [sprig.dig('a', 'b', 0, {a: {}}), sprig.get({}, 'a'), sprig.pick(p, 'shards')] => [0,"",{"shards":"12"}]
        "#,
    );
}

#[test]
fn patterns() {
    check(
        r#"
        sprig.regexReplaceAll('(a)(b)', 'ab', '${2}x$1y') => bx
        sprig.regexReplaceAll('a', 'a', '${x:-y} $${}') => ${x:-y} ${}
        sprig.regexReplaceAllLiteral('a', 'ab', '$0') => $0b
        [sprig.regexSplit(' *', 'a bc', -1), sprig.regexFindAll('z', 'a', -1)] => [["a","b","c"],null]
        sprig.regexMatch('(', 'a') => false
        sprig.regexFind('(', 'a') => !Runtime
        "#,
    );
}

#[test]
fn encodings() {
    check(
        r#"
        [sprig.b32dec(sprig.b32enc('hi')), sprig.b64dec('aGk')] => ["hi","illegal base64 data at input byte 0"]
        [sprig.sha1sum('abc')[:8], sprig.sha256sum('abc')[:8], sprig.adler32sum('a')] => ["a9993e36","ba7816bf","6422626"]
        "#,
    );
}

#[test]
fn dates() {
    check(
        r#"
        sprig.dateInZone('Jan 2 15:04', sprig.dateModify('-1h', start), 'Asia/Dubai') => Oct 29 03:30
        [sprig.htmlDate(86400), sprig.duration('61'), sprig.durationRound('50h')] => ["1970-01-02","1m1s","2d"]
        sprig.toDate('2006', 'soon') => 0001-01-01T00:00:00Z
        "#,
    );
}

#[test]
fn urls() {
    check(
        r#"
        let u = sprig.urlParse('S3://me@store:9/a%20b?q#f'); [u.scheme, u.hostname, u.path] => ["s3","store","/a b"]
        sprig.urlJoin({scheme: 'gs', host: 'store', path: 'a b', query: 'q'}) => gs://store/a%20b?q
        sprig.urlParse('me@store:a/b') => !Runtime
        "#,
    );
}

#[test]
fn versions() {
    check(
        r#"
        [sprig.semver('v3.1').Minor(), sprig.semver('3.1.4-rc').IncPatch()] => [1,"3.1.4"]
        map(['^0.3', '~0.3.9', '0.x', '0.1 - 0.2 || >0.3'], sprig.semverCompare(#, '0.3.5')) => [true,false,true,false]
        map(['>=1', '>=1-0'], sprig.semverCompare(#, '2.0.0-rc.1')) => [false,true]
        sprig.semverCompare('latest', '1') => !Runtime
        "#,
    );
}

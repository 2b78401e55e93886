mod builtins;
mod jsonpath;
mod language;
mod limits;
mod sprig;
mod unknowns;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::*;

const PODS: &str = r#"[
    {"name": "api", "cpu": 4, "spot": true, "ports": [80, 443]},
    {"name": "db", "cpu": 1.5, "spot": false, "zone": null},
    {"name": "cache", "cpu": 4, "spot": true, "ports": [6379]}
]"#;

struct Table {
    values: BTreeMap<&'static str, Variable>,
    read: RefCell<BTreeSet<String>>,
}

fn table() -> Table {
    let text = |text: &str| Variable::Text(text.into());
    let values = [
        ("p", text("hidden by its children")),
        ("p.city", text("Zürich")),
        ("p.shards", text("12")),
        ("p.dry-run", text("true")),
        ("p.pods", text(PODS)),
        ("retries", text("1")),
        ("failed", Variable::Int(2)),
        ("skipped", Variable::Nil),
        ("type", text("hides a function")),
        ("start", Variable::Time("2023-10-29T00:30:00Z".parse().unwrap())),
        ("out.a", Variable::Unknown("a".into())),
        ("out.b", Variable::Unknown("b".into())),
        ("out.known", text("yes")),
    ];
    Table { values: values.into(), read: RefCell::default() }
}

impl Variables for Table {
    fn get(&self, name: &str) -> Option<Variable> {
        self.values.get(name).cloned().inspect(|_| _ = self.read.borrow_mut().insert(name.to_owned()))
    }

    fn has_children(&self, prefix: &str) -> bool {
        !self.children(prefix).is_empty()
    }

    fn children(&self, prefix: &str) -> Vec<String> {
        let prefix = if prefix.is_empty() { String::new() } else { format!("{prefix}.") };
        let segments = self.values.keys().filter_map(|name| name.strip_prefix(&prefix)?.split('.').next());
        segments.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect()
    }
}

/// Each line is an expression, `=>`, and its result. An error is `!` and its kind, and an unknown
/// is `?` and its sources.
#[track_caller]
fn check(cases: &str) {
    let mut differences = Vec::new();
    for case in cases.lines().map(str::trim).filter(|case| !case.is_empty()) {
        let (source, expected) = case.rsplit_once(" => ").unwrap();
        let actual = match Expression::parse(source)
            .map(|it| it.evaluate_counting(&table(), Functions::Argo, Notation::Json, &mut 0))
        {
            Err(_) => "!Syntax".to_owned(),
            Ok(Err(error)) => format!("!{:?}", error.kind),
            Ok(Ok(Outcome::Nil)) => "nil".to_owned(),
            Ok(Ok(Outcome::Bool(truth))) => truth.to_string(),
            Ok(Ok(Outcome::Text(text) | Outcome::Json(text))) => text,
            Ok(Ok(Outcome::Unknown(sources))) => format!("?{}", sources.join(", ")),
        };
        if actual != expected {
            differences.push(format!("{case:.200}, but gave {actual}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn evaluate(source: &str, functions: Functions) -> Result<Outcome, EvalError> {
    Expression::parse(source).unwrap().evaluate_counting(&table(), functions, Notation::Json, &mut 0)
}

#[test]
fn references_are_names_and_constant_paths() {
    let source = "f(a.b['c-d'][i].e) + (g.h ?? len(j.k?.l))";
    let expression = Expression::parse(source).unwrap();
    let found: Vec<_> =
        expression.references().iter().map(|it| (it.path.as_str(), &source[it.span.clone()], it.guarded)).collect();
    assert_eq!(
        found,
        [
            ("f", "f", false),
            ("a", "a", false),
            ("a.b", "a.b", false),
            ("a.b.c-d", "a.b['c-d']", false),
            ("i", "i", false),
            ("g", "g", false),
            ("g.h", "g.h", true),
            ("j", "j", false),
            ("j.k", "j.k", true),
        ]
    );
}

#[test]
fn only_the_variables_that_are_used_are_read() {
    let table = table();
    let expression = Expression::parse("'city' in p ? p.shards : p.pods").unwrap();
    assert_eq!(
        expression.evaluate_counting(&table, Functions::Argo, Notation::Json, &mut 0),
        Ok(Outcome::Text("12".into()))
    );
    assert_eq!(Vec::from_iter(table.read.take()), ["p.city", "p.shards"]);
}

#[test]
fn argos_functions_are_absent_from_plain_expr() {
    assert!(["sprig", "sprig.trim", "asInt"].iter().all(|path| Functions::Argo.defines(path)));
    assert!(!Functions::Argo.defines("sprig.env") && !Functions::Builtin.defines("asInt"));
    let error = evaluate("asInt(retries)", Functions::Builtin).unwrap_err();
    assert_eq!(error.kind, EvalErrorKind::UnknownFunction("asInt".into()));
}

#[test]
fn outcomes_follow_the_json_of_the_result() {
    let outcomes = ["'true'", "true", "1.0", "start"].map(|it| evaluate(it, Functions::Builtin).unwrap());
    let time = Outcome::Text("2023-10-29T00:30:00Z".into());
    assert_eq!(outcomes, [Outcome::Text("true".into()), Outcome::Bool(true), Outcome::Json("1".into()), time]);
}

#[test]
fn errors_point_at_the_mistake_and_name_the_cure() {
    let source = "1 + (p.shards * 2)";
    let error = evaluate(source, Functions::Argo).unwrap_err();
    assert_eq!(&source[error.span], "p.shards * 2");
    assert!(error.message.ends_with("use asInt(...) or asFloat(...)"), "{}", error.message);
    let error = Expression::parse("a = 1").unwrap_err();
    assert_eq!(error.span, 2..3);
    assert!(error.message.ends_with("compare with `==`"), "{}", error.message);
}

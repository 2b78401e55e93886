//! An expression gives a value, or an error whose place lies in its text.

#![no_main]

use foresail_engine::lang::expr::{Expression, Notation};
use foresail_engine::lang::tags::{Dialect, Evaluator, Table, TagFaultKind};
use foresail_engine::value::Node;

libfuzzer_sys::fuzz_target!(|source: &str| {
    match Expression::parse(source) {
        Ok(expression) => assert!(expression.references().iter().all(|it| source.get(it.span.clone()).is_some())),
        Err(error) => return assert!(source.get(error.span).is_some()),
    }
    // The names that the engine's tests use, since those are the seeds.
    let scope = Table::default()
        .with("p.city", "Zürich")
        .with("p.shards", "12")
        .with("p.pods", r#"[{"name": "api", "cpu": 1.5, "ports": [80, 443], "zone": null}, {"name": "db"}]"#)
        .with("failed", 2)
        .with("out.a", Node::unknown("a"))
        .with("out.b", Node::unknown("b"));
    let evaluator = Evaluator::new(Dialect { strict: true, guards: true });
    for notation in [Notation::Json, Notation::Plain] {
        if let Err(TagFaultKind::Evaluation(error)) = evaluator.evaluate(source, &scope, notation) {
            assert!(source.get(error.span).is_some());
        }
    }
});

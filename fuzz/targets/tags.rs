//! Tags are found in order, and each pass over them records where it put what.

#![no_main]

use foresail_engine::lang::tags::{Dialect, Evaluator, Table, tags};
use foresail_engine::value::{Node, Pass};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut scanned = 0;
    for tag in tags(text) {
        assert!(scanned <= tag.range.start);
        scanned = tag.range.end;
        for tag in tag.innermost().iter().chain([&tag]) {
            assert_eq!(text[tag.range.clone()], ["{{", tag.body, "}}"].concat());
        }
    }

    let mut scope = Table::default()
        .with("item", "é{{")
        .with("workflow.name", "item")
        .with("inputs.parameters.text", text)
        .with("steps.a.outputs.result", Node::unknown("a result"));
    scope.open("workflow.outputs");
    let evaluator = Evaluator::new(Dialect { strict: text.len().is_multiple_of(2), guards: true });
    let mut lines = Node::list(text.lines());
    for pass in [Pass::Spec, Pass::Pod] {
        let Ok(after) = evaluator.pass(pass, &scope).apply(&lines) else { return };
        lines = after;
    }
    for line in lines.items() {
        line.source_of(line.str().len() / 2);
        let Some(last) = line.as_text().and_then(|text| text.rewrites().next()) else { continue };
        for replacement in &last.replacements {
            assert!(last.before.marked()[replacement.tag.clone()].starts_with("{{"));
            assert!(line.str().get(replacement.value.clone()).is_some());
        }
    }
});

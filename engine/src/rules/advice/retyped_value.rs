use crate::edit::{plain_text, quote};
use crate::model::{FieldFaultKind, Object, Template};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::source::Sources;
use crate::value::{Node, Value};

pub(super) const RULE: Rule = Rule {
    code: "retyped-value",
    explanation: "Without quotes, YAML 1.1 reads `y`, `no` and `on` as booleans, `0755` as octal, and `1.10` or a \
                  long id as a float. A parameter or a loop item then gets the respelt value: `true`, `493`, `1.1`.",
    example: "
arguments:
  parameters:
    - name: release
      value: 1.10
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    for object in findings.objects() {
        for fault in object.faults.iter().filter(|fault| &*fault.key != "description") {
            if let FieldFaultKind::Stringified(value) = &fault.kind {
                compare(sources, &fault.node, value, report);
            }
        }
        let mut items: Vec<_> = loop_items(object).collect();
        while let Some(item) = items.pop() {
            if matches!(item.value, Value::Bool(_) | Value::Int(_) | Value::Float(_)) {
                compare(sources, item, &item.to_json(), report);
            }
            items.extend(item.items().iter().chain(item.members().iter().map(|(_, value)| value)));
        }
    }
}

fn loop_items(object: &Object) -> impl Iterator<Item = &Node> {
    object.templates().flat_map(Template::calls).flat_map(|call| call.0["withItems"].items())
}

fn compare(sources: &Sources, node: &Node, value: &str, report: &mut Report) {
    let Some((span, written)) = plain_text(node, sources).filter(|(_, written)| *written != value) else { return };
    let is_boolean = node.as_bool().is_some();
    let reading = if is_boolean { "a boolean" } else { "a number" };
    let message = format!(
        "YAML reads {} as {reading}, so the value is {}. Put it in quotes to keep it as written.",
        code(written),
        code(value)
    );
    // `True` and `1.0` change in spelling only.
    let is_harmless = written.eq_ignore_ascii_case(value) || written.strip_suffix(".0") == Some(value);
    let diagnostic = if is_harmless { report.info(span, message) } else { report.warning(span, message) };
    let edit = [quote(span, sources)];
    // A condition elsewhere may count on `true`.
    if is_boolean || is_harmless {
        diagnostic.suggest("Put it in quotes", edit)
    } else {
        diagnostic.fix("Put it in quotes", edit)
    };
}

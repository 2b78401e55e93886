use crate::diagnostic::{Diagnostic, Refuser};
use crate::edit::{plain_text, quote, respell, split_into_words, wrap_in_list};
use crate::model::{FieldFault, FieldFaultKind, Setting, Shape};
use crate::rules::wording::{code, described};
use crate::rules::{Findings, Report, Rule};
use crate::source::{Edit, Sources};
use crate::value::{Quantity, Value};

pub(super) const RULE: Rule = Rule {
    code: "wrong-type",
    explanation: "A value has another type than its field. Without quotes, YAML reads `8080` as a number and `true`, \
                  `no` or `y` as booleans, and Argo converts those only in parameters. A tag can stand only where a \
                  string can.",
    example: "
entrypoint: main
templates:
  - name: main
    container:
      image: alpine
      command: [sleep, 30]
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    for (object, fault) in findings.field_faults() {
        let FieldFaultKind::WrongType { expected } = fault.kind else { continue };
        // `argo lint` stops at a wrong type even in a document that it would skip.
        let refuser = if object.setting == Setting::Document {
            Refuser::Lint
        } else {
            findings.validation.linted.first_refuser(object)
        };
        let first_key = fault.node.members().first().and_then(|(_, first)| first.origin.key());
        let place = if fault.node.origin.key().is_none() { first_key } else { None };
        let span = place.or(fault.node.place()).unwrap_or_else(|| object.place());
        offer_fix(sources, report.error(span, message(sources, fault, expected)).refused_by(refuser), fault, expected);
    }
}

fn message(sources: &Sources, FieldFault { node, key, .. }: &FieldFault, expected: Shape) -> String {
    let is_item = node.origin.key().is_none();
    let subject = if is_item { format!("An item of {}", code(key)) } else { code(key) };
    let found = match &node.value {
        Value::Map(_) => "a map".to_owned(),
        Value::List(_) => "a list".to_owned(),
        Value::Text(text) => format!("the string {}", code(text)),
        scalar => {
            let kind = if matches!(scalar, Value::Bool(_)) { "boolean" } else { "number" };
            format!(
                "the {kind} {}",
                code(plain_text(node, sources).map_or_else(|| node.to_json(), |(_, text)| text.to_owned()))
            )
        }
    };
    let cure = match (expected, &node.value) {
        (Shape::List(_), Value::Map(_)) if &**key == "steps" => {
            " Steps come in groups: start the first of each with `- - `."
        }
        (Shape::List(_), Value::Map(_)) => " Start each item with `- `.",
        (Shape::IntOrString, Value::Int(_)) => " It does not fit in 32 bits.",
        (Shape::String, Value::List(_)) if &**key == "depends" => " Join the names with `&&`, or use `dependencies`.",
        (Shape::String, Value::Map(_)) => " A text with `: ` in it needs quotes.",
        (Shape::String, Value::Bool(_) | Value::Int(_) | Value::Float(_)) => " Put it in quotes.",
        (Shape::Int | Shape::Bool | Shape::Quantity, _) if node.str().contains("{{") => {
            " Tags are replaced too late for this field; a pod's fields can take them in `podSpecPatch`."
        }
        _ => "",
    };
    format!("{subject} must be {}, and this is {found}.{cure}", described(expected))
}

fn offer_fix(
    sources: &Sources,
    diagnostic: &mut Diagnostic,
    FieldFault { node, key, .. }: &FieldFault,
    expected: Shape,
) {
    let Some(span) = node.origin.span() else { return };
    let is_bare_value = match expected {
        Shape::Int => node.as_int().is_some_and(|number| number.to_string() == node.str()),
        Shape::Bool => ["true", "false"].contains(&node.str()),
        _ => false,
    };
    match expected {
        Shape::String if plain_text(node, sources).is_some() => {
            diagnostic.fix("Put it in quotes", [quote(span, sources)]);
        }
        _ if is_bare_value && sources.text(span).starts_with(['"', '\'']) => {
            diagnostic.fix("Remove the quotes", [Edit::replace(span, node.str())]);
        }
        Shape::Quantity => {
            let meant = node.str().replace(' ', "");
            let meant = meant.trim_end_matches(['B', 'b']);
            let edit = respell(span, node.str(), meant, sources);
            if let Some(edit) = edit.filter(|_| Quantity::parse(meant).is_some() && !meant.ends_with('m')) {
                diagnostic.suggest(format!("Write {}", code(meant)), [edit]);
            }
        }
        // As one item, the whole line would be taken for the name of a program.
        Shape::List(_) if &**key == "command" && node.str().trim().contains(' ') => {
            if let Some(edit) = split_into_words(node, sources) {
                diagnostic.suggest("Make it a list of its words", [edit]);
            }
        }
        Shape::List(item) if item.is_collection() != node.members().is_empty() => {
            if let Some(edits) = wrap_in_list(node, sources) {
                diagnostic.suggest("Make it a list of one", edits);
            }
        }
        _ => {}
    }
}

use crate::lang::expr::Expression;
use crate::lang::tags::{Tag, tags};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Note};
use crate::validate::Link;
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "parameter-left-behind",
    explanation: "A template reads a workflow parameter that only its own spec declares. A `templateRef` leaves those \
                  arguments behind, and `workflow.parameters` are always the running workflow's. Declare the \
                  parameter in the caller, or make it an input of the template.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec:
  arguments: {parameters: [{name: host, value: example.com}]}
  templates:
    - name: say
      container: {image: alpine, command: [echo, "{{workflow.parameters.host}}"]}
---
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: caller}
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - - {name: greet, templateRef: {name: library, template: say}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    let facts = findings.runs.iter().filter(|run| !run.subject.kind.is_template()).flat_map(|run| &run.facts);
    let told: Vec<_> = facts
        .filter_map(|fact| {
            if let FactKind::Note(Note::LiteralTag(literal)) = &fact.kind { Some(literal.tag.as_str()) } else { None }
        })
        .collect();
    for link in findings.imports().filter(|link| link.owner.spec()["arguments"].is_set()) {
        let specs = findings.specs_of(link);
        let is_left = |name: &String| {
            let declares = |spec: &Node| spec["arguments"]["parameters"].named(name).is_some();
            declares(link.owner.spec()) && !specs.iter().any(declares)
        };
        as_called(link).each_text(&mut |holder| {
            let Some(span) = holder.origin.span().filter(|span| findings.world.context.checks(span.file)) else {
                return;
            };
            for tag in tags(holder.str()) {
                let written = &holder.str()[tag.range.clone()];
                if let Some(name) = parameters_in(&tag).into_iter().find(is_left).filter(|_| !told.contains(&written)) {
                    let message = format!(
                        "{} calls this by `templateRef`, which leaves this spec's arguments behind, so {} has no \
                         value there. Declare it in the caller, or make it an input.",
                        code(link.subject.id()),
                        code(name)
                    );
                    report.warning(sources.narrow_to(span, written), message);
                }
            }
        });
    }
}

/// The template without the inputs that the call supplies, whose own values are never read.
fn as_called(link: &Link) -> Node {
    let mut template = link.callee.clone();
    for field in ["parameters", "artifacts"] {
        let inputs = template.member_mut("inputs").member_mut(field).items_mut();
        inputs.retain(|input| link.call["arguments"][field].named(input["name"].str()).is_none());
    }
    template
}

/// The workflow parameters that a tag cannot do without.
fn parameters_in(tag: &Tag) -> Vec<String> {
    let parameter = |path: &str| path.strip_prefix("workflow.parameters.").map(str::to_owned);
    let Some(source) = tag.expression() else { return Vec::from_iter(parameter(tag.name())) };
    let Ok(expression) = Expression::parse(source) else { return Vec::new() };
    expression
        .references()
        .iter()
        .filter(|reference| !reference.guarded)
        .filter_map(|reference| parameter(&reference.path))
        .collect()
}

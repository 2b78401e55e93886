use super::{quoted, why_literal};
use crate::lang::expr::spelling;
use crate::pod::PodFault;
use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, LiteralCause, Note};
use crate::source::Edit;

pub(super) const RULE: Rule = Rule {
    code: "literal-tag",
    explanation: "A tag reaches the container as it is written. Argo leaves a tag alone when it does not know the name or \
        cannot evaluate the expression, and it replaces only one level of nested tags in each of a fixed number \
        of passes. Braces that look like another tool's, such as `{{.Digest}}`, are not reported.",
    example: r#"
arguments: {parameters: [{name: model-name, value: ranker}]}
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo], args: ["{{= upper(workflow.parameters.model-name) }}"]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let fatal: Vec<_> = findings
        .pod_faults()
        .filter_map(|(_, fault)| if let PodFault::EscapedExpression { tag, .. } = fault { Some(tag) } else { None })
        .collect();
    for met in findings.facts() {
        let FactKind::Note(Note::LiteralTag(literal)) = &met.kind else { continue };
        if fatal.contains(&&literal.tag) || met.may_be_supplied(literal) {
            continue;
        }
        // However many tags stay in a value that is nested too deeply, the mistake is its use here.
        let is_too_deep = matches!(literal.cause, LiteralCause::TooDeep);
        let place = if is_too_deep { met.place(&literal.target) } else { met.narrow(&literal.holder, &literal.tag) };
        let arrives = if is_too_deep {
            format!("The container gets {}.", quoted(&literal.target))
        } else {
            format!("`{}` reaches the container as it is written.", literal.tag)
        };
        let later = is_too_deep && literal.in_first_reconcile && !met.run.spec["workflowTemplateRef"].is_set();
        let only_first = if later { " Only the pods that start first are affected." } else { "" };
        let diagnostic = report.warning(place, format!("{arrives} {}{only_first}", why_literal(literal)));

        let (wrong, right) = match &literal.cause {
            LiteralCause::Hyphen { variable } => (variable, spelling(variable)),
            LiteralCause::Undefined { name, nearest: Some(nearest) } => (name, nearest.clone()),
            _ => continue,
        };
        let (sources, is_hyphen) = (&findings.world.sources, matches!(literal.cause, LiteralCause::Hyphen { .. }));
        let span = sources.narrow_to(place, wrong);
        // Inside single quotes, a quote of the expression's is written twice.
        let is_single_quoted = literal.holder.origin.span().is_some_and(|span| sources.text(span).starts_with('\''));
        let edit = Edit::replace(span, if is_single_quoted { right.replace('\'', "''") } else { right.clone() });
        match (sources.text(span) == wrong, is_hyphen) {
            (true, true) => diagnostic.fix(format!("Write `{right}`"), [edit]),
            (true, false) => diagnostic.suggest(format!("Write `{right}`"), [edit]),
            _ => continue,
        };
    }
}

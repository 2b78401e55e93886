use super::{sentence, why_literal};
use crate::diagnostic::Refuser;
use crate::lang::tags::TagFaultKind;
use crate::pod::PodFault;
use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Fault, Note};

pub(super) const RULE: Rule = Rule {
    code: "broken-expression",
    explanation: "An expression fails where Argo does not let it stay as text: it has a syntax error, stands in a step's \
        own fields or in an `expression` field, or is still unresolved in the pod and holds `<`, `>`, `&` or a \
        double quote. `argo lint` does not check expressions. Parameters are always strings.",
    example: r#"
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo], args: ["{{= workflow.name | upper }}"]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.tag_faults() {
        let reason = match &fault.kind {
            TagFaultKind::Syntax(error) => sentence(&error.message),
            TagFaultKind::Evaluation(error) if !met.is_trial => sentence(&error.message),
            TagFaultKind::Nil if !met.is_trial => "It gives nil; give it a fallback with `??`.".to_owned(),
            _ => continue,
        };
        met.breaks(
            report,
            Refuser::Controller,
            met.narrow(&fault.holder, &fault.tag),
            format!("This expression fails, and its node ends in an error. {reason}"),
        );
    }
    for (met, fault) in findings.faults() {
        match fault {
            Fault::NotACondition(expression) => {
                met.breaks(
                    report,
                    Refuser::Controller,
                    met.place(expression),
                    "This expression must give true or false, so its node ends in an error.",
                );
            }
            Fault::Pod(PodFault::EscapedExpression { holder, tag }) => {
                let literal = met.run.facts.iter().find_map(|fact| match &fact.kind {
                    FactKind::Note(Note::LiteralTag(literal)) if literal.tag == *tag => Some(literal),
                    _ => None,
                });
                if literal.is_none_or(|literal| !met.may_be_supplied(literal)) {
                    let reason = literal.map(why_literal).unwrap_or_default();
                    met.breaks(
                        report,
                        Refuser::Controller,
                        met.narrow(holder, tag),
                        format!("This expression is never resolved, and the pod is never made. {reason}"),
                    );
                }
            }
            _ => {}
        }
    }
}

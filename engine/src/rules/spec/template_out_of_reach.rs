use crate::model::Kind;
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "template-out-of-reach",
    explanation: "A referenced template is not among the files, so its steps and outputs are unknown and the rest is \
                  checked without them. Add its file to see it, or pass `--offline` if the cluster does not have it \
                  either.",
    example: "
workflowTemplateRef: {name: nightly}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for reference in &findings.validation.out_of_reach {
        let name = &reference["name"];
        // A run tells of the names that it works out.
        let span = name.place().filter(|span| !name.is_substituted() && findings.world.context.checks(span.file));
        if let Some(span) = span {
            report.info(
                span,
                format!(
                    "The {} {} is not among the files, so what it runs is unknown.",
                    Kind::referenced_by(reference),
                    code(name.str())
                ),
            );
        }
    }
}

use itertools::Itertools;

use crate::diagnostic::Refuser;
use crate::model::{Foreign, action_at_fault};
use crate::rules::{Findings, Report, Rule};
use crate::source::Span;

pub(super) const RULE: Rule = Rule {
    code: "unrendered-template",
    explanation: "The file is a Helm chart's or another tool's Go template, and is not YAML until it is rendered. It \
                  gets this one note and is not checked. Pipe the rendered text in, as in `helm template . | foresail \
                  preview -`.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: {{ .Release.Name }}-backup
",
    check,
};

const MESSAGE: &str = "This is a Helm or Go template, so it is not checked. Render it first, as in `helm template . | \
                       foresail preview -`.";

fn check(findings: &Findings, report: &mut Report) {
    for foreign in findings.set_aside() {
        if let Foreign::Template(span) = foreign {
            report.info(span, MESSAGE);
        }
    }
    let sources = &findings.world.sources;
    let actions = findings.documents().filter_map(|it| action_at_fault(sources.file(it.span.file), it));
    for span in actions.unique_by(|span| span.file) {
        if findings.validation.linted.has_nothing() {
            report.error(span, MESSAGE).refused_by(Refuser::Lint);
        } else {
            report.info(span, MESSAGE);
        }
        report.account_for(Span::new(span.file, 0..sources.file(span.file).text.len()));
    }
}

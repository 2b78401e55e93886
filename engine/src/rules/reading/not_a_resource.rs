use super::ARGO_KINDS;
use crate::diagnostic::{Refuser, Severity};
use crate::model::{Kind, Setting};
use crate::rules::edits::respell;
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::source::Span;
use crate::validate::nearest;

pub(super) const RULE: Rule = Rule {
    code: "not-a-resource",
    explanation: "Argo reads only documents whose `kind` is `Workflow`, `CronWorkflow`, `WorkflowTemplate` or \
                  `ClusterWorkflowTemplate`, and skips all others. Where that leaves nothing, `argo lint` fails.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: workflow
metadata: {name: wf}
spec:
  entrypoint: main
  templates:
    - name: main
      container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let world = findings.world;
    let is_only_input = findings.validation.linted.is_empty();
    let first = report.diagnostics.len();
    for root in findings.documents().filter_map(|document| document.root.as_ref()) {
        let Some(kind) = root["kind"].as_str().filter(|kind| Kind::named(kind).is_none()) else { continue };
        let is_ours = root["apiVersion"].as_str().is_none_or(|version| version.starts_with("argoproj.io/"));
        if let Some(meant) = nearest(kind, ARGO_KINDS).filter(|_| is_ours) {
            let span = root["kind"].span;
            let diagnostic = report
                .warning(span, format!("Argo skips a document of the kind {}. Did you mean `{meant}`?", code(kind)));
            if let Some(edit) = respell(&world.sources, span, kind, meant) {
                diagnostic.fix(format!("Change to `{meant}`"), [edit]);
            }
        }
    }
    for object in findings.objects() {
        match object.setting {
            // A misspelt or malformed `kind` has been reported.
            Setting::Kindless
                if object
                    .faults
                    .iter()
                    .any(|fault| fault.key.eq_ignore_ascii_case("kind") || nearest(&fault.key, ["kind"]).is_some()) => {
            }
            Setting::Kindless => {
                report.warning(
                    object.place(),
                    format!("Argo skips a document without a `kind`. Add `kind: {}`.", object.kind),
                );
            }
            Setting::ListItem if is_only_input => {
                report.warning(
                    object.place(),
                    "The `argo` CLI skips the items of a list. Make each a document of its own.",
                );
            }
            _ => {}
        }
    }
    if !is_only_input || findings.objects().any(|object| object.setting == Setting::Trigger) {
        return;
    }
    for diagnostic in &mut report.diagnostics[first..] {
        diagnostic.severity = Severity::Error;
        diagnostic.refused_by(Refuser::Lint);
    }
    let is_explained = report.diagnostics.iter().any(|diagnostic| diagnostic.refused_by == Some(Refuser::Lint));
    if let Some(file) = world.sources.files().first().filter(|_| !is_explained) {
        let message = "There is no Workflow, CronWorkflow, WorkflowTemplate or ClusterWorkflowTemplate to check. Each \
                       needs its `kind` at the top level.";
        report.error(Span::new(file.id, 0..0), message).refused_by(Refuser::Lint);
    }
}

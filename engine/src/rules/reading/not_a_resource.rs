use crate::diagnostic::{Diagnostic, Refuser, Severity};
use crate::edit::layout::{indentation, line_end};
use crate::edit::respell;
use crate::model::{Object, Setting, misspelt_kind, nearest};
use crate::rules::wording::code;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Edit, Sources, Span};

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

impl Diagnostic {
    /// Whether it says that there is nothing to check.
    pub(crate) fn is_about_no_input(&self) -> bool {
        self.code == RULE.code && self.span.range().is_empty()
    }
}

fn check(findings: &Findings, report: &mut Report) {
    let (sources, has_nothing) = (&findings.world.sources, findings.validation.linted.has_nothing());
    let (severity, refuser) =
        if has_nothing { (Severity::Error, Some(Refuser::Lint)) } else { (Severity::Warning, None) };
    for root in findings.documents().filter_map(|document| document.root.as_ref()) {
        // Curly quotes have a rule of their own.
        let Some((kind, meant)) = misspelt_kind(root).filter(|(kind, _)| !kind.starts_with(['“', '‘'])) else {
            continue;
        };
        let message = format!("Argo skips a document of the kind {}. Did you mean `{meant}`?", code(kind));
        let diagnostic = report.add(severity, root["kind"].span, message);
        diagnostic.refused_by = refuser;
        diagnostic.fix(format!("Change to `{meant}`"), respell(diagnostic.span, kind, meant, sources));
    }
    for object in findings.objects() {
        let message = match object.setting {
            Setting::Kindless if !has_faulty_kind(object) => {
                format!("Argo skips a document without a `kind`. Add `kind: {}`.", object.kind)
            }
            Setting::ListItem if has_nothing => {
                "The `argo` CLI skips the items of a list. Make each a document of its own.".to_owned()
            }
            _ => continue,
        };
        let diagnostic = report.add(severity, object.place(), message);
        diagnostic.refused_by = refuser;
        diagnostic.suggest(format!("Add `kind: {}`", object.kind), header(object, sources));
    }
    let is_explained = report.fails_lint();
    if let Some(file) =
        sources.files().first().filter(|_| has_nothing && !is_explained && findings.contents().is_some())
    {
        let message = "There is no Workflow, CronWorkflow, WorkflowTemplate or ClusterWorkflowTemplate to check. Each \
                       needs its `kind` at the top level.";
        report.error(Span::new(file.id, 0..0), message).refused_by(Refuser::Lint);
    }
}

/// The lines that a document without a `kind` lacks, where it is written one key to a line.
fn header(object: &Object, sources: &Sources) -> Option<Edit> {
    let start = object.yaml.entries().first().filter(|_| object.setting == Setting::Kindless)?.key_span.part(0..0);
    let end = line_end(start, sources);
    let has_version = object.yaml.entries().iter().any(|entry| &*entry.key == "apiVersion");
    let version = if has_version { String::new() } else { format!("apiVersion: argoproj.io/v1alpha1{end}") };
    let is_block = indentation(start, sources).is_empty() && !sources.text(object.yaml.span).starts_with('{');
    is_block.then(|| Edit::replace(start, format!("{version}kind: {}{end}", object.kind)))
}

/// A misspelt key or a malformed value, which another rule reports.
fn has_faulty_kind(object: &Object) -> bool {
    object.faults.iter().any(|fault| &*fault.key == "kind" || nearest(&fault.key, ["kind"]).is_some())
}

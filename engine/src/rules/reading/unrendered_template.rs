use itertools::Itertools;

use crate::diagnostic::{Refuser, Severity};
use crate::lang::tags::tags;
use crate::rules::{Findings, Report, Rule};
use crate::source::{Document, Sources, Span};

pub(super) const RULE: Rule = Rule {
    code: "unrendered-template",
    explanation: "The file is a Helm chart's or another tool's Go template, and is not YAML until it is rendered. It \
                  gets this one note and is not checked. Pipe the rendered text in, as in `helm template . | foresail \
                  lint -`.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata:
  name: {{ .Release.Name }}-backup
",
    check,
};

const ACTIONS: [&str; 12] =
    ["if", "else", "end", "range", "with", "define", "template", "include", "toYaml", "printf", "tpl", "required"];

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    let actions = findings.documents().filter_map(|document| action_at_fault(sources, document));
    for span in actions.unique_by(|span| span.file) {
        let message = "This is a Helm or Go template, so it is not checked. Render it first, as in `helm template . | \
                       foresail lint -`.";
        if findings.validation.linted.has_nothing() {
            report.add(Severity::Error, span, message).refused_by(Refuser::Lint);
        } else {
            report.info(span, message);
        }
        report.account_for(Span::new(span.file, 0..sources.file(span.file).text.len()));
    }
}

/// The Go action that keeps a document from being YAML. One inside a script does not.
fn action_at_fault(sources: &Sources, document: &Document) -> Option<Span> {
    let file = sources.file(document.span.file);
    let at_faults = document.faults.iter().map(|fault| file.line_at(fault.span.start()));
    let first = document.faults.first().filter(|_| document.root.is_none());
    // The parser may notice an action that stands for whole lines only further down.
    let before = first
        .map(|fault| file.text[document.span.start()..fault.span.start()].trim_end_matches(|c| c != '\n').trim_end());
    let line_before = before.map(|before| file.line_at(document.span.start() + before.len()));
    at_faults.chain(line_before).find_map(|line| {
        let tag = tags(sources.text(line)).find(|tag| is_go_action(tag.body))?;
        Some(line.part(tag.range))
    })
}

fn is_go_action(body: &str) -> bool {
    let body = body.trim_start_matches(['-', ' ']);
    body.starts_with(['.', '$', '`', '"', '/'])
        || body.split([' ', '-']).next().is_some_and(|word| ACTIONS.contains(&word))
}

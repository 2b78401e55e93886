use crate::model::{FieldFaultKind, nearest};
use crate::rules::wording::{code, nearest_or, suggest_name};
use crate::rules::{Findings, Report, Rule};
use crate::validate::Link;

pub(super) const RULE: Rule = Rule {
    code: "unused-argument",
    explanation: "A step or task passes an argument that its template does not declare. Argo drops it, so a misspelt \
                  name leaves the input at its default.",
    example: r#"
entrypoint: main
templates:
  - name: main
    steps:
      - - {name: purge, template: purge, arguments: {parameters: [{name: dry_run, value: "true"}]}}
  - name: purge
    inputs: {parameters: [{name: dry-run, default: "false"}]}
    container: {image: alpine, command: [echo]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    // Where a template has been misread, its inputs may be missing too.
    for link in findings.links().filter(|link| !is_misread(link)) {
        for field in ["parameters", "artifacts"] {
            let (arguments, inputs) = (&link.call["arguments"][field], &link.callee["inputs"][field]);
            for argument in arguments.items().iter().map(|argument| &argument["name"]) {
                let name = argument.str();
                let Some(span) =
                    argument.place().filter(|_| !argument.is_substituted() && inputs.named(name).is_none())
                else {
                    continue;
                };
                let unfilled = inputs
                    .items()
                    .iter()
                    .map(|input| input["name"].str())
                    .filter(|input| arguments.named(input).is_none());
                let meant = nearest(name, unfilled);
                let cure = nearest_or(meant, "Declare it under that template's `inputs`, or remove it.");
                let diagnostic = report.warning(
                    span,
                    format!("The template has no input called {}, so Argo drops this argument. {cure}", code(name)),
                );
                suggest_name(diagnostic, name, meant, &findings.world.sources);
            }
        }
    }
}

/// Whether a field of the called template could not be read.
fn is_misread(link: &Link) -> bool {
    let dropped = link.owner.faults.iter().filter(|fault| !matches!(fault.kind, FieldFaultKind::Stringified(_)));
    let mut places = dropped.filter_map(|fault| fault.node.place());
    link.callee.origin.span().is_some_and(|template| places.any(|place| template.contains(place)))
}

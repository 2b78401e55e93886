use crate::edit::in_quotes;
use crate::model::FieldFaultKind;
use crate::rules::{Findings, Report, Rule};
use crate::source::Edit;

pub(super) const RULE: Rule = Rule {
    code: "emptied-value",
    explanation: "A parameter's value is a map or a list. Argo takes only strings there, and uses an empty one \
                  without a word. Write it as JSON in quotes.",
    example: "
arguments:
  parameters:
    - name: regions
      value: [north, south]
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let faults = findings.objects().flat_map(|object| &object.faults);
    for fault in faults.filter(|fault| matches!(fault.kind, FieldFaultKind::Emptied)) {
        let (Some(key), Some(value)) = (fault.node.place(), fault.node.origin.span()) else { continue };
        let diagnostic = report.warning(
            key,
            "A parameter holds only strings, so Argo replaces this with an empty one. Write it as JSON in quotes.",
        );
        if !findings.world.sources.text(value).contains(['#', '&']) && fault.node.origin.key().is_some() {
            let entry = format!("{}: {}", findings.world.sources.text(key), in_quotes(&fault.node.to_json()));
            diagnostic.fix("Write it as JSON", [Edit::replace(key.to(value), entry)]);
        }
    }
}

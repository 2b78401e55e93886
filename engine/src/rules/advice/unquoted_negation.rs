use crate::edit::quote;
use crate::model::Template;
use crate::rules::{Findings, Report, Rule};
use crate::source::Span;

pub(super) const RULE: Rule = Rule {
    code: "unquoted-negation",
    explanation: "To YAML, a word that starts with `!` names a type, and is no part of the value. So `depends: \
                  !lint.Failed` is empty, and the task starts at once. Put the value in quotes.",
    example: "
entrypoint: release
templates:
  - name: release
    dag:
      tasks:
        - {name: lint, template: say}
        - name: ship
          template: say
          depends: !lint.Failed
  - name: say
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    let specs = findings
        .objects()
        .map(|object| &object.written["spec"])
        .map(|spec| spec["workflowSpec"].if_set().unwrap_or(spec));
    let calls = specs.flat_map(|spec| spec["templates"].items()).flat_map(|template| Template(template).calls());
    for key in calls.flat_map(|call| ["depends", "when"].map(|field| call.0[field].origin.key())).flatten() {
        let file = sources.file(key.file);
        let Some(rest) = file.text[key.end()..].strip_prefix(": !").filter(|rest| !rest.starts_with('!')) else {
            continue;
        };
        let value = rest.lines().next().unwrap_or_default().split(" #").next().unwrap_or_default().trim_end();
        let start = key.end() + ": ".len();
        let span = Span::new(file.id, start..start + "!".len() + value.len());
        let diagnostic = report.warning(
            span,
            "YAML takes a word that starts with `!` for a type, and drops it from the value. Put the value in quotes.",
        );
        // Inside braces, the rest of the line may hold other fields.
        if !value.contains(',') && value.matches('{').count() == value.matches('}').count() {
            diagnostic.fix("Put it in quotes", [quote(span, sources)]);
        }
    }
}

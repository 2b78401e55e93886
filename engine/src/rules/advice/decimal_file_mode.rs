use crate::edit::plain_text;
use crate::model::Template;
use crate::rules::{Findings, Report, Rule};
use crate::source::Edit;
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "decimal-file-mode",
    explanation: "An artifact's `mode` is a number, and without a leading zero it is decimal: `755` gives the \
                  permissions `1363`.",
    example: "
entrypoint: main
templates:
  - name: main
    inputs:
      artifacts:
        - {name: tool, path: /bin/tool, mode: 755, raw: {data: echo}}
    container: {image: alpine, command: [echo]}
",
    check,
};

const ALL_PERMISSIONS: i64 = 0o777;

fn check(findings: &Findings, report: &mut Report) {
    let artifacts = findings.objects().flat_map(|object| object.templates()).flat_map(Template::input_artifacts);
    let is_too_large = |mode: &&Node| mode.as_int().is_some_and(|mode| mode > ALL_PERMISSIONS);
    for mode in artifacts.map(|artifact| &artifact["mode"]).filter(is_too_large) {
        let Some((span, written)) = plain_text(mode, &findings.world.sources) else { continue };
        if written.len() == 3 && written.chars().all(|digit| digit.is_digit(8)) {
            let message = format!(
                "`{written}` is decimal, and gives the permissions `{:o}`. Write `0{written}`.",
                mode.as_int().unwrap_or_default()
            );
            report.warning(span, message).fix("Make it octal", [Edit::replace(span, format!("0{written}"))]);
        }
    }
}

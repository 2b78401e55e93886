use crate::edit::respell;
use crate::model::nearest;
use crate::rules::wording::{code, listed};
use crate::rules::{Findings, Report, Rule};
use crate::validate::{Expected, FaultKind};

pub(super) const RULE: Rule = Rule {
    code: "invalid-value",
    explanation: "A value is not one that Argo accepts in its field: an unknown policy, strategy or action, a \
                  workflow parameter outside its `enum`, a `timeout` without a unit, or a path that climbs out of its \
                  folder.",
    example: "
entrypoint: main
templates:
  - name: main
    retryStrategy: {limit: 2, retryPolicy: always}
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for fault in &findings.validation.faults {
        let value = fault.value();
        let shown = code(&value);
        let (message, meant) = match &fault.kind {
            FaultKind::NotOneOf(field, allowed) => {
                let what = if *field == "value" {
                    "in this parameter's `enum`".to_owned()
                } else {
                    format!("a valid `{field}`")
                };
                let meant = nearest(value.marked(), allowed.iter().map(|choice| &**choice));
                (format!("{shown} is not {what}. Use {}.", listed(allowed, "or")), meant.map(str::to_owned))
            }
            FaultKind::Invalid(expected) => {
                (message(*expected, &shown), (*expected == Expected::Duration).then(|| format!("{value}s")))
            }
            FaultKind::ControlCharacter(control) => (
                format!(
                    "This value holds the control character U+{:04X}, which Argo cannot substitute. Write it as an \
                     escape that the container expands.",
                    u32::from(*control)
                ),
                None,
            ),
            _ => continue,
        };
        let diagnostic = report.refusal(fault, message);
        if let Some(meant) = meant
            && let Some(edit) = respell(fault.span, value.marked(), &meant, &findings.world.sources)
        {
            let title = format!("Change to {}", code(&meant));
            if meant.eq_ignore_ascii_case(value.marked()) {
                diagnostic.fix(title, [edit])
            } else {
                diagnostic.suggest(title, [edit])
            };
        }
    }
}

fn message(expected: Expected, value: &str) -> String {
    match expected {
        Expected::Duration => format!("The timeout {value} lacks a unit. For seconds, add `s`."),
        Expected::Seconds => {
            format!("{value} is not a number of seconds. Use a whole number from 0 up, or one tag.")
        }
        Expected::Choices => "An `enum` cannot be empty. List the values, or remove it.".to_owned(),
        Expected::AbsolutePath => format!("The path {value} must start with `/`."),
        Expected::PathInsideItsFolder => format!(
            "Argo takes {value} for a path that climbs out of its folder. Write it from `/`, without `.` or `..`."
        ),
        Expected::LabelKey => format!(
            "{value} is not a valid label key. Use up to 63 letters, digits, `-`, `_` and `.`, after an optional \
             `domain/`."
        ),
        Expected::LabelValue => {
            format!("{value} is not a valid label value. Use up to 63 letters, digits, `-`, `_` and `.`.")
        }
        Expected::PodResource => "`podResources` takes only `cpu`, `memory` and `hugepages-*`. Ask for this in a \
                                  container's `resources`."
            .to_owned(),
        Expected::RealTimeValue => {
            "`resourcesDuration` is known only when a node ends. Remove `realtime`, or use `duration`.".to_owned()
        }
    }
}

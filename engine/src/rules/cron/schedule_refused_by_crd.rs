use super::rewrite;
use crate::diagnostic::{Refuser, Severity};
use crate::model::Difference;
use crate::rules::{Findings, Report, Rule};
use crate::schedule::Unit;

pub(super) const RULE: Rule = Rule {
    code: "schedule-refused-by-crd",
    explanation: "The full CRD, which is the default from Argo 4.0, takes fewer schedules than the controller: no zone \
        prefix, no fraction in `@every`, no outer spaces, and before 4.0.6 no names of days or months. `argo \
        lint` passes all these.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["CRON_TZ=Asia/Tokyo 0 9 * * *"]
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let world = findings.world;
    let severity = if world.context.full_crds { Severity::Error } else { Severity::Warning };
    for cron in findings.crons().filter(|_| world.has(Difference::FullCrds)) {
        for entry in &cron.entries {
            let (Ok(schedule), Some(place), text) = (&entry.schedule, entry.source.place(), entry.source.str()) else {
                continue;
            };
            let has_names = !text.starts_with('@') && text.contains(char::is_alphabetic);
            let (refused, cure) = match schedule.zone {
                Some(_) if cron.names_two_zones(entry) => continue,
                Some(_) => ("a zone in the schedule; use the `timezone` field".to_owned(), None),
                None if text.starts_with("@every") && text.contains(['.', '+', '-']) => {
                    ("a fraction or a sign in an interval; use a smaller unit".to_owned(), None)
                }
                None if has_names && !world.has(Difference::NamesInCrdSchedules) => {
                    (format!("names of days and months in Argo {}", world.context.version), Some(in_numbers(text)))
                }
                None if text.trim() != text || text.contains('+') => {
                    ("a plus sign, or space around a schedule".to_owned(), Some(text.trim().replace('+', "")))
                }
                None => continue,
            };
            let diagnostic =
                report.add(severity, place, format!("The full CRD refuses {refused}.")).refused_by(Refuser::Crd);
            if let Some(cure) = cure {
                diagnostic.fix(format!("Write `{cure}`"), rewrite(findings, entry.source, &cure));
            }
        }
    }
}

fn in_numbers(schedule: &str) -> String {
    let named = [Unit::Month, Unit::Weekday].into_iter().flat_map(|unit| unit.bounds().zip(unit.value_names()));
    named.fold(schedule.trim().to_lowercase(), |text, (value, name)| {
        text.replace(&name[..3].to_lowercase(), &value.to_string())
    })
}

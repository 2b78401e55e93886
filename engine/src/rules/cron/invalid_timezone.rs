use super::rewrite;
use crate::diagnostic::Refuser;
use crate::model::Difference;
use crate::rules::{Findings, Report, Rule};
use crate::time::Zone;

pub(super) const RULE: Rule = Rule {
    code: "invalid-timezone",
    explanation: "`timezone` must be an IANA name in its exact spelling, such as `Europe/Berlin`. It works as a prefix to \
        each schedule, so a schedule cannot have a `CRON_TZ=` prefix as well.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["0 9 * * *"]
  timezone: europe/berlin
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let refuser = if findings.world.has(Difference::LintedTimezone) { Refuser::Lint } else { Refuser::Controller };
    for cron in findings.crons() {
        let written = &cron.spec()["timezone"];
        if let Some(place) = written.place().filter(|_| cron.zone.is_none()) {
            let diagnostic = report
                .error(
                    place,
                    format!("`{}` is no time zone. Write an IANA name, such as `Europe/Berlin`.", written.str()),
                )
                .refused_by(refuser);
            let wanted = written.str().to_lowercase().replace(' ', "_");
            let distance = |name: &String| {
                let name = name.to_lowercase();
                strsim::damerau_levenshtein(&name, &wanted).min(if name.ends_with(&format!("/{wanted}")) {
                    1
                } else {
                    usize::MAX
                })
            };
            match Zone::names().map(|name| (distance(&name), name)).min() {
                Some((0, name)) => diagnostic.fix(format!("Write `{name}`"), rewrite(findings, written, &name)),
                Some((1 | 2, name)) if name.contains('/') => {
                    diagnostic.suggest(format!("Write `{name}`"), rewrite(findings, written, &name))
                }
                _ => diagnostic,
            };
        }
        for place in
            cron.entries.iter().filter(|entry| cron.names_two_zones(entry)).filter_map(|entry| entry.source.place())
        {
            let message = "With `timezone` set, the controller cannot read a schedule that names a zone too, and nothing fires. Remove the prefix.";
            report.error(place, message).refused_by(Refuser::Controller);
        }
    }
}

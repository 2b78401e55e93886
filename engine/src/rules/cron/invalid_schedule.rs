use super::rewrite;
use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};
use crate::schedule::translate;

pub(super) const RULE: Rule = Rule {
    code: "invalid-schedule",
    explanation: "The controller cannot read a schedule. It takes five fields, with weekdays from 0 to 6 and Sunday as 0, \
        or a descriptor such as `@daily`. It has no seconds, years, `L`, `W` or `#`, and its ranges do not wrap. \
        Argo's own UI approves some of these.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["0 9 * * 7"]
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let sources = &findings.world.sources;
    for cron in findings.crons() {
        if cron.entries.is_empty() && cron.object.written["spec"]["schedules"].as_text().is_none() {
            let place = cron.spec().origin.key().unwrap_or(cron.object.place());
            report.error(place, "A CronWorkflow needs at least one entry under `schedules`.").refused_by(Refuser::Lint);
        }
        if let Some(place) = cron.spec()["schedule"].place().filter(|_| cron.spec()["schedules"].is_set()) {
            report
                .error(place, "Argo refuses `schedule` beside `schedules`. Move it into that list.")
                .refused_by(Refuser::Lint);
        }
        for entry in &cron.entries {
            let Err(fault) = &entry.schedule else { continue };
            let Some(place) = entry.place_of(fault.range.clone(), sources) else { continue };
            let diagnostic = report
                .error(place, format!("Argo cannot read this schedule: {}.", fault.kind))
                .refused_by(Refuser::Lint);
            let translations = translate(entry.source.str());
            for translation in &translations {
                let (title, edit) = (
                    format!("Write `{}` (from {})", translation.schedule, translation.dialect),
                    rewrite(findings, entry.source, &translation.schedule),
                );
                if translations.len() == 1 {
                    diagnostic.fix(title, edit)
                } else {
                    diagnostic.suggest(title, edit)
                };
            }
        }
    }
}

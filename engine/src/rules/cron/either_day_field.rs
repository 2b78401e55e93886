use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "either-day-field",
    explanation: "When neither the day of month nor the day of week is `*`, a day needs to match only one of them. `0 10 \
        1-7 * 1` is not the first Monday: it is the first seven days, and every Monday. `*/2` and `1-31` do not \
        count as `*`.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["0 10 1-7 * 1"]
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for cron in findings.crons() {
        for entry in &cron.entries {
            let Some(fields) = entry.fields().filter(|fields| fields.matches_either_day()) else { continue };
            if fields.day.is_full() && fields.weekday.is_full() {
                continue;
            }
            if let Some(place) =
                entry.place_of(fields.day.range.start..fields.weekday.range.end, &findings.world.sources)
            {
                let message = "With both day fields set, this fires on the days that match either, not both. To need both, set one to `*` and test it in `when`.";
                report.warning(place, message);
            }
        }
    }
}

use crate::rules::{Findings, Report, Rule};
use crate::schedule::{Fields, Timing};

pub(super) const RULE: Rule = Rule {
    code: "uneven-interval",
    explanation: "A schedule does not fire at the even pace that it suggests. A step starts over with each hour or day, so \
        `*/7` leaves a gap of four minutes after minute 56. `@every` counts from whenever the controller last \
        looked at the object, which it does at least every 20 minutes.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["*/7 * * * *"]
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

/// The controller processes every CronWorkflow this often, and each time an interval starts over.
const RESYNC_MINUTES: i64 = 20;

fn check(findings: &Findings, report: &mut Report) {
    for cron in findings.crons() {
        for entry in &cron.entries {
            for field in entry
                .fields()
                .into_iter()
                .flat_map(Fields::all)
                .filter(|field| entry.source.str()[field.range.clone()].contains('/'))
            {
                if let Some(((step, gap), place)) =
                    field.uneven_step().zip(entry.place_of(field.range.clone(), &findings.world.sources))
                {
                    let unit = field.unit.name();
                    report.info(place, format!("A step of {step} does not divide evenly: the {unit} starts over at 0, after a gap of only {gap}."));
                }
            }
            if let (Ok(Timing::Every(interval)), Some(place)) =
                (entry.schedule.as_ref().map(|schedule| &schedule.timing), entry.source.place())
            {
                let reason = "An interval starts over whenever the controller looks at the object";
                if interval.num_minutes() > RESYNC_MINUTES {
                    report.warning(place, format!("{reason}, which it does every {RESYNC_MINUTES} minutes, so this one may never fire. Use five fields."));
                } else {
                    report.info(place, format!("{reason}, so its fires are estimates."));
                }
            }
        }
    }
}

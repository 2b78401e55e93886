use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "schedule-never-fires",
    explanation: "A schedule is valid, and names a date that does not exist. Beside another schedule it is worse than \
        useless: the controller's search for a missed fire then never ends.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["0 18 30 2 *"]
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for cron in findings.crons() {
        let beside = if cron.entries.len() > 1 {
            " Remove it: beside another schedule, it can make the controller loop for ever."
        } else {
            ""
        };
        let dead = cron.entries.iter().filter(|entry| entry.never_fires(findings.world.context.now));
        for place in dead.filter_map(|entry| entry.source.place()) {
            report.warning(
                place,
                format!("This schedule never fires: no date in the next five years matches it.{beside}"),
            );
        }
    }
}

use crate::rules::{Findings, Report, Rule};
use crate::schedule::{ClockChange, Disturbance};

pub(super) const RULE: Rule = Rule {
    code: "clock-change",
    explanation: "A job is set for a time that a change of the clocks skips or repeats. The controller does not make up \
        for a skipped time, and it fires twice at a repeated one. Pick another hour, or use UTC.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["30 2 * * *"]
  timezone: Europe/Berlin
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for cron in findings.crons() {
        for entry in &cron.entries {
            let tell = |ClockChange { reading, disturbance }| {
                let (time, day) = (reading.format("%R"), reading.format("%-d %B %Y"));
                match disturbance {
                    Disturbance::Skipped => format!("There is no {time} on {day}, so that fire is skipped."),
                    Disturbance::Doubled => format!("{time} comes twice on {day}, so it fires twice."),
                }
            };
            let told: Vec<_> = entry.clock_changes(findings.world.context.now).into_iter().map(tell).collect();
            if let Some((place, zone)) = entry.source.place().zip(entry.zone()).filter(|_| !told.is_empty()) {
                report.warning(
                    place,
                    format!(
                        "The clocks change in {}. {} Pick another hour to avoid that.",
                        zone.name(),
                        told.join(" ")
                    ),
                );
            }
        }
    }
}

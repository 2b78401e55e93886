use super::rewrite;
use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "invalid-cron-setting",
    explanation: "`concurrencyPolicy` is `Allow`, `Forbid` or `Replace`, and `startingDeadlineSeconds` is not negative.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["0 9 * * *"]
  concurrencyPolicy: forbid
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

const POLICIES: [&str; 3] = ["Allow", "Forbid", "Replace"];

fn check(findings: &Findings, report: &mut Report) {
    for cron in findings.crons() {
        let (policy, deadline) = (&cron.spec()["concurrencyPolicy"], &cron.spec()["startingDeadlineSeconds"]);
        if let Some(place) = policy.place().filter(|_| !POLICIES.contains(&policy.str())) {
            let diagnostic =
                report.error(place, "The policy must be `Allow`, `Forbid` or `Replace`.").refused_by(Refuser::Lint);
            if let Some(meant) = POLICIES.iter().find(|known| known.eq_ignore_ascii_case(policy.str())) {
                diagnostic.fix(format!("Write `{meant}`"), rewrite(findings, policy, meant));
            }
        }
        if let Some(place) = deadline.place().filter(|_| deadline.as_int() < Some(0)) {
            report.error(place, "The starting deadline must not be negative.").refused_by(Refuser::Lint);
        }
    }
}

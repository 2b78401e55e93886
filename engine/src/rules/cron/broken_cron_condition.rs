use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};
use crate::schedule::Gate;

pub(super) const RULE: Rule = Rule {
    code: "broken-cron-condition",
    explanation: "A CronWorkflow's `when` or `stopStrategy` cannot be evaluated, so no tick creates a Workflow. Validation \
        checks neither. `when` takes a tag such as `{{= cronworkflow.failed < 3 }}`, and \
        `stopStrategy.expression` takes no braces.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: report}
spec:
  schedules: ["0 9 * * *"]
  when: "{{cronworkflow.failed}} < 3"
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    for cron in findings.crons() {
        let gate = Gate::new(cron);
        for (field, verdict) in [("when", gate.when()), ("stopStrategy", gate.stops())] {
            if let (Err(reason), Some(place)) = (verdict, cron.spec()[field].place()) {
                let message = format!(
                    "This cannot be evaluated, so no Workflow is ever created: {}.",
                    reason.trim_end_matches('.')
                );
                report.error(place, message).refused_by(Refuser::Controller);
            }
        }
    }
}

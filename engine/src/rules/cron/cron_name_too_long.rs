use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "cron-name-too-long",
    explanation: "A CronWorkflow's name has at most 52 characters, because each Workflow is named after it with a dash and \
        ten digits. With `generateName`, the five generated characters count, and only the controller notices.",
    example: r#"
apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: customer-subscription-renewal-reminder-emails-for-emea}
spec:
  schedules: ["0 9 * * *"]
  workflowSpec: {workflowTemplateRef: {name: report}}
"#,
    check,
};

const LONGEST: usize = 52;
const GENERATED: usize = 5;

fn check(findings: &Findings, report: &mut Report) {
    for object in findings.crons().map(|cron| cron.object) {
        let (length, refuser) = match object.name() {
            "" => (object.label().len() + GENERATED, Refuser::Controller),
            name => (name.len(), Refuser::Lint),
        };
        if length > LONGEST {
            report
                .error(
                    object.place(),
                    format!("The name has {length} characters, and a CronWorkflow's may have {LONGEST}."),
                )
                .refused_by(refuser);
        }
    }
}

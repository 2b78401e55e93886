use crate::diagnostic::Diagnostic;
use crate::rules::{Findings, Report, Rule};
use crate::run::{FactKind, Note};

pub(super) const RULE: Rule = Rule {
    code: "stand-in-name",
    explanation: "With `generateName`, Kubernetes picks the last five characters of the name. The preview uses `xxxxx`, so \
        the real ids and pod names will differ. Pass `--name` to fix them. The editor picks the characters \
        itself, and submits that name. `foresail lint` gives this note only in JSON.",
    example: "
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {generateName: report-}
spec:
  entrypoint: main
  templates:
    - name: main
      container: {image: alpine, command: [echo]}
",
    check,
};

impl Diagnostic {
    /// Whether it only says that the names in a preview are not the real ones.
    pub fn is_about_stand_ins(&self) -> bool {
        self.code == RULE.code
    }
}

fn check(findings: &Findings, report: &mut Report) {
    for met in findings.facts().filter(|met| !met.is_trial) {
        if let FactKind::Note(Note::StandInName(prefix)) = &met.kind {
            let message = format!(
                "`{}` stands in for the name that Kubernetes will pick, so ids and pod names will differ. Pass `--name` to fix them.",
                met.run.name
            );
            report.info(met.place(prefix), message);
        }
    }
}

use crate::rules::{Findings, Report, Rule};

pub(super) const RULE: Rule = Rule {
    code: "workflow-priority",
    explanation: "`spec.priority` orders the workflows that wait on a parallelism limit or a lock. It never reaches a \
                  pod, so the Kubernetes scheduler does not see it. For pods, name a PriorityClass in \
                  `podPriorityClassName`.",
    example: "
priority: 10
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
",
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let is_submitted = findings.world.context.overrides.priority.is_some();
    for object in findings.objects().filter(|object| !object.spec()["podPriorityClassName"].is_set()) {
        let is_run = || findings.runs.iter().any(|run| run.subject.yaml.span == object.yaml.span);
        if let Some(span) =
            object.spec()["priority"].origin.key().or_else(|| (is_submitted && is_run()).then(|| object.place()))
        {
            report.info(
                span,
                "`priority` only orders the workflows that wait on parallelism limits and locks, and does not reach \
                 the pods. For those, set `podPriorityClassName`.",
            );
        }
    }
}

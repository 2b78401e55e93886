use crate::bind::{BindFault, ConfigMapFault, ConfigMapFaultKind, parameter_value};
use crate::diagnostic::Refuser;
use crate::rules::{Findings, Report, Rule};
use crate::run::Fault;
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "parameter-config-map",
    explanation: "A parameter or a semaphore cannot be read from its ConfigMap. The controller sees a parameter's \
        ConfigMap only if it has the label `workflows.argoproj.io/configmap-type: Parameter`. Without it, the \
        parameter's `valueFrom.default` is used, or else the run fails.",
    example: r#"
apiVersion: v1
kind: ConfigMap
metadata: {name: tuning}
data: {batch: "500"}
---
arguments: {parameters: [{name: batch, valueFrom: {configMapKeyRef: {name: tuning, key: batch}}}]}
entrypoint: main
templates:
  - name: main
    container: {image: alpine, command: [echo]}
"#,
    check,
};

const LABEL: &str = "workflows.argoproj.io/configmap-type: Parameter";

fn check(findings: &Findings, report: &mut Report) {
    for (met, fault) in findings.faults() {
        if let Fault::ConfigMap(fault) | Fault::Bind(BindFault::ConfigMap(fault)) = fault {
            met.breaks(
                report,
                Refuser::Controller,
                met.place(&fault.selector["name"]),
                format!("{}, so the run fails.", cause(fault)),
            );
        }
    }
    for run in findings.runs {
        let inputs = run.nodes.iter().map(|node| (&node.template["inputs"], &node.call));
        let sources = [(&run.spec["arguments"], Node::NULL)].into_iter().chain(inputs).flat_map(|(holder, call)| {
            holder["parameters"].items().iter().map(move |parameter| (&parameter["valueFrom"], call))
        });
        for (source, call) in sources.filter(|(it, _)| it["default"].is_set() && it["configMapKeyRef"].is_set()) {
            let without_default =
                parameter_value(findings.world, &run.namespace, &source.clone().without("default"), &mut Vec::new());
            if let Err(fault @ ConfigMapFault { kind: ConfigMapFaultKind::Unlabelled, .. }) = without_default
                && let Some(place) = fault.selector["name"].place()
            {
                report.warning(
                    findings.place_in(run, call, place),
                    format!("{}, so the default is used.", cause(&fault)),
                );
            }
        }
    }
}

fn cause(ConfigMapFault { selector, kind }: &ConfigMapFault) -> String {
    let name = selector["name"].str();
    match kind {
        ConfigMapFaultKind::Absent => format!("There is no ConfigMap `{name}`"),
        ConfigMapFaultKind::NoSuchKey => format!("The ConfigMap `{name}` has no key `{}`", selector["key"].str()),
        ConfigMapFaultKind::Unlabelled => {
            format!("The controller does not see the ConfigMap `{name}` without the label `{LABEL}`")
        }
    }
}

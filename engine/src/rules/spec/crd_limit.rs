use crate::diagnostic::{Refuser, Severity};
use crate::edit::{plain_text, quote};
use crate::model::{Difference, FieldFaultKind, Location, Object, Template};
use crate::rules::{Findings, Report, Rule};
use crate::value::Node;

pub(super) const RULE: Rule = Rule {
    code: "crd-limit",
    explanation: "The full CRDs, which Argo installs by default from 4.0, refuse more than `argo lint` does: over 200 \
                  templates, 200 tasks in a DAG, 500 input parameters or 100 metrics, a `parallelism` below 1, a tag \
                  as a resource's `action`, and an artifact with two locations. These are warnings, and errors under \
                  `--full-crds`. That flag also reports unquoted parameter values, which `kubectl` sends as they are.",
    example: r#"
arguments: {parameters: [{name: verb, value: get}]}
entrypoint: main
templates:
  - name: main
    resource: {action: "{{workflow.parameters.verb}}", flags: [pods]}
"#,
    check,
};

fn check(findings: &Findings, report: &mut Report) {
    let world = findings.world;
    let (severity, verdict) = match world.context.full_crds {
        true => (Severity::Error, "The cluster's CRD refuses"),
        false if world.has(Difference::FullCrds) => (Severity::Warning, "A cluster with the full CRDs refuses"),
        false => return,
    };
    for object in findings.objects() {
        for (node, what) in excesses(object) {
            report
                .add(severity, node.place().unwrap_or_else(|| object.place()), format!("{verdict} {what}."))
                .refused_by(Refuser::Crd);
        }
        let stringified = object.faults.iter().filter(|fault| matches!(fault.kind, FieldFaultKind::Stringified(_)));
        for (span, _) in
            stringified.filter(|_| world.context.full_crds).filter_map(|fault| plain_text(&fault.node, &world.sources))
        {
            let message =
                format!("{verdict} a value that is no string, unless the `argo` CLI converts it. Put it in quotes.");
            report
                .warning(span, message)
                .refused_by(Refuser::Crd)
                .fix("Put it in quotes", [quote(span, &world.sources)]);
        }
    }
}

fn excesses(object: &Object) -> Vec<(&Node, String)> {
    let spec = object.spec();
    let mut lists = vec![(&spec["templates"], 200, "templates"), (&spec["metrics"]["prometheus"], 100, "metrics")];
    let mut found = Vec::new();
    for Template(template) in object.templates() {
        lists.extend([
            (&template["dag"]["tasks"], 200, "tasks in a DAG"),
            (&template["inputs"]["parameters"], 500, "input parameters"),
            (&template["metrics"]["prometheus"], 100, "metrics"),
        ]);
        let action = &template["resource"]["action"];
        found.extend(
            action.str().contains("{{").then(|| (action, "a tag as `action`. Write the action out".to_owned())),
        );
        let artifacts = template["inputs"]["artifacts"].items().iter().chain(template["outputs"]["artifacts"].items());
        let second_stores = artifacts.filter_map(|artifact| Location(artifact).stores().nth(1));
        found.extend(second_stores.map(|store| (store, "an artifact with two locations. Keep one".to_owned())));
    }
    let limits = object.templates().map(|template| template.0).chain([spec]).map(|holder| &holder["parallelism"]);
    found.extend(
        limits
            .filter(|limit| limit.as_int().is_some_and(|limit| limit < 1))
            .map(|limit| (limit, "a `parallelism` below 1".to_owned())),
    );
    let long = lists.into_iter().filter(|(list, most, _)| list.items().len() > *most);
    found.extend(long.map(|(list, most, what)| {
        (list, format!("more than {most} {what}, and here are {}. Split them up", list.items().len()))
    }));
    found
}

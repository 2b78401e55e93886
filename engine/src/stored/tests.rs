use expect_test::expect;

use super::*;
use crate::model::{Ending, Version};
use crate::source::read_embedded;
use crate::testing::{context, world_in};
use crate::value::{Layer, Node, yaml_text};

fn tree(yaml: &str) -> Node {
    Node::from_yaml(&read_embedded(yaml).root.unwrap(), Layer::Workflow)
}

fn template(spec: &str) -> Node {
    tree(&format!("{{kind: WorkflowTemplate, metadata: {{name: a}}, spec: {{{spec}}}}}"))
}

fn paths(edits: Vec<FieldEdit>) -> String {
    edits.into_iter().map(|edit| edit.path).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_stored_workflow_loses_what_the_cluster_added_and_nothing_else() {
    let stored = tree(
        "
kind: Workflow
metadata:
  annotations: {workflows.argoproj.io/pod-name-format: v2}
  generateName: job-
  labels: {phase: one, workflows.argoproj.io/phase: Failed}
  managedFields: [{manager: argo}]
  name: job-x
  resourceVersion: '7'
spec:
  arguments: {}
  templates:
    - container: {image: a, name: '', resources: {}, env: [{name: A, value: ''}]}
      inputs: {}
      metadata: {}
      name: main
      retryStrategy: {}
    - {name: wait, suspend: {}, fromNextRelease: {metadata: {}}}
    - {name: loop, steps: [[{arguments: {}, name: a, template: main, withItems: [{name: '', inputs: {}}]}]]}
  entrypoint: main
  shutdown: Stop
status: {phase: Failed}",
    );
    expect![[r#"
        kind: Workflow
        metadata:
          generateName: job-
          labels:
            phase: one
        spec:
          entrypoint: main
          templates:
          - name: main
            container:
              image: a
              env:
              - name: A
                value: ""
            retryStrategy: {}
          - name: wait
            suspend: {}
            fromNextRelease:
              metadata: {}
          - name: loop
            steps:
            - - name: a
                template: main
                withItems:
                - name: ""
                  inputs: {}
    "#]]
    .assert_eq(&yaml_text(&manifest(&stored)));
}

#[test]
fn an_update_keeps_what_the_cluster_added_and_drops_what_the_user_deleted() {
    let live = tree(
        "
metadata:
  resourceVersion: '7'
  labels: {theirs: a, deleted: b, edited: c}
  annotations: {cronworkflows.argoproj.io/last-used-schedule: new}
status: {succeeded: 3}",
    );
    let stale = "annotations: {cronworkflows.argoproj.io/last-used-schedule: old}";
    let before = tree(&format!("metadata: {{labels: {{deleted: b, edited: c}}, {stale}}}"));
    let sent = tree(&format!("metadata: {{labels: {{edited: d}}, {stale}}}"));
    expect![[r#"
        metadata:
          labels:
            theirs: a
            edited: d
          annotations:
            cronworkflows.argoproj.io/last-used-schedule: new
          resourceVersion: "7"
        status:
          succeeded: 3
    "#]]
    .assert_eq(&yaml_text(&updated(&live, &sent, &before)));
}

#[test]
fn the_servers_round_trip_is_no_edit() {
    let written =
        template("templates: [{name: a, container: {image: a}}], arguments: {parameters: [{name: p, value: 1}]}");
    let stored = template(
        "arguments: {parameters: [{name: p, value: '1'}]},
         templates: [{name: a, inputs: {}, metadata: {}, container: {name: '', image: a, resources: {}}}]",
    );
    assert_eq!(paths(edits(&stored, &written, Version::default())), "");
}

#[test]
fn only_the_changes_that_an_update_touches_are_undone() {
    let seen = template("priority: 1, tolerations: [{key: a}]");
    let live = template("priority: 2, tolerations: [{key: a}, {key: theirs}]");
    for (sent, expected) in [
        ("priority: 1, tolerations: [{key: a}]", "spec.priority spec.tolerations"),
        ("priority: 3, tolerations: [{key: a}, {key: theirs}]", "spec.priority"),
        ("priority: 2, parallelism: 5, tolerations: [{key: ours}, {key: theirs}]", ""),
    ] {
        assert_eq!(paths(undone(&seen, &live, &template(sent), Version::default())), expected, "{sent}");
    }
}

#[test]
fn a_manager_is_known_by_its_marks() {
    for (metadata, expected) in [
        (
            "annotations: {argocd.argoproj.io/tracking-id: a}, labels: {app.kubernetes.io/managed-by: Helm}",
            Some("Argo CD"),
        ),
        ("managedFields: [{manager: argocd-controller}]", Some("Argo CD")),
        ("labels: {helm.toolkit.fluxcd.io/name: a}, annotations: {meta.helm.sh/release-name: a}", Some("Flux")),
        ("labels: {app.kubernetes.io/managed-by: Helm}", Some("Helm")),
        ("labels: {helm: a}, managedFields: [{manager: kubectl}]", None),
    ] {
        assert_eq!(manager(&tree(&format!("metadata: {{{metadata}}}"))), expected, "{metadata}");
    }
}

#[test]
fn a_runs_pods_give_assumptions() {
    let workflow = tree(
        "
metadata: {name: wf}
status:
  nodes:
    1: {name: wf, type: Steps, phase: Failed}
    2: {name: 'wf[0].a', type: Pod, phase: Succeeded, outputs: {exitCode: '0', result: '', parameters: [{name: n1, value: '2'}]}}
    3: {name: 'wf[1].b', type: Pod, phase: Failed, outputs: {exitCode: '3'}}
    4: {name: 'wf[1].c', type: Pod, phase: Running}
    5: {name: 'wf[1].d', type: Pod, phase: Succeeded, outputs: {exitCode: '0'}}",
    );
    let found: Vec<_> = outcomes(&workflow).collect();
    let [(first, a), (second, b)] = &found[..] else { panic!("{found:?}") };
    assert_eq!((&**first, a.result.as_deref(), &*a.parameters["n1"]), ("[0].a", Some(""), "2"));
    assert_eq!((&**second, b.ending, b.exit_code), ("[1].b", Ending::Failed, Some(3)));
}

#[test]
fn a_change_to_one_step_can_be_taken_over_beside_a_change_to_another() {
    let steps =
        |a: &str, b: &str| template(&format!("templates: [{{name: m, steps: [[{{name: {a}}}], [{{name: {b}}}]]}}]"));
    let undone = |sent| paths(undone(&steps("a", "b"), &steps("theirs", "b"), &sent, Version::default()));
    assert_eq!(undone(steps("a", "ours")), "spec.templates[m].steps");
    assert_eq!(undone(steps("theirs", "ours")), "");
}

#[test]
fn a_run_has_the_templates_that_it_kept_and_todays_others() {
    let today =
        "kind: WorkflowTemplate\nmetadata: {name: lib}\nspec: {templates: [{name: used, daemon: true}, {name: later}]}";
    let workflow = tree(
        "
metadata: {name: wf, namespace: default}
spec: {workflowTemplateRef: {name: top}}
status:
  storedWorkflowTemplateSpec: {entrypoint: kept, shutdown: Stop, workflowTemplateRef: {name: top}}
  storedTemplates: {namespaced/lib/used: {name: used}, cluster/gone/a: {name: a}, local/wf/b: {name: b}}",
    );
    let objects = as_run(&workflow, &world_in(context(), today).catalog);
    assert_eq!(
        objects.iter().map(|object| object["spec"].to_json()).collect::<Vec<_>>(),
        [
            r#"{"entrypoint":"kept"}"#,
            r#"{"templates":[{"name":"later"},{"name":"used"}]}"#,
            r#"{"templates":[{"name":"a"}]}"#
        ]
    );
}

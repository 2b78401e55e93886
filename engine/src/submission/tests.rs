use expect_test::{Expect, expect};

use super::*;
use crate::analyze;
use crate::model::Context;
use crate::testing::{context, world_in};
use crate::value::yaml_text;

const TEMPLATE: &str = "
kind: WorkflowTemplate
metadata: {name: job}
spec: {entrypoint: main, templates: [{name: main, suspend: {}}]}";

/// The text's first run, and its world.
fn previewed(text: &str, overrides: Overrides) -> (Run, World) {
    let mut analysis = analyze(world_in(Context { overrides, name_suffix: Some("k7x2p".into()), ..context() }, text));
    (analysis.runs.remove(0), analysis.world)
}

fn parameter(name: &str, value: &str) -> Overrides {
    Overrides { parameters: vec![(name.into(), value.into())], ..Overrides::default() }
}

fn check_command(text: &str, overrides: Overrides, expected: &Expect) {
    let (run, world) = previewed(text, overrides);
    expected.assert_eq(&command(&run, &world));
}

/// Also checks that the copy runs the same nodes with the same commands, and needs no other file.
fn check_copy(text: &str, overrides: Overrides, expected: &Expect) {
    let (run, world) = previewed(text, overrides);
    let copy = yaml_text(&self_contained(&run, &world));
    expected.assert_eq(&copy);
    let outline = |run: &Run| {
        let line = |node: &crate::run::RunNode| {
            let name = node.name.marked().replacen(&run.name, "", 1);
            format!("{name} {:?} {}", node.phase, node.template["container"].to_json())
        };
        run.nodes.iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(outline(&previewed(&copy, Overrides::default()).0), outline(&run));
}

#[test]
fn a_workflow_is_sent_with_its_overrides_and_a_whole_name() {
    let text = "kind: Workflow\nmetadata: {generateName: job-, uid: old}\nspec: {arguments: {parameters: [{name: a, value: 1}]}}\nstatus: {phase: Failed}";
    let (run, world) = previewed(text, Overrides { priority: Some(10), ..parameter("b", "2") });
    let sent = submitted(&run.subject, &world);
    assert_eq!(sent["metadata"].to_json(), r#"{"generateName":"job-","namespace":"default","name":"job-k7x2p"}"#);
    assert_eq!(
        sent["spec"].to_json(),
        r#"{"arguments":{"parameters":[{"name":"b","value":"2"},{"name":"a","value":1}]},"priority":10}"#
    );
    assert!(!sent["status"].is_set());
    assert_eq!(sent, started(&run, &world));
}

#[test]
fn a_cron_workflow_passes_the_labels_on_to_its_runs() {
    let text =
        "kind: CronWorkflow\nmetadata: {name: job}\nspec: {schedules: ['@daily'], workflowSpec: {entrypoint: a}}";
    let (run, world) =
        previewed(text, Overrides { labels: vec![("team".into(), "data".into())], ..Overrides::default() });
    assert_eq!(submitted(&run.subject, &world)["spec"]["workflowMetadata"].to_json(), r#"{"labels":{"team":"data"}}"#);
}

#[test]
fn a_stored_parameter_keeps_its_place_and_its_declaration() {
    let text = "
kind: CronWorkflow
metadata: {name: job}
spec:
  schedules: ['@daily']
  workflowSpec:
    entrypoint: main
    arguments:
      parameters:
        - {name: day, value: mon}
        - {name: size, value: s, enum: [s, m], description: How much}
        - {name: zone, valueFrom: {configMapKeyRef: {name: settings, key: zone}}}
    templates: [{name: main, container: {image: a, command: ['{{workflow.parameters.json}}']}}]";
    let parameters = [("new", "1"), ("zone", "b"), ("size", "m")].map(|(name, value)| (name.into(), value.into()));
    let overrides = Overrides { parameters: parameters.into(), keeps_declarations: true, ..Overrides::default() };
    let (run, world) = previewed(text, overrides);
    let stored = concat!(
        r#"[{"name":"day","value":"mon"},{"name":"size","value":"m","enum":["s","m"],"description":"How much"},"#,
        r#"{"name":"zone","value":"b"},{"name":"new","value":"1"}]"#
    );
    assert_eq!(submitted(&run.subject, &world)["spec"]["workflowSpec"]["arguments"]["parameters"].to_json(), stored);
    assert_eq!(run.nodes[0].template["container"]["command"].items()[0].str(), stored);
    assert!(command(&run, &world).starts_with("argo submit - <<"));
}

#[test]
fn a_template_is_submitted_by_its_name() {
    let overrides = Overrides { priority: Some(-1), ..parameter("say", "it's $(date)") };
    check_command(
        TEMPLATE,
        overrides,
        &expect![[
            r#"argo submit --from workflowtemplate/job -n default --name job-k7x2p --priority -1 -p "say=it's "'$(date)'"#
        ]],
    );
}

#[test]
fn what_has_no_flag_goes_in_the_manifest() {
    let overrides = Overrides { pod_priority_class: Some("EOF".into()), ..parameter("a", "1") };
    check_command(
        TEMPLATE,
        overrides,
        &expect![[r"
            argo submit -n default --name job-k7x2p -p 'a=1' - <<'EOF_'
            apiVersion: argoproj.io/v1alpha1
            kind: Workflow
            metadata:
              generateName: job-
              labels:
                workflows.argoproj.io/workflow-template: job
              namespace: default
              name: job-k7x2p
            spec:
              workflowTemplateRef:
                name: job
              podPriorityClassName: EOF
            EOF_"]],
    );
}

#[test]
fn a_control_character_never_reaches_the_terminal() {
    check_command(
        TEMPLATE,
        parameter("a", "\u{1b}[201~\rdate"),
        &expect![[r#"
            argo submit - <<'EOF'
            apiVersion: argoproj.io/v1alpha1
            kind: Workflow
            metadata:
              generateName: job-
              labels:
                workflows.argoproj.io/workflow-template: job
              namespace: default
              name: job-k7x2p
            spec:
              workflowTemplateRef:
                name: job
              arguments:
                parameters:
                - name: a
                  value: "\u001B[201~\rdate"
            EOF"#]],
    );
}

#[test]
fn templates_are_copied_with_all_that_they_call() {
    let text = "
kind: ClusterWorkflowTemplate
metadata: {name: base.v2}
spec:
  templates:
    - {name: main, container: {image: base, command: [deep]}}
    - {name: unused, suspend: {}}
---
kind: WorkflowTemplate
metadata: {name: lib}
spec:
  templates:
    - name: work
      dag:
        tasks:
          - {name: near, template: main, hooks: {exit: {template: tidy}}}
          - {name: far, templateRef: {name: base.v2, template: main, clusterScope: true}}
    - {name: main, container: {image: lib, command: [near]}}
    - {name: tidy, container: {image: lib, command: [tidy]}}
---
entrypoint: main
hooks: {exit: {templateRef: {name: lib, template: tidy}}}
templates:
  - name: main
    steps: [[{name: a, templateRef: {name: lib, template: work}}, {name: b, templateRef: {name: lib, template: main}}]]
";
    check_copy(
        text,
        Overrides::default(),
        &expect![[r"
        apiVersion: argoproj.io/v1alpha1
        kind: Workflow
        metadata:
          generateName: wf-once-
          namespace: default
        spec:
          entrypoint: main
          hooks:
            exit:
              template: tidy
          templates:
          - name: main
            steps:
            - - name: a
                template: work
              - name: b
                template: lib-main
          - name: tidy
            container:
              image: lib
              command:
              - tidy
          - name: work
            dag:
              tasks:
              - name: near
                template: lib-main
                hooks:
                  exit:
                    template: tidy
              - name: far
                template: base-v2-main
          - name: lib-main
            container:
              image: lib
              command:
              - near
          - name: base-v2-main
            container:
              image: base
              command:
              - deep
    "]],
    );
}

#[test]
fn a_referenced_spec_is_joined_with_the_overrides() {
    let text = "
kind: WorkflowTemplate
metadata: {name: job}
spec:
  entrypoint: main
  arguments: {parameters: [{name: day, value: mon, enum: [mon]}, {name: size, value: 3}]}
  templates:
    - {name: main, steps: [[{name: a, templateRef: {name: job, template: say}}]]}
    - {name: say, container: {image: job, command: ['{{workflow.parameters.day}}']}}
---
kind: CronWorkflow
metadata: {name: nightly}
spec: {schedules: ['@daily'], workflowSpec: {workflowTemplateRef: {name: job}}}
";
    check_copy(
        text,
        parameter("day", "tue"),
        &expect![[r#"
        apiVersion: argoproj.io/v1alpha1
        kind: Workflow
        metadata:
          generateName: nightly-once-
          namespace: default
          annotations:
            workflows.argoproj.io/scheduled-time: "2027-01-16T00:00:00Z"
        spec:
          entrypoint: main
          arguments:
            parameters:
            - name: day
              value: tue
            - name: size
              value: "3"
          templates:
          - name: main
            steps:
            - - name: a
                template: say
          - name: say
            container:
              image: job
              command:
              - '{{workflow.parameters.day}}'
    "#]],
    );
}

//! What the tags in a container come to.

use super::RunPhase::{Error, Succeeded};
use super::case;

const CHAIN: &str = r#"arguments:
  parameters:
  - {name: a, value: "{{workflow.name}}"}
  - {name: b, value: "{{workflow.parameters.a}}"}
  - {name: c, value: "{{workflow.parameters.b}}"}
templates:
- {name: main, steps: [[{name: first, template: use}], [{name: second, template: use}]]}
- {name: use, container: {image: a, command: [b], args: ["{{workflow.parameters.b}}", "{{workflow.parameters.c}}"]}}"#;

#[test]
fn the_first_reconcile_resolves_less_far() {
    case().check(CHAIN, Succeeded, &["Steps", "[0].first > wf {{workflow.name}}", "[1].second > wf wf"]);
}

#[test]
fn a_pod_that_waits_for_a_slot_is_not_in_the_first_reconcile() {
    let spec = format!("parallelism: 1\n{}", CHAIN.replace("}], [{", "}, {"));
    case().check(&spec, Succeeded, &["Steps", "[0].first > wf {{workflow.name}}", "[0].second > wf wf"]);
}

#[test]
fn under_a_reference_every_reconcile_starts_afresh() {
    let template: String = CHAIN.lines().flat_map(|line| ["  ", line, "\n"]).collect();
    let spec = format!(
        "kind: WorkflowTemplate\nmetadata: {{name: lib}}\nspec:\n{template}---\nworkflowTemplateRef: {{name: lib}}\ntemplates:"
    );
    case().check(&spec, Succeeded, &["Steps", "[0].first > wf {{workflow.name}}", "[1].second > wf {{workflow.name}}"]);
}

#[test]
fn variables_have_their_values() {
    let spec = r#"priority: 4
workflowMetadata: {labels: {team: data}}
templates:
- name: main
  steps:
  - [{name: a, say("{{workflow.namespace}} {{workflow.priority}} {{workflow.labels.team}} {{workflow.creationTimestamp.d}} [{{workflow.status}}]")}]
  - [{name: b, say("{{steps.a.id}} {{workflow.status}} {{pod.name}}")}]"#;
    case().check(
        spec,
        Succeeded,
        &["Steps", "[0].a > default 4 data 15 []", "[1].b > wf-3986212215 Running wf-say-2760215211"],
    );
}

#[test]
fn a_parameter_comes_from_a_labelled_config_map_or_its_default() {
    let spec = |labels| {
        format!(
            "kind: ConfigMap\nmetadata: {{name: c, labels: {{{labels}}}}}\ndata: {{k: stored}}\n---\nentrypoint: say
arguments: {{parameters: [{{name: text, valueFrom: {{default: fallback, configMapKeyRef: {{name: c, key: k}}}}}}]}}\ntemplates:"
        )
    };
    case().check(&spec("workflows.argoproj.io/configmap-type: Parameter"), Succeeded, &["> stored"]);
    case().check(&spec(""), Succeeded, &["> fallback"]);
}

#[test]
fn outputs_rise_through_templates_and_global_names() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: inner, template: inner}]
  - [{name: use, say("{{steps.inner.outputs.parameters.loud}} {{workflow.outputs.parameters.shared}}")}]
- name: inner
  steps: [[{name: e, template: emit}]]
  outputs:
    parameters:
    - {name: loud, globalName: shared, valueFrom: {expression: upper(steps.e.outputs.parameters.out)}}"#;
    let case = case().assuming("template:emit", r#"{"parameters": {"out": "hi"}}"#);
    case.check(spec, Succeeded, &["Steps", "[0].inner Steps", "[0].inner[0].e", "[1].use > HI HI"]);
}

#[test]
fn a_field_that_substitution_empties_is_unset() {
    let spec = r#"arguments: {parameters: [{name: class, value: ""}]}
podPriorityClassName: system-node-critical
templates:
- {name: main, priorityClassName: "{{workflow.parameters.class}}", container: {image: a, command: [b]}}"#;
    case().check_pod(spec, "spec/priority", "2000001000");
}

#[test]
fn a_value_remembers_the_passes_that_made_it() {
    let run = case().run(CHAIN);
    let argument = &run.nodes[2].pod.as_ref().unwrap()["spec"]["containers"].named("main").unwrap()["args"].items()[0];
    let stages: Vec<_> = argument.as_text().unwrap().rewrites().map(|rewrite| rewrite.before.marked()).collect();
    assert_eq!(stages, ["{{workflow.name}}", "{{workflow.parameters.a}}", "{{workflow.parameters.b}}"]);
}

#[test]
fn a_global_output_is_unknown_if_its_step_may_not_run() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: flip, template: emit}]
  - [{name: set, template: set, when: "{{steps.flip.outputs.parameters.out}} == heads"}]
  - [{name: use, say("{{workflow.outputs.parameters.g}}")}]
- {name: set, container: {image: a, command: [b]}, outputs: {parameters: [{name: g, globalName: g, value: fixed}]}}"#;
    let nodes = ["Steps", "[0].flip", "[1].set ?", "[2].use > ⟦workflow.outputs.parameters.g⟧"];
    case().check(spec, Succeeded, &nodes);
    let heads = case().assuming("template:emit", r#"{"parameters": {"out": "heads"}}"#);
    heads.check(spec, Succeeded, &["Steps", "[0].flip", "[1].set", "[2].use > fixed"]);
}

#[test]
fn only_a_dag_around_it_exports_the_outputs_of_a_dag() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: a, template: CALLED}]
  - [{name: use, say("{{workflow.outputs.parameters.g}}")}]
- {name: outer, dag: {tasks: [{name: i, template: inner}]}}
- name: inner
  dag: {tasks: [{name: e, template: emit}]}
  outputs: {parameters: [{name: g, globalName: g, valueFrom: {expression: "'made'"}}]}"#;
    let used = |called, json| case().check_pod(&spec.replace("CALLED", called), "spec/containers/main/args", json);
    used("inner", r#"["{{workflow.outputs.parameters.g}}"]"#);
    used("outer", r#"["made"]"#);
}

#[test]
fn a_cache_key_takes_only_letters_digits_and_hyphens() {
    let spec = "templates:
- {name: main, memoize: {key: KEY, cache: {configMap: {name: c}}}, container: {image: a, command: [b]}}";
    assert_eq!(case().run(&spec.replace("KEY", "build-1")).phase, Succeeded);
    assert_eq!(case().run(&spec.replace("KEY", "build-1.2")).phase, Error);
}

#[test]
fn what_no_reader_takes_ends_in_error() {
    let phase =
        |fields| case().run(&format!("templates:\n- name: main\n  container:\n    image: a\n    {fields}")).phase;
    assert_eq!(phase("workingDir: {{workflow.name}}"), Error);
    assert_eq!(phase("workingDir: [a]"), Error);
    // Only a strict reader refuses these.
    assert_eq!(phase("image: b"), Succeeded);
    assert_eq!(phase("workingDirectory: a"), Succeeded);
}

#[test]
fn an_output_takes_the_result_of_its_expression_as_go_prints_it() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: inner, template: inner}]
  - [{name: use, say("{{steps.inner.outputs.parameters.out}}")}]
- name: inner
  steps: [[{name: e, template: emit}]]
  outputs: {parameters: [{name: out, valueFrom: {expression: "EXPRESSION"}}]}"#;
    for (expression, printed) in [
        ("4000000 / 2", "2e+06"),
        ("4000000 + 2", "4000002"),
        ("duration('90m')", "1h30m0s"),
        ("date('2024-01-02')", "2024-01-02 00:00:00 +0000 UTC"),
        ("[1, 'a', nil, {b: true}]", "[1 a <nil> map[b:true]]"),
        ("groupBy([1, 2], # % 2)", "map[0:[2] 1:[1]]"),
        ("1 / 0", "+Inf"),
    ] {
        let used = format!("[1].use > {printed}");
        let nodes = ["Steps", "[0].inner Steps", "[0].inner[0].e", &used];
        case().check(&spec.replace("EXPRESSION", expression), Succeeded, &nodes);
    }
}

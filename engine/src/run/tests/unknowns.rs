//! What only a run can know, and how assumptions settle it.

use super::RunPhase::{Error, Succeeded, Unknown};
use super::{Case, case};
use crate::model::Context;
use crate::run::Phase;
use crate::testing::context;

const BRANCHES: &str = r#"templates:
- name: main
  dag:
    tasks:
    - {name: a, template: emit}
    - {name: b, depends: a, when: "{{tasks.a.outputs.result}} == 1", say("s3://{{tasks.a.outputs.parameters.out}}/x")}
    - {name: either, template: say, depends: b.Succeeded || b.Skipped}
    - {name: only, template: say, depends: b.Succeeded}"#;

#[test]
fn a_condition_on_an_unknown_casts_doubt_only_where_it_matters() {
    case().check(
        BRANCHES,
        Succeeded,
        &["DAG", ".a", ".b ? > s3://⟦tasks.a.outputs.parameters.out⟧/x", ".either", ".only ?"],
    );
}

#[test]
fn an_assumption_settles_the_branches() {
    case().assuming("wf.a", r#"{"result": "2"}"#).check(
        BRANCHES,
        Succeeded,
        &["DAG", ".a", ".b Skipped", ".either", ".only Omitted"],
    );
}

#[test]
fn a_loop_over_an_unknown_shows_one_sample() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: a, template: emit}]
  - [{name: each, withParam: "{{steps.a.outputs.result}}", say("{{item.id}} {{= item.size > 1 }}")}]"#;
    case().check(spec, Succeeded, &["Steps", "[0].a", "[1].each(0:⟦item⟧) ? > ⟦item.id⟧ ⟦item.size⟧"]);
}

#[test]
fn recursion_on_an_unknown_is_folded() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: a, template: emit}]
  - [{name: again, template: main, when: "{{steps.a.outputs.result}} == wait"}]"#;
    case().check(spec, Succeeded, &["Steps", "[0].a", "[1].again Unknown ?"]);
}

#[test]
fn a_template_out_of_reach_leaves_the_rest_previewed() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: a, templateRef: {name: elsewhere, template: t}}]
  - [{name: b, say("{{steps.a.outputs.parameters.any}}")}]"#;
    case().check(spec, Unknown, &["Steps", "[0].a Unknown ?", "[1].b > ⟦steps.a.outputs.parameters.any⟧"]);
    case().assuming("wf[0].a", r#"{"parameters": {"any": "1"}}"#).check(
        spec,
        Unknown,
        &["Steps", "[0].a Unknown ?", "[1].b > 1"],
    );
}

#[test]
fn an_unknown_value_in_a_patch_stays_in_its_place_and_an_unknown_patch_casts_doubt() {
    let spec = |patch| {
        format!(
            "arguments: {{parameters: [{{name: p}}]}}\ntemplates:\n- {{name: main, podSpecPatch: '{patch}', container: {{image: a, command: [b]}}}}"
        )
    };
    let in_place = spec(r#"{"containers": [{"name": "main", "args": ["{{workflow.parameters.p}}"]}]}"#);
    case().check(&in_place, Succeeded, &["> ⟦workflow.parameters.p⟧"]);
    case().check(&spec("{{workflow.parameters.p}}"), Succeeded, &["?"]);
}

#[test]
fn a_large_loop_is_previewed_in_part() {
    let spec = "templates:\n- {name: main, steps: [[{name: a, template: say, withSequence: {count: 1000000}}]]}";
    let run = Case(Context { node_limit: 50, ..context() }).run(spec);
    assert_eq!((run.is_truncated, run.phase, run.nodes.len()), (true, Unknown, 50));
    assert!(run.nodes.iter().all(|node| node.phase == Phase::Succeeded));
    let skipped = spec.replace("template: say", "template: say, when: '{{item}} < 0'");
    assert_eq!(Case(Context { node_limit: 50, ..context() }).run(&skipped).nodes.len(), 50);
}

#[test]
fn a_loop_that_just_fits_is_previewed_whole() {
    let spec = "templates:\n- {name: main, steps: [[{name: a, template: say, withSequence: {count: 45}}]]}";
    let run = Case(Context { node_limit: 50, ..context() }).run(spec);
    assert_eq!((run.is_truncated, run.phase, run.nodes.len()), (false, Succeeded, 47));
}

#[test]
fn a_node_that_the_work_does_not_reach_again_has_no_known_phase() {
    let text = "x".repeat(20_000);
    let spec =
        format!("templates:\n- {{name: main, steps: [[{{name: a, say(\"{text}\"), withSequence: {{count: 400}}}}]]}}");
    let run = Case(Context { node_limit: 500, ..context() }).run(&spec);
    let left_running: Vec<_> = run.nodes.iter().filter(|node| node.phase == Phase::Running).collect();
    assert!(!left_running.is_empty() && left_running.iter().all(|node| node.phase_in_words() == "Not known"));
}

#[test]
fn pods_are_counted_as_far_as_they_are_known() {
    for (second, count) in [
        ("template: say", "2 pods"),
        ("template: say, when: '{{steps.a.outputs.result}} == 1'", "1 to 2 pods"),
        ("template: say, withParam: '{{steps.a.outputs.result}}'", "at least 1 pod"),
        ("template: say, withParam: '{{steps.a.outputs.result}}', when: '{{item}} == 1'", "at least 1 pod"),
        ("template: main, when: '{{steps.a.outputs.result}} == 1'", "at least 1 pod"),
        ("templateRef: {name: far, template: away}", "at least 1 pod"),
    ] {
        let spec =
            format!("templates:\n- {{name: main, steps: [[{{name: a, template: emit}}], [{{name: b, {second}}}]]}}");
        assert_eq!(case().run(&spec).pods_in_words(), count, "{second}");
    }
    assert_eq!(case().run("workflowTemplateRef: {name: far}\ntemplates:").pods_in_words(), "an unknown number of pods");
    let retried = "templates:\n- {name: main, container: {image: a, command: [b]}, \
                   retryStrategy: {limit: 3, expression: 'asInt(lastRetry.exitCode) > 1'}}";
    assert_eq!(case().assuming("*", r#"{"phase": "Failed"}"#).run(retried).pods_in_words(), "at least 1 pod");
}

#[test]
fn a_value_that_argo_cannot_decode_ends_the_run_and_leaves_its_pod_shown() {
    let run =
        case().run("templates:\n- {name: main, container: {image: a, command: [b], env: [{name: C, value: 80}]}}");
    assert_eq!((run.phase, run.nodes[0].pod.is_some()), (Error, true));
    assert_eq!(run.pods_in_words(), "1 pod shown");
}

#[test]
fn parameters_that_contain_themselves_do_not_grow_without_bound() {
    let spec = r#"arguments: {parameters: [{name: a, value: "{{workflow.parameters.a}}{{workflow.parameters.a}}"}]}
templates:
- {name: main, steps: [[{name: wait, template: emit}], [{name: use, say("{{workflow.parameters.a}}")}]]}"#;
    case().check(spec, Succeeded, &["Steps", "[0].wait", "[1].use > ⟦too large to preview⟧"]);
    let slower = spec.replacen("{{workflow.parameters.a}}", "x", 1);
    case().check(&slower, Succeeded, &["Steps", "[0].wait", "[1].use > ⟦a parameter that contains itself⟧"]);
}

#[test]
fn a_parameter_that_contains_itself_leaves_the_others_known() {
    let spec = r#"arguments: {parameters: [{name: a, value: "{{workflow.parameters.a}}x"}, {name: b, value: see workflow.parameters}]}
templates:
- {name: main, steps: [[{name: wait, template: emit}], [{name: use, say("{{workflow.parameters.b}}")}]]}"#;
    case().check(spec, Succeeded, &["Steps", "[0].wait", "[1].use > see workflow.parameters"]);
}

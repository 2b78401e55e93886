//! Which nodes come to be, and how they end.

use super::RunPhase::{Error, Failed, Stuck, Succeeded};
use super::case;
use crate::run::NodeKind;
use crate::run::{Entry, run};
use crate::testing::{context, world_in};
use crate::validate::validate;

const FAILS: &str = r#"{"phase": "Failed", "exitCode": 3}"#;

#[test]
fn a_failed_step_stops_later_groups_unless_it_is_excused() {
    let spec = |rest| {
        format!(
            "templates:\n- name: main\n  steps:\n  - [{{name: a, template: say{rest}}}, {{name: b, template: say}}]\n  - [{{name: c, say(\"{{{{steps.a.exitCode}}}}\")}}]"
        )
    };
    case().assuming("wf[0].a", FAILS).check(&spec(""), Failed, &["Steps Failed", "[0].a Failed", "[0].b"]);
    case().assuming("wf[0].a", FAILS).check(
        &spec(", continueOn: {failed: true}"),
        Succeeded,
        &["Steps", "[0].a Failed", "[0].b", "[1].c > 3"],
    );
}

#[test]
fn depends_omits_and_a_handled_failure_is_forgiven() {
    let spec = "templates:
- name: main
  dag:
    tasks:
    - {name: mend, template: say, depends: try.Failed}
    - {name: try, template: say}
    - {name: done, template: say, depends: mend || try}";
    case().assuming("wf.try", FAILS).check(spec, Succeeded, &["DAG", ".try Failed", ".mend", ".done"]);
    case().check(spec, Succeeded, &["DAG", ".try", ".mend Omitted", ".done"]);
}

#[test]
fn a_skipped_task_satisfies_its_dependents_and_only_the_target_is_needed() {
    let spec = "templates:
- name: main
  dag:
    target: b
    tasks:
    - {name: a, template: say, when: 1 > 2}
    - {name: b, template: say, dependencies: [a]}
    - {name: c, template: say}";
    case().check(spec, Succeeded, &["DAG", ".a Skipped", ".b"]);
}

#[test]
fn loops_name_their_iterations() {
    let spec = r#"templates:
- name: main
  steps:
  - - {name: i, withItems: [{os: a(b), v: 1}], say("{{item.os}} {{item}}")}
    - {name: p, withParam: '[1.50, ["x", 2]]', say("{{item}}")}
    - {name: s, withSequence: {start: 2, end: 1, format: "%02d"}, say("{{item}}")}
    - {name: none, withParam: "[]", template: say}"#;
    let nodes = [
        "Steps",
        r#"[0].i(0:os:ab,v:1) > a(b) {"os":"a(b)","v":1}"#,
        "[0].p(0:1.50) > 1.50",
        r#"[0].p(1:[x 2]) > ["x",2]"#,
        "[0].s(0:02) > 02",
        "[0].s(1:01) > 01",
        "[0].none Skipped",
    ];
    case().check(spec, Succeeded, &nodes);
}

#[test]
fn a_loop_gathers_the_outputs_of_its_succeeded_iterations() {
    let spec = r#"templates:
- name: main
  dag:
    tasks:
    - {name: e, template: emit, withItems: [1, 2, 3]}
    - {name: use, depends: e.AnySucceeded, say("{{tasks.e.outputs.parameters.out}} {{tasks.e.outputs.result}}")}"#;
    let case =
        case().assuming("template:emit", r#"{"result": "7", "parameters": {"out": "x"}}"#).assuming("*(1:2)", FAILS);
    case.check(
        spec,
        Succeeded,
        &["DAG", ".e TaskGroup Failed", ".e(0:1)", ".e(1:2) Failed", ".e(2:3)", r#".use > ["x","x"] [7,7]"#],
    );
}

#[test]
fn retries_follow_the_limit_the_policy_and_the_expression() {
    let spec = |strategy| {
        format!(
            "templates:\n- name: main\n  retryStrategy: {strategy}\n  container: {{image: a, command: [b], args: ['{{{{retries}}}}']}}"
        )
    };
    let failing = || case().assuming("*", FAILS);
    failing().check(&spec("{limit: 1}"), Failed, &["Retry Failed", "(0) Failed > 0", "(1) Failed > 1"]);
    failing().check(&spec("{limit: 5, retryPolicy: OnError}"), Failed, &["Retry Failed", "(0) Failed > 0"]);
    failing().check(
        &spec("{expression: asInt(lastRetry.exitCode) == 137}"),
        Failed,
        &["Retry Failed", "(0) Failed > 0"],
    );
    failing().check(
        &spec("{limit: 9, backoff: {duration: 1m, maxDuration: 90s}}"),
        Failed,
        &["Retry Failed", "(0) Failed > 0", "(1) Failed > 1"],
    );
    assert_eq!(failing().run(&spec("{}")).phase, Stuck);
}

#[test]
fn the_specs_retry_strategy_wraps_every_template() {
    let spec = "retryStrategy: {limit: 1}\ntemplates:\n- {name: main, steps: [[{name: a, template: say}]]}";
    case().check(spec, Succeeded, &["Retry", "(0) Steps", "(0)[0].a Retry", "(0)[0].a(0)"]);
}

#[test]
fn hooks_and_exit_handlers_see_the_outcome() {
    let spec = r#"hooks:
  exit: {say("{{workflow.status}}")}
  lost: {expression: workflow.status == "Failed", template: say}
templates:
- name: main
  steps:
  - - name: a
      template: say
      hooks:
        exit: {say("{{steps.a.status}}")}
        won: {expression: steps.a.status == "Succeeded", template: say}"#;
    case().check(
        spec,
        Succeeded,
        &["Steps", "[0].a", "[0].a.hooks.won", "[0].a.onExit > Succeeded", ".onExit > Succeeded"],
    );
    let nodes = ["Steps Failed", "[0].a Failed", "[0].a.onExit > Failed", ".hooks.lost", ".onExit > Failed"];
    case().assuming("wf[0].a", FAILS).check(spec, Failed, &nodes);
}

#[test]
fn a_failed_exit_handler_fails_the_workflow() {
    case().assuming("wf.onExit", FAILS).check(
        "entrypoint: say\nonExit: say\ntemplates:",
        Failed,
        &["", ".onExit Failed"],
    );
}

#[test]
fn an_error_at_the_entrypoint_leaves_out_the_exit_handler() {
    let spec = "onExit: say\ntemplates:\n- {name: main, container: {image: a, command: [b], volumeMounts: [{name: v, mountPath: /v}]}}";
    case().check(spec, Error, &["Error"]);
}

#[test]
fn an_error_gives_up_a_step_group_at_once_but_only_its_own_task() {
    let calls = "[{name: a, template: say}, {name: b, template: bad}, {name: c, template: say}]";
    let bad = "- {name: bad, container: {image: ' a', command: [b]}}";
    let steps = format!("templates:\n- {{name: main, steps: [{calls}]}}\n{bad}");
    case().check(&steps, Failed, &["Steps Failed", "[0].a Running", "[0].b Error"]);
    case().check(
        &format!("templates:\n- {{name: main, dag: {{tasks: {calls}}}}}\n{bad}"),
        Error,
        &["DAG Error", ".a", ".b Error", ".c"],
    );
}

#[test]
fn fail_fast_starts_nothing_after_a_failure() {
    let spec = "templates:\n- {name: main, parallelism: 1, failFast: true, steps: [[{name: a, template: say, withItems: [1, 2, 3]}]]}";
    case().assuming("*(1:2)", FAILS).check(spec, Failed, &["Steps Failed", "[0].a(0:1)", "[0].a(1:2) Failed"]);
}

#[test]
fn the_output_of_a_skipped_step_differs_by_release() {
    let spec = r#"templates:
- name: main
  steps:
  - [{name: a, template: emit, when: "false"}]
  - [{name: b, say("{{steps.a.outputs.parameters.out}}")}]"#;
    case().on("4.1").check(spec, Succeeded, &["Steps", "[0].a Skipped", "[1].b"]);
    case().on("4.0.4").check(spec, Stuck, &["Steps Running", "[0].a Skipped"]);
    case().on("3.6").check(spec, Succeeded, &["Steps", "[0].a Skipped", "[1].b > {{steps.a.outputs.parameters.out}}"]);
}

#[test]
fn recursion_ends_with_its_condition() {
    let spec = r#"arguments: {parameters: [{name: left, value: 1}]}
templates:
- name: main
  inputs: {parameters: [{name: left}]}
  steps:
  - - name: again
      template: main
      when: "{{inputs.parameters.left}} > 0"
      arguments: {parameters: [{name: left, value: "{{= asInt(inputs.parameters.left) - 1 }}"}]}"#;
    case().check(spec, Succeeded, &["Steps", "[0].again Steps", "[0].again[0].again Skipped"]);
    assert_eq!(case().run(&spec.replace("> 0", "< 9")).phase, Failed);
}

#[test]
fn every_kind_of_template_has_its_node() {
    let spec = r#"templates:
- name: main
  dag:
    tasks:
    - {name: wait, inline: {suspend: {}}}
    - {name: call, inline: {http: {url: "https://example.com"}}}
    - {name: set, inline: {containerSet: {containers: [{name: one, image: a, command: [b]}]}}}
    - {name: db, template: db}
    - {name: use, depends: db.Daemoned, say("{{tasks.db.ip}} {{tasks.db.status}}")}
- {name: db, daemon: true, container: {image: a, command: [b]}}"#;
    let nodes = ["DAG", ".wait Suspend", ".call HTTP", ".set", ".set.one Container", ".db", ".use > 192.0.2.7 Running"];
    case().assuming("wf.db", r#"{"ip": "192.0.2.7"}"#).check(spec, Succeeded, &nodes);
}

#[test]
fn a_memoized_template_runs_once_for_a_key() {
    let spec = "templates:
- {name: main, steps: [[{name: a, template: kept}], [{name: b, template: kept}]]}
- {name: kept, memoize: {key: k, cache: {configMap: {name: c}}}, container: {image: a, command: [b], args: [ran]}}";
    case().check(spec, Succeeded, &["Steps", "[0].a ? > ran", "[1].b"]);
    let kind_of_hit = |spec: String| case().run(&spec).nodes.last().unwrap().kind;
    assert_eq!(kind_of_hit(spec.replace("name: kept,", "name: kept, retryStrategy: {limit: 1},")), NodeKind::Retry);
    assert_eq!(kind_of_hit(spec.replace("templates:", "retryStrategy: {limit: 1}\ntemplates:")), NodeKind::Pod);
}

#[test]
fn a_looped_task_with_dependents_may_get_an_exit_handler_for_the_whole_loop() {
    let spec = "templates:
- name: main
  dag:
    tasks:
    - {name: a, template: emit, withItems: [1], onExit: emit}
    - {name: b, template: emit, depends: a}";
    case().check(spec, Succeeded, &["DAG", ".a TaskGroup", ".a(0:1)", ".a(0:1).onExit", ".a.onExit ?", ".b"]);
}

#[test]
fn a_library_that_argo_cannot_read_ends_the_run_even_behind_a_skipped_step() {
    let phase = |command: &str, when: &str| {
        let text = format!(
            "apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {{name: library}}
spec: {{templates: [{{name: work, container: {{image: alpine, command: {command}}}}}]}}
---
entrypoint: main
templates:
- name: main
  steps: [[{{name: a, when: '{when}', templateRef: {{name: library, template: work}}}}]]"
        );
        let world = world_in(context(), &text);
        run(&world, &world.catalog.objects[1], Entry::Submitted, &validate(&world).for_a_run()).phase
    };
    assert_eq!(phase("[echo]", "true"), Succeeded);
    assert_eq!(phase("echo", "true"), Error);
    assert_eq!(phase("echo", "false"), Error);
}

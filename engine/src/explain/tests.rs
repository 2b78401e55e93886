use expect_test::{Expect, expect};
use itertools::Itertools;

use super::*;
use crate::model::{Assumption, Context, Ending, World};
use crate::run::{Entry, Experiment, Run, Vantage, experiment, run};
use crate::source::Span;
use crate::testing::{context, world_in};
use crate::validate::{Validated, validate};
use crate::value::Text;

const STEPS: &str = r#"entrypoint: main
onExit: say
templates:
- name: main
  steps:
  - - {name: a, template: say, withItems: [x, z], arguments: {parameters: [{name: text, value: "{{item}}"}]}}
    - {name: b, template: flaky, hooks: {exit: {template: say}}}
  - - {name: c, template: tasks}
    - {name: d, template: skipped, when: "1 > 2"}
- name: tasks
  dag:
    tasks:
    - {name: onExit, template: say, depends: first && other}
    - {name: first, template: say}
    - {name: other, templateRef: {name: far, template: away}, dependencies: [first]}
- name: say
  inputs: {parameters: [{name: text, default: hi}]}
  container: {image: alpine, command: [echo]}
- name: flaky
  retryStrategy: {limit: 1}
  container: {image: busybox, command: [echo]}
- name: skipped
  inputs: {parameters: [{name: needed}]}
  container: {image: skipped, command: [echo, "{{inputs.parameters.needed}}"]}
"#;

fn submitted(world: &World) -> Run {
    run(world, &world.catalog.objects[0], Entry::Submitted, &validate(world).for_a_run())
}

fn sound() -> String {
    STEPS.replace("{name: needed}", "{name: needed, default: x}")
}

fn check_chart(context: Context, expected: &Expect) {
    let run = submitted(&world_in(context, &sound()));
    let parts = chart(&run);
    let lines = parts.iter().map(|part| {
        let depth = std::iter::successors(part.parent, |&parent| parts[parent].parent).count();
        let after: String = part.after.iter().flat_map(|&earlier| [" <", parts[earlier].label]).collect();
        let retry = if part.retry.is_set() { " retried" } else { "" };
        format!("{}{} {:?}{retry}{after}\n", "  ".repeat(depth), part.label, part.role)
    });
    expected.assert_eq(&lines.collect::<String>());
}

#[test]
fn a_chart_has_loops_hooks_and_dependencies() {
    check_chart(
        context(),
        &expect![[r"
        main Node
          a Loop
            a(0:x) Node
            a(1:z) Node
          b Node retried
          onExit Hook <b
          [1] Junction <a <b
          c Node <[1]
            first Node
            other Node <first
            onExit Node <first <other
          d Node <[1]
        onExit Hook <main
    "]],
    );
}

#[test]
fn a_chart_chains_attempts() {
    let mut context = context();
    context
        .assumptions
        .by_key
        .insert("template:flaky".to_owned(), Assumption { ending: Ending::Failed, ..Assumption::default() });
    check_chart(
        context,
        &expect![[r"
        main Node
          a Loop
            a(0:x) Node
            a(1:z) Node
          b Node retried
            b(0) Node
            b(1) Node <b(0)
          onExit Hook <b
        onExit Hook <main
    "]],
    );
}

#[test]
fn a_place_stands_for_the_nodes_of_its_step_or_template() {
    let nodes_at = |text: &str, needle: &str| {
        let world = world_in(context(), text);
        let file = &world.sources.files()[0];
        let offset = file.text.find(needle).unwrap();
        let located = locate(&world, Span::new(file.id, offset..offset)).unwrap();
        let nodes = located.nodes(&world, &submitted(&world)).iter().map(|node| node.name.to_string()).join(" ");
        format!("{}: {nodes}", located.template.map_or("-", |(_, template)| template.name()))
    };
    assert_eq!(nodes_at(&sound(), "withItems"), "main: wf[0].a(0:x) wf[0].a(1:z)");
    assert_eq!(nodes_at(&sound(), "- name: tasks"), "tasks: wf[1].c");
    assert_eq!(nodes_at(&sound(), "depends"), "tasks: wf[1].c.onExit");
    assert_eq!(nodes_at(&sound(), "busybox"), "flaky: wf[0].b(0)");
    assert_eq!(nodes_at(&sound(), "image: skipped"), "skipped: ");
    assert_eq!(nodes_at(&sound(), "entrypoint"), "-: ");
    assert_eq!(nodes_at(&sound().replace("busybox", "'{{inputs.parameters.nope}}'"), "nope"), "flaky: wf[0].b");
}

#[test]
fn a_template_alone_has_unknown_inputs_and_no_exit_handler() {
    let mut context = context();
    context.overrides.entrypoint = Some("skipped".to_owned());
    let world = world_in(context, STEPS);
    let alone = run(&world, &world.catalog.objects[0], Entry::Alone, &Validated::default());
    let [node] = &alone.nodes[..] else { panic!("{} nodes", alone.nodes.len()) };
    assert_eq!(Text::from(summary(node)[1].text.as_str()).to_string(), "echo ⟦inputs.parameters.needed⟧");
    assert!(alone.parameters.iter().any(|parameter| parameter.name == "needed" && parameter.is_missing));
}

#[test]
fn a_summary_says_where_input_artifacts_come_from() {
    let spec = "entrypoint: load
templates:
- name: load
  inputs:
    artifacts:
    - {name: code, path: /src, git: {repo: 'https://git.example/etl'}}
    - {name: data, path: /in, s3: {endpoint: s3.example, bucket: raw, key: '{{workflow.name}}.tgz'}}
    - {name: extra, path: /extra, optional: true}
  container: {image: alpine, command: [ls]}
";
    let rows = summary(&submitted(&world_in(context(), spec)).nodes[0]);
    assert_eq!(rows[2].text, "/src from git https://git.example/etl\n/in from s3 wf.tgz\n/extra is not supplied");
}

#[test]
fn an_expression_sees_what_argo_gives_the_template_or_the_call() {
    let world = world_in(context(), &sound());
    let tried = |node: &str, vantage, text: &str| {
        let asked = Experiment { node: node.into(), vantage, text: text.to_owned() };
        let observed = experiment(&world, &world.catalog.objects[0], Entry::Submitted, &Validated::default(), asked);
        observed.map_or("never".to_owned(), |seen| {
            seen.value.map_or_else(|fault| fault.in_words(), |value| value.to_string())
        })
    };
    assert_eq!(tried("wf[0].a(1:z)", Vantage::Template, "upper(inputs.parameters.text)"), "Z");
    assert_eq!(tried("wf[0].a(1:z)", Vantage::Template, "item"), "`item` is not defined here");
    assert_eq!(tried("wf[0].a(1:z)", Vantage::Call, "{{item}} of {{= workflow.name }}"), "z of wf");
    assert_eq!(tried("wf[0].b(0)", Vantage::Template, "let n = retries; n + node.name"), "0wf[0].b");
    assert_eq!(tried("wf[1].d", Vantage::Call, "steps.b.status + steps.b.startedAt"), "⟦steps.b.startedAt⟧");
    assert_eq!(tried("wf[1].d", Vantage::Template, "1"), "never");
    assert_eq!(tried("wf.onExit", Vantage::Template, "workflow.status"), "Succeeded");
}

#[test]
fn an_empty_loop_and_a_pinned_pod_are_told_as_they_are() {
    let spec = r#"entrypoint: main
templates:
- {name: main, steps: [[{name: none, template: say, when: "1 == 1", withParam: "[]"}, {name: pinned, template: say}]]}
- {name: say, podSpecPatch: '{"nodeName": "gpu-7"}', container: {image: a, command: [b]}}"#;
    let world = world_in(context(), spec);
    let run = run(&world, &world.catalog.objects[0], Entry::Submitted, &Validated::default());
    assert_eq!(run.nodes[2].remark().unwrap(), "the loop has no items");
    assert!(summary(&run.nodes[3]).iter().any(|row| row.text == "the node gpu-7"));
}

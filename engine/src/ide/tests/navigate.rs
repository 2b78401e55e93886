use expect_test::{Expect, expect};
use itertools::Itertools;

use super::{edited, fixture, marked, new_lines, world_of};
use crate::analyze;
use crate::ide::{Symbol, callers, definition, outline, references, rename};
use crate::model::World;
use crate::testing::manifest;

const PROJECT: &str = r#"
entrypoint: main # starts here
onExit: report
arguments: {parameters: [{name: env, value: dev}]}
volumes: [{name: work, emptyDir: {}}]
templates:
  - name: main
    inputs: {parameters: [{name: env}]}
    dag:
      target: test
      tasks:
        - name: build # build
          templateRef: {name: library, template: compile}
          arguments: {parameters: [{name: flags, value: "{{inputs.parameters.env}}"}]}
        - name: test
          depends: build.Succeeded || build.Failed
          template: report
          when: '{{= tasks.build.outputs.parameters.size != "0" }}'
          hooks: {done: {expression: tasks.test.status == 'Failed', template: report}}
  - name: report
    container: {image: "a:{{workflow.parameters.env}}", command: [a]}
===
apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: {name: library}
spec:
  templates:
    - name: compile
      inputs: {parameters: [{name: flags}]}
      outputs: {parameters: [{name: size, valueFrom: {path: /size}}]}
      script:
        image: gcc
        command: [sh]
        volumeMounts: [{name: work, mountPath: /work}]
        source: |
          # flags
          make {{ inputs.parameters.flags }} {{= workflow.parameters?.env }} > {{outputs.parameters.size.path}}
"#;

/// The project, with the cursor where `needle` has it.
fn project(needle: &str) -> String {
    PROJECT.replacen(&needle.replace("$0", ""), needle, 1)
}

fn check_rename(cases: &[(&str, &str)], expected: &Expect) {
    let codes = |world: World| crate::sort::sorted(analyze(world).diagnostics.iter().map(|it| it.code));
    let results = cases.iter().map(|(text, new_name)| {
        let (world, at) = fixture(text);
        let after = match rename(&world, at, new_name) {
            Ok(edits) => edited(&world, &edits),
            Err(error) => return format!("{error}\n"),
        };
        let comments = |text: &str| text.lines().filter_map(|line| Some(line.split_once("# ")?.1)).join("\n");
        assert!(world.sources.files().iter().zip(&after).all(|(old, new)| comments(&old.text) == comments(new)));
        let changed = new_lines(&world, &after);
        assert_eq!(codes(world), codes(world_of(after).0), "{changed}");
        changed
    });
    expected.assert_eq(&format!("~\n{}", results.format("~\n")));
}

#[test]
fn definitions() {
    let needles = [
        "template: comp$0ile",
        "name: libr$0ary",
        "name: fl$0ags, value",
        "parameters.si$0ze !=",
        "?.e$0nv",
        "name: wo$0rk, mount",
        "name: e$0nv, value",
    ];
    let found = needles.map(|needle| {
        let (world, at) = fixture(&project(needle));
        definition(&world, at).into_iter().map(|span| marked(&world, span)).join("")
    });
    expect![[r"
        2.yaml:6 - name: «compile»
        2.yaml:3 metadata: {name: «library»}
        2.yaml:7 inputs: {parameters: [{name: «flags»}]}
        2.yaml:8 outputs: {parameters: [{name: «size», valueFrom: {path: /size}}]}
        1.yaml:7 arguments: {parameters: [{name: «env», value: dev}]}
        1.yaml:8 volumes: [{name: «work», emptyDir: {}}]
        1.yaml:11 inputs: {parameters: [{name: «env»}]}
    "]]
    .assert_eq(&found.concat());
}

#[test]
fn references_are_found_in_half_typed_files() {
    let (world, at) =
        fixture(&project("name: fl$0ags, value").replace("image: gcc", "image: \"gcc").replace("onExit:", "onE"));
    expect![[r#"
        1.yaml:17 arguments: {parameters: [{name: «flags», value: "{{inputs.parameters.env}}"}]}
        2.yaml:7 inputs: {parameters: [{name: «flags»}]}
        2.yaml:15 make {{ inputs.parameters.«flags» }} {{= workflow.parameters?.env }} > {{outputs.parameters.size.path}}
    "#]].assert_eq(&references(&world, at).into_iter().map(|span| marked(&world, span)).join(""));
}

#[test]
fn a_rename_follows_every_use() {
    check_rename(
        &[
            (&project("name: bu$0ild"), "build-all"),
            (&project("target: te$0st"), "unit-test"),
            (&project("onExit: rep$0ort"), "123"),
            (&project("name: comp$0ile"), "make"),
            (&project("name: libr$0ary"), "shared"),
            (&project("inputs.parameters.e$0nv"), "the-stage"),
            (&project("parameters.fl$0ags"), "options"),
            (&project("name: si$0ze"), "in"),
            (&project("name: wo$0rk"), "scratch"),
        ],
        &expect![[r#"
            ~
                      - name: build-all # build
                        depends: build-all.Succeeded || build-all.Failed
                        when: '{{= tasks[''build-all''].outputs.parameters.size != "0" }}'
            ~
                    target: unit-test
                      - name: unit-test
                        hooks: {done: {expression: "tasks['unit-test'].status == 'Failed'", template: report}}
            ~
              onExit: "123"
                        template: "123"
                        hooks: {done: {expression: tasks.test.status == 'Failed', template: "123"}}
                - name: "123"
            ~
                        templateRef: {name: library, template: make}
                - name: make
            ~
                        templateRef: {name: shared, template: compile}
            metadata: {name: shared}
            ~
              arguments: {parameters: [{name: the-stage, value: dev}]}
                  inputs: {parameters: [{name: the-stage}]}
                        arguments: {parameters: [{name: flags, value: "{{inputs.parameters.the-stage}}"}]}
                  container: {image: "a:{{workflow.parameters.the-stage}}", command: [a]}
                      make {{ inputs.parameters.flags }} {{= workflow.parameters?.['the-stage'] }} > {{outputs.parameters.size.path}}
            ~
                        arguments: {parameters: [{name: options, value: "{{inputs.parameters.env}}"}]}
                  inputs: {parameters: [{name: options}]}
                      make {{ inputs.parameters.options }} {{= workflow.parameters?.env }} > {{outputs.parameters.size.path}}
            ~
                        when: '{{= tasks.build.outputs.parameters[''in''] != "0" }}'
                  outputs: {parameters: [{name: in, valueFrom: {path: /size}}]}
                      make {{ inputs.parameters.flags }} {{= workflow.parameters?.env }} > {{outputs.parameters.in.path}}
            ~
              volumes: [{name: scratch, emptyDir: {}}]
                    volumeMounts: [{name: scratch, mountPath: /work}]
        "#]],
    );
}

#[test]
fn a_rename_refuses_to_break_anything() {
    let build = project("name: bu$0ild");
    let flags = project("name: fl$0ags");
    check_rename(
        &[
            (&project("ima$0ge: gcc"), "a"),
            (&build, "a b"),
            (&build, "1st"),
            (&build, "test"),
            (&build.replace("target: test", "target: build: a"), "a"),
            (&project("name: comp$0ile").replace("template: compile", "template: 'co{{item}}'"), "a"),
            (&flags.replace("template: compile", "template: '{{item}}'"), "a"),
            (&flags.replace("make", "make {{inputs.parameters}}"), "a"),
            (&project("name: e$0nv").replace("name: library,", "name: elsewhere,"), "a"),
            (&project("template: comp$0ile").replace("name: library,", "name: elsewhere,"), "a"),
            (&project("name: rep$0ort").replace("onExit: report", "onExit: &last report"), "a"),
            (&project("name: wo$0rk").replace("onExit: report", "podSpecPatch: 'volumes: [{name: work}]'"), "a"),
        ],
        &expect![[r"
            ~
            There is no name here to rename.
            ~
            This name must be at most 128 letters, digits and `-`, and start with a letter.
            ~
            This name must be at most 128 letters, digits and `-`, and start with a letter.
            ~
            That name is already in use at 1.yaml:18.
            ~
            The name cannot be changed safely: it stands in text that has a syntax error, at 1.yaml:13.
            ~
            The name cannot be changed safely: it may be read without being spelt out, at 1.yaml:16.
            ~
            The name cannot be changed safely: a tag decides what it refers to, at 1.yaml:17.
            ~
            The name cannot be changed safely: it may be read without being spelt out, at 2.yaml:15.
            ~
            The name cannot be changed safely: a template that is not in any open file may use it, at 1.yaml:7.
            ~
            The declaration of this name is not in any open file.
            ~
            The name cannot be changed safely: it is shared through a YAML anchor, at 1.yaml:6.
            ~
            The name cannot be changed safely: a patch, a manifest or a path may name it, at 1.yaml:6.
        "]],
    );
}

#[test]
fn inputs_that_an_anchor_shares_are_renamed_together() {
    let text = "
templates:
  - {name: a, inputs: &shared {parameters: [{name: x}]}, container: {image: &i '{{inputs.parameters.$0x}}'}}
  - {name: b, inputs: *shared, container: {image: *i}}
  - {name: c, inputs: *shared, container: {image: 'c{{inputs.parameters.x}}'}}
  - {name: d, inputs: {parameters: [{name: x}]}, container: {image: '{{inputs.parameters.x}}'}}";
    check_rename(
        &[(text, "z")],
        &expect![[r"
        ~
            - {name: a, inputs: &shared {parameters: [{name: z}]}, container: {image: &i '{{inputs.parameters.z}}'}}
            - {name: c, inputs: *shared, container: {image: 'c{{inputs.parameters.z}}'}}
    "]],
    );
}

#[test]
fn line_ends_make_no_difference() {
    let renamed = |line_end: &str| {
        let files = project("name: e$0nv");
        let (world, at) = world_of(files.split("\n===\n").map(|file| manifest(file).replace('\n', line_end)));
        edited(&world, &rename(&world, at, "the-stage").unwrap()).concat()
    };
    assert_eq!(renamed("\r\n"), renamed("\n").replace('\n', "\r\n"));
}

#[test]
fn the_outline_and_callers() {
    fn lines(symbols: &[Symbol], depth: usize) -> String {
        let line = |it: &Symbol| format!("{}{:?} {} ({})\n", "  ".repeat(depth), it.kind, it.name, it.detail);
        symbols.iter().map(|it| line(it) + &lines(&it.children, depth + 1)).collect()
    }
    let (world, at) = fixture(&project("command: [$0a]"));
    expect![[r"
        Resource wf (Workflow)
          Parameter env (argument)
          Volume work (volume)
          Template main (dag)
            Parameter env (input)
            Step build (library/compile)
            Step test (report)
          Template report (container)
    "]]
    .assert_eq(&lines(&outline(&world, at.file), 0));
    let callers = callers(&world, at).unwrap().callers;
    expect![[r"
        Workflow/wf onExit
        Workflow/wf main › test
        Workflow/wf main › test › hooks.done
    "]]
    .assert_eq(&callers.iter().map(|it| format!("{} {}\n", it.resource, it.via)).join(""));
}

use std::fmt::Write;

use expect_test::{Expect, expect};
use itertools::Itertools;

use super::{edited, fixture, marked, new_lines};
use crate::analyze;
use crate::ide::{colours, hints, hover};
use crate::source::{Edit, Span};

fn check_hints(text: &str, expected: &Expect) {
    let (world, at) = fixture(text);
    let analysis = analyze(world);
    let edits =
        hints(&analysis.world, &analysis.runs, analysis.world.sources.file(at.file).span()).into_iter().map(|hint| {
            let more = if hint.more_values > 0 { format!("|+{}", hint.more_values) } else { String::new() };
            Edit::replace(
                Span::new(at.file, hint.offset..hint.offset),
                format!("«{}{more}»", hint.values.iter().join("|")),
            )
        });
    expected.assert_eq(&format!("~\n{}", new_lines(&analysis.world, &edited(&analysis.world, &edits.collect_vec()))));
}

fn check_hover(cases: &[&str], expected: &Expect) {
    let mut shown = String::new();
    for case in cases {
        let (world, at) = fixture(&format!(
            "entrypoint: main\narguments: {{parameters: [{{name: p, value: one}}]}}\ntemplates:\n\
             - {{name: main, steps: [[{{name: s, template: t, withItems: [a, b], \
             arguments: {{parameters: [{{name: x, value: '{{{{item}}}}'}}]}}}}]]}}\n\
             - name: t\n  inputs: {{parameters: [{{name: x}}]}}\n  container: {{image: i}}\n  {case}"
        ));
        let analysis = analyze(world);
        let Some(hover) = hover(&analysis.world, &analysis.runs, at) else {
            shown += "nothing\n";
            continue;
        };
        let words = [Some(hover.title), hover.field, hover.note].into_iter().flatten().join(" | ");
        writeln!(shown, "{}  {words}", marked(&analysis.world, hover.span)).unwrap();
        for value in hover.values {
            let written = value.written.map_or("", |span| analysis.world.sources.text(span));
            writeln!(shown, "  {} from {} {written} in {}", value.value, value.origin, value.nodes.iter().join(" "))
                .unwrap();
        }
    }
    expected.assert_eq(&shown);
}

#[test]
fn hints_find_their_place_in_every_kind_of_scalar() {
    check_hints(
        r#"
entrypoint: main
arguments: {parameters: [{name: p, value: one}]}
templates:
  - name: main
    inputs: {parameters: [{name: x, default: ü}]}
    podSpecPatch: '{"hostname": "{{inputs.parameters.x}}", "subdomain": "{{pod.name}}"}'
    script:
      image: &image a:{{workflow.parameters.p}}
      command:
        - "\u00e9\t\"\
          {{inputs.parameters.x}} {{= upper(\"a\") }}"
        - 'it''s {{ inputs.parameters.x }}'
        - >-
          folded {{inputs.parameters.x}}

          again {{workflow.name}}
        - *image
      source: | # {{workflow.name}}
        "{{inputs.parameters.x}}" {{.Digest}}
          🚀 {{workflow.parameters.p}} {{outputs.nothing}}"#,
        &expect![[r#"
            ~
                  podSpecPatch: '{"hostname": "{{inputs.parameters.x}}«ü»", "subdomain": "{{pod.name}}«wf»"}'
                    image: &image a:{{workflow.parameters.p}}«one»
                        {{inputs.parameters.x}}«ü» {{= upper(\"a\") }}«A»"
                      - 'it''s {{ inputs.parameters.x }}«ü»'
                        folded {{inputs.parameters.x}}«ü»
                        again {{workflow.name}}«wf»
                      "{{inputs.parameters.x}}«ü»" {{.Digest}}
                        🚀 {{workflow.parameters.p}}«one» {{outputs.nothing}}
        "#]],
    );
}

#[test]
fn hints_show_what_a_tag_ends_as() {
    check_hints(
        r"
entrypoint: main
arguments:
  parameters:
    - {name: key, value: deep}
    - {name: deep, value: '{{workflow.parameters.key}}er'}
    - {name: late, value: '<{{inputs.parameters.x}}>'}
templates:
  - name: main
    steps:
      - - name: a
          template: t
          withItems: [1, 2, 3, 4, 5]
          when: '{{item}} != 2'
          arguments: {parameters: [{name: x, value: '{{item}}'}]}
      - - name: b
          template: t
          withParam: '{{steps.a.outputs.result}}'
          arguments: {parameters: [{name: x, value: '{{steps.a.status}}'}]}
  - name: t
    inputs: {parameters: [{name: x}]}
    container:
      image: '{{workflow.parameters.deep}}'
      args:
        - '{{workflow.parameters.{{workflow.parameters.key}}}}'
        - '{{workflow.parameters.late}}'",
        &expect![[r"
            ~
                  - {name: deep, value: '{{workflow.parameters.key}}«deep»er'}
                  - {name: late, value: '<{{inputs.parameters.x}}«1|3|4|+2»>'}
                        when: '{{item}}«1|2|3|+2» != 2'
                        arguments: {parameters: [{name: x, value: '{{item}}«1|2|3|+2»'}]}
                        withParam: '{{steps.a.outputs.result}}«⟦steps.a.outputs.result⟧»'
                        arguments: {parameters: [{name: x, value: '{{steps.a.status}}«Succeeded»'}]}
                    image: '{{workflow.parameters.deep}}«deeper»'
                      - '{{workflow.parameters.{{workflow.parameters.key}}«deep»}}«deeper»'
                      - '{{workflow.parameters.late}}«<1>|<3>|<4>|+2»'
        "]],
    );
}

#[test]
fn hovers() {
    check_hover(
        &[
            "retryStrategy: {retry$0Policy: Always}",
            "podSpecPatch: '{\"containers\": [{\"na$0me\": \"main\"}]}'",
            "sidecars: [{name: c, image: '{{inputs.para$0meters.x}}'}]",
            "sidecars: [{name: c, image: '{{= workflow.parameters.p$0 + inputs.parameters.x }}'}]",
            "sidecars: [{name: c, image: '{{= work$0flow.parameters.p + inputs.parameters.x }}'}]",
            "sidecars: [{name: c, image: '{{= sprig.tru$0nc(1, `ab`) }}'}]",
            "sidecars: [{name: c, image: '{{pod.na$0me}}'",
            "sidecars: [{name: c, image: '{{.Dig$0est}}'}]",
        ],
        &expect![[r#"
            1.yaml:12 retryStrategy: {«retryPolicy»: Always}
              retryPolicy: string | RetryStrategy.retryPolicy | One of Always, OnFailure, OnError, OnTransientError.
            1.yaml:12 podSpecPatch: '{"containers": [{«"name"»: "main"}]}'
              name: string | k8s.Container.name
            1.yaml:12 sidecars: [{name: c, image: '«{{inputs.parameters.x}}»'}]
              inputs.parameters.x | An input parameter of this template.
              a from template '{{item}}' in s(0:a)
              b from template '{{item}}' in s(1:b)
            1.yaml:12 sidecars: [{name: c, image: '«{{= workflow.parameters.p + inputs.parameters.x }}»'}]
              workflow.parameters.p + inputs.parameters.x
              onea from Argo  in s(0:a)
              oneb from Argo  in s(1:b)
            1.yaml:12 sidecars: [{name: c, image: '{{= «workflow.parameters.p» + inputs.parameters.x }}'}]
              workflow.parameters.p | A parameter of the Workflow.
              one from workflow one in s(0:a) s(1:b)
            1.yaml:12 sidecars: [{name: c, image: '{{= «sprig.trunc»(1, `ab`) }}'}]
              sprig.trunc(int, string): string
            1.yaml:12 sidecars: [{name: c, image: '«{{pod.name}}»'
              pod.name | The pod's name.
            nothing
        "#]],
    );
}

#[test]
fn colours_mark_only_what_is_argos() {
    let (world, at) = fixture(
        r#"
templates:
  - retryStrategy: {expression: "not ('{{retries}}' in [1.5])"}
    script:
      source: |
        {{.Digest}} {{ item.a }} {{= sprig.trim(steps['a-b'].id) ?? nil }} {{inputs.
      image: "{{workflow.name}}"#,
    );
    let shown = colours(&world, world.sources.file(at.file).span())
        .into_iter()
        .map(|(span, it)| format!("{it:?} {}\n", world.sources.text(span)));
    expect![[r"
        Keyword not
        Operator (
        String '
        Delimiter {{
        Variable retries
        Delimiter }}
        String '
        Keyword in
        Operator [
        Number 1.5
        Operator ])
        Delimiter {{
        Variable item.a
        Delimiter }}
        Delimiter {{=
        Function sprig.trim
        Operator (
        Variable steps
        Operator [
        String 'a-b'
        Operator ].
        Variable id
        Operator )
        Operator ??
        Keyword nil
        Delimiter }}
        Delimiter {{
        Variable inputs.
        Delimiter {{
        Variable workflow.name
        Delimiter }}
    "]]
    .assert_eq(&shown.collect::<String>());
}

#[test]
fn hints_show_what_a_loop_or_a_patch_has_used_up() {
    check_hints(
        r#"
entrypoint: main
podSpecPatch: 'hostname: {{inputs.parameters.x}}'
templates:
  - name: main
    steps:
      - [{name: a, template: list}]
      - - name: b
          template: list
          withParam: "{{steps.a.outputs.parameters.items}}"
  - name: list
    inputs: {parameters: [{name: x, default: box}]}
    container: {image: i}
    outputs: {parameters: [{name: items, value: "[1]"}]}$0
"#,
        &expect![[r#"
            ~
              podSpecPatch: 'hostname: {{inputs.parameters.x}}«box»'
                        withParam: "{{steps.a.outputs.parameters.items}}«[1]»"
        "#]],
    );
}

#[test]
fn a_line_has_its_colours_and_hints_wherever_its_alias_stands() {
    let (world, at) = fixture(
        "apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  name: wf
  annotations: &shared
    run: '{{workflow.name}}'
spec:
  entrypoint: main
  templates:
    - name: main
      metadata: {annotations: *shared}
      container: {image: '{{workflow.namespace}}'}",
    );
    let analysis = analyze(world);
    let (world, file) = (&analysis.world, analysis.world.sources.file(at.file));
    for (tag, value) in [("{{workflow.name}}", "wf"), ("{{workflow.namespace}}", "default")] {
        let line = file.line_at(file.text.find(tag).unwrap());
        assert_eq!(colours(world, line).iter().map(|(span, _)| world.sources.text(*span)).join(""), tag);
        assert_eq!(hints(world, &analysis.runs, line).iter().flat_map(|hint| &hint.values).join(" "), value);
    }
}

#[test]
fn unknowns_that_read_the_same_are_one_hint() {
    let spec = "entrypoint: main
templates:
  - {name: main, steps: [[{name: s, template: t, withItems: [a, b]}]]}
  - {name: t, container: {image: '{{=workflow.uid + pod.name}}'}}";
    check_hints(
        spec,
        &expect![[r"
            ~
                - {name: t, container: {image: '{{=workflow.uid + pod.name}}«⟦workflow.uid⟧»'}}
        "]],
    );
}

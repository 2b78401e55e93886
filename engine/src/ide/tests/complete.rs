use expect_test::{Expect, expect};
use itertools::Itertools;

use super::{edited, fixture, new_lines, world_of};
use crate::analyze;
use crate::diagnostic::Severity;
use crate::ide::{Completion, CompletionKind, complete};
use crate::model::World;
use crate::source::Edit;

const TEMPLATES: &str = "
  - name: say
    inputs:
      parameters: [{name: text}, {name: log-level, default: info}, {name: to}]
      artifacts: [{name: data, path: /data}, {name: extra, path: /extra, optional: true}]
    outputs: {parameters: [{name: answer, valueFrom: {path: /answer}}]}
    container: {image: alpine}
  - {name: wait, suspend: {}}";

const LIBRARY: &str = "
===
kind: WorkflowTemplate
metadata: {name: library}
spec:
  templates:
    - {name: greet, inputs: {parameters: [{name: who}]}, container: {image: alpine}}
---
kind: PriorityClass
metadata: {name: urgent}
";

/// The first labels that begin with what has been typed.
fn labels(text: &str) -> String {
    let (world, at) = fixture(text);
    let typed = |it: &Completion| &world.sources.file(at.file).text[it.span.start()..at.offset];
    let labels = complete(&world, at).into_iter().filter(|it| it.label.starts_with(typed(it))).map(|it| it.label);
    labels.take(10).join(", ")
}

/// The last words before the cursor, and the labels.
fn row(text: &str) -> String {
    let typed = text.split("$0").next().and_then(|before| before.rsplit(['\n', '[', ',']).next()).unwrap();
    format!("{}| [{}]\n", typed.trim_start(), labels(text))
}

fn check(cases: &[&str], expected: &Expect) {
    expected.assert_eq(&cases.iter().map(|case| row(case)).join(""));
}

fn in_main(body: &str) -> String {
    format!("entrypoint: main\ntemplates:\n  - name: main\n    {}{TEMPLATES}{LIBRARY}", body.replace('\n', "\n    "))
}

fn check_in_main(bodies: &[&str], expected: &Expect) {
    expected.assert_eq(&bodies.iter().map(|body| row(&in_main(body))).join(""));
}

/// Inserts a snippet as an editor does, with each placeholder's default.
fn accept(world: &World, completion: &Completion) -> Vec<String> {
    let line = world.sources.text(world.sources.file(completion.span.file).line_at(completion.span.start()));
    let indentation = &line[..line.len() - line.trim_start_matches(' ').len()];
    let syntax = regex::Regex::new(r"\\([\\$}])|\$\{[0-9]+:([^}]*)\}|\$[0-9]+").unwrap();
    let text = syntax.replace_all(&completion.snippet, "$1$2").replace('\n', &format!("\n{indentation}"));
    edited(world, &[&completion.also[..], &[Edit::replace(completion.span, text)]].concat())
}

fn check_accepted(cases: &[(&str, &str)], expected: &Expect) {
    let results = cases.iter().map(|(body, label)| {
        let (world, at) = fixture(&in_main(body));
        let completion = complete(&world, at).into_iter().find(|it| it.label == *label);
        let after = accept(&world, &completion.unwrap_or_else(|| panic!("no `{label}` in {body}")));
        assert!(world_of(after.clone()).0.catalog.documents.iter().all(|it| it.faults.is_empty()), "{}", after[0]);
        new_lines(&world, &after)
    });
    expected.assert_eq(&format!("~\n{}", results.format("~\n")));
}

#[test]
fn fields() {
    check_in_main(
        &[
            "container:\n  ima$0",
            "container:\n  ima$0\n  command: [a]",
            "container:\n  image: a\n  ima$0",
            "container:\n  ima$0ge: a",
            "container:\n  com$0\n    - a\n  image: a",
            "container: {image: a, com$0}",
            "container: {image: a, com$0",
            "container: {image: a}\ns$0",
            "container:\n  resources:\n    limits:\n      $0",
            "steps:\n  - - with$0\n      name: a",
            "dag:\n  tasks:\n    - name: a\n    ta$0",
            "dag:\n  tasks:\n  - name: a\n    inline:\n      contai$0",
            "container: $0",
        ],
        &expect![[r"
            ima| [image, imagePullPolicy]
            ima| [image, imagePullPolicy]
            ima| [imagePullPolicy]
            ima| [image, imagePullPolicy]
            com| [command]
            com| [command]
            com| [command]
            s| [schedulerName, securityContext, serviceAccountName, sidecars, synchronization]
            | [cpu, ephemeral-storage, memory]
            - - with| [withItems, withParam, withSequence]
            ta| [task, task after another]
            contai| [container template, container, containerSet]
            container: | []
        "]],
    );
}

#[test]
fn fields_in_a_patch() {
    check_in_main(
        &[
            "podSpecPatch: |\n  host$0",
            "podSpecPatch: |\n  containers:\n    - name: {{inputs.parameters.a}}\n      res$0\n  priority: 1",
            "podSpecPatch: |\n  containers:\n    - name: $0",
            r#"podSpecPatch: '{"containers": [{"name": "main", "ima$0"}]}'"#,
            r#"podSpecPatch: "{\"dnsPolicy\": \"Cl$0\"}""#,
            r#"podSpecPatch: '{"tolerations": [{"eff$0'"#,
        ],
        &expect![[r#"
            host| [hostAliases, hostIPC, hostNetwork, hostPID, hostUsers, hostname, hostnameOverride]
            res| [resources, resizePolicy, restartPolicy, restartPolicyRules]
            - name: | [main, wait]
            "ima| [image, imagePullPolicy]
            podSpecPatch: "{\"dnsPolicy\": \"Cl| [ClusterFirst, ClusterFirstWithHostNet]
            {"eff| [effect]
        "#]],
    );
}

#[test]
fn documents_of_every_kind() {
    let cron = "kind: CronWorkflow\nspec:\n";
    let sensor = "kind: Sensor\nspec:\n  triggers:\n  - template:\n      k8s:\n        source:\n          resource:\n";
    check(
        &[
            "kind: Cr$0",
            "--- # first\nap$0\nkind: Workflow",
            "kind: Workflow\napiVersion: $0",
            "kind: Workflow\n$0",
            "kind: ConfigMap\n$0",
            &format!("{cron}  sched$0"),
            &format!("{cron}  timezone: Europe/Be$0"),
            &format!("{cron}  when: '{{{{= cronworkflow.$0 }}}}'"),
            &format!("{cron}  workflowSpec:\n    entry$0"),
            &format!("{sensor}            kind: Workflow\n            spec:\n              entry$0"),
            "a: [\n---\nkind: Workflow\r\nmetadata: {name: é🚀}\r\nspec:\r\n  entry$0\r\n  suspend: true\r\n---\nb: [",
        ],
        &expect![[r"
            kind: Cr| [CronWorkflow]
            ap| [apiVersion]
            apiVersion: | [argoproj.io/v1alpha1]
            | [apiVersion, metadata, spec]
            | []
            sched| [schedules]
            timezone: Europe/Be| [Europe/Belfast, Europe/Belgrade, Europe/Berlin]
            when: '{{= cronworkflow.| [cronworkflow.name, cronworkflow.namespace, cronworkflow.lastScheduledTime, cronworkflow.succeeded, cronworkflow.failed]
            entry| [entrypoint]
            entry| [entrypoint]
            entry| [entrypoint]
        "]],
    );
}

#[test]
fn a_mistake_on_another_line_does_no_harm() {
    check_in_main(
        &[
            "container:\n  args: [a, b\n  ima$0",
            "container:\n  workingDir: \"/a\n  ima$0\n  args: [\"b\"]",
            "container:\n  ima$0\n  workingDir: a: b",
            "container:\n  ima$0\n  tty: true\n     stdin: true\n  env",
            "timeout: {{inputs.\ncontainer:\n  ima$0",
            "timeout: *nothing\ncontainer:\n  ima$0\n\tx: 1",
        ],
        &expect![[r"
            ima| [image, imagePullPolicy]
            ima| [image, imagePullPolicy]
            ima| [image, imagePullPolicy]
            ima| [image, imagePullPolicy]
            ima| [image, imagePullPolicy]
            ima| [image, imagePullPolicy]
        "]],
    );
}

#[test]
fn values_and_names() {
    check_in_main(
        &[
            "container: {imagePullPolicy: $0}",
            "daemon: $0",
            "retryStrategy:\n  retryPolicy: \"On$0",
            "priorityClassName: $0",
            "steps: [[{name: a, template: $0}]]",
            "steps:\n  - - hooks:\n        exit:\n          template: w$0",
            "steps: [[{templateRef: {name: $0}}]]",
            "steps: [[{templateRef: {name: library, template: $0}}]]",
            "steps: [[{template: say, arguments: {parameters: [{name: to}, {name: $0}]}}]]",
            "dag: {tasks: [{name: a}, {name: b}, {name: c, depends: a && $0}]}",
            "dag: {tasks: [{name: a}, {name: c, depends: (a.S$0)}]}",
            "dag: {tasks: [{name: a}, {name: b}, {name: c, dependencies: [a, $0]}]}",
            "dag: {target: $0, tasks: [{name: a}]}",
            "volumes: [{name: work}]\ncontainer:\n  volumeMounts:\n    - name: $0",
        ],
        &expect![[r#"
            container: {imagePullPolicy: | [IfNotPresent, Always, Never]
            daemon: | [true, false]
            retryPolicy: "On| [OnFailure, OnError, OnTransientError]
            priorityClassName: | [urgent, system-cluster-critical, system-node-critical]
            template: | [say, wait, main]
            template: w| [wait]
            {templateRef: {name: | [library]
            template: | [greet]
            {name: | [text, log-level]
            depends: a && | [a, b]
            depends: (a.S| [a.Succeeded, a.Skipped]
            | [b]
            dag: {target: | [a]
            - name: | [work]
        "#]],
    );
}

#[test]
fn nothing_in_comments_and_free_text() {
    let bodies =
        ["# ima$0", "container: {} # $0", "script:\n  source: |\n    ima$0", "timeout: a $0", "when: '{{= \"a$0\" }}'"];
    assert_eq!(bodies.map(|body| labels(&in_main(body))), [""; 5]);
}

#[test]
fn variables_in_scope() {
    let inputs = "inputs: {parameters: [{name: a-b}, {name: c}]}";
    check_in_main(
        &[
            &format!("{inputs}\ncontainer:\n  image: \"{{{{inp$0"),
            &format!("{inputs}\nscript:\n  source: |\n    echo {{{{ inputs.parameters.$0 and {{{{item}}}}"),
            &format!("{inputs}\ncontainer:\n  args: [\"{{{{= 1 + inputs.parameters['$0]"),
            "steps:\n  - - {name: a, template: say}\n  - - {name: b}\n    - {name: c, when: '{{steps.$0}}'}",
            "dag:\n  tasks:\n  - {name: a}\n  - {name: b}\n  - {name: c, depends: a}\n  - {dependencies: [c], when: '{{tasks.$0}}'}",
            "steps: [[{withItems: [{os: linux}], when: '{{it$0}}'}]]",
            "steps: [[{when: '{{it$0}}'}]]",
            "steps: [[{name: a, hooks: {ok: {expression: steps.a.st$0}}}]]",
            "steps: [[{name: a, template: say}]]\noutputs: {parameters: [{valueFrom: {expression: steps.a.o$0}}]}",
            "retryStrategy: {}\ncontainer: {image: '{{re$0}}'}",
            "container: {image: '{{re$0}}'}",
            "container: {image: '{{workflow.st$0}}'}",
            "container: {image: '{{= sprig.trimS$0 }}'}",
        ],
        &expect![[r#"
            image: "{{inp| [inputs.parameters.a-b, inputs.parameters.c, inputs.parameters]
            echo {{ inputs.parameters.| [inputs.parameters.a-b, inputs.parameters.c]
            '| [inputs.parameters['a-b']]
            when: '{{steps.| [steps.a.outputs.result, steps.a.outputs.parameters.answer, steps.a.exitCode, steps.a.status, steps.a.id, steps.a.startedAt, steps.a.finishedAt, steps.a.hostNodeName]
            when: '{{tasks.| [tasks.c.status, tasks.c.id, tasks.c.startedAt, tasks.c.finishedAt, tasks.c.hostNodeName, tasks.a.status, tasks.a.id, tasks.a.startedAt, tasks.a.finishedAt, tasks.a.hostNodeName]
            when: '{{it| [item, item.os]
            {when: '{{it| []
            hooks: {ok: {expression: steps.a.st| [steps.a.status, steps.a.startedAt]
            {valueFrom: {expression: steps.a.o| [steps.a.outputs.result, steps.a.outputs.parameters.answer]
            container: {image: '{{re| [retries]
            container: {image: '{{re| []
            container: {image: '{{workflow.st| []
            container: {image: '{{= sprig.trimS| [sprig.trimSuffix]
        "#]],
    );
    check(
        &[
            "onExit: a\ntemplates:\n- {name: a, steps: [[{template: b}]]}\n- {name: b, container: {image: '{{workflow.st$0'}}",
            "kind: WorkflowTemplate\nmetadata: {name: t}\nspec: {podSpecPatch: '{{workflow.parameters.$0}}'}\n===\n\
             workflowTemplateRef: {name: t}\narguments: {parameters: [{name: far}]}",
        ],
        &expect![[r"
            container: {image: '{{workflow.st| [workflow.status]
            spec: {podSpecPatch: '{{workflow.parameters.| [workflow.parameters.far, workflow.parameters.json]
        "]],
    );
}

#[test]
fn what_is_inserted_fits_its_place() {
    let inputs = "inputs: {parameters: [{name: a-b}]}\n";
    let (variable, with_inputs) = ("inputs.parameters.a-b", |body: &str| format!("{inputs}{body}"));
    check_accepted(
        &[
            ("steps:\n  - - argu$0\n      name: a", "arguments"),
            ("steps:\n  - - name: a\n  $0", "step"),
            ("dag: {tasks: [$0]}", "dependencies"),
            (r#"podSpecPatch: '{"tol$0"}'"#, "tolerations"),
            (r#"podSpecPatch: "{\"priority\": 1, $0}""#, "os"),
            (&with_inputs("timeout: '{{= inputs.parameters.$0 }}'"), variable),
            (&with_inputs("timeout: \"{{inputs.$0\""), variable),
            (&with_inputs("timeout: {{$0}}"), variable),
            (&with_inputs("timeout: {{inp$0"), variable),
            (&with_inputs("retryStrategy: {expression: inp$0}"), variable),
        ],
        &expect![[r#"
            ~
                    - - arguments:
                          ¶
            ~
                    - - name: step
                        template: run
            ~
                  dag: {tasks: [{dependencies: []}]}
            ~
                  podSpecPatch: '{"tolerations": [{}]}'
            ~
                  podSpecPatch: "{\"priority\": 1, \"os\": {}}"
            ~
                  timeout: '{{= inputs.parameters[''a-b''] }}'
            ~
                  timeout: "{{inputs.parameters.a-b}}"
            ~
                  timeout: "{{inputs.parameters.a-b}}"
            ~
                  timeout: "{{inputs.parameters.a-b}}"
            ~
                  retryStrategy: {expression: "inputs.parameters['a-b']"}
        "#]],
    );
}

#[test]
fn a_template_brings_its_required_arguments() {
    check_accepted(
        &[
            ("steps:\n  - - template: $0\n      name: a", "say"),
            ("dag:\n  tasks:\n    - name: a\n      template: \"s$0\"", "say"),
            ("steps: [[{template: $0, name: a}]]", "say"),
            ("steps: [[{template: $0, arguments: {}}]]", "say"),
            ("steps:\n  - - templateRef: {template: $0, name: library}", "greet"),
            ("steps:\n  - - templateRef:\n        name: library\n        template: $0", "greet"),
        ],
        &expect![[r#"
            ~
                    - - template: say
                        arguments:
                          parameters:
                            - name: text
                              value: ""
                            - name: to
                              value: ""
                          artifacts:
                            - name: data
                              from: ""
            ~
                        template: "say"
                        arguments:
                          parameters:
                            - name: text
                              value: ""
                            - name: to
                              value: ""
                          artifacts:
                            - name: data
                              from: ""
            ~
                  steps: [[{template: say, arguments: {parameters: [{name: text, value: ""}, {name: to, value: ""}], artifacts: [{name: data, from: ""}]}, name: a}]]
            ~
                  steps: [[{template: say, arguments: {}}]]
            ~
                    - - templateRef: {template: greet, name: library}
                        arguments:
                          parameters:
                            - name: who
                              value: ""
            ~
                          template: greet
                        arguments:
                          parameters:
                            - name: who
                              value: ""
        "#]],
    );
}

#[test]
fn every_shape_is_read_without_a_fault() {
    const READING: [&str; 6] =
        ["syntax-error", "unknown-field", "wrong-type", "duplicate-key", "unquoted-tag", "field-not-in-version"];
    let bodies = [
        "$0",
        "steps:\n  $0",
        "dag:\n  tasks:\n    - $0",
        "inputs:\n  parameters:\n    - $0",
        "inputs:\n  artifacts:\n    - $0",
        "container:\n  $0",
        "container:\n  env:\n    - $0",
        "container:\n  volumeMounts:\n    - $0",
        "volumes:\n  - $0",
        "tolerations:\n  - $0",
    ];
    let places = bodies.map(in_main).into_iter().chain(["templates:\n  - $0", "$0"].map(str::to_owned));
    let mut seen = Vec::new();
    for (world, at) in places.map(|text| fixture(&text)).chain([world_of(["$0".to_owned()])]) {
        for shape in complete(&world, at).into_iter().filter(|it| it.kind == CompletionKind::Snippet) {
            let after = accept(&world, &shape);
            let mut diagnostics = analyze(world_of(after.clone()).0).diagnostics;
            diagnostics.retain(|it| READING.contains(&it.code) || at.offset == 0 && it.severity != Severity::Info);
            assert!(diagnostics.is_empty(), "{}\n{diagnostics:?}", after[0]);
            seen.push(shape.label);
        }
    }
    assert_eq!(seen.iter().unique().count(), include_str!("../complete/shapes.txt").matches("\n= ").count());
}

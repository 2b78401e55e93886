use std::collections::BTreeMap;
use std::fmt::Write;

use expect_test::{expect, expect_file};
use itertools::Itertools;

use super::reach::{Reach, Scope};
use super::{Diff, diff, diff_within};
use crate::model::{Context, World};
use crate::source::{Columns, Sources, Span};
use crate::testing::context;
use crate::value::Text;

type Files = BTreeMap<String, String>;

#[test]
fn cases() {
    let mut out = String::new();
    for case in include_str!("cases.txt").split("\n\n").skip(1) {
        let (heading, edits) = case.split_once('\n').unwrap();
        writeln!(out, "== {heading}\n{}", check(&files(""), &files(edits))).unwrap();
    }
    expect_file!["cases.snap"].assert_eq(&out);
}

#[test]
fn only_what_an_edit_reaches_is_evaluated() {
    let evaluated = |edits| {
        let (old, new) = (world(&files(""), context()), world(&files(edits), context()));
        let reach = Reach::new(&old, &new);
        let subjects = reach.scope(&[]).indices().filter(|&index| reach.pairs[index].is_subject).collect_vec();
        subjects.into_iter().map(|index| reach.resource(index).id.clone()).join(" ")
    };
    assert_eq!(evaluated(""), "");
    assert_eq!(evaluated("sizes.yaml: small: S => small: M"), "Workflow/adhoc-");
    assert_eq!(evaluated("hourly.yaml: 2Gi => 3Gi"), "CronWorkflow/hourly WorkflowTemplate/shared");
    assert_eq!(
        evaluated("shared.yaml: fast => slow"),
        "CronWorkflow/hourly CronWorkflow/nightly WorkflowTemplate/shared"
    );
}

#[test]
fn a_computed_reference_may_reach_any_template() {
    let computed = "hourly.yaml: {name: shared, => {name: '{{workflow.parameters.library}}',
hourly.yaml:     entrypoint: main =>     entrypoint: main\\n    arguments: {parameters: [{name: library, value: shared}]}";
    let shown = check(&files(computed), &files(&format!("{computed}\nshared.yaml: loader:1 => loader:2")));
    assert_eq!(shown.lines().next(), Some("3 pods in 2 CronWorkflows change"));
}

#[test]
fn a_problem_is_not_new_for_having_moved_or_for_having_another_caller() {
    let faulty = "shared.yaml: command: [idle] => command: [idle], env: [{name: '1=', value: a}]
nightly.yaml: template: report => template: spare";
    let edited = format!(
        "{faulty}\nhourly.yaml: template: notify => templateRef: {{name: shared, template: spare}}\nnightly.yaml: apiV => # A line.\\napiV"
    );
    let only_hourly = edited.rsplit_once('\n').unwrap().0;
    for edits in [&edited, only_hourly] {
        assert!(!check(&files(faulty), &files(edits)).contains("problem:"));
    }
    assert!(check(&files(""), &files(faulty)).contains("problem: invalid-pod"));
}

#[test]
fn an_unknown_changes_with_the_way_in_which_it_is_computed() {
    let new_command = |sides: [(&str, &str); 2]| {
        let [old, new] = sides.map(|(word, tag)| {
            let text = format!(
                r#"kind: Workflow
metadata: {{name: wf}}
spec:
  entrypoint: say
  arguments: {{parameters: [{{name: word, value: {word}}}]}}
  templates: [{{name: say, container: {{image: alpine, command: ["{{{{{tag}}}}}", "{{{{workflow.uid}}}}"]}}}}]"#
            );
            world(&[("wf.yaml".to_owned(), text)].into(), context())
        });
        let changes = diff(&old, &new).changes.into_iter().filter(|change| change.title == "The command changes");
        changes.map(|change| Text::from(change.effects[0].new.to_json())).join("; ")
    };
    let changes = r#"["⟦workflow.uid (computed otherwise)⟧","⟦workflow.uid⟧"]"#;
    assert_eq!(new_command([("a", "=upper(workflow.uid)"), ("a", "=lower(workflow.uid)")]), changes);
    assert_eq!(new_command([("a", "workflow.uid"), ("a", "=lower(workflow.uid)")]), changes);
    for tag in ["=workflow.uid + workflow.parameters.word", "=workflow.uid == '' ? workflow.parameters.word : ''"] {
        assert_eq!(new_command([("a", tag), ("b", tag)]), changes, "{tag}");
    }
    assert_eq!(new_command([("a", "=upper(workflow.uid)"), ("b", "= upper(workflow.uid) ")]), "");
    assert_eq!(new_command([("a", "workflow.uid"), ("a", "=workflow.uid")]), "");
}

#[test]
fn two_calls_of_a_template_give_two_unknowns() {
    let before = r#"kind: Workflow
metadata: {name: wf}
spec:
  entrypoint: main
  templates:
    - name: main
      steps:
        - [{name: dev, template: build}, {name: prod, template: build}]
        - - name: use
            template: use
            arguments: {parameters: [{name: tag, value: "{{steps.dev.outputs.parameters.tag}}"}]}
    - name: use
      inputs: {parameters: [{name: tag}]}
      container: {image: alpine, command: ["{{inputs.parameters.tag}}"]}
    - name: build
      steps: [[{name: push, template: push}]]
      outputs: {parameters: [{name: tag, valueFrom: {parameter: "{{steps.push.outputs.result}}"}}]}
    - {name: push, container: {image: alpine, command: [push]}}"#;
    let changes_command = |before: &str, from, to| {
        let [old, new] = [before.to_owned(), before.replacen(from, to, 1)]
            .map(|text| world(&[("wf.yaml".to_owned(), text)].into(), context()));
        diff(&old, &new).changes.iter().any(|change| change.title == "The command changes")
    };
    for before in [
        before,
        &before.replace("template: push}", "template: push, withItems: [a]}"),
        &before.replace("template: push}", "templateRef: {name: far, template: push}}"),
        &before.replace("push.outputs.result", "push.finishedAt"),
    ] {
        assert!(changes_command(before, "steps.dev", "steps.prod"), "{before}");
        assert!(!changes_command(before, "steps:\n", "steps:\n        - [{name: first, template: push}]\n"));
        assert!(!changes_command(before, "name: build\n", "name: build\n      retryStrategy: {limit: 1}\n"));
    }
}

#[test]
fn a_node_is_not_part_of_one_whose_name_starts_its_own() {
    let [old, new] = ["build", "build test test-e2e"].map(|target| {
        let text = format!(
            "kind: Workflow
metadata: {{name: wf}}
spec:
  entrypoint: main
  templates:
    - name: main
      dag:
        target: {target}
        tasks: [{{name: build, template: say}}, {{name: test, template: say}}, {{name: test-e2e, template: say}}]
    - {{name: say, container: {{image: alpine, command: [echo]}}}}"
        );
        world(&[("wf.yaml".to_owned(), text)].into(), context())
    });
    assert_eq!(diff(&old, &new).changes.last().unwrap().title, "Nodes are added");
}

#[test]
fn a_template_breaks_with_the_library_that_it_calls_beside_any_workflow() {
    let [old, new] = ["alpine", "[alpine]"].map(|image| {
        let text = format!(
            "kind: WorkflowTemplate
metadata: {{name: library}}
spec: {{templates: [{{name: say, container: {{image: alpine, command: [echo]}}}}, {{name: other, container: {{image: {image}}}}}]}}
---
kind: WorkflowTemplate
metadata: {{name: caller}}
spec:
  entrypoint: main
  templates: [{{name: main, steps: [[{{name: a, templateRef: {{name: library, template: say}}}}]]}}]
---
kind: Workflow
metadata: {{name: unrelated}}
spec: {{entrypoint: main, templates: [{{name: main, container: {{image: alpine, command: [echo]}}}}]}}"
        );
        world(&[("all.yaml".to_owned(), text)].into(), context())
    });
    assert_eq!(diff(&old, &new).summary, "1 WorkflowTemplate breaks; 1 new error");
}

#[test]
fn what_is_known_counts_beside_the_output_of_a_template_that_is_out_of_reach() {
    let changes = |read: &str, parameters: [&str; 2]| {
        let [old, new] = parameters.map(|parameters| {
            let text = format!(
                r#"kind: Workflow
metadata: {{name: wf}}
spec:
  entrypoint: main
  arguments: {{parameters: {parameters}}}
  templates:
    - name: main
      steps:
        - [{{name: far, templateRef: {{name: library, template: far}}}}]
        - - name: near
            template: say
            arguments: {{parameters: [{{name: text, value: "{{{{=steps.far.outputs.result + {read}}}}}"}}]}}
    - name: say
      inputs: {{parameters: [{{name: text}}]}}
      container: {{image: alpine, command: ["{{{{inputs.parameters.text}}}}"]}}"#
            );
            world(&[("wf.yaml".to_owned(), text)].into(), context())
        });
        diff(&old, &new).changes.iter().any(|change| change.title == "The command changes")
    };
    let old = "[{name: word, value: a}, {name: other, value: a}]";
    let new = "[{name: word, value: b}, {name: other, value: a}]";
    assert!(changes("workflow.parameters.word", [old, new]));
    assert!(changes("workflow.parameters['wo' + 'rd']", [old, new]));
    assert!(!changes("workflow.parameters.other", [old, new]));
}

#[test]
fn a_side_may_hold_nothing() {
    let [nothing, no_resource, one] =
        ["", "sizes.yaml", "adhoc.yaml"].map(|kept| files("").into_iter().filter(|(name, _)| name == kept).collect());
    for side in [&nothing, &no_resource] {
        assert_eq!(check(&one, side).lines().next(), Some("1 Workflow is removed"));
        assert_eq!(check(side, &one).lines().next(), Some("1 Workflow is added"));
    }
}

#[test]
fn an_upgrade_shows_what_the_release_does_and_not_its_plumbing() {
    let files = files(
        "adhoc.yaml: podPriorityClassName: low => podPriority: 10\\n  podPriorityClassName: low
shared.yaml:   templates: =>   podMetadata: {labels: {team: data}}\\n  templates:",
    );
    let [old, new] =
        ["3.6", "4.1"].map(|version| world(&files, Context { version: version.parse().unwrap(), ..context() }));
    expect![[r#"
        4 pods in 2 CronWorkflows change; 1 new error
        The label `team` is added (metadata.labels.team)
          at shared.yaml:5 podMetadata: {labels: {team: data}}
          null -> "data"
          in CronWorkflow/hourly load, CronWorkflow/nightly [0].load(0:users), CronWorkflow/nightly [0].load(1:orders), CronWorkflow/nightly [1].report(0)
        problem: field-not-in-version at adhoc.yaml:6 podPriority: 10
    "#]]
    .assert_eq(&render(&diff(&old, &new), &new));
}

/// Also holds the answer against that of evaluating everything.
fn check(old: &Files, new: &Files) -> String {
    let (old, new) = (world(old, context()), world(new, context()));
    let shown = render(&diff(&old, &new), &new);
    let reach = Reach::new(&old, &new);
    assert_eq!(shown, render(&diff_within(&reach, Scope(vec![true; reach.pairs.len()])), &new));
    shown
}

fn files(edits: &str) -> Files {
    let sections = include_str!("files.txt").split("=== ").filter_map(|section| section.split_once('\n'));
    let mut files: Files = sections.map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
    for edit in edits.lines().map(|edit| edit.replace("\\n", "\n")) {
        if let Some((name, (from, to))) =
            edit.split_once(": ").and_then(|(name, rest)| Some((name, rest.split_once(" =>")?)))
        {
            assert!(files[name].contains(from), "{edit}");
            files.insert(name.to_owned(), files[name].replacen(from, to.strip_prefix(' ').unwrap_or(to), 1));
        } else if let Some((name, copy)) = edit.split_once(" +> ") {
            files.insert(copy.to_owned(), files[name].clone());
        } else if let Some((name, to)) = edit.split_once(" ->") {
            let text = files.remove(name).unwrap();
            files.extend(to.strip_prefix(' ').map(|to| (to.to_owned(), text)));
        }
    }
    files
}

fn world(files: &Files, context: Context) -> World {
    let mut sources = Sources::default();
    for (name, text) in files {
        sources.add(name, text.as_str());
    }
    World::new(sources, context)
}

fn render(diff: &Diff, new: &World) -> String {
    let place = |span: Span| {
        let file = new.sources.file(span.file);
        let line = new.sources.text(file.line_at(span.start())).trim();
        format!("{}:{} {line}", file.name, file.position(span.start(), Columns::Characters).line)
    };
    let mut lines = vec![diff.summary.clone()];
    for change in &diff.changes {
        let path = change.path.as_ref().map(|path| format!(" ({path})")).unwrap_or_default();
        lines.push(format!("{}{path}", change.title));
        lines.extend(change.cause.map(|cause| format!("  at {}", place(cause))));
        let variants = change.variants().filter(|_| change.path.is_some());
        lines.extend(variants.map(|effect| format!("  {} -> {}", effect.old.to_json(), effect.new.to_json())));
        let mut sites =
            change.effects.iter().map(|it| [it.resource.label()].into_iter().chain(it.node_label()).join(" "));
        lines.push(format!("  in {}", sites.join(", ")));
    }
    lines.extend(diff.problems.iter().map(|problem| format!("problem: {} at {}", problem.code, place(problem.span))));
    lines.extend(diff.notes.iter().map(|note| format!("note: {note}")));
    lines.join("\n") + "\n"
}

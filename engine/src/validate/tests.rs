use itertools::Itertools;

use super::validate;
use crate::analyze;
use crate::diagnostic::Refuser;
use crate::model::{Completeness, Context, Overrides};
use crate::testing::{context, manifest, world_in};

const TEMPLATES: &str = "entrypoint: main
templates:
- {name: say, container: {image: a}}
- {name: echo, inputs: {parameters: [{name: text}]}, container: {image: a}}
- name: make
  container: {image: a}
  outputs: {parameters: [{name: out, valueFrom: {path: /out}}], artifacts: [{name: file, path: /file}]}
";

fn with_templates(case: &str) -> String {
    let first = if case.starts_with("- ") { Some(0) } else { case.find("\n- ").map(|end| end + 1) };
    first.map_or_else(|| case.to_owned(), |first| format!("{}{TEMPLATES}{}", &case[..first], &case[first..]))
}

#[test]
fn refusals_stand_at_their_places() {
    let mut failures = Vec::new();
    for case in include_str!("cases.txt").split("\n== ").skip(1) {
        let (heading, yaml) = case.split_once('\n').unwrap();
        let (code, _) = heading.split_once(':').unwrap();
        let (code, version) = code.split_once(" @").unwrap_or((code, "4.0"));
        let marked = manifest(&with_templates(yaml));
        let mut text = marked.replace(['«', '»'], "");

        let context = Context { version: version.parse().unwrap(), completeness: Completeness::Templates, ..context() };
        let diagnostics = analyze(world_in(context, &text)).diagnostics;
        let refusals = diagnostics.iter().filter(|it| it.refused_by == Some(Refuser::Lint)).collect_vec();
        for refusal in refusals.iter().rev() {
            text.insert(refusal.span.end(), '»');
            text.insert(refusal.span.start(), '«');
        }
        if text != marked || refusals.iter().any(|refusal| refusal.code != code) {
            failures.push(format!("{heading}\n{text}{:?}", refusals.iter().map(|refusal| refusal.code).collect_vec()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

/// The text at each place that a run would leave out.
fn refused(context: Context, case: &str) -> Vec<String> {
    let world = world_in(context, &with_templates(case));
    validate(&world).for_a_run().refused.into_iter().map(|span| world.sources.text(span).to_owned()).collect()
}

#[test]
fn a_template_out_of_reach_refuses_nothing() {
    let case = "- name: main
  steps:
    - [{name: a, templateRef: {name: elsewhere, template: t}}]
    - [{name: b, template: say, when: '{{steps.a.outputs.parameters.any}}'}]";
    assert_eq!(refused(context(), case), [""; 0]);
}

#[test]
fn a_library_is_refused_only_for_the_caller_that_lacks_its_parameter() {
    let case = "kind: WorkflowTemplate
metadata: {name: library}
spec: {templates: [{name: t, container: {image: '{{workflow.parameters.image}}'}}]}
---
entrypoint: main
templates: [{name: main, steps: [[{name: a, templateRef: {name: library, template: t}}]]}]";
    assert_eq!(refused(context(), case), ["library"]);
}

#[test]
fn the_flags_of_a_submission_count() {
    let case = "- {name: main, container: {image: '{{workflow.parameters.image}}:{{workflow.priority}}'}}";
    assert_eq!(refused(context(), case).len(), 2);
    let parameters = vec![("image".to_owned(), "alpine".to_owned())];
    let overrides = Overrides { parameters, priority: Some(1), ..Overrides::default() };
    assert_eq!(refused(Context { overrides, ..context() }, case), [""; 0]);
}

#[test]
fn long_chains_need_no_deep_stack() {
    const LENGTH: usize = 3000;
    let task = |at: usize| {
        let (before, far) = (at - 1, at / 2);
        format!("{{name: t{at}, template: c1, depends: t{before}, when: '{{{{tasks.t{far}.status}}}}'}}")
    };
    let caller = |at: usize| format!("- {{name: c{at}, steps: [[{{name: a, template: c{}}}]]}}", at + 1);
    let (tasks, callers) = ((1..LENGTH).map(task).join(", "), (1..LENGTH).map(caller).join("\n"));
    let case = format!("- {{name: main, dag: {{tasks: [{{name: t0, template: say}}, {tasks}]}}}}\n{callers}");
    let found = std::thread::Builder::new().stack_size(1 << 20).spawn(move || refused(context(), &case));
    assert_eq!(found.unwrap().join().unwrap(), [format!("c{LENGTH}")]);
}

//! Folders of files: which objects are used, which files are set aside, and what an edit makes the analyzer redo.

use std::fmt::Write;

use expect_test::{Expect, expect};
use itertools::Itertools;
use proptest::prelude::*;

use super::analyzer::Work;
use super::{Analyzer, Evaluations, analyze};
use crate::diagnostic::Diagnostic;
use crate::model::{Completeness, Context, Foreign, Kind, World};
use crate::source::Sources;
use crate::testing::{context, files, world_in};

fn resource(kind: &str, name: &str, spec: &str) -> String {
    format!("apiVersion: argoproj.io/v1alpha1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {spec}\n")
}

fn pod(name: &str, image: &str) -> String {
    format!("{{name: {name}, container: {{image: '{image}', command: [x]}}}}")
}

fn step_to(library: &str) -> String {
    format!("{{name: main, steps: [[{{name: a, templateRef: {{name: '{library}', template: main}}}}]]}}")
}

fn library(name: &str, templates: &str) -> String {
    resource("WorkflowTemplate", name, &format!("{{templates: [{templates}]}}"))
}

fn workflow(name: &str, templates: &str) -> String {
    resource("Workflow", name, &format!("{{entrypoint: main, templates: [{templates}]}}"))
}

fn config_map(name: &str, data: &str) -> String {
    let labels = "{workflows.argoproj.io/configmap-type: Parameter}";
    format!("kind: ConfigMap\nmetadata: {{name: {name}, labels: {labels}}}\ndata: {data}\n")
}

fn controller(scheduler: &str) -> String {
    config_map(
        "workflow-controller-configmap",
        &format!("{{workflowDefaults: 'spec: {{schedulerName: {scheduler}}}'}}"),
    )
}

/// A template whose image is the key `image` of the ConfigMap `settings`.
fn configured() -> String {
    let input = "{name: image, valueFrom: {configMapKeyRef: {name: settings, key: image}}}";
    pod(&format!("main, inputs: {{parameters: [{input}]}}"), "{{inputs.parameters.image}}")
}

/// A name that starts with `context/` is that of a context file.
fn folder(named: &[(&str, String)], context: &mut Context) -> Sources {
    let role = |name: &str| if name.starts_with("context/") { "context" } else { "file" };
    files(&named.iter().map(|(name, text)| format!("# {}: {name}\n{text}\n", role(name))).join(""), context)
}

fn world(named: &[(&str, String)], completeness: Completeness) -> World {
    let mut context = Context { completeness, ..context() };
    World::new(folder(named, &mut context), context)
}

/// The image and the scheduler of each run's pods, and then the diagnostics.
fn check(named: &[(&str, String)], completeness: Completeness, expected: &Expect) {
    let analysis = analyze(world(named, completeness));
    let mut told = String::new();
    for run in &analysis.runs {
        let pods = run.nodes.iter().filter_map(|node| node.pod.as_ref()).map(|pod| {
            let main = pod["spec"]["containers"].named("main").unwrap();
            format!("{} {}", main["image"].str(), pod["spec"]["schedulerName"].str()).trim_end().to_owned()
        });
        writeln!(told, "{} {:?} [{}]", run.name, run.phase, pods.collect_vec().join(", ")).unwrap();
    }
    for found in &analysis.diagnostics {
        let file = &analysis.world.sources.file(found.span.file).name;
        writeln!(told, "{file} {:?} {}: {}", found.severity, found.code, found.message).unwrap();
    }
    expected.assert_eq(&told);
}

#[test]
fn each_resource_uses_the_nearer_of_the_twins() {
    let named = [
        ("blue/deep/er/lib.yaml", library("lib", &pod("main", "deeper"))),
        ("blue/lib/lib.yaml", library("lib", &pod("main", "blue"))),
        ("blue/wf.yaml", workflow("blue", &step_to("lib"))),
        ("green/jobs/wf.yaml", workflow("green", &step_to("lib").replace("template: main", "template: own"))),
        ("./green/lib.yaml", library("lib", &pod("own", "green"))),
        ("red/wf.yaml", workflow("red", &step_to("lib"))),
        ("red/other.yaml", workflow("blue", &pod("main", "namesake"))),
    ];
    let expected = expect![[r"
        blue Succeeded [blue]
        green Succeeded [green]
        red Error []
        blue Succeeded [namesake]
        blue/lib/lib.yaml Warning duplicate-resource: The WorkflowTemplate at blue/deep/er/lib.yaml:3 is also called `lib` (3 are in all), and the cluster can hold only one. Each resource uses the nearer file. Rename one, or `skip` it in foresail.yaml.
        red/wf.yaml Error undefined-name: There is no template called `main`. Define it, or correct the name.
        red/other.yaml Info duplicate-resource: The Workflow at blue/wf.yaml:3 is also called `blue`, and the cluster can hold only one. Rename one, or `skip` it in foresail.yaml.
    "]];
    check(&named, Completeness::Partial, &expected);
}

#[test]
fn settings_come_from_the_nearer_file_unless_the_environment_has_them() {
    let mut named = vec![("lib.yaml", library("lib", &configured()))];
    for (name, side) in [("blue/all.yaml", "blue"), ("green/all.yaml", "green")] {
        let (settings, unused) = (config_map("settings", &format!("{{image: {side}}}")), config_map("unused", "{}"));
        named.push((name, [workflow(side, &step_to("lib")), settings, unused, controller(side)].join("---\n")));
    }
    let expected = expect![[r"
        blue Succeeded [blue blue]
        green Succeeded [green green]
        green/all.yaml Warning duplicate-resource: The ConfigMap at blue/all.yaml:7 is also called `settings`, and the cluster can hold only one. Each resource uses the nearer file. Rename one, or `skip` it in foresail.yaml.
        green/all.yaml Warning duplicate-resource: The ConfigMap at blue/all.yaml:15 is also called `workflow-controller-configmap`, and the cluster can hold only one. Each resource uses the nearer file. Rename one, or `skip` it in foresail.yaml.
    "]];
    check(&named, Completeness::Partial, &expected);

    named.extend([
        ("context/shared.yaml", [config_map("settings", "{image: shared}"), controller("shared")].join("---\n")),
        ("context/own.yaml", [config_map("settings", "{image: own}"), library("lib", "{name: old}")].join("---\n")),
    ]);
    let expected = expect![[r"
        blue Succeeded [own shared]
        green Succeeded [own shared]
    "]];
    check(&named, Completeness::Complete, &expected);
}

#[test]
fn a_shared_template_is_refused_only_for_the_caller_at_fault() {
    let arguments = "{arguments: {parameters: [{name: image, value: given}]}, entrypoint";
    let named = [
        ("lib.yaml", library("lib", &pod("main", "{{workflow.labels.image}}"))),
        ("a.yaml", workflow("lacks", &step_to("lib")).replace("{entrypoint", arguments)),
        ("b.yaml", workflow("has, labels: {image: given}", &step_to("lib"))),
    ];
    let expected = expect![[r"
        lacks Error []
        has Succeeded [given]
        lib.yaml Error unresolved-tag: `{{workflow.labels.image}}` cannot be resolved. Set it in the workflow's metadata.
    "]];
    check(&named, Completeness::Partial, &expected);
}

fn foreign_files() -> Vec<(&'static str, String)> {
    let helm = |text: String| text.replace("alpine", "{{ .Values.image }}");
    let kustomization = "patches: [{path: patches/lib.yaml}, {path: other.yaml}, {patch: '[]'}]\npatchesStrategicMerge: [../controller.yaml]";
    vec![
        ("chart/Chart.yaml", "name: chart".to_owned()),
        ("chart/templates/quoted.yaml", helm(library("lib", &pod("main", "alpine")))),
        ("chart/templates/controller.yaml", helm(controller("alpine"))),
        ("chart/values.yaml", "spec: {entrypoint: start.sh}\nkind: a\nkind: b".to_owned()),
        ("go/lib.yaml", format!("{{{{- if .On }}}}\n{0}---\n{0}{{{{- end }}}}", library("lib", "{name: main}"))),
        ("go/named.yaml", library("'{{ .Name }}'", "{name: main}")),
        ("overlay/kustomization.yaml", kustomization.to_owned()),
        ("overlay/patches/lib.yaml", library("lib", "{name: main, nodeSelector: {pool: spot}}")),
        ("controller.yaml", controller("patched")),
        ("overlay/other.yaml", config_map("other", "{}")),
        ("unlisted.yaml", resource("Workflow", "wf", "{serviceAccountName: other}")),
        ("chaos.yaml", resource("Workflow", "wf", "{entry: x}").replace("argoproj.io", "chaos-mesh.org")),
        ("broken.yaml", "kind: ConfigMap\ndata: [".to_owned()),
        ("app.yaml", resource("Application", "app", "{a: 1, a: 2} # foresail: ignore[nothing]")),
    ]
}

#[test]
fn foreign_files_get_a_note_at_most_and_spoil_nothing() {
    let mut named = foreign_files();
    named.extend([
        ("lib.yaml", library("lib", &pod("main", "real").replace("[x]", "[helm, '{{ .Values.x }}']"))),
        ("chart/templates/plain.yaml", workflow("wf", &step_to("lib"))),
        ("lost.yaml", workflow("lost", &step_to("absent"))),
    ]);
    let expected = expect![[r"
        wf Succeeded [real]
        lost Error []
        chart/templates/quoted.yaml Info unrendered-template: This is a Helm or Go template, so it is not checked. Render it first, as in `helm template . | foresail preview -`.
        go/lib.yaml Info unrendered-template: This is a Helm or Go template, so it is not checked. Render it first, as in `helm template . | foresail preview -`.
        go/named.yaml Info unrendered-template: This is a Helm or Go template, so it is not checked. Render it first, as in `helm template . | foresail preview -`.
        overlay/patches/lib.yaml Info kustomize-patch: This is a kustomize patch, so it is neither checked nor applied. Build it first, as in `kustomize build . | foresail preview -`.
        controller.yaml Info kustomize-patch: This is a kustomize patch, so it is neither checked nor applied. Build it first, as in `kustomize build . | foresail preview -`.
        unlisted.yaml Info kustomize-patch: This is a kustomize patch, so it is neither checked nor applied. Build it first, as in `kustomize build . | foresail preview -`.
        lost.yaml Error missing-template: There is no WorkflowTemplate called `absent`. Add its file, or correct the name.
    "]];
    check(&named, Completeness::Complete, &expected);
}

#[test]
fn a_folder_of_only_foreign_files_has_one_error() {
    let mut named = foreign_files();
    named.retain(|(name, _)| *name != "unlisted.yaml");
    let errors =
        analyze(world(&named, Completeness::Partial)).diagnostics.into_iter().filter(|it| it.refused_by.is_some());
    assert_eq!(errors.map(|error| error.code).collect_vec(), ["not-a-resource"]);
}

#[test]
fn a_broken_manifest_is_not_set_aside() {
    let named = [
        ("cut.yaml", format!("other: [\n---\n{}", resource("Workflow", "cut", "["))),
        ("bare.yaml", resource("Workflow", "bare", "{serviceAccountName: a}")),
        ("misspelt.yaml", resource("Workflwo", "misspelt", "{}")),
        ("other.yaml", "other: [".to_owned()),
    ];
    let expected = expect![[r"
        bare Error []
        cut.yaml Error syntax-error: This is not valid YAML. A `[` or `{` is not closed, or a comma is missing. As it is, Argo skips this document and goes on.
        bare.yaml Error missing-field: The workflow has no `entrypoint`. Name the template that it starts with.
        misspelt.yaml Warning not-a-resource: Argo skips a document of the kind `Workflwo`. Did you mean `Workflow`?
    "]];
    check(&named, Completeness::Partial, &expected);
    let World { catalog, context, .. } = world(&named, Completeness::Partial);
    let set_aside = |file| catalog.foreign.iter().find(|(id, _)| *id == file).map(|(_, reason)| *reason);
    let states = context.found.iter().map(|&file| (set_aside(file), catalog.broken_documents(file).count()));
    assert_eq!(states.collect_vec(), [(None, 1), (None, 0), (None, 0), (Some(Foreign::Unrelated), 0)]);
}

#[test]
fn a_check_that_pauses_at_every_turn_comes_to_the_same_end() {
    let named = [
        ("spare.yaml", library("spare", &[pod("idle", "a"), pod("other", "{{nothing}}")].join(", "))),
        ("one.yaml", workflow("one", &step_to("gone"))),
    ];
    let (mut analyzer, mut context) = (Analyzer::default(), context());
    let world = analyzer.world(&folder(&named, &mut context), context);
    let slices: Vec<_> =
        (0..5).map(|_| analyzer.diagnostics_until(&world, &Evaluations::default(), &|| true)).collect();
    assert!(slices[..4].iter().all(Option::is_none));
    assert_eq!(format!("{:?}", slices[4]), format!("{:?}", Some(analyze(world).diagnostics)));
}

#[test]
fn only_what_depends_on_an_edit_is_redone() {
    let mut named = vec![
        ("base.yaml", library("base", &pod("main", "a"))),
        ("middle.yaml", library("middle", &step_to("base"))),
        ("spare.yaml", library("spare", &[configured(), pod("idle", "a")].join(", "))),
        ("one.yaml", workflow("one", &step_to("middle"))),
        ("two.yaml", workflow("two", &pod("main", "a"))),
        ("three.yaml", workflow("three", &step_to("later"))),
        ("settings.yaml", config_map("settings", "{image: a}")),
        ("notes.yaml", "a: b".to_owned()),
    ];
    let mut analyzer = Analyzer::default();
    let mut work = |named: &[(&str, String)], selected: Option<&str>| {
        let mut context = Context { selected: selected.map(str::to_owned), ..context() };
        let world = analyzer.world(&folder(named, &mut context), context);
        analyzer.diagnostics(&world);
        let Work { files, resources, trials } = std::mem::take(&mut analyzer.work);
        (files, resources, trials)
    };
    assert_eq!(work(&named, None), (9, 6, 2));
    assert_eq!(work(&named, None), (0, 0, 0));
    assert_eq!(work(&named, Some("Workflow/one")), (0, 1, 0));
    for (at, text, expected) in [
        (7, "a: c".to_owned(), (1, 0, 0)),
        (4, workflow("two", &pod("main", "b")), (1, 1, 0)),
        (0, library("base", &pod("main", "b")), (1, 3, 0)),
        (6, config_map("settings", "{image: b}"), (1, 0, 1)),
        (7, library("later", &pod("main", "a")), (1, 2, 0)),
        (3, workflow("one", &pod("main", "a")), (1, 1, 1)),
    ] {
        let before = named.clone();
        named[at].1 = text;
        assert_eq!(work(&named, None), expected, "{}", named[at].1);
        // The two sides of a diff take turns.
        assert_eq!([work(&before, None), work(&named, None)], [(0, 0, 0); 2]);
    }
}

/// Texts that reach, hide, break and amend each other.
fn pieces() -> Vec<String> {
    let class = |rest: &str| format!("kind: PriorityClass\nmetadata: {{name: high}}\n{rest}\n");
    let cron = "{schedules: ['0 * * * *'], workflowSpec: {workflowTemplateRef: {name: lib}}}";
    vec![
        String::new(),
        workflow("wf", &step_to("lib")),
        workflow("wf", &step_to("{{= \"ba\" + \"se\" }}")),
        workflow("own", &pod("main, priorityClassName: high", "a")),
        workflow("own", &pod("main, podSpecPatch: \"priority: 5\"", "a")),
        resource("CronWorkflow", "cron", cron),
        resource("CronWorkflow", "cron", "{suspend: true}"),
        library("lib", &step_to("base")).replace("{templates", "{entrypoint: main, templates"),
        library("lib", &configured()),
        library("lib", &pod("other", "{{= 1 + }}")),
        library("base", &pod("main, volumes: [{name: A_}]", "a")),
        library("base", &step_to("lib")),
        library("bass", &pod("main", "a")) + "# foresail: ignore-file[duplicate-resource]\n",
        library("base", "["),
        library("{{ .Name }}", "{name: main}"),
        config_map("settings", "{image: ' '}"),
        config_map("settings", "{other: a}"),
        controller("a"),
        controller("a, volumes: [{name: B_}]"),
        controller("["),
        class("value: 5"),
        class("value: 7\nglobalDefault: true"),
        "patches: [{path: lib.yaml}]".to_owned(),
    ]
}

const NAMES: [&str; 7] =
    ["a/wf.yaml", "a/lib.yaml", "a/kustomization.yaml", "b/wf.yaml", "b/lib.yaml", "top.yaml", "context/all.yaml"];

fn piece() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces()), 1..3).prop_map(|pieces| pieces.join("\n---\n"))
}

fn contexts() -> impl Strategy<Value = Context> {
    let complete = Context { completeness: Completeness::Complete, ..context() };
    let changes = vec![
        Context { version: "3.6".parse().unwrap(), ..context() },
        Context { namespace: "other".to_owned(), ..complete.clone() },
        Context { selected: Some("Workflow/wf".to_owned()), ..context() },
    ];
    prop_oneof![4 => Just(context()), 4 => Just(complete), 1 => prop::sample::select(changes)]
}

proptest! {
    #![proptest_config(crate::testing::seeded(32))]

    #[test]
    fn the_analyzer_agrees_with_a_fresh_analysis(
        texts in prop::collection::vec(piece(), NAMES.len()),
        edits in prop::collection::vec((0..NAMES.len(), prop::option::weighted(0.95, piece()), contexts()), 12),
    ) {
        let (mut named, mut analyzer) = (NAMES.into_iter().zip(texts).collect_vec(), Analyzer::default());
        for (at, text, mut context) in edits {
            match text {
                Some(text) => named[at].1 = text,
                None => named.swap(0, at),
            }
            let sources = folder(&named, &mut context);
            let world = analyzer.world(&sources, context.clone());
            let fresh = analyze(World::new(sources, context)).diagnostics;
            prop_assert_eq!(format!("{:#?}", analyzer.diagnostics(&world)), format!("{fresh:#?}"));
        }
    }
}

#[test]
fn what_the_cluster_lacks_is_an_error_and_what_it_was_not_asked_for_is_unknown() {
    let text = workflow("caller", &step_to("library"));
    let codes = |text: &str, absent: &str| {
        let absent = vec![Kind::WorkflowTemplate.key("default", absent)];
        let analysis = analyze(world_in(Context { absent, ..context() }, text));
        assert!(analysis.sought.contains(&Kind::WorkflowTemplate.key("default", "library")));
        analysis.diagnostics.iter().map(|found| found.code).filter(|code| code.contains("template")).collect_vec()
    };
    assert_eq!(codes(&text, "library"), ["missing-template"]);
    assert_eq!(codes(&text, "another"), ["template-out-of-reach"]);
    // The library may be in the document that cannot be read.
    assert_eq!(codes(&format!("{text}---\nkind: [\n"), "library"), ["template-out-of-reach"]);
}

#[test]
fn a_workflow_that_was_previewed_is_not_evaluated_again() {
    let named = [
        ("a.yaml", workflow("a", &pod("main", "{{inputs.parameters.none}}"))),
        ("b.yaml", workflow("b", &pod("main", "b"))),
    ];
    let world = world(&named, Completeness::Partial);
    let (mut focused, mut analyzer) = (world.clone(), Analyzer::default());
    focused.context.selected = Some("Workflow/a".to_owned());
    let found = analyzer.diagnostics_until(&world, &analyze(focused).evaluations, &|| false).unwrap();
    assert_eq!(analyzer.work.resources, 1);
    let places = |found: &[Diagnostic]| found.iter().map(|it| (it.code, it.span)).collect_vec();
    assert!(!found.is_empty());
    assert_eq!(places(&found), places(&analyze(world).diagnostics));
}

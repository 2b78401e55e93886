//! Listing a folder, and reading its `foresail.yaml`.
#![cfg(test)]

use std::fmt::Write;

use expect_test::expect;
use foresail_folder::{Project, list};
use tempfile::TempDir;

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

fn refusal(folder: &TempDir) -> String {
    let error = Project::open(folder.path()).and_then(|project| project.profiles()).err().unwrap();
    format!("{error:#}").split_once("foresail.yaml: ").unwrap().1.to_owned()
}

#[test]
fn only_manifests_that_git_would_keep_are_listed() {
    let names = ["b.yml", "a/c.json", "a/d.yaml", "a/built.yaml", "out/e.yaml", ".github/ci.yaml", "notes.txt"];
    let ignores = [(".gitignore", "out/\n"), ("a/.gitignore", "built.*\n")];
    let folder = folder(&[&names.map(|name| (name, ""))[..], &ignores].concat());
    assert_eq!(list(folder.path()).unwrap(), ["a/c.json", "a/d.yaml", "b.yml"]);
}

#[test]
fn ignores_and_settings_above_a_checkout_do_not_count() {
    let folder = folder(&[
        (".gitignore", "*\n"),
        ("foresail.yaml", ""),
        ("repo/.git/HEAD", ""),
        ("repo/.gitignore", "b.yaml\n"),
        ("repo/flows/a.yaml", ""),
        ("repo/flows/b.yaml", ""),
    ]);
    assert_eq!(list(&folder.path().join("repo/flows")).unwrap(), ["a.yaml"]);
    assert_eq!(Project::root_above(&folder.path().join("repo/flows/a.yaml")), None);
    assert_eq!(Project::root_above(&folder.path().join("gone/a.yaml")), folder.path().canonicalize().ok());
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    let settings = ("in/foresail.yaml", "context: [out.yaml]");
    let folder = folder(&[("outside/a.yaml", ""), ("in/a.yaml", ""), ("in/.data/b.yaml", ""), settings]);
    let inside = folder.path().join("in");
    for (link, target) in [
        ("out.yaml", "../outside/a.yaml"),
        ("away", "../outside"),
        ("again.yaml", "a.yaml"),
        ("b.yaml", ".data/b.yaml"),
        ("dangling.yaml", "nothing"),
    ] {
        std::os::unix::fs::symlink(target, inside.join(link)).unwrap();
    }
    assert_eq!(list(&inside).unwrap(), ["a.yaml", "b.yaml", "foresail.yaml"]);
    let error = Project::open(&inside).unwrap().profile(None).err().unwrap();
    assert_eq!(error.root_cause().to_string(), "out.yaml leads out of the folder");
}

#[test]
fn the_first_format_opens() {
    let empty = [
        "cluster/classes.yaml",
        "cluster/production/controller.yaml",
        "cluster/staging.yaml",
        "flows/a.draft.yaml",
        "flows/keep.draft.yaml",
        "flows/trials/a.yaml",
        "trials/a.yaml",
        "vendor/x/a.yaml",
    ];
    let written = [
        ("foresail.yaml", include_str!("foresail-1.yaml")),
        ("assume/all.yaml", "nodes: {a: {result: shared}, b: {result: shared}}"),
        ("assume/production.yaml", "nodes: {b: {result: own}}"),
    ];
    let folder = folder(&[&empty.map(|name| (name, ""))[..], &written].concat());
    let (names, mut told) = (list(folder.path()).unwrap(), String::new());
    for profile in Project::open(folder.path()).unwrap().profiles().unwrap() {
        let it = profile.to_environment(&names);
        let results: Vec<_> = it.assumptions.values().filter_map(|assumed| assumed.result.as_ref()).collect();
        let taken: Vec<_> =
            names.iter().filter(|name| !it.skipped.contains(name) && !it.context.contains(name)).collect();
        writeln!(told, "{}: {:?} {:?} {results:?} {:?}", it.name, it.namespace, it.version, it.silenced).unwrap();
        writeln!(told, "  context {:?}\n  manifests {taken:?}", it.context).unwrap();
    }
    expect![[r#"
        staging: Some("shared") Some("4.0.4") ["shared", "shared"] ["unused-argument"]
          context ["cluster/classes.yaml", "cluster/staging.yaml"]
          manifests ["flows/trials/a.yaml", "trials/a.yaml"]
        bare: Some("shared") Some("4.0.4") ["shared", "shared"] ["unused-argument"]
          context ["cluster/classes.yaml"]
          manifests ["flows/trials/a.yaml", "trials/a.yaml"]
        production: Some("live") Some("3.7.2") ["shared", "own"] ["unused-argument", "retyped-value"]
          context ["cluster/classes.yaml", "cluster/production/controller.yaml"]
          manifests ["flows/keep.draft.yaml", "flows/trials/a.yaml"]
    "#]]
    .assert_eq(&told);
}

#[test]
fn a_file_without_settings_is_as_good_as_none() {
    for files in [&[][..], &[("foresail.yaml", "")], &[("foresail.yaml", "# later\nskip:\n")]] {
        let profiles = Project::open(folder(files).path()).unwrap().profiles().unwrap();
        let environments: Vec<_> = profiles.iter().map(|profile| profile.to_environment(&[])).collect();
        assert_eq!(environments, [foresail_protocol::Environment::default()]);
    }
}

#[test]
fn a_mistake_is_refused_with_its_place() {
    let refusals = [
        "namespace: a\nnamspace: b",
        "environments:\n  a:\n    environments: {}",
        "environments:\n  a: {}\n  a: {}",
        "environments:\n  '': {}",
        "silence:\n  - retyped-value\n  - unused-argumnt",
        "environments:\n  a:\n    argoVersion: 2.12",
        "namespace: Data",
        "context: [a/../../b.yaml]",
        "assume: [/a.yaml]",
        "context: a.yaml",
        "context: [missing.yaml]",
        "skip: ['{a']",
        "environments: {a: {}}\ndefaultEnvironment: b",
        "- a",
        "skip: [",
    ]
    .map(|text| refusal(&folder(&[("foresail.yaml", text)])) + "\n");
    expect![[r#"
        unknown field `namspace`, expected one of `namespace`, `argoVersion`, `context`, `assume`, `skip`, `silence`, `defaultEnvironment`, `environments` at line 2 column 1
        environments.a: unknown field `environments`, expected one of `namespace`, `argoVersion`, `context`, `assume`, `skip`, `silence` at line 3 column 5
        environments: duplicate entry with key "a" at line 2 column 3
        environments: an environment needs a name at line 2 column 3
        silence[1]: there is no rule `unused-argumnt` (the nearest is `unused-argument`) at line 3 column 5
        environments.a.argoVersion: `2.12` is not a supported Argo version; those are 3.6, 3.7, 4.0 and 4.1 at line 3 column 18
        namespace: a namespace is lower-case letters, digits and `-` at line 1 column 12
        context[0]: `a/../../b.yaml` is not a path inside this folder, with `/` between its parts at line 1 column 11
        assume[0]: `/a.yaml` is not a path inside this folder, with `/` between its parts at line 1 column 10
        context: invalid type: string "a.yaml", expected a sequence at line 1 column 10
        cannot find missing.yaml: No such file or directory (os error 2)
        skip[0]: error parsing glob '{a': unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?) at line 1 column 8
        defaultEnvironment: there is no environment `b` at line 2 column 21
        invalid type: sequence, expected a map of settings
        did not find expected node content at line 2 column 1, while parsing a flow node
    "#]].assert_eq(&refusals.concat());
}

//! The commands on a whole repository, with its `foresail.yaml` and its foreign files.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use expect_test::expect;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{copy_repository, foresail_in, outcome, repository, write};

/// A copy of the repository, with some files added or replaced.
fn repository_with(changes: &[(&str, &[u8])]) -> TempDir {
    let copy = TempDir::new().unwrap();
    copy_repository(copy.path());
    for (name, bytes) in changes {
        write(&copy.path().join(name), bytes);
    }
    copy
}

fn foresail(folder: &Path, arguments: &str, input: impl Into<Stdio>) -> (i32, String) {
    let (status, printed) =
        outcome(foresail_in(folder).args(arguments.split(' ')).arg("--now=2027-01-15T12:00:00Z").stdin(input));
    (status, printed.replace(folder.canonicalize().unwrap().to_str().unwrap(), "ROOT"))
}

fn lint(folder: &Path, arguments: &str) -> (i32, String) {
    foresail(folder, &format!("lint -o simple {arguments}"), Stdio::null())
}

/// A line for each pod: its namespace, node, pool, priority and last argument.
fn pods(folder: &Path, arguments: &str, input: impl Into<Stdio>) -> String {
    let (status, printed) = foresail(folder, &format!("preview -o json {arguments}"), input);
    assert_eq!(status, 0, "{printed}");
    let answer: Value = serde_json::from_str(&printed).unwrap();
    let pods = answer["runs"].as_array().unwrap().iter().flat_map(|run| run["pods"].as_array().unwrap());
    let line = |entry: &Value| {
        let (pod, spec) = (&entry["pod"], &entry["pod"]["spec"]);
        let main = spec["containers"].as_array().unwrap().iter().find(|container| container["name"] == "main");
        let last = main.unwrap()["command"].as_array().unwrap().last().unwrap();
        let cells =
            [&pod["metadata"]["namespace"], &entry["node"], &spec["nodeSelector"]["pool"], &spec["priority"], last];
        cells.map(ToString::to_string).join(" ").replace('"', "") + "\n"
    };
    pods.map(line).collect()
}

#[test]
fn the_repository_is_clean_in_each_environment_but_for_two_notes() {
    let (status, printed) = lint(&repository(), "--complete .");
    assert_eq!(status, 0);
    expect![[r"
        ./charts/cleanup/templates/cleanup.yaml:4:9: note[unrendered-template]: This is a Helm or Go template, so it is not checked. Render it first, as in `helm template . | foresail preview -`.
        ./deploy/overlays/weekend/invoices.yaml:4:9: note[kustomize-patch]: This is a kustomize patch, so it is neither checked nor applied. Build it first, as in `kustomize build . | foresail preview -`.
    "]].assert_eq(&printed);
    assert_eq!(lint(&repository(), "--complete --env production ."), (0, printed));
}

#[test]
fn the_environment_decides_the_pods() {
    expect![[r"
        data-staging reindex-1800252000[0].list spot 0 --json
        data-staging reindex-1800252000[1].load(0:books) spot 1000 warehouse.staging.example
        data-staging reindex-1800252000[1].load(1:music) spot 1000 warehouse.staging.example
        data-staging warm-cache-1800085500 spot 0 warm
    "]]
    .assert_eq(&pods(&repository(), "teams/search templates", Stdio::null()));
    expect![[r"
        data backfill[0].extract reserved 0 orders
        data backfill[1].load reserved 1000 warehouse.production.example
    "]]
    .assert_eq(&pods(&repository().join("adhoc"), "--env production . ../templates", Stdio::null()));
}

#[test]
fn flags_and_named_files_win_over_the_environment() {
    let copy = repository_with(&[("one.json", br#"{"nodes": {"template:list-shards": {"result": "[\"films\"]"}}}"#)]);
    let flags = "-n trial --assume one.json --select CronWorkflow/reindex . clusters/production/controller.yaml";
    expect![[r"
        trial reindex-1800252000[0].list reserved 0 --json
        trial reindex-1800252000[1].load(0:films) reserved 1000 warehouse.staging.example
    "]]
    .assert_eq(&pods(copy.path(), flags, Stdio::null()));

    let is_refused =
        |flags| lint(copy.path(), &format!("archive/exports.yaml{flags}")).1.contains("field-not-in-version");
    assert_eq!([is_refused(""), is_refused(" --argo-version 3.7")], [true, false]);
}

/// Those files are the output of `helm template weekly charts/cleanup` and `kustomize build deploy/overlays/weekend`.
#[test]
fn what_helm_and_kustomize_render_is_previewed() {
    let rendered = |name| File::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rendered").join(name)).unwrap();
    expect![[r"
        data-staging weekly-cleanup-1800162000[0].scratch spot 0 scratch
        data-staging weekly-cleanup-1800162000[1].exports spot 0 exports
    "]]
    .assert_eq(&pods(&repository(), "--complete -", rendered("helm.yaml")));
    expect![[r"
        data invoices-1800088200[0].extract reserved 0 invoices
        data invoices-1800088200[1].load reserved 1000 warehouse.production.example
        data invoices-1800088200[2].announce reserved 0 invoices-1800088200
        data refunds-1800015300.extract reserved 0 refunds
        data refunds-1800015300.load reserved 1000 warehouse.production.example
    "]]
    .assert_eq(&pods(&repository(), "--complete --env production -", rendered("kustomize.yaml")));
}

#[test]
fn rules_are_silenced_for_an_environment() {
    let settings = b"skip: [archive, clusters]\nsilence: [kustomize-patch, object-out-of-reach]\n\
                     environments: {quiet: {silence: [unrendered-template]}}";
    let copy = repository_with(&[("foresail.yaml", settings)]);
    assert_eq!(lint(copy.path(), ".").1.lines().count(), 1);
    assert_eq!(lint(copy.path(), "--env quiet ."), (0, String::new()));
}

#[test]
fn only_a_manifest_has_to_be_text() {
    let copy = repository_with(&[("tools/names.yaml", b"name: Ren\xe9"), ("old.yaml", b"kind: Workflow\n# Ren\xe9")]);
    assert_eq!(lint(copy.path(), "tools templates"), (0, String::new()));
    assert_eq!(
        lint(copy.path(), "."),
        (2, "error: ./old.yaml:2: this is not UTF-8 text; save the file as UTF-8\n".to_owned())
    );
}

#[test]
fn a_fix_reaches_the_right_file_among_those_that_are_left_out() {
    let sound = fs::read_to_string(repository().join("templates/etl.yaml")).unwrap();
    let copy = repository_with(&[("templates/etl.yaml", sound.replace("command", "comand").as_bytes())]);
    assert_eq!(lint(copy.path(), "--fix .").0, 0);
    assert_eq!(fs::read_to_string(copy.path().join("templates/etl.yaml")).unwrap(), sound);
}

#[test]
fn a_wrong_environment_is_explained() {
    let copy = repository_with(&[
        ("teams/search/foresail.yaml", b"silence:\n  - all\n"),
        ("clusters/production/warehouse.yaml", b"data: [\n"),
    ]);
    let calls = ["--env test adhoc", "teams/search", "adhoc teams/search", "--env production templates"];
    let told = calls.map(|call| lint(copy.path(), call)).map(|(status, printed)| format!("{status} {printed}"));
    let (status, printed) = lint(TempDir::new().unwrap().path(), "--env test .");
    expect![[r"
        2 error: there is no environment `test`; ROOT/foresail.yaml has production, staging
        2 error: cannot use ROOT/teams/search/foresail.yaml: silence[0]: there is no rule `all` at line 2 column 5
        2 error: ROOT and ROOT/teams/search each have a foresail.yaml; name the files of one at a time
        1 clusters/production/warehouse.yaml:1:7: error[broken-context-file]: This context file cannot be read: unclosed bracket '['.
        2 error: there is no foresail.yaml at or above the files, so no environment `test`
    "]].assert_eq(&format!("{}{status} {printed}", told.concat()));
}

#[test]
fn a_named_folder_that_is_skipped_is_said_to_be() {
    let copy = repository_with(&[("foresail.yaml", b"skip: [adhoc/]\n")]);
    let (status, printed) = lint(copy.path(), "adhoc");
    assert!(status == 2 && printed.starts_with("warning: foresail.yaml leaves out all of adhoc."), "{printed}");
    let (_, printed) = foresail(copy.path(), "diff adhoc adhoc", Stdio::null());
    assert!(printed.contains("leaves out all of adhoc."), "{printed}");
}

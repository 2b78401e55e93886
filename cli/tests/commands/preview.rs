//! `foresail preview` and `foresail cron`, as a script calls them.

use serde_json::{Value, json};

use crate::support::{examples, folder, foresail_in, outcome};

const NOW: &str = "--now=2027-03-13T14:10:00Z";

const FLIP: &str = r#"apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {generateName: flip-}
spec:
  entrypoint: main
  arguments: {parameters: [{name: prize, value: tea}]}
  templates:
    - name: main
      steps:
        - [{name: flip, template: flip}]
        - [{name: win, template: win, when: "{{steps.flip.outputs.result}} == heads"}]
    - {name: flip, container: {image: alpine, command: [flip]}}
    - {name: win, container: {image: alpine, command: [echo], args: ["{{workflow.parameters.prize}} {{workflow.uid}}"]}}
"#;

const NIGHTLY: &str = r#"apiVersion: argoproj.io/v1alpha1
kind: CronWorkflow
metadata: {name: nightly, creationTimestamp: "2027-01-01T00:00:00Z"}
spec:
  schedules: ["30 2 * * *"]
  timezone: America/New_York
  workflowSpec: {entrypoint: main, templates: [{name: main, container: {image: alpine, command: [date]}}]}
"#;

/// The exit status, standard output and standard error.
fn foresail(files: &[(&str, &str)], arguments: &[&str]) -> (i32, String, String) {
    let folder = folder(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>());
    let output = foresail_in(&folder).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn answer(files: &[(&str, &str)], arguments: &[&str]) -> (i32, Value) {
    let (status, out, _) = foresail(files, &[arguments, &["-o", "json", NOW]].concat());
    (status, serde_json::from_str(&out).unwrap())
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn a_preview_marks_what_only_a_run_can_know() {
    let (status, answer) = answer(&[("wf.yaml", FLIP)], &["preview", "wf.yaml", "--name=wf", "-p", "prize=cake"]);
    let run = &answer["runs"][0];
    assert_eq!((status, &run["name"], &run["parameters"]), (0, &json!("wf"), &json!({"prize": "cake"})));
    assert_eq!(column(&run["nodes"], "name"), json!(["wf", "wf[0]", "wf[0].flip", "wf[1]", "wf[1].win"]));
    assert_eq!(column(&run["nodes"], "certain"), json!([true, true, true, true, false]));
    assert_eq!(run["pods"][1]["pod"]["spec"]["containers"][1]["args"], json!(["cake ⟦workflow.uid⟧"]));
}

#[test]
fn an_assumption_settles_a_branch_whatever_the_run_is_called() {
    let files = [("wf.yaml", FLIP), ("assume.yaml", "nodes: {'*[0].flip': {result: tails}}")];
    let (_, answer) = answer(&files, &["preview", "wf.yaml", "--assume=assume.yaml"]);
    assert_eq!(answer["runs"][0]["nodes"][4]["phase"], "Skipped");
    assert_eq!(answer["runs"][0]["pods"].as_array().unwrap().len(), 1);
    assert_eq!(column(&answer["diagnostics"], "code"), json!(["stand-in-name"]));
}

#[test]
fn a_parameter_or_an_assumption_that_fits_nothing_is_pointed_out() {
    let assumed = "nodes: {'wf[0].flp': {}, 'wf[0]': {}, '*.win': {}, 'template:flip': {}, 'wf[0].flip': {}}";
    let files = [("wf.yaml", FLIP), ("assume.yaml", assumed)];
    let flags = ["preview", "wf.yaml", "--name=wf", "--assume=assume.yaml", "-p", "priz=cake", "-p", "prize=tea"];
    let (status, _, error) = foresail(&files, &flags);
    assert_eq!(status, 0);
    expect_test::expect![[r"
        warning: No file mentions the parameter `priz`. Did you mean `prize`?
        warning: The assumption `wf[0]` fits no node that does work of its own.
        warning: The assumption `wf[0].flp` fits no node that does work of its own. Did you mean `wf[0].flip`?
    "]]
    .assert_eq(&error);
}

#[test]
fn a_faulty_assumption_is_a_wrong_call_with_its_place() {
    let files = [("wf.yaml", FLIP), ("assume.yaml", "nodes:\n  wf: {reslt: tails}")];
    let (status, out, error) = foresail(&files, &["preview", "wf.yaml", "--assume=assume.yaml"]);
    assert_eq!((status, out.as_str()), (2, ""));
    assert!(["assume.yaml", "reslt", "line 2"].iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn an_error_exits_1_and_the_rest_is_still_previewed() {
    let broken = FLIP.replace("template: win", "template: lose");
    let (status, answer) = answer(&[("wf.yaml", &broken)], &["preview", "wf.yaml", "--name=wf"]);
    assert_eq!((status, &answer["runs"][0]["phase"]), (1, &json!("Error")));
    assert_eq!(column(&answer["runs"][0]["pods"], "node"), json!(["wf[0].flip"]));
}

#[test]
fn a_cron_workflow_is_previewed_as_its_next_child() {
    let files = [("wf.yaml", FLIP), ("cron.yaml", NIGHTLY)];
    let (_, answer) = answer(&files, &["preview", ".", "--select=CronWorkflow/nightly"]);
    // 15 March 2027, 06:30 UTC.
    assert_eq!(column(&answer["runs"], "name"), json!(["nightly-1805092200"]));
}

#[test]
fn fires_skip_an_hour_that_does_not_exist() {
    let (status, answer) = answer(&[("cron.yaml", NIGHTLY)], &["cron", "cron.yaml", "--count=2"]);
    assert_eq!(status, 0);
    assert_eq!(column(&answer["crons"][0]["fires"], "at"), json!(["2027-03-15T06:30:00Z", "2027-03-16T06:30:00Z"]));
}

#[test]
fn the_text_has_countdowns_and_says_which_start_together() {
    let weekly = NIGHTLY.replace("nightly", "weekly").replace("* * *", "* * 2");
    let (_, out, _) = foresail(&[("a.yaml", NIGHTLY), ("b.yaml", &weekly)], &["cron", ".", "--count=1", NOW]);
    assert!(out.contains("Mon 2027-03-15 06:30:00  1 day 16 hours\n"), "{out}");
    assert!(out.ends_with("Starting in the same minute\n  Tue 2027-03-16 06:30 UTC   nightly, weekly\n"), "{out}");
}

#[test]
fn a_long_time_zone_widens_its_column() {
    let (_, out, _) = foresail(&[], &["cron", "--schedule=@daily", "--timezone=America/Argentina/Buenos_Aires", NOW]);
    assert!(out.contains("Buenos_Aires  Yours"), "{out}");
}

#[test]
fn a_flag_that_does_nothing_or_cannot_be_read_is_explained() {
    let (status, _, errors) = foresail(&[("cron.yaml", NIGHTLY)], &["cron", "cron.yaml", "--timezone=UTC"]);
    assert!(status == 0 && errors.contains("--timezone goes with --schedule"), "{errors}");
    let (status, _, errors) = foresail(&[("cron.yaml", NIGHTLY)], &["cron", "cron.yaml", "--now=2027-01-01"]);
    assert!(status == 2 && errors.contains("like 2027-01-15T13:10:00Z"), "{errors}");
}

#[test]
fn a_schedule_from_flags_meets_the_rules_of_a_file() {
    let (status, answer) = answer(&[], &["cron", "--schedule", "0 9 * * 7"]);
    assert_eq!((status, &answer["crons"][0]["fires"]), (1, &json!([])));
    assert_eq!(answer["diagnostics"][0]["refusedBy"], "lint");
}

#[test]
fn adding_a_deadline_can_start_a_missed_run() {
    let annotated =
        "{annotations: {cronworkflows.argoproj.io/last-used-schedule: CRON_TZ=America/New_York 30 2 * * *}, name:";
    let live = NIGHTLY.replacen("{name:", annotated, 1) + "status: {lastScheduledTime: '2027-03-12T07:30:00Z'}\n";
    let edited = format!("{NIGHTLY}  startingDeadlineSeconds: 86400\n");
    let files = [("live.yaml", live.as_str()), ("cron.yaml", edited.as_str())];
    let (_, answer) = answer(&files, &["cron", "cron.yaml", "--live=live.yaml"]);
    let verdict = &answer["crons"][0]["onApply"];
    assert_eq!((&verdict["runsNow"], &verdict["scheduledFor"]), (&json!(true), &json!("2027-03-13T07:30:00Z")));
}

#[test]
fn each_example_shows_the_surprises_that_it_is_about_and_no_others() {
    let told = examples().into_iter().map(|file| {
        let (_, answer) = answer(&[], &["preview", file.to_str().unwrap(), "--name=wf"]);
        let pods = answer["runs"][0]["pods"].as_array().map_or(0, Vec::len);
        format!("{}: {pods} pods, {}\n", file.file_name().unwrap().display(), column(&answer["diagnostics"], "code"))
    });
    expect_test::expect![[r#"
        branches.yaml: 3 pods, []
        map-reduce.yaml: 26 pods, []
        nested-parameters.yaml: 2 pods, ["literal-tag"]
        nightly-report.yaml: 4 pods, []
        polling.yaml: 1 pods, []
        priority-class.yaml: 3 pods, []
        priority.yaml: 1 pods, ["workflow-priority"]
        release.yaml: 5 pods, []
        schedule-edit.yaml: 1 pods, []
        sensor.yaml: 1 pods, []
        shared-caller.yaml: 1 pods, ["template-out-of-reach","template-out-of-reach"]
        shared-library.yaml: 0 pods, []
        tolerations.yaml: 2 pods, ["dropped-tolerations"]
    "#]]
    .assert_eq(&told.collect::<String>());
}

#[test]
fn a_list_of_no_fires_does_not_say_that_there_are_none() {
    let (status, printed) = outcome(foresail_in(".").args(["cron", "--schedule=0 3 * * *", "--count=0"]));
    assert_eq!((status, printed.contains("never")), (0, false), "{printed}");
}

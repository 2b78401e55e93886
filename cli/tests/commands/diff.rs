//! `foresail diff`, on copies of a whole repository.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use expect_test::expect;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{copy_repository, foresail_in, outcome};

const ETL: &str = "templates/etl.yaml";
const INVOICES: &str = "teams/billing/invoices.yaml";
const WAREHOUSE: &str = "clusters/production/warehouse.yaml";
const TOLERATION: &str =
    "      tolerations:\n        - {key: dedicated, operator: Equal, value: etl, effect: NoSchedule}\n";

/// Two copies of the repository, `old` and `new`. The second is a checkout.
struct Copies(TempDir);

impl Copies {
    fn new() -> Self {
        let copies = Self(TempDir::new().unwrap());
        for side in ["old", "new"] {
            copy_repository(&copies.0.path().join(side));
        }
        copies.git("init -q").commit();
        copies
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("new").join(name)
    }

    fn git(&self, arguments: &str) -> &Self {
        let mut git = Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        assert!(git.current_dir(self.path("")).args(arguments.split(' ')).status().unwrap().success());
        self
    }

    fn commit(&self) -> &Self {
        self.git("add -A").git("-c user.name=a -c user.email=a@example.com commit -qm a")
    }

    fn edit(&self, name: &str, from: &str, to: &str) -> &Self {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "{from}");
        fs::write(self.path(name), text.replacen(from, to, 1)).unwrap();
        self
    }

    fn command(&self, folder: &str, arguments: &str) -> Command {
        let mut command = foresail_in(self.path(folder));
        command.args(["diff", "--now=2027-01-15T12:00:00Z"]).args(arguments.split(' '));
        command.env("GIT_CEILING_DIRECTORIES", self.0.path());
        command
    }

    fn run(&self, command: &mut Command) -> (i32, String) {
        let (status, printed) = outcome(command);
        (status, printed.replace(self.0.path().canonicalize().unwrap().to_str().unwrap(), "TMP"))
    }

    fn diff(&self, arguments: &str) -> (i32, String) {
        self.run(&mut self.command("", arguments))
    }

    /// The first line, which both ways to name the old side must agree on.
    fn summary(&self, flags: &str) -> String {
        let (from_git, from_disk) =
            (self.diff(&format!("--git HEAD .{flags}")), self.diff(&format!("../old .{flags}")));
        assert_eq!(from_git, from_disk);
        first_line(from_git)
    }
}

fn first_line((_, printed): (i32, String)) -> String {
    printed.lines().next().unwrap().to_owned()
}

#[test]
fn a_change_to_a_shared_template_is_told_once() {
    let copies = Copies::new();
    copies.edit(ETL, TOLERATION, "").edit(ETL, "[etl, extract,", "[etl, dump,").edit(INVOICES, "30 4", "0 5");
    expect![[r#"
        8 pods in 3 CronWorkflows and 1 Workflow change; 5 lose a toleration; 1 schedule moves

        The schedule changes
          teams/billing/invoices.yaml:6  spec.schedules
          - [30 4 * * *]
          + [0 5 * * *]
          in CronWorkflow/invoices

        The fires move
          teams/billing/invoices.yaml:6  fires
          - ["2027-01-16T03:30:00Z", "2027-01-17T03:30:00Z", "2027-01-18T03:30:00Z"]
          + ["2027-01-16T04:00:00Z", "2027-01-17T04:00:00Z", "2027-01-18T04:00:00Z"]
          in CronWorkflow/invoices

        The command changes
          templates/etl.yaml:14  spec.containers[main].command
          @ in Workflow/backfill [0].extract
          - [etl, extract, orders]
          + [etl, dump, orders]
          @ in CronWorkflow/invoices [0].extract
          - [etl, extract, invoices]
          + [etl, dump, invoices]
          @ in CronWorkflow/refunds extract
          - [etl, extract, refunds]
          + [etl, dump, refunds]
          in Workflow/backfill: [0].extract
          in CronWorkflow/invoices: [0].extract
          in CronWorkflow/refunds: extract

        The toleration `dedicated` is lost
          templates/etl.yaml:18  spec.tolerations
          - key: dedicated
          - operator: Equal
          - value: etl
          - effect: NoSchedule
          in Workflow/backfill: [1].load
          in CronWorkflow/invoices: [1].load
          in CronWorkflow/refunds: load
          in CronWorkflow/reindex: [1].load(0:books), [1].load(1:music)
    "#]]
    .assert_eq(&copies.diff("--git HEAD .").1);
    assert!(copies.summary("").ends_with("1 schedule moves"));
}

#[test]
fn markdown_is_for_a_pull_request() {
    let copies = Copies::new();
    copies.edit(ETL, "memory: 512Mi", "memory: 1Gi").edit(INVOICES, "template: load", "template: lode");
    let (status, printed) = copies.diff("--git HEAD . -o markdown");
    expect![[r"
        ### 3 pods in 2 CronWorkflows and 1 Workflow change; 1 CronWorkflow breaks; 1 new error

        #### New problems

        - **error** `undefined-name` at `teams/billing/invoices.yaml:19`: There is no template called `lode`. Define it, or correct the name.

        #### The node can no longer be previewed

        `type`, from `teams/billing/invoices.yaml:19`

        ```diff
        - Pod
        + Unknown
        ```

        - `CronWorkflow/invoices`: `[1].load`

        #### The run now ends as Error

        `phase`, from `teams/billing/invoices.yaml:19`

        ```diff
        - Succeeded
        + Error
        ```

        - `CronWorkflow/invoices`

        #### The memory request changes

        `spec.containers[main].resources.requests.memory`, from `templates/etl.yaml:16`

        ```diff
        - 512Mi
        + 1Gi
        ```

        - `Workflow/backfill`: `[0].extract`
        - `CronWorkflow/invoices`: `[0].extract`
        - `CronWorkflow/refunds`: `extract`
    "]].assert_eq(&printed);
    assert_eq!(status, 1);
}

#[test]
fn json_has_an_entry_for_each_pod() {
    let copies = Copies::new();
    let (status, printed) = copies.edit(ETL, TOLERATION, "").diff("../old . -o json --select CronWorkflow/invoices");
    let lost = json!({"key": "dedicated", "operator": "Equal", "value": "etl", "effect": "NoSchedule"});
    let change = json!({
        "resource": "CronWorkflow/invoices", "node": "[1].load", "change": "removed",
        "path": "spec.tolerations", "old": lost, "new": null,
    });
    assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), json!({"diagnostics": [], "changes": [change]}));
    assert_eq!((status, copies.diff("../old . --exit-code").0), (0, 1));
}

#[test]
fn comments_layout_and_moves_give_nothing() {
    let copies = Copies::new();
    copies.edit(ETL, "\nspec:", "\n# More.\n\nspec:").edit(INVOICES, r#"["30 4 * * *"]"#, "\n    - 30 4 * * *");
    copies.git("mv templates/notify.yml teams/notify.yaml");
    assert_eq!(copies.summary(""), "No run changes");
    assert_eq!(
        copies.diff("--git HEAD . --exit-code -o json"),
        (0, "{\"diagnostics\":[],\"changes\":[]}\n".to_owned())
    );
}

#[test]
fn an_environment_has_its_own_context_on_each_side() {
    let copies = Copies::new();
    copies.edit(WAREHOUSE, "warehouse.production", "lake.production");
    assert_eq!(copies.summary(""), "No run changes");
    expect!["5 pods in 3 CronWorkflows and 1 Workflow change"].assert_eq(&copies.summary(" --env production"));

    copies.git("rm -qf clusters/production/warehouse.yaml");
    assert!(copies.summary(" --env production").contains(" change"));
    assert!(copies.diff("--git HEAD teams templates --env production").1.contains("- warehouse.production.example"));
}

#[test]
fn git_gives_added_deleted_and_renamed_files() {
    let copies = Copies::new();
    copies.git("mv teams/billing/invoices.yaml teams/billing/-bills.yaml").git("rm -q adhoc/backfill.yaml");
    copies.edit("teams/billing/-bills.yaml", "30 4", "0 5").edit(
        "teams/billing/refunds.yaml",
        "name: refunds",
        "name: credits",
    );
    let in_billing = |arguments| first_line(copies.run(&mut copies.command("teams/billing", arguments)));
    assert_eq!(in_billing("--git HEAD -- -bills.yaml"), "1 schedule moves");
    assert_eq!(in_billing("--git HEAD ../../adhoc"), "1 Workflow is removed");
    assert_eq!(in_billing("--git HEAD ../../adhoc/backfill.yaml"), "1 Workflow is removed");
    assert_eq!(in_billing("--git HEAD ."), "1 schedule moves; 1 CronWorkflow is added; 1 CronWorkflow is removed");

    copies.commit();
    assert_eq!(in_billing("--git HEAD .."), "No run changes");
    assert_eq!(in_billing("--git HEAD~1 ./-bills.yaml"), "1 schedule moves");
    fs::copy(copies.path("../old/adhoc/backfill.yaml"), copies.path("teams/billing/new.yaml")).unwrap();
    assert_eq!(in_billing("--git HEAD new.yaml"), "1 Workflow is added");
}

#[test]
fn two_files_or_standard_input_are_sides_too() {
    let copies = Copies::new();
    copies.edit(INVOICES, "30 4", "0 5");
    assert_eq!(first_line(copies.diff(&format!("../old/{INVOICES} {INVOICES}"))), "1 schedule moves");
    let piped = fs::File::open(copies.path(INVOICES)).unwrap();
    assert_eq!(
        first_line(copies.run(copies.command("", &format!("../old/{INVOICES} -")).stdin(piped))),
        "1 schedule moves"
    );
}

#[test]
fn a_flags_file_from_a_pipe_applies_to_both_sides() {
    let copies = Copies::new();
    for (flag, text) in [("--parameter-file", "table: refunds"), ("--assume", "nodes: {'*extract': {phase: Failed}}")] {
        let piped = copies.0.path().join("piped");
        fs::write(&piped, text).unwrap();
        let mut command = copies.command("", &format!("../old . {flag} -"));
        assert_eq!(first_line(copies.run(command.stdin(fs::File::open(piped).unwrap()))), "No run changes");
    }
}

#[test]
fn two_versions_make_an_upgrade_check() {
    let copies = Copies::new();
    assert_eq!(copies.diff("--from-argo-version 3.6 ."), (0, "No run changes\n".to_owned()));
    copies.edit(INVOICES, r#"schedules: ["30 4 * * *"]"#, "schedule: 30 4 * * *");
    let (status, printed) = copies.diff("--from-argo-version 3.7 --argo-version 4.0 teams templates");
    assert_eq!((status, printed.contains("field-not-in-version")), (1, true));
}

#[test]
fn a_script_gets_a_line_diff_and_users_text_stays_text() {
    let copies = Copies::new();
    let workflow = |line: &str, variable: &str| {
        let source = format!("a\nb\nc\n{line}\nd\ne\nf\n");
        let script =
            json!({"image": "a", "command": ["sh"], "source": source, "env": [{"name": variable, "value": "1"}]});
        let spec = json!({"entrypoint": "main", "templates": [{"name": "main", "script": script}]});
        json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "metadata": {"name": "w"}, "spec": spec})
            .to_string()
    };
    fs::write(copies.path("a.json"), workflow("old", "A")).unwrap();
    fs::write(copies.path("b.json"), workflow("```\u{1b}[2J", "`<img>@team [a](https://example.com)")).unwrap();
    expect![[r#"
        ### 1 pod in 1 Workflow changes

        #### The variable `A` is removed

        `spec.containers[main].env[A]`, from `b.json:1`

        ```diff
        - name: A
        - value: "1"
        ```

        - `Workflow/w`: `(entrypoint)`

        #### The variable \<img\>@&#8288;team \[a\](https:/&#8288;/example.com)` is added`

        `` spec.containers[main].env[`<img>@team [a](https://example.com)] ``, from `b.json:1`

        ```diff
        + name: '`<img>@team [a](https://example.com)'
        + value: "1"
        ```

        - `Workflow/w`: `(entrypoint)`

        #### The script changes

        `template.script.source`, from `b.json:1`

        ````diff
          b
          c
        - old
        + ```\u{1b}[2J
          d
          e
        ````

        - `Workflow/w`: `(entrypoint)`
    "#]]
    .assert_eq(&copies.diff("a.json b.json -o markdown").1);

    let (_, coloured) = copies.run(copies.command("", "a.json b.json").env("CLICOLOR_FORCE", "1"));
    assert!(coloured.contains("\u{1b}[31m- old\u{1b}[0m") && !coloured.contains("\u{1b}[2J"));
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    let copies = Copies::new();
    let calls = [
        ".",
        "--git HEAD",
        "- -",
        "../none .",
        "--git HEAD -",
        "--git HEAD none.yaml",
        "--git HEAD . ../old/adhoc/../..",
        "--git nowhere .",
        "--git=--output=file .",
        "--git HEAD . --select Workflow/none",
    ];
    let mut answers = calls.map(|arguments| copies.diff(arguments)).to_vec();
    answers.push(copies.run(copies.command("", "--git HEAD .").env("PATH", "")));
    assert!(answers.iter().all(|(status, _)| *status == 2));
    expect![[r"
        error: name OLD and NEW, or else files and either --git REVISION or --from-argo-version X.Y
        error: name the files or folders to compare, such as `.`
        error: only one side can be standard input
        error: cannot read ../none: No such file or directory (os error 2)
        error: standard input has no history in git
        error: none.yaml is neither on disk nor in `HEAD`
        error: ../old/adhoc/../.. is outside the checkout TMP/new
        error: git knows no revision `nowhere` in TMP/new
        error: git knows no revision `--output=file` in TMP/new
        error: neither side holds Workflow/none
        error: git is not installed, or not on the PATH
    "]]
    .assert_eq(&answers.into_iter().map(|(_, printed)| printed).collect::<String>());
    assert!(copies.diff("--git HEAD ../old").1.starts_with("error: cannot use git in TMP/old: "));
}

#[test]
fn deleting_a_file_that_is_never_read_changes_nothing() {
    let copies = Copies::new();
    fs::write(copies.path(".ignore"), "backfill.yaml\n").unwrap();
    copies.commit();
    fs::remove_file(copies.path("adhoc/backfill.yaml")).unwrap();
    for folder in ["", "adhoc"] {
        assert_eq!(copies.run(&mut copies.command(folder, "--git HEAD . --exit-code")).0, 0, "{folder}");
    }
}

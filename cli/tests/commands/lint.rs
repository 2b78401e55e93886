//! `foresail lint`, as a user or a script calls it.

use std::path::Path;

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{folder, foresail_in, outcome};

const SOUND: &str = "apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata:
  generateName: greet-
spec:
  entrypoint: main
  templates:
    - name: main
      container:
        image: alpine
        command: [echo]  # greets
";

fn misspelt() -> String {
    SOUND.replace("command", "comand")
}

fn lint_in(folder: &Path, arguments: &[&str]) -> (i32, String) {
    outcome(foresail_in(folder).arg("lint").args(arguments))
}

fn lint(text: &str, flags: &[&str]) -> (i32, String) {
    lint_in(folder(&[("wf.yaml", text.as_bytes())]).path(), &[flags, &["wf.yaml"]].concat())
}

#[test]
fn a_sound_workflow_gets_only_a_summary() {
    assert_eq!(lint(SOUND, &[]), (0, "Checked 1 resource: no problems.\n".to_owned()));
    assert_eq!(lint(SOUND, &["-o", "simple"]), (0, String::new()));
}

#[test]
fn pretty_shows_the_line_the_refuser_and_the_fix() {
    let (status, printed) = lint(&misspelt(), &[]);
    assert_eq!(status, 1);
    expect![[r"
        error[unknown-field]: There is no field `comand` in `container`. Did you mean `command`?
          --> wf.yaml:11:9
           |
        11 |         comand: [echo]  # greets
           |         ^^^^^^
           |
           = note: refused by `argo lint`
           = --fix: Change to `command`

        Checked 1 resource: 1 error; --fix cures 1.
    "]]
    .assert_eq(&printed);
}

#[test]
fn a_huge_line_is_not_shown() {
    let (_, printed) = lint(&misspelt().replace("greets", &"greets".repeat(2000)), &[]);
    assert!(printed.contains("--> wf.yaml:11:9") && !printed.contains("greets"), "{printed}");
}

#[test]
fn simple_gives_a_line_for_each() {
    expect![[r"
        wf.yaml:11:9: error[unknown-field]: There is no field `comand` in `container`. Did you mean `command`?
    "]]
    .assert_eq(&lint(&misspelt(), &["-o", "simple"]).1);
}

#[test]
fn json_gives_the_extent_and_the_refuser() {
    let named = misspelt().replace("generateName: greet-", "name: greet");
    let answer: Value = serde_json::from_str(&lint(&named, &["-o", "json"]).1).unwrap();
    let expected = json!({
        "severity": "error", "code": "unknown-field", "refusedBy": "lint", "fixable": true,
        "message": "There is no field `comand` in `container`. Did you mean `command`?",
        "file": "wf.yaml", "line": 11, "column": 9, "endLine": 11, "endColumn": 15,
    });
    assert_eq!(answer, json!({ "diagnostics": [expected] }));
}

#[test]
fn github_annotations_are_escaped() {
    let text = SOUND.replace("command", r#""50%\r\n::error::x""#);
    let folder = folder(&[("a,b.yaml", text.as_bytes())]);
    expect![[r"
        ::error file=a%2Cb.yaml,line=11,col=9,endColumn=28,title=unknown-field::There is no field `50%25%0D\n::error::x` in `container`. Remove it.
    "]].assert_eq(&lint_in(folder.path(), &["-o", "github", "a,b.yaml"]).1);
}

#[test]
fn colours_are_only_ours() {
    let text = SOUND.replace("command: [echo]  # greets", "\"\\e]0;title\\a\\x9b\": x  # \x1b[2J \u{9b}2J");
    let folder = folder(&[("wf.yaml", text.as_bytes())]);
    let in_colour = |flags: &[&str]| {
        outcome(foresail_in(&folder).env("CLICOLOR_FORCE", "1").args(["lint", "wf.yaml"]).args(flags)).1
    };
    for format in ["pretty", "simple", "github"] {
        let printed = in_colour(&["-o", format]);
        assert!(["\x1b]", "\x1b[2J", "\x07", "\u{9b}"].iter().all(|control| !printed.contains(control)), "{printed:?}");
        assert_eq!(printed.contains('\x1b'), format == "pretty");
    }
    assert!(!in_colour(&["--no-color"]).contains('\x1b'));
}

#[test]
fn a_lenient_reader_drops_unknown_fields_and_misses_what_they_held() {
    assert_eq!(lint(&misspelt(), &["--strict"]).0, 1);
    assert_eq!(lint(&misspelt(), &["--strict=false"]).0, 0);
    let (status, printed) = lint(&SOUND.replace("image", "imgae"), &["--strict=false", "-o", "simple"]);
    assert_eq!(status, 1);
    expect![[r"
        wf.yaml:9:7: error[missing-field]: This container needs `image`.
        wf.yaml:10:9: warning[unknown-field]: There is no field `imgae` in `container`. Did you mean `image`?
    "]]
    .assert_eq(&printed);
}

#[test]
fn kinds_choose_the_resources() {
    let template = misspelt().replace("kind: Workflow", "kind: WorkflowTemplate");
    let both = format!("{SOUND}---\n{template}");
    let status = |kinds| lint(&both, &["--kinds", kinds]).0;
    assert_eq!(["workflows", "workflowtemplates", "workflows,all", "cronworkflows"].map(status), [0, 1, 1, 2]);
}

#[test]
fn fixes_repeat_until_they_settle() {
    let broken = misspelt().replace("alpine", "{{workflow.name}}/a").replace("[echo]", "[sleep, 30]");
    let folder = folder(&[("wf.yaml", broken.as_bytes())]);
    let (status, printed) = lint_in(folder.path(), &["--fix", "."]);
    assert_eq!((status, printed.as_str()), (0, "Checked 1 resource and fixed 3 problems: no problems.\n"));
    let fixed = SOUND.replace("alpine", "\"{{workflow.name}}/a\"").replace("[echo]", "[sleep, \"30\"]");
    assert_eq!(std::fs::read_to_string(folder.path().join("wf.yaml")).unwrap(), fixed);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn fixes_keep_line_ends_and_encodings() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let folder = folder(&[("wf.yaml", &encode(&misspelt()))]);
        assert_eq!(lint_in(folder.path(), &["--fix", "wf.yaml"]).0, 0);
        assert_eq!(std::fs::read(folder.path().join("wf.yaml")).unwrap(), encode(SOUND));
    }
}

#[cfg(unix)]
#[test]
fn fixes_keep_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder(&[("wf.yaml", misspelt().as_bytes())]);
    let (file, link) = (folder.path().join("wf.yaml"), folder.path().join("link.yaml"));
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o750)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(lint_in(folder.path(), &["--fix", "link.yaml"]).0, 0);
    assert!(link.is_symlink());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), SOUND);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn a_read_only_file_is_not_fixed() {
    let folder = folder(&[("wf.yaml", misspelt().as_bytes())]);
    let file = folder.path().join("wf.yaml");
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    let (status, printed) = lint_in(folder.path(), &["--fix", "wf.yaml"]);
    assert_eq!(status, 2);
    assert!(printed.contains("it is read-only"), "{printed}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), misspelt());
}

#[test]
fn a_file_that_a_fix_would_break_is_left_alone_and_the_others_are_fixed() {
    let pasted = SOUND.replace("  templates", "  \u{A0}templates");
    let folder = folder(&[("a.yaml", pasted.as_bytes()), ("b.yaml", misspelt().as_bytes())]);
    assert_eq!(lint_in(folder.path(), &["--fix", "."]).0, 1);
    let texts = ["a.yaml", "b.yaml"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    assert_eq!(texts, [pasted.as_str(), SOUND]);
}

#[test]
fn a_guess_is_never_applied() {
    let text = SOUND.replace("entrypoint: main", "entrypoint: mian");
    let folder = folder(&[("wf.yaml", text.as_bytes())]);
    assert_eq!(lint_in(folder.path(), &["--fix", "wf.yaml"]).0, 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("wf.yaml")).unwrap(), text);
}

#[test]
fn wrong_calls_are_told_apart_from_wrong_manifests() {
    let empty = folder(&[]);
    for (arguments, reason) in [
        (&["--fix", "-"][..], "--fix cannot rewrite standard input"),
        (&["."], "found no .yaml, .yml or .json file"),
        (&["gone.yaml"], "cannot read gone.yaml"),
    ] {
        let (status, printed) = lint_in(empty.path(), arguments);
        assert!(status == 2 && printed.contains(reason), "{printed}");
    }
}

#[test]
fn a_flood_of_problems_is_told_in_full_with_only_so_many_excerpts() {
    let (_, printed) = lint(&format!("{}---\n", misspelt()).repeat(1_005), &[]);
    assert_eq!(printed.matches("error[unknown-field]").count(), 1_005);
    assert_eq!(printed.matches(" --> ").count(), 1_000);
}

#[test]
fn a_narrowed_check_does_not_hide_a_syntax_error() {
    let broken = SOUND.replace("entrypoint: main", "entrypoint: [main");
    let (status, printed) = lint(&broken, &["--kinds=workflows", "-o", "simple"]);
    assert!(status == 1 && printed.contains("error[syntax-error]"), "{printed}");
    let told = "error: the files hold no Workflow/greet-, unless it is in the part of wf.yaml that cannot be read\n";
    assert_eq!(lint(&broken, &["--select=Workflow/greet-"]), (2, told.to_owned()));
}

#[test]
fn a_parameter_that_the_flags_give_twice_gets_a_warning_that_says_so() {
    let (status, printed) = lint(SOUND, &["-p", "a=1", "-p", "a=2"]);
    assert!(status == 1 && printed.contains("warning: The flags give the parameter `a` twice"), "{printed}");
}

#[test]
fn a_file_that_cannot_be_written_does_not_keep_the_others_from_being_fixed() {
    let text = misspelt();
    let folder = folder(&["a.yaml", "b.yaml", "c.yaml"].map(|name| (name, text.as_bytes())));
    let mut permissions = folder.path().join("b.yaml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path().join("b.yaml"), permissions).unwrap();

    let told = "error: cannot write b.yaml: it is read-only; fixed 2 other files\n";
    assert_eq!(lint_in(folder.path(), &["--fix", "a.yaml", "b.yaml", "c.yaml"]), (2, told.to_owned()));
    assert_eq!(std::fs::read_to_string(folder.path().join("c.yaml")).unwrap(), SOUND);
}

#[test]
fn nothing_is_fixed_where_no_kind_is_covered() {
    let text = SOUND.replace("alpine", "1.10");
    let folder = folder(&[("wf.yaml", text.as_bytes())]);
    assert_eq!(lint_in(folder.path(), &["--fix", "--kinds=cronworkflows", "wf.yaml"]).0, 2);
    assert_eq!(std::fs::read_to_string(folder.path().join("wf.yaml")).unwrap(), text);
}

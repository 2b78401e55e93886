//! The examples as people really have them give what the clean ones give, or a message that names the cause.

use std::fs;
use std::path::Path;

use foresail_engine::source::{Sources, read_documents};
use foresail_engine::value::{Layer, Node, yaml_text};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{examples, folder, foresail_in, write};

type Change = fn(&str) -> Vec<u8>;

const HARMLESS: [(&str, Change); 13] = [
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("a byte order mark", |text| format!("\u{FEFF}{text}").into()),
    ("UTF-16 from PowerShell", |text| marked_utf16(text).flat_map(u16::to_le_bytes).collect()),
    ("big-endian UTF-16", |text| marked_utf16(text).flat_map(u16::to_be_bytes).collect()),
    ("no last line end", |text| format!("{text}# The end.").into()),
    ("indented as a whole", |text| {
        each_line(text, |line| if line == "---" { line.into() } else { format!("    {line}") })
    }),
    ("empty documents", |text| format!("# Before.\n---\n--- # Here.\n\n{text}---\n# After.\n---\n").into()),
    ("JSON", |text| {
        each_document(text, |tree| serde_json::to_string_pretty(&tree).unwrap().replace("\n  ", "\n\t") + "\n")
    }),
    ("anchors and merge keys", with_anchors),
    ("kubectl get", |text| each_document(text, |tree| yaml_text(&stored(tree)))),
    ("kind: List", |text| list(documents(text))),
    ("kubectl get of several", |text| list(documents(text).into_iter().map(stored).collect())),
    ("argo get", |text| each_document(text, |tree| yaml_text(&without_kind(stored(tree))))),
];

/// Argo's own tools skip these, so they may get one more diagnostic, with these words.
const SKIPPED_BY_ARGO: [(&str, &str); 3] = [
    ("kind: List", "items of a list"),
    ("kubectl get of several", "items of a list"),
    ("argo get", "without a `kind`"),
];

const HARMFUL: [(&str, Change); 5] = [
    ("tabs", |text| each_line(text, |line| line.strip_prefix("  ").map_or(line.into(), |rest| format!("\t{rest}")))),
    ("non-breaking space", |text| text.replace("  ", "\u{A0}\u{A0}").into()),
    ("urly quotes", |text| each_line(text, curly)),
    ("Markdown fence", |text| format!("```yaml\n{text}```\n").into()),
    ("is not UTF-8", |text| [b"# Z\xFCrich\n", text.as_bytes()].concat()),
];

fn marked_utf16(text: &str) -> impl Iterator<Item = u16> {
    format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().collect::<Vec<_>>().into_iter()
}

fn each_line(text: &str, change: fn(&str) -> String) -> Vec<u8> {
    text.lines().map(|line| change(line) + "\n").collect::<String>().into()
}

fn curly(line: &str) -> String {
    let line = line.strip_prefix("kind: ").map_or(line.to_owned(), |kind| format!("kind: \"{kind}\""));
    line.split_inclusive('"').zip(["“", "”"].iter().cycle()).map(|(part, quote)| part.replace('"', quote)).collect()
}

fn documents(text: &str) -> Vec<Node> {
    let mut sources = Sources::default();
    let file = sources.add("", text);
    read_documents(sources.file(file))
        .into_iter()
        .map(|it| Node::from_yaml(&it.root.unwrap(), Layer::Workflow))
        .collect()
}

fn each_document(text: &str, print: fn(Node) -> String) -> Vec<u8> {
    documents(text).into_iter().map(print).collect::<Vec<_>>().join("---\n").into()
}

fn list(items: Vec<Node>) -> Vec<u8> {
    yaml_text(&Node::map([("apiVersion", "v1".into()), ("items", Node::list(items)), ("kind", "List".into())])).into()
}

/// Each image is an alias of the first that has its name, and comes through a merge key.
fn with_anchors(text: &str) -> Vec<u8> {
    let (mut images, mut lines) = (Vec::new(), Vec::new());
    for line in text.lines() {
        images.retain(|_| line != "---");
        lines.push(match line.split_once("image: ").filter(|(indent, _)| indent.trim().is_empty()) {
            Some((indent, image)) if let Some(at) = images.iter().position(|known| *known == image) => {
                format!("{indent}<<: *image-{at}")
            }
            Some((indent, image)) => {
                images.push(image);
                format!("{indent}<<: &image-{} {{image: {image}}}", images.len() - 1)
            }
            None => line.to_owned(),
        });
    }
    (lines.join("\n") + "\n").into()
}

/// With what a cluster adds.
fn stored(mut object: Node) -> Node {
    let tree = |json: Value| Node::from_json(&json.to_string()).unwrap();
    let time = "2027-01-15T11:00:00Z";
    let fields = json!({"f:metadata": {"f:labels": {".": {}, r#"k:{"name":"a"}"#: {}}}, "f:spec": {}});
    let manager =
        json!({"manager": "argo", "operation": "Update", "time": time, "fieldsType": "FieldsV1", "fieldsV1": fields});
    let mut added = json!({"generation": 3, "resourceVersion": "4711", "uid": "0a1b", "managedFields": [manager]});
    if !["ClusterWorkflowTemplate", "PriorityClass"].contains(&object["kind"].str()) {
        added["namespace"] = "default".into();
    }
    let node =
        json!({"id": "a", "name": "a", "type": "Pod", "phase": "Running", "startedAt": time, "finishedAt": null});
    let status = match object["kind"].str() {
        "Workflow" => json!({"phase": "Running", "startedAt": time, "finishedAt": null, "nodes": {"a": node}}),
        "CronWorkflow" => json!({"active": null, "conditions": null, "lastScheduledTime": null}),
        _ => Value::Null,
    };
    // An example that shows an edit has the cluster's copy already, and its other document must stay the edit.
    if object["metadata"]["name"].str() != "daily-sync" {
        object.member_mut("metadata").overlay(&tree(added));
        object.set("status", tree(status));
    }
    object
}

fn without_kind(mut object: Node) -> Node {
    // The example abridges the cluster's copy, which `argo` prints whole.
    if object["kind"].str() == "CronWorkflow" {
        object.member_mut("spec").member_mut("workflowSpec").members_mut();
    }
    if object["kind"].str().contains("Workflow") { object.without("apiVersion").without("kind") } else { object }
}

/// The examples in `clean`, and the same after `change` in `odd`.
fn folders(change: Change) -> (TempDir, Vec<String>) {
    let (folders, mut names) = (TempDir::new().unwrap(), Vec::new());
    for example in examples() {
        let name = example.file_name().unwrap().to_str().unwrap().to_owned();
        let text = fs::read_to_string(example).unwrap();
        write(&folders.path().join("odd").join(&name), &change(&text));
        write(&folders.path().join("clean").join(&name), text.as_bytes());
        names.push(name);
    }
    (folders, names)
}

/// The JSON that a command gives, or else its complaint.
fn answer(folder: &Path, command: &str, files: &[String]) -> Value {
    let mut foresail = foresail_in(folder);
    foresail.args(command.split(' ')).args(files).args(["-ojson", "--now=2027-01-15T12:00:00Z"]);
    let output = foresail.output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| String::from_utf8(output.stderr).unwrap().into())
}

/// Lines and columns move with the text.
fn without_places(mut answer: Value, extra: Option<&str>) -> Value {
    let found = answer["diagnostics"].as_array().unwrap().iter();
    let found = found.filter(|it| extra.is_none_or(|words| !it["message"].as_str().unwrap().contains(words)));
    answer["diagnostics"] = found.map(|it| json!([it["file"], it["severity"], it["code"]])).collect();
    answer
}

#[test]
fn harmless_changes_change_no_answer() {
    for (name, change) in HARMLESS {
        let (folders, names) = folders(change);
        let extra = SKIPPED_BY_ARGO.iter().find(|(skipped, _)| *skipped == name).map(|(_, words)| *words);
        for (command, files) in [("lint", &names[..]), ("preview .", &[]), ("cron .", &[])] {
            let [clean, odd] = ["clean", "odd"].map(|side| answer(&folders.path().join(side), command, files));
            let (clean, odd) = (without_places(clean, None), without_places(odd, extra));
            assert_eq!(odd["diagnostics"], clean["diagnostics"], "{name}: {command}");
            assert!(odd == clean, "{name}: {command}");
        }
        let diff = without_places(answer(folders.path(), "diff clean odd", &[]), extra);
        assert_eq!((&diff["changes"], &diff["diagnostics"]), (&json!([]), &json!([])), "{name}");
    }
}

#[test]
fn harmful_changes_are_named_in_each_file() {
    for (cause, change) in HARMFUL {
        let (folders, names) = folders(change);
        let paths: Vec<_> = names.iter().map(|name| format!("odd/{name}")).collect();
        for (command, files) in [("lint", &paths[..]), ("preview odd", &[]), ("cron odd", &[]), ("diff clean odd", &[])]
        {
            let answer = answer(folders.path(), command, files);
            let is_told = |file: &&String| match answer["diagnostics"].as_array() {
                Some(found) => found.iter().any(|it| it["file"] == **file && it["message"].to_string().contains(cause)),
                None => answer.to_string().contains(cause),
            };
            let untold: Vec<_> = paths.iter().filter(|file| !is_told(file)).collect();
            assert!(untold.is_empty(), "{cause}: {command} is silent on {untold:?}");
        }
    }
}

#[test]
fn columns_count_characters_after_emoji_and_cjk() {
    let text = "kind: Workflow\nspec: {templates: [{container: {args: [👩‍🚀, 漢字], imge: a}}]}\n";
    for (name, change) in &HARMLESS[..4] {
        let folder = folder(&[("a.yaml", &change(text))]);
        let answer = answer(folder.path(), "lint a.yaml", &[]);
        let found = answer["diagnostics"].as_array().unwrap().iter().find(|it| it["code"] == "unknown-field").unwrap();
        assert_eq!(json!([found["line"], found["column"], found["endColumn"]]), json!([2, 50, 54]), "{name}");
    }
}

#[test]
fn a_huge_file_is_refused_for_its_size_alone() {
    let folder = folder(&[("a.yaml", format!("kind: Workflow\n#{}", "漢".repeat(12 << 20)).as_bytes())]);
    let answer = answer(folder.path(), "lint a.yaml", &[]);
    assert_eq!(answer["diagnostics"][0]["message"], "This cannot be checked, because the file is larger than 16 MiB.");
}

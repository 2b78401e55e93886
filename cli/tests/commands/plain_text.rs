//! Whatever a name or a value holds, it drives no terminal, starts no line, and commands no CI runner.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::support::{folder, foresail_in, outcome};

const NASTY: &str =
    "::a\u{1b}]0;t\u{7}\u{9b}2J\u{202e}\u{2028}\r##[error]b\n::error::c\nFORGED `<img>` <img> [l](m) @team";

/// A script's own lines are shown as lines.
const SCRIPT: &str = "one\n::error::two\n  ::error::three\n##[error]four\n\u{1b}[2J```\n";

/// Has `text` in every place, of which some break the run and others are previewed.
fn manifests(text: &str) -> String {
    let call = json!({"name": "each", "template": "work", "withItems": [text]});
    let work = json!({
        "name": "work",
        "metadata": {"annotations": {"note": text}},
        "inputs": {"parameters": [{"name": "input", "default": text, "description": text}]},
        "script": {"image": "a", "command": ["sh"], "source": format!("{SCRIPT}{}", text.len()), "env": [{"name": "A", "value": text}]},
    });
    let sound = json!({"entrypoint": "main", "templates": [{"name": "main", "steps": [[call]]}, work]});
    let steps = json!([[{"name": text, "template": text, "when": text}]]);
    let broken = json!({
        "entrypoint": "main",
        "arguments": {"parameters": [{"name": text, "value": text}]},
        "templates": [{"name": "main", "steps": steps}, {"name": text, text: text}],
    });
    let resources = [
        ("Workflow", "sound", sound.clone()),
        ("Workflow", text, broken),
        ("CronWorkflow", text, json!({"schedules": ["@daily"], "workflowSpec": sound})),
        ("CronWorkflow", "other", json!({"schedules": ["@daily"], "when": text, "workflowSpec": sound})),
        ("CronWorkflow", "third", json!({"schedules": [text], "timezone": text, "workflowSpec": sound})),
    ];
    let documents = resources.map(|(kind, name, spec)| {
        let object =
            json!({"apiVersion": "argoproj.io/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec});
        object.to_string().replace('\u{9b}', "\\u009b")
    });
    documents.join("\n---\n")
}

fn printed(arguments: &str) -> String {
    let name = format!("{NASTY}.yaml");
    let folder = folder(&[("old.yaml", manifests("a").as_bytes()), (&name, manifests(NASTY).as_bytes())]);
    let mut command = foresail_in(&folder);
    // With colours forced, nothing strips an escape that gets through.
    command.env("GITHUB_ACTIONS", "true").env("CLICOLOR_FORCE", "1");
    outcome(command.args(arguments.split(' ')).arg(name)).1
}

fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |plain, part| {
        plain + part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';').strip_prefix('m').unwrap()
    })
}

#[test]
fn no_format_passes_on_a_control_or_a_command() {
    for arguments in [
        "lint",
        "lint -osimple",
        "lint -ogithub",
        "lint -ojson",
        "preview --pods",
        "preview -ojson",
        "cron",
        "diff old.yaml",
        "diff old.yaml -omarkdown",
        "diff old.yaml -ojson",
        "lint old.yaml --assume",
        "lint old.yaml --select",
    ] {
        let printed = without_colours(&printed(arguments));
        assert!(printed.contains("FORGED"), "{arguments} shows nothing of the text");
        for line in printed.split('\n') {
            let is_ours = arguments.ends_with("github") && line.contains(" file=%3A");
            let is_a_command = line.trim_start().starts_with("::") && !is_ours || line.contains("##[");
            let has_control = line.contains(|c: char| c.is_control() || matches!(c, '\u{202e}' | '\u{2028}'));
            assert!(!is_a_command && !has_control && !line.starts_with("FORGED"), "{arguments}: {line:?}");
        }
    }
}

#[test]
fn json_gives_the_text_back() {
    let answer: Value = serde_json::from_str(&printed("preview -ojson")).unwrap();
    assert_eq!(answer["runs"][1]["parameters"][NASTY], NASTY);
}

#[test]
fn markdown_has_users_markup_only_in_code_or_escaped() {
    use pulldown_cmark::{Event, Options, Parser, Tag};

    let markdown = printed("diff old.yaml -omarkdown");
    let mut is_in_code = false;
    for event in Parser::new_ext(&markdown, Options::all()) {
        match &event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                panic!("{event:?}")
            }
            Event::Text(text) => assert!(is_in_code || !text.contains("@team"), "{text}"),
            _ => is_in_code = matches!(event, Event::Start(Tag::CodeBlock(_))),
        }
    }
}

//! A change in a few words.

use super::{Change, ChangeKind, Effect};
use crate::value::Text;

/// Paths, and what to call the thing there. A `*` stands for any text, and is filled into a `{}`.
const NOUNS: [(&str, &str); 25] = [
    ("parameters.*", "The parameter `{}`"),
    ("inputs.*", "The input `{}`"),
    ("when", "The condition"),
    ("items", "The source of the loop's items"),
    ("after", "The order of the steps"),
    ("spec.schedules", "The schedule"),
    ("spec.timezone", "The time zone"),
    ("metadata.labels.*", "The label `{}`"),
    ("metadata.annotations.*", "The annotation `{}`"),
    ("spec.nodeSelector.*", "The node selector `{}`"),
    ("spec.serviceAccountName", "The service account"),
    ("spec.priorityClassName", "The priority class"),
    ("spec.volumes[*]", "The volume `{}`"),
    ("template.name", "The template's name"),
    ("template.script.source", "The script"),
    ("template.resource.manifest", "The manifest"),
    (".image", "The image"),
    (".command", "The command"),
    (".args", "The list of arguments"),
    (".env[*]", "The variable `{}`"),
    (".env[*].value", "The variable `{}`"),
    (".volumeMounts[*]", "The mount at `{}`"),
    (".resources.requests.*", "The {} request"),
    (".resources.limits.*", "The {} limit"),
    ("", "The container"),
];

pub(super) fn title(change: &Change) -> String {
    let Some(first) = change.effects.first() else { return String::new() };
    let verb =
        if change.kind == ChangeKind::Changed { "changes".to_owned() } else { format!("is {}", change.kind.name()) };
    let Some(path) = change.path.as_ref().map(Text::to_string) else { return of_whole(change, first) };
    match (path.as_str(), first.new.str(), first.old.str()) {
        ("fires", ..) if first.new.items().is_empty() => "The fires stop".to_owned(),
        ("fires", ..) => "The fires move".to_owned(),
        ("phase", "Unknown", _) => "How the run ends is no longer known".to_owned(),
        ("phase", phase, _) => format!("The {} now ends as {phase}", if first.node.is_some() { "node" } else { "run" }),
        ("type", "Skipped", _) => "The node is now skipped".to_owned(),
        ("type", "Unknown", _) => "The node can no longer be previewed".to_owned(),
        ("type", _, "Skipped") => "The node is no longer skipped".to_owned(),
        ("type", _, "Unknown") => "The node can now be previewed".to_owned(),
        ("spec.tolerations", ..) if first.node.is_some() && change.kind != ChangeKind::Changed => {
            let key = first.new.if_set().unwrap_or(&first.old)["key"].as_text();
            let which = key.map_or_else(|| "of every taint".to_owned(), |key| format!("`{key}`"));
            format!("The toleration {which} is {}", if first.new.is_set() { "gained" } else { "lost" })
        }
        _ => format!("{} {verb}", noun(&path).unwrap_or_else(|| format!("`{path}`"))),
    }
}

fn of_whole(change: &Change, first: &Effect) -> String {
    let is_one = change.effects.iter().all(|effect| match (&effect.node, &first.node) {
        (Some(node), Some(first)) => {
            let rest = node.marked().strip_prefix(first.marked());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', '(']))
        }
        _ => change.effects.len() == 1,
    });
    let subject = match (first.node_label(), is_one) {
        (Some(node), true) => format!("The node `{node}`"),
        (Some(_), false) => "Nodes".to_owned(),
        (None, true) => format!("`{}`", first.resource.id),
        (None, false) => "Resources".to_owned(),
    };
    match change.kind {
        ChangeKind::Changed => format!("{subject} can no longer be read"),
        kind => format!("{subject} {} {}", if is_one { "is" } else { "are" }, kind.name()),
    }
}

/// In a container, the pattern is for the rest of the path.
fn noun(path: &str) -> Option<String> {
    let inside =
        ["spec.containers[", "spec.initContainers["].iter().find_map(|list| path.strip_prefix(list)?.split_once(']'));
    let (container, path) = inside.map_or((None, path), |(container, rest)| (Some(container), rest));
    let noun = NOUNS.iter().find_map(|&(pattern, noun)| match pattern.split_once('*') {
        Some((before, after)) => Some(noun.replace("{}", path.strip_prefix(before)?.strip_suffix(after)?)),
        None => (pattern == path).then(|| noun.to_owned()),
    })?;
    Some(match container {
        Some(name) if path.is_empty() => format!("{noun} `{name}`"),
        Some(name) if name != "main" => format!("{noun} of `{name}`"),
        _ => noun,
    })
}

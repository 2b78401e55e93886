//! A submission as a line for a POSIX shell.

use super::started_with;
use crate::model::{Overrides, World};
use crate::run::Run;
use crate::value::{Node, yaml_text};

/// The `argo submit` that creates what [`started`](super::started) gives.
pub fn command(run: &Run, world: &World) -> String {
    let overrides = &world.context.overrides;
    let whole = started_with(overrides, run, world);
    let Some(flags) = flags(overrides, &whole) else { return piped("argo submit", &whole) };

    let subject = &run.subject;
    let stored = quoted(&format!("{}/{}", subject.kind.to_string().to_lowercase(), subject.name()));
    if let Some(template) = stored.filter(|_| subject.kind.is_template() && overrides.pod_priority_class.is_none()) {
        return format!("argo submit --from {template}{flags}");
    }
    let flagless = Overrides { pod_priority_class: overrides.pod_priority_class.clone(), ..Overrides::default() };
    piped(&format!("argo submit{flags}"), &started_with(&flagless, run, world))
}

/// `None` if flags cannot say it all.
fn flags(overrides: &Overrides, whole: &Node) -> Option<String> {
    if overrides.parameters.iter().any(|(name, _)| overrides.keeps_declarations || name.contains('=')) {
        return None;
    }
    let pair = |(key, value): &(String, String)| format!("{key}={value}");
    let labels: Vec<_> = overrides.labels.iter().map(pair).collect();
    let metadata = |key: &str| whole["metadata"][key].if_set().map(|value| value.str().to_owned());
    let settings = [
        ("-n", metadata("namespace")),
        ("--name", metadata("name")),
        ("--entrypoint", overrides.entrypoint.clone()),
        ("--priority", overrides.priority.map(|priority| priority.to_string())),
        ("--serviceaccount", overrides.service_account.clone()),
        ("-l", (!labels.is_empty()).then(|| labels.join(","))),
    ];
    let settings = settings.into_iter().filter_map(|(flag, value)| Some((flag, value?)));
    let parameters = overrides.parameters.iter().map(|parameter| ("-p", pair(parameter)));
    settings.chain(parameters).map(|(flag, value)| Some(format!(" {flag} {}", quoted(&value)?))).collect()
}

/// A terminal acts on a control character before the shell has seen any quotes.
fn quoted(word: &str) -> Option<String> {
    shlex::try_quote(word).ok().filter(|_| !word.contains(|c: char| c.is_control() && c != '\n')).map(Into::into)
}

/// The printer escapes control characters, and a here-document with a quoted mark expands nothing.
fn piped(command: &str, workflow: &Node) -> String {
    let (manifest, mut mark) = (yaml_text(workflow), "EOF".to_owned());
    while manifest.contains(&mark) {
        mark.push('_');
    }
    format!("{command} - <<'{mark}'\n{manifest}{mark}")
}

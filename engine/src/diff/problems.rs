//! The diagnostics that the new side adds.

use itertools::Itertools;

use super::pairing;
use super::side::Side;
use crate::diagnostic::Diagnostic;

pub(super) fn added(old: &Side, new: &Side) -> Vec<Diagnostic> {
    let [before, after] = [old, new].map(Keys::of);
    let mut rounds = vec![(&before.whole[..], &after.whole[..]), (&before.by_message, &after.by_message)];
    // Messages name the version.
    if old.world.context.version != new.world.context.version {
        rounds.push((&before.by_line, &after.by_line));
    }
    let unmatched = pairing::by_keys(&rounds).into_iter().filter(|(before, _)| before.is_none());
    // That there is nothing to check is an error to `lint`. Here it is the last resource being removed.
    unmatched
        .filter_map(|(_, after)| Some(new.diagnostics[after?].clone()))
        .filter(|found| !found.is_about_no_input())
        .collect()
}

/// Ways to know each diagnostic again, wherever its line has moved.
#[derive(Default)]
struct Keys {
    whole: Vec<String>,
    by_message: Vec<String>,
    by_line: Vec<String>,
}

impl Keys {
    fn of(side: &Side) -> Self {
        let (mut keys, world) = (Self::default(), side.world);
        for &Diagnostic { code, severity, ref message, span, .. } in &side.diagnostics {
            let file = world.sources.file(span.file);
            let holder = world.catalog.objects.iter().find(|object| object.yaml.span.contains(span));
            let holder =
                holder.map_or_else(|| file.name.clone(), |object| format!("{} {}", object.id(), object.namespace));
            let kind = format!("{code} {} {holder}", severity as u8);
            let (message, line) =
                (without_line_numbers(message), world.sources.text(file.line_at(span.start())).trim());
            keys.whole.push(format!("{kind} {message} {line}"));
            keys.by_message.push(format!("{kind} {message}"));
            keys.by_line.push(format!("{kind} {line}"));
        }
        keys
    }
}

/// Drops the numbers of `line 7` and `a.yaml:7`.
fn without_line_numbers(message: &str) -> String {
    ["line ", ".yaml:", ".yml:", ".json:"].iter().fold(message.to_owned(), |message, before| {
        message.split(before).map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())).join(before)
    })
}

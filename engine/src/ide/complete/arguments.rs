//! The arguments that a template requires, written out with the choice of that template.

use itertools::Itertools;

use super::slot::Slot;
use super::{Completion, literal};
use crate::edit::layout::{indentation, line_end};
use crate::ide::shape::name_of;
use crate::model::Location;
use crate::source::{Edit, Style, Yaml};
use crate::value::{Layer, Node, yaml_scalar};

/// Leaves the completion as it is unless it is for a step, task or hook that has no arguments.
pub(super) fn filled_in(choice: Completion, template: &Yaml, slot: &Slot) -> Completion {
    let (site, required) = (&slot.site, Required::of(template));
    let call = site.call().filter(|call| site.field().1 == "template" && call.entry("arguments").is_none());
    let Some(call) = call.filter(|_| required.lists().next().is_some()) else { return choice };

    // The snippet takes in what closes the name, so that it can go on after it.
    let mut closers = slot.quote().unwrap_or_default().to_owned();
    let mut taken = if slot.after.starts_with(&closers) { closers.len() } else { 0 };
    let (sources, holder) = (&slot.workspace.world.sources, site.holder().yaml);
    if !std::ptr::eq(holder, call) {
        let rest = holder.span.end().checked_sub(slot.word.end()).and_then(|length| slot.after.get(..length));
        match rest.filter(|rest| holder.style == Style::Flow && rest.ends_with('}')) {
            Some(rest) => (closers, taken) = (rest.to_owned(), rest.len()),
            None => return Completion { also: Vec::from_iter(beside_reference(&required, call, slot)), ..choice },
        }
    }
    let mut stops = (1..).map(|stop| format!("${stop}"));
    let mut stop = || stops.next().unwrap_or_default();
    let arguments = if call.style == Style::Flow {
        format!(", {}", required.in_flow(&literal, &mut stop))
    } else {
        let column = indentation(call.span, sources).len();
        slot.aligned(&format!("\n{}", required.in_block(&literal, &mut stop)), column)
    };
    let snippet = format!("{}{}{arguments}", choice.snippet, literal(&closers));
    Completion { span: slot.word_and(taken), snippet, ..choice }
}

/// A snippet cannot go on further left than the line that it starts on, so this is an edit of its own.
fn beside_reference(required: &Required, call: &Yaml, slot: &Slot) -> Option<Edit> {
    let sources = &slot.workspace.world.sources;
    let reference = call.entry("templateRef")?;
    let start = reference.key_span.part(0..0);
    if call.style == Style::Flow {
        return Some(Edit::replace(start, required.in_flow(&str::to_owned, &mut String::new) + ", "));
    }
    let line_end = line_end(start, sources);
    let indentation = indentation(start, sources);
    let next_line = format!("{line_end}{indentation}");
    let arguments = required.in_block(&str::to_owned, &mut String::new).replace('\n', &next_line);

    let last = sources.file(call.span.file).line_at(reference.value.span.end());
    Some(if sources.text(last).ends_with('\n') {
        let end = last.range().len();
        Edit::replace(last.part(end..end), format!("{indentation}{arguments}{line_end}"))
    } else {
        Edit::replace(start, arguments + &next_line)
    })
}

/// The names of the inputs that nothing else fills.
struct Required<'a> {
    parameters: Vec<&'a str>,
    artifacts: Vec<&'a str>,
}

/// How a name is spelt in the result.
type Spell<'a> = &'a dyn Fn(&str) -> String;

impl<'a> Required<'a> {
    fn of(template: &'a Yaml) -> Self {
        let names = |list: &str, is_filled: &dyn Fn(&Yaml) -> bool| {
            let inputs = template["inputs"][list].items().iter();
            inputs.filter(|input| !is_filled(input)).map(name_of).filter(|name| !name.is_empty()).collect()
        };
        Self {
            parameters: names("parameters", &|it| {
                ["value", "default", "valueFrom"].iter().any(|key| !it[key].is_null())
            }),
            artifacts: names("artifacts", &|input| {
                let input = Node::from_yaml(input, Layer::Template);
                input["optional"].is_true() || Location(&input).is_complete_or_keyed()
            }),
        }
    }

    /// Each list that is not empty, with the field that gives an item its value.
    fn lists(&self) -> impl Iterator<Item = (&'static str, &'static str, &[&'a str])> {
        let lists = [("parameters", "value", &self.parameters[..]), ("artifacts", "from", &self.artifacts[..])];
        lists.into_iter().filter(|(.., names)| !names.is_empty())
    }

    fn in_block(&self, spell: Spell, value: &mut dyn FnMut() -> String) -> String {
        let mut lines = vec!["arguments:".to_owned()];
        for (list, field, names) in self.lists() {
            lines.push(format!("  {list}:"));
            for name in names {
                lines.push(format!("    - name: {}\n      {field}: \"{}\"", spell(&yaml_scalar(name)), value()));
            }
        }
        lines.join("\n")
    }

    fn in_flow(&self, spell: Spell, value: &mut dyn FnMut() -> String) -> String {
        let mut lists = self.lists().map(|(list, field, names)| {
            let item = |name: &&str| format!("{{name: {}, {field}: \"{}\"}}", spell(&yaml_scalar(name)), value());
            format!("{list}: [{}]", names.iter().map(item).join(", "))
        });
        format!("arguments: {{{}}}", lists.join(", "))
    }
}

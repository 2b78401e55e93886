//! A change as people are told it, whatever the medium. All its text is still the users' own.

use std::rc::Rc;
use std::time::Duration;

use foresail_engine::diff::{Change, Effect};
use foresail_engine::source::{Columns, Sources};
use foresail_engine::value::{Node, Text, Value, yaml_scalar, yaml_text};
use similar::{ChangeTag, TextDiff};

use crate::escape::printable;
use crate::output::short_path;

const SHOWN_VARIANTS: usize = 3;
const SHOWN_NODES: usize = 8;
const CONTEXT_LINES: usize = 2;
const LONGEST_LIST_ON_A_LINE: usize = 100;

/// After this, the diff of a huge text is still right, but no longer the shortest.
const LONGEST_SEARCH: Duration = Duration::from_secs(1);

pub(super) struct Told {
    /// Such as `etl.yaml:12`.
    pub place: Option<String>,
    pub path: Option<String>,
    /// The lines of a unified diff, each starting with `-`, `+`, a space, or `@` for a remark.
    pub lines: Vec<String>,
    pub reached: Vec<Reached>,
}

pub(super) struct Reached {
    resource: String,
    nodes: Vec<String>,
    more_nodes: usize,
}

impl Told {
    pub(super) fn of(change: &Change, sources: &Sources) -> Self {
        let place = change.cause.map(|span| {
            let file = sources.file(span.file);
            format!("{}:{}", short_path(&file.name), file.position(span.start(), Columns::Characters).line)
        });
        let by_resource = change.effects.chunk_by(|one, other| Rc::ptr_eq(&one.resource, &other.resource));
        let reached = by_resource.map(|effects| Reached {
            resource: effects[0].resource.label(),
            nodes: effects.iter().take(SHOWN_NODES).filter_map(Effect::node_label).collect(),
            more_nodes: effects.len().saturating_sub(SHOWN_NODES),
        });
        let lines = if change.path.is_some() { values(change) } else { Vec::new() };
        Self { place, path: change.path.as_ref().map(Text::to_string), lines, reached: reached.collect() }
    }
}

impl Reached {
    /// Such as `Workflow/etl: a, b and 3 more`, with each name put through `quote`.
    pub(super) fn line(&self, quote: fn(&str) -> String) -> String {
        let resource = quote(&self.resource);
        let nodes = self.nodes.iter().map(|node| quote(node)).collect::<Vec<_>>().join(", ");
        let named = if self.nodes.is_empty() { resource } else { format!("{resource}: {nodes}") };
        match self.more_nodes {
            0 => named,
            more => format!("{named} and {more} more"),
        }
    }
}

/// Values that differ only away from the change count as one.
fn values(change: &Change) -> Vec<String> {
    let mut variants: Vec<(&Effect, Vec<String>)> = Vec::new();
    for effect in change.variants() {
        let lines = line_diff(&effect.old, &effect.new);
        if variants.iter().all(|(_, known)| *known != lines) {
            variants.push((effect, lines));
        }
        if variants.len() > SHOWN_VARIANTS {
            break;
        }
    }
    if let [(_, only)] = &mut variants[..] {
        return std::mem::take(only);
    }
    let more = (variants.len() > SHOWN_VARIANTS).then(|| "@ and other values, which -o json lists".to_owned());
    let labelled = variants.into_iter().take(SHOWN_VARIANTS).flat_map(|(effect, lines)| {
        let site = [effect.resource.label()].into_iter().chain(effect.node_label()).collect::<Vec<_>>().join(" ");
        [format!("@ in {}", site.replace('\n', "\\n"))].into_iter().chain(lines)
    });
    labelled.chain(more).collect()
}

fn line_diff(old: &Node, new: &Node) -> Vec<String> {
    // Quotes tell `"1"` from `1`, and a text from the same text with a last line end.
    let is_prose = [old, new].iter().all(|side| !side.is_set() || side.as_text().is_some())
        && [old, new].iter().any(|side| side.str().trim_end().contains('\n'))
        && !old.str().lines().eq(new.str().lines());
    let is_short = [old, new].iter().all(|side| !side.is_set() || in_brackets(side).is_some());
    let [old, new] = [old, new].map(|side| {
        let marked = match in_brackets(side) {
            _ if is_prose || !side.is_set() => side.str().to_owned(),
            Some(line) if is_short => line,
            _ => yaml_text(side),
        };
        printable(&Text::from(marked).to_string())
    });
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let diff = TextDiff::configure().timeout(LONGEST_SEARCH).diff_slices(&old, &new);
    let hunks = diff.grouped_ops(CONTEXT_LINES).into_iter().map(|hunk| {
        let lines = hunk.iter().flat_map(|operation| diff.iter_changes(operation)).map(|line| {
            let sign = match line.tag() {
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
                ChangeTag::Equal => ' ',
            };
            format!("{sign} {}", line.value())
        });
        lines.collect::<Vec<_>>()
    });
    hunks.collect::<Vec<_>>().join(&"@ …".to_owned())
}

/// A short list of strings, on one line.
fn in_brackets(list: &Node) -> Option<String> {
    let Value::List(items) = &list.value else { return None };
    let word = |item: &Node| {
        let text = item.as_text()?.to_string();
        Some(if text.contains(',') { Node::from(text).to_json() } else { yaml_scalar(&text) })
    };
    let line = format!("[{}]", items.iter().map(word).collect::<Option<Vec<_>>>()?.join(", "));
    (line.len() <= LONGEST_LIST_ON_A_LINE).then_some(line)
}

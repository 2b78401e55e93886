//! `withItems`, `withParam` and `withSequence`.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::Fault;
use crate::go::{json_string, sprintf_int};
use crate::lang::tags::{Evaluator, Table};
use crate::limits::{self, work};
use crate::model::Call;
use crate::sort;
use crate::value::{Node, Text};

pub(super) enum Items {
    /// The first so many, and whether there are more.
    Known(Vec<Item>, bool),
    /// The field whose unknown makes even their number unknown.
    Unknown(Node),
}

pub(super) struct Item {
    /// What the iteration's name says of it.
    pub description: String,
    pub variables: Table,
}

pub(super) fn items(call: Call, at_most: usize, evaluator: &Evaluator) -> Result<Items, Fault> {
    let (listed, param, sequence) = (&call["withItems"], &call["withParam"], &call["withSequence"]);
    let known = |items: &mut dyn Iterator<Item = Item>| {
        let (mut first, mut name_bytes) = (Vec::new(), 0);
        for item in items.take(at_most) {
            evaluator.spend(work::NODE + item.description.len());
            name_bytes += first.push_mut(item).description.len();
            if name_bytes > evaluator.room_for(4 * work::NAME_BYTE) {
                break;
            }
        }
        Ok(Items::Known(first, items.next().is_some()))
    };
    if listed.is_set() {
        return known(&mut listed.items().iter().map(|item| Item::new(&item.to_json(), item)));
    }
    if param.is_set() {
        return match serde_json::from_str::<Option<Vec<&RawValue>>>(param.str()) {
            Ok(parsed) => known(&mut parsed.iter().flatten().map(|item| Item::new(&compact(item.get()), param))),
            Err(_) if param.has_holes() => Ok(Items::Unknown(param.clone())),
            Err(_) => Err(Fault::NotAList(param.clone())),
        };
    }
    if sequence.has_holes() {
        return Ok(Items::Unknown(sequence.clone()));
    }
    let format = sequence["format"].if_set().map_or("%d", Node::str);
    let item = |number| {
        let text = sprintf_int(format, number).unwrap_or_else(|| {
            evaluator.spend(limits::TEXT_BYTES);
            let unknown = Text::unknown(evaluator.give_up());
            evaluator.leave(&sequence["format"]);
            unknown.marked().to_owned()
        });
        Item::new(&json_string(&text), sequence)
    };
    known(&mut numbers(sequence)?.map(item))
}

/// Counts down where the end lies below the start.
fn numbers(sequence: &Node) -> Result<Box<dyn Iterator<Item = i64>>, Fault> {
    let read = |key: &str| {
        sequence[key].if_set().map(|value| value.as_int().ok_or_else(|| Fault::NotANumber(value.clone()))).transpose()
    };
    let start = read("start")?.unwrap_or(0);
    let end = match (read("end")?, read("count")?) {
        (Some(end), _) => end,
        (None, Some(0)) => return Ok(Box::new(std::iter::empty())),
        (None, Some(count)) => start.saturating_add(count).saturating_sub(1),
        (None, None) => return Err(Fault::EndlessSequence(sequence.clone())),
    };
    Ok(if start <= end { Box::new(start..=end) } else { Box::new((end..=start).rev()) })
}

impl Item {
    /// The item of a sample iteration, which may have any keys.
    pub(super) fn unknown() -> Self {
        let mut variables = Table::default();
        variables.open("item");
        Self { description: Text::unknown("item").marked().to_owned(), variables }
    }

    /// Argo keeps an item as JSON text, and mostly hands out that text.
    fn new(json: &str, source: &Node) -> Self {
        let mut variables = Table::default();
        let (whole, description) = if let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(json) {
            for (key, value) in &members {
                variables.set(format!("item.{key}"), source.get(key).unwrap_or(source).with_value(bare(value.get())));
            }
            let sorted = members.iter().map(|(key, value)| format!("{}:{}", json_string(key), value.get())).join(",");
            (
                format!("{{{sorted}}}"),
                sort::sorted(members.iter().map(|(key, value)| format!("{key}:{}", bare(value.get())))).join(","),
            )
        } else if let Ok(items) = serde_json::from_str::<Option<Vec<&RawValue>>>(json) {
            (json.to_owned(), format!("[{}]", items.iter().flatten().map(|item| bare(item.get())).join(" ")))
        } else {
            (serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()), bare(json))
        };
        // An item that is written as a string keeps the history of its substitutions.
        variables.set("item", if source.str() == whole { source.clone() } else { source.with_value(whole) });
        Self { description: description.replace(['(', ')'], ""), variables }
    }
}

/// JSON text without its outer quotes. Only the escapes of `<`, `>` and `&` are undone.
fn bare(json: &str) -> String {
    let inner = json.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(json);
    inner.replace("\\u003c", "<").replace("\\u003e", ">").replace("\\u0026", "&")
}

/// Valid JSON as Go writes it again: without white space, and with numbers and keys as they stand.
pub(super) fn compact(json: &str) -> String {
    let (mut out, mut in_string, mut escaped) = (String::with_capacity(json.len()), false, false);
    for c in json.chars() {
        match c {
            '<' => out.push_str("\\u003c"),
            '>' => out.push_str("\\u003e"),
            '&' => out.push_str("\\u0026"),
            _ if !in_string && c.is_ascii_whitespace() => {}
            _ => out.push(c),
        }
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    out
}

//! Kubernetes' strategic merge, which Argo uses for defaults, references and `podSpecPatch`.

use std::rc::Rc;

use super::fields::Type;
use crate::sort;
use crate::value::{Map, Node, Traits, Value};

const DIRECTIVE: &str = "$patch";
const RETAIN_KEYS: &str = "$retainKeys";
const ELEMENT_ORDER: &str = "$setElementOrder/";

#[derive(Clone, Debug)]
pub enum MergeFault {
    /// An item of a keyed list lacks the key.
    MissingKey {
        list: Rc<str>,
        key: &'static str,
        item: Node,
    },
    UnknownDirective(Node),
}

/// Lays `patch` over `base`.
pub fn merge(base: &Node, patch: &Node, ty: Type) -> Result<Node, MergeFault> {
    match (&base.value, &patch.value) {
        (_, Value::Null) => Ok(base.clone()),
        (Value::Map(_), Value::Map(_)) => merge_maps(base, patch, ty),
        _ => Ok(without_directives(patch).overriding(base)),
    }
}

fn merge_maps(base: &Node, patch: &Node, ty: Type) -> Result<Node, MergeFault> {
    match patch.get(DIRECTIVE) {
        None => {}
        Some(directive) if directive.str() == "replace" => {
            return Ok(patch.clone().without(DIRECTIVE).overriding(base));
        }
        Some(directive) if directive.str() == "delete" => return Ok(patch.with_value(Map::new())),
        Some(directive) => return Err(MergeFault::UnknownDirective(directive.clone())),
    }
    let mut merged = base.clone();
    if let Some(retained) = patch.get(RETAIN_KEYS) {
        merged.members_mut().retain(|(key, _)| retained.items().iter().any(|name| name.str() == &**key));
    }
    for (key, stronger) in patch.members() {
        let (name, stronger) = match key.strip_prefix(ELEMENT_ORDER) {
            Some(name) if patch.get(name).is_none() => (name, &Node::from(Vec::<Node>::new())),
            _ if key.starts_with('$') => continue,
            _ => (&**key, stronger),
        };
        let field = ty.field(name);
        let inner = ty.member(name);
        let weaker = &merged[name];
        let value = match (field.and_then(|field| field.merge_key), &weaker.value, &stronger.value) {
            (_, _, Value::Null) => Node::default(),
            (Some(key), Value::List(_), Value::List(_)) => {
                let order = patch.get(&format!("{ELEMENT_ORDER}{name}"));
                KeyedList { name, key, item: inner.element() }.merge(weaker, stronger, order)?
            }
            _ => merge(weaker, stronger, inner)?,
        };
        merged.set(name, value);
    }
    Ok(merged)
}

/// What a patch adds where the base has nothing.
pub(super) fn without_directives(patch: &Node) -> Node {
    match &patch.value {
        // Whole specs pass through here, and sharing them is much cheaper than copying.
        _ if !patch.has(Traits::DIRECTIVE) => patch.clone(),
        Value::Map(_) if patch.get(DIRECTIVE).is_some() => Node::default(),
        Value::Map(members) => {
            let members = members.iter().map(|(key, value)| (key.clone(), without_directives(value)));
            patch.with_value(Node::map(members).value)
        }
        Value::List(items) => {
            let items = items.iter().filter(|item| item.get(DIRECTIVE).is_none());
            patch.with_value(items.map(without_directives).collect::<Vec<_>>())
        }
        _ => patch.clone(),
    }
}

struct KeyedList<'a> {
    name: &'a str,
    key: &'static str,
    item: Type,
}

impl KeyedList<'_> {
    fn merge(&self, base: &Node, patch: &Node, order: Option<&Node>) -> Result<Node, MergeFault> {
        let (directives, stronger): (Vec<_>, Vec<_>) =
            patch.items().iter().cloned().partition(|item| item.get(DIRECTIVE).is_some());
        let mut weaker = base.items().to_vec();
        for item in &directives {
            match item[DIRECTIVE].str() {
                "replace" => return Ok(patch.with_value(stronger).overriding(base)),
                "delete" => {
                    let key = self.key_of(item)?;
                    weaker.retain(|candidate| candidate[self.key] != *key);
                }
                _ => return Err(MergeFault::UnknownDirective(item[DIRECTIVE].clone())),
            }
        }
        weaker.iter().chain(&stronger).try_for_each(|item| self.key_of(item).map(drop))?;

        let mut merged = weaker.clone();
        for item in &stronger {
            match self.index(&merged, item) {
                Some(index) => merged[index] = merge(&merged[index], item, self.item)?,
                None => merged.push(item.clone()),
            }
        }
        let ordered = self.in_order(merged, &weaker, order.map_or(&stronger, Node::items));
        Ok(patch.with_value(ordered))
    }

    /// The patch's items keep the patch's order, and go in front unless the base puts them later.
    fn in_order(&self, merged: Vec<Node>, base: &[Node], patch: &[Node]) -> Vec<Node> {
        let mut ordered = Vec::with_capacity(merged.len());
        let (patched, untouched) = merged.into_iter().partition(|item| self.index(patch, item).is_some());
        let (patched, untouched) = (self.sorted_as(patch, patched), self.sorted_as(base, untouched));
        let mut untouched = untouched.into_iter().peekable();
        for item in patched {
            let place = self.index(base, &item);
            ordered.extend(std::iter::from_fn(|| untouched.next_if(|other| self.index(base, other) < place)));
            ordered.push(item);
        }
        ordered.extend(untouched);
        ordered
    }

    fn sorted_as(&self, model: &[Node], items: Vec<Node>) -> Vec<Node> {
        let mut placed: Vec<_> = items.into_iter().map(|item| (self.index(model, &item), item)).collect();
        sort::by_key(&mut placed, |(place, _)| *place);
        placed.into_iter().map(|(_, item)| item).collect()
    }

    fn index(&self, items: &[Node], item: &Node) -> Option<usize> {
        items.iter().position(|candidate| candidate[self.key] == item[self.key])
    }

    fn key_of<'a>(&self, item: &'a Node) -> Result<&'a Node, MergeFault> {
        item.get(self.key).ok_or_else(|| MergeFault::MissingKey {
            list: self.name.into(),
            key: self.key,
            item: item.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(base: &str, patch: &str) -> Result<String, MergeFault> {
        let read = |json| Node::from_json(json).unwrap();
        merge(&read(base), &read(patch), Type::CONTAINER).map(|node| node.to_json())
    }

    #[test]
    fn keyed_lists_merge_and_new_items_go_in_front() {
        assert_eq!(
            merged(r#"{"env":[{"name":"a"},{"name":"b"}]}"#, r#"{"env":[{"name":"c"},{"name":"b","value":"2"}]}"#)
                .unwrap(),
            r#"{"env":[{"name":"c"},{"name":"a"},{"name":"b","value":"2"}]}"#
        );
    }

    #[test]
    fn other_lists_are_replaced_and_null_deletes() {
        assert_eq!(
            merged(r#"{"args":["a"],"image":"x"}"#, r#"{"args":["b"],"image":null}"#).unwrap(),
            r#"{"args":["b"]}"#
        );
    }

    #[test]
    fn directives_delete_replace_and_reorder() {
        let base = r#"{"env":[{"name":"a"},{"name":"b"}]}"#;
        for (patch, result) in [
            (r#"{"env":[{"name":"a","$patch":"delete"}]}"#, r#"{"env":[{"name":"b"}]}"#),
            (r#"{"env":[{"name":"c"},{"$patch":"replace"}]}"#, r#"{"env":[{"name":"c"}]}"#),
            (r#"{"$setElementOrder/env":[{"name":"b"},{"name":"a"}]}"#, r#"{"env":[{"name":"b"},{"name":"a"}]}"#),
            (r#"{"$retainKeys":["image"],"image":"x"}"#, r#"{"image":"x"}"#),
        ] {
            assert_eq!(merged(base, patch).unwrap(), result);
        }
    }

    #[test]
    fn an_item_without_its_key_fails_the_merge() {
        let fault = merged(r#"{"env":[{"name":"a"}]}"#, r#"{"env":[{"value":"1"}]}"#);
        assert!(matches!(fault, Err(MergeFault::MissingKey { key: "name", .. })));
    }
}

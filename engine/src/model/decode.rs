//! What a tree becomes on its way through Argo's Go types: unknown fields and empty values are dropped,
//! parameter values become strings, and quantities canonical.

use std::rc::Rc;

use super::Version;
use super::fields::{Field, Shape, Struct, Type};
use crate::limits;
use crate::sort;
use crate::value::{Map, Node, Quantity, Text, Traits, Value};

#[derive(Clone, Debug)]
pub struct FieldFault {
    /// The value at fault, as it was read.
    pub node: Node,
    pub key: Rc<str>,
    pub kind: FieldFaultKind,
}

#[derive(Clone, Debug)]
pub enum FieldFaultKind {
    /// Also a known field in the wrong case, which all but strict decoding accepts.
    Unknown {
        owner: Type,
        tolerated: bool,
    },
    NotInVersion {
        field: &'static Field,
        tolerated: bool,
    },
    WrongType {
        expected: Shape,
    },
    /// A map or a list where a parameter wants a string. Argo silently takes an empty one.
    Emptied,
    /// A number or a boolean that Argo turns into this string, which may differ from what is written.
    Stringified(Rc<str>),
}

/// The decoded tree leaves out what is at fault, or keeps what was plainly meant.
pub fn decode(node: &Node, ty: Type, version: Version) -> (Node, Vec<FieldFault>) {
    let mut decoder = Decoder { version, inside_step: false, mistakes: 0, faults: Vec::new() };
    (decoder.value(node, ty, &"".into()), decoder.faults)
}

struct Decoder {
    version: Version,
    /// Argo decodes what is nested in a step leniently, even under `--strict`.
    inside_step: bool,
    mistakes: usize,
    faults: Vec<FieldFault>,
}

impl Decoder {
    fn value(&mut self, node: &Node, ty: Type, key: &Rc<str>) -> Node {
        let shape = ty.shape();
        let value = match (shape, &node.value) {
            (_, Value::Null)
            | (Shape::String | Shape::AnyString | Shape::IntOrString, Value::Text(_))
            | (Shape::Bool, Value::Bool(_))
            | (Shape::Int | Shape::Number, Value::Int(_))
            | (Shape::Number, Value::Float(_)) => Some(node.value.clone()),
            (Shape::IntOrString, Value::Int(number)) => i32::try_from(*number).is_ok().then(|| node.value.clone()),
            (_, Value::Text(text)) if text.known().is_none() => Some(node.value.clone()),
            (Shape::Number, Value::Text(text)) => text.marked().parse::<f64>().is_ok().then(|| node.value.clone()),
            (Shape::Time, Value::Text(text)) => {
                chrono::DateTime::parse_from_rfc3339(text.marked()).is_ok().then(|| node.value.clone())
            }
            (Shape::Quantity, Value::Text(text)) => canonical(text.marked().trim(), node),
            (Shape::Quantity, Value::Int(_) | Value::Float(_)) => canonical(&node.to_json(), node),
            (Shape::AnyString, _) => Some(self.any_string(node, key)),
            (Shape::Any, _) => Some(sorted(node).value),
            (Shape::Plugin, Value::Map(members)) if members.len() == 1 => Some(sorted(node).value),
            (Shape::List(item), Value::List(items)) => {
                Some(items.iter().map(|node| self.element(node, item, key)).collect::<Vec<_>>().into())
            }
            (Shape::Map(value), Value::Map(members)) => {
                let members = members.iter().map(|(key, node)| (key.clone(), self.element(node, value, key)));
                Some(members.collect::<Map>().into())
            }
            (Shape::Struct(fields), Value::Map(members)) => Some(self.structure(members, ty, fields).into()),
            _ => None,
        };
        let value = value.map(|value| if is_copy(&value, &node.value) { node.value.clone() } else { value });
        node.with_value(value.unwrap_or_else(|| {
            self.fault(node, key, FieldFaultKind::WrongType { expected: shape });
            match (shape, &node.value) {
                (Shape::String, Value::Bool(_) | Value::Int(_) | Value::Float(_)) => node.to_json().into(),
                _ => Value::Null,
            }
        }))
    }

    /// Go has no null among the elements of a collection, only zero values.
    fn element(&mut self, node: &Node, ty: Type, key: &Rc<str>) -> Node {
        let decoded = self.value(node, ty, key);
        if decoded.is_set() {
            return decoded;
        }
        match ty.shape() {
            Shape::String | Shape::AnyString => node.with_value(""),
            Shape::Quantity => node.with_value("0"),
            Shape::Struct(_) => node.with_value(Map::new()),
            _ => decoded,
        }
    }

    fn structure(&mut self, members: &[(Rc<str>, Node)], ty: Type, fields: &'static Struct) -> Map {
        let was_inside_step = self.inside_step;
        let tolerated = was_inside_step && ty != Type::STEP;
        self.inside_step |= ty == Type::STEP;
        let mut decoded = Map::with_capacity(members.len());
        for (key, node) in members {
            let exact = fields.field(key);
            if exact.is_none() && !Text::has_holes(key) {
                self.fault(node, key, FieldFaultKind::Unknown { owner: ty, tolerated });
            }
            let shadowed = |field: &&Field| members.iter().any(|(other, _)| &**other == field.name);
            let in_other_case = || fields.fields.iter().find(|field| field.name.eq_ignore_ascii_case(key));
            let Some(field) = exact.or_else(|| in_other_case().filter(|field| !shadowed(field))) else { continue };
            if !field.exists_in(self.version) {
                self.fault(node, key, FieldFaultKind::NotInVersion { field, tolerated });
                continue;
            }
            let value = self.value(node, field.ty, key);
            if is_written(&value, field) {
                decoded.push((if exact.is_some() { key.clone() } else { field.name.into() }, value));
            }
        }
        self.inside_step = was_inside_step;
        fields.sort(&mut decoded);
        decoded
    }

    fn any_string(&mut self, node: &Node, key: &Rc<str>) -> Value {
        let text: Rc<str> = match node.value {
            Value::Bool(flag) => flag.to_string().into(),
            // Every number passes through a float, so large integers round.
            #[expect(clippy::cast_precision_loss, reason = "Argo loses the same precision")]
            Value::Int(number) => (number as f64).to_string().into(),
            Value::Float(number) => number.to_string().into(),
            _ => {
                self.fault(node, key, FieldFaultKind::Emptied);
                return "".into();
            }
        };
        self.fault(node, key, FieldFaultKind::Stringified(text.clone()));
        text.into()
    }

    fn fault(&mut self, node: &Node, key: &Rc<str>, kind: FieldFaultKind) {
        let is_mistake = !matches!(kind, FieldFaultKind::Stringified(_));
        self.mistakes += usize::from(is_mistake);
        if !is_mistake || self.mistakes <= limits::FAULTS {
            self.faults.push(FieldFault { node: node.clone(), key: key.clone(), kind });
        }
    }
}

/// Whether decoding has changed nothing in a collection, which is then shared and not kept twice.
fn is_copy(decoded: &Value, written: &Value) -> bool {
    let is_shared = |decoded: &Node, written: &Node| match (&decoded.value, &written.value) {
        (Value::List(decoded), Value::List(written)) => Rc::ptr_eq(decoded, written),
        (Value::Map(decoded), Value::Map(written)) => Rc::ptr_eq(decoded, written),
        _ => decoded == written,
    };
    match (decoded, written) {
        (Value::List(decoded), Value::List(written)) => decoded.iter().zip(&written[..]).all(|(a, b)| is_shared(a, b)),
        (Value::Map(decoded), Value::Map(written)) if decoded.len() == written.len() => {
            decoded.iter().zip(&written[..]).all(|(a, b)| Rc::ptr_eq(&a.0, &b.0) && is_shared(&a.1, &b.1))
        }
        _ => false,
    }
}

/// Drops the fields that a pass has left empty, as decoding its result does.
pub(crate) fn without_emptied(node: Node, ty: Type) -> Node {
    fn prune(node: &Node, ty: Type) -> Node {
        match &node.value {
            Value::List(items) => {
                node.with_value(items.iter().map(|item| prune(item, ty.element())).collect::<Vec<_>>())
            }
            Value::Map(members) => {
                let kept =
                    members.iter().filter(|(key, value)| ty.field(key).is_none_or(|field| is_written(value, field)));
                let pruned = kept.map(|(key, value)| (key.clone(), prune(value, ty.member(key))));
                node.with_value(pruned.collect::<Map>())
            }
            _ => node.clone(),
        }
    }
    if node.has(Traits::EMPTIED) { prune(&node, ty) } else { node }
}

/// Whether Go writes this value out again. What it omits cannot override anything in a merge.
fn is_written(node: &Node, field: &Field) -> bool {
    match &node.value {
        Value::Null => false,
        Value::Bool(false) | Value::Int(0) => !field.omits_zero,
        Value::Text(text) if text.marked().is_empty() => {
            field.keeps_empty || !matches!(field.ty.shape(), Shape::String)
        }
        Value::List(items) if items.is_empty() => !matches!(field.ty.shape(), Shape::List(_)),
        Value::Map(members) if members.is_empty() => !matches!(field.ty.shape(), Shape::Map(_)),
        _ => true,
    }
}

fn canonical(text: &str, node: &Node) -> Option<Value> {
    let canonical = Quantity::respelt(text)?;
    Some(if canonical == node.str() { node.value.clone() } else { canonical.into() })
}

/// Free-form values pass through a Go map, which is written in key order.
pub(crate) fn sorted(node: &Node) -> Node {
    match &node.value {
        Value::List(items) => node.with_value(items.iter().map(sorted).collect::<Vec<_>>()),
        Value::Map(members) => {
            let mut members: Map = members.iter().map(|(key, value)| (key.clone(), sorted(value))).collect();
            sort::by(&mut members, |a, b| a.0.cmp(&b.0));
            node.with_value(members)
        }
        _ => node.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::read_embedded;
    use crate::value::Layer;

    fn check(ty: Type, yaml: &str, json: &str) {
        let node = Node::from_yaml(&read_embedded(yaml).root.unwrap(), Layer::Workflow);
        assert_eq!(decode(&node, ty, Version::default()).0.to_json(), json);
    }

    #[test]
    fn parameter_values_become_strings() {
        check(Type::PARAMETER, "{value: 1.10, name: a}", r#"{"name":"a","value":"1.1"}"#);
        check(Type::PARAMETER, "{value: yes, default: ~}", r#"{"value":"true"}"#);
        check(Type::PARAMETER, "{value: {k: v}}", r#"{"value":""}"#);
    }

    #[test]
    fn what_go_omits_is_dropped() {
        check(
            Type::CONTAINER,
            "{image: '', args: [], tty: false, securityContext: {privileged: false}, resources: {limits: {cpu: 0.5}}}",
            r#"{"securityContext":{"privileged":false},"resources":{"limits":{"cpu":"500m"}}}"#,
        );
    }
}

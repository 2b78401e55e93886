//! YAML as an untyped tree with origins: the JSON that Argo makes of it before it decodes.

use super::{Layer, Map, Node, Origin, Value};
use crate::source::{Entry, Span, Yaml, YamlValue};

impl Node {
    pub fn from_yaml(yaml: &Yaml, layer: Layer) -> Self {
        Converter { origin: &Origin::written, layer_of: &|_| None }.convert(yaml, None, layer)
    }
}

pub struct Converter<'a> {
    /// Takes a value's layer, its place and that of its key.
    pub origin: &'a dyn Fn(Layer, Span, Option<Span>) -> Origin,
    /// The layer that starts at a value, if one does.
    pub layer_of: &'a dyn Fn(&Yaml) -> Option<Layer>,
}

impl Converter<'_> {
    pub fn convert(&self, yaml: &Yaml, key: Option<Span>, layer: Layer) -> Node {
        let layer = (self.layer_of)(yaml).unwrap_or(layer);
        let value = match &yaml.value {
            YamlValue::Null => Value::Null,
            YamlValue::Bool(flag) => Value::Bool(*flag),
            YamlValue::Int(number) => Value::Int(*number),
            // Written as JSON, `1.0` is `1`.
            YamlValue::Float(number) => number.to_string().parse().map_or(Value::Float(*number), Value::Int),
            YamlValue::String(text) => text.clone().into(),
            YamlValue::List(items) => {
                items.iter().map(|item| self.convert(item, None, layer)).collect::<Vec<_>>().into()
            }
            YamlValue::Map(entries) => {
                let member =
                    |entry: &Entry| (entry.key.clone(), self.convert(&entry.value, Some(entry.key_span), layer));
                entries.iter().map(member).collect::<Map>().into()
            }
        };
        Node::new(value, (self.origin)(layer, yaml.span, key))
    }
}

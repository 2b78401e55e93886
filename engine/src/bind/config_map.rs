use super::NotVisible;
use crate::model::names::argo_key;
use crate::model::{Kind, Lookup, Object, World};
use crate::value::Node;

#[derive(Clone, Debug)]
pub struct ConfigMapFault {
    /// The selector, with its `name` and `key`.
    pub selector: Node,
    pub kind: ConfigMapFaultKind,
}

#[derive(Clone, Debug)]
pub enum ConfigMapFaultKind {
    Absent,
    NoSuchKey,
    /// The controller sees only the ConfigMaps that carry its label.
    Unlabelled,
}

/// What a `configMapKeyRef` selects. It is unknown if the ConfigMap is out of reach.
pub(crate) fn config_map_value(
    world: &World,
    namespace: &str,
    selector: &Node,
    unseen: &mut Vec<NotVisible>,
) -> Result<Node, ConfigMapFault> {
    look_up(world, namespace, selector, unseen, |_| true)
}

/// The value of a parameter's `valueFrom`, which falls back on its `default`.
pub(crate) fn parameter_value(
    world: &World,
    namespace: &str,
    value_from: &Node,
    unseen: &mut Vec<NotVisible>,
) -> Result<Node, ConfigMapFault> {
    let is_labelled = |map: &Object| map.node["metadata"]["labels"][&argo_key("configmap-type")].str() == "Parameter";
    let found = look_up(world, namespace, &value_from["configMapKeyRef"], unseen, is_labelled);
    found.or_else(|fault| value_from["default"].if_set().cloned().ok_or(fault))
}

fn look_up(
    world: &World,
    namespace: &str,
    selector: &Node,
    unseen: &mut Vec<NotVisible>,
    is_watched: impl Fn(&Object) -> bool,
) -> Result<Node, ConfigMapFault> {
    let (name, key) = (&selector["name"], selector["key"].str());
    let fault = |kind| ConfigMapFault { selector: selector.clone(), kind };
    let unknown = || name.with_value(Node::unknown(&format!("{key} of ConfigMap {}", name.str())).value);
    if selector.has_holes() {
        return Ok(unknown());
    }
    match world.catalog.find(Kind::ConfigMap, namespace, name.str()) {
        Lookup::Found(map) if !is_watched(map) => Err(fault(ConfigMapFaultKind::Unlabelled)),
        Lookup::Found(map) => match map.node["data"].get(key) {
            Some(value) if value.as_text().is_none() => Ok(value.with_value(value.to_json())),
            value => value.cloned().ok_or_else(|| fault(ConfigMapFaultKind::NoSuchKey)),
        },
        Lookup::Absent => Err(fault(ConfigMapFaultKind::Absent)),
        Lookup::NotVisible => {
            unseen.push(NotVisible { kind: Kind::ConfigMap, name: name.clone() });
            Ok(unknown())
        }
    }
}

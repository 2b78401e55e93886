//! The controller's configuration, from `workflow-controller-configmap`.

use std::rc::Rc;

use super::decode::{FieldFaultKind, decode};
use super::fields::Type;
use super::tree::{EmbeddedFault, from_embedded};
use super::{Catalog, Kind, Object, Version};
use crate::source::{Sources, Span};
use crate::value::{Layer, Node};

pub const CONTROLLER_CONFIG_MAP: &str = "workflow-controller-configmap";

const TYPED: [(&str, Type, Layer); 4] = [
    ("artifactRepository", Type::ARTIFACT_REPOSITORY, Layer::Controller),
    ("executor", Type::CONTAINER, Layer::Controller),
    ("mainContainer", Type::CONTAINER, Layer::Controller),
    ("workflowDefaults", Type::WORKFLOW, Layer::WorkflowDefaults),
];

#[derive(Clone, Debug, Default)]
pub struct ControllerConfig {
    /// Each setting by its key.
    pub settings: Node,
    /// Where the controller runs, and so looks for shared ConfigMaps. `None` when its own is out of reach.
    pub namespace: Option<String>,
    /// Whether the stock configuration stands in for one that is out of reach.
    pub is_assumed: bool,
    pub faults: Vec<EmbeddedFault>,
    /// Where its ConfigMap is written.
    source: Option<Span>,
}

impl ControllerConfig {
    pub fn read(catalog: &Catalog, sources: &Sources, version: Version) -> Self {
        let Some(map) = catalog.controller_config() else {
            return Self { is_assumed: !catalog.knows_all(Kind::ConfigMap), ..Self::default() };
        };
        let mut config =
            Self { namespace: Some(map.namespace.to_string()), source: Some(map.yaml.span), ..Self::default() };
        for (key, text) in map.node["data"].members() {
            match from_embedded(text, Layer::Controller, sources) {
                // The older layout holds all settings under one key.
                Ok(all) if &**key == "config" => config.settings.overlay(&all),
                Ok(setting) => config.settings.set(key, setting),
                Err(fault) => config.faults.push(fault),
            }
        }
        for (key, ty, layer) in TYPED {
            let (setting, faults) = decode(&config.settings[key].in_layer(layer), ty, version);
            let wrong = faults.iter().filter(|fault| matches!(fault.kind, FieldFaultKind::WrongType { .. }));
            config.faults.extend(wrong.map(|fault| EmbeddedFault {
                span: fault.node.place(),
                reason: format!("`{}` has the wrong type", fault.key),
            }));
            config.settings.set(key, setting);
        }
        config
    }

    pub(super) fn is_from(&self, map: Option<&Rc<Object>>) -> bool {
        self.source == map.map(|map| map.yaml.span)
    }
}

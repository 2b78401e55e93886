//! The controller's configuration, from `workflow-controller-configmap`.

use super::decode::{FieldFaultKind, decode};
use super::fields::Type;
use super::tree::{EmbeddedFault, from_embedded};
use super::{Catalog, Kind, Version};
use crate::source::Sources;
use crate::value::{Layer, Node};

const NAME: &str = "workflow-controller-configmap";

const TYPED: [(&str, Type, Layer); 4] = [
    ("artifactRepository", Type::ARTIFACT_REPOSITORY, Layer::Controller),
    ("executor", Type::CONTAINER, Layer::Controller),
    ("mainContainer", Type::CONTAINER, Layer::Controller),
    ("workflowDefaults", Type::WORKFLOW, Layer::WorkflowDefaults),
];

#[derive(Debug, Default)]
pub struct ControllerConfig {
    /// Each setting by its key.
    pub settings: Node,
    /// Where the controller runs, and so looks for shared ConfigMaps. `None` when its own is out of reach.
    pub namespace: Option<String>,
    /// Whether the stock configuration stands in for one that is out of reach.
    pub is_assumed: bool,
    pub faults: Vec<EmbeddedFault>,
}

impl ControllerConfig {
    pub fn read(catalog: &Catalog, sources: &Sources, version: Version) -> Self {
        let Some(map) = catalog.all(Kind::ConfigMap).find(|map| map.name() == NAME) else {
            return Self { is_assumed: !catalog.knows_all(Kind::ConfigMap), ..Self::default() };
        };
        let mut config = Self { namespace: Some(map.namespace.to_string()), ..Self::default() };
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
}

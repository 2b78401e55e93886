//! The `workflow.*` variables.

use chrono::{DateTime, SecondsFormat, Utc};

use super::workflow::Workflow;
use crate::bind::{ConfigMapFault, NotVisible, parameter_value};
use crate::lang::tags::Table;
use crate::model::World;
use crate::model::names::argo_key;
use crate::value::Node;

/// The letters of `strftime` that Argo offers, and that mean the same to chrono.
const TIME_FORMATS: &str = "YymdHIMSpBbAaZzs";

/// The Argo Server sets these from the caller's identity.
const CREATOR_LABELS: [&str; 3] = ["creator", "creator-email", "creator-preferred-username"];

/// Those that are the same in every reconcile.
pub(super) fn constants(created: DateTime<Utc>) -> Table {
    let mut table = Table::default();
    let mut set = |name: &str, value: Node| table.set(["workflow.", name].concat(), value);
    for name in ["creationTimestamp", "creationTimestamp.RFC3339"] {
        set(name, created.to_rfc3339_opts(SecondsFormat::Secs, true).into());
    }
    for letter in TIME_FORMATS.chars() {
        set(&format!("creationTimestamp.{letter}"), created.format(&format!("%{letter}")).to_string().into());
    }
    set("creationTimestamp.L", ".000".into());
    for label in CREATOR_LABELS.map(argo_key) {
        set(&format!("labels.{label}"), Node::unknown("who submits it"));
    }
    table
}

/// All but `status` and `duration`, which the pass over the spec does not see.
pub(super) fn globals(
    world: &World,
    workflow: &Workflow,
    constants: &Table,
    metadata: &Node,
    spec: &Node,
    unseen: &mut Vec<NotVisible>,
) -> Result<Table, ConfigMapFault> {
    let mut table = constants.clone();
    let mut set = |name: &str, value: Node| table.set(["workflow.", name].concat(), value);
    for key in ["name", "namespace", "uid"] {
        set(key, metadata[key].clone());
    }
    for (name, key) in [("mainEntrypoint", "entrypoint"), ("serviceAccountName", "serviceAccountName")] {
        set(name, spec[key].with_value(spec[key].str()));
    }
    if let Some(priority) = spec["priority"].as_int() {
        set("priority", spec["priority"].with_value(priority.to_string()));
    }
    if let Some(time) = metadata["annotations"].get(&argo_key("scheduled-time")) {
        set("scheduledTime", time.clone());
    }

    let given = &spec["workflowMetadata"];
    for key in ["labels", "annotations"] {
        // The server and the controller add entries of their own.
        for name in [key.to_owned(), format!("{key}.json")] {
            set(&name, Node::unknown(&format!("workflow.{key}")));
        }
        let is_computed = |name: &str| key == "labels" && given["labelsFrom"].get(name).is_some();
        for (name, value) in
            metadata[key].members().iter().chain(given[key].members()).filter(|(name, _)| !is_computed(name))
        {
            set(&format!("{key}.{name}"), value.clone());
        }
    }

    let parameters = &spec["arguments"]["parameters"];
    for name in ["parameters", "parameters.json"] {
        set(name, parameters.with_value(parameters.to_json()));
    }
    for parameter in parameters.items() {
        let name = format!("parameters.{}", parameter["name"].str());
        let value = match (&parameter["value"], &parameter["valueFrom"]) {
            (value, _) if value.is_set() => value.clone(),
            (_, source) if source["configMapKeyRef"].is_set() => {
                parameter_value(world, workflow.namespace(), source, unseen)?
            }
            _ => parameter["name"].with_value(Node::unknown(&format!("workflow.{name}")).value),
        };
        set(&name, value);
    }
    Ok(table)
}

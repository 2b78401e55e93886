//! What is sent to the Argo Server: the manifest as it is written, with the overrides that were previewed.

mod command;
mod inline;
#[cfg(test)]
mod tests;

use crate::model::names::generated_name;
use crate::model::{Kind, Object, Overrides, World};
use crate::run::Run;
use crate::schedule::Cron;
use crate::value::Node;

pub use command::command;
pub use inline::self_contained;

/// The object to create or update. Unknown fields stay in it, for the server to judge.
pub fn submitted(object: &Object, world: &World) -> Node {
    let overrides = &world.context.overrides;
    let mut sent = object.written.clone().without("status");
    match object.kind {
        Kind::Workflow => sent = overrides.apply(&sent),
        Kind::CronWorkflow if sent["spec"]["workflowSpec"].is_set() => {
            let spec = sent.member_mut("spec");
            let child = [("metadata", spec["workflowMetadata"].clone()), ("spec", spec["workflowSpec"].clone())];
            let child = Overrides { name: None, ..overrides.clone() }.apply(&Node::map(child));
            spec.set("workflowSpec", child["spec"].clone());
            if !overrides.labels.is_empty() {
                spec.set("workflowMetadata", child["metadata"].clone());
            }
        }
        _ => {}
    }
    completed(sent, object.kind, &object.namespace, world)
}

/// The Workflow that starts a previewed run by hand.
pub fn started(run: &Run, world: &World) -> Node {
    started_with(&world.context.overrides, run, world)
}

fn started_with(overrides: &Overrides, run: &Run, world: &World) -> Node {
    let subject = &run.subject;
    let workflow = match subject.kind {
        Kind::Workflow => subject.written.clone().without("status"),
        // It has a name of its own, or the fire itself would be passed over.
        Kind::CronWorkflow => {
            let metadata = Cron::alone(subject).child_metadata(run.created);
            let metadata = metadata.with("generateName", format!("{}-", subject.label()));
            Node::map([("metadata", metadata), ("spec", subject.written["spec"]["workflowSpec"].clone())])
        }
        _ => subject.submitted().clone(),
    };
    completed(overrides.apply(&workflow), Kind::Workflow, &run.namespace, world)
}

/// With its kind, its namespace and a whole name, and without what a cluster adds to an object that it stores.
fn completed(body: Node, kind: Kind, namespace: &str, world: &World) -> Node {
    let mut sent = Node::map([("apiVersion", "argoproj.io/v1alpha1".into()), ("kind", kind.to_string().into())]);
    sent.overlay(&body.without("apiVersion").without("kind"));
    let metadata = sent.member_mut("metadata");
    for key in ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "namespace"] {
        metadata.remove(key);
    }
    if kind.is_namespaced() {
        metadata.set("namespace", namespace);
    }
    let prefix = metadata["generateName"].if_set().filter(|_| !metadata["name"].is_set());
    if let Some(name) =
        prefix.zip(world.context.name_suffix.as_deref()).map(|(prefix, suffix)| generated_name(prefix.str(), suffix))
    {
        metadata.set("name", name);
    }
    sent
}

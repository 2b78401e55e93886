//! What is sent to the Argo Server: the manifest as it is written, with the overrides that were previewed.

use chrono::{DateTime, Utc};

use crate::model::names::generated_name;
use crate::model::{Kind, Object, World};
use crate::schedule::Cron;
use crate::value::Node;

/// The object to create. Unknown fields stay in it, for the server to judge.
pub fn submitted(object: &Object, world: &World) -> Node {
    let overrides = &world.context.overrides;
    let mut sent = object.written.clone().without("status");
    match object.kind {
        Kind::Workflow => sent = overrides.apply(&sent),
        Kind::CronWorkflow if sent["spec"]["workflowSpec"].is_set() => {
            let child = overrides.apply(&Node::map([("spec", sent["spec"]["workflowSpec"].clone())]));
            sent.member_mut("spec").set("workflowSpec", child["spec"].clone());
        }
        _ => {}
    }
    completed(sent, object.kind, object, world)
}

/// The Workflow of one fire, to run by hand. It has a name of its own, or the fire itself would be passed over.
pub fn run_now(cron: &Object, fire: DateTime<Utc>, world: &World) -> Node {
    let metadata = Cron::alone(cron).child_metadata(fire).with("generateName", format!("{}-", cron.label()));
    let workflow = Node::map([("metadata", metadata), ("spec", cron.written["spec"]["workflowSpec"].clone())]);
    completed(world.context.overrides.apply(&workflow), Kind::Workflow, cron, world)
}

/// With its kind, its namespace and a whole name, and without what a cluster adds to an object that it stores.
fn completed(sent: Node, kind: Kind, source: &Object, world: &World) -> Node {
    let mut sent = sent.with("apiVersion", "argoproj.io/v1alpha1").with("kind", kind.to_string());
    let metadata = sent.member_mut("metadata");
    for key in ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "namespace"] {
        metadata.remove(key);
    }
    if kind.is_namespaced() {
        metadata.set("namespace", source.namespace.clone());
    }
    let prefix = metadata["generateName"].if_set().filter(|_| !metadata["name"].is_set());
    if let Some(name) =
        prefix.zip(world.context.name_suffix.as_deref()).map(|(prefix, suffix)| generated_name(prefix.str(), suffix))
    {
        metadata.set("name", name);
    }
    sent
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Context, Overrides};
    use crate::testing::{context, world_in};

    #[test]
    fn a_workflow_is_sent_with_its_overrides_and_a_whole_name() {
        let overrides =
            Overrides { priority: Some(10), parameters: vec![("b".into(), "2".into())], ..Overrides::default() };
        let text = "kind: Workflow\nmetadata: {generateName: job-, uid: old}\nspec: {arguments: {parameters: [{name: a, value: 1}]}}\nstatus: {phase: Failed}";
        let world = world_in(Context { overrides, name_suffix: Some("k7x2p".into()), ..context() }, text);
        let sent = submitted(&world.catalog.objects[0], &world);
        assert_eq!(sent["metadata"].to_json(), r#"{"generateName":"job-","namespace":"default","name":"job-k7x2p"}"#);
        assert_eq!(
            sent["spec"].to_json(),
            r#"{"arguments":{"parameters":[{"name":"b","value":"2"},{"name":"a","value":1}]},"priority":10}"#
        );
        assert!(!sent["status"].is_set());
    }
}

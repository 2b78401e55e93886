//! A run keeps the templates that it has used, so that a later change to them does not reach it.

use crate::model::{Catalog, Kind};
use crate::value::Node;

/// A Workflow as the controller runs it, followed by the objects whose templates it has kept. What it has not used yet,
/// it will take from `current`.
pub fn as_run(workflow: &Node, current: &Catalog) -> Vec<Node> {
    let (status, namespace) = (&workflow["status"], workflow["metadata"]["namespace"].str());
    let joined = status["storedWorkflowTemplateSpec"].if_set().map(|spec| spec.clone().without("workflowTemplateRef"));
    // These hold back nodes that the graph is still to show.
    let spec = joined.unwrap_or_else(|| workflow["spec"].clone()).without("shutdown").without("suspend");
    let mut objects = vec![workflow.clone().without("status").with("spec", spec)];

    for (key, template) in status["storedTemplates"].members() {
        let (kind, name) = match key.split('/').collect::<Vec<_>>()[..] {
            ["namespaced", name, _] => (Kind::WorkflowTemplate, name),
            ["cluster", name, _] => (Kind::ClusterWorkflowTemplate, name),
            _ => continue,
        };
        let is_owner =
            |object: &Node| object["kind"].str() == kind.to_string() && object["metadata"]["name"].str() == name;
        let owner = objects.iter().position(is_owner).unwrap_or_else(|| {
            let metadata = Node::map([("name", name.into()), ("namespace", namespace.into())]);
            let spec = current.find(kind, namespace, name).found().map(|object| object.written["spec"].clone());
            let members =
                [("kind", kind.to_string().into()), ("metadata", metadata), ("spec", spec.unwrap_or_default())];
            objects.push(Node::map(members).with("apiVersion", workflow["apiVersion"].clone()));
            objects.len() - 1
        });
        let templates = objects[owner].member_mut("spec").member_mut("templates").items_mut();
        templates.retain(|other| other["name"] != template["name"]);
        templates.push(template.clone());
    }
    objects
}

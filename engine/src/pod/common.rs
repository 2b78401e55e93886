//! The parts that are the same in all pods of a run, made once and shared.

use super::variable;
use crate::model::World;
use crate::value::Node;

/// A variable that only Argo's own containers get.
pub(super) const POD_UID: &str = "ARGO_POD_UID";

#[derive(Debug)]
pub(crate) struct Common {
    pub(super) executor_image: Node,
    pub(super) executor_environment: Node,
    /// Those that Argo gives every pod, and those of an exit handler's.
    pub(super) labels: Node,
    pub(super) exit_labels: Node,
    /// The variable that holds it.
    pub(super) workflow_name: Node,
    pub(super) owner_references: Node,
}

impl Common {
    /// `workflow` has the Workflow's name and uid.
    pub(crate) fn new(world: &World, workflow: &Node) -> Self {
        let (settings, name, uid) = (&world.config.settings, workflow["name"].str(), &workflow["uid"]);
        let instance_id = Some(&settings["instanceID"]).filter(|id| !id.str().is_empty());
        let workflow_name = variable("ARGO_WORKFLOW_NAME", name);
        let mut environment = vec![
            from_field("ARGO_POD_NAME", "metadata.name"),
            from_field(POD_UID, "metadata.uid"),
            workflow_name.clone(),
            variable("ARGO_WORKFLOW_UID", uid.clone()),
        ];
        environment.extend(instance_id.map(|id| variable("ARGO_INSTANCE_ID", id.clone())));
        environment.extend_from_slice(settings["executor"]["env"].items());
        let stock_image = || format!("quay.io/argoproj/argoexec:v{}", world.context.version).into();
        let labels = |on_exit| {
            Node::map([
                ("workflows.argoproj.io/workflow", name.into()),
                ("workflows.argoproj.io/completed", "false".into()),
                ("workflows.argoproj.io/on-exit", on_exit),
                ("workflows.argoproj.io/controller-instanceid", instance_id.cloned().unwrap_or_default()),
            ])
        };
        Self {
            executor_image: settings["executor"]["image"].if_set().cloned().unwrap_or_else(stock_image),
            executor_environment: environment.into(),
            labels: labels(Node::default()),
            exit_labels: labels("true".into()),
            workflow_name,
            owner_references: Node::list([Node::map([
                ("apiVersion", "argoproj.io/v1alpha1".into()),
                ("kind", "Workflow".into()),
                ("name", name.into()),
                ("uid", uid.clone()),
                ("controller", true.into()),
                ("blockOwnerDeletion", true.into()),
            ])]),
        }
    }
}

fn from_field(name: &str, path: &str) -> Node {
    let field = Node::map([("apiVersion", "v1".into()), ("fieldPath", path.into())]);
    Node::map([("name", name.into()), ("valueFrom", Node::map([("fieldRef", field)]))])
}

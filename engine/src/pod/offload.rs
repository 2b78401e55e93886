//! Values too long for a process's environment or arguments move to a ConfigMap.

use super::environment::TEMPLATE_VARIABLE;
use super::executor::WAIT;
use super::{Builder, mount, variable};
use crate::model::Difference;
use crate::value::Node;

const LONGEST_VALUE: usize = 131_072;
const VOLUME: &str = "argo-env-config";
const PATH: &str = "/argo/config";

impl Builder<'_> {
    pub(super) fn offload_large_values(&mut self) {
        let moves_template = self.template_json().is_some_and(|json| json.marked().len() > LONGEST_VALUE);
        let has_long_args = |container: &&Node| {
            container["args"].is_set()
                && container["name"].str() != WAIT
                && container["args"].to_json().len() > LONGEST_VALUE
        };
        let long_args =
            self.spec["containers"].items().iter().find(has_long_args).filter(|_| self.has(Difference::ArgsOffload));
        let long_args = long_args.map(|container| container["name"].clone());
        if !moves_template && long_args.is_none() {
            return;
        }
        let source = Node::map([("name", self.metadata["name"].str().into())]);
        self.spec.append("volumes", [Node::map([("name", VOLUME.into()), ("configMap", source)])]);
        if moves_template {
            self.each_in("initContainers", offload_template);
            self.each_in("containers", offload_template);
        }
        if let Some(name) = long_args {
            self.each_named(&[name.str()], |container| {
                container.remove("args");
                container
                    .append("env", [variable("ARGO_CONTAINER_ARGS_FILE", format!("{PATH}/ARGO_CONTAINER_ARGS_FILE"))]);
                container.append("volumeMounts", [mount(VOLUME, PATH)]);
            });
        }
    }
}

fn offload_template(container: &mut Node) {
    if let Some(index) =
        container["env"].items().iter().position(|variable| variable["name"].str() == TEMPLATE_VARIABLE)
    {
        container.member_mut("env").items_mut()[index].set("value", "offloaded");
        container.append("volumeMounts", [mount(VOLUME, PATH)]);
    }
}

//! The wrapper through which Argo runs the author's containers.

use super::executor::log_flags;
use super::volumes::{BINARY_VOLUME, RUN_PATH, RUN_VOLUME, TMP_VOLUME};
use super::{Builder, mount, variable};
use crate::value::Node;

impl Builder<'_> {
    pub(super) fn add_emissary(&mut self) {
        let executor_image = &self.request.common.executor_image;
        let grace = self.spec["terminationGracePeriodSeconds"].if_set();
        let grace = grace.map(|seconds| {
            variable(
                "ARGO_TERMINATION_GRACE_PERIOD_SECONDS",
                seconds.as_int().map_or_else(|| seconds.clone(), |seconds| seconds.to_string().into()),
            )
        });
        let is_supervised = self.is_supervised();
        let mut containers = std::mem::take(self.spec.member_mut("containers").items_mut());
        for (index, container) in containers.iter_mut().enumerate() {
            if container["name"].str() != self.companion_name() {
                self.wrap(container);
                if self.is_initless() {
                    container.append("env", is_supervised.then(|| variable("ARGO_WAIT_FOR_READY", "true")));
                    container.append("volumeMounts", [mount(BINARY_VOLUME, "/argo-bin").with("readOnly", true)]);
                }
            }
            if container["image"] == *executor_image {
                container.append("volumeMounts", [tmp_mount(index)]);
            }
            container.append("volumeMounts", [shared!(mount(RUN_VOLUME, RUN_PATH))]);
            container.append("env", grace.clone());
        }
        self.spec.set("containers", containers);
    }

    fn wrap(&self, container: &mut Node) {
        if !container["command"].is_set() {
            self.use_entrypoint(container);
        }
        let binary = if self.is_initless() { "/argo-bin/bin/argoexec" } else { "/var/run/argo/argoexec" };
        let wrapper = [binary, "emissary"].map(Node::from).into_iter().chain(log_flags()).chain(["--".into()]);
        let own = &container["command"];
        container.set("command", own.with_value(wrapper.chain(own.items().iter().cloned()).collect::<Vec<_>>()));
    }

    /// Without a `command`, the controller asks its configuration and then the image's registry.
    fn use_entrypoint(&self, container: &mut Node) {
        let (entrypoint, arguments) = if let Some(known) = self.setting("images").get(container["image"].str()) {
            (known["entrypoint"].clone(), known["cmd"].clone())
        } else {
            (Node::list([Node::unknown("entrypoint of the image")]), Node::list([Node::unknown("cmd of the image")]))
        };
        container.set("command", entrypoint);
        if !container["args"].is_set() {
            container.set("args", arguments);
        }
    }
}

/// Each container of Argo's image has a folder of its own. The first is nearly always the only one.
fn tmp_mount(container: usize) -> Node {
    fn of(container: usize) -> Node {
        mount(TMP_VOLUME, "/tmp").with("subPath", container.to_string())
    }
    if container == 0 { shared!(of(0)) } else { of(container) }
}

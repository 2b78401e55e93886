//! The lists of containers.

use super::executor::{INIT, argoexec};
use super::{Builder, MAIN, PodFault};
use crate::model::{TemplateKind, Type, merge};
use crate::sort;
use crate::value::Node;

const SCRIPT_PATH: &str = "/argo/staging/script";

impl Builder<'_> {
    /// Argo's own containers and the main ones.
    pub(super) fn add_containers(&mut self) -> Result<(), PodFault> {
        let init = (!self.is_initless()).then(|| self.executor(INIT, shared!(argoexec([INIT.into()]))));
        let with_defaults = |main: Node| merge(self.setting("mainContainer"), &main, Type::CONTAINER).map(name_first);
        let mains: Result<Vec<_>, _> = self.main_containers().into_iter().map(with_defaults).collect();
        self.spec.append("initContainers", init);
        self.spec.append("containers", self.companion().into_iter().chain(mains.map_err(PodFault::Merge)?));
        Ok(())
    }

    /// The template's init containers and sidecars.
    pub(super) fn add_user_containers(&mut self) {
        let main_mounts =
            self.spec["containers"].named(MAIN).map(|main| main["volumeMounts"].clone()).unwrap_or_default();
        for (field, list) in [("initContainers", "initContainers"), ("sidecars", "containers")] {
            let containers = self.template[field].items().iter().cloned().map(|mut container| {
                if container.remove("mirrorVolumeMounts").is_some_and(|mirror| mirror.is_true()) {
                    container.append("volumeMounts", main_mounts.items().iter().cloned());
                }
                container
            });
            self.spec.append(list, containers);
        }
    }

    fn main_containers(&self) -> Vec<Node> {
        let body = self.template().body();
        let main = match self.template().kind() {
            Some(TemplateKind::ContainerSet) => {
                let member = |member: &Node| {
                    let mut member = member.clone().without("dependencies");
                    member.append("volumeMounts", body["volumeMounts"].items().iter().cloned());
                    member
                };
                return body["containers"].items().iter().map(member).collect();
            }
            Some(TemplateKind::Resource) => self.executor(MAIN, argoexec(["resource".into(), body["action"].clone()])),
            Some(TemplateKind::Data) => {
                self.executor(MAIN, argoexec(["data".into(), body.with_value(data_json(body))]))
            }
            _ => {
                let mut main = body.clone();
                let script = main.remove("source").map(|_| SCRIPT_PATH.into());
                main.append("args", script);
                main
            }
        };
        vec![main.with("name", Node::from(MAIN).overriding(&body["name"]))]
    }
}

fn name_first(mut container: Node) -> Node {
    sort::by_key(container.members_mut(), |(key, _)| &**key != "name");
    container
}

/// Go writes these members even when they are empty.
fn data_json(data: &Node) -> String {
    let mut source = data["source"].clone();
    if source["artifactPaths"].is_set() && !source["artifactPaths"]["name"].is_set() {
        source.member_mut("artifactPaths").members_mut().insert(0, ("name".into(), "".into()));
    }
    format!(r#"{{"source":{},"transformation":{}}}"#, source.to_json(), data["transformation"].to_json())
}

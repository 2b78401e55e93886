//! Argo's own containers.

use super::common::POD_UID;
use super::{Builder, MAIN, mount, variable};
use crate::model::{Difference, TemplateKind};
use crate::value::{Layer, Node};

pub(super) const INIT: &str = "init";
pub(super) const WAIT: &str = "wait";
/// Does the work of both in a pod without an init container.
const SUPERVISOR: &str = "supervisor";

pub(super) const TOKEN_VOLUME: &str = "exec-sa-token";

/// Whether Argo has added this container. Before 4.1, an author's may be called `supervisor` too.
pub(crate) fn is_executor(container: &Node) -> bool {
    let is_argos = |variable: &Node| variable["valueFrom"].origin.layer() == Layer::Argo;
    [INIT, WAIT, SUPERVISOR].contains(&container["name"].str()) && container["env"].named(POD_UID).is_some_and(is_argos)
}

impl Builder<'_> {
    pub(super) fn is_initless(&self) -> bool {
        self.has(Difference::InitlessPods) && self.setting("initlessPod")["enabled"].is_true()
    }

    /// That of the container that loads the inputs.
    pub(super) fn loader_name(&self) -> &'static str {
        if self.is_initless() { SUPERVISOR } else { INIT }
    }

    pub(super) fn companion_name(&self) -> &'static str {
        if self.is_initless() { SUPERVISOR } else { WAIT }
    }

    pub(super) fn is_supervised(&self) -> bool {
        self.is_initless() && self.spec["containers"].named(SUPERVISOR).is_some()
    }

    /// The container that waits for the main one and saves its outputs, if this template needs one.
    pub(super) fn companion(&self) -> Option<Node> {
        let needed = match self.template().kind()? {
            TemplateKind::Data => false,
            TemplateKind::Resource => {
                let location = &self.template["archiveLocation"];
                location["archiveLogs"].is_true()
                    || location.as_text().is_some() && self.asks_for_logs()
                    || self.is_initless() && self.template["resource"]["manifestFrom"].is_set()
            }
            _ => true,
        };
        let command =
            if self.is_initless() { shared!(argoexec([SUPERVISOR.into()])) } else { shared!(argoexec([WAIT.into()])) };
        let mut container = needed.then(|| self.executor(self.companion_name(), command))?;
        if self.is_initless() {
            container.append("env", [variable("ARGO_INITLESS_POD", "true")]);
        } else if self.has(Difference::ArtifactPlugins) {
            container.append("env", [shared!(variable("ARGO_ARTIFACT_PLUGIN_NAMES", Node::default()))]);
        }
        Some(container)
    }

    /// A container that runs an [`argoexec`] command.
    pub(super) fn executor(&self, name: &str, command: Node) -> Node {
        let configured = self.setting("executor");
        let mut container = Node::map([
            ("name", name.into()),
            ("image", self.request.common.executor_image.clone()),
            ("imagePullPolicy", configured["imagePullPolicy"].clone()),
            ("command", command),
            ("args", configured["args"].clone()),
            ("env", self.request.common.executor_environment.clone()),
            ("resources", configured["resources"].clone()),
            (
                "securityContext",
                configured["securityContext"].if_set().cloned().unwrap_or_else(|| self.stock_security(name)),
            ),
        ]);
        if let Some(kubeconfig) = self.setting("kubeConfig").if_set() {
            let path = kubeconfig["mountPath"].if_set().map_or("/kube/config", Node::str);
            let file = mount(self.kubeconfig_volume_name(), path)
                .with("readOnly", true)
                .with("subPath", kubeconfig["secretKey"].clone());
            container.append("volumeMounts", [file]);
            container.append("args", [format!("--kubeconfig={path}").into()]);
        }
        if self.executor_account().is_set() {
            let token = mount(TOKEN_VOLUME, "/var/run/secrets/kubernetes.io/serviceaccount").with("readOnly", true);
            container.append("volumeMounts", [token]);
        }
        container
    }

    pub(super) fn kubeconfig_volume_name(&self) -> &str {
        self.setting("kubeConfig")["volumeName"].if_set().map_or("kubeconfig", Node::str)
    }

    pub(super) fn executor_account(&self) -> Node {
        Node::first_set([
            &self.template["executor"]["serviceAccountName"],
            &self.request.spec["executor"]["serviceAccountName"],
        ])
    }

    /// Only the containers of a `resource` template are locked down by default.
    fn stock_security(&self, name: &str) -> Node {
        if self.template().kind() != Some(TemplateKind::Resource) {
            return Node::default();
        }
        Node::map([
            ("capabilities", Node::map([("drop", Node::list(["ALL"]))])),
            ("privileged", false.into()),
            ("runAsUser", 8737.into()),
            ("runAsNonRoot", true.into()),
            ("readOnlyRootFilesystem", if name == MAIN { true.into() } else { Node::default() }),
            ("allowPrivilegeEscalation", false.into()),
            ("seccompProfile", Node::map([("type", "RuntimeDefault".into())])),
        ])
    }
}

pub(super) fn argoexec<const N: usize>(subcommand: [Node; N]) -> Node {
    Node::list(["argoexec".into()].into_iter().chain(subcommand).chain(log_flags()))
}

/// The controller passes its own logging flags on. These are the stock ones.
pub(super) fn log_flags() -> Vec<Node> {
    shared!(Node::list(["--loglevel", "info", "--log-format", "text", "--gloglevel", "0"])).items().to_vec()
}

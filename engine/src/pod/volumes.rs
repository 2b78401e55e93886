//! The pod's volumes, and which container mounts what.

use super::{Builder, MAIN, PodDoubt, PodFault, empty_dir, mount, secret_volume};
use crate::go::path;
use crate::model::{Difference, Template, TemplateKind};
use crate::value::Node;

pub(super) const RUN_VOLUME: &str = "var-run-argo";
pub(super) const RUN_PATH: &str = "/var/run/argo";
pub(super) const TMP_VOLUME: &str = "tmp-dir-argo";
pub(super) const BINARY_VOLUME: &str = "argoexec-bin";

impl Builder<'_> {
    pub(super) fn add_volumes(&mut self) -> Result<(), PodFault> {
        let kubeconfig = self.setting("kubeConfig").if_set();
        let kubeconfig =
            kubeconfig.map(|config| secret_volume(self.kubeconfig_volume_name(), config["secretName"].clone()));
        let binary = self.is_initless().then(|| {
            let policy = self.setting("executor")["imagePullPolicy"].clone();
            let image = Node::map([("reference", self.request.common.executor_image.clone()), ("pullPolicy", policy)]);
            Node::map([("name", BINARY_VOLUME.into()), ("image", image)])
        });
        let own = self.template["volumes"].items().iter().cloned();
        self.spec.append(
            "volumes",
            kubeconfig
                .into_iter()
                .chain([shared!(empty_dir(RUN_VOLUME)), shared!(empty_dir(TMP_VOLUME))])
                .chain(own)
                .chain(binary),
        );

        self.add_mounted_volumes()?;
        self.add_credential_volumes();
        self.add_input_artifact_volume()?;
        if self.template().kind() == Some(TemplateKind::Script) {
            self.spec.append("volumes", [empty_dir("argo-staging")]);
            self.each_named(&[self.loader_name(), MAIN], |container| {
                container.append("volumeMounts", [mount("argo-staging", "/argo/staging")]);
            });
        }
        self.mirror_main_into_companion();
        Ok(())
    }

    /// A volume of the workflow joins the pod only if the template mounts it.
    fn add_mounted_volumes(&mut self) -> Result<(), PodFault> {
        let template = self.request.template;
        let others = ["initContainers", "sidecars"].into_iter().flat_map(|list| template.0[list].items());
        for mount in
            template.volume_mounts().iter().chain(others.flat_map(|container| container["volumeMounts"].items()))
        {
            let name = &mount["name"];
            if template["volumes"].named(name.str()).is_some() {
                continue;
            }
            let declared = self.request.volumes;
            match declared.iter().find(|volume| volume["name"] == *name) {
                Some(_) if self.spec["volumes"].named(name.str()).is_some() => {}
                Some(volume) => self.spec.append("volumes", [volume.clone()]),
                None if name.has_holes() || declared.iter().any(|volume| volume["name"].has_holes()) => {
                    self.doubt = Some(PodDoubt::UnknownVolume);
                    self.spec.append("volumes", [Node::map([("name", name.clone())])]);
                }
                None => return Err(PodFault::UndeclaredVolume(name.clone())),
            }
        }
        Ok(())
    }

    /// The companion reads outputs from the main container's volumes.
    fn mirror_main_into_companion(&mut self) {
        let Some(main) = self.spec["containers"].named(MAIN) else { return };
        if !main["volumeMounts"].is_set() || self.template().kind() == Some(TemplateKind::Resource) {
            return;
        }
        let mirrored = seen_by_executor(main["volumeMounts"].items(), self.request.template);
        let only_once = self.has(Difference::UniqueWaitMounts);
        self.each_named(&[self.companion_name()], |companion| {
            for mount in &mirrored {
                let is_taken =
                    companion["volumeMounts"].items().iter().any(|other| other["mountPath"] == mount["mountPath"]);
                companion.append("volumeMounts", (!(only_once && is_taken)).then(|| mount.clone().without("readOnly")));
            }
        });
    }
}

/// The main container's mounts, as Argo's own containers get them. A Windows pipe or share cannot be moved.
pub(super) fn seen_by_executor(mounts: &[Node], template: Template) -> Vec<Node> {
    let is_windows = template["nodeSelector"]["kubernetes.io/os"].str() == "windows";
    let moved = |mount: &Node| {
        let path = &mount["mountPath"];
        mount.clone().with("mountPath", path.with_value(path::join(&["/mainctrfs", path.str()])))
    };
    mounts.iter().filter(|mount| !(is_windows && mount["mountPath"].str().starts_with(r"\\"))).map(moved).collect()
}

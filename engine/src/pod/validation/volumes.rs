use super::{Check, LABEL};
use crate::model::names::is_dns_label;
use crate::value::Node;

/// Each source, and the member that it cannot do without.
const REQUIRED: [(&str, &str, &str); 7] = [
    ("persistentVolumeClaim", "claimName", "must have a `claimName`"),
    ("secret", "secretName", "must have a `secretName`"),
    ("configMap", "name", "must name its ConfigMap"),
    ("hostPath", "path", "must have a `path`"),
    ("nfs", "server", "must have a `server`"),
    ("csi", "driver", "must have a `driver`"),
    ("ephemeral", "volumeClaimTemplate", "must have a `volumeClaimTemplate`"),
];

impl Check {
    pub(super) fn volumes(&mut self, volumes: &Node) {
        self.unique(
            volumes.items().iter().map(|volume| &volume["name"]),
            "volume name",
            "must be unique in the pod, where an artifact's Secret is a volume too",
        );
        for volume in volumes.items() {
            self.required(volume, "name", "volume", "must have a `name`");
            self.text(&volume["name"], is_dns_label, "volume name", LABEL);
            self.that(volume.members().len() <= 2, &volume["name"], "volume", "must have only one source");
            for (kind, source) in volume.members() {
                for (_, field, requirement) in REQUIRED.iter().filter(|(known, ..)| *known == &**kind) {
                    self.required(source, field, "volume", requirement);
                }
                self.mode(&source["defaultMode"]);
                for item in source["items"].items() {
                    self.mode(&item["mode"]);
                    self.required(item, "path", "item", "must have a `path`");
                    self.relative(&item["path"]);
                }
            }
        }
    }

    pub(super) fn mounted_volumes(&mut self, container: &Node, volumes: &Node) {
        let mounts = container["volumeMounts"].items();
        let may_be_any = volumes.items().iter().any(|volume| volume["name"].has_holes());
        for mount in mounts.iter().chain(container["volumeDevices"].items()) {
            self.text(
                &mount["name"],
                |name| may_be_any || volumes.named(name).is_some(),
                "mounted volume",
                "must be one of the pod's; declare it under the template's `volumes`",
            );
        }
    }

    pub(super) fn mounts(&mut self, container: &Node) {
        let mounts = container["volumeMounts"].items();
        self.unique(
            mounts.iter().map(|mount| &mount["mountPath"]),
            "mount path",
            "must be unique in its container, where Argo mounts volumes too",
        );
        for mount in mounts {
            self.required(mount, "mountPath", "mount", "must have a `mountPath`");
            self.relative(&mount["subPath"]);
            self.relative(&mount["subPathExpr"]);
            self.that(
                !mount["subPath"].is_set() || !mount["subPathExpr"].is_set(),
                &mount["subPathExpr"],
                "`subPathExpr`",
                "must not stand beside `subPath`",
            );
            self.one_of(&mount["mountPropagation"], "mount propagation", &["None", "HostToContainer", "Bidirectional"]);
        }
    }

    fn mode(&mut self, mode: &Node) {
        self.number(
            mode,
            0..=0o777,
            "file mode",
            "must be at most 511; write it in octal with a leading zero, as in 0644",
        );
    }

    fn relative(&mut self, path: &Node) {
        let is_inside = |path: &str| !path.starts_with('/') && path.split('/').all(|part| part != "..");
        self.text(path, is_inside, "path", "must be relative, and without `..`");
    }
}

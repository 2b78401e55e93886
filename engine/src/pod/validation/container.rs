use super::{Check, LABEL, SUBDOMAIN};
use crate::model::names::{is_dns_label, is_dns_subdomain};
use crate::value::{Node, Traits};

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const FIELD_PATHS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];

impl Check {
    pub(super) fn containers(&mut self, spec: &Node) {
        let all = || spec["containers"].items().iter().chain(spec["initContainers"].items());
        self.unique(
            all().map(|container| &container["name"]),
            "container name",
            "must be unique in the pod, which has Argo's `init`, `wait` and `main` too",
        );
        for container in all() {
            self.mounted_volumes(container, &spec["volumes"]);
            // A patch can take a volume from one of Argo's own containers, which is otherwise sound.
            if !container.has(Traits::AUTHORED) {
                continue;
            }
            self.required(container, "name", "container", "must have a `name`");
            self.text(&container["name"], is_dns_label, "container name", LABEL);
            self.required(container, "image", "container", "must have an `image`");
            self.text(
                &container["image"],
                |image| image.trim() == image,
                "image",
                "must not start or end with a space",
            );
            self.one_of(&container["imagePullPolicy"], "pull policy", &["Always", "IfNotPresent", "Never"]);
            self.one_of(
                &container["terminationMessagePolicy"],
                "termination message policy",
                &["File", "FallbackToLogsOnError"],
            );
            self.ports(&container["ports"], spec["hostNetwork"].is_true());
            for variable in container["env"].items().iter().filter(|variable| variable.has(Traits::AUTHORED)) {
                self.variable(variable);
            }
            container["envFrom"].items().iter().for_each(|source| self.variable_source(source));
            self.resources(&container["resources"]);
            self.mounts(container);
            self.security(&container["securityContext"]);
            PROBES.iter().filter_map(|probe| container[probe].if_set()).for_each(|probe| self.handler(probe, "probe"));
            container["lifecycle"]
                .members()
                .iter()
                .filter(|(key, _)| &**key != "stopSignal")
                .for_each(|(_, hook)| self.handler(hook, "lifecycle hook"));
        }
        for init in spec["initContainers"].items().iter().filter(|init| init["restartPolicy"].str() != "Always") {
            for field in PROBES.iter().chain(&["lifecycle"]).filter_map(|field| init[field].if_set()) {
                self.that(
                    false,
                    field,
                    "probe or hook",
                    "must not be on an init container, unless that has `restartPolicy: Always`",
                );
            }
        }
    }

    fn ports(&mut self, ports: &Node, on_host_network: bool) {
        self.unique(ports.items().iter().map(|port| &port["name"]), "port name", "must be unique in its container");
        for port in ports.items() {
            self.required(port, "containerPort", "port", "must have a `containerPort`");
            self.port(&port["containerPort"]);
            self.port(&port["hostPort"]);
            self.port(&port["name"]);
            self.one_of(&port["protocol"], "protocol", &["TCP", "UDP", "SCTP"]);
            let differs = on_host_network && port["hostPort"].is_set() && port["hostPort"] != port["containerPort"];
            self.that(!differs, &port["hostPort"], "host port", "must equal the container port under `hostNetwork`");
        }
    }

    /// A port's number or name.
    fn port(&mut self, port: &Node) {
        if port.as_text().is_none() {
            return self.number(port, 1..=65_535, "port", "must be between 1 and 65535");
        }
        let is_name = |name: &str| {
            name.len() <= 15 && is_dns_label(name) && !name.contains("--") && name.contains(char::is_alphabetic)
        };
        self.text(
            port,
            is_name,
            "port name",
            "must be at most 15 lower-case letters, digits and single `-`, with at least one letter",
        );
    }

    fn handler(&mut self, handler: &Node, subject: &'static str) {
        let actions: Vec<_> = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"]
            .iter()
            .filter_map(|action| handler[action].if_set())
            .collect();
        self.that(actions.len() == 1, handler, subject, "must have exactly one action, such as `exec` or `httpGet`");
        for action in &actions {
            self.port(&action["port"]);
        }
        if let Some(exec) = handler["exec"].if_set() {
            self.required(exec, "command", subject, "must have a `command`");
        }
    }

    fn variable(&mut self, variable: &Node) {
        self.required(variable, "name", "environment variable", "must have a `name`");
        let is_name = |name: &str| name.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'=');
        self.text(&variable["name"], is_name, "variable name", "must be printable ASCII without `=`");
        let Some(source) = variable["valueFrom"].if_set() else { return };
        self.that(
            variable["value"].str().is_empty(),
            &variable["name"],
            "environment variable",
            "must not have both `value` and `valueFrom`",
        );
        self.that(source.members().len() == 1, source, "`valueFrom`", "must have exactly one source");
        let is_supported = |path: &str| {
            let key =
                ["metadata.labels['", "metadata.annotations['"].iter().find_map(|prefix| path.strip_prefix(prefix));
            FIELD_PATHS.contains(&path) || key.is_some_and(|key| key.ends_with("']"))
        };
        self.text(
            &source["fieldRef"]["fieldPath"],
            is_supported,
            "field path",
            "must be one that a pod can read, such as `metadata.name` or `status.podIP`",
        );
        for selector in ["secretKeyRef", "configMapKeyRef"].iter().filter_map(|kind| source[kind].if_set()) {
            self.reference(selector);
            self.required(selector, "key", "reference", "must have a `key`");
            let is_key = |key: &str| key.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
            self.text(&selector["key"], is_key, "key", "must be letters, digits, `-`, `_` and `.`");
        }
    }

    fn variable_source(&mut self, source: &Node) {
        let references: Vec<_> =
            ["secretRef", "configMapRef"].iter().filter_map(|kind| source[kind].if_set()).collect();
        self.that(references.len() == 1, source, "`envFrom` entry", "must have either `secretRef` or `configMapRef`");
        for reference in references {
            self.reference(reference);
        }
    }

    fn reference(&mut self, reference: &Node) {
        self.required(reference, "name", "reference", "must have a `name`");
        self.text(&reference["name"], is_dns_subdomain, "Secret or ConfigMap name", SUBDOMAIN);
    }
}

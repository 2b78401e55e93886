//! The part of Kubernetes' pod validation that authors run into. What is unknown passes.

mod container;
mod resources;
mod scheduling;
mod volumes;

use std::net::IpAddr;

use super::Invalid;
use crate::model::names::{is_dns_subdomain, is_label_value, is_qualified_name};
use crate::sort;
use crate::value::{Node, Traits};
use crate::words::series;

const SUBDOMAIN: &str = "must be lower-case letters, digits, `-` and `.`, with a letter or digit at each end";
const LABEL: &str = "must be at most 63 lower-case letters, digits and `-`, with a letter or digit at each end";
const QUALIFIED: &str = "must be at most 63 letters, digits, `-`, `_` and `.`, after an optional domain and `/`";
const ANNOTATION_BYTES: usize = 256 << 10;

pub(super) fn validate(pod: &Node) -> Vec<Invalid> {
    let (metadata, spec) = (&pod["metadata"], &pod["spec"]);
    let mut check = Check::default();
    check.text(&metadata["name"], is_dns_subdomain, "pod name", SUBDOMAIN);
    check.labels(&metadata["labels"]);
    check.annotations(&metadata["annotations"]);
    check.volumes(&spec["volumes"]);
    check.containers(spec);
    check.pod_resources(spec);
    check.scheduling(spec);
    check.network(spec);
    check.security(&spec["securityContext"]);
    for (field, subject) in [
        ("serviceAccountName", "service account"),
        ("priorityClassName", "priority class"),
        ("runtimeClassName", "runtime class"),
    ] {
        check.text(&spec[field], is_dns_subdomain, subject, SUBDOMAIN);
    }
    check.one_of(&spec["restartPolicy"], "restart policy", &["Always", "OnFailure", "Never"]);
    check.number(&spec["activeDeadlineSeconds"], 1..=i32::MAX.into(), "deadline", "must be at least 1 second");
    check.faults
}

#[derive(Default)]
struct Check {
    faults: Vec<Invalid>,
}

impl Check {
    fn refuse(&mut self, value: &Node, subject: &'static str, requirement: String) {
        self.faults.push(Invalid { value: value.clone(), subject, requirement });
    }

    fn that(&mut self, holds: bool, value: &Node, subject: &'static str, requirement: &'static str) {
        if !holds && !value.has_holes() {
            self.refuse(value, subject, requirement.to_owned());
        }
    }

    /// Checks a string, if it is set.
    fn text(
        &mut self,
        value: &Node,
        is_valid: impl Fn(&str) -> bool,
        subject: &'static str,
        requirement: &'static str,
    ) {
        self.that(!value.is_set() || is_valid(value.str()), value, subject, requirement);
    }

    fn one_of(&mut self, value: &Node, subject: &'static str, choices: &[&str]) {
        if value.is_set() && !value.has_holes() && !choices.contains(&value.str()) {
            let choices: Vec<_> = choices.iter().map(|choice| format!("`{choice}`")).collect();
            self.refuse(value, subject, format!("must be {}", series(&choices, "or")));
        }
    }

    fn number(
        &mut self,
        value: &Node,
        range: std::ops::RangeInclusive<i64>,
        subject: &'static str,
        requirement: &'static str,
    ) {
        self.that(value.as_int().is_none_or(|number| range.contains(&number)), value, subject, requirement);
    }

    fn required(&mut self, holder: &Node, field: &str, subject: &'static str, requirement: &'static str) {
        if !holder[field].is_set() && holder.as_text().is_none() {
            self.refuse(holder, subject, requirement.to_owned());
        }
    }

    fn unique<'a>(&mut self, values: impl Iterator<Item = &'a Node>, subject: &'static str, requirement: &'static str) {
        let mut values: Vec<_> = values.filter(|value| value.is_set()).collect();
        sort::by_key(&mut values, |value| value.str());
        for pair in values.windows(2).filter(|pair| pair[0].str() == pair[1].str()) {
            // Where one of the two is Argo's, the author's is at fault.
            self.that(false, if pair[1].place().is_some() { pair[1] } else { pair[0] }, subject, requirement);
        }
    }

    fn labels(&mut self, labels: &Node) {
        const VALUE: &str = "must be at most 63 letters, digits, `-`, `_` and `.`, with a letter or digit at each end";
        for (key, value) in labels.members() {
            if value.has(Traits::AUTHORED) && !is_qualified_name(key) {
                self.that(false, &value.with_value(key.clone()), "label key", QUALIFIED);
            }
            self.text(value, is_label_value, "label value", VALUE);
        }
    }

    fn annotations(&mut self, annotations: &Node) {
        let mut bytes = 0;
        for (key, value) in annotations.members() {
            bytes += key.len() + value.str().len();
            if bytes <= ANNOTATION_BYTES && !value.has(Traits::AUTHORED) {
                continue;
            }
            let key = &value.with_value(key.clone());
            self.text(key, |key| is_qualified_name(&key.to_lowercase()), "annotation key", QUALIFIED);
            self.that(bytes <= ANNOTATION_BYTES, key, "annotation", "must not bring the annotations above 256 KiB");
        }
    }

    fn network(&mut self, spec: &Node) {
        let is_address = |text: &str| text.parse::<IpAddr>().is_ok();
        for alias in spec["hostAliases"].items() {
            self.required(alias, "ip", "host alias", "must have an `ip`");
            self.text(&alias["ip"], is_address, "host alias", "must be an IP address");
            alias["hostnames"]
                .items()
                .iter()
                .for_each(|name| self.text(name, is_dns_subdomain, "host name", SUBDOMAIN));
        }
        let (policy, servers) = (&spec["dnsPolicy"], &spec["dnsConfig"]["nameservers"]);
        self.one_of(policy, "DNS policy", &["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]);
        self.that(
            policy.str() != "None" || servers.is_set(),
            policy,
            "DNS policy",
            "must come with a name server in `dnsConfig`",
        );
        self.that(servers.items().len() <= 3, servers, "list of name servers", "must have at most three");
        servers.items().iter().for_each(|server| self.text(server, is_address, "name server", "must be an IP address"));
    }

    /// The fields that a pod's and a container's security contexts share, and those of either.
    fn security(&mut self, context: &Node) {
        for field in ["runAsUser", "runAsGroup", "fsGroup"] {
            self.number(&context[field], 0..=i32::MAX.into(), "user or group id", "must be between 0 and 2147483647");
        }
        if let Some(profile) = context["seccompProfile"].if_set() {
            self.required(profile, "type", "seccomp profile", "must have a `type`");
            self.one_of(&profile["type"], "seccomp profile", &["RuntimeDefault", "Localhost", "Unconfined"]);
            let matches_type = (profile["type"].str() == "Localhost") == profile["localhostProfile"].is_set();
            self.that(
                matches_type,
                profile,
                "seccomp profile",
                "must have a `localhostProfile` exactly when its type is `Localhost`",
            );
        }
        self.one_of(&context["fsGroupChangePolicy"], "group change policy", &["Always", "OnRootMismatch"]);
        let escalation = &context["allowPrivilegeEscalation"];
        let conflicts = context["privileged"].is_true() && escalation.as_bool() == Some(false);
        self.that(!conflicts, escalation, "`allowPrivilegeEscalation`", "must not be false in a privileged container");
    }
}

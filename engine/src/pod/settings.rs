//! The pod's account, time limit and other settings that come from the template or the spec.

use super::executor::TOKEN_VOLUME;
use super::{Builder, PodFault, PodNote, secret_volume};
use crate::bind::NotVisible;
use crate::model::names::argo_key;
use crate::model::{Difference, Kind, Lookup};
use crate::time::duration;
use crate::value::{Layer, Node};

impl Builder<'_> {
    pub(super) fn add_service_account(&mut self) -> Result<(), PodFault> {
        self.spec.set("serviceAccountName", self.inherited("serviceAccountName", "serviceAccountName"));
        let automount = self.inherited("automountServiceAccountToken", "automountServiceAccountToken");
        let account = self.executor_account();
        if automount.as_bool() == Some(false) {
            if !account.is_set() {
                return Err(PodFault::ExecutorNeedsAccount(automount));
            }
            self.spec.set("automountServiceAccountToken", automount);
        }
        if account.is_set() {
            let token = self.token_of(account)?;
            self.spec.append("volumes", [secret_volume(TOKEN_VOLUME, token)]);
        }
        Ok(())
    }

    fn token_of(&mut self, account: Node) -> Result<Node, PodFault> {
        let namespace = self.request.workflow["namespace"].str();
        match self.request.world.catalog.find(Kind::ServiceAccount, namespace, account.str()) {
            Lookup::Found(found) => {
                let listed = found.node["secrets"].items().first().map(|secret| &secret["name"]);
                let annotated = found.node["metadata"]["annotations"].get(&argo_key("service-account-token.name"));
                let by_convention = || account.with_value(format!("{}.service-account-token", account.str()));
                Ok(listed.or(annotated).cloned().unwrap_or_else(by_convention))
            }
            Lookup::Absent if !account.has_holes() => Err(PodFault::AbsentServiceAccount(account)),
            _ => {
                let token = Node::unknown(&format!("token of ServiceAccount {}", account.str()));
                self.notes.push(PodNote::NotVisible(NotVisible { kind: Kind::ServiceAccount, name: account }));
                Ok(token)
            }
        }
    }

    pub(super) fn add_settings(&mut self) -> Result<(), PodFault> {
        let spec = self.request.spec;
        self.spec.set("restartPolicy", "Never");
        self.spec.set("activeDeadlineSeconds", self.deadline()?);
        for field in ["imagePullSecrets", "dnsPolicy", "dnsConfig"] {
            self.spec.set(field, spec[field].clone());
        }
        if spec["hostNetwork"].is_true() {
            self.spec.set("hostNetwork", spec["hostNetwork"].clone());
        }
        let priority = self.has(Difference::PodPriorityFields).then_some(("priority", "priority", "podPriority"));
        let inherited = [
            ("schedulerName", "schedulerName", "schedulerName"),
            ("securityContext", "securityContext", "securityContext"),
            ("priorityClassName", "priorityClassName", "podPriorityClassName"),
            ("resources", "podResources", "podResources"),
            ("resourceClaims", "resourceClaims", "resourceClaims"),
        ];
        for (field, in_template, in_spec) in inherited.into_iter().chain(priority) {
            self.spec.set(field, self.inherited(in_template, in_spec));
        }
        self.spec.append(
            "hostAliases",
            spec["hostAliases"].items().iter().chain(self.template["hostAliases"].items()).cloned(),
        );
        Ok(())
    }

    /// The workflow's own time limit. Exit handlers are free of it.
    pub(super) fn workflow_deadline(&self) -> Option<&Node> {
        self.request.spec["activeDeadlineSeconds"].if_set().filter(|_| !self.request.in_exit_handler)
    }

    fn deadline(&self) -> Result<Node, PodFault> {
        let mut variables = self.spec["containers"].items().iter().flat_map(|container| container["env"].items());
        if variables
            .any(|variable| matches!(variable["name"].str(), "ARGO_DEBUG_PAUSE_BEFORE" | "ARGO_DEBUG_PAUSE_AFTER"))
        {
            return Ok(Node::default());
        }
        let own = &self.template["activeDeadlineSeconds"];
        let own = match own.as_int() {
            Some(seconds) => own.with_value(seconds),
            None if own.has_holes() => return Ok(own.clone()),
            None if own.is_set() => return Err(PodFault::NotANumber(own.clone())),
            None => Node::default(),
        };
        let remaining = self.workflow_deadline().and_then(|limit| Some(countdown(limit, limit.as_int()?)));
        Ok(remaining
            .filter(|left| own.as_int().is_none_or(|own| left.as_int() < Some(own)))
            .map_or(own.clone(), |left| left.overriding(&own)))
    }

    /// A template's `timeout` overrides every other limit, a patch's too.
    pub(super) fn apply_timeout(&mut self) -> Result<(), PodFault> {
        let Some(timeout) = self.template["timeout"].if_set() else { return Ok(()) };
        let limit = match duration::parse(timeout.str()) {
            Ok(nanoseconds) => countdown(timeout, nanoseconds / duration::SECOND),
            Err(_) if timeout.has_holes() => timeout.clone(),
            Err(_) => return Err(PodFault::NotANumber(timeout.clone())),
        };
        self.spec.set("activeDeadlineSeconds", limit.overriding(&self.spec["activeDeadlineSeconds"]));
        Ok(())
    }
}

/// The most that can be left of a limit whose clock is already running.
fn countdown(source: &Node, seconds: i64) -> Node {
    Node::new(seconds.saturating_sub(1).max(1), source.origin.in_layer(Layer::Countdown))
}

//! What Kubernetes changes in a pod before it validates it.

use super::{Builder, PodFault, PodNote};
use crate::bind::NotVisible;
use crate::model::names::SYSTEM_CLASSES;
use crate::model::{Kind, Lookup};
use crate::value::{Layer, Node, Quantity};

const DEFAULT_POLICY: &str = "PreemptLowerPriority";

impl Builder<'_> {
    /// Amounts round up to thousandths, and a limit without a request is also the request.
    pub(super) fn default_resources(&mut self) {
        let default = |container: &mut Node| {
            if !container["resources"].is_set() {
                return;
            }
            let resources = container.member_mut("resources");
            round_up(resources);
            for (name, limit) in resources["limits"].clone().members() {
                if !resources["requests"][name].is_set() {
                    resources.member_mut("requests").set(name, limit.in_layer(Layer::Admission));
                }
            }
        };
        self.each_in("initContainers", default);
        self.each_in("containers", default);
        if self.spec["resources"]["limits"].is_set() {
            self.default_pod_requests();
        }
    }

    /// A pod with limits of its own requests what its containers do, or else those limits.
    fn default_pod_requests(&mut self) {
        let mut resources = self.spec["resources"].clone();
        round_up(&mut resources);
        for name in ["cpu", "memory"].into_iter().filter(|name| !self.spec["resources"]["requests"][name].is_set()) {
            let requested = requested_by_containers(&self.spec, name).map(|amount| Node::from(amount.to_string()));
            let request = requested.unwrap_or_else(|| resources["limits"][name].clone());
            resources.member_mut("requests").set(name, request.in_layer(Layer::Admission));
        }
        self.spec.set("resources", resources);
    }

    pub(super) fn resolve_priority(&mut self) -> Result<(), PodFault> {
        let class = self.priority_class()?;
        let policy = class["preemptionPolicy"].if_set().cloned().unwrap_or_else(|| DEFAULT_POLICY.into());
        if !self.spec["priorityClassName"].is_set() {
            self.spec.set("priorityClassName", class["metadata"]["name"].in_layer(Layer::Admission));
        }
        let value = class["value"].if_set().cloned().unwrap_or_else(|| 0.into());
        for (field, computed) in [("priority", value), ("preemptionPolicy", policy)] {
            let given = &self.spec[field];
            if given.is_set() && *given != computed && !given.has_holes() && !computed.has_holes() {
                return Err(PodFault::PriorityConflict { given: given.clone(), computed });
            }
            self.spec.set(field, computed.in_layer(Layer::Admission));
        }
        Ok(())
    }

    /// Null where the pod names no class and none is the global default.
    fn priority_class(&mut self) -> Result<Node, PodFault> {
        let (catalog, name) = (&self.request.world.catalog, &self.spec["priorityClassName"]);
        if !name.is_set() {
            let defaults = catalog.all(Kind::PriorityClass).filter(|class| class.node["globalDefault"].is_true());
            return Ok(defaults
                .min_by_key(|class| class.node["value"].as_int())
                .map(|class| class.node.clone())
                .unwrap_or_default());
        }
        if let Some(&(_, value)) = SYSTEM_CLASSES.iter().find(|(system, _)| *system == name.str()) {
            return Ok(Node::map([("value", value.into())]));
        }
        match catalog.find(Kind::PriorityClass, "", name.str()) {
            Lookup::Found(class) => Ok(class.node.clone()),
            Lookup::Absent if !name.has_holes() => Err(PodFault::AbsentPriorityClass(name.clone())),
            _ => {
                self.notes.push(PodNote::NotVisible(NotVisible { kind: Kind::PriorityClass, name: name.clone() }));
                let unknown = |what: &str| Node::unknown(&format!("{what} of PriorityClass {}", name.str()));
                Ok(Node::map([("value", unknown("value")), ("preemptionPolicy", unknown("policy"))]))
            }
        }
    }
}

fn round_up(resources: &mut Node) {
    for list in ["limits", "requests"] {
        for (name, amount) in resources[list].clone().members() {
            let amounts = Quantity::parse(amount.str()).map(|exact| (exact, exact.rounded_up_to_millis()));
            if let Some((_, rounded)) = amounts.filter(|(exact, rounded)| exact.nanos != rounded.nanos) {
                resources.member_mut(list).set(name, amount.with_value(rounded.to_string()));
            }
        }
    }
}

/// The most that is requested at one time. An init container runs beside the sidecars before it, and the others beside all.
pub(super) fn requested_by_containers(spec: &Node, resource: &str) -> Option<Quantity> {
    let with = |others: Option<Quantity>, container: &Node| {
        let own = Quantity::parse(container["resources"]["requests"][resource].str());
        others.into_iter().chain(own).reduce(Quantity::plus)
    };
    let (mut sidecars, mut peaks) = (None, Vec::new());
    for init in spec["initContainers"].items() {
        peaks.extend(with(sidecars, init));
        if init["restartPolicy"].str() == "Always" {
            sidecars = with(sidecars, init);
        }
    }
    spec["containers"].items().iter().fold(sidecars, with).into_iter().chain(peaks).max_by_key(|amount| amount.nanos)
}

use super::Check;
use crate::model::names::is_qualified_name;
use crate::pod::admission::requested_by_containers;
use crate::value::{Node, Quantity};

impl Check {
    pub(super) fn resources(&mut self, resources: &Node) {
        for (name, amount) in resources["limits"].members().iter().chain(resources["requests"].members()) {
            let is_known = |name: &str| is_standard(name) || name.contains('/') && is_qualified_name(name);
            self.text(
                &amount.with_value(name.clone()),
                is_known,
                "resource name",
                "must be cpu, memory, ephemeral-storage or a name with a domain, such as `nvidia.com/gpu`",
            );
            let Some(quantity) = Quantity::parse(amount.str()) else { continue };
            self.that(quantity.nanos >= 0, amount, "amount", "must not be negative");
            self.that(
                is_standard(name) || quantity.is_whole(),
                amount,
                "amount",
                "must be whole for an extended resource",
            );
        }
        for (name, request) in resources["requests"].members() {
            let limit = &resources["limits"][name];
            let order = Quantity::parse(request.str())
                .zip(Quantity::parse(limit.str()))
                .map(|(request, limit)| request.nanos.cmp(&limit.nanos));
            self.that(order.is_none_or(std::cmp::Ordering::is_le), request, "request", "must not be above its limit");
            let is_exact = limit.is_set() && order.is_none_or(std::cmp::Ordering::is_ge);
            self.that(
                is_exact || can_overcommit(name),
                request,
                "request",
                "must have an equal limit for this resource",
            );
        }
    }

    pub(super) fn pod_resources(&mut self, spec: &Node) {
        let resources = &spec["resources"];
        self.resources(resources);
        for (name, request) in resources["requests"].members() {
            let is_enough = requested_by_containers(spec, name)
                .zip(Quantity::parse(request.str()))
                .is_none_or(|(needed, own)| needed.nanos <= own.nanos);
            self.that(is_enough, request, "pod's request", "must cover the requests of its containers");
        }
        for (name, limit) in resources["limits"].members() {
            self.that(
                matches!(&**name, "cpu" | "memory") || name.starts_with("hugepages-"),
                limit,
                "pod's limit",
                "must be for cpu, memory or huge pages",
            );
            for own in spec["containers"].items().iter().map(|container| &container["resources"]["limits"][name]) {
                let fits = Quantity::parse(own.str())
                    .zip(Quantity::parse(limit.str()))
                    .is_none_or(|(own, limit)| own.nanos <= limit.nanos);
                self.that(fits, own, "container's limit", "must not be above the pod's");
            }
        }
        for claim in spec["resourceClaims"].items() {
            let has_one_source = claim["resourceClaimName"].is_set() != claim["resourceClaimTemplateName"].is_set();
            self.that(has_one_source, claim, "resource claim", "must name either a claim or a claim template");
        }
        for claim in spec["containers"].items().iter().flat_map(|container| container["resources"]["claims"].items()) {
            self.text(
                &claim["name"],
                |name| spec["resourceClaims"].named(name).is_some(),
                "claim",
                "must be one of the pod's `resourceClaims`",
            );
        }
    }
}

fn is_standard(name: &str) -> bool {
    can_overcommit(name) || name.starts_with("hugepages-")
}

fn can_overcommit(name: &str) -> bool {
    matches!(name, "cpu" | "memory" | "ephemeral-storage") || name.contains("kubernetes.io/")
}

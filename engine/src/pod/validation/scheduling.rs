use super::{Check, QUALIFIED};
use crate::model::names::is_qualified_name;
use crate::value::Node;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

impl Check {
    pub(super) fn scheduling(&mut self, spec: &Node) {
        self.labels(&spec["nodeSelector"]);
        spec["tolerations"].items().iter().for_each(|toleration| self.toleration(toleration));

        let affinity = &spec["affinity"];
        if let Some(required) = affinity["nodeAffinity"][REQUIRED].if_set() {
            self.required(required, "nodeSelectorTerms", "node affinity", "must have at least one term");
            required["nodeSelectorTerms"].items().iter().for_each(|term| self.selector(term));
        }
        for (_, kind) in affinity.members() {
            kind[REQUIRED].items().iter().for_each(|term| self.pod_term(term));
            for preference in kind[PREFERRED].items() {
                self.required(preference, "weight", "preference", "must have a `weight`");
                self.number(&preference["weight"], 1..=100, "weight", "must be between 1 and 100");
                self.selector(&preference["preference"]);
                preference["podAffinityTerm"].if_set().into_iter().for_each(|term| self.pod_term(term));
            }
        }
        for constraint in spec["topologySpreadConstraints"].items() {
            self.pod_term(constraint);
            self.that(
                constraint["maxSkew"].as_int() > Some(0),
                constraint,
                "spread constraint",
                "must have a `maxSkew` above 0",
            );
            self.required(constraint, "whenUnsatisfiable", "spread constraint", "must have `whenUnsatisfiable`");
            self.one_of(&constraint["whenUnsatisfiable"], "`whenUnsatisfiable`", &["DoNotSchedule", "ScheduleAnyway"]);
        }
    }

    fn toleration(&mut self, toleration: &Node) {
        let (operator, effect, value) = (&toleration["operator"], &toleration["effect"], &toleration["value"]);
        self.text(&toleration["key"], is_qualified_name, "toleration key", QUALIFIED);
        self.one_of(operator, "operator", &["Equal", "Exists"]);
        self.one_of(effect, "effect", &["NoSchedule", "PreferNoSchedule", "NoExecute"]);
        if operator.str() == "Exists" {
            self.that(!value.is_set(), value, "toleration value", "must be empty with `operator: Exists`");
        } else {
            self.that(toleration["key"].is_set(), toleration, "toleration", "must have a `key`, or `operator: Exists`");
            self.labels(&Node::map([("value", value.clone())]));
        }
        let seconds = &toleration["tolerationSeconds"];
        self.that(
            !seconds.is_set() || effect.str() == "NoExecute" || effect.has_holes(),
            seconds,
            "`tolerationSeconds`",
            "must come with `effect: NoExecute`",
        );
    }

    fn pod_term(&mut self, term: &Node) {
        self.required(term, "topologyKey", "term", "must have a `topologyKey`");
        self.labels(&term["labelSelector"]["matchLabels"]);
        self.selector(&term["labelSelector"]);
    }

    fn selector(&mut self, selector: &Node) {
        for requirement in selector["matchExpressions"].items() {
            let (operator, count) = (&requirement["operator"], requirement["values"].items().len());
            self.text(&requirement["key"], is_qualified_name, "selector key", QUALIFIED);
            self.required(requirement, "operator", "selector", "must have an `operator`");
            self.one_of(operator, "operator", &["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"]);
            match operator.str() {
                "In" | "NotIn" => self.that(count > 0, operator, "operator", "must come with `values`"),
                "Exists" | "DoesNotExist" => self.that(count == 0, operator, "operator", "must not come with `values`"),
                "Gt" | "Lt" => self.that(count == 1, operator, "operator", "must come with exactly one value"),
                _ => {}
            }
        }
    }
}

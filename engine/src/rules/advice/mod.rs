//! What Argo accepts, and then does otherwise than it reads.

mod decimal_file_mode;
mod emptied_value;
mod ineffective_field;
mod left_by_template_ref;
mod millibytes;
mod parameter_left_behind;
mod retyped_value;
mod unquoted_negation;
mod unused_argument;
mod value_outside_enum;
mod workflow_priority;

use super::{Findings, Rule};
use crate::model::Kind;
use crate::validate::Link;
use crate::value::Node;

pub(super) const RULES: &[Rule] = &Rule::shipped([
    retyped_value::RULE,
    emptied_value::RULE,
    unquoted_negation::RULE,
    decimal_file_mode::RULE,
    millibytes::RULE,
    ineffective_field::RULE,
    unused_argument::RULE,
    value_outside_enum::RULE,
    left_by_template_ref::RULE,
    parameter_left_behind::RULE,
    workflow_priority::RULE,
]);

/// The fields that a pod also takes from the template that calls it.
const PLACEMENT: [&str; 3] = ["nodeSelector", "tolerations", "affinity"];

impl<'a> Findings<'a> {
    /// The calls that are written in the edited files.
    fn links(&self) -> impl Iterator<Item = &'a Link> {
        let context = &self.world.context;
        self.validation
            .links
            .iter()
            .filter(|link| link.call.origin.span().is_some_and(|span| context.checks(span.file)))
    }

    /// The calls that end in another resource's template, in a run that the subject can start by itself.
    fn imports(&self) -> impl Iterator<Item = &'a Link> {
        let runs = |link: &&Link| !link.subject.kind.is_template() || link.subject.spec()["entrypoint"].is_set();
        self.links().filter(|link| link.owner.yaml.span != link.subject.yaml.span).filter(runs)
    }

    /// The specs that make up the run in which a call is made.
    fn specs_of(&self, link: &Link) -> [Node; 3] {
        let (world, own) = (self.world, link.subject.spec());
        let reference = &own["workflowTemplateRef"];
        let referenced =
            world.catalog.find(Kind::referenced_by(reference), &link.subject.namespace, reference["name"].str());
        let submitted = world.context.overrides.apply(&world.config.settings["workflowDefaults"]);
        [own, referenced.found().map_or(Node::NULL, |object| object.spec()), &submitted["spec"]].map(Node::clone)
    }
}

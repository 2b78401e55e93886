use foldhash::HashSet;

use super::checker::{Checker, STAND_IN, known};
use super::{FaultKind, NameFault, Part};
use crate::model::Difference;
use crate::value::Node;

const LONGEST_NAME: usize = 128;

impl Checker<'_> {
    /// Each of `items` needs a well-formed name of its own.
    pub(super) fn check_names<'a>(&mut self, items: impl IntoIterator<Item = &'a Node>, part: Part) {
        let mut seen = HashSet::default();
        for item in items {
            if !self.require(item, part, &["name"]) {
                continue;
            }
            if seen.insert(item["name"].str()) {
                self.check_name(&item["name"], part);
            } else {
                self.refuse(&item["name"], FaultKind::Name(part, NameFault::Repeated));
            }
        }
    }

    pub(super) fn check_name(&mut self, node: &Node, part: Part) {
        let Some(name) = known(node) else { return };
        let fault = match part {
            Part::Parameter | Part::Artifact | Part::GlobalName => {
                (!is_made_of(name, "-_")).then_some(NameFault::Malformed)
            }
            Part::Metric | Part::MetricLabel => {
                let is_sound = is_made_of(name, "_") && !name.starts_with(|c: char| c.is_ascii_digit());
                (!is_sound).then_some(NameFault::Malformed)
            }
            Part::Step if self.world.has(Difference::TagsInStepNames) => node_name_fault(&name.replace(STAND_IN, "")),
            _ => node_name_fault(name),
        };
        if let Some(fault) = fault {
            self.refuse(node, FaultKind::Name(part, fault));
        }
    }
}

pub(crate) fn node_name_fault(name: &str) -> Option<NameFault> {
    if !is_made_of(name, "-") || name.starts_with('-') {
        return Some(NameFault::Malformed);
    }
    (name.len() > LONGEST_NAME).then_some(NameFault::TooLong(LONGEST_NAME))
}

/// Whether `name` is letters, digits and `others`.
pub(crate) fn is_made_of(name: &str, others: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || others.as_bytes().contains(&byte))
}

//! The outcomes that the user supplies for what only a run can know.

use std::collections::BTreeMap;

use serde::Deserialize;
use wildcard::WildcardBuilder;

const BY_TEMPLATE: &str = "template:";

/// Outcomes by key: a node's name, a pattern in which `*` is any text, or `template:NAME`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assumptions {
    pub by_key: BTreeMap<String, Assumption>,
    /// Whether the keys leave out the run's name, as in `[0].flip`.
    pub are_relative: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Assumption {
    #[serde(rename = "phase")]
    pub ending: Ending,
    pub exit_code: Option<i64>,
    pub result: Option<String>,
    pub parameters: BTreeMap<String, String>,
    pub ip: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Ending {
    #[default]
    Succeeded,
    /// The main container fails.
    Failed,
    /// Argo's own part fails.
    Error,
}

impl Assumptions {
    /// An exact name wins, then the longest pattern, then the template.
    pub fn for_node(&self, run: &str, node: &str, template: &str) -> Option<&Assumption> {
        let names = || node.strip_prefix(run).filter(|_| self.are_relative).into_iter().chain([node]);
        let by_pattern = || {
            let fits = |pattern: &str| pattern.contains('*') && names().any(|name| matches(pattern, name));
            let matching = self.by_key.iter().filter(|(pattern, _)| fits(pattern));
            matching.max_by_key(|(pattern, _)| pattern.len()).map(|(_, assumption)| assumption)
        };
        let by_name = names().find_map(|name| self.by_key.get(name));
        by_name.or_else(by_pattern).or_else(|| self.by_key.get(&format!("{BY_TEMPLATE}{template}")))
    }

    /// Whether `key` is for this node, even if another key wins.
    pub(crate) fn is_key_of(key: &str, node: &str, template: &str) -> bool {
        matches(key, node) || key.strip_prefix(BY_TEMPLATE) == Some(template)
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let pattern = WildcardBuilder::new(pattern.as_bytes()).without_one_metasymbol().without_escape().build();
    pattern.is_ok_and(|pattern| pattern.is_match(name.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_specific_key_wins() {
        let entry = |key: &str| (key.to_owned(), Assumption { result: Some(key.to_owned()), ..Assumption::default() });
        let assumptions =
            Assumptions { by_key: ["wf[0].a", "*[0].*", "*", "template:work"].map(entry).into(), are_relative: false };
        let key = |node| assumptions.for_node("wf", node, "work").unwrap().result.as_deref().unwrap();
        assert_eq!([key("wf[0].a"), key("wf[0].b"), key("wf[1].c")], ["wf[0].a", "*[0].*", "*"]);
    }
}

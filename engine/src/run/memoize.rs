//! `memoize`.

use super::invoke::{Resolved, node_kind};
use super::outcome::Outcome;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, Phase};
use crate::model::{Kind, Lookup};
use crate::time::duration;

impl Walk<'_> {
    /// Takes the outputs that an earlier node saved under the same key, or else runs the template and saves them.
    pub(super) fn memoized(
        &mut self,
        name: &str,
        resolved: &Resolved,
        site: &Site,
        run: impl FnOnce(&mut Self, &Site) -> Outcome,
    ) -> Result<Outcome, Fault> {
        let Some(memoize) = resolved.template["memoize"].if_set() else { return Ok(run(self, site)) };
        if memoize["maxAge"].is_set() && !memoize.has_holes() && duration::parse(memoize["maxAge"].str()).is_err() {
            return Err(Fault::NotANumber(memoize["maxAge"].clone()));
        }
        let cache = memoize["cache"]["configMap"]["name"].str();
        let key = (cache.to_owned(), memoize["key"].str().to_owned());
        if let Some((_, outputs)) =
            self.memos.get(&key).filter(|(saved, _)| *saved <= site.at.tick && !memoize.has_holes()).cloned()
            && self.nodes.find(name).is_none()
        {
            let index = self.open_for(name, node_kind(resolved.kind), resolved, site);
            return Ok(self.nodes.end(index, Outcome { outputs, ..Outcome::new(index, Phase::Succeeded, &site.at) }));
        }
        let is_empty =
            matches!(self.world.catalog.find(Kind::ConfigMap, self.workflow.namespace(), cache), Lookup::Absent);
        let outcome = run(self, &site.doubting((!is_empty || memoize.has_holes()).then_some(Doubt::MayBeCached)));
        if outcome.phases.only() == Some(Phase::Succeeded) {
            self.memos.entry(key).or_insert_with(|| (outcome.end.tick, outcome.outputs.clone()));
        }
        Ok(outcome)
    }
}

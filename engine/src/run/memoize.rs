//! `memoize`.

use super::invoke::{Resolved, node_kind};
use super::outcome::Outcome;
use super::walk::{Site, Walk};
use super::{Doubt, Fault, NodeKind, Phase};
use crate::model::Kind;
use crate::time::duration;
use crate::value::{Node, Piece, Text};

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
        if !may_be_a_key(&memoize["key"]) {
            return Err(Fault::InvalidCacheKey(memoize["key"].clone()));
        }
        let cache = memoize["cache"]["configMap"]["name"].str();
        let key = (cache.to_owned(), memoize["key"].str().to_owned());
        if let Some((_, outputs)) =
            self.memos.get(&key).filter(|(saved, _)| *saved <= site.at.tick && !memoize.has_holes()).cloned()
            && self.nodes.find(name).is_none()
        {
            // A hit has the type of its template alone, whatever the workflow's `retryStrategy`.
            let is_retried = resolved.template["retryStrategy"].is_set();
            let index = self.open_for(
                name,
                if is_retried { NodeKind::Retry } else { node_kind(resolved.kind) },
                resolved,
                site,
            );
            return Ok(self.nodes.end(index, Outcome { outputs, ..Outcome::new(index, Phase::Succeeded, &site.at) }));
        }
        // The cache is in the controller's namespace, whichever that is.
        let catalog = &self.world.catalog;
        let is_empty =
            catalog.knows_all(Kind::ConfigMap) && catalog.all(Kind::ConfigMap).all(|map| map.name() != cache);
        let outcome = run(self, &site.doubting((!is_empty || memoize.has_holes()).then_some(Doubt::MayBeCached)));
        if outcome.phases.only() == Some(Phase::Succeeded) {
            self.memos.entry(key).or_insert_with(|| (outcome.end.tick, outcome.outputs.clone()));
        }
        Ok(outcome)
    }
}

fn may_be_a_key(key: &Node) -> bool {
    let is_plain = |piece| match piece {
        Piece::Known(text) => text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
        Piece::Hole(_) => true,
    };
    !key.str().is_empty()
        && !key.str().starts_with('-')
        && key.as_text().into_iter().flat_map(Text::pieces).all(is_plain)
}

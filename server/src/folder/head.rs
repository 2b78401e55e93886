//! The files in git's `HEAD`, which are read again only when it moves.

use std::collections::{BTreeMap, BTreeSet};

use foresail_folder::{Checkout, Commit, decode, is_manifest_name};

#[derive(Default)]
pub(super) struct Head {
    pub texts: BTreeMap<String, String>,
    /// What the texts were read for.
    commit: Option<Commit>,
    context: BTreeSet<String>,
}

impl Head {
    /// `context` names files that are wanted whatever they are called.
    pub(super) fn follow(&mut self, checkout: Option<&Checkout>, context: &BTreeSet<String>) {
        // A new checkout has no commit yet.
        let commit = checkout.and_then(|checkout| checkout.commit("HEAD").ok());
        if commit != self.commit || *context != self.context {
            // What cannot be read now is tried again the next time.
            *self = commit.and_then(|commit| Self::read(commit, context)).unwrap_or_default();
        }
    }

    fn read(commit: Commit, context: &BTreeSet<String>) -> Option<Self> {
        let files = commit.files(&|name| is_manifest_name(name) || context.contains(name)).ok()?;
        let texts = files.into_iter().filter_map(|(name, bytes)| decode(&name, &bytes).ok().map(|text| (name, text)));
        Some(Self { texts: texts.collect(), commit: Some(commit), context: context.clone() })
    }
}

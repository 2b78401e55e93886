//! `spec.volumes` meets each scope on its way to a pod.

use super::walk::{Site, Walk};
use crate::lang::tags::{Bindings, Scope};
use crate::value::{Node, Pass};

impl Walk<'_> {
    pub(super) fn substitute_volumes(&mut self, siblings: &dyn Bindings, site: &Site) -> Node {
        let scope = Scope(&[&*site.at.exports, siblings]);
        let pass = self.evaluator.pass(Pass::Volumes, &scope);
        let volumes = pass.apply(&site.volumes).unwrap_or_else(|_| site.volumes.clone());
        for (volume, _) in volumes.items().iter().zip(site.volumes.items()).filter(|(after, before)| after != before) {
            self.filled_volumes.entry(volume["name"].str().to_owned()).or_insert_with(|| volume.clone());
        }
        volumes
    }

    /// The controller keeps one list for a whole reconcile, so what another scope filled in may reach this pod.
    pub(super) fn has_contested_volume(&self, pod: &Node, site: &Site) -> bool {
        self.filled_volumes.iter().any(|(name, filled)| {
            pod["spec"]["volumes"].named(name).is_some() && site.volumes.named(name).is_some_and(|own| own != filled)
        })
    }
}

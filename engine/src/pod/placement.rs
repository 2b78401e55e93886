//! Where the pod may be scheduled.

use super::{Builder, PodNote};
use crate::value::{Layer, Node};

impl Builder<'_> {
    /// Of the template, the template that calls it and the spec, the first wins whole. Nothing merges.
    pub(super) fn add_placement(&mut self) {
        for field in ["nodeSelector", "affinity", "tolerations"] {
            let enclosing = self.request.enclosing.get(field).map(|given| given.in_layer(Layer::EnclosingTemplate));
            let candidates =
                [&self.template[field], enclosing.as_ref().unwrap_or(Node::NULL), &self.request.spec[field]];
            let winner = Node::first_set(candidates);
            if !winner.is_set() {
                continue;
            }
            let keys: Vec<_> = candidates.into_iter().flat_map(|candidate| dropped_keys(candidate, &winner)).collect();
            if !keys.is_empty() {
                self.notes.push(PodNote::DroppedTolerations { winner: winner.clone(), keys });
            }
            self.spec.set(field, winner);
        }
    }

    pub(super) fn avoid_failed_hosts(&mut self) {
        let hosts =
            (0..self.request.retry.avoided_hosts).map(|attempt| Node::unknown(&format!("host of attempt {attempt}")));
        if hosts.len() == 0 {
            return;
        }
        let elsewhere = Node::map([
            ("key", "kubernetes.io/hostname".into()),
            ("operator", "NotIn".into()),
            ("values", Node::list(hosts)),
        ]);
        let path = ["affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"];
        let terms = path.iter().fold(&mut self.spec, |node, key| node.member_mut(key)).items_mut();
        if terms.is_empty() {
            terms.push(Node::default());
        }
        terms[0].append("matchExpressions", [elsewhere]);
    }
}

/// The keys of the tolerations of `loser` that `winner` has none for. Another value for a key is no oversight.
fn dropped_keys<'a>(loser: &'a Node, winner: &'a Node) -> impl Iterator<Item = Node> + 'a {
    let replaces = |kept: &Node, lost: &Node| {
        ["key", "effect"].iter().all(|field| !kept[field].is_set() || kept[field] == lost[field])
    };
    let lost = loser.items().iter().filter(move |lost| !winner.items().iter().any(|kept| replaces(kept, lost)));
    lost.map(|toleration| toleration["key"].clone())
}

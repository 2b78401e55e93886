//! Where the pod may be scheduled.

use super::{Builder, PodNote};
use crate::value::{Layer, Node};

impl Builder<'_> {
    /// Of the template, the template that calls it and the spec, the first wins whole. Nothing merges.
    pub(super) fn add_placement(&mut self) {
        for field in ["nodeSelector", "affinity", "tolerations"] {
            let enclosing = self.request.enclosing[field].in_layer(Layer::EnclosingTemplate);
            let candidates = [&self.template[field], &enclosing, &self.request.spec[field]];
            let winner = Node::first_set(candidates);
            let dropped: Vec<_> = candidates.into_iter().flat_map(|candidate| lost_parts(candidate, &winner)).collect();
            if !dropped.is_empty() && field != "affinity" {
                self.notes.push(PodNote::Replaces { field, winner: winner.clone(), dropped });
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

/// The tolerations or labels of `loser` for whose key `winner` says nothing.
fn lost_parts(loser: &Node, winner: &Node) -> Vec<Node> {
    let tolerates_all = |item: &Node| !item["key"].is_set() && !item["effect"].is_set();
    let is_covered = |lost: &Node| winner.items().iter().any(|item| item["key"] == lost["key"] || tolerates_all(item));
    let tolerations = loser.items().iter().filter(|item| !is_covered(item)).map(|item| item["key"].clone());
    let labels = loser
        .members()
        .iter()
        .filter(|(key, _)| winner.get(key).is_none())
        .map(|(key, value)| value.with_value(key.clone()));
    tolerations.chain(labels).collect()
}

//! Who waits for whom, among tasks or containers. Nothing here recurses, so a chain can be of any length.

use foldhash::HashSet;
use itertools::Itertools;

pub(super) struct Graph {
    parents: Vec<Vec<usize>>,
    /// Parents first. It lacks the members of cycles and all that wait for those.
    order: Vec<usize>,
}

impl Graph {
    pub(super) fn new(parents: Vec<Vec<usize>>) -> Self {
        let mut children = vec![Vec::new(); parents.len()];
        for (child, parents) in parents.iter().enumerate() {
            for &parent in parents {
                children[parent].push(child);
            }
        }
        let mut waiting: Vec<_> = parents.iter().map(Vec::len).collect();
        let mut order: Vec<_> = waiting.iter().positions(|&count| count == 0).collect();
        let mut done = 0;
        while let Some(&parent) = order.get(done) {
            for &child in &children[parent] {
                waiting[child] -= 1;
                order.extend((waiting[child] == 0).then_some(child));
            }
            done += 1;
        }
        Self { parents, order }
    }

    /// Every member: those that can run, parents first, and then the others.
    pub(super) fn members(&self) -> Vec<usize> {
        self.order.iter().copied().chain(self.stuck().into_iter().positions(|stuck| stuck)).collect()
    }

    /// Cycles that share no member. Each member waits for the next, and the last for the first.
    pub(super) fn cycles(&self) -> Vec<Vec<usize>> {
        let stuck = self.stuck();
        let (mut seen, mut cycles) = (vec![false; stuck.len()], Vec::new());
        for start in stuck.iter().positions(|&stuck| stuck) {
            let (mut path, mut member) = (Vec::new(), start);
            while !std::mem::replace(&mut seen[member], true) {
                path.push(member);
                member = self.parents[member].iter().copied().find(|&parent| stuck[parent]).unwrap_or(member);
            }
            cycles.extend(path.iter().position(|&earlier| earlier == member).map(|first| path.split_off(first)));
        }
        cycles
    }

    /// Whether each member's ancestry is in doubt: it is `broken` itself, or waits for one that is, or for a cycle.
    pub(super) fn in_doubt(&self, broken: &[bool]) -> Vec<bool> {
        let mut doubt = self.stuck();
        for &member in &self.order {
            doubt[member] = broken[member] || self.parents[member].iter().any(|&parent| doubt[parent]);
        }
        doubt
    }

    /// Those pairs of a member and another in which the other is an ancestor. One pass answers for 128 ancestors.
    pub(super) fn ancestries(&self, pairs: impl Iterator<Item = (usize, usize)>) -> HashSet<(usize, usize)> {
        const WIDTH: usize = u128::BITS as usize;
        let direct = self.parents.iter().enumerate();
        let mut found: HashSet<_> =
            direct.flat_map(|(member, parents)| parents.iter().map(move |&parent| (member, parent))).collect();
        let distant = pairs.filter(|pair| !found.contains(pair)).into_group_map_by(|(_, ancestor)| ancestor / WIDTH);
        for (block, pairs) in distant {
            let bit = |member: usize| u128::from(member / WIDTH == block) << (member % WIDTH);
            let mut above = vec![0; self.parents.len()];
            for &member in &self.order {
                above[member] = self.parents[member].iter().fold(0, |all, &parent| all | above[parent] | bit(parent));
            }
            found.extend(pairs.into_iter().filter(|&(member, ancestor)| above[member] & bit(ancestor) != 0));
        }
        found
    }

    fn stuck(&self) -> Vec<bool> {
        let mut stuck = vec![true; self.parents.len()];
        self.order.iter().for_each(|&member| stuck[member] = false);
        stuck
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_is_found_once_without_what_waits_for_it() {
        let graph = Graph::new(vec![vec![1], vec![2], vec![1], vec![3], vec![]]);
        assert_eq!(graph.cycles(), [vec![1, 2], vec![3]]);
        assert_eq!(graph.members(), [4, 0, 1, 2, 3]);
    }

    #[test]
    fn ancestry_reaches_along_a_long_chain() {
        let graph = Graph::new((0..100_000_usize).map(|member| Vec::from_iter(member.checked_sub(1))).collect());
        let found = graph.ancestries([(99_999, 0), (500, 130), (130, 500), (7, 7)].into_iter());
        let holds = [(99_999, 0), (500, 130), (130, 500), (7, 7)].map(|pair| found.contains(&pair));
        assert_eq!(holds, [true, true, false, false]);
    }
}

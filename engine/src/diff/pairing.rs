//! Which item of one side is which of the other.

use foldhash::HashMap;

/// An index on the old side and one on the new. At least one is there.
pub(super) type Match = (Option<usize>, Option<usize>);

/// Matches items that have equal keys, in order. What is only on the old side comes first, and then the new side.
pub(super) fn by_key(old: &[String], new: &[String]) -> Vec<Match> {
    by_keys(&[(old, new)])
}

/// Each later set of keys matches what the earlier ones have left over.
pub(super) fn by_keys(rounds: &[(&[String], &[String])]) -> Vec<Match> {
    let Some((old, new)) = rounds.first() else { return Vec::new() };
    let (mut is_taken, mut partners) = (vec![false; old.len()], vec![None; new.len()]);
    for (old, new) in rounds {
        let mut waiting: HashMap<&str, Vec<usize>> = HashMap::default();
        for (index, key) in old.iter().enumerate().rev().filter(|(index, _)| !is_taken[*index]) {
            waiting.entry(key).or_default().push(index);
        }
        for (partner, key) in partners.iter_mut().zip(*new).filter(|(partner, _)| partner.is_none()) {
            *partner = waiting.get_mut(key.as_str()).and_then(Vec::pop).inspect(|&index| is_taken[index] = true);
        }
    }
    let removed = (0..old.len()).filter(|&index| !is_taken[index]).map(|index| (Some(index), None));
    removed.chain(partners.into_iter().enumerate().map(|(index, partner)| (partner, Some(index)))).collect()
}

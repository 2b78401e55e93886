//! What a misspelt name was meant to be.

/// Longer names are no slips of the pen, and comparing them is slow.
const LONGEST: usize = 200;

/// The name among `known` that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST {
        return None;
    }
    let plain = |text: &str| text.to_lowercase().replace(['-', '_'], "");
    let plain_word = plain(word);
    let last_segment = word.rsplit('.').next().unwrap_or(word);
    let tolerance = (last_segment.len() / 3).clamp(usize::from(word.len() > 2), 3);
    let similar =
        known.into_iter().filter(|name| *name != word && name.len().abs_diff(word.len()) <= 2 * tolerance + 1);
    let distances = similar.map(|name| (strsim::osa_distance(&plain_word, &plain(name)), name));
    distances.filter(|(distance, _)| *distance <= tolerance).min().map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_miss_is_offered() {
        let known = ["image", "imagePullPolicy", "dry-run", "a"];
        for (word, meant) in [
            ("imgae", Some("image")),
            ("image_pull_policy", Some("imagePullPolicy")),
            ("dryRun", Some("dry-run")),
            ("b", None),
            ("command", None),
        ] {
            assert_eq!(nearest(word, known), meant, "{word}");
        }
    }
}

//! What the names of Argo's variables look like. A tag with any other name is another tool's.

/// Their first words.
pub(crate) const ROOTS: [&str; 11] =
    ["workflow", "inputs", "outputs", "steps", "tasks", "item", "pod", "node", "retries", "lastRetry", "cronworkflow"];

pub(crate) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "._-/[]".contains(c)
}

//! What Argo accepts, and silently takes for something else.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];

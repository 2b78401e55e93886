//! What only an evaluation finds.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];

//! What goes wrong between the text and Argo's types.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];

//! What Argo's validator, the server and the CRDs refuse.

use super::Rule;

pub(super) const RULES: &[Rule] = &[];

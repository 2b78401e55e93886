//! Bounds on input and work, set far above real use. docs/limits.md lists them for users.

pub(crate) const FILE_BYTES: usize = 16 << 20;

/// Values in one document, with aliases expanded.
pub(crate) const YAML_NODES: usize = 1_000_000;

pub(crate) const YAML_DEPTH: usize = 100;

/// One string after substitution. Kubernetes stores no object above 1.5 MiB.
pub(crate) const TEXT_BYTES: usize = 4 << 20;

/// All the text that substitution may read and write in one run.
pub(crate) const SUBSTITUTED_BYTES: usize = 400 << 20;

/// Nodes in one run.
pub(crate) const NODES: usize = 40_000;

/// Iterations of one loop.
pub(crate) const ITERATIONS: usize = 12_000;

/// Attempts of one node whose retries have no limit.
pub(crate) const ATTEMPTS: usize = 100;

//! Bounds on input and work, set far above real use. docs/limits.md lists them for users.

pub const FILE_BYTES: usize = 16 << 20;

/// Documents in one file.
pub(crate) const DOCUMENTS: usize = 10_000;

/// Values in one file, with aliases expanded.
pub(crate) const YAML_NODES: usize = 500_000;

/// A string counts as one more value for each so many bytes.
pub(crate) const BYTES_PER_YAML_NODE: usize = 64;

/// Values in YAML that a string holds, beyond as many as its length would allow without aliases.
pub(crate) const EMBEDDED_ALIASED_NODES: usize = 5_000;

pub const YAML_DEPTH: usize = 100;

/// Mistakes that one stage reports of one resource, or the reader of one file. Each takes a search to explain.
pub const FAULTS: usize = 1_000;

/// One string after substitution. Kubernetes stores no object above 1.5 MiB.
pub const TEXT_BYTES: usize = 4 << 20;

/// One expression or `when`.
pub const CODE_BYTES: usize = 64 << 10;

/// Nodes in one run.
pub const NODES: usize = 40_000;

/// Iterations of one loop.
pub const ITERATIONS: usize = 12_000;

/// Attempts of one node whose retries have no limit.
pub const ATTEMPTS: usize = 100;

/// Work is counted, and not timed, so that every machine gives the same answer.
/// A unit stands for about a byte of memory, or a few nanoseconds.
pub mod work {
    /// A value of a tree, each time that it is walked or copied.
    pub(crate) const VALUE: usize = 64;

    /// A tag that is replaced, and remembered.
    pub const TAG: usize = 400;

    /// A node, or an item of a loop.
    pub const NODE: usize = 1_500;

    /// A byte of a node's name, which is copied into its id, its pod and its children.
    pub const NAME_BYTE: usize = 8;

    /// A step in the evaluation of an expression, or a byte in parsing one.
    pub const STEP: usize = 32;

    /// A resource, however small.
    pub const RESOURCE: usize = 20_000;

    pub const DIAGNOSTIC: usize = 10_000;

    /// Parsing YAML in a string takes this many times the weight of its tree.
    pub const PARSING: usize = 8;

    /// The search for a schedule's next fire.
    pub const SCHEDULE: usize = 100_000;

    /// What a run may take, if it may have so many nodes.
    pub fn of_a_run(node_limit: usize) -> usize {
        node_limit.saturating_mul(50_000).min(800_000_000)
    }

    /// Once a file has taken this much, no more of its resources and templates are started.
    pub fn of_a_file(node_limit: usize) -> usize {
        node_limit.saturating_mul(25_000).min(500_000_000)
    }
}

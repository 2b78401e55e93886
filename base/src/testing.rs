//! What this crate's tests share.

use proptest::test_runner::{Config, RngSeed};

/// Every run tries the same cases.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

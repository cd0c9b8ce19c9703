//! Shared by the tests of all the crates.

/// Settings for property tests that try the same cases on every run. It is a macro, so that only tests need proptest.
#[macro_export]
macro_rules! seeded {
    ($cases:expr) => {
        ::proptest::test_runner::Config {
            cases: $cases,
            rng_seed: ::proptest::test_runner::RngSeed::Fixed(20_260_101),
            failure_persistence: None,
            ..::proptest::test_runner::Config::default()
        }
    };
}

#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    seeded!(cases)
}

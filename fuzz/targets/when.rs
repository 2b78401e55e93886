//! A condition gives a verdict or an error, and one that holds without variables holds in a step too.

#![no_main]

use foresail_engine::lang::when::{Words, evaluate};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let in_a_step = evaluate(source, Words::AreStrings);
    if let (Ok(verdict), Ok(in_a_step)) = (evaluate(source, Words::AreVariables), in_a_step) {
        assert_eq!(verdict, in_a_step);
    }
});

//! The parser and the scanner of a `depends` agree on its tasks.

#![no_main]

use foresail_engine::lang::depends::{Depends, operands};

libfuzzer_sys::fuzz_target!(|source: &str| {
    assert!(operands(source).all(|operand| source[operand.range].starts_with(operand.task)));
    let depends = match Depends::parse(source) {
        Ok(depends) => depends,
        Err(offset) => return assert!(source.is_char_boundary(offset)),
    };
    depends.may_hold(&|task, _| {
        // Argo's pattern for a task starts at a letter or a digit.
        let task = task.trim_start_matches('-');
        assert!(task.is_empty() || operands(source).any(|operand| operand.task == task));
        None
    });
});

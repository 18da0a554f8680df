//! Fuzzes the parser that the variable `PARSER` names. `fuzz/run` builds and starts it.
#![no_main]

#[path = "../crates/outplay/tests/parsers/targets.rs"]
mod targets;

use std::sync::LazyLock;

type Target = fn(&[u8]) -> bool;

static TARGET: LazyLock<Target> = LazyLock::new(|| match std::env::var("PARSER").as_deref() {
    Ok("notation") => targets::notation,
    Ok("lists") => targets::lists,
    Ok("matrices") => targets::matrices,
    Ok("checkpoints") => targets::checkpoints,
    _ => panic!("PARSER must be notation, lists, matrices or checkpoints"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    TARGET(bytes);
});

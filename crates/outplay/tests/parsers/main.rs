//! The parsers on damaged copies of the files in `seeds`: a quick, seeded form of `.fuzz/`.

mod targets;

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use fastrand::Rng;

/// What parsers tend to trip on.
const PIECES: [&str; 24] = [
    "0",
    "-1",
    "1e18",
    "18446744073709551616",
    "1e999",
    "NaN",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "|",
    "\"",
    ",",
    ";",
    "\n",
    "\r\n",
    "..",
    "*",
    "/",
    "é",
    "\u{feff}",
    "\0",
];

fn damaged(seeds: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let stretch = |bytes: &[u8], random: &mut Rng| {
        let start = random.usize(..=bytes.len());
        start..bytes.len().min(start + random.usize(..6))
    };
    let mut bytes = random.choice(seeds).unwrap().clone();
    for _ in 0..random.usize(1..4) {
        let other = random.choice(seeds).unwrap();
        let piece = match random.u8(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(..)],
            2 => other[stretch(other, random)].to_vec(),
            _ => random.choice(PIECES).unwrap().into(),
        };
        let place = stretch(&bytes, random);
        // Binary formats are only read on if their length stays.
        let length = if random.bool() { piece.len() } else { place.len() };
        bytes.splice(place.start..bytes.len().min(place.start + length), piece);
    }
    bytes
}

fn survives(name: &str, target: fn(&[u8]) -> bool, rounds: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/parsers/seeds").join(name);
    let files = fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    let mut seeds = Vec::from_iter(files);
    seeds.sort();
    let (mut random, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..rounds {
        let bytes = damaged(&seeds, &mut random);
        let result = catch_unwind(|| target(&bytes));
        accepted += usize::from(result.unwrap_or_else(|_| panic!("on {}", bytes.escape_ascii())));
    }
    assert!(accepted > 0 && accepted < rounds, "{accepted} were accepted");
}

#[test]
fn damaged_sources_do_not_panic() {
    survives("notation", targets::notation, 10_000);
}

#[test]
fn damaged_lists_do_not_panic() {
    survives("lists", targets::lists, 2_000);
}

#[test]
fn damaged_matrices_do_not_panic() {
    survives("matrices", targets::matrices, 5_000);
}

#[test]
fn damaged_checkpoints_do_not_panic() {
    survives("checkpoints", targets::checkpoints, 500);
}

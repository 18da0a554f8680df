//! Each parser, as a function of bytes that must come back without a panic. The programs in `.fuzz/`
//! call these too. Each says whether the input was accepted.

use std::time::Duration;

use outplay::{GameLoader, Limits, PatternQuery, Solver};

fn limits() -> Limits {
    Limits::new().timeout(Duration::from_millis(100)).max_memory(100_000_000).threads(1)
}

fn accepted<T>(result: Result<T, outplay::Error>, shown: impl Fn(T) -> String) -> bool {
    let is_ok = result.is_ok();
    assert!(!result.map_or_else(|error| error.to_string(), shown).is_empty());
    is_ok
}

fn in_a_file(bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// A source.
pub(crate) fn notation(bytes: &[u8]) -> bool {
    let source = String::from_utf8_lossy(bytes);
    let solver = Solver::new().limits(limits()).explain(true).misere(bytes.len().is_multiple_of(4));
    accepted(solver.solve(&source), |answer| answer.to_string())
}

/// A file of numbers or edges.
pub(crate) fn lists(bytes: &[u8]) -> bool {
    let (file, solver) = (in_a_file(bytes), Solver::new().limits(limits()).allow_read(true));
    let read = format!("read({:?})", file.path());
    let sources = ["nim(#)", "hackenbush(#)", "graph[#](1)", "col[#]()", "corners(#)"];
    let solve = |source: &str| solver.solve(&source.replace('#', &read));
    sources.map(|source| accepted(solve(source), |answer| answer.to_string())).contains(&true)
}

/// A game in CSV, `.nfg`, `.npy` or JSON, or typed inline.
pub(crate) fn matrices(bytes: &[u8]) -> bool {
    let loader = GameLoader::new().limits(limits());
    let games = [loader.read(bytes, "game"), loader.parse(&String::from_utf8_lossy(bytes))];
    let solve = |game| outplay::Nash::new().limits(limits()).solve(&game);
    games.map(|game| accepted(game.and_then(solve), |found| found.method)).contains(&true)
}

/// A checkpoint of the game 0.6. Its checksum is added here, or next to nothing would be read.
pub(crate) fn checkpoints(bytes: &[u8]) -> bool {
    let file = in_a_file(&[bytes, &crc32fast::hash(bytes).to_le_bytes()].concat());
    let query = PatternQuery::new().to(300).checkpoint(file.path());
    accepted(Solver::new().limits(limits()).pattern("0.6", &query), |survey| survey.to_string())
}

//! Impartial games, through the public API and the command.

mod command;
mod cycles;
mod explanations;
mod files;
mod large;
mod literal;
mod misere;
mod notation;
mod problems;
mod sums;

use outplay::{Answer, Error, Outcome, Solver};

/// The answer under `solver`, after playing each of its moves: all must lead to lost positions.
fn checked(solver: &Solver, source: &str) -> Answer {
    let solve = |source: &str| solver.solve(source).unwrap_or_else(|error| panic!("{error}"));
    let answer = solve(source);
    let definitions = source.rsplit_once(';').map_or("", |(definitions, _)| definitions);
    for to in answer.moves.iter().filter_map(|found| found.to.as_ref()) {
        assert_eq!(solve(&format!("{definitions}; {to}")).outcome, Outcome::P, "{source} to {to}");
    }
    assert!(answer.outcome == Outcome::N || answer.moves.is_empty(), "{source}");
    answer
}

/// The Grundy value of `source`, which must have a winning move unless it is 0.
fn grundy(source: &str) -> u64 {
    let answer = checked(&Solver::new().max_moves(3), source);
    assert!(answer.proved && answer.moves.is_empty() == (answer.outcome == Outcome::P), "{source}");
    answer.grundy.unwrap_or_else(|| panic!("{source} has no value"))
}

fn error(source: &str) -> Error {
    Solver::new().solve(source).expect_err(source)
}

//! Partizan games through the notation, the library and the command.

#[cfg(feature = "cli")]
mod command;
mod known;
mod notation;
mod outcomes;
mod play;

use outplay::{Answer, Solver, Value};

fn solve(source: &str) -> Answer {
    Solver::new().solve(source).unwrap_or_else(|error| panic!("{source}: {error}"))
}

fn value(source: &str) -> Value {
    solve(source).to_value().unwrap_or_else(|| panic!("{source} has no value"))
}

fn parsed(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

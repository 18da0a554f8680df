//! Learning in games, through the public library and the command.

mod adaptive;
#[cfg(feature = "cli")]
mod command;
mod comparisons;
mod convergence;
mod driven;
mod reference;
mod trees;

use outplay::{Learning, LearningRun, StrategicGame};

fn game(text: &str) -> StrategicGame {
    StrategicGame::parse(text).unwrap()
}

/// The only run of `learning` on `game`.
#[track_caller]
fn run(learning: Learning, game: &StrategicGame) -> LearningRun {
    let [run] = learning.run(game).unwrap().runs.try_into().unwrap();
    run
}

/// The greatest difference between two lists of one length.
#[track_caller]
fn distance(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f64::total_cmp).unwrap()
}

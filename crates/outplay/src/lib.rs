//! A game-theory engine: type the rules, get perfect play.

// The command names the library as any other user would.
#[cfg(feature = "cli")]
extern crate self as outplay;

mod answer;
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod explain;
mod far;
mod learn;
mod loader;
mod nash;
mod partizan;
mod pattern;
mod plot;
mod session;
mod solver;
mod strategic;
mod table;
mod value;

pub use answer::{Answer, Move, Mover, Outcome};
pub use catalogue::{BuiltinGame, game, games};
pub use error::{Error, ErrorKind};
pub use learn::{
    Algorithm, Comparison, Divergence, Interval, Learner, LearnerBuilder, LearnerSettings,
    Learning, LearningRun, Regularizer, Schedule, SmoothGame, StrategySet, TracePoint, Update, gap,
};
pub use loader::GameLoader;
pub use nash::Nash;
pub use outplay_budget::{Cancel, Limits, Progress};
pub use outplay_equilibria::solve::{Assessment, Equilibria, Profile};
pub use outplay_values::Player;
pub use partizan::{Fate, Partizan};
pub use pattern::{Language, Pattern, PatternQuery, Survey};
pub use plot::Plot;
pub use solver::{Solver, solve};
pub use strategic::StrategicGame;
pub use table::{Axis, Cells, Table, TableQuery};
pub use value::Value;

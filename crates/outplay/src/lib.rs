//! A game-theory engine: type the rules, get perfect play.

mod error;
mod learn;
mod loader;
mod plot;
mod strategic;

pub use error::{Error, ErrorKind};
pub use learn::{
    Algorithm, Comparison, Divergence, Interval, Learner, LearnerBuilder, LearnerSettings,
    Learning, LearningRun, Regularizer, Schedule, SmoothGame, StrategySet, TracePoint, Update, gap,
};
pub use loader::GameLoader;
pub use outplay_budget::{Cancel, Limits, Progress};
pub use plot::Plot;
pub use strategic::StrategicGame;

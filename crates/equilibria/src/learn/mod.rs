//! Learning in games: players who see only their own gradients, and adjust step by step.

mod defaults;
mod divergence;
mod experiment;
mod grid;
mod learner;
mod names;
mod noise;
mod outcome;
mod play;
mod regularizer;
mod settings;
mod trial;
mod vector;

pub use experiment::Experiment;
pub use grid::Grid;
pub use learner::{Diverged, Learner};
pub use names::{Algorithm, Divergence, Interval, Regularizer, Schedule, Update};
pub use outcome::{Findings, LearningRun, TracePoint};
pub use play::Play;
pub use settings::{Request, Settings};
pub use trial::Paths;

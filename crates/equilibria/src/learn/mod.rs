//! Learning in games: players who see only their own gradients, and adjust step by step.

mod any;
mod defaults;
mod divergence;
mod experiment;
mod feedback;
mod gain;
mod grid;
mod learner;
mod local;
mod names;
mod noise;
mod outcome;
mod play;
mod regularizer;
mod settings;
mod smoothness;
mod trial;
mod vector;

pub use any::AnyLearner;
pub use experiment::{Experiment, Start};
pub use grid::Grid;
pub use learner::{Diverged, Learner};
pub use names::{Algorithm, Divergence, Feedback, Interval, Regularizer, Schedule, Update};
pub use outcome::{Findings, LearningRun, TracePoint};
pub use play::Play;
pub use settings::{Request, Settings};
pub use trial::Paths;

//! A game-theory engine: type the rules, get perfect play.

mod error;
mod loader;
mod plot;
mod strategic;

pub use error::{Error, ErrorKind};
pub use loader::GameLoader;
pub use outplay_budget::{Cancel, Limits, Progress};
pub use plot::Plot;
pub use strategic::StrategicGame;

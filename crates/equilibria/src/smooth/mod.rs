//! Games with convex strategy sets and differentiable payoffs, and the gap of a profile.

mod boxes;
mod game;
mod product;
mod set;
mod survey;
mod tables;
#[cfg(test)]
mod tests;
mod treeplex;

pub use boxes::Continuous;
pub use game::{Profiles, SmoothGame};
pub(crate) use game::{step_cost, tree_of};
pub use set::StrategySet;
pub use survey::{Scale, Survey};
pub use treeplex::Treeplex;
pub(crate) use treeplex::{Choice, normalise};

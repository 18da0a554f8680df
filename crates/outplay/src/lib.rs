//! A game-theory engine: type the rules, get perfect play.
//!
//! Write a [`Game`] as its moves, and a [`Solver`] gives the winner, the value and the winning
//! moves, in normal or misère play, alone or in a sum with any game in the notation.
//!
//! ```
//! use outplay::{Family, Game, Halt, Options, Outcome, Player, Position, Solver};
//!
//! /// A row of pins. A move knocks down one, or two that are neighbours.
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! struct Row(u32);
//!
//! impl Game for Row {
//!     fn is_partizan(&self) -> bool {
//!         false
//!     }
//!
//!     fn options(&self, _: Player, options: &mut Options<Self>) -> Result<(), Halt> {
//!         for standing in self.0.saturating_sub(2)..self.0 {
//!             for left in 0..=standing / 2 {
//!                 options.add([Row(left), Row(standing - left)])?;
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let position = Position::of(Row(70)) + Position::notation("nim(3, 4)");
//! assert_eq!(Solver::new().solve_position(&position)?.grundy, Some(1));
//!
//! let misere = Solver::new().misere(true).solve_position(&Position::of(Row(4)))?;
//! assert_eq!(misere.outcome, Outcome::P);
//!
//! // The same game is built in, with the theorem that makes any size quick.
//! assert_eq!(outplay::solve("kayles(10**18)")?.grundy, Some(1));
//! # Ok::<(), outplay::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | solve, tabulate, count or find the pattern of a game in the notation | [`Solver`] |
//! | solve many positions under the same rules | [`Batch`] |
//! | tabulate or count a [`Game`] of your own, or find its pattern | [`Family`] |
//! | play against the engine | [`Match`] |
//! | calculate with the values of partizan games | [`Value`] |
//! | find the equilibria of a [`StrategicGame`] | [`Nash`] |
//! | let players learn, in that or in a [`SmoothGame`] of your own | [`Learning`], [`Learner`] |
//! | bound the time and memory of a call, watch it or cancel it | [`Limits`] |

// The command names the library as any other user would.
#[cfg(feature = "commands")]
extern crate self as outplay;

mod answer;
mod batch;
mod catalogue;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod cli;
mod count;
mod custom;
mod eval;
mod explain;
mod learn;
mod loader;
mod nash;
mod outline;
mod partizan;
mod pattern;
mod play;
mod plot;
mod quotient;
mod session;
mod solver;
mod strategic;
mod table;
mod value;

pub use answer::{Answer, Move, Mover};
pub use batch::Batch;
pub use catalogue::{BuiltinGame, game, games};
pub use count::{Count, CountQuery};
pub use custom::{Family, Game, Halt, Options, Position};
pub use eval::{Evaluation, Item};
pub use learn::{
    Algorithm, Comparison, Divergence, Feedback, Interval, Learner, LearnerBuilder,
    LearnerSettings, Learning, LearningRun, Regularizer, Schedule, SmoothGame, StrategySet,
    TracePoint, Treeplex, Update, gap,
};
pub use loader::GameLoader;
pub use nash::Nash;
pub use outline::Outline;
pub use outplay_base::{Cancel, Error, ErrorKind, Interface, Limits, Progress};
pub use outplay_equilibria::game::{InfoSet, TreeNode};
pub use outplay_equilibria::solve::{Assessment, Equilibria, Profile};
pub use outplay_patterns::Language;
pub use outplay_plan::{Ending, Method, Tried};
pub use outplay_search::{
    Basis, Evidence, Fate, GraphPosition, Network, Outcome, Picture, Quotient, Sample, Technique,
    Working,
};
pub use outplay_values::Player;
pub use partizan::{Partizan, Thermograph};
pub use pattern::{Automaton, Pattern, PatternQuery, Survey};
pub use play::{Advice, LegalMove, Match, PartPicture};
pub use plot::Plot;
pub use solver::{Solver, solve};
pub use strategic::StrategicGame;
pub use table::{Axis, Cells, Heat, Table, TableQuery};
pub use value::Value;

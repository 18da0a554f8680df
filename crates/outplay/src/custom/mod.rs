//! Games that are written in Rust, as their moves.

mod position;
mod rules;

use std::fmt::Debug;
use std::hash::Hash;

use outplay_search::{Error as Failure, Interrupt};

pub use self::position::Position;
use self::rules::{Node, Rules};
use crate::session::Session;
use crate::{Answer, Error, Player, Solver, answer};

/// A position in a game of your own, which [`Solver::solve_position`] answers from its moves.
///
/// Answers write it as [`Debug`] does. Equal positions are searched once, and the depth of play
/// costs no stack. Play may come back to a position, but not through an option that splits it.
///
/// ```
/// use outplay::{Game, Halt, Options, Player, Position, Solver};
///
/// /// A cake, which Left cuts down its length and Right across.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Cake(u32, u32);
///
/// impl Game for Cake {
///     fn is_partizan(&self) -> bool {
///         true
///     }
///
///     fn options(&self, player: Player, options: &mut Options<Self>) -> Result<(), Halt> {
///         let Self(w, h) = *self;
///         match player {
///             Player::Left => (1..w).try_for_each(|a| options.add([Self(a, h), Self(w - a, h)])),
///             Player::Right => (1..h).try_for_each(|b| options.add([Self(w, b), Self(w, h - b)])),
///         }
///     }
/// }
///
/// let position = Position::of(Cake(8, 2)) + -Position::of(Cake(2, 1));
/// assert_eq!(Solver::new().solve_position(&position)?.value.as_deref(), Some("2"));
/// # Ok::<(), outplay::Error>(())
/// ```
pub trait Game: Clone + Debug + Eq + Hash + Send + Sync + 'static {
    /// Whether the players' moves may differ, now or later in play. If not, only Left's are asked
    /// for, and they stand for both.
    fn is_partizan(&self) -> bool;

    /// Adds every move of `player` to `options`. It may be asked more than once, and must give
    /// the same moves each time.
    fn options(&self, player: Player, options: &mut Options<'_, Self>) -> Result<(), Halt>;

    /// The bytes that it holds on the heap, which count towards the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }
}

type Take<'a, G> = &'a mut dyn FnMut(&mut [Node<G>]) -> Result<(), Interrupt>;

/// Takes the moves of one position.
pub struct Options<'a, G: Game> {
    rules: &'a Rules<G>,
    parts: Vec<Node<G>>,
    take: Take<'a, G>,
}

impl<G: Game> Options<'_, G> {
    /// Adds the move that leaves the sum of `parts`: one part as a rule, none if it ends the game,
    /// and several if it splits it.
    pub fn add(&mut self, parts: impl IntoIterator<Item = G>) -> Result<(), Halt> {
        self.parts.clear();
        self.parts.extend(parts.into_iter().map(|game| Node::Own { game, negated: false }));
        (self.take)(&mut self.parts).map_err(Halt)
    }

    /// Adds the move to `position`, which may hold negatives and games in the notation.
    pub fn add_position(&mut self, position: &Position<G>) -> Result<(), Halt> {
        self.parts.clear();
        self.rules.expand(position, &mut self.parts).map_err(|failure| Halt(failure.into()))?;
        (self.take)(&mut self.parts).map_err(Halt)
    }
}

/// Why no more moves are wanted for now. Pass it on with `?`.
#[derive(Debug)]
pub struct Halt(Interrupt);

impl Halt {
    /// Ends the whole search with an [`Error`] that has this `message`.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Failure::input(message).into())
    }
}

impl Solver {
    /// Who wins a `position` of your own [`Game`], its value and the winning moves.
    ///
    /// Any move of such a game may split it, so [`anti_sg`](Self::anti_sg) refuses it.
    pub fn solve_position<G: Game>(&self, position: &Position<G>) -> Result<Answer, Error> {
        let job = |session: &Session<'_>| {
            let game = outplay_search::Game::new(Rules::new(self, &session.budget));
            let found = rules::sum(&game, position).and_then(|sum| answer::about(session, &sum));
            Ok(found.map_err(|failure| game.rules().public(failure)))
        };
        // The session's own position is not used.
        let answer = Session::run(self, "0", job, |_, _| true)??;
        Ok(Answer { position: position.to_string(), ..answer })
    }
}

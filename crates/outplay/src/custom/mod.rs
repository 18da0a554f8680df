//! Games that are written in Rust, as their moves.

mod family;
mod position;
mod rules;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use outplay_search::Interrupt;

pub use self::family::Family;
pub use self::position::Position;
use self::rules::{Node, Rules};
use crate::session::{Purpose, Session};
use crate::{
    Answer, Count, CountQuery, Error, Match, PatternQuery, Player, Solver, Survey, Table,
    TableQuery,
};
use crate::{answer, count, pattern, table};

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

    /// Whether it is played for points, which moves [gain](Options::gaining). The players then
    /// alternate until the one to move has no move, and each maximises their own less the other's.
    fn has_scores(&self) -> bool {
        false
    }

    /// Adds every move of `player` to `options`. It may be asked more than once, and must give
    /// the same moves each time.
    fn options(&self, player: Player, options: &mut Options<'_, Self>) -> Result<(), Halt>;

    /// The bytes that it holds on the heap, which count towards the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// About the nanoseconds that making one move takes, if that is slow. Work is counted and not
    /// timed, so this is how a search with no end in sight knows when to give up.
    fn steps_per_move(&self) -> u64 {
        0
    }
}

type Take<'a, G> = &'a mut dyn FnMut(&mut [Node<G>], i64) -> Result<(), Interrupt>;

/// Takes the moves of one position.
pub struct Options<'a, G: Game> {
    rules: &'a Rules<G>,
    parts: Vec<Node<G>>,
    gain: i64,
    take: Take<'a, G>,
}

impl<G: Game> Options<'_, G> {
    /// Lets the next move that is added give the mover so many `points`, in a game that
    /// [has scores](Game::has_scores): `options.gaining(3).add([next])`.
    pub fn gaining(&mut self, points: i64) -> &mut Self {
        self.gain = points;
        self
    }

    /// Adds the move that leaves the sum of `parts`: one part as a rule, none if it ends the game,
    /// and several if it splits it.
    pub fn add(&mut self, parts: impl IntoIterator<Item = G>) -> Result<(), Halt> {
        self.parts.clear();
        self.parts.extend(parts.into_iter().map(|game| Node::Own { game, negated: false }));
        (self.take)(&mut self.parts, std::mem::take(&mut self.gain)).map_err(Halt)
    }

    /// Adds the move to `position`, which may hold negatives and games in the notation.
    pub fn add_position(&mut self, position: &Position<G>) -> Result<(), Halt> {
        self.parts.clear();
        self.rules.expand(position, &mut self.parts).map_err(|failure| Halt(failure.into()))?;
        (self.take)(&mut self.parts, std::mem::take(&mut self.gain)).map_err(Halt)
    }
}

/// Why no more moves are wanted for now. Pass it on with `?`.
#[derive(Debug)]
pub struct Halt(Interrupt);

impl Halt {
    /// Ends the whole search with an [`Error`] that has this `message`.
    pub fn error(message: impl Into<String>) -> Self {
        Self(Error::input(message).into())
    }
}

impl Solver {
    /// Who wins a `position` of your own [`Game`], its value and the winning moves.
    ///
    /// Any move of such a game may split it, so [`anti_sg`](Self::anti_sg) refuses it.
    pub fn solve_position<G: Game>(&self, position: &Position<G>) -> Result<Answer, Error> {
        let answer = self.with_game(|session, game| {
            answer::about(session, &mut session.planner(), &rules::sum(game, position)?)
        })?;
        Ok(Answer { position: position.to_string(), ..answer })
    }

    /// The values or outcomes of a `family` of your own [`Game`].
    pub fn table_of<G: Game>(
        &self,
        family: &Family<'_, G>,
        query: &TableQuery,
    ) -> Result<Table, Error> {
        let mut table = self.with_game(|session, game| {
            let mut table =
                family.with_planned(game, |planned| table::tabulate(session, planned, query))?;
            table.first_error = table.first_error.map(|mistake| game.rules().located(mistake));
            Ok(table)
        })?;
        table.position = family.to_string();
        Ok(table)
    }

    /// How many positions of a `family` of your own [`Game`] have each outcome.
    pub fn count_of<G: Game>(
        &self,
        family: &Family<'_, G>,
        query: &CountQuery,
    ) -> Result<Count, Error> {
        self.with_game(|session, game| {
            family.with_planned(game, |planned| count::count(session, planned, query))
        })
    }

    /// The pattern behind the values of a `family` of your own [`Game`]. Your code is asked only
    /// about the positions of a table, so a conjecture is tested on a larger table and no farther.
    pub fn pattern_of<G: Game>(
        &self,
        family: &Family<'_, G>,
        query: &PatternQuery,
    ) -> Result<Survey, Error> {
        self.with_game(|session, game| {
            family.with_planned(game, |planned| {
                pattern::survey(session, planned, &family.to_string(), query)
            })
        })
    }

    /// The misère [quotient](Self::quotient) of a `family` of your own [`Game`], with one variable.
    pub fn quotient_of<G: Game>(
        &self,
        family: &Family<'_, G>,
        last: Option<u64>,
    ) -> Result<crate::Quotient, Error> {
        self.with_game(|session, game| {
            family.with_planned(game, |planned| crate::quotient::quotient(session, planned, last))
        })
    }

    /// A game against the engine from a `position` of your own [`Game`].
    pub fn play_position<G: Game>(
        &self,
        position: &Position<G>,
        starter: Player,
    ) -> Result<Match, Error> {
        self.with_game(|session, game| {
            Ok(Match::new(session, rules::sum(game, position)?, starter))
        })
    }

    fn with_game<G: Game, T>(
        &self,
        job: impl Fn(&Session, &Arc<outplay_search::SolvedRuleset<Rules<G>>>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let job = |session: &Session| {
            let game = outplay_search::SolvedRuleset::new(Rules::new(self, &session.budget));
            job(session, &game).map_err(|error| game.rules().located(error))
        };
        // The session's own position is not used.
        Session::new(self, "0", Purpose::Play)?.run(job)
    }
}

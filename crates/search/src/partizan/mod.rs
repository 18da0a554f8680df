//! Partizan sums: by their values in normal play, and else by a search of the whole sum.

mod graph;
mod known;
mod literal;
mod misere;
mod normal;
mod starred;
mod values;
mod winning;

use std::borrow::Cow;

use outplay_budget::Budget;
use outplay_values::{Arena, ByPlayer, Value};

use self::graph::PartGraph;
pub use self::known::{Known, Summand, Valued};
pub use self::literal::Literal;
use self::misere::Misere;
use self::starred::Starred;
pub(crate) use self::values::Values;
pub use self::values::search_value;
use crate::solver::Query;
use crate::{Convention, Error, Move, Outcome, Player, Sum, retrograde};

/// How the game goes for the player who starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// The starter wins.
    Win,
    /// The starter loses.
    Loss,
    /// The starter can make play go on for ever, and no more.
    Draw,
}

impl Fate {
    fn wins(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Loss }
    }
}

/// The answer for a partizan sum.
#[derive(Clone)]
pub struct PartizanSolution {
    /// How each player fares by starting.
    pub starts: ByPlayer<Fate>,
    /// The value, where it is known and means something.
    pub value: Option<Value>,
    /// What each part is worth, if the answer came from that.
    pub values: Vec<Value>,
    /// False if the answer rests on a conjecture.
    pub proved: bool,
    /// The theorems and methods used, each once.
    pub methods: Vec<Cow<'static, str>>,
    /// Winning moves, Left's first.
    pub moves: Vec<Move>,
    /// Whether the list of moves may be incomplete.
    pub more_moves: bool,
}

/// How one player fares by starting, with the winning moves and whether there may be more.
type Start = (Fate, (Vec<Move>, bool));

impl PartizanSolution {
    /// Joins the two players' answers. They share `max_moves` as evenly as their lists allow.
    fn new(starts: ByPlayer<Start>, max_moves: usize, method: &'static str) -> Self {
        let [left, right] = starts.0.each_ref().map(|(_, (moves, _))| moves.len());
        let for_left = left.min(max_moves - right.min(max_moves / 2));
        let shares = ByPlayer([for_left, max_moves - for_left]);
        let (mut moves, mut more_moves) = (Vec::new(), false);
        for player in Player::BOTH {
            let (_, (found, more)) = &starts[player];
            more_moves |= *more || found.len() > shares[player];
            let share = found.iter().take(shares[player]);
            moves.extend(share.map(|found| Move { player: Some(player), ..found.clone() }));
        }
        let (starts, methods) = (starts.map(|(fate, _)| fate), vec![method.into()]);
        Self { starts, value: None, values: Vec::new(), proved: true, methods, moves, more_moves }
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        match self.starts.0 {
            [Fate::Draw, _] | [_, Fate::Draw] => Outcome::Draw,
            [Fate::Win, Fate::Win] => Outcome::Next,
            [Fate::Win, Fate::Loss] => Outcome::Left,
            [Fate::Loss, Fate::Win] => Outcome::Right,
            [Fate::Loss, Fate::Loss] => Outcome::Previous,
        }
    }
}

/// Solves partizan sums under one convention, and keeps what it learns for the next one.
pub struct PartizanSolver {
    query: Query,
    convention: Convention,
    arena: Arena,
    graph: PartGraph,
    misere: Misere,
}

impl PartizanSolver {
    /// A solver that lists no moves.
    pub fn new(convention: Convention, budget: &Budget) -> Self {
        Self {
            query: Query { budget: budget.clone(), max_moves: 0, outcome_only: false },
            convention,
            arena: Arena::new(budget),
            graph: PartGraph::new(budget),
            misere: Misere::new(budget),
        }
    }

    /// Lists at most this many winning moves, of both players together.
    #[must_use]
    pub fn max_moves(mut self, moves: usize) -> Self {
        self.query.max_moves = moves;
        self
    }

    /// Leaves out the value of the whole sum.
    #[must_use]
    pub fn outcome_only(mut self, only: bool) -> Self {
        self.query.outcome_only = only;
        self
    }

    /// Solves a sum, whose parts may be partizan or not.
    pub fn solve(&mut self, sum: &Sum) -> Result<PartizanSolution, Error> {
        let without_cycles = match self.convention {
            Convention::Normal => normal::solve(sum, &mut self.arena, &self.query),
            Convention::Misere => self.misere.solve(sum, &mut self.graph, &self.query),
            Convention::AntiSg => {
                Err(Error::input("Anti-SG play needs Grundy values, and this game is partizan")
                    .with_help("use --misere for play in which the last mover loses"))
            }
        };
        match without_cycles {
            Err(Error::Cycle) => self.with_cycles(sum),
            solved => solved,
        }
    }

    /// The value of a sum in normal play.
    pub fn value(&mut self, sum: &Sum) -> Result<Valued, Error> {
        if let Some((_, part)) = sum.lone_part() {
            return part.value(&self.query.budget);
        }
        let parts = sum.parts().map(|(_, part)| part);
        let (total, proved) = Starred::of_sum(parts, &mut self.arena, &self.query.budget)?;
        Ok(Valued { value: total.joined(&mut self.arena)?, proved })
    }

    fn with_cycles(&mut self, sum: &Sum) -> Result<PartizanSolution, Error> {
        self.graph.has_cycle(sum)?;
        let starts = ByPlayer::try_from_fn(|player| {
            let found = retrograde::solve(sum, self.convention, Some(player), &self.query)?;
            let fate = match found.outcome {
                Outcome::Draw => Fate::Draw,
                outcome => Fate::wins(outcome == Outcome::Next),
            };
            Ok::<_, Error>((fate, (found.moves, found.more_moves)))
        })?;
        Ok(PartizanSolution::new(starts, self.query.max_moves, "retrograde analysis"))
    }
}

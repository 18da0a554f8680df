//! The answer for one sum.

use outplay_values::{ByPlayer, Player, Value};

use crate::{Basis, Error, Fate, GeneralizedGrundy, Move, Outcome, Query, Sum};

/// Who wins a sum, what it is worth, and how to win.
#[derive(Clone)]
pub struct Solution {
    /// How each player fares by starting.
    pub starts: ByPlayer<Fate>,
    /// What it and its parts are worth, if the answer came from that.
    pub values: Values,
    /// How the answer is known.
    pub basis: Basis,
    /// Winning moves, or the best ones in play for points. Left's come first.
    pub moves: Vec<Move>,
    /// Whether the list of moves may be incomplete.
    pub more_moves: bool,
}

/// What the parts of a sum are worth.
#[derive(Clone)]
pub enum Values {
    /// Only the outcome is known.
    None,
    /// Their Grundy values.
    Impartial {
        /// That of each part.
        parts: Vec<GeneralizedGrundy>,
        /// That of the sum, where it is finite and means something.
        sum: Option<u64>,
    },
    /// Their canonical forms.
    Partizan {
        /// That of each part.
        parts: Vec<Value>,
        /// That of the sum, if it was wanted and can be held.
        sum: Option<Value>,
    },
    /// In play for points, how many more each player gets than the other by starting.
    Scores(ByPlayer<i64>),
}

/// How one player fares by starting, with the winning moves and whether there may be more.
type Start = (Fate, (Vec<Move>, bool));

impl Solution {
    /// An impartial sum of this `outcome`, with no values or moves yet.
    pub fn impartial(outcome: Outcome, basis: Basis) -> Self {
        let fate =
            if outcome == Outcome::D { Fate::Draw } else { Fate::wins(outcome == Outcome::N) };
        let (starts, values) = (ByPlayer([fate; 2]), Values::None);
        Self { starts, values, basis, moves: Vec::new(), more_moves: false }
    }

    /// Joins the two players' answers. They share `max_moves` as evenly as their lists allow.
    pub fn partizan(starts: ByPlayer<Start>, max_moves: usize, basis: Basis) -> Self {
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
        Self {
            starts: starts.map(|(fate, _)| fate),
            values: Values::None,
            basis,
            moves,
            more_moves,
        }
    }

    /// Asks `start` how each player fares by starting `sum`, with which moves and on what basis.
    /// It is asked once, about no player, if the sum is impartial.
    pub fn of_starts(
        sum: &Sum,
        query: &Query,
        mut start: impl FnMut(Option<Player>) -> Result<(Fate, (Vec<Move>, bool), Basis), Error>,
    ) -> Result<Self, Error> {
        if !sum.is_partizan() {
            let (fate, (moves, more_moves), basis) = start(None)?;
            return Ok(Self {
                moves,
                more_moves,
                ..Self::impartial(Outcome::of_starter(fate), basis)
            });
        }
        let mut basis = Basis::Sum(Vec::new());
        let starts = ByPlayer::try_from_fn(|player| {
            let (fate, moves, own) = start(Some(player))?;
            basis.add(&own);
            Ok::<_, Error>((fate, moves))
        })?;
        Ok(Self::partizan(starts, query.max_moves, basis))
    }

    /// Who wins.
    pub fn outcome(&self) -> Outcome {
        match self.starts.0 {
            [Fate::Draw, _] | [_, Fate::Draw] => Outcome::D,
            [Fate::Win, Fate::Win] => Outcome::N,
            [Fate::Win, Fate::Loss] => Outcome::L,
            [Fate::Loss, Fate::Win] => Outcome::R,
            [Fate::Loss, Fate::Loss] => Outcome::P,
        }
    }
}

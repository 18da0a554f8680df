//! The door to the searches: who wins a sum, and how.

use std::borrow::Cow;

use outplay_budget::Budget;

use crate::listing::Listing;
use crate::misere::Misere;
use crate::{Convention, Error, Move, Outcome, Part, Place, Sum, Verdict, Worth, normal, sj};

/// The answer for an impartial sum.
#[derive(Clone)]
pub struct Solution {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, where it is known and means something.
    pub grundy: Option<u64>,
    /// False if the answer rests on a conjecture.
    pub proved: bool,
    /// The theorems and methods used, each once.
    pub methods: Vec<Cow<'static, str>>,
    /// What each part is worth, if the answer came from that.
    pub worths: Vec<Worth>,
    /// Winning moves.
    pub moves: Vec<Move>,
    /// Whether the list of moves may be incomplete.
    pub more_moves: bool,
}

impl Solution {
    pub(crate) fn new(outcome: Outcome, method: impl Into<Cow<'static, str>>) -> Self {
        Self { methods: vec![method.into()], ..Self::unexplained(outcome) }
    }

    pub(crate) fn unexplained(outcome: Outcome) -> Self {
        let (methods, worths, moves) = Default::default();
        Self { outcome, grundy: None, proved: true, methods, worths, moves, more_moves: false }
    }

    pub(crate) fn credit(&mut self, method: Cow<'static, str>) {
        if !self.methods.contains(&method) {
            self.methods.push(method);
        }
    }
}

/// What is asked of each sum.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(crate) budget: Budget,
    pub(crate) max_moves: usize,
    pub(crate) outcome_only: bool,
}

impl Query {
    /// The answer for a sum that is won or lost as the `part` at `place` is alone.
    pub(crate) fn by_verdict(
        &self,
        (place, part): (Place, &Part),
        convention: Convention,
        verdict: Verdict,
    ) -> Result<Solution, Error> {
        let mut solution = Solution::new(Outcome::first_wins(verdict.first_wins), verdict.method);
        solution.proved = verdict.proved;
        if verdict.first_wins {
            (solution.moves, solution.more_moves) =
                Listing::gather(self.max_moves, &self.budget, |listing, work| {
                    listing.add_from(place, work, |out| part.winning_options(convention, out))
                })?;
        }
        Ok(solution)
    }
}

/// Solves sums under one convention, and keeps what it learns for the next one.
pub struct Solver {
    query: Query,
    convention: Convention,
    misere: Misere,
}

impl Solver {
    /// A solver that lists no moves.
    pub fn new(convention: Convention, budget: &Budget) -> Self {
        let query = Query { budget: budget.clone(), max_moves: 0, outcome_only: false };
        Self { query, convention, misere: Misere::new(budget) }
    }

    /// Lists at most this many winning moves.
    #[must_use]
    pub fn max_moves(mut self, moves: usize) -> Self {
        self.query.max_moves = moves;
        self
    }

    /// Skips Grundy values where the outcome is quicker to find.
    #[must_use]
    pub fn outcome_only(mut self, only: bool) -> Self {
        self.query.outcome_only = only;
        self
    }

    /// Who wins an impartial sum, and whether that is proved. It is quicker than a solution.
    pub fn outcome(&mut self, sum: &Sum) -> Result<(Outcome, bool), Error> {
        let budget = &self.query.budget;
        if self.convention == Convention::Normal {
            let lone = sum.lone_part().map(|(_, part)| part.verdict(Convention::Normal, budget));
            if let Some(verdict) = lone.transpose()?.flatten() {
                return Ok((Outcome::first_wins(verdict.first_wins), verdict.proved));
            }
            if sum.parts().all(|(_, part)| part.effort() == 0.0) {
                return sum.worth(budget).map(|worth| (worth.outcome(), worth.is_proved()));
            }
        }
        self.solve(sum).map(|solution| (solution.outcome, solution.proved))
    }

    /// Solves an impartial sum.
    pub fn solve(&mut self, sum: &Sum) -> Result<Solution, Error> {
        match self.convention {
            Convention::Normal => normal::solve(sum, &self.query),
            Convention::Misere => self.misere.solve(sum, &self.query),
            Convention::AntiSg => sj::anti_sg(sum, &self.query),
        }
    }
}

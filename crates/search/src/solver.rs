//! The door to the exact searches: who wins a sum, and how.

use outplay_base::{Budget, Steps};
use outplay_values::Value;

use crate::listing::Listing;
use crate::misere::Misere;
use crate::partizan::Partizan;
use crate::{Convention, Error, Outcome, Part, Place, Solution, Sum, Verdict, Worth, normal, sj};

/// What is asked of each sum.
#[derive(Clone, Debug)]
pub struct Query {
    /// The run.
    pub budget: Budget,
    /// When play ends, and who has then won.
    pub convention: Convention,
    /// The most winning moves to list, of both players together.
    pub max_moves: usize,
    /// Whether values may be left out.
    pub outcome_only: bool,
    /// A Grundy value that takes more steps than this is not computed if an outcome will do.
    pub costly_value: Steps,
}

impl Query {
    /// Whether to ask who wins `part` before what it is worth.
    pub(crate) fn is_costly(&self, part: &Part) -> bool {
        part.estimate().is_some_and(|steps| steps > self.costly_value) || part.has_only_outcome()
    }

    /// The answer for a sum that is won or lost as the `part` at `place` is alone.
    pub(crate) fn by_verdict(
        &self,
        (place, part): (Place, &Part),
        verdict: Verdict,
    ) -> Result<Solution, Error> {
        let outcome = Outcome::first_wins(verdict.first_wins);
        let mut solution = Solution::impartial(outcome, verdict.basis);
        if verdict.first_wins {
            (solution.moves, solution.more_moves) =
                Listing::gather(self.max_moves, &self.budget, |listing, work| {
                    listing.add_from(place, work, |out| part.winning_options(self.convention, out))
                })?;
        }
        Ok(solution)
    }
}

/// Solves sums under one convention, and keeps what it learns for the next one.
pub struct Solver {
    /// What it is asked. All but the convention may change from sum to sum.
    pub query: Query,
    misere: Option<Misere>,
    partizan: Option<Partizan>,
}

impl Solver {
    /// A solver that lists no moves, and finds every value that it can.
    pub fn new(convention: Convention, budget: &Budget) -> Self {
        let budget = budget.clone();
        Self::asked(Query {
            budget,
            convention,
            max_moves: 0,
            outcome_only: false,
            costly_value: Steps::MAX,
        })
    }

    /// A solver for `query`.
    pub fn asked(query: Query) -> Self {
        Self { query, misere: None, partizan: None }
    }

    /// Solves a sum, whose parts may be partizan or not.
    pub fn solve(&mut self, sum: &Sum) -> Result<Solution, Error> {
        let query = &self.query;
        match query.convention {
            _ if sum.is_partizan() => {
                self.partizan.get_or_insert_with(|| Partizan::new(&query.budget)).solve(sum, query)
            }
            Convention::Normal => normal::solve(sum, query),
            Convention::Misere => {
                self.misere.get_or_insert_with(|| Misere::new(&query.budget)).solve(sum, query)
            }
            Convention::AntiSg => sj::anti_sg(sum, query),
        }
    }

    /// Who wins a sum. It is quicker than a solution.
    pub fn outcome(&mut self, sum: &Sum) -> Result<Outcome, Error> {
        let query = &self.query;
        if query.convention == Convention::Normal && !sum.is_partizan() {
            let lone =
                sum.lone_part().map(|(_, part)| part.verdict(Convention::Normal, &query.budget));
            if let Some(verdict) = lone.transpose()?.flatten() {
                return Ok(Outcome::first_wins(verdict.first_wins));
            }
            if !sum.parts().any(|(_, part)| query.is_costly(part)) {
                return sum.worth(&query.budget).map(|worth| Worth::outcome(&worth));
            }
        }
        let asked = (
            std::mem::take(&mut self.query.max_moves),
            std::mem::replace(&mut self.query.outcome_only, true),
        );
        let solution = self.solve(sum);
        (self.query.max_moves, self.query.outcome_only) = asked;
        solution.map(|solution| solution.outcome())
    }

    /// The canonical form of a sum in normal play, unless cycles leave it without one.
    pub fn value(&mut self, sum: &Sum) -> Result<Option<Value>, Error> {
        let budget = &self.query.budget;
        match self.partizan.get_or_insert_with(|| Partizan::new(budget)).value(sum, budget) {
            Err(error) if error.is_cycle() => Ok(None),
            value => value.map(Some),
        }
    }
}

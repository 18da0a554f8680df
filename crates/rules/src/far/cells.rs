//! Computing one position for a table of patterns.

use outplay_budget::{Budget, Stop};
use outplay_patterns::{Cell, Of};
use outplay_search::{Convention, Error, Fate, Outcome, PartizanSolver, Solver, Sum};

/// The solvers of one convention, which keep what they learn from cell to cell.
pub(super) struct Cells {
    impartial: Solver,
    partizan: PartizanSolver,
    /// Why the first cell that failed did.
    pub(super) first_mistake: Option<Error>,
}

impl Cells {
    pub(super) fn new(convention: Convention, budget: &Budget) -> Self {
        let partizan = PartizanSolver::new(convention, budget).outcome_only(true);
        Self { impartial: Solver::new(convention, budget), partizan, first_mistake: None }
    }

    /// The cell of `position`.
    pub(super) fn compute(
        &mut self,
        position: Result<Sum, Error>,
        of: Of,
        budget: &Budget,
    ) -> Result<Cell, Stop> {
        match position.and_then(|sum| self.judge(&sum, of, budget)) {
            Ok((value, true)) => Ok(value.map_or(Cell::Loopy, Cell::Value)),
            Ok((_, false)) => Err(Stop::out_of_reach(
                "a position of the table rests on a conjecture",
                "make the table smaller",
            )),
            Err(Error::Cycle) => Ok(Cell::Loopy),
            Err(Error::Limit(stop)) => Err(*stop),
            Err(mistake @ Error::Input(_)) => {
                self.first_mistake.get_or_insert(mistake);
                Ok(Cell::Undefined)
            }
        }
    }

    /// Its value, unless play may go on for ever, and whether that is proved.
    fn judge(&mut self, sum: &Sum, of: Of, budget: &Budget) -> Result<(Option<u64>, bool), Error> {
        if of == Of::Outcome {
            let solution = self.partizan.solve(sum)?;
            let [left, right] = solution.starts.0.map(|fate| u64::from(fate == Fate::Win));
            return Ok((
                (solution.outcome() != Outcome::Draw).then_some(left | right << 1),
                solution.proved,
            ));
        }
        if sum.is_partizan() {
            return Err(Error::input("this position is partizan, and others of its table are not"));
        }
        if of == Of::Losing {
            let (outcome, proved) = self.impartial.outcome(sum)?;
            return Ok((
                (outcome != Outcome::Draw).then_some((outcome == Outcome::Next).into()),
                proved,
            ));
        }
        let worth = sum.worth(budget)?;
        let ends = !sum.parts().any(|(_, part)| part.reaches_cycle());
        Ok((worth.finite().filter(|_| ends), worth.is_proved()))
    }
}

//! Computing one position for a table of patterns.

use outplay_base::{Budget, Error, Steps};
use outplay_search::{Convention, Fate, Outcome, Solver, Sum, Traits};

use crate::{Cell, Quantity};

/// The steps of making a position and looking its value up.
const CELL_STEPS: Steps = 450;

/// Solves the cells of one convention, and keeps what it learns from cell to cell.
pub struct CellSolver {
    solver: Solver,
    first_mistake: Option<Error>,
}

impl Quantity {
    /// The most that the cells of a game can tell, whose parts have these `traits`.
    pub fn most(traits: impl IntoIterator<Item = Traits>, convention: Convention) -> Self {
        let all = Vec::from_iter(traits);
        match convention {
            _ if all.iter().any(|part| part.partizan) => Self::Outcome,
            _ if all.iter().any(|part| part.has_endings) => Self::Losing,
            Convention::Normal => Self::Grundy,
            _ => Self::Losing,
        }
    }
}

impl CellSolver {
    /// A solver that knows nothing yet.
    pub fn new(convention: Convention, budget: &Budget) -> Self {
        let mut solver = Solver::new(convention, budget);
        solver.query.outcome_only = true;
        Self { solver, first_mistake: None }
    }

    /// Why the first cell that failed did.
    pub fn first_mistake(&self) -> Option<&Error> {
        self.first_mistake.as_ref()
    }

    /// The cell of `position`.
    pub fn compute(&mut self, position: Result<Sum, Error>, of: Quantity) -> Result<Cell, Error> {
        self.solver.query.budget.spend(CELL_STEPS)?;
        match position.and_then(|sum| self.value(&sum, of)) {
            Err(mistake) if mistake.is_mistake() => {
                self.first_mistake.get_or_insert(mistake);
                Ok(Cell::Undefined)
            }
            value => Ok(value?.map_or(Cell::Loopy, Cell::Value)),
        }
    }

    /// Its value, unless play may go on for ever or is for points.
    fn value(&mut self, sum: &Sum, of: Quantity) -> Result<Option<u64>, Error> {
        if sum.has_scores() {
            return Ok(None);
        }
        if of == Quantity::Outcome {
            let solution = self.solver.solve(sum)?;
            let [left, right] = solution.starts.0.map(|fate| u64::from(fate == Fate::Win));
            return Ok((solution.outcome() != Outcome::D).then_some(left | right << 1));
        }
        if sum.is_partizan() {
            return Err(Error::input("this position is partizan, and others of its table are not"));
        }
        if of == Quantity::Losing {
            let outcome = self.solver.outcome(sum)?;
            return Ok((outcome != Outcome::D).then_some((outcome == Outcome::N).into()));
        }
        let worth = sum.worth(&self.solver.query.budget)?;
        Ok(worth.finite().filter(|_| !sum.parts().any(|(_, part)| part.reaches_cycle())))
    }
}

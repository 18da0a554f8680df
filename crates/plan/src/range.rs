//! A sum of one heap of each size in a range that is too long to list.
//!
//! Its Grundy value is X(end) xor X(start), where X(n) is the XOR of the heaps below n. A pattern of X
//! is right exactly if X(n + 1) xor X(n) is the value of each heap n, which is tested far away.

use outplay_base::{Budget, Error, Steps};
use outplay_patterns::{Cell, CellSolver, FamilyId, Goal, Point, Quantity, Search, Shape, Subject};
use outplay_rules::HeapRange;
use outplay_search::{Basis, Convention, Outcome, Solution, Values};

use crate::race::race;
use crate::{POLICY, Planner};

/// So many heaps of each number of bits are tested.
const TESTS_PER_LENGTH: usize = 4;

/// The sequence X.
struct Totals<'a> {
    range: &'a HeapRange<'a>,
    shape: Shape,
    cells: CellSolver,
    known: Vec<Cell>,
    budget: Budget,
}

impl Subject for Totals<'_> {
    fn shape(&self, _: FamilyId) -> &Shape {
        &self.shape
    }

    fn cell(&mut self, _: FamilyId, at: Point, _: Quantity) -> Result<Cell, Error> {
        while self.known.len() as u64 <= at[0] {
            let last = self.known.len() - 1;
            let heap =
                self.cells.compute(self.range.heap(last as u64, &self.budget), Quantity::Grundy)?;
            self.known.push(match (self.known[last], heap) {
                (Cell::Value(total), Cell::Value(own)) => Cell::Value(total ^ own),
                _ => Cell::Loopy,
            });
        }
        Ok(self.known[at[0] as usize])
    }

    fn first_mistake(&self) -> Option<&Error> {
        self.cells.first_mistake()
    }
}

impl Planner {
    /// The solution of the sum of a `range` of heaps by a conjecture, with no moves, if one is found.
    /// Unless conjectures are allowed, it fails with the `reason` why the sum is not listed.
    pub fn solve_range(&mut self, range: &HeapRange<'_>, reason: Error) -> Result<Solution, Error> {
        let (budget, convention) = (self.budget.clone(), self.solver.query.convention);
        let shape = Shape {
            names: vec!["n".into()],
            parameters: vec![false],
            of: Quantity::Number,
            misere: false,
            constants: Vec::new(),
            is_testable_far: false,
        };
        let totals = Totals {
            range,
            shape,
            cells: CellSolver::new(convention, &budget),
            known: vec![Cell::Value(0)],
            budget: budget.clone(),
        };
        let search = || {
            race(
                vec![Search::new(totals, Goal::Describe(None), &budget)],
                POLICY.conjecture / 2,
                Steps::MAX,
                &budget,
            )
        };
        let search = (convention == Convention::Normal)
            .then(search)
            .transpose()?
            .and_then(|search| search.done());
        let Some(found) = search.as_ref().and_then(Search::found) else { return Err(reason) };
        let total = |n: u64| found.value(Point::from_iter([n]));
        let (mut rng, ends) =
            (fastrand::Rng::with_seed(1), [range.sizes.start, range.sizes.end - 1]);
        let lengths = (1..=ends[1].max(1).ilog2() + 1).flat_map(|bits| [bits; TESTS_PER_LENGTH]);
        let sizes = Vec::from_iter(
            lengths.map(|bits| rng.u64(..=ends[1].min(u64::MAX >> (64 - bits)))).chain(ends),
        );
        let mut basis = found.basis();
        self.insist_on_values();
        // The largest heap comes first, so that its pattern serves the others.
        for &size in sizes.iter().rev() {
            let solution = self.solve(&range.heap(size, &budget)?, 0)?;
            let step = total(size).zip(total(size + 1)).map(|(below, with)| below ^ with);
            if !matches!(solution.values, Values::Impartial { sum, .. } if sum == step && step.is_some())
            {
                return Err(reason);
            }
        }
        let formula = format!("the XOR of the heaps below n: {}", found.text());
        if !self.allows_conjecture {
            return Err(reason.with_conjecture(formula));
        }
        if let Basis::Conjecture { evidence, .. } = basis {
            let mut evidence = *evidence;
            (evidence.confirmed, evidence.farthest) =
                (sizes.iter().filter(|&&size| size > evidence.computed[0]).count() as u64, ends[1]);
            basis = Basis::conjecture(formula, evidence);
        }
        let grundy =
            total(range.sizes.start).zip(total(range.sizes.end)).map(|(start, end)| start ^ end);
        let solution =
            Solution::impartial(if grundy == Some(0) { Outcome::P } else { Outcome::N }, basis);
        Ok(Solution {
            values: Values::Impartial { parts: Vec::new(), sum: grundy },
            more_moves: grundy != Some(0),
            ..solution
        })
    }
}

//! Counting on the prover's diagrams, with a pattern for each family that the positions are in.

use std::ops::RangeInclusive;

use dashu_int::IBig;
use outplay_base::{Attempt, Error};
use outplay_patterns::{Cell, CellSolver, Goal, Quantity, Search, Subject, computed};
use outplay_prover::{Census, Claim, Prover, Question, Template};
use outplay_rules::{Families, Node, Program, largest_argument};
use outplay_search::{Basis, Convention, Part};

use super::{Counting, OfAxes, Sorted, Tally, no_position};
use crate::race::race;
use crate::table::size;
use crate::{Family, POLICY, Planner};

const MOST_CLAIMS: usize = 200;

/// A position whose arguments are at most this is computed, and needs no pattern.
const SMALL: u64 = 64;

/// The diagrams may take so many steps for each cell of the table that they spare.
const STEPS_PER_CELL: f64 = 600.0;

/// How many patterns a method names.
const NAMED: usize = 3;

/// A tally, with a conjecture that it rests on if there is one; or why there is none.
type Counted = Result<(Tally, Option<String>), &'static str>;

impl Planner {
    pub(super) fn by_diagrams(
        &self,
        family: Family<'_>,
        counting: &Counting,
    ) -> Result<Counted, Error> {
        let convention = self.solver.query.convention;
        let (Family::Typed(program), true) = (family, convention != Convention::AntiSg) else {
            return Ok(Err("the prover cannot read its rules"));
        };
        if family.has_scores(&counting.ranges, &self.budget) {
            return Ok(Err("it is played for points"));
        }
        // The corners show what kind of game it is, and make the built-in games that it names.
        let corners = [RangeInclusive::start, RangeInclusive::end];
        let sums = Vec::from_iter(corners.iter().flat_map(|end| {
            family.position(&Vec::from_iter(counting.ranges.iter().map(end).copied()), &self.budget)
        }));
        let traits =
            Vec::from_iter(sums.iter().flat_map(|sum| sum.parts().map(|(_, part)| part.traits())));
        let is_whole = sums.iter().all(|sum| sum.parts().count() <= 1)
            && !traits.iter().any(|traits| traits.splits);
        let views = match Quantity::most(traits, convention) {
            Quantity::Grundy if is_whole && counting.copies.is_none() => {
                vec![Quantity::Losing, Quantity::Grundy]
            }
            of if of == Quantity::Grundy || counting.copies.is_none() => vec![of],
            _ => return Ok(Err("only Grundy values are added on diagrams")),
        };
        let steps = ((size(&counting.ranges) * STEPS_PER_CELL) as u64)
            .clamp(POLICY.small_count / 2, POLICY.census);
        let (mut best, start) = (Err("its diagrams grow too large"), self.budget.spent());
        for of in views {
            match self.budget.capped(steps.saturating_sub(self.budget.spent() - start), || {
                self.census(program, counting, of)
            })? {
                Attempt::Done(proved @ Ok((_, None))) => return Ok(proved),
                Attempt::Done(other) if best.is_err() => best = other,
                _ => {}
            }
        }
        Ok(best)
    }

    /// The same, from patterns that are `of` one kind.
    fn census(
        &self,
        program: &Program,
        counting: &Counting,
        of: Quantity,
    ) -> Result<Counted, Error> {
        fn phrase(own: &OfAxes) -> outplay_prover::Phrase<'_> {
            own.program.phrase(own.axes.iter().copied())
        }
        let (convention, budget) = (self.solver.query.convention, &self.budget);
        let quantity = of.quantity().expect("it is of a game");
        let prover =
            Prover { rules: program.shared_rules(), convention, quantity, budget: budget.clone() };
        let question = Question {
            ranges: &counting.ranges,
            position: program.phrase(0..),
            condition: counting.condition.as_ref().map(phrase),
            summand: counting.summand.as_ref().map(phrase),
            wants_values: counting.copies.is_some(),
        };
        let (mut claims, mut bases, mut before) = (Vec::new(), Vec::new(), IBig::ZERO);
        let sorted = loop {
            match prover.count(&claims, &question)? {
                Census::Outcomes(totals) => break Sorted::Outcomes(totals),
                Census::Values(spectrum) => break Sorted::Nimbers(spectrum),
                Census::Undecided(reason) => return Ok(Err(reason)),
                Census::Mistake(at) => {
                    program
                        .position(&Vec::from_iter(at.into_iter().map(i128::from)), budget)
                        .map_err(no_position)?;
                    return Ok(Err("an argument may be negative"));
                }
                Census::Uncovered(nodes, left) => {
                    let is_slow = left < before && (&before - &left) * MOST_CLAIMS < left;
                    if is_slow || claims.len() == MOST_CLAIMS {
                        return Ok(Err("its positions need too many formulas"));
                    }
                    let Some((claim, basis)) = self.claim(program, &nodes, of)? else {
                        return Ok(Err("its positions show no pattern that diagrams can express"));
                    };
                    claims.push(claim);
                    bases.extend(basis);
                    before = left;
                }
            }
        };
        bases.sort_by_key(Basis::is_proved);
        let guess = bases.first().and_then(|basis| {
            if let Basis::Conjecture { formula, .. } = basis { Some(formula.clone()) } else { None }
        });
        let more = (bases.len() > NAMED).then(|| format!("{} more patterns", bases.len() - NAMED));
        let named = Vec::from_iter(bases.iter().take(NAMED).map(Basis::to_string).chain(more));
        let source =
            if named.is_empty() { "the formulas of its games".into() } else { named.join("; ") };
        Ok(Ok((
            Tally {
                sorted,
                method: format!("decision diagrams, from {source}"),
                proved: guess.is_none(),
            },
            guess,
        )))
    }

    /// A claim that covers the position `nodes`, with its basis if it is a pattern.
    fn claim(
        &self,
        program: &Program,
        nodes: &[Node],
        of: Quantity,
    ) -> Result<Option<(Claim, Option<Basis>)>, Error> {
        let convention = self.solver.query.convention;
        let budget = &self.budget;
        let sum = program.sum_of(nodes);
        let parts: Vec<Part> = sum.parts().map(|(_, part)| part.clone()).collect();
        if parts.iter().all(|part| largest_argument(part).is_none_or(|largest| largest <= SMALL)) {
            let Cell::Value(value) = CellSolver::new(convention, budget).compute(Ok(sum), of)?
            else {
                return Ok(None);
            };
            return Ok(Template::of_one(nodes).map(|template| (computed(template, value), None)));
        }
        let search = |family: Families| {
            let goal = Goal::Answer(family.point_of(&parts)?);
            Some(
                Search::new(
                    if of == Quantity::Losing { family.without_values() } else { family },
                    goal,
                    budget,
                )
                .wanting_proof(true),
            )
        };
        let searches = Vec::from_iter(
            Families::candidates(&parts, convention, budget).into_iter().filter_map(search),
        );
        let best = (!searches.is_empty())
            .then(|| race(searches, POLICY.census / 3, POLICY.values_to_read, budget))
            .transpose()?;
        Ok(best.and_then(Attempt::done).and_then(|search| {
            let found = search.found().filter(|found| found.of() == of)?;
            Some((found.claim(search.subject().template(0)?)?, Some(found.basis())))
        }))
    }
}

//! Deciding whether a fitted formula has enough evidence to be a conjecture.

use fastrand::Rng;
use outplay_base::Error;
use outplay_notation::Value;
use outplay_search::{Evidence, Player};

use super::{Example, Search};
use crate::check::{Checker, FormulaCheck, Tally};
use crate::sample::{Domain, Solved};
use crate::shape::{Items, Kind, Size};
use crate::{Conjecture, Quantity};

/// So many far positions must bear out a conjecture that its sample alone would not.
const ENOUGH_TESTS: usize = 20;

/// Without those, so many solved positions must have another value than the commonest.
const ENOUGH_OTHERS: usize = 30;

/// A shape that has one input of each length needs so many solved.
const ENOUGH_LENGTHS: usize = 10;

impl Search<'_> {
    /// `conjecture` with its evidence, if the rules do not contradict it and that is enough.
    pub(super) fn tested(
        &mut self,
        place: usize,
        mut conjecture: Conjecture,
        example: Example<'_>,
    ) -> Result<Option<Conjecture>, Error> {
        let (solved, about) = (&self.samples[place], self.labeller.subject.about());
        let size = solved.size();
        // Play may change at a number that the rules name, and that the sample does not go well past.
        let reached = size.spread.max(size.length as i128 / 2) / 2;
        let named = Vec::from_iter(
            about.constants.iter().copied().filter(|&named| i128::from(named) > reached.max(4)),
        );
        let mut checker = Checker {
            conjecture: &conjecture,
            labeller: &mut self.labeller,
            rng: Rng::with_seed(6),
        };
        let Some(mut tally) = checker.test(&named)? else { return Ok(None) };
        tally.retain(|(own, _)| !own.is_within(size));
        if tally.len() < ENOUGH_TESTS && !is_convincing(solved, conjecture.quantity) {
            return Ok(None);
        }
        let is_passed = |named: u64| {
            let is_past = |(own, verdict): &&(Size, FormulaCheck)| {
                *verdict == FormulaCheck::Confirmed
                    && own.spread.max(own.length as i128) > named.into()
            };
            i128::from(named) < 2 * reached
                || tally.iter().filter(is_past).count() >= ENOUGH_TESTS / 4
        };
        conjecture.untested_from = named.iter().copied().find(|&named| !is_passed(named));
        record(&tally, &mut conjecture.evidence);
        if let Example::Asked(input) = example {
            for &player in about.players() {
                if self.moves(&conjecture, input, player, None)?.is_none() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(conjecture))
    }

    /// Whether the tests against the rules, which need no sample, let `formula` pass for the inputs
    /// that are like `example`.
    pub fn passes(
        &mut self,
        example: &[Value],
        quantity: Quantity,
        formula: &str,
    ) -> Result<bool, Error> {
        let shape = self.own_shapes(Example::Asked(example), &[])?.swap_remove(0);
        self.samples =
            vec![Solved { domain: Domain::new(shape, &self.budget), inputs: Vec::new() }];
        let conjecture = self.conjecture(0, quantity, &[formula.into()], 0);
        Ok(Checker {
            conjecture: &conjecture,
            labeller: &mut self.labeller,
            rng: Rng::with_seed(6),
        }
        .test(&[])?
        .is_some())
    }
}

/// Whether a sample alone can bear out a formula. One whose values are nearly all the same may only
/// be too small for anything to happen.
fn is_convincing(solved: &Solved, quantity: Quantity) -> bool {
    let shape = &solved.domain.shape;
    if let &[only] = &shape.free()[..]
        && matches!(&shape.kinds[only], Kind::List(Items::Letters(letters)) if letters.len() == 1)
    {
        return solved.inputs.len() >= ENOUGH_LENGTHS;
    }
    let mut values =
        Vec::from_iter(solved.inputs.iter().map(|(_, label)| label.get(quantity, Player::Left)));
    values.sort_unstable();
    let commonest = values.chunk_by(Option::eq).map(<[_]>::len).max().unwrap_or(0);
    values.len() - commonest >= ENOUGH_OTHERS.max(values.len() / 20)
}

fn record(tally: &Tally, evidence: &mut Evidence) {
    let farthest = tally.iter().map(|(size, _)| *size).fold(Size::default(), Size::max);
    evidence.confirmed =
        tally.iter().filter(|(_, verdict)| *verdict == FormulaCheck::Confirmed).count() as u64;
    evidence.uncontradicted = tally.len() as u64 - evidence.confirmed;
    evidence.farthest = farthest.spread.try_into().unwrap_or(u64::MAX);
    evidence.sample.iter_mut().for_each(|sample| sample.longest_tested = farthest.length as u64);
}

//! Testing a pattern against the rules themselves, far beyond its table.
//!
//! A function is the Grundy function exactly when its value at each position is the mex of its
//! values at the options. That needs no table, so it can be tested at 10¹⁸.

mod auxiliary;
mod places;
mod verifier;

use outplay_base::{Error, MILLION, Steps};
use outplay_search::Evidence;

use self::auxiliary::AuxiliaryPatterns;
use self::places::{FEW, MANY, Place, named_places, other_places};
use self::verifier::Effort;
pub(crate) use self::verifier::{PatternCheck, Verifier};
use crate::{FamilyId, Found, Point};

/// The most steps in which one pattern is tested at places that the rules do not name.
const TESTING_STEPS: Steps = 1200 * MILLION;

/// Unless they are needed everywhere, moves are looked for at one place in this many.
const MOVES_EVERY: usize = 8;

/// After this many places that tell nothing, and no other, the rest are skipped.
const PATIENCE: usize = 24;

/// The most options that are searched for a move at a position that the pattern answers.
const MOST_OPTIONS: u64 = 1 << 20;

/// The options that are sampled there first, once many positions have been answered.
const FEWEST: u64 = 4;

/// What the tests of one subject keep from pattern to pattern.
#[derive(Default)]
pub(crate) struct TestCache {
    pub(crate) auxiliaries: AuxiliaryPatterns,
    /// The last losing position of the tested family that a move led to.
    lost: Option<Point>,
    /// Where patterns have failed. The next may be the same one in other words.
    failures: Vec<(FamilyId, Place)>,
}

/// How the tests of a pattern went, if none refuted it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// The places at which it passed, with how well.
    passed: Vec<(Point, PatternCheck)>,
    /// How many places told nothing.
    inconclusive: usize,
}

/// Why a pattern is not believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// The rules contradict it, or it fails at the position that it is for.
    Refuted,
    /// A test that it must pass could not be made, or a move that it needs was not found.
    Unconfirmed,
}

/// What a test came to, if no limit ended it.
pub(crate) type Tested<T> = Result<Result<T, Objection>, Error>;

impl Tally {
    /// Whether enough far positions were checked against the rules.
    pub(crate) fn has_enough_evidence(&self) -> bool {
        self.passed.len() >= self.inconclusive.max(PATIENCE)
    }

    /// Adds to `evidence` the places that are beyond its table.
    pub(crate) fn record(&self, evidence: &mut Evidence) {
        let mut counted = foldhash::HashSet::default();
        for &(at, verdict) in &self.passed {
            if at.iter().zip(&evidence.computed).any(|(x, last)| x > last) && counted.insert(at) {
                evidence.farthest = at.iter().copied().fold(evidence.farthest, u64::max);
                match verdict {
                    PatternCheck::Confirmed => evidence.confirmed += 1,
                    PatternCheck::Sampled => evidence.sampled += 1,
                    _ => evidence.uncontradicted += 1,
                }
            }
        }
    }
}

impl Verifier<'_> {
    fn side(&self) -> u64 {
        self.table.sides().iter().copied().max().unwrap_or(0)
    }

    /// Whether the rules name a number that the table does not reach well beyond.
    fn has_unseen_constant(&self) -> bool {
        self.subject.shape(self.family).constants.last().is_some_and(|&last| last > self.side() / 2)
    }

    /// Tests `found` at a position that it is to answer, where the moves to smaller values must be
    /// found. A test that is not `thorough` starts from a smaller sample. It may tell nothing only
    /// if those in the `tally` did too, as the pattern's evidence then says.
    pub(crate) fn test_at(
        &mut self,
        found: &Found,
        tally: &Tally,
        at: Point,
        thorough: bool,
    ) -> Tested<()> {
        let place = Place { at, quota: if thorough { MANY / 4 } else { FEWEST } };
        match self.judge(found, place, Effort::UpTo(MOST_OPTIONS))? {
            PatternCheck::Sampled | PatternCheck::Confirmed => self.test_auxiliaries(),
            PatternCheck::Inconclusive
                if !tally.has_enough_evidence() && !self.has_unseen_constant() =>
            {
                Ok(Ok(()))
            }
            PatternCheck::Inconclusive => Ok(Err(Objection::Unconfirmed)),
            _ => Ok(Err(Objection::Refuted)),
        }
    }

    /// Tests `found` far away, and then the patterns of other families on which that relied.
    pub(crate) fn test(&mut self, found: &Found) -> Tested<Tally> {
        Ok(match self.test_alone(found, 1)? {
            Ok(tally) => self.test_auxiliaries()?.map(|()| tally),
            objection => objection,
        })
    }

    fn test_auxiliaries(&mut self) -> Tested<()> {
        while let Some((family, auxiliary)) = self.cache.auxiliaries.next_untested() {
            let (subject, cache) = (&mut *self.subject, &mut *self.cache);
            let mut verifier =
                Verifier { subject, family, table: &auxiliary.table, cache, budget: self.budget };
            let tested = verifier.test_alone(&auxiliary.found, 3);
            if !matches!(tested, Ok(Ok(_))) {
                self.cache.auxiliaries.discard(family, auxiliary.found.of());
                return Ok(tested?.map(drop));
            }
        }
        Ok(Ok(()))
    }

    /// Tests it at every place that the rules name, and at one in `stride` of the others.
    fn test_alone(&mut self, found: &Found, stride: usize) -> Tested<Tally> {
        let (shape, is_strict) = (self.subject.shape(self.family), self.has_unseen_constant());
        let needs_moves = is_strict || shape.names.len() == 1;
        if !shape.is_testable_far {
            return Ok(Ok(Tally::default()));
        }
        let earlier = self.cache.failures.iter().filter(|(family, _)| *family == self.family);
        let mut required = Vec::from_iter(earlier.map(|&(_, place)| place));
        required.extend(named_places(shape, self.side()));
        required.retain(|place| found.domain.contains(&place.at));
        let others = other_places(found, shape, self.side()).into_iter();
        let mut pending = Vec::from_iter(others.step_by(if is_strict { 1 } else { stride }).rev());
        let own_steps = |this: &Self| this.budget.spent() - this.cache.auxiliaries.steps;
        let start = own_steps(self);
        let mut tally = Tally::default();
        let mut required = required.into_iter();
        for index in 0.. {
            let is_late = own_steps(self) - start > TESTING_STEPS;
            let is_futile = tally.inconclusive >= PATIENCE && tally.passed.is_empty();
            let next = required.next().or_else(|| pending.pop().filter(|_| !is_late && !is_futile));
            let Some(place) = next else { break };
            let effort = match index % MOVES_EVERY {
                _ if needs_moves => Effort::UpTo(2 * MANY),
                0 => Effort::UpTo(0),
                _ => Effort::None,
            };
            let objection = match self.judge(found, place, effort)? {
                PatternCheck::Refuted => Objection::Refuted,
                PatternCheck::LacksMove => Objection::Unconfirmed,
                PatternCheck::Uncontradicted | PatternCheck::Inconclusive if is_strict => {
                    Objection::Unconfirmed
                }
                PatternCheck::Failed | PatternCheck::OutsideDomain => continue,
                PatternCheck::Inconclusive => {
                    tally.inconclusive += 1;
                    continue;
                }
                verdict => {
                    tally.passed.push((place.at, verdict));
                    // Losing positions may be too rare to meet by chance, but winning moves lead to them.
                    let lost = self.cache.lost.take().filter(|at| at.len() > 1 && index % 2 == 0);
                    pending.extend(lost.map(|at| Place { at, quota: FEW }));
                    continue;
                }
            };
            if !self.cache.failures.contains(&(self.family, place)) {
                self.cache.failures.push((self.family, place));
            }
            return Ok(Err(objection));
        }
        Ok(Ok(tally))
    }
}

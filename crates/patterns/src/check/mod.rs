//! Testing a pattern against the rules themselves, far beyond its table.
//!
//! A function is the Grundy function exactly when its value at each position is the mex of its
//! values at the options. That needs no table, so it can be tested at 10¹⁸.

mod places;
mod referee;

use std::time::{Duration, Instant};

use outplay_budget::{Budget, Stop};

use self::places::{FEW, MANY, places};
pub(crate) use self::referee::{Companions, Referee, Verdict};
use crate::{Found, Point};

/// The longest that one pattern is tested.
const TESTING_TIME: Duration = Duration::from_millis(1200);

/// Unless they are needed everywhere, moves are looked for at one place in this many.
const MOVES_EVERY: usize = 8;

/// After this many places that tell nothing, and no other, the rest are skipped.
const PATIENCE: usize = 24;

/// How the tests of a pattern went, if none refuted it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Places at which the rules confirm its value.
    confirmed: usize,
    /// Places at which a sample of the options agrees with it.
    sampled: usize,
    /// Places that told nothing.
    void: usize,
    farthest: u64,
}

/// Why a pattern is not believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// The rules contradict it.
    Refuted,
    /// The rules name a number beyond the table, and the tests cannot tell what happens there.
    Unseen,
}

impl Tally {
    /// Whether the rules had their say at most places.
    pub(crate) fn is_telling(self) -> bool {
        self.confirmed + self.sampled >= self.void.max(PATIENCE)
    }

    pub(crate) fn text(self) -> String {
        let Self { confirmed, sampled, farthest, .. } = self;
        let reach =
            format!("{} farther positions up to {:.0e}", confirmed + sampled, farthest as f64);
        match (confirmed, sampled) {
            (0, 0) => "the rules could not be tested farther away".into(),
            (_, 0) => format!("it obeys the rules at {reach}"),
            _ => format!(
                "it obeys the rules at {reach} (at {sampled} of them on a sample of the options)"
            ),
        }
    }
}

impl Referee<'_> {
    /// Whether the rules name a number that the table does not reach well beyond.
    fn has_unseen_constant(&self) -> bool {
        let side = self.table.sides().iter().copied().max().unwrap_or(0);
        self.subject.shape(self.strand).constants.iter().any(|&constant| constant > side / 2)
    }

    /// Whether a move that the hints of `found` do not lead to is not there. They know of no other
    /// strand.
    fn misses_no_move(&self, found: &Found) -> bool {
        found.model.finds_its_moves() && self.companions.is_empty()
    }

    /// Tests `found` at the one position `at`.
    pub(crate) fn test_at(
        &mut self,
        found: &Found,
        at: Point,
        budget: &Budget,
    ) -> Result<(), Objection> {
        let strict = self.has_unseen_constant();
        match self.judge(found, (at, MANY / 4), strict || found.model.finds_its_moves(), budget) {
            Verdict::Refuted | Verdict::Failed => Err(Objection::Refuted),
            Verdict::Sampled { moves: false } if self.misses_no_move(found) => {
                Err(Objection::Refuted)
            }
            Verdict::Sampled { moves: false } | Verdict::Void if strict => Err(Objection::Unseen),
            _ => Ok(()),
        }
    }

    /// Tests `found` far away, and then the patterns of other strands on which that relied.
    pub(crate) fn test(
        &mut self,
        found: &Found,
        budget: &Budget,
    ) -> Result<Result<Tally, Objection>, Stop> {
        let tally = self.test_alone(found, 1, budget)?;
        while let Some((strand, companion)) =
            tally.ok().and_then(|_| self.companions.next_untested())
        {
            let (subject, companions) = (&mut *self.subject, &mut *self.companions);
            let mut referee = Referee { subject, strand, table: &companion.table, companions };
            if let Err(objection) = referee.test_alone(&companion.found, 3, budget)? {
                self.companions.discard(strand, companion.found.of());
                return Ok(Err(objection));
            }
        }
        Ok(tally)
    }

    /// Tests it at one place in `stride`.
    fn test_alone(
        &mut self,
        found: &Found,
        stride: usize,
        budget: &Budget,
    ) -> Result<Result<Tally, Objection>, Stop> {
        let side = self.table.sides().iter().copied().max().unwrap_or(0);
        let (strict, needs_moves) = (self.has_unseen_constant(), found.model.finds_its_moves());
        let stride = if strict { 1 } else { stride };
        let mut pending = places(found, self.subject.shape(self.strand), side);
        pending = pending.into_iter().step_by(stride).rev().collect();
        let earlier =
            self.companions.refutations.iter().filter(|(strand, _)| *strand == self.strand);
        pending
            .extend(earlier.map(|&(_, place)| place).filter(|(at, _)| found.domain.contains(at)));
        let (started, before, mut tally) =
            (Instant::now(), self.companions.time(), Tally::default());
        for index in 0.. {
            budget.check()?;
            let is_late = started.elapsed() > TESTING_TIME + (self.companions.time() - before);
            let is_futile = tally.void >= PATIENCE && tally.confirmed + tally.sampled == 0;
            let Some(place) = pending.pop().filter(|_| !is_late && !is_futile) else { break };
            let with_moves = strict || needs_moves || index % MOVES_EVERY == 0;
            match self.judge(found, place, with_moves, budget) {
                Verdict::Refuted => {
                    if !self.companions.refutations.contains(&(self.strand, place)) {
                        self.companions.refutations.push((self.strand, place));
                    }
                    return Ok(Err(Objection::Refuted));
                }
                Verdict::Sampled { moves: false } if self.misses_no_move(found) => {
                    return Ok(Err(Objection::Refuted));
                }
                Verdict::Sampled { moves: false } | Verdict::Void if strict => {
                    return Ok(Err(Objection::Unseen));
                }
                Verdict::Failed | Verdict::Unspoken => continue,
                Verdict::Void => {
                    tally.void += 1;
                    continue;
                }
                Verdict::Sampled { .. } => tally.sampled += 1,
                Verdict::Confirmed => tally.confirmed += 1,
            }
            tally.farthest = place.0.iter().copied().fold(tally.farthest, u64::max);
            // Losing positions may be too rare to meet by chance, but winning moves lead to them.
            let lost = self.companions.lost.take().filter(|at| at.len() > 1 && index % 2 == 0);
            pending.extend(lost.map(|at| (at, FEW)));
        }
        Ok(Ok(tally))
    }
}

//! Finding the moves to a given value, from heaps far beyond the table too.

use std::ops::{ControlFlow, RangeInclusive};

use outplay_base::{Budget, Cause, Error, Setting};

use crate::rule::{Kind, LEAVES_NONE, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO, Move, Rule};
use crate::table::HeapTable;
use crate::{Period, saltus};

/// Up to this size we try every smaller part of a split, whatever the period says.
const LISTED: u64 = 1 << 20;

/// The same for the smallest of three parts.
const LISTED_OF_THREE: u64 = 1 << 10;

/// The steps of trying one split.
const SPLIT_STEPS: u64 = 8;

/// Why a search ended early: the visitor had enough, or else a limit was reached.
type Halt = Option<Error>;

/// Is given the parts of each option that is found.
type Found<'a> = &'a mut dyn FnMut([u64; 3]) -> Result<(), Halt>;

/// One search among the options of a heap whose smaller heaps all have known values.
pub(crate) struct Options<'a> {
    table: &'a HeapTable,
    period: Option<&'a Period>,
    budget: &'a Budget,
    /// Whether every option so far has been tried or ruled out.
    exhaustive: bool,
}

impl<'a> Options<'a> {
    pub(crate) fn new(
        table: &'a HeapTable,
        period: Option<&'a Period>,
        budget: &'a Budget,
    ) -> Self {
        Self { table, period, budget, exhaustive: true }
    }

    /// Visits the moves from `heap` to `target`, and says whether those were all.
    pub(crate) fn visit(
        mut self,
        rule: &Rule,
        heap: u64,
        target: u64,
        must_exist: bool,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        let mut any = false;
        let searched = self.search(rule, heap, target, &mut |parts| {
            any = true;
            let taken = heap - parts.iter().sum::<u64>();
            visit(Move::new(taken, parts)).continue_value().ok_or(None)
        });
        match searched {
            Ok(()) if must_exist && !any => {
                let reason = format!("found no move from heap {heap} to the value {target}");
                let help = "ask for the outcome alone with {}, or for a smaller heap";
                Err(Error::new(Cause::TooLarge, reason).advise(help, &[Setting::OutcomeOnly]))
            }
            Ok(()) => Ok(self.exhaustive),
            Err(halt) => halt.map_or(Ok(false), Err),
        }
    }

    fn search(&mut self, rule: &Rule, heap: u64, target: u64, found: Found) -> Result<(), Halt> {
        match &rule.0 {
            Kind::Digits(digits) => digits
                .iter()
                .take_while(|&&(taken, _)| taken <= heap)
                .try_for_each(|&(taken, digit)| self.leave(heap - taken, digit, target, found)),
            Kind::AllBut(excluded) => {
                // In misère play the won heaps never end, and only those in the table are listed.
                let endless = self.period.is_some_and(|period| period.saltus == 0) && target > 0;
                let limit = if endless { heap.min(self.table.len()) } else { heap };
                self.exhaustive = limit == heap;
                self.table
                    .heaps_of(target, limit, self.period)
                    .filter(|rest| excluded.binary_search(&(heap - rest)).is_err())
                    .try_for_each(|rest| found([0, 0, rest]))
            }
            Kind::Grundy => self.pairs(heap, 1, target, &mut |parts| {
                if parts[1] == parts[2] { Ok(()) } else { found(parts) }
            }),
        }
    }

    /// Finds the ways in which `digit` allows `rest` tokens to be left with the value `target`.
    fn leave(&mut self, rest: u64, digit: u8, target: u64, found: Found) -> Result<(), Halt> {
        let lone = if rest == 0 { LEAVES_NONE } else { LEAVES_ONE };
        if digit & lone != 0 && self.value(rest) == Some(target) {
            found([0, 0, rest])?;
        }
        if let Some(period) =
            self.period.filter(|period| period.saltus > 0 && rest > self.table.len())
        {
            self.exhaustive &= digit < LEAVES_TWO;
            return saltus::splits(self.table, period, rest, digit, target)
                .into_iter()
                .try_for_each(found);
        }
        if digit & LEAVES_TWO != 0 {
            self.pairs(rest, 1, target, found)?;
        }
        if digit & LEAVES_THREE != 0 {
            self.triples(rest, target, found)?;
        }
        Ok(())
    }

    /// Finds pairs of heaps of at least `least` each, with this `total` and the value `target`.
    fn pairs(&mut self, total: u64, least: u64, target: u64, found: Found) -> Result<(), Halt> {
        self.each_smallest(least..=total / 2, least + LISTED, |this, a| {
            let hit = this.sum(a, total - a) == Some(target);
            if hit {
                found([0, a, total - a])?;
            }
            Ok(hit)
        })
    }

    /// Finds three heaps with this `total` and the value `target`.
    fn triples(&mut self, total: u64, target: u64, found: Found) -> Result<(), Halt> {
        self.each_smallest(1..=total / 3, LISTED_OF_THREE, |this, a| {
            let mut hit = false;
            this.pairs(
                total - a,
                a,
                target ^ this.value(a).unwrap_or_default(),
                &mut |[_, b, c]| {
                    hit = true;
                    found([a, b, c])
                },
            )?;
            Ok(hit)
        })
    }

    /// Tries `sizes` for the smallest part of a split, up to `listed` or the end of the table.
    /// `attempt` says whether it found a move.
    ///
    /// With no saltus, moving a period from that part to the largest keeps the value. So if one
    /// whole period of sizes has no move, no later size has.
    fn each_smallest(
        &mut self,
        sizes: RangeInclusive<u64>,
        listed: u64,
        mut attempt: impl FnMut(&mut Self, u64) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let (least, most) = sizes.into_inner();
        let cycle = self.period.filter(|period| period.saltus == 0);
        let repeating = cycle.map_or(u64::MAX, |cycle| cycle.preperiod.max(least));
        let one_round = cycle.map_or(u64::MAX, |cycle| repeating + cycle.period);
        let listed = listed.max(self.table.len());
        let (mut recurs, mut meter) = (false, self.budget.meter("splits", SPLIT_STEPS));
        for size in least..=most.min(listed) {
            if size == one_round && !recurs {
                return Ok(());
            }
            meter.tick(1)?;
            recurs |= attempt(self, size)? && size >= repeating;
        }
        self.exhaustive &= most <= listed;
        Ok(())
    }

    fn sum(&self, a: u64, b: u64) -> Option<u64> {
        Some(self.value(a)? ^ self.value(b)?)
    }

    fn value(&self, heap: u64) -> Option<u64> {
        self.table.value(heap, self.period)
    }
}

//! Finding the moves to a given value, from heaps far beyond the table too.

use std::ops::ControlFlow;

use outplay_budget::{Budget, Stop};

use crate::Period;
use crate::rule::{Kind, LEAVES_NONE, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO, Move, Rule};
use crate::table::Table;

/// Up to this size we try every smaller part of a split, whatever the period says.
const LISTED: u64 = 1 << 20;

/// The same for the two smaller parts of three.
const LISTED_OF_THREE: u64 = 1 << 10;

/// Why a search ended early: the visitor had enough, or else a limit was reached.
type Halt = Option<Stop>;

/// Is given the parts of each option that is found.
type Found<'a> = &'a mut dyn FnMut([u64; 3]) -> Result<(), Halt>;

/// One search among the options of a heap whose smaller heaps all have known values.
pub(crate) struct Options<'a> {
    table: &'a Table,
    period: Option<&'a Period>,
    budget: &'a Budget,
    /// Whether every option so far has been tried or ruled out.
    exhaustive: bool,
}

impl<'a> Options<'a> {
    pub(crate) fn new(table: &'a Table, period: Option<&'a Period>, budget: &'a Budget) -> Self {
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
    ) -> Result<bool, Stop> {
        let mut any = false;
        let searched = self.search(rule, heap, target, &mut |parts| {
            any = true;
            let taken = heap - parts.iter().sum::<u64>();
            visit(Move::new(taken, parts)).continue_value().ok_or(None)
        });
        match searched {
            Ok(()) if must_exist && !any => Err(Stop::out_of_reach(
                format!("found no move from heap {heap} to the value {target}"),
                "ask for the outcome alone with --outcome-only, or for a smaller heap",
            )),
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
                self.heaps_of(target, limit)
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
        let half = total / 2;
        // With no saltus, moving a period from one part to the other keeps the value.
        let cycle = self.period.filter(|period| period.saltus == 0);
        let repeating = cycle.map_or(u64::MAX, |cycle| cycle.preperiod.max(least));
        let one_round = cycle.map_or(u64::MAX, |cycle| repeating + cycle.period);
        let listed = match self.period {
            Some(period) if period.saltus > 0 => LISTED_OF_THREE.max(self.table.len()),
            _ => LISTED.max(self.table.len()) + least,
        };
        let mut recurs = false;
        for a in least..=half.min(listed) {
            if a == one_round && !recurs {
                return Ok(());
            }
            if a % LISTED == 0 {
                self.budget.check()?;
            }
            if self.sum(a, total - a) == Some(target) {
                recurs |= a >= repeating;
                found([0, a, total - a])?;
            }
        }
        self.exhaustive &= half <= listed;
        Ok(())
    }

    /// Finds three heaps with this `total` and the value `target`.
    fn triples(&mut self, total: u64, target: u64, found: Found) -> Result<(), Halt> {
        let listed = LISTED_OF_THREE.max(self.table.len());
        for a in 1..=listed.min(total / 3) {
            self.budget.check()?;
            let Some(own) = self.value(a) else { continue };
            self.pairs(total - a, a, target ^ own, &mut |[_, b, c]| found([a, b, c]))?;
        }
        self.exhaustive &= total / 3 <= listed;
        Ok(())
    }

    /// The heaps below `limit` that have the value `target`.
    fn heaps_of(&self, target: u64, limit: u64) -> impl Iterator<Item = u64> {
        let period = self.period.filter(|_| limit > self.table.len());
        let direct = period.map_or(limit, |period| period.preperiod);
        let early = (0..direct).filter(move |&heap| self.table.get(heap) == target);
        let late = period.into_iter().flat_map(move |period| {
            (period.preperiod..period.end()).filter_map(move |first| {
                let gain = target.checked_sub(self.table.get(first))?;
                let rounds =
                    gain.checked_div(period.saltus).filter(|_| gain % period.saltus == 0)?;
                rounds.checked_mul(period.period)?.checked_add(first).filter(|&heap| heap < limit)
            })
        });
        early.chain(late)
    }

    fn sum(&self, a: u64, b: u64) -> Option<u64> {
        Some(self.value(a)? ^ self.value(b)?)
    }

    fn value(&self, heap: u64) -> Option<u64> {
        self.table.value(heap, self.period)
    }
}

//! The Grundy values of one rule, computed on demand until a period takes over.

use std::fmt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use outplay_budget::{Budget, Stop};

use crate::options::Options;
use crate::period::{self, Period};
use crate::rule::{Kind, Move, Rule};
use crate::table::Table;
use crate::values::with_cells;

/// The heap at which we first look for a period.
const FIRST_LOOK: u64 = 1024;

/// How many values must bear a conjecture out before it answers for a heap.
const EVIDENCE: u64 = 8192;

/// How long we look for a period when the heap is out of reach and there is no timeout.
const PATIENCE: Duration = Duration::from_secs(5);

/// A heap is out of reach if computing up to it would take longer than this, or the timeout.
const HORIZON: Duration = Duration::from_secs(600);

/// The same, when there is a conjecture to answer instead.
const NEAR_HORIZON: Duration = Duration::from_secs(30);

/// How long a survey with no last heap goes on.
const SURVEY_TIME: Duration = Duration::from_secs(10);

/// The values of heaps 0, 1, 2, … under one [`Rule`].
pub struct Sequence {
    rule: Rule,
    pub(crate) misere: bool,
    pub(crate) table: Table,
    /// What the last look found.
    period: Option<Period>,
    /// How many values the last look saw.
    seen: u64,
    /// How many the next is to see. It is the same on every run, and so are the results.
    due: u64,
}

/// The value of a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    /// Its Grundy value.
    pub value: u64,
    /// False if it rests on a conjectured period.
    pub proved: bool,
}

/// What a search for a period found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The last heap that it looked at.
    pub computed: u64,
    /// The period, proved or conjectured.
    pub period: Option<Period>,
    /// The largest value up to that heap.
    pub largest: u64,
}

impl Sequence {
    /// The Grundy values of `rule`.
    pub fn new(rule: Rule) -> Self {
        Self::with_ending(rule, false)
    }

    /// The outcomes of a lone heap in misère play: 0 where it is lost and 1 where it is won, as
    /// it is with no move. There is no such sequence for a rule that splits heaps.
    pub fn misere(rule: Rule) -> Option<Self> {
        (!rule.splits()).then(|| Self::with_ending(rule, true))
    }

    pub(crate) fn with_ending(rule: Rule, misere: bool) -> Self {
        let table = Table::new(&rule, misere);
        Self { rule, misere, table, period: None, seen: 0, due: FIRST_LOOK + 1 }
    }

    /// The rule that it follows.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// How many values have been computed.
    pub fn count(&self) -> u64 {
        self.table.len()
    }

    /// The period that has been proved or conjectured so far.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// The value of `heap`: computed, or from a proved period, whichever comes first. A heap
    /// that is out of reach of both may be answered from a conjectured period.
    pub fn grundy(&mut self, heap: u64, budget: &Budget) -> Result<Known, Stop> {
        if !self.knows(heap) {
            self.approach(heap, budget)?;
        }
        let value = self.value(heap).ok_or_else(|| {
            let reason = format!("the value of heap {heap} does not fit in 64 bits");
            Stop::out_of_reach(reason, "ask for a smaller heap")
        })?;
        Ok(Known { value, proved: self.knows(heap) })
    }

    /// Visits the moves from `heap` to the value `target`, and says whether those were all.
    ///
    /// They were not if `visit` broke, or if a huge heap has too many to list.
    pub fn moves_to(
        &mut self,
        heap: u64,
        target: u64,
        budget: &Budget,
        visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> Result<bool, Stop> {
        let own = self.grundy(heap, budget)?.value;
        if own == target && !(self.misere && own == 1) {
            return Ok(true);
        }
        let must_exist = target < own && !self.misere;
        Options::new(&self.table, self.period.as_ref(), budget)
            .visit(&self.rule, heap, target, must_exist, visit)
    }

    /// Makes [`get`](Self::get) answer for every heap up to `last`.
    pub fn extend_to(&mut self, last: u64, budget: &Budget) -> Result<(), Stop> {
        while !self.knows(last) {
            if self.seen > 0 {
                self.table.fits(last.saturating_add(1), budget)?;
            }
            self.step(Some(last), budget)?;
        }
        Ok(())
    }

    /// The value of `heap`.
    ///
    /// # Panics
    /// If neither [`extend_to`](Self::extend_to) nor [`survey`](Self::survey) has reached it.
    pub fn get(&self, heap: u64) -> u64 {
        self.value(heap).filter(|_| self.knows(heap)).expect("the heap has been reached")
    }

    /// Looks for a period among the heaps up to `to`, or else for about ten seconds, and stops
    /// early at a proof. After a failure, [`so_far`](Self::so_far) tells what was learnt.
    pub fn survey(&mut self, to: Option<u64>, budget: &Budget) -> Result<Survey, Stop> {
        self.survey_with(to, budget, |_| Ok(()))
    }

    /// A [`survey`](Self::survey) that calls `pause` many times a second.
    pub fn survey_with(
        &mut self,
        to: Option<u64>,
        budget: &Budget,
        mut pause: impl FnMut(&Self) -> Result<(), Stop>,
    ) -> Result<Survey, Stop> {
        let count = to.map_or(u64::MAX, |last| last.saturating_add(1));
        let started = Instant::now();
        // Leave time for the last look, and for the answer to be written.
        let left = budget.timeout().map(|timeout| timeout.saturating_sub(budget.elapsed()));
        let time = left.map_or(SURVEY_TIME, |left| SURVEY_TIME.min(left.mul_f64(0.8)));
        while !self.is_proved() && (self.table.len() < count || self.due <= count) {
            match to {
                Some(_) if !self.may_repeat() || started.elapsed() > PATIENCE => {
                    self.table.fits(count, budget)?;
                }
                None if self.seen > 0 && started.elapsed() > time => break,
                _ => {}
            }
            match self.step(to, budget) {
                Err(Stop::Memory { .. }) if to.is_none() && self.seen > 0 => break,
                result => result?,
            }
            pause(self)?;
        }
        Ok(self.summary(count))
    }

    /// What the values that are already computed show.
    pub fn so_far(&mut self) -> Survey {
        self.summary(u64::MAX)
    }

    /// What the first `most` values show.
    fn summary(&mut self, most: u64) -> Survey {
        let available = if self.is_proved() { self.seen } else { self.table.len() };
        let count = available.min(most);
        if !self.is_proved() && count != self.seen {
            self.look(count);
        }
        let largest = self.table.values.largest(count as usize) as u64;
        Survey { computed: count.saturating_sub(1), period: self.period.clone(), largest }
    }

    /// Computes until `heap` is known, or out of reach with a conjecture to answer for it.
    fn approach(&mut self, heap: u64, budget: &Budget) -> Result<(), Stop> {
        let count = heap.saturating_add(1);
        if !self.may_repeat() {
            self.table.fits(count, budget)?;
        }
        let started = Instant::now();
        while !self.knows(heap) {
            let is_beyond = |horizon: Duration| {
                self.table.seconds_to(count) > budget.timeout().unwrap_or(horizon).as_secs_f64()
                    || self.table.fits(count, budget).is_err()
            };
            if self.period.is_some() && self.seen >= EVIDENCE && is_beyond(NEAR_HORIZON) {
                return Ok(());
            }
            if budget.timeout().is_none() && started.elapsed() > PATIENCE && is_beyond(HORIZON) {
                self.look(self.table.len());
                return if self.is_proved() { Ok(()) } else { Err(self.too_far(heap)) };
            }
            self.step(Some(heap), budget)?;
        }
        Ok(())
    }

    fn too_far(&self, heap: u64) -> Stop {
        let last = self.table.len() - 1;
        Stop::out_of_reach(
            format!("heap {heap} is too far to compute, and heaps 0 to {last} prove no period"),
            "ask for a smaller heap, or say how long to look for a period with --timeout",
        )
    }

    /// Computes for a moment toward heap `last`, and looks for a period if that is due.
    fn step(&mut self, last: Option<u64>, budget: &Budget) -> Result<(), Stop> {
        let total = last.map(|last| last.saturating_add(1));
        budget.report("heaps", self.table.len(), total)?;
        let count = total.map_or(self.due, |total| total.min(self.due));
        if self.table.len() < count {
            self.table.step(count, budget)?;
        }
        if count == self.due && self.table.len() >= count {
            self.look(count);
            self.due += self.due / 4;
        }
        Ok(())
    }

    /// Looks for a period in the first `count` values.
    fn look(&mut self, count: u64) {
        self.period = with_cells!(&self.table.values, cells => {
            period::find(&self.rule, self.misere, &cells[..count as usize])
        });
        self.seen = count;
    }

    fn may_repeat(&self) -> bool {
        self.rule.0 != Kind::Grundy
    }

    fn is_proved(&self) -> bool {
        self.period.as_ref().is_some_and(|period| period.proved)
    }

    /// Whether the value of `heap` has been computed, or follows from a proved period.
    pub fn knows(&self, heap: u64) -> bool {
        heap < self.table.len() || self.is_proved()
    }

    fn value(&self, heap: u64) -> Option<u64> {
        self.table.value(heap, self.period.as_ref())
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sequence")
            .field("rule", &self.rule)
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}

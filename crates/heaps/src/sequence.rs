//! The Grundy values of one rule, computed on demand until a period takes over.

use std::fmt;
use std::ops::ControlFlow;

use outplay_base::{BILLION, Budget, Cause, Error, Outlook, Setting, Steps, Task};

use crate::options::Options;
use crate::period::{self, Period};
use crate::rule::{Kind, Move, Rule};
use crate::table::HeapTable;
use crate::values::with_cells;

/// The heap at which we first look for a period.
const FIRST_LOOK: u64 = 1024;

/// How many values must bear a saltus out before it is offered as a conjecture.
const EVIDENCE: u64 = 8192;

/// After so many steps with no proof, a survey makes sure that its whole table would fit.
const CHECK_ROOM_AFTER: Steps = 5 * BILLION;

/// The values of heaps 0, 1, 2, … under one [`Rule`].
pub struct Sequence {
    rule: Rule,
    pub(crate) misere: bool,
    pub(crate) table: HeapTable,
    /// What the last look found.
    period: Option<Period>,
    /// How many values the last look saw.
    seen: u64,
    /// How many the next is to see. It is the same on every run, and so are the results.
    due: u64,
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
        let table = HeapTable::new(&rule, misere);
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

    /// The value of `heap`: computed, or from a proved period, whichever comes first.
    pub fn grundy(&mut self, heap: u64, budget: &Budget) -> Result<u64, Error> {
        self.extend_to(heap, budget)?;
        self.value(heap).ok_or_else(|| {
            let reason = format!("the value of heap {heap} does not fit in 64 bits");
            Error::out_of_reach(reason, "ask for a smaller heap")
        })
    }

    /// The value of `heap` by a period that is well borne out and not proved, if the heap's
    /// options agree: they have some smaller values, and none has this one.
    pub fn conjecture(&self, heap: u64, budget: &Budget) -> Result<Option<u64>, Error> {
        let Some(own) = self.value(heap).filter(|_| self.has_conjecture()) else { return Ok(None) };
        for target in [0, own / 2, own.saturating_sub(1), own] {
            let options = Options::new(&self.table, self.period.as_ref(), budget);
            let mut has_move = false;
            options.visit(&self.rule, heap, target, false, |_| {
                has_move = true;
                ControlFlow::Break(())
            })?;
            if has_move != (target < own) {
                return Ok(None);
            }
        }
        Ok(Some(own))
    }

    /// Whether its values could show a period that no theorem proves.
    pub fn may_have_conjecture(&self) -> bool {
        self.rule.most_parts() == 3
    }

    fn has_conjecture(&self) -> bool {
        self.period.as_ref().is_some_and(|period| !period.is_proved()) && self.seen >= EVIDENCE
    }

    /// Visits the moves from `heap` to the value `target`, and says whether those were all.
    ///
    /// They were not if `visit` broke, or if a huge heap has too many to list. The heap is
    /// computed first, unless there is a [`conjecture`](Self::conjecture) to go by.
    pub fn moves_to(
        &mut self,
        heap: u64,
        target: u64,
        budget: &Budget,
        visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> Result<bool, Error> {
        let conjectured = self.value(heap).filter(|_| self.has_conjecture());
        let own = conjectured.map_or_else(|| self.grundy(heap, budget), Ok)?;
        if own == target && !(self.misere && own == 1) {
            return Ok(true);
        }
        let must_exist = target < own && !self.misere;
        Options::new(&self.table, self.period.as_ref(), budget)
            .visit(&self.rule, heap, target, must_exist, visit)
    }

    /// Makes [`get`](Self::get) answer for every heap up to `last`.
    pub fn extend_to(&mut self, last: u64, budget: &Budget) -> Result<(), Error> {
        if self.knows(last) {
            return Ok(());
        }
        let count = last.saturating_add(1);
        if !self.may_repeat() {
            budget.foresee(self.table.least_steps_to(count))?;
            self.table.fits(count, budget)?;
        }
        let mut task = budget.task("heaps", count);
        while !self.knows(last) {
            let steps = self.step(count, budget)?;
            self.advance(&mut task, steps, count).map_err(|error| self.too_far(last, error))?;
        }
        Ok(())
    }

    /// Counts `steps` toward `count` values. No theorem proves a saltus that is only conjectured,
    /// so with one the work will not end early.
    fn advance(&self, task: &mut Task, steps: Steps, count: u64) -> Result<(), Error> {
        let rest = if self.is_proved() { 0 } else { self.table.steps_to(count) };
        let outlook = if self.has_conjecture() { Outlook::AtLeast } else { Outlook::About };
        task.advance_with(self.table.len(), steps, outlook(rest))
    }

    /// `error`, in the terms of a search for a period.
    fn too_far(&self, heap: u64, error: Error) -> Error {
        let unproved = format!("heaps 0 to {} prove no period", self.seen.saturating_sub(1));
        let error = match error.cause() {
            _ if !self.may_repeat() => return error,
            Cause::Exhausted(_) => {
                error.reworded(|_| format!("heap {heap} is too far to compute, and {unproved}"))
            }
            Cause::Timeout => error.reworded(|message| format!("{message}; {unproved}")),
            _ => return error,
        };
        let help = "ask for a smaller heap, or say how long to look for a period with {}";
        if self.has_conjecture() { error } else { error.advise(help, &[Setting::Timeout]) }
    }

    /// The value of `heap`.
    ///
    /// # Panics
    /// If neither [`extend_to`](Self::extend_to) nor [`survey`](Self::survey) has reached it.
    pub fn get(&self, heap: u64) -> u64 {
        self.value(heap).filter(|_| self.knows(heap)).expect("the heap has been reached")
    }

    /// Looks for a period among the heaps up to `to`, and stops early at a proof. After a
    /// failure, [`so_far`](Self::so_far) tells what was learnt.
    pub fn survey(&mut self, to: u64, budget: &Budget) -> Result<Survey, Error> {
        self.survey_with(Some(to), budget, |_| Ok(()))
    }

    /// A [`survey`](Self::survey) that calls `pause` after each stride. With no last heap, only a
    /// proof or a failure ends it.
    pub fn survey_with(
        &mut self,
        to: Option<u64>,
        budget: &Budget,
        mut pause: impl FnMut(&Self) -> Result<(), Error>,
    ) -> Result<Survey, Error> {
        let (count, start) = (to.map_or(u64::MAX, |last| last.saturating_add(1)), budget.spent());
        while !self.is_proved() && (self.table.len() < count || self.due <= count) {
            if to.is_some() && (!self.may_repeat() || budget.spent() - start > CHECK_ROOM_AFTER) {
                self.table.fits(count, budget)?;
            }
            budget.report("heaps", self.table.len(), to.map(|_| count))?;
            budget.count(self.step(count, budget)?);
            pause(self)?;
        }
        Ok(self.summary(count))
    }

    /// About the bytes that it holds.
    pub fn bytes(&self) -> u64 {
        self.table.bytes(self.count())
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

    /// Computes one stride toward `count` values, looks for a period if that is due, and gives the
    /// steps that it took.
    fn step(&mut self, count: u64, budget: &Budget) -> Result<Steps, Error> {
        let count = count.min(self.due);
        let steps = if self.table.len() < count { self.table.step(count, budget)? } else { 0 };
        if count == self.due && self.table.len() >= count {
            self.look(count);
            self.due += self.due / 4;
        }
        Ok(steps)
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
        self.period.as_ref().is_some_and(|period| period.is_proved())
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

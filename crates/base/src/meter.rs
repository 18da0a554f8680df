//! Counting in inner loops, where a look at the limits at each step would cost too much.

use crate::standing::Standing;
use crate::{Budget, Error, MILLION, Outlook, Steps};

/// The steps between two looks at the limits.
const STRIDE: Steps = MILLION;

/// A steady task trusts its forecast once it has taken this share of the open-ended allowance.
const TRUSTED_SHARE: u64 = 32;

/// Counts open-ended work, and now and then reports it and checks the limits.
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    unit: &'static str,
    cost: Steps,
    done: u64,
    /// How many of those stand for other work, and how many the budget has been charged for.
    other: u64,
    charged: u64,
    next_look: u64,
}

impl Meter {
    pub(crate) fn new(budget: Budget, unit: &'static str, cost: Steps) -> Self {
        Self { budget, unit, cost, done: 0, other: 0, charged: 0, next_look: STRIDE / cost.max(1) }
    }

    /// Counts so many more `units`. Fails at a limit.
    #[inline]
    pub fn tick(&mut self, units: u64) -> Result<(), Error> {
        self.done = self.done.saturating_add(units);
        if self.done < self.next_look { Ok(()) } else { self.look() }
    }

    /// Counts other work that takes as long as so many `units`, and is left out of the reports.
    #[inline]
    pub fn tick_other(&mut self, units: u64) -> Result<(), Error> {
        self.other += units;
        self.tick(units)
    }

    fn charge(&mut self) {
        self.budget.count((self.done - self.charged).saturating_mul(self.cost));
        self.charged = self.done;
    }

    #[cold]
    fn look(&mut self) -> Result<(), Error> {
        self.charge();
        self.next_look = self.done.saturating_add(STRIDE / self.cost.max(1));
        self.budget.report(self.unit, self.done - self.other, None)
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.done > self.charged {
            self.charge();
        }
    }
}

/// How much of a task was done when the run had taken so many steps.
#[derive(Clone, Copy, Debug)]
struct Mark {
    done: u64,
    spent: Steps,
}

/// Counts work of a known size, and forecasts its end. While that is within the allowance, none
/// of its steps count as open-ended.
#[derive(Debug)]
pub struct Task {
    budget: Budget,
    unit: &'static str,
    total: u64,
    /// The run's steps at the start, and the open-ended ones among them.
    spent_before: Steps,
    open_ended_before: Steps,
    /// The last two points at which its steps had doubled. The forecast goes by the rate since.
    marks: [Mark; 2],
    /// The steps after which a forecast beyond the allowance ends it.
    trusted_after: Steps,
}

impl Task {
    pub(crate) fn new(budget: Budget, unit: &'static str, total: u64) -> Self {
        let spent = budget.spent();
        Self {
            unit,
            total,
            spent_before: spent,
            open_ended_before: budget.open_ended_spent(),
            marks: [Mark { done: 0, spent }; 2],
            trusted_after: Steps::MAX,
            budget,
        }
    }

    /// For work that gets no cheaper as it goes on: it ends as soon as it is off course.
    #[must_use]
    pub fn steady(self) -> Self {
        let trusted_after = self.budget.left().open_ended.min(self.budget.usual().open_ended);
        Self { trusted_after: trusted_after / TRUSTED_SHARE, ..self }
    }

    /// Counts `steps` more, after which so many are `done`. Fails at a limit.
    pub fn advance(&mut self, done: u64, steps: Steps) -> Result<(), Error> {
        let now = Mark { done, spent: self.budget.spent() + steps };
        let taken = now.spent - self.spent_before;
        if taken > 2 * (self.marks[1].spent - self.spent_before) {
            self.marks = [self.marks[1], now];
        }
        let since = self.marks[0];
        let rate = (now.spent - since.spent) as f64 / done.saturating_sub(since.done).max(1) as f64;
        let rest = (rate * self.total.saturating_sub(done) as f64) as Steps;
        let is_trusted = taken >= self.trusted_after;
        self.advance_with(
            done,
            steps,
            if is_trusted { Outlook::AtLeast(rest) } else { Outlook::About(rest) },
        )
    }

    /// Like [`advance`](Self::advance), for work that knows the `outlook` of the rest.
    pub fn advance_with(&mut self, done: u64, steps: Steps, outlook: Outlook) -> Result<(), Error> {
        self.budget.count(steps);
        let is_on_course = outlook.steps().is_some_and(|rest| rest <= self.budget.left().total);
        if is_on_course {
            self.budget.excuse_after(self.open_ended_before);
        }
        let standing = Standing { unit: self.unit, done, total: Some(self.total), outlook };
        self.budget.stand(standing)?;
        match outlook {
            Outlook::AtLeast(_) if !is_on_course => Err(Standing::exhausted(Some(standing))),
            _ => Ok(()),
        }
    }
}

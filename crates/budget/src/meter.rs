//! Counting in inner loops, where reading the clock at each step would cost too much.

use crate::{Budget, Stop};

/// Steps between two looks at the clock.
const STRIDE: u64 = 1 << 14;

/// Counts work, and now and then reports it and checks the limits.
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    unit: &'static str,
    total: Option<u64>,
    done: u64,
    next_look: u64,
}

impl Meter {
    pub(crate) fn new(budget: Budget, unit: &'static str, total: Option<u64>) -> Self {
        Self { budget, unit, total, done: 0, next_look: STRIDE }
    }

    /// Counts `steps` more. Fails at a limit, or once the work [is hopeless](Budget::is_hopeless).
    #[inline]
    pub fn tick(&mut self, steps: u64) -> Result<(), Stop> {
        self.done = self.done.saturating_add(steps);
        if self.done < self.next_look { Ok(()) } else { self.look() }
    }

    /// Like [`tick`](Self::tick) for steps that took long, so it looks at the clock in any case.
    pub fn advance(&mut self, steps: u64) -> Result<(), Stop> {
        self.done = self.done.saturating_add(steps);
        self.look()
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        self.next_look = self.done.saturating_add(STRIDE);
        self.budget.report(self.unit, self.done, self.total)?;
        if self.budget.is_hopeless(self.done, self.total) {
            return Err(Stop::out_of_reach(
                format!("gave up after {} {}, with no end in sight", self.done, self.unit),
                "ask for less, or say how long to try with --timeout",
            ));
        }
        Ok(())
    }
}

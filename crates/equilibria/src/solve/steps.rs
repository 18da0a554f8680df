//! Counting steps that are each slow enough to be worth a look at the clock.

use outplay_budget::{Budget, Stop};

/// The steps of a search whose length is not known, and may be astronomical.
pub(super) struct Steps<'a> {
    budget: &'a Budget,
    unit: &'static str,
    done: u64,
}

impl<'a> Steps<'a> {
    pub(super) fn new(budget: &'a Budget, unit: &'static str) -> Self {
        Self { budget, unit, done: 0 }
    }

    /// Counts one more. Fails at a limit, or once the search [is hopeless](Budget::is_hopeless).
    pub(super) fn tick(&mut self) -> Result<(), Stop> {
        self.done += 1;
        self.budget.report(self.unit, self.done, None)?;
        match self.budget.is_hopeless(self.done, None) {
            false => Ok(()),
            true => Err(Stop::out_of_reach(
                format!("gave up after {} {}, with no end in sight", self.done, self.unit),
                "say how long to try with --timeout",
            )),
        }
    }
}

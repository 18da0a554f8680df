//! The planner as the judge of the games that expressions ask about.

use outplay_base::{Budget, Error};
use outplay_input::Layout;
use outplay_rules::{Judge, NewJudge, Setup};
use outplay_search::{Convention, Solution, Sum};

use crate::{POLICY, Planner};

/// What a program is run under. Its expressions rest on a conjecture only if that is allowed.
pub fn setup(
    files: Option<Layout>,
    convention: Convention,
    allows_conjecture: bool,
    budget: &Budget,
) -> Setup {
    let judge: NewJudge = match allows_conjecture {
        true => |convention, budget| Box::new(Planner::new(convention, true, budget)),
        false => |convention, budget| Box::new(Planner::new(convention, false, budget)),
    };
    Setup { files, methods: POLICY.methods, convention, judge, budget: budget.clone() }
}

impl Judge for Planner {
    fn judge(&mut self, sum: &Sum, needs_values: bool) -> Result<Solution, Error> {
        self.begin_answer();
        self.outcome_only(!needs_values);
        if needs_values {
            self.insist_on_values();
        }
        self.solve(sum, 0)
    }
}

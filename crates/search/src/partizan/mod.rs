//! Partizan sums in normal play, by their values.

mod known;
mod literal;
mod normal;
mod starred;
mod values;
mod winning;

use outplay_base::Budget;
use outplay_values::{Arena, Value};

pub use self::known::{Known, Summand};
pub use self::literal::Literal;
use self::starred::Starred;
pub(crate) use self::values::{MAX_OPTIONS, Values, too_wide};
use crate::{Error, Query, Solution, Sum};

/// What has been learnt about partizan sums.
pub(crate) struct Partizan {
    arena: Arena,
}

impl Partizan {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { arena: Arena::new(budget) }
    }

    pub(crate) fn solve(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        normal::solve(sum, &mut self.arena, query)
    }

    /// The value of a sum in normal play.
    pub(crate) fn value(&mut self, sum: &Sum, budget: &Budget) -> Result<Value, Error> {
        if let Some((_, part)) = sum.lone_part() {
            return part.value(budget);
        }
        let parts = sum.parts().map(|(_, part)| part);
        Starred::of_sum(parts, &mut self.arena, budget)?.joined(&mut self.arena)
    }
}

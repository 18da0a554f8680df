//! Partizan sums: by their values in normal play, and else by a search of the whole sum.

mod graph;
mod known;
mod literal;
mod misere;
mod normal;
mod starred;
mod values;
mod winning;

use outplay_base::{Budget, Setting};
use outplay_values::{Arena, ByPlayer, Value};

use self::graph::PartGraph;
pub use self::known::{Known, Summand};
pub use self::literal::Literal;
use self::misere::Misere;
use self::starred::Starred;
pub(crate) use self::values::Values;
pub use self::values::search_value;
use crate::{Basis, Convention, Error, Query, Solution, Sum, Technique, retrograde};

/// What has been learnt about partizan sums.
pub(crate) struct Partizan {
    arena: Arena,
    graph: PartGraph,
    misere: Misere,
}

impl Partizan {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            arena: Arena::new(budget),
            graph: PartGraph::new(budget),
            misere: Misere::new(budget),
        }
    }

    pub(crate) fn solve(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        let without_cycles = match query.convention {
            Convention::Normal => normal::solve(sum, &mut self.arena, query),
            Convention::Misere => self.misere.solve(sum, &mut self.graph, query),
            Convention::AntiSg => {
                Err(Error::input("Anti-SG play needs Grundy values, and this game is partizan")
                    .advise("use {} for play in which the last mover loses", &[Setting::Misere]))
            }
        };
        match without_cycles {
            Err(error) if error.is_cycle() => self.with_cycles(sum, query),
            solved => solved,
        }
    }

    /// The value of a sum in normal play.
    pub(crate) fn value(&mut self, sum: &Sum, budget: &Budget) -> Result<Value, Error> {
        if let Some((_, part)) = sum.lone_part() {
            return part.value(budget);
        }
        let parts = sum.parts().map(|(_, part)| part);
        Starred::of_sum(parts, &mut self.arena, budget)?.joined(&mut self.arena)
    }

    fn with_cycles(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        self.graph.has_cycle(sum)?;
        let starts = ByPlayer::try_from_fn(|player| {
            let found = retrograde::solve(sum, query.convention, Some(player), query)?;
            Ok::<_, Error>((found.starts[player], (found.moves, found.more_moves)))
        })?;
        Ok(Solution::partizan(starts, query.max_moves, Basis::Search(Technique::Retrograde)))
    }
}

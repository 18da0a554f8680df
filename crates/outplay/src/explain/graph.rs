//! The graph of a small impartial game, with the outcome of each position.

use outplay_search::{Convention, EITHER, GraphPosition, Outcome, Sum, Work, Working};

use super::{Explainer, NAME_WIDTH, name};
use crate::Error;
use crate::answer::{clipped, grundy};
use crate::play::moves::{self, Listed};

/// The most positions in a graph.
const MOST_POSITIONS: usize = 24;

/// The most moves from one position that are followed.
const FOLLOWED: Listed = Listed { per_part: 200, in_all: 200 };

impl Explainer<'_> {
    /// The graph of all that play can reach from `root`, or nothing if that is too much.
    pub(super) fn graph(&mut self, root: &Sum) -> Result<Vec<Working>, Error> {
        let budget = &self.session.budget;
        if root.parts().nth(MOST_POSITIONS).is_some() {
            return Ok(Vec::new());
        }
        // Two sums are one position if they differ in order, or in parts that have no move.
        let work = Work::new(budget);
        let live_parts = |sum: &Sum| {
            let mut live = Vec::new();
            for (_, part) in sum.parts() {
                live.extend((!moves::is_over(part, &work)?).then(|| part.clone()));
            }
            live.sort_by_cached_key(name);
            Ok::<_, Error>(live)
        };
        let (mut sums, mut keys) = (vec![root.clone()], vec![live_parts(root)?]);
        let mut options = Vec::new();
        while let Some(sum) = sums.get(options.len()).cloned() {
            let (found, is_all) = moves::first(&sum, EITHER, FOLLOWED, budget)?;
            let mut targets = Vec::new();
            for found in &found {
                let after = moves::after(&sum, found)?;
                let key = live_parts(&after)?;
                targets.push(keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                    sums.push(after);
                    keys.push(key);
                    keys.len() - 1
                }));
                if !is_all || sums.len() > MOST_POSITIONS {
                    return Ok(Vec::new());
                }
            }
            targets.sort_unstable();
            targets.dedup();
            options.push(targets);
        }
        if sums.len() == 1 {
            return Ok(Vec::new());
        }
        let mut positions = Vec::new();
        for (sum, options) in sums.iter().zip(options) {
            let Some(solution) = self.solved(sum)? else { return Ok(Vec::new()) };
            let position = clipped(&sum.to_string(), NAME_WIDTH);
            positions.push(GraphPosition::new(
                position,
                solution.outcome(),
                grundy(&solution),
                options,
            ));
        }
        let end = match self.session.settings.convention {
            _ if root.check_endings()? => "The rules decide the endings.",
            Convention::Normal => "A position with no move is P.",
            _ => "A position with no move is N.",
        };
        let has_draws = positions.iter().any(|found| found.outcome == Outcome::D);
        let draws = if has_draws {
            " What is then left is D, a draw: play goes on for ever, or ends in a draw."
        } else {
            ""
        };
        let rule = format!(
            "The player to move wins an N position, and loses a P position. {end} Any other is N if it has a move to a P, and P if all its moves lead to N.{draws}"
        );
        Ok(vec![Working::text(rule), Working::Graph { positions }])
    }
}

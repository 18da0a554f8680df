//! How large a search would be, from one short walk down its longest line of play.

use outplay_base::{Budget, Steps};
use outplay_patterns::Probe;
use outplay_search::{Part, Player, Work};

use super::call;
use super::template::natural;
use crate::interpret::Interpreter;
use crate::node::Node;
use crate::ruleset::Rules;

/// The moves of the walk, and the options from which each is chosen.
const WALK: u32 = 48;
const SAMPLE: u64 = 16;

/// No search spends fewer steps on a position.
const POSITION_STEPS: f64 = 16.0;

fn numbers(node: &Node) -> Vec<u128> {
    let Node::Call(_, arguments) = node else { return Vec::new() };
    arguments.iter().map(|value| natural(value).unwrap_or(0).into()).collect()
}

/// About the least steps in which a search solves `part`, or 0 if that cannot be told.
///
/// The walk takes the moves that shrink the position least. If it does not end, the line goes on
/// until the first argument runs out at that rate, and its positions have about half as many turns
/// of their loops as the narrowest one met.
pub fn least_steps(part: &Part, budget: &Budget) -> Steps {
    let Some((game, first)) = call(part) else { return 0 };
    let (mut line, mut turns) = (vec![first.clone()], Vec::new());
    for _ in 0..WALK {
        let (next, width) = game.rules().largest_option(&line, budget);
        turns.push(width);
        line.extend(next);
        if line.len() == turns.len() {
            return turns.into_iter().fold(0.0, f64::max) as Steps;
        }
    }
    // The first moves may only open play.
    let [from, to] = [line.len() / 2, line.len() - 1].map(|place| numbers(&line[place]));
    let moves = (line.len() - 1 - line.len() / 2) as f64;
    let shrunk = from.iter().zip(&to).filter(|(from, to)| from > to);
    let length =
        shrunk.map(|(&from, &to)| moves * from as f64 / (from - to) as f64).reduce(f64::min);
    let narrowest = turns.iter().copied().fold(f64::INFINITY, f64::min);
    let along = length.unwrap_or(0.0) * POSITION_STEPS.max(narrowest / 2.0);
    turns.into_iter().fold(along, f64::max) as Steps
}

impl Rules {
    /// The largest part of a sampled option of the last position of `line` that is not on it, and
    /// the turns of that position's loops. A heap that the kernel solves counts as an end.
    fn largest_option(&self, line: &[Node], budget: &Budget) -> (Option<Node>, f64) {
        let (mut parts, mut turns) = (Vec::new(), 0.0);
        if let Some(node @ Node::Call(id, arguments)) = line.last()
            && !self.is_known_heap(*id, arguments)
        {
            for &player in &Player::BOTH[..1 + usize::from(self.is_partizan(node))] {
                let (work, probe) =
                    (Work::new(budget), Probe { player, quota: SAMPLE, ..Probe::default() });
                let visit = &mut |to: Vec<Node>, _| parts.extend(to);
                turns += Interpreter::new(self, &work).sample((*id, arguments), probe, visit).turns;
            }
        }
        let fresh = parts.into_iter().filter(|part| !line.contains(part));
        (fresh.max_by_key(|part| numbers(part).iter().sum::<u128>()), turns)
    }
}

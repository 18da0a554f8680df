//! How large a search would be, from one short walk down its longest line of play.

use outplay_base::{Budget, Steps};
use outplay_patterns::Probe;
use outplay_prover::natural;
use outplay_search::{Part, Player, Work};

use super::call;
use super::constants::{constants, expressions_of};
use crate::engine::Engine;
use outplay_notation::Interpreter;
use outplay_notation::Node;
use outplay_notation::{Bulky, Nested, Value};

/// The moves of the walk, and the options from which each is chosen.
const WALK: u32 = 48;
const SAMPLE: u64 = 16;

/// How many of the numbers that the rules name, and how far from the walk, are looked at for an end.
const NAMED: usize = 16;
const FARTHEST: i128 = 1 << 62;

/// No search spends fewer steps on a position.
const POSITION_STEPS: f64 = 16.0;

fn numbers(node: &Node) -> Vec<i128> {
    let Node::Call(_, arguments) = node else { return Vec::new() };
    arguments.iter().map(|value| natural(value).unwrap_or(0).into()).collect()
}

/// About the least steps in which a search solves `part`, or 0 if that cannot be told.
///
/// The walk takes the moves that shrink the position least. If it does not end, the line goes on
/// at that rate until an argument runs out or the rules cut it short, and its positions have about
/// half as many turns of their loops as the narrowest one met.
pub fn least_steps(part: &Part, budget: &Budget) -> Steps {
    let Some((game, first)) = call(part) else { return 0 };
    let (mut line, mut turns) = (vec![first.clone()], Vec::new());
    for _ in 0..WALK {
        let (next, width) = game.rules().engine.largest_option(&line, budget);
        turns.push(width);
        line.extend(next);
        if line.len() == turns.len() {
            return turns.into_iter().fold(0.0, f64::max) as Steps;
        }
    }
    // The first moves may only open play.
    let stretch = &line[line.len() / 2..];
    let repeats = game.rules().engine.repeats(&stretch[0], &stretch[stretch.len() - 1], budget);
    let length = repeats.map(|repeats| repeats * (stretch.len() - 1) as f64);
    let narrowest = turns.iter().copied().fold(f64::INFINITY, f64::min);
    let along = length.unwrap_or(0.0) * POSITION_STEPS.max(narrowest / 2.0);
    turns.into_iter().fold(along, f64::max) as Steps
}

/// About how many moves play from `part` could last, if its numbers and items went on shrinking as
/// they do in a short walk. The rules may well end it sooner.
pub fn longest_play(part: &Part, budget: &Budget) -> f64 {
    let Some((game, first)) = call(part) else { return 0.0 };
    let mut line = vec![first.clone()];
    for _ in 0..WALK / 8 {
        let Some(next) = game.rules().engine.largest_option(&line, budget).0 else { return 0.0 };
        line.push(next);
    }
    let [before, after] = [&line[1], &line[line.len() - 1]].map(total);
    if after < before {
        (line.len() - 2) as f64 * after as f64 / (before - after) as f64
    } else {
        0.0
    }
}

/// How many items the lists of `part` hold, without those that no move changes.
pub fn changing_items(part: &Part) -> u64 {
    let Some((game, Node::Call(id, arguments))) = call(part) else { return 0 };
    let parameters = game.rules().notation().parameters();
    let changing =
        arguments.iter().enumerate().filter(|(slot, _)| !parameters.contains(&(*id, *slot)));
    changing.map(|(_, value)| u64::from(value.bulk().items)).sum()
}

/// The sum of the numbers in `node`, with those in its lists.
fn total(node: &Node) -> i128 {
    fn within(values: &[Value]) -> i128 {
        let own = |value: &Value| match value {
            Value::List(items) => within(items),
            _ => natural(value).unwrap_or(0).into(),
        };
        values.iter().map(own).sum()
    }
    if let Node::Call(_, arguments) = node { within(arguments) } else { 0 }
}

impl Engine {
    /// How many times a line of play can change its position as it did `from` one `to` another,
    /// if that shrinks an argument.
    ///
    /// The rules may cut it short. That is looked for at doubling distances, around the numbers
    /// that they name, and at the next multiple of each.
    pub(crate) fn repeats(&self, from: &Node, to: &Node, budget: &Budget) -> Option<f64> {
        let Node::Call(id, arguments) = to else { return None };
        let last = numbers(to);
        let drops = Vec::from_iter(numbers(from).iter().zip(&last).map(|(from, to)| from - to));
        let lasts = |axis: usize| last[axis] as f64 / drops[axis] as f64;
        let shrinking = (0..drops.len()).filter(|&axis| drops[axis] > 0);
        let axis = shrinking.min_by(|&a, &b| lasts(a).total_cmp(&lasts(b)))?;
        let (size, drop) = (last[axis], drops[axis]);

        let named = constants(
            &self.rules,
            expressions_of(&self.rules, *id).collect(),
            arguments.to_vec(),
            budget,
        );
        let named = named.into_iter().rev().map(i128::from).filter(|n| (drop..size).contains(n));
        let around = |number: i128| [-1, 0, 1].map(|step| size - number + step);
        let mut distances = Vec::from_iter((0..u64::BITS - 1).map(|doublings| drop << doublings));
        for number in named.take(NAMED) {
            distances.extend(around(number).into_iter().chain(around(size - size % number)));
        }
        distances.retain(|distance| (1..size.min(FARTHEST)).contains(distance));
        distances.sort_unstable();
        distances.dedup();

        let is_cut_short = |&distance: &i128| {
            let mut moved = arguments.to_vec();
            for (place, change) in drops.iter().enumerate().filter(|(_, change)| **change != 0) {
                moved[place] = Value::Int((last[place] - change * distance / drop).max(0));
            }
            let moved = Node::Call(*id, Nested::new(moved).expect("it is as large as before"));
            let next = self.largest_option(&[moved], budget).0;
            let goes_on = |&left: &i128| 2 * left > size - distance;
            !next.is_some_and(|next| numbers(&next).iter().any(goes_on))
        };
        Some(1.0 + distances.into_iter().find(is_cut_short).unwrap_or(size) as f64 / drop as f64)
    }

    /// The largest part of a sampled option of the last position of `line` that is not on it, and
    /// the turns of that position's loops. A heap that the kernel solves counts as an end.
    fn largest_option(&self, line: &[Node], budget: &Budget) -> (Option<Node>, f64) {
        let (mut parts, mut turns) = (Vec::new(), 0.0);
        if let Some(node @ Node::Call(id, arguments)) = line.last()
            && !self.is_known_heap(node)
        {
            for &player in &Player::BOTH[..1 + usize::from(self.rules.is_partizan(node))] {
                let work = Work::new(budget);
                let probe = Probe { player, quota: SAMPLE, ..Probe::default() };
                let visit = &mut |to: Vec<Node>, _, _| parts.extend(to);
                turns += Interpreter::new(&self.rules, &work)
                    .sample((*id, arguments), probe, visit)
                    .turns;
            }
        }
        let fresh = parts.into_iter().filter(|part| !line.contains(part));
        (fresh.max_by_key(total), turns)
    }
}

//! Retrograde analysis of a whole sum, for play with cycles where no theory of values applies.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use crate::finished;
use crate::listing::Listing;
use crate::options::STORING_STEPS;
use crate::solver::Query;
use crate::{
    Adjacency, Basis, Convention, EITHER, Error, Options, Outcome, Part, Player, Solution, Sum,
    Technique, Work,
};

/// Numbers things in the order in which they are met.
struct Numbering<T> {
    numbers: HashMap<T, u32>,
    items: Vec<T>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self { numbers: HashMap::default(), items: Vec::new() }
    }

    fn number(&mut self, item: &T) -> u32 {
        self.numbers.get(item).copied().unwrap_or_else(|| {
            self.numbers.insert(item.clone(), self.items.len() as u32);
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }
}

/// Whose turn it is, unless the game is impartial, and the numbers of the parts in order.
type State = (Option<Player>, Box<[u32]>);

/// The state after the part at `index` has become `to`.
fn after((turn, parts): &State, index: usize, to: impl Iterator<Item = u32>) -> State {
    let mut parts =
        Vec::from_iter(parts[..index].iter().chain(&parts[index + 1..]).copied().chain(to));
    parts.sort_unstable();
    (turn.map(Player::opponent), parts.into())
}

/// How `starter` fares: the outcome is `Next` for a win and `Previous` for a loss. The moves
/// listed are those that win soonest, since others may go round a cycle for ever.
pub(crate) fn solve(
    sum: &Sum,
    convention: Convention,
    starter: Option<Player>,
    query: &Query,
) -> Result<Solution, Error> {
    let work = Work::new(&query.budget);
    let mut claim = query.budget.claim("the graph of positions");
    let (mut parts, mut states) = (Numbering::new(), Numbering::new());
    let root: State = (starter, sum.parts().map(|(_, part)| parts.number(part)).collect());
    states.number(&root);

    let mut graph = Adjacency::default();
    while let Some(state) = states.items.get(graph.nodes()).cloned() {
        query.budget.count(2 * STORING_STEPS);
        let (player, mut followers) = (state.0.unwrap_or(EITHER), Vec::new());
        for (index, &part) in state.1.iter().enumerate() {
            let part: Part = parts.items[part as usize].clone();
            finished(Options::each(
                &work,
                |out| part.options(player, out),
                |to, _| {
                    let next = after(&state, index, to.iter().map(|part| parts.number(part)));
                    let known = states.items.len() as u32;
                    followers.push(states.number(&next));
                    let new = u64::from(followers.last() == Some(&known));
                    Ok(claim.grow(16 + new * (160 + 2 * size_of_val(&*next.1) as u64))?)
                },
            ))?;
        }
        graph.push(followers);
    }

    let ends = decide(&graph, convention != Convention::Normal);
    let outcome = ends[0].map_or(Outcome::D, |(wins, _)| Outcome::first_wins(wins));
    let mut solution = Solution::impartial(outcome, Basis::Search(Technique::Retrograde));
    let Some((true, length)) = ends[0] else { return Ok(solution) };
    (solution.moves, solution.more_moves) =
        Listing::gather(query.max_moves, &query.budget, |listing, work| {
            sum.parts().enumerate().try_for_each(|(index, (place, part))| {
                let player = starter.unwrap_or(EITHER);
                Options::each(
                    work,
                    |out| part.options(player, out),
                    |to, text| {
                        let next = after(&root, index, to.iter().map(|part| parts.number(part)));
                        match ends[states.number(&next) as usize] {
                            Some((false, rest)) if rest < length => {
                                listing.add(place, Some(to), text, work)?;
                            }
                            Some((false, _)) => listing.omit(),
                            _ => {}
                        }
                        Ok(())
                    },
                )
            })
        })?;
    Ok(solution)
}

/// For each node, whether the player to move wins and in how many moves, or `None` for a draw.
fn decide(graph: &Adjacency, stuck_wins: bool) -> Vec<Option<(bool, u32)>> {
    let nodes = 0..graph.nodes() as u32;
    let sources = graph.reversed();
    let mut hopes = Vec::from_iter(nodes.clone().map(|node| graph[node].len()));
    let mut ends =
        Vec::from_iter(hopes.iter().map(|&moves| (moves == 0).then_some((stuck_wins, 0))));
    let mut queue = VecDeque::from_iter(nodes.filter(|&node| graph[node].is_empty()));
    while let Some(node) = queue.pop_front() {
        let (wins, length) = ends[node as usize].expect("only decided nodes are queued");
        for &source in &sources[node] {
            let at = source as usize;
            hopes[at] -= 1;
            if ends[at].is_none() && (!wins || hopes[at] == 0) {
                ends[at] = Some((!wins, length + 1));
                queue.push_back(source);
            }
        }
    }
    ends
}

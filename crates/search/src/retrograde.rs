//! Retrograde analysis: who wins each position of a graph with cycles, and how soon.
//!
//! It works back from the ends. A position is won once one option is lost, and lost once all are
//! won; what is never decided is drawn. It takes time and memory linear in the moves.

use std::hash::Hash;

use foldhash::HashMap;
use outplay_base::Budget;

use crate::graph::{Fresh, ListOptions, PositionGraph};
use crate::{Adjacency, BATCH, Error, Fate, preload};

/// The steps that one move takes, to be turned round and followed back.
const MOVE_STEPS: u64 = 12;

/// How play ends for the player to move, if the winner hurries and the loser stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct End(
    /// With [`DECIDED`], twice the moves to go, plus 1 for a win. Without it, how many options are
    /// not known to be won.
    u32,
);

const DECIDED: u32 = 1 << 31;

impl End {
    /// The end of a position in which play is over.
    pub fn now(fate: Fate) -> Self {
        Self(if fate == Fate::Draw { 0 } else { DECIDED | u32::from(fate == Fate::Win) })
    }

    /// Who wins.
    pub fn fate(self) -> Fate {
        if self.0 < DECIDED { Fate::Draw } else { Fate::wins(self.0 & 1 == 1) }
    }

    /// The moves to go, unless it is a draw.
    pub(crate) fn length(self) -> Option<u32> {
        self.0.checked_sub(DECIDED).map(|bits| bits / 2)
    }
}

/// The end of each node of `graph`, given those of the `known` nodes, which have no option.
pub fn decide(
    graph: Adjacency,
    mut known: Vec<(End, u32)>,
    budget: &Budget,
) -> Result<Vec<End>, Error> {
    let mut meter = budget.meter("moves", MOVE_STEPS);
    let sources = graph.reversed();
    let degree = |node: u32| End(graph[node].len() as u32);
    let mut ends = Vec::from_iter((0..graph.nodes() as u32).map(degree));
    drop(graph);
    known.retain(|(end, _)| end.fate() != Fate::Draw);
    known.sort_by_key(|(end, _)| end.length());
    known.iter().for_each(|&(end, node)| ends[node as usize] = end);

    let mut known = known.into_iter().peekable();
    let (mut level, mut next) = (Vec::new(), Vec::new());
    while let Some(end) =
        level.first().map(|&node| ends[node as usize]).or(known.peek().map(|k| k.0))
    {
        let joining = std::iter::from_fn(|| known.next_if(|next| next.0.length() == end.length()));
        level.extend(joining.map(|(_, node)| node));
        for batch in level.chunks(BATCH / 4) {
            sources.preload(batch);
            let all = batch.iter().flat_map(|&node| &sources[node]);
            preload(all.map(|&source| ends[source as usize].0));
            for &node in batch {
                let End(own) = ends[node as usize];
                meter.tick(1 + sources[node].len() as u64)?;
                for &source in &sources[node] {
                    let End(theirs) = &mut ends[source as usize];
                    if *theirs < DECIDED {
                        *theirs = if own & 1 == 0 { 0 } else { *theirs - 1 };
                        if *theirs == 0 {
                            *theirs = (own + 2) ^ 1;
                            next.push(source);
                        }
                    }
                }
            }
        }
        level.clear();
        std::mem::swap(&mut level, &mut next);
    }
    Ok(ends)
}

/// The ends of all states that can be reached from those asked about so far.
pub(crate) struct Retrograde<S> {
    graph: PositionGraph<S>,
    ends: Vec<End>,
    /// The fate of a player who has no move.
    stuck: Fate,
    budget: Budget,
}

impl<S: Clone + Eq + Hash> Retrograde<S> {
    pub(crate) fn new(stuck: Fate, budget: &Budget) -> Self {
        Self { graph: PositionGraph::new(budget), ends: Vec::new(), stuck, budget: budget.clone() }
    }

    /// The end of `root`. `list` gives a state's options, each one state or none, and tells the
    /// bytes that it holds on the heap and the ending that it is, if any.
    pub(crate) fn solve(
        &mut self,
        root: &S,
        list: ListOptions<'_, S, (usize, Option<Fate>)>,
    ) -> Result<End, Error> {
        if self.graph.number(root).is_none() {
            let (mut endings, mut node) = (HashMap::default(), self.ends.len() as u32);
            let fresh = self.graph.explore(root, &mut |state, add| {
                let (bytes, ending) = list(state, add)?;
                endings.extend(ending.map(|fate| (node, fate)));
                node += 1;
                Ok(bytes)
            });
            let decided = fresh.and_then(|fresh| self.decide(fresh, &endings));
            decided.inspect_err(|_| self.graph.forget(self.ends.len()))?;
        }
        Ok(self.ends[self.graph.number(root).expect("it was explored") as usize])
    }

    fn decide(&mut self, fresh: Fresh, endings: &HashMap<u32, Fate>) -> Result<(), Error> {
        let (first, count) = (fresh.nodes.start, fresh.nodes.len());
        let (mut graph, mut known) = (Adjacency::default(), Vec::new());
        // Each end that an option outside the fresh states has becomes one more node.
        let mut outside = HashMap::<End, u32>::default();
        for node in fresh.nodes.clone() {
            graph.push(fresh.options(node).map(|option| {
                let end = match *option {
                    [to] if to >= first => return to - first,
                    [to] => self.ends[to as usize],
                    _ => End::now(self.stuck),
                };
                let next = (count + outside.len()) as u32;
                *outside.entry(end).or_insert(next)
            }));
            if graph[node - first].is_empty() {
                let fate = endings.get(&node).copied().unwrap_or(self.stuck);
                known.push((End::now(fate), node - first));
            }
        }
        drop(fresh);
        outside.iter().for_each(|_| graph.push([]));
        known.extend(outside);
        self.ends.extend(&decide(graph, known, &self.budget)?[..count]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rounds of the definition, each of which decides the positions that end one move later.
    fn by_rounds(options: &[Vec<u32>], stuck: Fate) -> Vec<(Fate, Option<u32>)> {
        let mut ends = vec![(Fate::Draw, None); options.len()];
        for round in 0..=options.len() as u32 {
            let fates = |node: usize| options[node].iter().map(|&to| ends[to as usize].0);
            let next = |node: usize| match ends[node] {
                (Fate::Draw, _) if options[node].is_empty() => (stuck, Some(0)),
                (Fate::Draw, _) if fates(node).any(|f| f == Fate::Loss) => (Fate::Win, Some(round)),
                (Fate::Draw, _) if fates(node).all(|f| f == Fate::Win) => (Fate::Loss, Some(round)),
                known => known,
            };
            ends = (0..options.len()).map(next).collect();
        }
        ends
    }

    #[test]
    fn ends_found_piece_by_piece_are_those_of_the_definition() {
        let mut rng = fastrand::Rng::with_seed(5);
        for round in 0..600 {
            let (nodes, stuck) = (2 + round % 17, Fate::wins(round % 2 == 0));
            let mut row = |_| Vec::from_iter((0..rng.u32(..3)).map(|_| rng.u32(..nodes)));
            let options = Vec::from_iter((0..nodes).map(&mut row));
            let mut search = Retrograde::new(stuck, &Budget::default());
            let found = (0..nodes).map(|root| {
                let end = search.solve(&root, &mut |&node, add| {
                    options[node as usize].iter().for_each(|&to| add(&[to]).unwrap());
                    Ok((0, None))
                });
                end.map(|end| (end.fate(), end.length())).unwrap()
            });
            assert_eq!(Vec::from_iter(found), by_rounds(&options, stuck), "{options:?}");
        }
    }
}

//! Col and Snort with the painted vertices gone: each blank one is open to one player or both.

use std::sync::Arc;

use outplay_search::{
    Adjacency, Flow, Interrupt, Known, Options, Player, Ruleset, Summand, Theorems, Traits,
};
use outplay_values::{ByPlayer, Id};

const CLOSED: ByPlayer<bool> = ByPlayer([false; 2]);

/// Rounds in which each vertex learns of its neighbours, before the vertices are put in order.
const ROUNDS: usize = 3;

/// A graph, and who may paint each of its vertices.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tinted {
    open: Box<[ByPlayer<bool>]>,
    edges: Arc<[[u32; 2]]>,
}

impl Tinted {
    pub(super) fn blank(vertices: usize, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        Self { open: vec![ByPlayer([true; 2]); vertices].into(), edges: edges.collect() }
    }

    pub(super) fn open_to(&self, player: Player) -> impl Iterator<Item = u32> {
        (0..).zip(&self.open).filter_map(move |(vertex, open)| open[player].then_some(vertex))
    }
}

/// The game on tinted graphs.
pub(super) struct Tints {
    /// Whether a painted vertex bars its own colour from its neighbours, or the other one.
    pub(super) bars_own_colour: bool,
}

impl Tints {
    fn barred_by(&self, player: Player) -> Player {
        if self.bars_own_colour { player } else { !player }
    }

    /// Paints each vertex to which `colour` gives a player.
    pub(super) fn paint(&self, tinted: &mut Tinted, colour: impl Fn(u32) -> Option<Player>) {
        for (vertex, neighbour) in tinted.edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
            if let Some(player) = colour(vertex) {
                tinted.open[neighbour as usize][self.barred_by(player)] = false;
            }
        }
        let vertices = (0..).zip(&mut tinted.open);
        vertices
            .filter(|(vertex, _)| colour(*vertex).is_some())
            .for_each(|(_, open)| *open = CLOSED);
    }

    /// The neighbours of each vertex whose painting can still bar it.
    fn rivals(&self, Tinted { open, edges }: &Tinted) -> Adjacency {
        let matters = |&&[a, b]: &&[u32; 2]| {
            let bars =
                |player| open[a as usize][player] && open[b as usize][self.barred_by(player)];
            Player::BOTH.into_iter().any(bars)
        };
        Adjacency::new(
            open.len(),
            edges.iter().filter(matters).flat_map(|&[a, b]| [(a, b), (b, a)]),
        )
    }
}

/// For each vertex, a number that depends only on what the graph looks like from there.
fn fingerprints(open: &[ByPlayer<bool>], rivals: &Adjacency) -> Vec<u64> {
    let mixed = |x: u64| (x ^ x >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
    let tint =
        |&ByPlayer([left, right]): &ByPlayer<bool>| 1 + u64::from(left) + 2 * u64::from(right);
    (0..ROUNDS).fold(open.iter().map(tint).collect(), |prints: Vec<u64>, _| {
        let around =
            |vertex: u32| rivals[vertex].iter().map(|&rival| mixed(prints[rival as usize]));
        let next = |(vertex, &own): (u32, &u64)| mixed(around(vertex).fold(own, u64::wrapping_add));
        (0..).zip(&prints).map(next).collect()
    })
}

impl Ruleset for Tints {
    type Position = Tinted;

    fn name(&self, _: &Tinted) -> &str {
        if self.bars_own_colour { "col" } else { "snort" }
    }

    fn options(&self, tinted: &Tinted, player: Player, out: &mut Options<'_, Tinted>) -> Flow {
        tinted.open_to(player).try_for_each(|chosen| {
            out.work().spend(tinted.edges.len() as u64)?;
            let mut after = tinted.clone();
            self.paint(&mut after, |vertex| (vertex == chosen).then_some(player));
            out.add(&[after], |_| String::new())
        })
    }

    fn write(&self, _: &[Tinted]) -> String {
        unreachable!("a tinted graph is only valued")
    }

    fn traits(&self, _: &Tinted) -> Traits {
        Traits { partizan: true, ..Traits::default() }
    }

    fn heap_bytes(&self, tinted: &Tinted) -> usize {
        size_of_val(&*tinted.open) + size_of_val(&*tinted.edges) + 48
    }

    fn theorems(&self) -> &impl Theorems<Tinted> {
        self
    }
}

impl Theorems<Tinted> for Tints {
    /// The components, each numbered breadth first in the order of the fingerprints. Graphs that
    /// are alike then mostly become equal, and those that do not only cost time.
    fn summands(&self, tinted: &Tinted, out: &mut Vec<Summand<Tinted>>) {
        let rivals = self.rivals(tinted);
        let prints = fingerprints(&tinted.open, &rivals);
        let rank = |&vertex: &u32| (rivals[vertex].len(), prints[vertex as usize]);
        let mut roots =
            Vec::from_iter((0..prints.len() as u32).filter(|&v| tinted.open[v as usize] != CLOSED));
        roots.sort_unstable_by_key(rank);
        let mut places: Vec<Option<u32>> = vec![None; prints.len()];
        let (mut order, mut edges, mut near) = (Vec::new(), Vec::new(), Vec::new());
        for root in roots {
            if places[root as usize].is_some() {
                continue;
            }
            places[root as usize] = Some(0);
            order.push(root);
            for place in 0.. {
                let Some(&vertex) = order.get(place as usize) else { break };
                near.extend(&rivals[vertex]);
                near.sort_unstable_by_key(rank);
                for rival in near.drain(..) {
                    let other = *places[rival as usize].get_or_insert_with(|| {
                        order.push(rival);
                        order.len() as u32 - 1
                    });
                    edges.extend((place < other).then_some([place, other]));
                }
            }
            edges.sort_unstable();
            let open = order.drain(..).map(|vertex| tinted.open[vertex as usize]).collect();
            out.push(Tinted { open, edges: edges.drain(..).collect() }.into());
        }
    }

    /// Of a component and its negative, only the lesser is searched.
    fn value(&self, tinted: &Tinted, known: &mut Known<Tinted>) -> Result<Option<Id>, Interrupt> {
        let open = tinted.open.iter().map(|open| open.swapped()).collect();
        let mut negative = Vec::new();
        self.summands(&Tinted { open, ..tinted.clone() }, &mut negative);
        let twin = negative.pop().filter(|twin| twin.position < *tinted);
        twin.map(|twin| known.sum([Summand { negated: true, ..twin }])).transpose()
    }
}

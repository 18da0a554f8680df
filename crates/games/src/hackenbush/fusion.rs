//! The value of a green drawing, from a spanning tree.
//!
//! By the *fusion principle* the nodes of a cycle may be merged, which turns each of its edges
//! into a loop, worth 1. What is left is a tree of bridges, and by the *colon principle* a bridge
//! under a drawing of value `v` is worth `v + 1`.
//!
//! Bridges are found as in Tarjan's "A note on finding the bridges of a graph" (1974): an edge of
//! the tree is one if no other edge leaves the subtree above it. That takes a few passes over
//! arrays. A depth-first search would wait for memory at each step, and be slower by the edge on
//! a large drawing than on a small one.

use outplay_base::{Budget, Claim, Error};
use outplay_search::{BATCH, preload};

const GROUND: u32 = 0;

/// The rank of a node that has no way to the ground.
const FALLEN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Node {
    /// Its parent, and the edge to that. Until it is plucked, the xor of all that it has in the tree.
    parent: u32,
    stem: u32,
    /// The edges of the tree that it still has.
    degree: u32,
    /// The nodes above it in its subtree.
    above: u32,
    /// Its place in a preorder of the tree, so that its subtree has the next places.
    rank: u32,
    /// The least and the greatest rank that its subtree has or has an edge to.
    low: u32,
    high: u32,
    /// The value of its subtree, with each edge on a cycle as a loop.
    value: u32,
}

impl Node {
    fn holds(&self, rank: u32) -> bool {
        rank.wrapping_sub(self.rank) <= self.above
    }

    fn is_on_bridge(&self) -> bool {
        self.holds(self.low) && self.holds(self.high)
    }

    /// What it and its stem add to its parent's value.
    fn share(&self) -> u32 {
        if self.is_on_bridge() { self.value + 1 } else { self.value ^ 1 }
    }
}

/// Brings the nodes at these `places` into the cache, and their parents.
fn preload_with_parents(nodes: &[Node], places: &[u32]) {
    let parents = || places.iter().map(|&at| nodes[at as usize].parent);
    preload(parents().chain(places.iter().map(|&at| nodes[at as usize].value)));
    preload(parents().map(|at| nodes[at as usize].parent ^ nodes[at as usize].value));
}

/// Brings the nodes at the ends of these `edges` into the cache.
fn preload_ends(nodes: &[Node], ends: &[[u32; 2]], edges: &[u32]) {
    let places = edges.iter().flat_map(|&edge| ends[edge as usize]);
    preload(places.map(|at| nodes[at as usize].parent ^ nodes[at as usize].value));
}

pub(super) struct Fusion {
    nodes: Vec<Node>,
    /// The nodes that have a parent, each before it.
    order: Vec<u32>,
    _claim: Claim,
}

impl Fusion {
    /// Fuses the `edges`, whose `ends` are among `count` nodes.
    pub(super) fn new(
        count: usize,
        ends: &[[u32; 2]],
        edges: &[u32],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let _claim = budget.reserve(
            "the drawing",
            (count * (size_of::<Node>() + 8) + size_of_val(edges)) as u64,
        )?;
        let mut fusion =
            Self { nodes: vec![Node::default(); count], order: Vec::with_capacity(count), _claim };
        let (tree, others) = spanning_forest(count, ends, edges);
        budget.check()?;
        for batch in tree.chunks(BATCH) {
            preload_ends(&fusion.nodes, ends, batch);
            for &edge in batch {
                let [a, b] = ends[edge as usize];
                for (at, neighbour) in [(a, b), (b, a)] {
                    let node = &mut fusion.nodes[at as usize];
                    node.parent ^= neighbour;
                    node.stem ^= edge;
                    node.degree += 1;
                }
            }
        }
        budget.check()?;
        fusion.pluck_leaves();
        budget.check()?;
        fusion.rank();
        budget.check()?;
        fusion.add_up(ends, &others);
        Ok(fusion)
    }

    /// Takes leaves off until only the roots are left. Each is ranked among its siblings.
    fn pluck_leaves(&mut self) {
        let Self { nodes, order, .. } = self;
        order.extend((1..nodes.len() as u32).filter(|&at| nodes[at as usize].degree == 1));
        let (mut next, mut loaded) = (0, 0);
        while let Some(&at) = order.get(next) {
            if next == loaded {
                loaded = order.len().min(next + BATCH);
                preload_with_parents(nodes, &order[next..loaded]);
            }
            next += 1;
            let leaf = nodes[at as usize];
            // The last node of a tree that has fallen is its root.
            if leaf.degree == 0 {
                nodes[at as usize].parent = at;
                continue;
            }
            let parent = &mut nodes[leaf.parent as usize];
            let rank = parent.above + 1;
            parent.parent ^= at;
            parent.stem ^= leaf.stem;
            parent.degree -= 1;
            parent.above += leaf.above + 1;
            if parent.degree == 1 && leaf.parent != GROUND {
                order.push(leaf.parent);
            }
            nodes[at as usize].rank = rank;
        }
    }

    /// Turns the ranks among siblings into ranks in the whole tree.
    fn rank(&mut self) {
        let Self { nodes, order, .. } = self;
        nodes[1..].iter_mut().filter(|node| node.degree == 0).for_each(|root| root.rank = FALLEN);
        for batch in order.rchunks(BATCH) {
            preload_with_parents(nodes, batch);
            for &at in batch.iter().rev() {
                let below = nodes[nodes[at as usize].parent as usize].rank;
                let node = &mut nodes[at as usize];
                node.rank = node.rank.saturating_add(below);
                (node.low, node.high) = (node.rank, node.rank);
            }
        }
    }

    /// Finds the bridges and the values, given the `others`: the edges that are not in the tree.
    fn add_up(&mut self, ends: &[[u32; 2]], others: &[u32]) {
        let Self { nodes, order, .. } = self;
        for batch in others.chunks(BATCH) {
            preload_ends(nodes, ends, batch);
            for [a, b] in batch.iter().map(|&edge| ends[edge as usize]) {
                nodes[a as usize].value ^= 1;
                for (at, other) in [(a, b), (b, a)] {
                    let rank = nodes[other as usize].rank;
                    let node = &mut nodes[at as usize];
                    (node.low, node.high) = (node.low.min(rank), node.high.max(rank));
                }
            }
        }
        for batch in order.chunks(BATCH) {
            preload_with_parents(nodes, batch);
            for &at in batch {
                let child = nodes[at as usize];
                let parent = &mut nodes[child.parent as usize];
                parent.value ^= child.share();
                (parent.low, parent.high) =
                    (parent.low.min(child.low), parent.high.max(child.high));
            }
        }
    }

    pub(super) fn value(&self) -> u64 {
        self.nodes[GROUND as usize].value.into()
    }

    pub(super) fn is_grounded(&self, node: u32) -> bool {
        self.nodes[node as usize].rank != FALLEN
    }

    /// The node on top of `edge`, which has these `ends`, if it is a bridge.
    fn top_of_bridge(&self, edge: u32, ends: [u32; 2]) -> Option<&Node> {
        let nodes =
            ends.into_iter().filter(|&end| end != GROUND).map(|end| &self.nodes[end as usize]);
        nodes.into_iter().find(|node| node.stem == edge && node.is_on_bridge())
    }

    /// Each bridge from the highest down, with the node under it and the node on top of it.
    pub(super) fn bridges(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        let tops = self.order.iter().map(|&top| (top, &self.nodes[top as usize]));
        let tops = tops.filter(|&(top, node)| self.is_grounded(top) && node.is_on_bridge());
        tops.map(|(top, node)| (node.stem, [node.parent, top]))
    }

    /// The value of all that stands on `top`, the node on top of a bridge.
    pub(super) fn value_above(&self, top: u32) -> u64 {
        self.nodes[top as usize].value.into()
    }

    /// Those of `edges` that still stand once `cut` is cut.
    pub(super) fn after(&self, cut: u32, ends: &[[u32; 2]], edges: &[u32]) -> Vec<u32> {
        let top = self.top_of_bridge(cut, ends[cut as usize]);
        let falls = |edge: u32| {
            top.is_some_and(|top| top.holds(self.nodes[ends[edge as usize][1] as usize].rank))
        };
        edges.iter().copied().filter(|&edge| edge != cut && !falls(edge)).collect()
    }

    /// The bridges whose cut leaves the value `target`, and the other edges whose cut may.
    pub(super) fn cuts_worth(
        &self,
        target: u64,
        ends: &[[u32; 2]],
        edges: &[u32],
    ) -> (Vec<u32>, Vec<u32>) {
        // No drawing is worth more than its number of edges.
        let Ok(target) = u32::try_from(target) else { return Default::default() };
        // For each node, the bits of its value that must flip. With none, no cut above it helps.
        let mut flips = vec![0; self.nodes.len()];
        flips[GROUND as usize] = self.nodes[GROUND as usize].value ^ target;
        let mut is_bridge = vec![false; ends.len()];
        let mut bridges = Vec::new();
        let batches = self.order.rchunks(BATCH).inspect(|batch| {
            preload(
                batch
                    .iter()
                    .map(|&at| self.nodes[at as usize].parent ^ self.nodes[at as usize].value),
            );
        });
        for &at in batches.flat_map(|batch| batch.iter().rev()) {
            let node = self.nodes[at as usize];
            let flip = flips[node.parent as usize];
            is_bridge[node.stem as usize] = node.is_on_bridge();
            flips[at as usize] = match (node.share() ^ flip).checked_sub(1) {
                _ if !node.is_on_bridge() => flip,
                Some(wanted) => wanted ^ node.value,
                None => {
                    bridges.push(node.stem);
                    0
                }
            };
        }
        bridges.sort_unstable();
        let may_help =
            |&edge: &u32| !is_bridge[edge as usize] && flips[ends[edge as usize][0] as usize] != 0;
        (bridges, edges.iter().copied().filter(may_help).collect())
    }
}

/// The `edges` of a spanning forest of `count` nodes, and the others, by union and find.
fn spanning_forest(count: usize, ends: &[[u32; 2]], edges: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let mut leaders = Vec::from_iter(0..count as u32);
    let [mut tree, mut others] = [count, edges.len()].map(Vec::with_capacity);
    for batch in edges.chunks(BATCH) {
        let next =
            || batch.iter().flat_map(|&edge| ends[edge as usize]).map(|at| leaders[at as usize]);
        preload(next());
        preload(next().map(|at| leaders[at as usize]));
        for &edge in batch {
            let [a, b] = ends[edge as usize].map(|mut at| {
                while leaders[at as usize] != at {
                    let next = leaders[leaders[at as usize] as usize];
                    leaders[at as usize] = next;
                    at = next;
                }
                at
            });
            leaders[a.max(b) as usize] = a.min(b);
            if a == b { others.push(edge) } else { tree.push(edge) }
        }
    }
    (tree, others)
}

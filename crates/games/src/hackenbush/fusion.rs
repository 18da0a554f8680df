//! The value of a green drawing, from one depth-first search.
//!
//! By the *fusion principle* the nodes of a cycle may be merged, which turns each of its edges
//! into a loop, worth 1. What is left is a tree of bridges, and by the *colon principle* a bridge
//! under a drawing of value `v` is worth `v + 1`.

use outplay_search::Adjacency;

const GROUND: u32 = 0;

/// A node that the search reached.
#[derive(Clone, Copy, Default)]
struct Node {
    /// Its place in the order of the search, from 1. It is 0 for a node that has fallen.
    rank: u32,
    /// The least rank that an edge from its subtree leads back to.
    low: u32,
    parent: u32,
    /// The edge from its parent.
    stem: u32,
    /// The value of its subtree, with each edge on a cycle as a loop.
    value: u64,
}

impl Node {
    fn is_on_bridge(&self) -> bool {
        self.low == self.rank
    }

    /// What it and its stem add to its parent's value.
    fn share(&self) -> u64 {
        if self.is_on_bridge() { self.value + 1 } else { self.value ^ 1 }
    }
}

pub(super) struct Fusion {
    nodes: Vec<Node>,
    /// The nodes that were reached, each after its parent.
    order: Vec<u32>,
}

impl Fusion {
    /// Searches the `edges`, whose `ends` are among `count` nodes.
    pub(super) fn new(count: usize, ends: &[[u32; 2]], edges: &[u32]) -> Self {
        let both = |&edge: &u32| ends[edge as usize].map(|end| (end, edge));
        let touching = Adjacency::new(count, edges.iter().flat_map(both));
        let mut nodes = vec![Node::default(); count];
        let mut used = vec![false; ends.len()];
        nodes[GROUND as usize].rank = 1;
        let mut order = vec![GROUND];
        let mut path = vec![(GROUND, touching[GROUND].iter())];
        while let Some((at, rest)) = path.last_mut() {
            let at = *at;
            let Some(&edge) = rest.find(|&&edge| !used[edge as usize]) else {
                path.pop();
                let child = nodes[at as usize];
                if at != GROUND {
                    let parent = &mut nodes[child.parent as usize];
                    (parent.value, parent.low) =
                        (parent.value ^ child.share(), parent.low.min(child.low));
                }
                continue;
            };
            used[edge as usize] = true;
            let [a, b] = ends[edge as usize];
            let to = a ^ b ^ at;
            let rank = nodes[to as usize].rank;
            if rank == 0 {
                order.push(to);
                let rank = order.len() as u32;
                nodes[to as usize] = Node { rank, low: rank, parent: at, stem: edge, value: 0 };
                path.push((to, touching[to].iter()));
            } else {
                let node = &mut nodes[at as usize];
                (node.value, node.low) = (node.value ^ 1, node.low.min(rank));
            }
        }
        Self { nodes, order }
    }

    pub(super) fn value(&self) -> u64 {
        self.nodes[GROUND as usize].value
    }

    pub(super) fn is_grounded(&self, node: u32) -> bool {
        self.nodes[node as usize].rank > 0
    }

    /// The bridges whose cut leaves the value `target`, and the other edges whose cut may.
    pub(super) fn cuts_worth(
        &self,
        target: u64,
        ends: &[[u32; 2]],
        edges: &[u32],
    ) -> (Vec<u32>, Vec<u32>) {
        // For each node, the bits of its value that must flip. With none, no cut above it helps.
        let mut flips = vec![0; self.nodes.len()];
        flips[GROUND as usize] = self.value() ^ target;
        let mut is_bridge = vec![false; ends.len()];
        let mut bridges = Vec::new();
        for &at in &self.order[1..] {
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
        let may_help =
            |&edge: &u32| !is_bridge[edge as usize] && flips[ends[edge as usize][0] as usize] != 0;
        (bridges, edges.iter().copied().filter(may_help).collect())
    }
}

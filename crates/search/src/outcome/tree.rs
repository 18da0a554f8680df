//! The trait through which an outcome search expands a game tree.

use std::hash::Hash;

use outplay_base::Steps;

use super::table::Node;
use crate::Error;

/// The positions of an outcome search. If threads share the search, each has a clone.
pub trait Tree {
    /// See [`Node::key`].
    type Key: Clone + Default + Eq + Hash + Send + Sync;

    /// The steps of making one move, with its share of all other work.
    const MOVE_STEPS: Steps;

    /// How many children are reduced and looked up before the first of them is searched.
    const BATCH: usize;

    /// About how many bytes a key holds on the heap.
    const HEAP_BYTES: usize = 0;

    /// Whether a line of play may come back to a position.
    const MAY_CYCLE: bool = false;

    /// Whether the cases of a key are Nim heaps beside one impartial game. Only one can be lost.
    const CASES_ARE_HEAPS: bool = false;

    /// Adds the positions that the player to move can reach, and may leave out those known to be
    /// won. Or else it gives whether that player wins.
    fn expand(
        &mut self,
        node: &Node<Self::Key>,
        children: &mut Children<Self::Key>,
    ) -> Result<Option<bool>, Error>;

    /// Turns a child, so many moves deep, into the simplest position with the same winner that is
    /// worth finding. Or else it gives whether the player to move wins.
    fn reduce(&mut self, node: &mut Node<Self::Key>, depth: usize) -> Result<Option<bool>, Error>;
}

/// The positions that moves lead to, each with how promising the move is.
#[derive(Default)]
pub struct Children<K> {
    nodes: Vec<Node<K>>,
    /// The negated promise in the high half, and the place in `nodes` in the low one.
    order: Vec<i64>,
    /// The moves that were made and left out.
    skipped: u64,
}

impl<K: Default> Children<K> {
    /// Adds one. The greatest `promise` is searched first.
    #[inline]
    pub fn push(&mut self, promise: i32, node: Node<K>) {
        self.order.push(i64::from(!promise) << 32 | self.nodes.len() as i64);
        self.nodes.push(node);
    }

    /// Counts a move that is not added.
    #[inline]
    pub fn skip(&mut self) {
        self.skipped += 1;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Orders those from `start` on, and gives how many moves were made for them.
    #[inline]
    pub(super) fn sort_from(&mut self, start: usize) -> u64 {
        self.order[start..].sort_unstable();
        (self.len() - start) as u64 + std::mem::take(&mut self.skipped)
    }

    /// Takes out the one at `place` in that order.
    #[inline]
    pub(super) fn take(&mut self, place: usize) -> Node<K> {
        let node = &mut self.nodes[self.order[place] as u32 as usize];
        Node { key: std::mem::take(&mut node.key), case: node.case }
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        self.nodes.truncate(len);
        self.order.truncate(len);
    }
}

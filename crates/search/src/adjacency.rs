//! A directed graph in two arrays, and its strongly connected components.

use std::ops::{Index, Range};

use crate::{BATCH, preload};

/// For each of the nodes `0..n`, a list of numbers: usually the nodes that it leads to. All lists
/// together hold fewer than 2³².
#[derive(Clone, Debug)]
pub struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<u32>,
}

impl Default for Adjacency {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }
}

/// Adds to each of the `counts` those before it, and gives their sum.
fn accumulate(counts: &mut [u32]) -> usize {
    counts.iter_mut().fold(0, |before, count| {
        *count += before;
        *count
    }) as usize
}

impl Adjacency {
    /// The graph with these `(from, to)` edges, which keep their order within each list.
    pub fn new(nodes: usize, edges: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0u32; nodes + 2];
        edges.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        let mut targets = vec![0; accumulate(&mut starts)];
        for (from, to) in edges {
            let next = &mut starts[from as usize + 1];
            targets[*next as usize] = to;
            *next += 1;
        }
        starts.pop();
        Self { starts, targets }
    }

    /// Adds a node with this list.
    #[inline]
    pub fn push(&mut self, targets: impl IntoIterator<Item = u32>) {
        self.targets.extend(targets);
        self.starts.push(self.targets.len().try_into().expect("callers keep to the limit"));
    }

    /// The lists of these `nodes`, one after the other.
    #[inline]
    pub fn joined(&self, nodes: Range<usize>) -> &[u32] {
        &self.targets[self.starts[nodes.start] as usize..self.starts[nodes.end] as usize]
    }

    /// Brings the lists of these `nodes` into the cache.
    pub fn preload(&self, nodes: &[u32]) {
        let starts = || nodes.iter().map(|&node| self.starts[node as usize]);
        preload(starts());
        preload(starts().map(|start| self.targets.get(start as usize).copied().unwrap_or(0)));
    }

    /// How many nodes there are.
    #[inline]
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The same graph with every edge turned round.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut starts = vec![0u32; self.nodes() + 2];
        self.targets.iter().for_each(|&to| starts[to as usize + 2] += 1);
        let mut targets = vec![0; accumulate(&mut starts)];
        for (from, ends) in self.starts.windows(2).enumerate() {
            for &to in &self.targets[ends[0] as usize..ends[1] as usize] {
                let next = &mut starts[to as usize + 1];
                targets[*next as usize] = from as u32;
                *next += 1;
            }
        }
        starts.pop();
        Self { starts, targets }
    }

    /// The strongly connected components, each after all those that it leads to, in linear time.
    ///
    /// That of the busiest node, which is often nearly all of a large graph, is what both leads to
    /// it and is reached from it. Two searches in batches find that, without waiting for memory
    /// at each step. The others are found by Kosaraju's algorithm.
    #[must_use]
    pub fn components(&self) -> Self {
        let (nodes, reversed) = (0..self.nodes() as u32, self.reversed());
        let paths_through = |&node: &u32| self[node].len() as u64 * reversed[node].len() as u64;
        let busiest = nodes.clone().max_by_key(paths_through);
        let [ahead, behind] = [self, &reversed].map(|graph| graph.reached(busiest.into_iter()));
        let central =
            Vec::from_iter(ahead.iter().zip(behind).map(|(&ahead, behind)| ahead && behind));

        let (mut seen, mut order) = (central.clone(), Vec::new());
        nodes.clone().for_each(|root| reversed.post_order(root, &mut seen, &mut order));
        seen.copy_from_slice(&central);
        let (mut components, mut members) = (Self::default(), Vec::new());
        for is_ahead in [true, false] {
            for &root in order.iter().rev().filter(|&&root| ahead[root as usize] == is_ahead) {
                self.post_order(root, &mut seen, &mut members);
                if !members.is_empty() {
                    components.push(members.drain(..));
                }
            }
            if is_ahead && busiest.is_some() {
                components.push(nodes.clone().filter(|&node| central[node as usize]));
            }
        }
        components
    }

    /// For each node, whether one of the `roots` leads to it.
    pub fn reached(&self, roots: impl Iterator<Item = u32>) -> Vec<bool> {
        let mut seen = vec![false; self.nodes()];
        let mut is_new = |node: &u32| !std::mem::replace(&mut seen[*node as usize], true);
        let (mut pending, mut batch) = (Vec::from_iter(roots.filter(&mut is_new)), Vec::new());
        while !pending.is_empty() {
            batch.extend(pending.drain(pending.len().saturating_sub(BATCH)..));
            self.preload(&batch);
            pending
                .extend(batch.drain(..).flat_map(|node| &self[node]).copied().filter(&mut is_new));
        }
        seen
    }

    /// Appends the unseen nodes that `root` reaches to `order`, each after its descendants.
    fn post_order(&self, root: u32, seen: &mut [bool], order: &mut Vec<u32>) {
        let mut enter = |node: u32| {
            (!std::mem::replace(&mut seen[node as usize], true)).then(|| (node, self[node].iter()))
        };
        let mut path = Vec::from_iter(enter(root));
        while let Some((node, followers)) = path.last_mut() {
            if let Some(&next) = followers.next() {
                path.extend(enter(next));
            } else {
                order.push(*node);
                path.pop();
            }
        }
    }
}

impl Index<u32> for Adjacency {
    type Output = [u32];

    #[inline]
    fn index(&self, node: u32) -> &[u32] {
        self.joined(node as usize..node as usize + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn components_are_the_classes_of_mutual_reach_in_order() {
        let mut rng = fastrand::Rng::with_seed(3);
        for nodes in (0..400).map(|round| round % 12) {
            let count = if nodes == 0 { 0 } else { rng.u32(..2 * nodes) };
            let edges = Vec::from_iter((0..count).map(|_| (rng.u32(..nodes), rng.u32(..nodes))));
            let graph = Adjacency::new(nodes as usize, edges.iter().copied());
            let mut leads = Vec::from_iter((0..nodes).map(|node| 1u32 << node));
            for &(from, to) in edges.iter().cycle().take(edges.len() * nodes as usize) {
                leads[from as usize] |= leads[to as usize];
            }
            let (components, mut done) = (graph.components(), 0);
            for members in (0..components.nodes() as u32).map(|component| &components[component]) {
                let own = members.iter().fold(0, |all, member| all | 1 << member);
                assert_eq!(own & done, 0, "{edges:?}");
                done |= own;
                for &member in members {
                    assert_eq!(leads[member as usize] & (own | !done), own, "{edges:?}");
                }
            }
            assert_eq!(done, (1 << nodes) - 1);
        }
    }
}

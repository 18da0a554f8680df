//! A directed graph in two arrays, and its strongly connected components.

use std::ops::Index;

/// For each of the nodes `0..n`, a list of numbers: usually the nodes that it leads to.
#[derive(Clone, Debug)]
pub struct Adjacency {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Default for Adjacency {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }
}

impl Adjacency {
    /// The graph with these `(from, to)` edges, which keep their order within each list.
    pub fn new(nodes: usize, edges: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; nodes + 2];
        edges.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        (2..starts.len()).for_each(|i| starts[i] += starts[i - 1]);
        let mut targets = vec![0; starts[nodes + 1]];
        for (from, to) in edges {
            let next = &mut starts[from as usize + 1];
            targets[*next] = to;
            *next += 1;
        }
        starts.pop();
        Self { starts, targets }
    }

    /// Adds a node with this list.
    pub fn push(&mut self, targets: impl IntoIterator<Item = u32>) {
        self.targets.extend(targets);
        self.starts.push(self.targets.len());
    }

    /// How many nodes there are.
    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The same graph with every edge turned round.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let into = |from: u32| self[from].iter().map(move |&to| (to, from));
        Self::new(self.nodes(), (0..self.nodes() as u32).flat_map(into))
    }

    /// The strongly connected components, each after all those that it leads to.
    /// This is Kosaraju's algorithm, in linear time.
    #[must_use]
    pub fn components(&self) -> Self {
        let mut seen = vec![false; self.nodes()];
        let mut order = Vec::with_capacity(self.nodes());
        let reversed = self.reversed();
        (0..self.nodes() as u32).for_each(|root| reversed.post_order(root, &mut seen, &mut order));

        seen.fill(false);
        let mut components = Self::default();
        let mut members = Vec::new();
        for &root in order.iter().rev() {
            self.post_order(root, &mut seen, &mut members);
            if !members.is_empty() {
                components.push(members.drain(..));
            }
        }
        components
    }

    /// For each node, whether one of the `roots` leads to it.
    pub fn reached(&self, roots: impl Iterator<Item = u32>) -> Vec<bool> {
        let (mut seen, mut order) = (vec![false; self.nodes()], Vec::new());
        roots.for_each(|root| self.post_order(root, &mut seen, &mut order));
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

    fn index(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize]..self.starts[node as usize + 1]]
    }
}

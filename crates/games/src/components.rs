//! The connected components of an undirected graph.

/// For each of the vertices `0..count`, the least one that `edges` join it to.
pub(crate) fn components(count: usize, edges: impl IntoIterator<Item = [u32; 2]>) -> Vec<u32> {
    let mut leader = Vec::from_iter(0..count as u32);
    for edge in edges {
        let [a, b] = edge.map(|mut vertex| {
            while leader[vertex as usize] != vertex {
                leader[vertex as usize] = leader[leader[vertex as usize] as usize];
                vertex = leader[vertex as usize];
            }
            vertex
        });
        leader[a.max(b) as usize] = a.min(b);
    }
    // A vertex points to a lesser one, which is done before it.
    (0..count).for_each(|vertex| leader[vertex] = leader[leader[vertex] as usize]);
    leader
}

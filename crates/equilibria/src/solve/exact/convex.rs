//! Which extreme equilibria span a continuum together.

use std::collections::{BTreeMap, BTreeSet};

use outplay_base::{Budget, Error};

/// The maximal convex sets of equilibria that are more than a point, by their corners.
///
/// Each extreme equilibrium is an edge between a vertex of P and one of Q. The sets are that
/// graph's maximal complete bipartite subgraphs, whose sides in Q are the intersections of the
/// neighbourhoods of vertices of P.
pub(super) fn sets(edges: &[[usize; 2]], budget: &Budget) -> Result<Vec<Vec<usize>>, Error> {
    let mut replies: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let mut edges_at: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (edge, &[x, y]) in edges.iter().enumerate() {
        replies.entry(x).or_default().push(y);
        edges_at.entry(y).or_default().push(edge);
    }
    replies.values_mut().for_each(|ys| ys.sort_unstable());
    let mut seen: BTreeSet<Vec<usize>> = replies.into_values().collect();
    let mut pending: Vec<Vec<usize>> = seen.iter().cloned().collect();
    let (mut meter, mut claim) = (budget.meter("edges", 50), budget.claim("the convex sets"));
    let mut sets = Vec::new();
    while let Some(side) = pending.pop() {
        let mut shared: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &edge in side.iter().flat_map(|y| &edges_at[y]) {
            shared.entry(edges[edge][0]).or_default().push(edge);
            meter.tick(1)?;
        }
        let mut corners = Vec::new();
        for into_side in shared.into_values() {
            let smaller: Vec<usize> = into_side.iter().map(|&edge| edges[edge][1]).collect();
            if smaller.len() == side.len() {
                corners.extend(into_side);
            } else if seen.insert(smaller.clone()) {
                pending.push(smaller);
            }
        }
        claim.grow(16 * (corners.len() + side.len() + 8) as u64)?;
        corners.sort_unstable();
        sets.extend((corners.len() > 1).then_some(corners));
    }
    sets.sort_unstable();
    Ok(sets)
}

//! Fraenkel's algorithm for the generalised Sprague-Grundy function, on one strongly connected
//! component.
//!
//! Round `m` hands out the value `m`. A node is *covered* once it has an option of value `m`. An
//! open node gets `m` if it is not covered and every option without a finite value is, since a
//! move to such an option can be undone. At the end of the round, open nodes that are not covered
//! are infinite. Each round goes in waves, and a node's *counter* is the number of its wave: the
//! move that undoes another leads to a lower counter, which is what makes a win end.

use outplay_base::{Error, Meter};

use super::GeneralizedGrundy;
use crate::{Adjacency, BATCH, preload};

/// A finite value and its counter, or `None` for an infinite one.
pub(super) type Label = Option<(u64, u32)>;

/// Labels the nodes of `inner`. `exits` are their options outside it, each with its node.
pub(super) fn label(
    inner: &Adjacency,
    exits: &[(u32, GeneralizedGrundy)],
    meter: &mut Meter,
) -> Result<Vec<Label>, Error> {
    let nodes = inner.nodes();
    let sources = inner.reversed();
    let exits_of = Adjacency::new(nodes, exits.iter().zip(0..).map(|((node, _), i)| (*node, i)));
    let mut finite_exits =
        Vec::from_iter(exits.iter().filter_map(|(node, grundy)| Some((grundy.finite()?, *node))));
    finite_exits.sort_unstable();

    let mut labels: Vec<Label> = vec![None; nodes];
    let mut open = Vec::from_iter(0..nodes as u32);
    let mut covered_in = vec![None; nodes];
    // For an open node, its options that are neither finite nor covered.
    let mut threats = vec![None; nodes];
    let (mut m, mut counter) = (0, 0);
    while !open.is_empty() {
        let batches = open.chunks(BATCH).inspect(|batch| {
            let options = batch.iter().flat_map(|&node| &inner[node]);
            preload(options.map(|&to| labels[to as usize].is_some().into()));
        });
        for &node in batches.flatten() {
            let inside = inner[node].iter().filter(|&&to| labels[to as usize].is_none());
            let outside = exits_of[node].iter().map(|&exit| &exits[exit as usize].1);
            let outside = outside.filter(|to| to.finite().is_none() && !to.has_exit(m));
            threats[node as usize] = Some(inside.count() + outside.count());
            meter.tick((inner[node].len() + exits_of[node].len()) as u64)?;
        }
        let from_m = &finite_exits[finite_exits.partition_point(|&(value, _)| value < m)..];
        let mut covering = Vec::from_iter(from_m.iter().take_while(|e| e.0 == m).map(|e| e.1));
        let mut wave = open.clone();
        while !(wave.is_empty() && covering.is_empty()) {
            for node in covering.drain(..) {
                let fresh = covered_in[node as usize].replace(m) != Some(m);
                if fresh && labels[node as usize].is_none() {
                    meter.tick(sources[node].len() as u64)?;
                    for &source in &sources[node] {
                        if let Some(threats) = &mut threats[source as usize] {
                            *threats -= 1;
                            wave.extend((*threats == 0).then_some(source));
                        }
                    }
                }
            }
            for node in wave.drain(..) {
                let at = node as usize;
                if threats[at] == Some(0) && covered_in[at] != Some(m) {
                    (labels[at], threats[at]) = (Some((m, counter)), None);
                    covering.extend(&sources[node]);
                }
            }
            counter += 1;
        }
        open.iter().for_each(|&node| threats[node as usize] = None);
        open.retain(|&node| covered_in[node as usize] == Some(m));
        m += 1;
    }
    Ok(labels)
}

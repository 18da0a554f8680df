//! Every vertex of a polytope, and those with given labels.

use std::collections::{BTreeMap, HashSet};

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use outplay_base::{Budget, Claim, Error};

use super::dictionary::Dictionary;
use super::labels::Labels;

/// A corner of one player's polytope. No two have the same labels.
pub(super) struct Vertex {
    pub(super) labels: Labels,
    /// The actions that are played, with weights in proportion to their probabilities.
    pub(super) support: Vec<(usize, IBig)>,
}

impl Vertex {
    pub(super) fn at(dictionary: &Dictionary) -> Self {
        Self { labels: dictionary.labels(), support: dictionary.support() }
    }
}

/// The vertices but the origin, sorted by their labels, of the face on which the `kept` labels
/// stay cobasic as they are in `dictionary`.
///
/// Lexicographic pivots move between the vertices of a slightly perturbed polytope. Its graph is
/// connected, and every true vertex is the limit of some of them.
pub(super) fn vertices(
    mut dictionary: Dictionary,
    kept: &[usize],
    budget: &Budget,
) -> Result<(Vec<Vertex>, Claim), Error> {
    let count = dictionary.basic().len() + dictionary.cobasic().len();
    let is_free = |&column: &usize| !kept.contains(&dictionary.cobasic()[column]);
    let free: Vec<usize> = (0..dictionary.cobasic().len()).filter(is_free).collect();
    // Each is pivoted to, and back from.
    let mut visited = budget.meter("vertices", 2 * dictionary.pivot_steps());
    let mut claim = budget.claim("the vertices");

    let mut basis = Labels::new(count, dictionary.basic().iter().copied());
    let mut seen = HashSet::from([basis.clone()]);
    let mut found = BTreeMap::from([(dictionary.labels(), dictionary.support())]);
    // For each basis on the way from the first: the pivot that led on, and the columns left to try.
    let mut trail = Vec::new();
    let mut untried = free.iter();
    let exchange = |basis: &mut Labels, dictionary: &Dictionary, row: usize, column: usize| {
        basis.toggle(dictionary.basic()[row]);
        basis.toggle(dictionary.cobasic()[column]);
    };
    loop {
        if let Some(&column) = untried.next() {
            let row = dictionary.leaving_row(column);
            exchange(&mut basis, &dictionary, row, column);
            if seen.contains(&basis) {
                exchange(&mut basis, &dictionary, row, column);
                continue;
            }
            seen.insert(basis.clone());
            dictionary.pivot(row, column);
            trail.push((row, column, std::mem::replace(&mut untried, free.iter())));
            let support = found.entry(dictionary.labels()).or_insert_with(|| dictionary.support());
            let weights: usize = support.iter().map(|(_, weight)| 48 + weight.bit_len() / 8).sum();
            claim.grow((weights + 200 + count / 4) as u64)?;
            visited.tick(1)?;
        } else if let Some((row, column, rest)) = trail.pop() {
            exchange(&mut basis, &dictionary, row, column);
            dictionary.pivot(row, column);
            untried = rest;
            budget.check()?;
        } else {
            let corners = found.into_iter().filter(|(_, support)| !support.is_empty());
            return Ok((
                corners.map(|(labels, support)| Vertex { labels, support }).collect(),
                claim,
            ));
        }
    }
}

/// The places in `sorted` of the vertices that have all the `needed` labels, which ascend.
///
/// The sorted list is a binary trie: it splits on each label in turn, and where a label is needed
/// the half without it is passed over.
pub(super) fn complementary(sorted: &[Vertex], needed: &[usize]) -> Vec<usize> {
    const FEW: usize = 4;
    let mut found = Vec::new();
    let mut pending = vec![(0..sorted.len(), 0, needed)];
    while let Some((range, label, needed)) = pending.pop() {
        if range.len() <= FEW || needed.is_empty() {
            found.extend(range.filter(|&at| needed.iter().all(|&l| sorted[at].labels.has(l))));
            continue;
        }
        let middle = range.start + sorted[range.clone()].partition_point(|v| !v.labels.has(label));
        let is_needed = needed[0] == label;
        pending.push((middle..range.end, label + 1, &needed[usize::from(is_needed)..]));
        if !is_needed {
            pending.push((range.start..middle, label + 1, needed));
        }
    }
    found
}

//! Every vertex of a polytope, and those with given labels.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use outplay_base::{Budget, Claim, Error};

use super::dictionary::Dictionary;
use super::labels::Labels;
use super::whole::Whole;

/// A corner of one player's polytope. No two have the same labels.
pub(super) struct Vertex {
    pub(super) labels: Labels,
    /// The actions that are played, with weights in proportion to their probabilities.
    pub(super) support: Vec<(usize, IBig)>,
}

impl Vertex {
    pub(super) fn at<N: Whole>(dictionary: &Dictionary<N>) -> Self {
        Self { labels: dictionary.labels(), support: dictionary.support() }
    }
}

/// The vertices but the origin, sorted by their number of labels and then by those, of the face on which the `kept` labels
/// stay cobasic as they are in `start`.
pub(super) fn vertices(
    start: &Dictionary,
    kept: &[usize],
    budget: &Budget,
) -> Result<(Vec<Vertex>, Claim), Error> {
    let (mut found, claim) = match reverse_search::<i128>(start, kept, budget)? {
        Some(found) => found,
        None => reverse_search::<IBig>(start, kept, budget)?.expect("numbers of any length fit"),
    };
    found.retain(|vertex| !vertex.support.is_empty());
    found
        .sort_unstable_by(|a, b| (a.labels.count(), &a.labels).cmp(&(b.labels.count(), &b.labels)));
    found.dedup_by(|a, b| a.labels == b.labels);
    Ok((found, claim))
}

/// Avis and Fukuda's reverse search, unless the numbers outgrow `N`.
///
/// Lexicographic pivots move between the vertices of a slightly perturbed polytope, and every true vertex
/// is the limit of some of them. From each, the simplex method leads back to the start by the least label
/// that brings it nearer. Those paths form a tree, which is walked from its root.
fn reverse_search<N: Whole>(
    start: &Dictionary,
    kept: &[usize],
    budget: &Budget,
) -> Result<Option<(Vec<Vertex>, Claim)>, Error> {
    let Some(root) = start.with_distance::<N>() else { return Ok(None) };
    let free = Vec::from_iter(
        (0..start.cobasic().len()).filter(|&column| !kept.contains(&start.cobasic()[column])),
    );
    let (mut meter, mut claim) = (budget.meter("vertices", 1), budget.claim("the vertices"));
    let (mut found, mut bytes) = (vec![Vertex::at(&root)], 0);
    // The dictionaries on the way from the root, with spare ones after them, and the columns left to try.
    let (mut path, mut untried) = (vec![root], vec![free.iter()]);
    while let Some(columns) = untried.last_mut() {
        let Some(&column) = columns.next() else {
            untried.pop();
            continue;
        };
        let depth = untried.len();
        let Some(row) = child_row(&path[depth - 1], column, &free) else { continue };
        if depth == path.len() {
            path.push(path[0].clone());
        }
        let [parent, child] = path.get_disjoint_mut([depth - 1, depth]).expect("they differ");
        child.copy_from(parent);
        if !child.pivot(row, column) {
            return Ok(None);
        }
        let vertex = Vertex::at(child);
        bytes +=
            200 + vertex.support.iter().map(|(_, weight)| 48 + weight.bit_len() / 8).sum::<usize>();
        found.push(vertex);
        if found.len().is_multiple_of(256) {
            claim.resize(bytes as u64)?;
        }
        meter.tick_other(child.pivot_steps())?;
        meter.tick(1)?;
        untried.push(free.iter());
    }
    Ok(Some((found, claim)))
}

/// The row of the pivot in `column`, if the way back from there is by that very pivot.
#[inline]
fn child_row<N: Whole>(dictionary: &Dictionary<N>, column: usize, free: &[usize]) -> Option<usize> {
    let slopes = dictionary.row(dictionary.basic().len());
    let row = (slopes[column] < N::default()).then(|| dictionary.leaving_row(column))?;
    let (line, leaving) = (dictionary.row(row), dictionary.basic()[row]);
    let would_lead_back = |&other: &usize| {
        other != column
            && dictionary.cobasic()[other] < leaving
            && N::compare_products(&slopes[other], &line[column], &slopes[column], &line[other])
                .is_gt()
    };
    (!free.iter().any(would_lead_back)).then_some(row)
}

/// The places in `sorted` of the vertices that have all the `needed` labels, which ascend.
///
/// Those with equally many labels are a binary trie, which splits on each label in turn. Where a label is
/// needed, the half without it is passed over. So is the half with it, where they have none to spare.
pub(super) fn complementary(sorted: &[Vertex], needed: &[usize]) -> Vec<usize> {
    const FEW: usize = 4;
    let mut found = Vec::new();
    let mut pending = Vec::new();
    let mut start = 0;
    while let Some(count) = sorted.get(start).map(|vertex| vertex.labels.count()) {
        let end = sorted.partition_point(|v| v.labels.count() <= count);
        pending.extend(count.checked_sub(needed.len()).map(|spare| (start..end, 0, needed, spare)));
        start = end;
    }
    while let Some((range, label, needed, spare)) = pending.pop() {
        if range.len() <= FEW || needed.is_empty() {
            found.extend(range.filter(|&at| needed.iter().all(|&l| sorted[at].labels.has(l))));
            continue;
        }
        let middle = range.start + sorted[range.clone()].partition_point(|v| !v.labels.has(label));
        if needed[0] == label {
            pending.push((middle..range.end, label + 1, &needed[1..], spare));
        } else {
            pending.extend(
                spare.checked_sub(1).map(|spare| (middle..range.end, label + 1, needed, spare)),
            );
            pending.push((range.start..middle, label + 1, needed, spare));
        }
    }
    found
}

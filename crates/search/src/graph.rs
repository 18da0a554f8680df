//! The graph of all positions that play can reach, for the searches that allow cycles.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;
use outplay_base::{Budget, Claim};

use crate::options::storing_steps;
use crate::{Adjacency, BATCH, Error, Flow, finished, preload};

/// A table of no more positions than this stays in the cache.
const CACHED: usize = 1 << 16;

/// Marks an option that is not one position. The other bits are its row among the sums.
const SUM: u32 = 1 << 31;

/// What a position and a part of an option take, with the arrays that a search adds for them.
const POSITION_BYTES: usize = 96;
const PART_BYTES: usize = 28;

/// Takes an option, as the parts that it leaves.
pub(crate) type AddOption<'a, P> = &'a mut dyn FnMut(&[P]) -> Flow;

/// Gives the options of a position, and tells the bytes that it holds on the heap. It is no type
/// parameter, so that the search is compiled once for all games with one type of position.
pub(crate) type ListOptions<'a, P, T = usize> =
    &'a mut dyn FnMut(&P, AddOption<'_, P>) -> Result<T, Error>;

/// Numbers positions in the order in which they are met.
pub(crate) struct PositionGraph<P> {
    numbers: HashMap<P, u32>,
    budget: Budget,
    claim: Claim,
}

/// The options of the positions that one exploration met first, which have the numbers `nodes`.
pub(crate) struct Fresh {
    pub(crate) nodes: std::ops::Range<u32>,
    options: Adjacency,
    sums: Adjacency,
}

impl Fresh {
    /// For each option of `node`, its parts.
    pub(crate) fn options(&self, node: u32) -> impl Iterator<Item = &[u32]> + Clone {
        self.options[node - self.nodes.start].iter().map(|option| match option & SUM {
            0 => std::slice::from_ref(option),
            _ => &self.sums[option ^ SUM],
        })
    }

    /// For each of its positions, those of its positions that a move leaves, all counted from 0.
    pub(crate) fn followers(&self) -> Adjacency {
        let mut followers = Adjacency::default();
        for node in self.nodes.clone() {
            let parts = self.options(node).flatten();
            followers.push(parts.filter_map(|part| part.checked_sub(self.nodes.start)));
        }
        followers
    }
}

impl<P: Clone + Eq + Hash> PositionGraph<P> {
    pub(crate) fn new(budget: &Budget) -> Self {
        let claim = budget.claim("the graph of positions");
        Self { numbers: HashMap::default(), budget: budget.clone(), claim }
    }

    pub(crate) fn number(&self, position: &P) -> Option<u32> {
        self.numbers.get(position).copied()
    }

    /// Forgets the positions from the number `first` on, whose search has failed.
    pub(crate) fn forget(&mut self, first: usize) {
        self.numbers.retain(|_, number| (*number as usize) < first);
    }

    /// Numbers `root`, which is new, and the new positions that it leads to. `list` is given each
    /// in the order of their numbers.
    pub(crate) fn explore(&mut self, root: &P, list: ListOptions<'_, P>) -> Result<Fresh, Error> {
        let first = self.numbers.len() as u32;
        self.numbers.insert(root.clone(), first);
        let mut queue = VecDeque::from([root.clone()]);
        let (mut options, mut sums) = (Adjacency::default(), Adjacency::default());
        // A batch of positions: the parts of all their options, how many each option has, and how
        // many options each position has.
        let (mut parts, mut sizes, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut bytes, mut steps, mut total) = (0, 0, 0);
        while let Some(position) = queue.pop_front() {
            let before = sizes.len();
            let heap_bytes = list(&position, &mut |to| {
                parts.extend_from_slice(to);
                sizes.push(to.len());
                bytes += PART_BYTES * to.len().max(1);
                if sizes.len().is_multiple_of(BATCH) {
                    self.claim.grow(std::mem::take(&mut bytes) as u64)?;
                }
                Ok(())
            })?;
            counts.push(sizes.len() - before);
            bytes += POSITION_BYTES + 3 * size_of::<P>() + heap_bytes;
            steps += storing_steps(heap_bytes);
            if parts.len() + counts.len() < BATCH && !queue.is_empty() {
                continue;
            }
            self.claim.grow(std::mem::take(&mut bytes) as u64)?;
            self.budget.spend(std::mem::take(&mut steps))?;
            total += parts.len() + sizes.len();
            if total + first as usize >= SUM as usize {
                let reason = "the graph of positions has more than a billion moves";
                return Err(Error::out_of_reach(reason, "ask about a smaller position"));
            }
            if self.numbers.len() > CACHED {
                preload(parts.iter().map(|part| self.number(part).unwrap_or(0)));
            }
            let mut numbers = parts.drain(..).map(|part| {
                let next = self.numbers.len() as u32;
                *self.numbers.entry(part).or_insert_with_key(|part| {
                    queue.push_back(part.clone());
                    next
                })
            });
            let mut listed = sizes.drain(..).map(|size| match size {
                1 => numbers.next().expect("each part has a number"),
                _ => {
                    sums.push(numbers.by_ref().take(size));
                    SUM | (sums.nodes() as u32 - 1)
                }
            });
            counts.drain(..).for_each(|count| options.push(listed.by_ref().take(count)));
        }
        Ok(Fresh { nodes: first..self.numbers.len() as u32, options, sums })
    }
}

/// Fails unless a walk over options reached its end, as one without a quota does.
pub(crate) fn completed(flow: Flow) -> Result<(), Error> {
    finished(flow).map(|is_finished| assert!(is_finished, "nothing cuts this walk short"))
}

//! Games whose moves leave at most one heap, in time that depends on the runs in their takes.

use std::collections::BTreeSet;

use super::Method;
use super::marks::Marks;
use crate::cost::Cost;
use crate::rule::{LEAVES_NONE, LEAVES_ONE, takes};
use crate::values::{Cell, Values, with_cells};

/// From this length on, it is cheaper to slide a window than to look at each take of a run.
const LONG_RUN: usize = 16;

pub(super) struct Subtraction {
    /// The heaps that may be taken whole.
    whole: Vec<usize>,
    /// The takes that leave a heap, but for those in `runs`.
    scattered: Vec<usize>,
    /// The least and the greatest take of each long run of consecutive ones.
    runs: Vec<(usize, usize)>,
    /// The largest heap that no take leaves a heap of.
    least_take: usize,
    misere: bool,
    /// For each value so far, how many options by `runs` have it.
    counts: Vec<usize>,
    /// The values whose count is 0.
    absent: BTreeSet<usize>,
    marks: Marks,
}

impl Subtraction {
    pub(super) fn new(digits: &[(u64, u8)], misere: bool) -> Self {
        let partial = takes(digits, LEAVES_ONE);
        let (long, short): (Vec<_>, Vec<_>) =
            partial.chunk_by(|a, b| a + 1 == *b).partition(|run| run.len() >= LONG_RUN);
        Self {
            whole: takes(digits, LEAVES_NONE),
            scattered: short.concat(),
            runs: long.iter().map(|run| (run[0], run[run.len() - 1])).collect(),
            least_take: partial.first().copied().unwrap_or(usize::MAX),
            misere,
            counts: Vec::new(),
            absent: BTreeSet::new(),
            marks: Marks::default(),
        }
    }

    /// The value of the heap after `values`.
    fn next<T: Cell>(&mut self, values: &[T]) -> usize {
        let heap = values.len();
        self.slide(values);
        self.marks.reset(self.counts.len());
        let possible = &self.scattered[..self.scattered.partition_point(|&taken| taken < heap)];
        self.marks.extend(possible.iter().map(|taken| values[heap - taken].get()));
        let whole = self.whole.binary_search(&heap).is_ok();
        self.marks.extend(whole.then(|| values[0].get()));

        let missing = self.absent.iter().copied().find(|&value| !self.marks.contains(value));
        let mex = missing.unwrap_or(self.counts.len());
        let has_move = whole || heap > self.least_take;
        if self.misere { usize::from(mex > 0 || !has_move) } else { mex }
    }

    /// Makes room for the values up to `largest`.
    fn admit(&mut self, largest: usize) {
        while self.counts.len() <= largest {
            self.absent.insert(self.counts.len());
            self.counts.push(0);
        }
    }

    /// Moves each run's window of options on by one heap.
    fn slide<T: Cell>(&mut self, values: &[T]) {
        let heap = values.len();
        for &(least, greatest) in self.runs.iter().take_while(|run| run.0 < heap) {
            let entering = values[heap - least].get();
            self.counts[entering] += 1;
            if self.counts[entering] == 1 {
                self.absent.remove(&entering);
            }
            if greatest < heap - 1 {
                let leaving = values[heap - 1 - greatest].get();
                self.counts[leaving] -= 1;
                if self.counts[leaving] == 0 {
                    self.absent.insert(leaving);
                }
            }
        }
    }
}

impl Method for Subtraction {
    fn extend(&mut self, values: &mut Values, count: usize, _threads: usize) {
        while values.len() < count {
            let value = with_cells!(&*values, cells => self.next(cells));
            self.admit(value);
            values.push(value);
        }
    }

    fn resume(&mut self, values: &Values) {
        self.admit(values.largest(values.len()));
        with_cells!(values, cells => (0..cells.len()).for_each(|heap| self.slide(&cells[..heap])));
    }

    fn cost(&self, values: &Values, count: usize) -> Cost {
        Cost::flat(25 + self.scattered.len() + 10 * self.runs.len() + values.largest(count) / 32)
    }

    fn bytes(&self, _count: u64) -> u64 {
        32 * self.counts.len() as u64
    }
}

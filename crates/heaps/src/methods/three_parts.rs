//! Hexadecimal games, whose moves may leave three heaps.
//!
//! Three heaps are one heap and a pair. With the set of values of the pairs of each total at
//! hand, a value is found or ruled out in one pass over the smallest part, and most are found
//! within a few steps: about n steps for heap n, where listing its options takes n².

use super::Method;
use super::marks::Marks;
use crate::rule::{LEAVES_NONE, LEAVES_ONE, LEAVES_THREE, LEAVES_TWO, takes};
use crate::values::{Cell, Values, with_cells};

pub(super) struct ThreeParts {
    /// For each k, the takes that may leave k heaps.
    takes: [Vec<usize>; 4],
    /// For each total, a bit for each value that two heaps of that total have.
    pairs: Vec<Box<[u64]>>,
    /// A power of two above every value so far, and so above that of every option.
    bound: usize,
    /// For each value, the smallest part of the three that last had it. It often serves again.
    hints: Vec<usize>,
    marks: Marks,
}

impl ThreeParts {
    pub(super) fn new(digits: &[(u64, u8)]) -> Self {
        Self {
            takes: [LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, LEAVES_THREE].map(|k| takes(digits, k)),
            pairs: Vec::new(),
            bound: 1,
            hints: Vec::new(),
            marks: Marks::default(),
        }
    }

    /// The value of the heap after `values`.
    fn next<T: Cell>(&mut self, values: &[T]) -> usize {
        let heap = values.len();
        self.add_pairs(values);
        self.hints.resize(self.bound, 1);
        let rests = |k: usize| {
            self.takes[k].iter().take_while(|&&taken| taken < heap).map(|taken| heap - taken)
        };
        let has_pair = |total: usize, value: usize| {
            self.pairs[total].get(value / 64).is_some_and(|word| word >> (value % 64) & 1 == 1)
        };

        self.marks.reset(self.bound);
        self.marks.extend(self.takes[0].binary_search(&heap).ok().map(|_| 0));
        self.marks.extend(rests(1).map(|rest| values[rest].get()));
        self.marks.mex(|value| {
            let Some(hint) = self.hints.get_mut(value) else { return false };
            let mut has_triple = |rest: usize| {
                let serves = |&a: &usize| has_pair(rest - a, value ^ values[a].get());
                let found = (*hint..=rest / 3).chain(1..(*hint).min(rest / 3 + 1)).find(serves);
                found.inspect(|&a| *hint = a).is_some()
            };
            rests(2).any(|rest| has_pair(rest, value)) || rests(3).any(&mut has_triple)
        })
    }

    /// Lists the values of the pairs whose total is the heap after `values`.
    fn add_pairs<T: Cell>(&mut self, values: &[T]) {
        let parts = values.get(1..).unwrap_or_default();
        let pairs = parts.iter().zip(parts.iter().rev()).take(values.len() / 2);
        self.marks.reset(self.bound);
        self.marks.extend(pairs.map(|(&a, &b)| (a ^ b).get()));
        let word = |base| (0..64).map(|i| u64::from(self.marks.contains(base + i)) << i).sum();
        self.pairs.push((0..self.bound).step_by(64).map(word).collect());
    }
}

impl Method for ThreeParts {
    fn extend(&mut self, values: &mut Values, count: usize, _threads: usize) {
        while values.len() < count {
            let value = with_cells!(&*values, cells => self.next(cells));
            self.bound = self.bound.max((value + 1).next_power_of_two());
            values.push(value);
        }
    }

    fn bytes(&self, count: u64) -> u64 {
        count.saturating_mul(48 + self.bound as u64 / 8)
    }

    fn is_quadratic(&self) -> bool {
        true
    }
}

//! Hexadecimal games, whose moves may leave three heaps.
//!
//! Three heaps are one heap and a pair. With the set of values of the pairs of each total at
//! hand, a value is found or ruled out in one pass over the smallest part, and most are found
//! within a few steps: about n steps for heap n, where listing its options takes n².

use super::Method;
use super::marks::Marks;
use crate::cost::Cost;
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
        let totals: Vec<_> = rests(3).collect();
        let most = totals.first().map_or(0, |total| total / 3);
        self.marks.mex(|value| {
            let Some(hint) = self.hints.get_mut(value) else { return false };
            // The takes are tried side by side, since often only one of them gives the value.
            let serves = |&a: &usize| {
                let other = value ^ values[a].get();
                totals.iter().any(|&total| 3 * a <= total && has_pair(total - a, other))
            };
            rests(2).any(|rest| has_pair(rest, value))
                || outward(*hint, most).find(serves).inspect(|&a| *hint = a).is_some()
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
        // After a resumption the pairs are behind, and as many are made as values were asked for.
        let steps = self.pairs.len() + count.saturating_sub(values.len());
        while self.pairs.len() < steps.min(values.len()) {
            with_cells!(&*values, cells => self.add_pairs(&cells[..self.pairs.len()]));
        }
        while values.len() < steps {
            let value = with_cells!(&*values, cells => self.next(cells));
            self.bound = self.bound.max((value + 1).next_power_of_two());
            values.push(value);
        }
    }

    fn resume(&mut self, values: &Values) {
        // The pairs are made when the next value is wanted.
        self.bound = (values.largest(values.len()) + 1).next_power_of_two();
    }

    fn bytes(&self, count: u64) -> u64 {
        count.saturating_mul(48 + self.bound as u64 / 8)
    }

    fn cost(&self, _: &Values, _: usize) -> Cost {
        Cost { fixed: 200.0, per_token: 8.0, most: f64::INFINITY }
    }
}

/// The numbers from 1 to `most`, those nearest to `centre` first.
fn outward(centre: usize, most: usize) -> impl Iterator<Item = usize> {
    let around = move |step: usize| {
        centre.wrapping_add(if step.is_multiple_of(2) { step / 2 } else { !(step / 2) })
    };
    (0..2 * centre.max(most)).map(around).filter(move |number| (1..=most).contains(number))
}

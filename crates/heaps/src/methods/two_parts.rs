//! Games whose moves leave at most two heaps: octal games, and Grundy's game.

use super::Method;
use super::marks::Marks;
use crate::rule::{LEAVES_NONE, LEAVES_ONE, LEAVES_TWO, takes};
use crate::values::{Cell, Values, with_cells};

pub(super) struct TwoParts {
    takes: [Vec<usize>; 3],
    unequal: bool,
    bound: usize,
    marks: Marks,
}

impl TwoParts {
    pub(super) fn octal(digits: &[(u64, u8)]) -> Self {
        let takes = [LEAVES_NONE, LEAVES_ONE, LEAVES_TWO].map(|k| takes(digits, k));
        Self { takes, unequal: false, bound: 1, marks: Marks::default() }
    }

    pub(super) fn grundy() -> Self {
        Self { unequal: true, ..Self::octal(&[(0, LEAVES_TWO)]) }
    }

    fn next<T: Cell>(&mut self, values: &[T]) -> usize {
        let heap = values.len();
        let rests = |k: usize| {
            self.takes[k].iter().take_while(|&&taken| taken < heap).map(|taken| heap - taken)
        };
        self.marks.reset(self.bound);
        self.marks.extend(self.takes[0].binary_search(&heap).ok().map(|_| 0));
        self.marks.extend(rests(1).map(|rest| values[rest].get()));
        for rest in rests(2) {
            let parts = &values[1..rest];
            let pairs = parts.iter().zip(parts.iter().rev());
            let pairs = pairs.take((rest - usize::from(self.unequal)) / 2);
            self.marks.extend(pairs.map(|(&a, &b)| (a ^ b).get()));
        }
        self.marks.mex(|_| false)
    }
}

impl Method for TwoParts {
    fn extend(&mut self, values: &mut Values, count: usize, _threads: usize) {
        while values.len() < count {
            let value = with_cells!(&*values, cells => self.next(cells));
            self.bound = self.bound.max((value + 1).next_power_of_two());
            values.push(value);
        }
    }

    fn bytes(&self, _count: u64) -> u64 {
        0
    }
}

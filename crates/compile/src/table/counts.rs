//! How often each value occurs among the options in the windows of a sweep.

pub(super) struct Counts {
    counts: Vec<u32>,
    /// A bit for each value that is there, and in each later level for each full word of the last.
    levels: Vec<Vec<u64>>,
    /// No value from this on has been counted.
    bound: usize,
}

impl Counts {
    /// No options, and room for every value up to `most`, which is itself never counted.
    pub(super) fn new(most: usize) -> Self {
        let lengths = std::iter::successors(Some(most / 64 + 1), |&words| {
            (words > 1).then_some(words / 64 + 1)
        });
        let levels = lengths.map(|words| vec![0; words]).collect();
        Self { counts: vec![0; most + 1], levels, bound: 0 }
    }

    pub(super) fn clear(&mut self) {
        let mut used = std::mem::take(&mut self.bound);
        self.counts[..used].fill(0);
        for level in &mut self.levels {
            used = used.div_ceil(64);
            level[..used].fill(0);
        }
    }

    /// Counts `value` once more, or once less.
    pub(super) fn add(&mut self, value: usize, change: i32) {
        self.bound = self.bound.max(value + 1);
        self.counts[value] = self.counts[value].wrapping_add_signed(change);
        let (mut at, mut is_set) = (value, self.counts[value] > 0);
        for level in &mut self.levels {
            let (word, bit) = (&mut level[at / 64], 1 << (at % 64));
            let was_full = *word == u64::MAX;
            *word = if is_set { *word | bit } else { *word & !bit };
            (at, is_set) = (at / 64, *word == u64::MAX);
            if is_set == was_full {
                break;
            }
        }
    }

    /// A bit for each of the 64 values from `64 * word` on that occurs.
    pub(super) fn bits(&self, word: usize) -> u64 {
        self.levels[0][word]
    }

    /// The least value from `from` on that does not occur.
    pub(super) fn next_absent(&self, from: usize) -> usize {
        let (mut at, mut height) = (from, 0);
        // Up to a word that has a gap from `at` on, and then down through that gap.
        loop {
            let word = self.levels[height][at / 64] | ((1 << (at % 64)) - 1);
            if word != u64::MAX {
                let gap = at / 64 * 64 + word.trailing_ones() as usize;
                let down =
                    |at: usize, level: &Vec<u64>| 64 * at + level[at].trailing_ones() as usize;
                return self.levels[..height].iter().rev().fold(gap, down);
            }
            (at, height) = (at / 64 + 1, height + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_absent_value_is_that_of_a_plain_scan() {
        let (mut counts, mut random) = (Counts::new(1 << 14), fastrand::Rng::with_seed(1));
        for round in 0..6 {
            counts.clear();
            (0..1 << 14 >> (round / 2)).for_each(|value| counts.add(value, 1));
            for _ in 0..200 {
                let (value, from) = (random.usize(..1 << 12), random.usize(..=1 << 14));
                counts.add(value, -1);
                for from in [0, value + 1, from] {
                    let plain = (from..).find(|&value| counts.counts[value] == 0);
                    assert_eq!(Some(counts.next_absent(from)), plain);
                }
                counts.add(value, 1);
            }
        }
    }
}

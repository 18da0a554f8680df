//! Bit sets of labels: the inequalities of a best-response polytope that are tight at a vertex.

/// A set of the numbers below some count. Sets sort as words do, a present label after an absent.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Labels(Box<[u64]>);

impl Labels {
    pub(super) fn new(count: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; count.div_ceil(64)].into());
        members.into_iter().for_each(|label| set.toggle(label));
        set
    }

    pub(super) fn has(&self, label: usize) -> bool {
        self.0[label / 64] << (label % 64) >> 63 == 1
    }

    pub(super) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn toggle(&mut self, label: usize) {
        self.0[label / 64] ^= 1 << 63 >> (label % 64);
    }

    /// The labels below `count` that are not in the set.
    pub(super) fn others(&self, count: usize) -> Vec<usize> {
        (0..count).filter(|&label| !self.has(label)).collect()
    }
}

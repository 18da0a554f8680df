//! The set of values that one heap's options have.

/// A set of small numbers that is emptied in constant time, by changing the stamp that counts.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    stamps: Vec<u32>,
    current: u32,
}

impl Marks {
    /// Empties the set, and makes room for the numbers below `bound`.
    #[inline]
    pub(super) fn reset(&mut self, bound: usize) {
        if self.current == u32::MAX {
            *self = Self::default();
        }
        self.current += 1;
        if self.stamps.len() < bound {
            self.stamps.resize(bound, 0);
        }
    }

    #[inline(always)]
    pub(super) fn extend(&mut self, values: impl IntoIterator<Item = usize>) {
        let (stamps, current) = (&mut self.stamps[..], self.current);
        values.into_iter().for_each(|value| stamps[value] = current);
    }

    #[inline(always)]
    pub(super) fn contains(&self, value: usize) -> bool {
        self.stamps.get(value) == Some(&self.current)
    }

    /// The least number that is neither in the set nor `found` in some other way.
    #[inline(always)]
    pub(super) fn mex(&self, mut found: impl FnMut(usize) -> bool) -> usize {
        let mut value = 0;
        while self.contains(value) || found(value) {
            value += 1;
        }
        value
    }
}

//! All-but games, in time that depends on the excluded numbers and not on the heap.

use std::sync::Arc;

use super::Method;
use crate::cost::Cost;
use crate::values::Values;

/// A heap has an option of value v unless every heap of that value is an excluded distance
/// away. So the only old values that it can take are those that began at such a distance.
pub(super) struct AllBut {
    excluded: Arc<[u64]>,
    /// For each value, the last heap that has it.
    latest: Vec<usize>,
    /// For each heap, the one before it with the same value, or itself.
    previous: Vec<usize>,
}

impl AllBut {
    pub(super) fn new(excluded: &Arc<[u64]>) -> Self {
        Self { excluded: Arc::clone(excluded), latest: Vec::new(), previous: Vec::new() }
    }

    fn mex(&self, values: &Values, heap: usize) -> usize {
        let within = self.excluded.partition_point(|&distance| distance <= heap as u64);
        let earlier = self.excluded[..within].iter().rev().map(|&x| heap - x as usize);
        earlier
            .filter(|&first| self.previous[first] == first)
            .map(|first| values.get(first))
            .find(|&value| self.heaps_of(value).all(|to| forbids(&self.excluded, heap - to)))
            .unwrap_or(self.latest.len())
    }

    fn record(&mut self, heap: usize, value: usize) {
        self.latest.resize(self.latest.len().max(value + 1), heap);
        self.previous.push(std::mem::replace(&mut self.latest[value], heap));
    }

    fn heaps_of(&self, value: usize) -> impl Iterator<Item = usize> {
        let before = |&heap: &usize| Some(self.previous[heap]).filter(|&before| before != heap);
        std::iter::successors(Some(self.latest[value]), before)
    }
}

impl Method for AllBut {
    fn extend(&mut self, values: &mut Values, count: usize, _threads: usize) {
        for heap in values.len()..count {
            let value = self.mex(values, heap);
            self.record(heap, value);
            values.push(value);
        }
    }

    fn resume(&mut self, values: &Values) {
        (0..values.len()).for_each(|heap| self.record(heap, values.get(heap)));
    }

    fn cost(&self, _: &Values, _: usize) -> Cost {
        Cost::flat(50 + 2 * self.excluded.len())
    }

    fn bytes(&self, count: u64) -> u64 {
        // The two lists here, and those that the search for a period makes.
        count.saturating_mul(48)
    }
}

/// The outcomes of one heap in misère play: 0 where it is lost, and 1 where it is won.
pub(super) struct Misere {
    excluded: Arc<[u64]>,
    lost: Vec<usize>,
}

impl Misere {
    pub(super) fn new(excluded: &Arc<[u64]>) -> Self {
        Self { excluded: Arc::clone(excluded), lost: Vec::new() }
    }
}

impl Method for Misere {
    fn extend(&mut self, values: &mut Values, count: usize, _threads: usize) {
        for heap in values.len()..count {
            let has_move = self.excluded.partition_point(|&x| x <= heap as u64) < heap;
            let lost = has_move && self.lost.iter().all(|to| forbids(&self.excluded, heap - to));
            if lost {
                self.lost.push(heap);
            }
            values.push(usize::from(!lost));
        }
    }

    fn resume(&mut self, values: &Values) {
        self.lost = (0..values.len()).filter(|&heap| values.get(heap) == 0).collect();
    }

    fn cost(&self, _: &Values, _: usize) -> Cost {
        Cost::flat(25)
    }

    fn bytes(&self, _count: u64) -> u64 {
        size_of_val(&self.lost[..]) as u64
    }
}

fn forbids(excluded: &[u64], taken: usize) -> bool {
    excluded.binary_search(&(taken as u64)).is_ok()
}

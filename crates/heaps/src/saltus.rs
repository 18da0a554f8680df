//! Splitting a huge heap to a given value, when the values have a period with a saltus.
//!
//! Once we choose where in the period two parts fall, the saltus fixes the ordinary sum of their
//! values. The nim sum is given, and the two sums leave free only which part has each of its bits.

use std::collections::BTreeSet;

use crate::Period;
use crate::rule::{LEAVES_THREE, LEAVES_TWO};
use crate::table::HeapTable;

/// How many choices we try at each point: of a small part, of a small value, of a share of bits.
const CHOICES: u64 = 256;

/// How many splits are enough.
const ENOUGH: usize = 64;

/// Some of the ways in which `digit` allows `total` tokens to be split with the value `target`.
pub(crate) fn splits(
    table: &HeapTable,
    period: &Period,
    total: u64,
    digit: u8,
    target: u64,
) -> BTreeSet<[u64; 3]> {
    let values = Values { table, period };
    // Beside a third heap whose value is near the target, a pair needs a value with few bits.
    let near = (0..CHOICES).flat_map(|bits| table.heaps_of(target ^ bits, total, Some(period)));
    let thirds = near.chain(1..CHOICES).filter(|&third| (1..total).contains(&third));
    let none = (digit & LEAVES_TWO != 0).then_some(0);

    let mut found = BTreeSet::new();
    for third in none.into_iter().chain(thirds.take_while(|_| digit & LEAVES_THREE != 0)) {
        let Some(own) = values.of(third) else { continue };
        for a in values.pairs(total - third, target ^ own).take(ENOUGH) {
            let mut parts = [third, a, total - third - a];
            parts.sort_unstable();
            found.insert(parts);
        }
        if found.len() >= ENOUGH {
            break;
        }
    }
    found
}

#[derive(Clone, Copy)]
struct Values<'a> {
    table: &'a HeapTable,
    period: &'a Period,
}

impl Values<'_> {
    fn of(self, heap: u64) -> Option<u64> {
        self.table.value(heap, Some(self.period))
    }

    /// One part of each of some pairs of heaps with this `total` and the value `target`.
    fn pairs(self, total: u64, target: u64) -> impl Iterator<Item = u64> {
        let Period { preperiod, .. } = *self.period;
        let firsts = preperiod..self.period.end().min(total);
        let shared = firsts.filter_map(move |first| self.sharing(first, total, target)).flatten();
        let sum = move |a| Some(self.of(a)? ^ self.of(total - a)?);
        (1..self.period.end().max(CHOICES))
            .chain(shared)
            .filter(move |&a| (1..total).contains(&a) && sum(a) == Some(target))
    }

    /// Heaps some periods after `first` that may pair with the rest of `total` to give `target`.
    fn sharing(self, first: u64, total: u64, target: u64) -> Option<impl Iterator<Item = u64>> {
        let Period { period, saltus, .. } = *self.period;
        let least = self.of(first)?;
        // x + y = (x ⊕ y) + 2·(x & y)
        let twice_common = least.checked_add(self.of(total - first)?)?.checked_sub(target)?;
        let common = twice_common / 2;
        (twice_common % 2 == 0 && common & target == 0).then(|| {
            let next = move |share: &u64| {
                Some(share.wrapping_sub(target) & target).filter(|&next| next != 0)
            };
            let shares = std::iter::successors(Some(0), next).take(CHOICES as usize);
            shares.filter_map(move |share| {
                let gain = (common | share).checked_sub(least).filter(|gain| gain % saltus == 0)?;
                (gain / saltus).checked_mul(period)?.checked_add(first)
            })
        })
    }
}

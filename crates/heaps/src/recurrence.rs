//! Finding where the end of a list occurred before, in constant memory.

/// The end of a list repeats with `period`: `list[n + period] == list[n]` from `start` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Recurrence {
    pub(crate) start: usize,
    pub(crate) period: usize,
}

/// Shifts that are sifted together, in a loop that compiles to vector code.
const BATCH: usize = 64;

/// The least shift by which the last `window` items recur, with the least start for it.
///
/// Nearly all shifts fail at one of a few probes. The probes follow the latest mismatches, so
/// that a list which is periodic but for rare defects is sifted by its defects.
pub(crate) fn recurrence<T: Copy + Eq>(list: &[T], window: usize) -> Option<Recurrence> {
    let most = list.len().checked_sub(window).filter(|_| window > 0)?;
    let last = list.len() - 1;
    let mut probes: [usize; 6] = std::array::from_fn(|back| last - back.min(window - 1));
    let mut period = 1;
    while period <= most {
        if period + BATCH <= most && !any_passes(list, &probes, period) {
            period += BATCH;
            continue;
        }
        let end = most.min(period + BATCH);
        while period <= end {
            if probes.iter().all(|&probe| list[probe - period] == list[probe]) {
                let matched = common_suffix(&list[..list.len() - period], list);
                if matched >= window {
                    return Some(Recurrence { start: list.len() - period - matched, period });
                }
                probes.rotate_right(1);
                probes[0] = last - matched;
                // By Fine and Wilf's theorem no shift up to `matched` gets past that mismatch.
                period = period.max(matched);
            }
            period += 1;
        }
    }
    None
}

/// Whether any of the `BATCH` shifts from `least` on agrees at every probe.
fn any_passes<T: Copy + Eq>(list: &[T], probes: &[usize], least: usize) -> bool {
    let mut passes = [true; BATCH];
    for &probe in probes {
        let earlier = &list[probe + 1 - least - BATCH..][..BATCH];
        let expected = list[probe];
        for (passes, &item) in passes.iter_mut().zip(earlier) {
            *passes &= item == expected;
        }
    }
    passes != [false; BATCH]
}

/// How many items at the ends of two lists agree.
fn common_suffix<T: Eq>(a: &[T], b: &[T]) -> usize {
    let chunks = a.rchunks_exact(BATCH).zip(b.rchunks_exact(BATCH));
    let whole = BATCH * chunks.take_while(|(a, b)| a == b).count();
    let items = a.iter().rev().zip(b.iter().rev()).skip(whole);
    whole + items.take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(list: &[u8], window: usize) -> Option<Recurrence> {
        (1..=list.len() - window).find_map(|period| {
            let differs = |&n: &usize| list[n] != list[n + period];
            let start = (0..list.len() - period).rfind(differs).map_or(0, |n| n + 1);
            (start + period + window <= list.len()).then_some(Recurrence { start, period })
        })
    }

    #[test]
    fn agrees_with_the_definition_on_nested_periods_with_defects() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let mut list: Vec<u8> = (0..random.usize(1..6)).map(|_| random.u8(..2)).collect();
            for _ in 0..3 {
                list =
                    list.iter().copied().cycle().take(random.usize(1..list.len() * 12)).collect();
                let defect = random.usize(..list.len());
                list[defect] = random.u8(..3);
            }
            let window = random.usize(1..=list.len());
            assert_eq!(recurrence(&list, window), by_definition(&list, window), "{list:?}");
        }
    }
}

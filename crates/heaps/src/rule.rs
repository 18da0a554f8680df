//! What a move may do to one heap.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) const LEAVES_NONE: u8 = 1;
pub(crate) const LEAVES_ONE: u8 = 2;
pub(crate) const LEAVES_TWO: u8 = 4;
pub(crate) const LEAVES_THREE: u8 = 8;

/// The rules of a take-and-break game. Its clones are cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// Each number that may be taken, ascending, with its nonzero digit.
    Digits(Arc<[(u64, u8)]>),
    /// The positive numbers that may not be taken, ascending.
    AllBut(Arc<[u64]>),
    /// Split a heap into two of different sizes.
    Grundy,
}

/// A move in one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// How many tokens it removes.
    pub taken: u64,
    /// Ascending, so that the places of missing parts are the zeros in front.
    parts: [u64; 3],
}

impl Move {
    pub(crate) fn new(taken: u64, mut parts: [u64; 3]) -> Self {
        parts.sort_unstable();
        Self { taken, parts }
    }

    /// The heaps that it leaves: up to three, none empty, ascending.
    pub fn parts(&self) -> &[u64] {
        &self.parts[self.parts.partition_point(|&part| part == 0)..]
    }
}

impl Rule {
    /// The game in which each `(taken, digit)` allows taking that many tokens and leaving k
    /// heaps, if bit k of the digit is set, for k up to 3.
    ///
    /// Taking nothing is a move only if it splits the heap.
    pub fn from_digits(digits: impl IntoIterator<Item = (u64, u8)>) -> Self {
        let mut merged = BTreeMap::<u64, u8>::new();
        for (taken, digit) in digits {
            let meaningful = if taken == 0 { LEAVES_TWO | LEAVES_THREE } else { 0xF };
            *merged.entry(taken).or_default() |= digit & meaningful;
        }
        Self(Kind::Digits(merged.into_iter().filter(|&(_, digit)| digit != 0).collect()))
    }

    /// Take one of these positive numbers.
    pub fn subtraction(takes: &[u64]) -> Self {
        Self::from_digits(takes.iter().map(|&taken| (taken, LEAVES_NONE | LEAVES_ONE)))
    }

    /// Take any positive number but these.
    pub fn all_but(excluded: &[u64]) -> Self {
        let mut excluded: Vec<u64> = excluded.iter().copied().filter(|&x| x > 0).collect();
        excluded.sort_unstable();
        excluded.dedup();
        Self(Kind::AllBut(excluded.into()))
    }

    /// Grundy's game: split a heap into two of different sizes.
    pub fn grundy() -> Self {
        Self(Kind::Grundy)
    }

    /// Whether some move leaves more than one heap.
    pub fn splits(&self) -> bool {
        self.most_parts() > 1
    }

    /// Visits every move from `heap`, once each, until `visit` breaks.
    pub fn moves(&self, heap: u64, visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        self.moves_near_ends(heap, u64::MAX, visit)
    }

    /// Visits the moves from `heap`, except the splits that leave two heaps larger than `near`.
    pub fn moves_near_ends(
        &self,
        heap: u64,
        near: u64,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match &self.0 {
            Kind::Digits(digits) => {
                for &(taken, digit) in digits.iter().take_while(|&&(taken, _)| taken <= heap) {
                    leave(heap - taken, digit, near, |parts| visit(Move { taken, parts }))?;
                }
                ControlFlow::Continue(())
            }
            Kind::AllBut(excluded) => (1..=heap)
                .filter(|taken| excluded.binary_search(taken).is_err())
                .try_for_each(|taken| visit(Move { taken, parts: [0, 0, heap - taken] })),
            Kind::Grundy => (1..=(heap.saturating_sub(1) / 2).min(near))
                .try_for_each(|a| visit(Move { taken: 0, parts: [0, a, heap - a] })),
        }
    }

    /// The move from `heap` that leaves the heaps `left`, if there is one. Empty ones do not count.
    pub fn move_to(&self, heap: u64, left: &[u64]) -> Option<Move> {
        let left = Vec::from_iter(left.iter().copied().filter(|&part| part > 0));
        let taken = left.iter().try_fold(heap, |rest, &part| rest.checked_sub(part))?;
        let mut parts = [0; 3];
        parts.get_mut(..left.len())?.copy_from_slice(&left);
        let is_move = match &self.0 {
            Kind::Digits(digits) => {
                digits.iter().any(|&(take, digit)| take == taken && digit >> left.len() & 1 == 1)
            }
            Kind::AllBut(excluded) => left.len() < 2 && taken > 0 && !excluded.contains(&taken),
            Kind::Grundy => left.len() == 2 && taken == 0 && left[0] != left[1],
        };
        is_move.then(|| Move::new(taken, parts))
    }

    /// The heap up to which values must repeat, every `period` heaps from `start` on, to do so for ever.
    /// Only a rule with a code has one. `start` is at least 1.
    pub fn periodic_by(&self, start: u64, period: u64) -> Option<u64> {
        let Kind::Digits(_) = self.0 else { return None };
        (u64::from(self.most_parts()) * (start + period)).checked_add(self.span())
    }

    /// The most heaps that a move leaves, and at least 1.
    pub(crate) fn most_parts(&self) -> u32 {
        match &self.0 {
            Kind::Digits(digits) => {
                digits.iter().fold(LEAVES_ONE, |all, &(_, digit)| all | digit).ilog2()
            }
            Kind::AllBut(_) => 1,
            Kind::Grundy => 2,
        }
    }

    /// The largest number that the rule names, to be taken or excluded.
    pub(crate) fn span(&self) -> u64 {
        match &self.0 {
            Kind::Digits(digits) => digits.last().map_or(0, |&(taken, _)| taken),
            Kind::AllBut(excluded) => excluded.last().copied().unwrap_or(0),
            Kind::Grundy => 0,
        }
    }
}

/// Visits the ways in which `digit` allows `rest` tokens to be left.
fn leave(
    rest: u64,
    digit: u8,
    near: u64,
    mut visit: impl FnMut([u64; 3]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if digit & if rest == 0 { LEAVES_NONE } else { LEAVES_ONE } != 0 {
        visit([0, 0, rest])?;
    }
    if digit & LEAVES_TWO != 0 {
        (1..=(rest / 2).min(near)).try_for_each(|a| visit([0, a, rest - a]))?;
    }
    if digit & LEAVES_THREE != 0 {
        for a in 1..=(rest / 3).min(near) {
            (a..=((rest - a) / 2).min(near)).try_for_each(|b| visit([a, b, rest - a - b]))?;
        }
    }
    ControlFlow::Continue(())
}

/// The numbers whose digit has the bit `leaves`, ascending, as distances between heaps.
pub(crate) fn takes(digits: &[(u64, u8)], leaves: u8) -> Vec<usize> {
    let allowed = digits.iter().filter(|&&(_, digit)| digit & leaves != 0);
    allowed.filter_map(|&(taken, _)| usize::try_from(taken).ok()).collect()
}

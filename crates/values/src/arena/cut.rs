//! Stops, as cuts in the number line: they settle most comparisons at once.
//!
//! A game is less than every number above its Left cut, greater than every number below its Right
//! cut, and confused with those between. The cuts of a number lie on both sides of it, crossed.

use std::cmp::Ordering;
use std::ops::Bound;

use super::{Arena, Id};
use crate::{ByPlayer, Dyadic, Lead, Nus, Player};

/// The binary places that a key holds.
const PLACES: usize = 14;

/// The keys of all numbers beyond this many units of the last place are the same.
const RANGE: i128 = 1 << 28;

/// The place just above or just below a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    /// Grows with the place, though not strictly. An odd key belongs to one place alone.
    pub(super) key: i32,
    /// The id of the number, and in the lowest bit whether the cut is above it.
    place: u32,
}

impl Cut {
    fn new(x: &Dyadic, id: Id, above: bool) -> Self {
        let floor = x.floor_to(PLACES);
        let units =
            floor.to_fraction().and_then(|(n, places)| n.checked_mul(1 << (PLACES - places)));
        let key = match units.filter(|units| (-RANGE..RANGE).contains(units)) {
            Some(units) if floor == *x => 4 * units + if above { 1 } else { -1 },
            Some(units) => 4 * units + 2,
            None if *x > Dyadic::ZERO => 4 * RANGE + 2,
            None => -4 * RANGE - 2,
        };
        Self { key: key as i32, place: id.0 << 1 | u32::from(above) }
    }

    /// The cuts of `nus`, whose number has the id `number`.
    pub(super) fn stops_of(nus: &Nus, number: Id) -> ByPlayer<Self> {
        let above = match nus.partial_cmp(&nus.number.clone().into()) {
            Some(Ordering::Equal) => [false, true],
            Some(Ordering::Greater) => [true, true],
            Some(Ordering::Less) => [false, false],
            None => [true, false],
        };
        ByPlayer(above).map(|above| Self::new(&nus.number, number, above))
    }

    #[inline]
    pub(super) fn number(self) -> Id {
        Id(self.place >> 1)
    }

    fn is_above(self) -> bool {
        self.place & 1 == 1
    }
}

/// Whether G ≤ H, if the keys of their stops tell.
#[inline]
pub(super) fn le_by_stops(g: &ByPlayer<Cut>, h: &ByPlayer<Cut>) -> Option<bool> {
    let ([g_left, g_right], [h_left, h_right]) = (g.0, h.0);
    if g_left.key > h_left.key || g_right.key > h_right.key {
        Some(false)
    } else {
        (g_left.key < h_right.key).then_some(true)
    }
}

impl Arena {
    #[inline]
    pub(super) fn compare_cuts(&self, a: Cut, b: Cut) -> Ordering {
        if a.key != b.key || a == b {
            return a.key.cmp(&b.key);
        }
        self.number_at(a).cmp(self.number_at(b)).then(a.is_above().cmp(&b.is_above()))
    }

    fn number_at(&self, cut: Cut) -> &Dyadic {
        &self.as_literal(cut.number()).expect("a cut is at a number").number
    }

    /// What each player is sure of in `g`.
    pub fn leads(&self, g: Id) -> ByPlayer<Lead> {
        let stops = self.node(g).stops;
        let [left, right] = stops.0.map(|cut| self.number_at(cut));
        let (mean, temperature) = if left == right {
            (left.clone(), 0)
        } else {
            let graph = self.export(g).thermograph();
            (graph.mean().clone(), -Lead::units(&-graph.temperature()).0)
        };
        ByPlayer::from_fn(|player| {
            let cut = stops[!player];
            let (stop, is_exact) = Lead::units(&self.number_at(cut).for_player(player));
            let reaches_stop = cut.is_above() == (player == Player::Left);
            Lead {
                mean: Lead::units(&mean.for_player(player)).0,
                floor: stop - i64::from(is_exact && !reaches_stop),
                temperature,
            }
        })
    }

    /// The best cut that `player` can reach by moving to one of `options`.
    #[inline]
    pub(super) fn best_cut(&self, player: Player, options: &[Id]) -> Option<Cut> {
        let replies = options.iter().map(|&option| self.node(option).stops[!player]);
        match player {
            Player::Left => replies.max_by(|&a, &b| self.compare_cuts(a, b)),
            Player::Right => replies.min_by(|&a, &b| self.compare_cuts(a, b)),
        }
    }

    /// The simplest number above Left's cut and below Right's.
    pub(super) fn simplest_between(&self, cuts: ByPlayer<Option<Cut>>) -> Dyadic {
        let bound = |player| match cuts[player] {
            None => Bound::Unbounded,
            Some(cut) if cut.is_above() == (player == Player::Left) => {
                Bound::Excluded(self.number_at(cut))
            }
            Some(cut) => Bound::Included(self.number_at(cut)),
        };
        Dyadic::simplest(bound(Player::Left), bound(Player::Right))
    }

    /// The integer on `player`'s side of `cut` that is nearest to it.
    pub(super) fn integer_beyond(&self, cut: Cut, player: Player) -> Dyadic {
        let x = self.number_at(cut).for_player(player);
        let is_beyond = x.is_integer() && cut.is_above() != (player == Player::Left);
        (if is_beyond { x } else { &x.floor_to(0) + &Dyadic::ONE }).for_player(player)
    }
}

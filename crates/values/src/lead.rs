//! Bounds on a game that add up, and can tell who wins a sum without its value.

use std::ops::Add;

use crate::Dyadic;

/// What one player is sure of in a game, in [`Lead::MOVE`]ths of a move.
///
/// It describes some game that is no better for that player, so the leads of the parts of a sum add
/// up to a lead in the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    /// At most the mean value of that game.
    pub mean: i64,
    /// A number that the game is at least.
    pub floor: i64,
    /// At least its temperature, and at least 0.
    pub temperature: i64,
}

/// The binary places of a lead.
const PLACES: usize = 8;

/// A larger lead counts as this one, so that no sum of leads outweighs [`Lead::UNKNOWN`].
const MOST: i64 = 1 << 30;

impl Lead {
    /// The lead of one free move.
    pub const MOVE: i64 = 1 << PLACES;

    /// What holds of every game.
    pub const UNKNOWN: Self = Self::at_least(i64::MIN / 2);

    /// The lead in a game that is at least the number `floor`.
    pub const fn at_least(floor: i64) -> Self {
        Self { mean: floor, floor, temperature: 0 }
    }

    /// `number` as a lead, rounded down, and whether that is exact.
    pub(crate) fn units(number: &Dyadic) -> (i64, bool) {
        let rounded = number.floor_to(PLACES);
        let units = rounded.to_fraction().and_then(|(n, k)| n.checked_mul(1 << (PLACES - k)));
        match units.filter(|units| units.abs() < MOST.into()) {
            Some(units) => (units as i64, rounded == *number),
            None if *number > Dyadic::ZERO => (MOST - 1, false),
            None => (Self::UNKNOWN.floor, false),
        }
    }

    /// Whether the player wins by starting: the starter's stop is at least the mean.
    #[inline]
    pub fn wins_first(self) -> bool {
        self.mean > 0
    }

    /// Whether the player wins if the other starts: a stop is within the temperature of the mean.
    #[inline]
    pub fn wins_second(self) -> bool {
        self.floor >= 0 || self.mean > self.temperature
    }
}

impl Add for Lead {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            mean: self.mean.saturating_add(other.mean),
            floor: self.floor.saturating_add(other.floor),
            temperature: self.temperature.max(other.temperature),
        }
    }
}

//! Numbers that are unknown, and sums of their multiples.

use std::ops::{Add, Sub};

use dashu_int::IBig;

/// Where the digits of a track are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Layout {
    /// Those of a quotient by this place value, each in the row of its multiple. A number and its
    /// quotient then have a small diagram.
    Quotient(u128),
    /// Eight bits above all other rows.
    Small,
}

impl Layout {
    /// That of any number.
    pub(crate) const WHOLE: Self = Self::Quotient(1);
}

/// A natural number that is unknown. Two that are in use at once have different numbers, unless one
/// is the higher digits of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Track {
    pub(crate) number: u32,
    pub(crate) layout: Layout,
}

impl Track {
    pub(crate) const fn whole(number: u32) -> Self {
        Self { number, layout: Layout::WHOLE }
    }

    /// Its bit in a set of tracks.
    pub(crate) const fn bit(self) -> u64 {
        1 << self.number
    }
}

/// The set of the tracks from the number `first` on.
pub(crate) fn tracks_from(first: u32) -> u64 {
    u64::MAX.checked_shl(first).unwrap_or(0)
}

/// A constant plus multiples of tracks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// In ascending order, with no factor of 0.
    pub(super) terms: Vec<(Track, IBig)>,
    pub(super) constant: IBig,
}

impl Linear {
    pub(crate) fn number(constant: impl Into<IBig>) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }

    /// The number that it is, if it has no track.
    pub(crate) fn constant(&self) -> Option<&IBig> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(crate) fn tracks(&self) -> impl Iterator<Item = Track> {
        self.terms.iter().map(|(track, _)| *track)
    }

    /// The track that it is, if it is just one.
    pub(crate) fn track(&self) -> Option<Track> {
        self.tracks().next().filter(|&first| *self == first.into())
    }

    pub(crate) fn times(&self, factor: impl Into<IBig>) -> Self {
        let factor: IBig = factor.into();
        let terms = self.terms.iter().filter(|_| factor != IBig::ZERO);
        Self {
            terms: terms.map(|(track, own)| (*track, own * &factor)).collect(),
            constant: &self.constant * &factor,
        }
    }

    pub(crate) fn plus(&self, constant: impl Into<IBig>) -> Self {
        Self { terms: self.terms.clone(), constant: &self.constant + constant.into() }
    }
}

impl From<Track> for Linear {
    fn from(track: Track) -> Self {
        Self { terms: vec![(track, IBig::ONE)], constant: IBig::ZERO }
    }
}

impl Add for &Linear {
    type Output = Linear;

    fn add(self, other: Self) -> Linear {
        let mut sum = self.plus(other.constant.clone());
        for (track, factor) in &other.terms {
            match sum.terms.binary_search_by_key(track, |(own, _)| *own) {
                Ok(place) => sum.terms[place].1 += factor,
                Err(place) => sum.terms.insert(place, (*track, factor.clone())),
            }
        }
        sum.terms.retain(|(_, factor)| *factor != IBig::ZERO);
        sum
    }
}

impl Sub for &Linear {
    type Output = Linear;

    fn sub(self, other: Self) -> Linear {
        self + &other.times(-1)
    }
}

//! Sums over the points of a set, in time linear in its diagram.
//!
//! The points are the values of some `tracks`. The set may have others, if those determine them.

use dashu_int::IBig;
use foldhash::HashMap;

use super::{Linear, Set, Space, Track};
use crate::histogram::{Histogram, Histograms};
use crate::{Step, Stop};

/// A walk that combines what the two branches at each variable give.
struct Fold<'a, T> {
    space: &'a Space,
    /// What no point gives, and what one does.
    leaves: [T; 2],
    join: &'a mut dyn FnMut(u32, [T; 2]) -> Step<T>,
    known: HashMap<(Set, usize), T>,
}

impl<T: Clone> Fold<'_, T> {
    /// What `set` gives, where these variables are still to be `counted`.
    fn of(&mut self, set: Set, counted: &[u32]) -> Step<T> {
        let root = self.space.diagrams.root(set);
        let next = root.map(|root| root.variable).into_iter().chain(counted.first().copied()).min();
        let Some(variable) = next.filter(|_| !set.is_empty()) else {
            return Ok(self.leaves[usize::from(!set.is_empty())].clone());
        };
        if let Some(known) = self.known.get(&(set, counted.len())) {
            return Ok(known.clone());
        }
        let rest = counted.strip_prefix(&[variable]).unwrap_or(counted);
        let [low, high] =
            root.filter(|root| root.variable == variable).map_or([set; 2], |root| root.branches);
        let branches = [self.of(low, rest)?, self.of(high, rest)?];
        let joined = (self.join)(variable, branches)?;
        self.known.insert((set, counted.len()), joined.clone());
        Ok(joined)
    }
}

impl Space {
    fn fold<T: Clone>(
        &self,
        set: Set,
        tracks: &[Track],
        leaves: [T; 2],
        join: &mut dyn FnMut(u32, [T; 2]) -> Step<T>,
    ) -> Step<T> {
        let digits = tracks.iter().flat_map(|&track| self.digits(track));
        let mut counted = Vec::from_iter(digits.map(|digit| digit.variable));
        counted.sort_unstable();
        Fold { space: self, leaves, join, known: HashMap::default() }.of(set, &counted)
    }

    /// The sum of `number` over the points of `set`.
    pub(crate) fn sum(&self, set: Set, tracks: &[Track], number: &Linear) -> Step<IBig> {
        let (weights, leaves) =
            (self.weights(number), [0u8, 1].map(|points| (IBig::from(points), IBig::ZERO)));
        let (points, sum) = self.fold(set, tracks, leaves, &mut |variable, [low, high]| {
            let gain = weights.get(&variable).map_or(IBig::ZERO, |weight| weight * &high.0);
            Ok((low.0 + high.0, low.1 + high.1 + gain))
        })?;
        Ok(sum + points * &number.constant)
    }

    /// How many points of `set` have each `value`, and the bits of those values.
    pub(crate) fn histogram(
        &mut self,
        set: Set,
        tracks: &[Track],
        value: Track,
        histograms: &mut Histograms,
    ) -> Step<(Histogram, u32)> {
        let binary =
            (0..).zip(self.digits(value)).take_while(|(bit, digit)| digit.place == 1 << bit);
        let bits = HashMap::from_iter(binary.map(|(bit, digit): (u32, _)| (digit.variable, bit)));
        for digit in self.digits(value).split_off(bits.len()) {
            let is_one = self.is_one(digit)?;
            if !self.and(set, is_one)?.is_empty() {
                return Err(Stop::Outside("the values are not written in binary digits"));
            }
        }
        let leaves = [0u8, 1].map(|points| histograms.constant(points.into()));
        let histogram =
            self.fold(set, tracks, leaves, &mut |variable, branches| match bits.get(&variable) {
                Some(&bit) => Ok(histograms.split(bit, branches)),
                None => Ok(histograms.combine(branches, false)?),
            })?;
        Ok((histogram, bits.len() as u32))
    }
}

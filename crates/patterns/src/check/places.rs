//! Where to test a pattern against the rules.

use fastrand::Rng;

use crate::numeration::FIBONACCI;
use crate::{Found, Point, Shape};

/// The largest coordinate that is tested.
const FARTHEST: u64 = 1 << 60;

/// How many options are looked at: in a quick test, and in one that hopes to see them all.
pub(super) const FEW: u64 = 192;
pub(super) const MANY: u64 = 1 << 13;

const RANDOM_PLACES: usize = 96;
const MIDDLE_PLACES: usize = 12;
const MOST_LANDMARKS: usize = 64;

/// A position to test, with how many of its options to look at.
pub(super) type Place = (Point, u64);

/// A number of about this many `bits`. Patterns of digits and of factors fail at special numbers,
/// so most are special.
fn number(rng: &mut Rng, bits: u32) -> u64 {
    let top = 1u64 << (bits.clamp(2, 60) - 1);
    let plain = top + rng.u64(..top);
    let special = match rng.u8(..8) {
        0 => plain >> bits.saturating_sub(3).min(57) << bits.saturating_sub(3).min(57),
        1 => plain & u64::MAX << rng.u32(..=top.ilog2()),
        2 => top | 1 << rng.u32(..=top.ilog2()) | 1 << rng.u32(..=top.ilog2()),
        3 => {
            let primes = [2, 2, 2, 3, 3, 5, 7, 11, 101];
            let (first, choices) = (rng.usize(..primes.len()), rng.usize(1..=primes.len()));
            let factor =
                |n: &u64| n.checked_mul(primes[(first + rng.usize(..choices)) % primes.len()]);
            std::iter::successors(Some(1), factor)
                .take_while(|&n| n <= plain)
                .last()
                .unwrap_or(plain)
        }
        4 => {
            let below = FIBONACCI.partition_point(|&place| place <= plain);
            FIBONACCI[below - 1] + u64::from(rng.bool()) * FIBONACCI[rng.usize(..below)]
        }
        _ => plain,
    };
    special.saturating_add_signed([0, 0, 0, 1, -1][rng.usize(..5)]).min(FARTHEST)
}

struct Places<'a> {
    found: &'a Found,
    shape: &'a Shape,
    rng: Rng,
    all: Vec<Place>,
}

impl Places<'_> {
    /// Adds a position that the pattern speaks of and that has the coordinate `x`.
    fn add(&mut self, x: u64, quota: u64) {
        let (rng, parameters) = (&mut self.rng, &self.shape.parameters);
        let bits = x.max(1).ilog2() + 1;
        let attempt = || {
            let mut axis = rng.usize(..parameters.len());
            if parameters[axis] {
                axis = rng.usize(..parameters.len());
            }
            let others = parameters.iter().map(|&is_parameter| match rng.u8(..8) {
                0 => rng.u64(..12),
                1 => x.saturating_add_signed(rng.i64(-2..=2)),
                2 | 3 if is_parameter => rng.u64(1..40),
                2..=4 => {
                    let fewer = rng.u32(1..=bits);
                    number(rng, fewer)
                }
                _ => number(rng, bits),
            });
            Point::from_iter(others).with(axis, x)
        };
        let mut attempts =
            std::iter::repeat_with(attempt).take(if parameters.len() == 1 { 1 } else { 32 });
        self.all.extend(attempts.find(|at| self.found.domain.contains(at)).map(|at| (at, quota)));
    }
}

/// The places for a pattern whose table ends at `side`, those likeliest to refute it first.
pub(super) fn places(found: &Found, shape: &Shape, side: u64) -> Vec<Place> {
    let mut places = Places { found, shape, rng: Rng::with_seed(side), all: Vec::new() };
    let is_far = |x: &u64| (side..=FARTHEST).contains(x);
    let mut named = shape.constants.clone();
    named.sort_unstable_by_key(|&constant| std::cmp::Reverse(constant));
    named.truncate(8);
    let combined = named
        .iter()
        .flat_map(|&a| named.iter().flat_map(move |&b| [a.saturating_add(b), a.saturating_mul(b)]));
    let own = Vec::from_iter(found.model.landmarks().into_iter().filter(is_far));
    let landmarks = (shape.constants.iter().copied().filter(is_far).take(MOST_LANDMARKS))
        .chain(combined.filter(is_far).take(MOST_LANDMARKS))
        .chain(own.iter().copied().take(MOST_LANDMARKS / 2))
        .chain(own.iter().copied().step_by(1 + 2 * own.len() / MOST_LANDMARKS));
    for landmark in landmarks {
        (landmark - 1..=landmark + 1).for_each(|x| places.add(x, FEW));
    }
    let near = side.max(2).ilog2() + 1;
    for i in 0..RANDOM_PLACES {
        let power = 1u64.checked_shl(near + i as u32).filter(is_far);
        if let Some(power) = power {
            let odd = (power + places.rng.u64(..power)) | 1;
            [power, odd.min(FARTHEST)].into_iter().for_each(|x| places.add(x, FEW));
        }
        let is_middle = i < MIDDLE_PLACES;
        let bits =
            if is_middle { near + 1 + i as u32 / 3 } else { places.rng.u32(near.min(60)..=60) };
        let x = number(&mut places.rng, bits);
        places.add(x, if is_middle { MANY } else { FEW });
    }
    places.add(10u64.pow(18), FEW);
    places.all
}

/// Numbers that moves often take or leave, whatever the pattern.
pub(super) fn common_hints(at: Point, target: u64) -> impl Iterator<Item = u64> {
    let largest = at.iter().copied().max().unwrap_or(0).max(1);
    let powers = (0..=largest.ilog2()).rev().flat_map(move |bit| {
        let rounded = Vec::from_iter(at.iter().map(|x| x >> bit << bit));
        rounded.into_iter().chain([1 << bit, target.saturating_mul(1 << bit)])
    });
    let fibonacci = FIBONACCI.into_iter().filter(move |&number| number <= largest).rev();
    let given = Vec::from_iter(at.iter().copied().chain([target]));
    given
        .into_iter()
        .chain(powers)
        .chain(fibonacci)
        .flat_map(|x| [x, x.saturating_sub(1), x.saturating_add(1)])
}

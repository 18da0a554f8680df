//! Where to test a pattern against the rules.

use fastrand::Rng;

use crate::numeration::FIBONACCI;
use crate::table::points;
use crate::{Found, Point, PortableRng, Shape};

/// The largest coordinate that is tested.
const FARTHEST: u64 = 1 << 60;

/// How many options are looked at: in a quick test, and in one that hopes to see them all.
pub(super) const FEW: u64 = 192;
pub(super) const MANY: u64 = 1 << 13;

const RANDOM_PLACES: usize = 96;
const MIDDLE_PLACES: usize = 12;
const MOST_LANDMARKS: usize = 64;

/// The most places at which several variables take numbers that the rules name.
const MOST_COMBINATIONS: f64 = 512.0;

/// A position to test, with how many of its options to look at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) at: Point,
    pub(super) quota: u64,
}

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
            let (first, choices) = (rng.index(..primes.len()), rng.index(1..=primes.len()));
            let factor =
                |n: &u64| n.checked_mul(primes[(first + rng.index(..choices)) % primes.len()]);
            std::iter::successors(Some(1), factor)
                .take_while(|&n| n <= plain)
                .last()
                .unwrap_or(plain)
        }
        4 => {
            let below = FIBONACCI.partition_point(|&place| place <= plain);
            FIBONACCI[below - 1] + u64::from(rng.bool()) * FIBONACCI[rng.index(..below)]
        }
        _ => plain,
    };
    special.saturating_add_signed([0, 0, 0, 1, -1][rng.index(..5)]).min(FARTHEST)
}

/// Numbers beyond `side` that rules single out without naming them: powers of ten, numbers of one
/// decimal digit, and perfect powers.
fn curious(side: u64) -> impl Iterator<Item = u64> {
    let ones = 10u64.saturating_pow(side.max(1).ilog10() + 2) / 9;
    let powers = (2..=12).flat_map(move |exponent| {
        let base = (1u64..).find(|base| base.saturating_pow(exponent) > side).unwrap_or(side);
        [0, 1].map(|more| (base + more).saturating_pow(exponent))
    });
    (1..=18)
        .map(|exponent| 10u64.pow(exponent))
        .chain((1..=8).map(move |digit| ones.saturating_mul(digit)))
        .chain(powers)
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
            let mut axis = rng.index(..parameters.len());
            if parameters[axis] {
                axis = rng.index(..parameters.len());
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
        self.all.extend(
            attempts.find(|at| self.found.domain.contains(at)).map(|at| Place { at, quota }),
        );
    }
}

/// The places at and just after each number beyond `side` that the rules name, with other
/// variables at small or named numbers.
pub(super) fn named_places(shape: &Shape, side: u64) -> Vec<Place> {
    let (axes, is_far) = (shape.names.len(), |x: &u64| *x >= side);
    let far = Vec::from_iter(shape.constants.iter().copied().filter(is_far));
    let mut all = Vec::new();
    for x in far.iter().flat_map(|&x| x.saturating_sub(2)..=x.saturating_add(3)) {
        let beside = |other: u64| Point::from_iter((0..axes).map(|_| other));
        all.push(beside(x));
        let others =
            (0..axes).filter(|_| axes > 1).flat_map(|axis| [0, 1, 2].map(|other| (axis, other)));
        all.extend(others.map(|(axis, other)| beside(other).with(axis, x)));
    }
    // A condition may name a number for each variable.
    let count = MOST_COMBINATIONS.powf(1.0 / axes as f64) as usize;
    let named = &shape.constants[shape.constants.len().saturating_sub(count)..];
    let choices = points((0..axes).map(|_| named.len() as u64).collect()).filter(|_| axes > 1);
    let combined =
        choices.map(|choice| choice.iter().map(|&i| named[i as usize]).collect::<Point>());
    all.extend(combined.filter(|at| at.iter().any(is_far)));
    all.into_iter().map(|at| Place { at, quota: FEW }).collect()
}

/// The other places for a pattern whose table ends at `side`, those likeliest to refute it first.
pub(super) fn other_places(found: &Found, shape: &Shape, side: u64) -> Vec<Place> {
    let mut places = Places { found, shape, rng: Rng::with_seed(side), all: Vec::new() };
    let is_far = |x: &u64| (side..=FARTHEST).contains(x);
    let named = Vec::from_iter(shape.constants.iter().copied().rev().take(8));
    let combined = named
        .iter()
        .flat_map(|&a| named.iter().flat_map(move |&b| [a.saturating_add(b), a.saturating_mul(b)]));
    let own = Vec::from_iter(found.model.landmarks().into_iter().filter(is_far));
    let landmarks = (named.iter().copied().filter(is_far))
        .chain(combined.filter(is_far).take(MOST_LANDMARKS))
        .chain(curious(side).filter(|x| is_far(x) && shape.names.len() == 1))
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

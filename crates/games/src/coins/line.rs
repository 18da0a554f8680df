//! The games on one row of coins: their moves from a head, and the value of a head.

use std::fmt;
use std::sync::Mutex;

use outplay_base::{Budget, lock};
use outplay_search::{Error, Flow, Interrupt, Work, finished};

use super::lexicode::Lexicode;
use crate::bash::{before_with_residue, residue};
use crate::words::listed;

/// The coins that a move turns in one row. The last is the head.
#[derive(Clone)]
pub(super) enum Turned {
    /// These places, in ascending order.
    Some(Vec<u64>),
    /// All places from the first to the second.
    Run(u64, u64),
}

impl Turned {
    pub(super) fn count(&self) -> f64 {
        match self {
            Self::Some(places) => places.len() as f64,
            Self::Run(first, last) => (last - first) as f64 + 1.0,
        }
    }

    pub(super) fn places(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        match self {
            Self::Some(places) => Box::new(places.iter().copied()),
            Self::Run(first, last) => Box::new(*first..=*last),
        }
    }
}

impl fmt::Display for Turned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run(first, last) if first < last => write!(f, "coins {first} to {last}"),
            Self::Some(places) if places.len() > 1 => write!(f, "coins {}", listed(places)),
            _ => write!(f, "coin {}", listed(&Vec::from_iter(self.places()))),
        }
    }
}

/// What a move may turn besides a head.
pub(super) enum Line {
    /// Nothing, or one coin at most this many places before.
    Turtles(u64),
    /// One coin at most this many places before.
    Twins(u64),
    /// Up to two coins before.
    MockTurtles,
    /// Up to this many coins before, at least three.
    Many(u64, Mutex<Lexicode>),
    /// The coins from some place on.
    Ruler,
}

type Visit<'a> = &'a mut dyn FnMut(Turned) -> Flow;

/// The nim-sum of the ruler's values before `place` is its Gray code.
fn gray(place: u128) -> u128 {
    place ^ place >> 1
}

impl Line {
    /// The game in which a move turns up to `coins` coins, at least one.
    pub(super) fn up_to(coins: u64) -> Self {
        match coins {
            1 => Self::Turtles(0),
            2 => Self::Turtles(u64::MAX),
            3 => Self::MockTurtles,
            _ => Self::Many(coins - 1, Mutex::new(Lexicode::new(coins - 1))),
        }
    }

    /// The Grundy value of a lone head at `place`.
    pub(super) fn value(&self, place: u64, budget: &Budget) -> Result<u64, Error> {
        let value = match self {
            Self::Turtles(reach) => residue(place, *reach).checked_add(1),
            Self::Twins(reach) => Some(residue(place, *reach)),
            // The odious numbers, which have an odd count of bits.
            Self::MockTurtles => {
                place.checked_mul(2).map(|even| even | u64::from(!place.count_ones() & 1))
            }
            Self::Many(_, code) => lock(code).value(place, budget)?,
            Self::Ruler => 1u64.checked_shl(place.trailing_ones()),
        };
        value.ok_or_else(|| {
            Error::input(format!("the value of a head at {place} does not fit in 64 bits"))
                .with_help("ask about an earlier place")
        })
    }

    /// The nim-sum of the values of the `turned` coins.
    pub(super) fn worth(&self, turned: &Turned, budget: &Budget) -> Result<u64, Error> {
        match turned {
            Turned::Run(first, last) => {
                Ok((gray((*first).into()) ^ gray(u128::from(*last) + 1)) as u64)
            }
            Turned::Some(places) => {
                places.iter().try_fold(0, |sum, &at| Ok(sum ^ self.value(at, budget)?))
            }
        }
    }

    /// At least about how many moves a search from a lone head at `place` meets.
    pub(super) fn estimated_moves(&self, place: u64) -> f64 {
        match self {
            Self::Turtles(reach) | Self::Twins(reach) => {
                place as f64 * place.min(*reach) as f64 / 2.0 + 1.0
            }
            _ => (place as f64).exp2(),
        }
    }

    /// Visits every move from the head at `place`.
    pub(super) fn moves(&self, place: u64, visit: Visit<'_>) -> Flow {
        match self {
            Self::Turtles(reach) | Self::Twins(reach) => {
                if matches!(self, Self::Turtles(_)) {
                    visit(Turned::Some(vec![place]))?;
                }
                (place.saturating_sub(*reach)..place)
                    .try_for_each(|at| visit(Turned::Some(vec![at, place])))
            }
            Self::MockTurtles => subsets(place, 2, visit),
            Self::Many(others, _) => subsets(place, *others, visit),
            Self::Ruler => (0..=place).rev().try_for_each(|first| visit(Turned::Run(first, place))),
        }
    }

    /// Visits the moves from the head at `place` whose [`worth`](Self::worth) is `change`.
    pub(super) fn moves_worth(
        &self,
        place: u64,
        change: u64,
        work: &Work,
        visit: Visit<'_>,
    ) -> Flow {
        // What the coins other than the head must be worth.
        let rest = change ^ self.value(place, work.budget())?;
        let mut with = |others: &[u64]| visit(Turned::Some([others, &[place]].concat()));
        match self {
            Self::Turtles(_) | Self::MockTurtles if rest == 0 => with(&[]),
            Self::Turtles(reach) | Self::Twins(reach) => {
                let wanted = rest - u64::from(matches!(self, Self::Turtles(_)));
                before_with_residue(place, *reach, wanted).map_or(Ok(()), |other| with(&[other]))
            }
            Self::MockTurtles if rest.count_ones() % 2 == 1 => {
                if rest / 2 < place {
                    with(&[rest / 2])
                } else {
                    Ok(())
                }
            }
            Self::MockTurtles => {
                // Two places that differ by these bits. The later one has the highest of them.
                let (differ, top) = (rest / 2, 1 << (rest / 2).ilog2());
                let later =
                    std::iter::successors(Some(top), |at: &u64| Some(at.checked_add(1)? | top));
                later.take_while(|&at| at < place).try_for_each(|at| with(&[at ^ differ, at]))
            }
            Self::Many(..) => self.moves(place, &mut |turned| {
                work.spend(turned.count() as u64)?;
                if self.worth(&turned, work.budget())? == change { visit(turned) } else { Ok(()) }
            }),
            Self::Ruler => {
                let code = gray(u128::from(place) + 1) ^ u128::from(change);
                let first =
                    [1, 2, 4, 8, 16, 32, 64].iter().fold(code, |bits, shift| bits ^ bits >> shift);
                if first <= place.into() { visit(Turned::Run(first as u64, place)) } else { Ok(()) }
            }
        }
    }

    /// One move from the head at `place` that is worth `change`, which must lower its value.
    pub(super) fn one_move_worth(
        &self,
        place: u64,
        change: u64,
        work: &Work,
    ) -> Result<Turned, Error> {
        if let Self::Many(others, _) = self {
            let rest = change ^ self.value(place, work.budget())?;
            let others = Lexicode::new(*others).places_worth(place, rest, work.budget())?;
            return Ok(Turned::Some([others, vec![place]].concat()));
        }
        let mut found = None;
        finished(self.moves_worth(place, change, work, &mut |turned| {
            found = Some(turned);
            Err(Interrupt::Enough)
        }))?;
        Ok(found.expect("a head has an option of every lower value"))
    }
}

/// Visits `place` with each set of up to `most` places before it, the smaller sets first.
fn subsets(place: u64, most: u64, visit: Visit<'_>) -> Flow {
    for size in 0..=most.min(place) {
        let mut places = Vec::from_iter((0..size).chain([place]));
        loop {
            visit(Turned::Some(places.clone()))?;
            let Some(free) = places.windows(2).position(|pair| pair[0] + 1 < pair[1]) else {
                break;
            };
            places[free] += 1;
            places[..free].iter_mut().zip(0..).for_each(|(at, first)| *at = first);
        }
    }
    Ok(())
}

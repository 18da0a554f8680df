//! What is known of a number from the exponents of its primes.

use std::cmp::Ordering;

use outplay_notation::ir::{Function, Operator};
use outplay_notation::{arithmetic, naturals};
use outplay_values::primes::prime_factors;

/// The first primes. No number below 2⁶⁴ has more.
pub(super) const PRIMES: [u64; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

/// The exponent of 2, and then those of odd primes that are distinct and otherwise unknown.
pub(super) type Exponents = [u8; PRIMES.len()];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    Known(i128),
    /// It has an odd prime, and is at least the second number.
    Product(Exponents, u64),
    /// It is below the position, and only this is known of it.
    Lower {
        least: i128,
        is_odd: bool,
    },
    /// It is a remainder that is not 0.
    Positive,
}

/// The least number whose primes have these `exponents`, which stands for its class.
pub(super) fn least(mut exponents: Exponents) -> u64 {
    exponents[1..].sort_unstable_by(|a, b| b.cmp(a));
    let powers = PRIMES.iter().zip(exponents).filter(|&(_, exponent)| exponent > 0);
    powers.map(|(prime, exponent)| prime.pow(exponent.into())).product()
}

/// The least number in the class of `number`.
pub(super) fn least_of_class(number: u64) -> u64 {
    let Some(odd) = number.checked_shr(number.trailing_zeros()) else { return 0 };
    let (mut exponents, factors) = (Exponents::default(), prime_factors(odd));
    exponents[0] = number.trailing_zeros() as u8;
    for (exponent, repeats) in exponents[1..].iter_mut().zip(factors.chunk_by(u64::eq)) {
        *exponent = repeats.len() as u8;
    }
    least(exponents)
}

/// The exponents of the quotient, if there is no remainder.
fn quotient(mut whole: Exponents, part: Exponents) -> Option<Exponents> {
    for (own, less) in whole.iter_mut().zip(part) {
        *own = own.checked_sub(less)?;
    }
    Some(whole)
}

impl From<Exponents> for Number {
    fn from(exponents: Exponents) -> Self {
        if exponents[1..] == [0; PRIMES.len() - 1] {
            Self::Known(1 << exponents[0])
        } else {
            Self::Product(exponents, least(exponents))
        }
    }
}

impl Number {
    pub(super) fn exponents(self) -> Option<Exponents> {
        match self {
            Self::Known(number) => {
                let twos =
                    u64::try_from(number).ok().filter(|number| number.is_power_of_two())?.ilog2();
                Some(std::array::from_fn(|place| if place == 0 { twos as u8 } else { 0 }))
            }
            Self::Product(exponents, _) => Some(exponents),
            _ => None,
        }
    }

    pub(super) fn least(self) -> i128 {
        match self {
            Self::Known(least) | Self::Lower { least, .. } => least,
            Self::Product(_, least) => least.into(),
            Self::Positive => 1,
        }
    }

    pub(super) fn is_true(self) -> Option<bool> {
        if let Self::Known(number) = self {
            Some(number != 0)
        } else {
            (self.least() > 0).then_some(true)
        }
    }

    /// The ways in which it may compare with `other`.
    pub(super) fn orders(self, other: Self) -> &'static [Ordering] {
        use Ordering::{Equal, Greater, Less};
        match (self, other, self.exponents().zip(other.exponents())) {
            (Self::Known(a), Self::Known(b), _) if a == b => &[Equal],
            (_, Self::Known(b), _) if self.least() > b => &[Greater],
            (Self::Known(a), ..) if other.least() > a => &[Less],
            (.., Some((a, b))) if a == b => &[Equal],
            (.., Some((a, b))) if quotient(a, b).is_some() => &[Greater],
            (.., Some((a, b))) if quotient(b, a).is_some() => &[Less],
            (.., Some(_)) => &[Less, Greater],
            (_, Self::Known(b), _) if self.least() == b => &[Equal, Greater],
            (Self::Known(a), ..) if other.least() == a => &[Less, Equal],
            _ => &[Less, Equal, Greater],
        }
    }

    /// What `operator` makes of it and `other`, if that is known.
    pub(super) fn apply(self, operator: Operator, other: Self) -> Option<Self> {
        let both = self.exponents().zip(other.exponents());
        match (self, operator, other) {
            (_, Operator::In, _) => None,
            (Self::Known(a), _, Self::Known(b)) if !operator.is_comparison() => {
                arithmetic::apply(operator, a, b).ok().map(Self::Known)
            }
            _ if operator.is_comparison() => {
                let mut truths =
                    self.orders(other).iter().map(|&order| arithmetic::holds(operator, order));
                truths
                    .next()
                    .filter(|&first| truths.all(|truth| truth == first))
                    .map(|truth| Self::Known(truth.into()))
            }
            (Self::Product(own, _), Operator::Remainder, Self::Known(2)) => {
                Some(Self::Known((own[0] == 0).into()))
            }
            (_, Operator::Remainder, _) => {
                both.map(|(a, b)| quotient(a, b).map_or(Self::Positive, |_| Self::Known(0)))
            }
            (_, Operator::Divide, _) => both.and_then(|(a, b)| quotient(a, b)).map(Self::from),
            // Every product is a divisor of the position.
            (Self::Product(own, _), Operator::Subtract, Self::Known(less @ 1..)) => {
                Some(Self::Lower {
                    least: self.least() - less,
                    is_odd: (own[0] == 0) != (less % 2 == 1),
                })
            }
            _ => None,
        }
    }

    /// What a `function` of one number makes of it, if that is known.
    pub(super) fn through(self, function: Function) -> Option<Self> {
        use Function::{
            GreatestPrime, IsPrime, LeastPrime, LowestBit, PrimeFactors, TrailingZeros,
        };
        let is_of_class = matches!(function, IsPrime | LowestBit | TrailingZeros)
            || function.factorises() && !matches!(function, LeastPrime | GreatestPrime);
        let member = match self {
            Self::Known(number) => number,
            Self::Product(..) if is_of_class => self.least(),
            _ => return None,
        };
        let is_prime = || naturals::apply(PrimeFactors, member).map(|count| (count == 1).into());
        if function == IsPrime { is_prime() } else { naturals::apply(function, member) }
            .map(Self::Known)
    }
}

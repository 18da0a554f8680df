//! The values of partizan games, as a type to calculate with.

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;
use std::time::Duration;

use outplay_base::{Budget, Error, Limits};
use outplay_values::{Arena, ByPlayer, Dyadic, Id, Nus};
use serde::{Serialize, Serializer};

use crate::plot::Thermograph;
use crate::{Outcome, Player, Plot};

/// The canonical form of a game that always ends, in normal play.
///
/// Games that are equal have equal values. The order is partial: `partial_cmp` gives `None` for
/// two that are confused. A value prints in the notation and reads back as itself, and is cheap to
/// clone.
///
/// ```
/// use outplay::Value;
///
/// let switch: Value = "{2|-1}".parse()?;
/// let up: Value = "{0|*}".parse()?;
/// assert_eq!((&switch + &up).to_string(), "{2^|-1^}");
/// assert_eq!(&switch + &switch, Value::from(1));
/// assert_eq!((-&up).to_string(), "v");
/// assert!(up > Value::default() && switch.is_confused_with(&up));
/// assert_eq!(switch.temperature().to_string(), "3/2");
/// # Ok::<(), outplay::Error>(())
/// ```
///
/// # Panics
///
/// The operators take no limits. Like those of the integers, they panic if the result cannot be
/// held: 2⁶³ ups, or a form with an option for each of a huge nimber's. [`try_add`](Self::try_add)
/// and [`try_compare`](Self::try_compare) return an error instead.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value(pub(crate) outplay_values::Value);

/// Runs `work` in a new arena, under `limits`.
fn within<T>(
    limits: &Limits,
    work: impl FnOnce(&mut Arena) -> Result<T, Error>,
) -> Result<T, Error> {
    work(&mut Arena::new(&Budget::new(limits)))
}

/// The result of `work` with all the time that it needs.
fn unlimited<T>(work: impl FnOnce(&Limits) -> Result<T, Error>) -> T {
    work(&Limits::new().timeout(Duration::MAX))
        .unwrap_or_else(|error| panic!("{}", error.message()))
}

pub(crate) fn corners(graph: &outplay_values::Thermograph, player: Player) -> Vec<[Value; 2]> {
    graph.corners(player).map(|corner| <[Dyadic; 2]>::from(corner).map(Value::number)).collect()
}

impl Value {
    fn made(
        limits: &Limits,
        make: impl FnOnce(&mut Arena) -> Result<Id, Error>,
    ) -> Result<Self, Error> {
        within(limits, |arena| make(arena).map(|id| Self(arena.export(id))))
    }

    pub(crate) fn number(number: Dyadic) -> Self {
        Self(number.into())
    }

    /// The value of `{ left | right }`.
    pub fn from_options(left: &[Self], right: &[Self]) -> Result<Self, Error> {
        Self::made(&Limits::new(), |arena| {
            let import =
                |side: &[Self]| side.iter().map(|option| arena.import(&option.0)).collect();
            let mut options = ByPlayer([left, right]).map(import);
            arena.game(&mut options)
        })
    }

    /// The nimber `*size`.
    pub fn nimber(size: u64) -> Self {
        Self(Nus::nimber(size).into())
    }

    /// The sum, unless it passes `limits` or cannot be held.
    pub fn try_add(&self, other: &Self, limits: &Limits) -> Result<Self, Error> {
        Self::made(limits, |arena| {
            let [g, h] = [self, other].map(|term| arena.import(&term.0));
            arena.add(g, h)
        })
    }

    /// What `partial_cmp` gives, unless finding it passes `limits`.
    pub fn try_compare(&self, other: &Self, limits: &Limits) -> Result<Option<Ordering>, Error> {
        within(limits, |arena| {
            let [g, h] = [self, other].map(|term| arena.import(&term.0));
            arena.compare(g, h)
        })
    }

    /// Who wins it.
    pub fn outcome(&self) -> Outcome {
        match self.partial_cmp(&Self::default()) {
            Some(Ordering::Greater) => Outcome::L,
            Some(Ordering::Less) => Outcome::R,
            Some(Ordering::Equal) => Outcome::P,
            None => Outcome::N,
        }
    }

    /// Whether the first player wins the difference of the two.
    pub fn is_confused_with(&self, other: &Self) -> bool {
        self.partial_cmp(other).is_none()
    }

    /// The options of `player` in the canonical form. `*n` has `n` of them, made as they are asked for.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        self.0.options(player).map(Self)
    }

    fn as_number(&self) -> Option<&Dyadic> {
        self.0.as_literal().filter(|nus| nus.is_number()).map(|nus| &nus.number)
    }

    /// Whether it is a number.
    pub fn is_number(&self) -> bool {
        self.as_number().is_some()
    }

    /// The numerator and denominator, if it is a number and both fit.
    pub fn to_fraction(&self) -> Option<(i128, i128)> {
        let (numerator, exponent) = self.as_number()?.to_fraction()?;
        Some((numerator, 2i128.checked_pow(exponent.try_into().ok()?)?))
    }

    /// A close floating-point number, if it is a number.
    pub fn to_f64(&self) -> Option<f64> {
        self.as_number().map(Dyadic::to_f64)
    }

    /// The size of the Nim heap that it equals, if there is one.
    pub fn to_nimber(&self) -> Option<u64> {
        self.0.as_literal()?.to_nimber()
    }

    /// The number at which best play stops when `player` starts.
    #[must_use]
    pub fn stop(&self, player: Player) -> Self {
        Self::number(self.0.thermograph().stop(player))
    }

    /// The number that one copy is worth in a sum of many.
    #[must_use]
    pub fn mean(&self) -> Self {
        Self::number(self.0.thermograph().mean().clone())
    }

    /// The tax on moves above which nobody wants to move. That of the number m/2ᵏ is -1/2ᵏ.
    #[must_use]
    pub fn temperature(&self) -> Self {
        Self::number(self.0.thermograph().temperature().clone())
    }

    /// The wall of `player` in its thermograph: the tax and the stop at its foot and at each bend.
    pub fn corners(&self, player: Player) -> Vec<[Self; 2]> {
        corners(&self.0.thermograph(), player)
    }

    /// The day on which it is born, an integer.
    #[must_use]
    pub fn birthday(&self) -> Self {
        Self::number(self.0.birthday())
    }

    /// How many ups it is worth beside a large Nim heap, or `None` if it is not all-small.
    pub fn atomic_weight(&self) -> Result<Option<Self>, Error> {
        within(&Limits::new(), |arena| {
            Ok(arena.atomic_weight(&self.0)?.map(|id| Self(arena.export(id))))
        })
    }

    /// The game in which each move costs `tax`, which must be a number and not negative.
    pub fn cool(&self, tax: &Self) -> Result<Self, Error> {
        let tax = tax.as_number().filter(|&tax| *tax >= Dyadic::ZERO);
        let tax =
            tax.ok_or_else(|| Error::input("a game is cooled by a number that is not negative"))?;
        Self::made(&Limits::new(), |arena| arena.cool(&self.0, tax))
    }

    /// Draws its thermograph.
    pub fn plot(&self, plot: &Plot) -> Result<(), Error> {
        plot.save(&Thermograph::new(&self.0))
    }
}

/// Zero.
impl Default for Value {
    fn default() -> Self {
        Self::from(0)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::number(i128::from(integer).into())
    }
}

/// Reads what [`Display`](fmt::Display) prints, CGSuite's `^^`, `+-1`, `Tiny(2)`, `Miny(2)` and
/// `{3||2|1}`, and sums and differences of these.
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::made(&Limits::new(), |arena| arena.parse(text))
            .map_err(|error| error.within(None, text))
    }
}

/// It has braces throughout. With `{:#}` it has the shorter `+-1`, `Tiny(2)`, `^[2]` and `^<2>`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.width() {
            None => self.0.fmt(f),
            Some(_) if f.alternate() => f.pad(&format!("{:#}", self.0)),
            Some(_) => f.pad(&self.0.to_string()),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        unlimited(|limits| self.try_compare(other, limits))
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        Value(self.0.negative())
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

/// Addition and subtraction, for each way to own or borrow the operands.
macro_rules! arithmetic {
    ($(($left:ty, $right:ty)),*) => {$(
        impl Add<$right> for $left {
            type Output = Value;

            fn add(self, other: $right) -> Value {
                unlimited(|limits| self.try_add(&other, limits))
            }
        }

        impl Sub<$right> for $left {
            type Output = Value;

            fn sub(self, other: $right) -> Value {
                self.add(other.neg())
            }
        }
    )*};
}

arithmetic!((Value, Value), (Value, &Value), (&Value, Value), (&Value, &Value));

impl Sum for Value {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/partizan.md")]
struct ExamplesOfTheManual;

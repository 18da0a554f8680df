//! The built-in functions.

use std::cmp::Ordering;
use std::num::IntErrorKind;

use foldhash::HashSet;
use outplay_base::Steps;
use outplay_games::quoted;
use outplay_search::{Error, MOVE_STEPS, ending_in_sum, mex};
use outplay_values::{nim_product, primes};

use super::arithmetic::overflow;
use super::{Interpreter, boards, lists, naturals, scans};
use crate::ir::{Function, Operator};
use crate::rules::push_parts;
use crate::value::{Nested, Value, fits};
use crate::write::clipped;

fn natural(value: &Value) -> Result<i128, Error> {
    Some(value.int()?)
        .filter(|&number| number >= 0)
        .ok_or_else(|| value.is_not("a number that is not negative"))
}

fn word(value: &Value) -> Result<u64, Error> {
    u64::try_from(value.int()?).map_err(|_| value.is_not("a number from 0 to 2**64 - 1"))
}

/// The list of `items`, or their string if `like` is one.
pub(super) fn rebuilt(like: &Value, items: Vec<Value>) -> Result<Value, Error> {
    if like.chars().is_none() {
        return Value::list(items);
    }
    let char_of = |item: &Value| {
        if let Value::Char(only) = item { Ok(*only) } else { Err(item.is_not("one character")) }
    };
    Ok(Value::text(&items.iter().map(char_of).collect::<Result<Vec<_>, _>>()?))
}

fn length(list: &Value) -> Result<i128, Error> {
    let of_items = || list.items().map(|items| items.len());
    list.chars().map_or_else(of_items, |chars| Ok(chars.len())).map(|length| length as i128)
}

/// The digits of `number`, the highest first.
fn digits(number: i128, base: &Value) -> Result<Value, Error> {
    let base = Some(base.int()?)
        .filter(|&base| base > 1)
        .ok_or_else(|| base.is_not("a base of 2 or more"))?;
    let heads =
        std::iter::successors(Some(number), |head| Some(head / base).filter(|&rest| rest > 0));
    let mut digits = Vec::from_iter(heads.map(|head| Value::Int(head % base)));
    digits.reverse();
    Value::list(digits)
}

/// The number that a string of decimal digits stands for. A number stands for itself.
fn parsed(value: &Value) -> Result<i128, Error> {
    let Some(chars) = value.chars() else {
        return value.int().map_err(|_| value.is_not("a string of digits"));
    };
    let text = String::from_iter(chars);
    text.trim().parse().map_err(|cause: std::num::ParseIntError| match cause.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => overflow(),
        _ => Error::input(format!("{} is not a whole number", clipped(quoted(&text)))),
    })
}

/// Several arguments, or the items of one list.
fn spread(arguments: &[Value]) -> Result<Nested<Value>, Error> {
    match arguments {
        [Value::Int(_)] | [_, _, ..] => Nested::new(arguments),
        _ => arguments[0].items(),
    }
}

/// The first of the values that no other is `beyond`.
fn extreme(values: &[Value], beyond: Ordering) -> Result<Value, Error> {
    let first = values
        .first()
        .ok_or_else(|| Error::input("an empty list has no least or greatest item"))?;
    values
        .iter()
        .try_fold(first, |best, next| {
            Ok(if lists::compare(next, best)? == beyond { next } else { best })
        })
        .cloned()
}

fn sorted(list: &Value) -> Result<Value, Error> {
    let mut items = list.items()?.to_vec();
    // Values that cannot be compared are ordered by their kind first, and then end up side by side.
    items.sort_by(total_order);
    items.windows(2).try_for_each(|pair| lists::compare(&pair[0], &pair[1]).map(drop))?;
    rebuilt(list, items)
}

fn total_order(a: &Value, b: &Value) -> Ordering {
    let kind = |value: &Value| {
        (
            super::partizan::as_number(value),
            matches!(value, Value::List(_)),
            value.chars().is_some(),
        )
    };
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::List(a), Value::List(b)) => {
            let unequal =
                a.iter().zip(b.iter()).map(|(a, b)| total_order(a, b)).find(|order| order.is_ne());
            unequal.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => (kind(a), a.chars()).cmp(&(kind(b), b.chars())),
    }
}

/// The steps of `function`, where they depend on the size of its first argument, a `number`.
pub fn arithmetic_steps(function: Function, number: i128) -> Steps {
    let bits = (number.unsigned_abs() | 1).ilog2().min(63);
    match function {
        // Trial division, and then Pollard's rho, which takes about the fourth root of the number.
        _ if function == Function::Divisors || function.factorises() => {
            100 + (1 << (bits / 2).min(11)) / 2 + (2 << (bits / 4))
        }
        Function::IsPrime | Function::Gcd | Function::NimProduct => (10 + bits * bits / 10).into(),
        Function::LeastFibonacci | Function::PrimeIndex | Function::Beatty => (3 * bits).into(),
        _ => 0,
    }
}

impl Interpreter<'_> {
    /// All lists of `length` of the `choices`, in dictionary order.
    fn product(&self, choices: &[Value], length: i128) -> Result<Value, Error> {
        fits(length as u128)?;
        let count = (choices.len() as u128).saturating_pow(length as u32);
        self.room(count.saturating_mul(length as u128 + 1))?;
        let steps = count as u64 * (length as u64 + 4) * MOVE_STEPS / 2;
        self.work.budget().foresee(steps)?;
        self.work.budget().count(steps);
        let list = |mut number: usize| {
            if number.is_multiple_of(1 << 12) {
                self.work.budget().check()?;
            }
            let mut items = Vec::from_iter((0..length).map(|_| {
                let item = choices[number % choices.len()].clone();
                number /= choices.len();
                item
            }));
            items.reverse();
            Value::list(items)
        };
        Value::list((0..count as usize).map(list).collect::<Result<Vec<_>, _>>()?)
    }

    pub(super) fn function(&self, function: Function, arguments: &[Value]) -> Result<Value, Error> {
        let first = &arguments[0];
        let numbers = || spread(arguments)?.iter().map(Value::int).collect::<Result<Vec<_>, _>>();
        Ok(Value::Int(match function {
            Function::Min | Function::Max => {
                let beyond =
                    if function == Function::Min { Ordering::Less } else { Ordering::Greater };
                return if arguments.len() > 1 {
                    extreme(arguments, beyond)
                } else {
                    extreme(&spread(arguments)?, beyond)
                };
            }
            Function::Abs => first.int()?.checked_abs().ok_or_else(overflow)?,
            Function::Gcd => {
                let divisor = numbers()?.into_iter().map(i128::unsigned_abs).fold(0, primes::gcd);
                i128::try_from(divisor).map_err(|_| overflow())?
            }
            Function::Isqrt
            | Function::Popcount
            | Function::BitLength
            | Function::TrailingZeros
            | Function::LowestBit
            | Function::LeastFibonacci
            | Function::PrimeFactors
            | Function::DistinctPrimes
            | Function::OddPrimeFactors
            | Function::DistinctOddPrimes
            | Function::DivisorCount
            | Function::ExponentXor
            | Function::GreatestExponent
            | Function::LeastPrime
            | Function::GreatestPrime
            | Function::PrimeIndex => naturals::apply(function, first.int()?)
                .ok_or_else(|| first.is_not(naturals::domain(function)))?,
            Function::Beatty => {
                let divisor = Some(arguments[3].int()?)
                    .filter(|&divisor| divisor > 0)
                    .ok_or_else(|| arguments[3].is_not("a divisor of 1 or more"))?;
                let surd = [arguments[1].int()?, natural(&arguments[2])?, divisor];
                naturals::beatty(natural(first)?, surd).ok_or_else(|| {
                    Error::input("x * x * d does not fit in 128 bits, in floor(x * sqrt(d))")
                })?
            }
            Function::BitOr => numbers()?.into_iter().fold(0, |all, number| all | number),
            Function::BitXor => numbers()?.into_iter().fold(0, |all, number| all ^ number),
            Function::Digits => return digits(natural(first)?, &arguments[1]),
            Function::Int => parsed(first)?,
            Function::Unsigned => match first {
                Value::Int(number @ ..0) => {
                    return Err(Error::input(format!("a game is called with a negative argument, {number}"))
                        .with_help("write `signed` before the parameter to allow that, as in g(a, signed d); for no move, add an `if`"));
                }
                _ => return Ok(first.clone()),
            },
            Function::IsPrime => (first.int()? > 1 && primes::is_prime(word(first)?)).into(),
            Function::Divisors => {
                return Value::list(Vec::from_iter(
                    primes::divisors(word(first)?).into_iter().map(|d| Value::Int(d.into())),
                ));
            }
            Function::Mex => {
                mex(&Vec::from_iter(numbers()?.into_iter().filter_map(|n| n.try_into().ok())))
                    .into()
            }
            Function::NimProduct => spread(arguments)?
                .iter()
                .try_fold(1, |product, factor| word(factor).map(|f| nim_product(product, f)))?
                .into(),
            Function::Len => length(first)?,
            Function::FromEnd => match (length(first)?, arguments[1].int()?) {
                (length, distance) if distance <= length => length - distance,
                (length, distance) => {
                    return Err(Error::input(format!(
                        "index -{distance} is out of range for a length of {length}"
                    )));
                }
            },
            Function::Unpack => {
                let wanted = arguments[1].int()?;
                return match length(first) {
                    Ok(length) if length == wanted => Ok(first.clone()),
                    Ok(length) => Err(Error::input(format!(
                        "there are {wanted} names, and the list has a length of {length}"
                    ))),
                    Err(_) => Err(first.is_not(&format!("a list of {wanted} items to name"))),
                };
            }
            Function::Count => lists::count(first, &arguments[1])? as i128,
            Function::Unique => {
                let (items, mut seen) = (first.items()?, HashSet::default());
                return rebuilt(
                    first,
                    items.iter().filter(|&item| seen.insert(item)).cloned().collect(),
                );
            }
            Function::PrefixSums | Function::PrefixMin | Function::PrefixMax => {
                return rebuilt(first, scans::prefixes(function, &first.items()?)?);
            }
            Function::Runs => return scans::runs(&first.items()?),
            Function::Inversions => scans::inversions(&first.items()?)?,
            Function::Parents
            | Function::Children
            | Function::Depths
            | Function::Heights
            | Function::Sizes => {
                return self.of_tree(function, first);
            }
            Function::Fold | Function::FoldTree => {
                unreachable!("their last argument is not computed beforehand")
            }
            Function::Words => return scans::words(first),
            Function::Board => return boards::board(first),
            Function::Cells => return boards::cells(first),
            Function::Regions => return boards::regions(first, &arguments[1]),
            Function::Sum => return self.sum(&first.items()?),
            Function::Sorted => return sorted(first),
            Function::Reversed => {
                return rebuilt(first, first.items()?.iter().rev().cloned().collect());
            }
            Function::Any | Function::All => {
                let items = first.items()?;
                let count = items
                    .iter()
                    .try_fold(0, |count, item| item.int().map(|n| count + usize::from(n != 0)))?;
                if function == Function::Any { count > 0 } else { count == items.len() }.into()
            }
            Function::Set | Function::Remove | Function::Swap => {
                let mut items = first.items()?.to_vec();
                let at = lists::place(arguments[1].int()?, items.len())?;
                match function {
                    Function::Set => items[at] = arguments[2].clone(),
                    Function::Remove => drop(items.remove(at)),
                    _ => {
                        let other = lists::place(arguments[2].int()?, items.len())?;
                        items.swap(at, other);
                    }
                }
                return rebuilt(first, items);
            }
            Function::Product => return self.product(&first.items()?, natural(&arguments[1])?),
            Function::Stem | Function::Impartial => {
                let mut crown = Vec::new();
                self.as_game(first.clone())?.iter().for_each(|node| push_parts(node, &mut crown));
                if function == Function::Impartial {
                    return Value::game(Vec::from_iter(
                        crown.iter().map(|part| self.rules.impartial(part)),
                    ));
                }
                if let Some(ends) = crown.iter().find(|part| self.rules.has_endings(part)) {
                    return Err(ending_in_sum(self.rules.name(ends)));
                }
                if let Some(scored) = crown.iter().find(|part| self.rules.has_scores(part)) {
                    let name = self.rules.name(scored);
                    return Err(Error::input(format!(
                        "`{name}` is played for points, and cannot stand on a stem"
                    )));
                }
                return Value::game([self.rules.stem(Nested::new(crown)?)]);
            }
            Function::Cool
            | Function::Tiny
            | Function::Miny
            | Function::Grundy
            | Function::Outcome
            | Function::Temperature
            | Function::Mean => {
                return self.of_games(function, arguments);
            }
            Function::Quotient => return self.quotient(first, &arguments[1]),
            Function::Read => {
                let path =
                    first.chars().ok_or_else(|| first.is_not("the name of a file, in quotes"))?;
                return self.rules.caches.read(String::from_iter(path), self.work.budget());
            }
        }))
    }

    fn sum(&self, items: &[Value]) -> Result<Value, Error> {
        if !items.iter().any(|item| matches!(item, Value::Game(_))) {
            let add = |total: i128, item: &Value| {
                super::arithmetic::apply(Operator::Add, total, item.int()?)
            };
            return items.iter().try_fold(0, add).map(Value::Int);
        }
        let mut parts = Vec::new();
        for item in items {
            parts.extend_from_slice(&self.as_game(item.clone())?);
        }
        Value::game(parts)
    }
}

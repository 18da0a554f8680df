//! Lists and strings.

use std::cmp::Ordering;

use outplay_search::Error;

use super::arithmetic::holds;
use super::partizan::as_number;
use crate::ir::Operator;
use crate::value::{Value, fits};

/// The place of `index` among `length` items.
pub(super) fn place(index: i128, length: usize) -> Result<usize, Error> {
    usize::try_from(index).ok().filter(|&at| at < length).ok_or_else(|| {
        let error = Error::input(format!("index {index} is out of range for a length of {length}"));
        error.with_help(
            "indices run from 0 to len(a) - 1, and only a literal counts from the end, as in a[-1]",
        )
    })
}

pub(super) fn index(base: &Value, index: i128) -> Result<Value, Error> {
    if let Some(chars) = base.chars() {
        return Ok(Value::Char(chars[place(index, chars.len())?]));
    }
    let items = base.items()?;
    Ok(items[place(index, items.len())?].clone())
}

pub(super) fn slice(base: &Value, from: i128, to: i128) -> Result<Value, Error> {
    let within = |length: usize| {
        let bound = |bound: i128| match bound {
            ..0 => Err(Error::input(format!("a slice's bound is negative: {bound}")).with_help(
                "only a literal counts from the end, as in a[:-1]; else write len(a) - k",
            )),
            _ => Ok(bound.min(length as i128) as usize),
        };
        let (from, to) = (bound(from)?, bound(to)?);
        Ok::<_, Error>(from..to.max(from))
    };
    if let Some(chars) = base.chars() {
        return Ok(Value::text(&chars[within(chars.len())?]));
    }
    if let Value::File(_) = base {
        return slice(&base.clone().opened()?, from, to);
    }
    let items = base.items()?;
    Value::list(&items[within(items.len())?])
}

/// Numbers by size, and strings and lists as in a dictionary.
pub(super) fn compare(a: &Value, b: &Value) -> Result<Ordering, Error> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
        (Value::List(a), Value::List(b)) => {
            let orders = a.iter().zip(b.iter()).map(|(a, b)| compare(a, b));
            orders
                .into_iter()
                .find(|order| *order != Ok(Ordering::Equal))
                .unwrap_or(Ok(a.len().cmp(&b.len())))
        }
        _ if let Some((a, b)) = as_number(a).zip(as_number(b)) => Ok(a.cmp(&b)),
        _ => a.chars().zip(b.chars()).map(|(a, b)| a.cmp(b)).ok_or_else(|| {
            Error::input(format!("{} cannot be compared with {}", a.described(), b.described()))
        }),
    }
}

/// An operator of which one operand is a list or a string.
pub(super) fn operation(operator: Operator, a: &Value, b: &Value) -> Result<Value, Error> {
    let strings = a.chars().zip(b.chars());
    match (operator, a, b, strings) {
        (Operator::In, _, _, Some((part, whole))) => {
            Ok((part.is_empty() || whole.windows(part.len()).any(|window| window == part)).into())
        }
        (Operator::In, _, Value::List(items), _) => Ok(items.contains(a).into()),
        (Operator::In, _, Value::Int(_), _) => {
            Err(b.is_not("a list, a range or a string after `in`"))
        }
        (Operator::In, ..) => Err(a.is_not("a string to look for in a string")),
        // Lists may differ in the kinds of their items, and are then not equal.
        (Operator::Equal | Operator::Unequal, Value::List(_), Value::List(_), _) => {
            Ok(((a == b) == (operator == Operator::Equal)).into())
        }
        _ if operator.is_comparison() => Ok(holds(operator, compare(a, b)?).into()),
        (Operator::Add, _, _, Some((a, b))) => {
            fits((a.len() + b.len()) as u128).map(|()| Value::text(&[a, b].concat()))
        }
        (Operator::Add, Value::List(a), Value::List(b), _) => Value::list([&**a, &**b].concat()),
        (Operator::Add, ..) => {
            Err(Error::input(format!("{} cannot be added to {}", b.described(), a.described())))
        }
        _ => Err(if let Value::Int(_) = a { b } else { a }.is_not("a number")),
    }
}

/// How often `item` is in `list`. Parts of a string do not overlap, as in Python.
pub(super) fn count(list: &Value, item: &Value) -> Result<usize, Error> {
    let Some(whole) = list.chars() else {
        return Ok(list.items()?.iter().filter(|other| *other == item).count());
    };
    let part = item.chars().ok_or_else(|| item.is_not("a string to look for in a string"))?;
    Ok(String::from_iter(whole).matches(&String::from_iter(part)).count())
}

//! The functions that go along a list or a string once.

use std::cmp::Ordering;

use outplay_search::Error;

use super::{arithmetic, lists};
use crate::ir::{Function, Operator};
use crate::value::{File, Value};

/// For each of the `items`, the sum, the least or the greatest of it and those before it.
pub(super) fn prefixes(function: Function, items: &[Value]) -> Result<Vec<Value>, Error> {
    let mut all = Vec::<Value>::with_capacity(items.len());
    let kept = if function == Function::PrefixMin { Ordering::Less } else { Ordering::Greater };
    for item in items {
        all.push(match all.last() {
            last if function == Function::PrefixSums => {
                let before = last.map_or(Ok(0), Value::int)?;
                Value::Int(arithmetic::apply(Operator::Add, before, item.int()?)?)
            }
            Some(last) if lists::compare(last, item)? == kept => last.clone(),
            _ => item.clone(),
        });
    }
    Ok(all)
}

/// The length of each run of equal `items`.
pub(super) fn runs(items: &[Value]) -> Result<Value, Error> {
    Value::list(Vec::from_iter(items.chunk_by(Value::eq).map(|run| Value::Int(run.len() as i128))))
}

/// How many pairs of `items` are in descending order.
pub(super) fn inversions(items: &[Value]) -> Result<i128, Error> {
    merge_sorted(items).map(|(_, count)| count)
}

/// The `items` in order, and their inversions.
fn merge_sorted(items: &[Value]) -> Result<(Vec<&Value>, i128), Error> {
    if items.len() < 2 {
        return Ok((items.iter().collect(), 0));
    }
    let (first, second) = items.split_at(items.len() / 2);
    let ((first, in_first), (second, in_second)) = (merge_sorted(first)?, merge_sorted(second)?);
    let mut merged = Vec::with_capacity(items.len());
    let mut taken = 0;
    let mut count = in_first + in_second;
    for item in second {
        while taken < first.len() && lists::compare(first[taken], item)?.is_le() {
            merged.push(first[taken]);
            taken += 1;
        }
        count += (first.len() - taken) as i128;
        merged.push(item);
    }
    merged.extend(&first[taken..]);
    Ok((merged, count))
}

/// The words of a string or a file, which white space parts.
pub(super) fn words(text: &Value) -> Result<Value, Error> {
    if let Value::File(File(file)) = text {
        return Value::of_argument(&file.0.words()?);
    }
    let chars = text.chars().ok_or_else(|| text.is_not("a string or a file"))?;
    let words = chars.split(|c| c.is_whitespace()).filter(|word| !word.is_empty());
    Value::list(Vec::from_iter(words.map(Value::text)))
}

//! The operators and functions that code leaves to the heap.
//!
//! Each takes only the operands for which it is sure of the result. The interpreter has the rest.

use outplay_notation::arithmetic::{apply, holds};
use outplay_notation::arithmetic_steps;
use outplay_notation::ir::{Function, Kind, Operator};
use outplay_search::mex;
use outplay_values::{nim_product, primes};

use super::Heap;
use super::lists::sequence;
use crate::key::{Key, flag};
use crate::word::{Made, Signal, Tag, Word, ZERO_GAME, is_char, is_number, number, stretch};

fn natural(word: Word) -> Option<u64> {
    word.try_into().ok()
}

/// The place of `index` among the items of `list`.
#[inline]
fn place(list: Word, index: Word) -> Option<usize> {
    usize::try_from(index).ok().filter(|&index| index < stretch(list).len())
}

fn is_game(word: Word) -> bool {
    Tag::of(word) == Some(Tag::Game)
}

impl Heap<'_> {
    /// What an expression of this `kind` gives for these `operands`, unless that is left to the
    /// interpreter.
    #[inline]
    pub(crate) fn operate(&mut self, kind: &Kind, operands: &[Word]) -> Option<Made> {
        match (kind, operands) {
            (Kind::Function(Function::Set, _), &[list, index, item]) => {
                let tag = sequence(list).filter(|&tag| tag == Tag::List || is_char(item))?;
                let at = place(list, index)?;
                Some(self.joined(tag, [stretch(list)], |items| items[at] = item))
            }
            (Kind::Binary(operator, _), &[a, b]) => self.binary(*operator, a, b),
            (Kind::Function(function, _), _) => self.function(*function, operands),
            (Kind::Negative(_), &[game]) if is_game(game) => Some(self.seen(game, flag::NEGATED)),
            (Kind::AsGame { .. }, [0]) => Some(Ok(ZERO_GAME)),
            (Kind::Range { inclusive, .. }, &[first, last]) if is_number(first.min(last)) => {
                let length = last.checked_sub(first)?.checked_add((*inclusive).into())?;
                Some(self.numbers(length.max(0).try_into().ok()?, first..=last))
            }
            _ => None,
        }
    }

    fn binary(&mut self, operator: Operator, a: Word, b: Word) -> Option<Made> {
        let truth = |holds: Made<bool>| Some(holds.map(Word::from));
        let copies = |count: Word| usize::try_from(count.max(0)).ok();
        match (operator, Tag::of(a), Tag::of(b)) {
            (Operator::In, _, Some(Tag::List))
            | (Operator::In, Some(Tag::Text), Some(Tag::Text))
                if !is_game(a) && Tag::of(a) != Some(Tag::Opaque) =>
            {
                truth(self.count(b, a, 1).map(|count| count > 0))
            }
            (Operator::In, ..) | (_, Some(Tag::Opaque), _) | (_, _, Some(Tag::Opaque)) => None,
            (_, None, None) => {
                let result = apply(operator, a.into(), b.into());
                Some(result.map_err(|_| Signal::Failed).and_then(number))
            }
            (Operator::Add, Some(tag), other) if other == Some(tag) => {
                Some(self.joined(tag, [a, b].map(stretch), |_| {}))
            }
            (Operator::Multiply, None, Some(Tag::Game)) if a >= 0 => {
                Some(self.repeated(Tag::Game, b, copies(a)?))
            }
            (_, Some(Tag::Game), _) | (_, _, Some(Tag::Game)) => None,
            (Operator::Multiply, Some(tag), None) => Some(self.repeated(tag, a, copies(b)?)),
            (Operator::Multiply, None, Some(tag)) => Some(self.repeated(tag, b, copies(a)?)),
            (Operator::Equal | Operator::Unequal, tag, other) if other == tag => {
                truth(self.is_same(a, b).map(|is_same| is_same == (operator == Operator::Equal)))
            }
            _ if operator.is_comparison() => {
                truth(self.compare(a, b).map(|order| holds(operator, order)))
            }
            _ => None,
        }
    }

    /// `game` as it is seen through a `view`.
    fn seen(&mut self, game: Word, view: u64) -> Made {
        let mut parts = Vec::new();
        if view == flag::MERGED {
            self.push_parts(game, view, &mut parts)?;
        } else {
            let keys = Vec::from_iter(self.parts(game));
            parts = keys.into_iter().map(|key| self.viewed(key, view)).collect::<Made<_>>()?;
        }
        self.list(Tag::Game, &Vec::from_iter(parts.into_iter().flat_map(Key::words)))
    }

    fn function(&mut self, function: Function, operands: &[Word]) -> Option<Made> {
        let first = operands[0];
        if is_number(first) {
            self.store.steps += arithmetic_steps(function, first.into());
        }
        let (tag, items) = (sequence(first), stretch(first));
        Some(match (function, &operands[1..]) {
            (Function::IsPrime, _) if is_number(first) => {
                Ok(natural(first).is_some_and(primes::is_prime).into())
            }
            (Function::Divisors, _) => {
                let divisors = primes::divisors(natural(first)?);
                self.numbers(divisors.len(), divisors.iter().map(|&divisor| divisor as Word))
            }
            (Function::Digits, &[base]) if first >= 0 && base > 1 => {
                let (mut digits, mut rest, mut start) = ([0; 64], first, 64);
                while rest > 0 || start == 64 {
                    start -= 1;
                    // Dividing by a constant is several times quicker.
                    let head = if base == 10 { rest / 10 } else { rest / base };
                    digits[start] = std::mem::replace(&mut rest, head) - head * base;
                }
                self.store.steps += 2 * (64 - start as u64);
                self.list(Tag::List, &digits[start..])
            }
            (Function::Int, _) if tag == Some(Tag::Text) && (1..19).contains(&items.len()) => {
                let digit = |&char: &Word| self.char_of(char).to_digit(10).map(Word::from);
                Ok(self
                    .items(first)
                    .iter()
                    .map(digit)
                    .try_fold(0, |n, digit| Some(10 * n + digit?))?)
            }
            (Function::Gcd | Function::Mex | Function::NimProduct, rest) => {
                let numbers =
                    if rest.is_empty() && tag.is_some() { self.items(first) } else { operands };
                let (result, count) = (of_numbers(function, numbers)?, numbers.len() as u64);
                self.store.steps +=
                    count * if tag.is_some() { 5 + arithmetic_steps(function, 1 << 16) } else { 0 };
                number(result)
            }
            (Function::Min | Function::Max, rest) => {
                let all = if rest.is_empty() { tag.map(|_| self.items(first))? } else { operands }
                    .to_vec();
                let (&first, rest) = all.split_first()?;
                rest.iter().try_fold(first, |best, &next| {
                    let order = self.compare(next, best)?;
                    let is_beyond =
                        if function == Function::Min { order.is_lt() } else { order.is_gt() };
                    Ok(if is_beyond { next } else { best })
                })
            }
            (Function::Sum, _) if tag == Some(Tag::List) && !items.is_empty() => {
                let games = self.items(first);
                games.iter().all(|&item| is_game(item)).then_some(())?;
                let parts =
                    Vec::from_iter(games.iter().flat_map(|&game| self.items(game)).copied());
                self.list(Tag::Game, &parts)
            }
            (Function::Impartial, _) if is_game(first) => self.seen(first, flag::MERGED),
            (Function::Count, &[item]) if tag? == Tag::List || Tag::of(item) == tag => {
                self.count(first, item, usize::MAX).and_then(number)
            }
            (Function::Sorted, _) => self.sorted(tag?, first),
            (Function::Unique, _) => self.unique(tag?, first),
            (Function::Reversed, _) => self.joined(tag?, [items], <[Word]>::reverse),
            (Function::Remove, &[index]) => {
                let (tag, at) = (tag?, items.start + place(first, index)?);
                self.joined(tag, [items.start..at, at + 1..items.end], |_| {})
            }
            (Function::Swap, &[one, other]) => {
                let (one, other) = (place(first, one)?, place(first, other)?);
                self.joined(tag?, [items], |items| items.swap(one, other))
            }
            (Function::Cells, _) if tag.is_some() => self.cells(first),
            (Function::Regions, &[wall]) if tag == Some(Tag::List) => self.regions(first, wall)?,
            _ => return None,
        })
    }
}

/// `gcd`, `mex` or `nim_product`, if all `numbers` are such as it takes.
fn of_numbers(function: Function, numbers: &[Word]) -> Option<u64> {
    numbers.iter().all(|&word| is_number(word)).then_some(())?;
    match function {
        Function::Gcd => Some(numbers.iter().map(|n| n.unsigned_abs()).fold(0, primes::gcd)),
        Function::Mex => Some(mex(&Vec::from_iter(numbers.iter().copied().filter_map(natural)))),
        _ => numbers
            .iter()
            .try_fold(1, |product, &factor| Some(nim_product(product, natural(factor)?))),
    }
}

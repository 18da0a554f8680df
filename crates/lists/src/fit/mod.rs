//! Formulas that give the values of some examples, made of the terms of a bank.

mod cases;
mod piece;
mod residues;

use foldhash::{HashMap, HashSet};
use outplay_base::{Budget, Error};
use outplay_notation::Value;

use self::cases::Cases;
use self::piece::{Piece, Style};
use crate::bank::{
    Bank, Effort, Feature, Fold, Kept, LIMIT, LONGEST, Lists, Numbers, Operation, ROWS, Values,
    Writer,
};
use crate::formula::Formula;
use crate::shape::{Size, code};
use crate::text::{Names, Text};
use crate::{Input, Quantity};

/// How often a fit is made again, with the examples that it nearly got right.
const RETRIES: usize = 2;

/// The most examples that one formula's mistakes add to the next fit.
const MOST_MISSES: usize = 12;

/// What a fit has to explain.
pub(crate) struct Problem<'a> {
    pub(crate) names: &'a [String],
    /// Further names that the formula must not use.
    pub(crate) reserved: &'a [String],
    /// What it is built from, in the notation.
    pub(crate) features: &'a [String],
    /// In a random order.
    pub(crate) examples: &'a [(Input, i128)],
    pub(crate) quantity: Quantity,
}

/// A formula that gives all examples.
#[derive(Clone)]
pub(crate) struct Fitted {
    pub(crate) text: String,
    /// About how many symbols it has.
    pub(crate) size: usize,
    /// How many examples it was fitted to.
    pub(crate) seen: usize,
}

/// The features with these `texts` that have small values at all the `inputs`.
pub(crate) fn features(
    names: &[String],
    texts: &[String],
    inputs: &[&Input],
    budget: &Budget,
) -> Result<Vec<Feature>, Error> {
    let small = |value: &Value| match value {
        Value::Char(_) => Some((code(value) % i128::from(LIMIT)) as i16),
        _ => {
            i16::try_from(value.int().ok()?).ok().filter(|number| (-LIMIT..=LIMIT).contains(number))
        }
    };
    let mut features = Vec::new();
    for text in texts {
        let formula = Formula::new(names, text.clone(), budget);
        let values: Result<Option<Vec<Value>>, Error> =
            inputs.iter().map(|input| formula.value(input, budget)).collect();
        let Some(values) = values? else { continue };
        let is_list = values.iter().any(|value| matches!(value, Value::List(_) | Value::Text(_)));
        let items = |value: &Value| {
            if is_list {
                value.items().ok().map(|items| items.to_vec())
            } else {
                Some(vec![value.clone()])
            }
        };
        let Some(lists) = values.iter().map(items).collect::<Option<Vec<_>>>() else { continue };
        let is_text = lists.iter().flatten().any(|item| matches!(item, Value::Char(_)));
        let rows: Option<Vec<Vec<i16>>> =
            lists.iter().map(|list| list.iter().map(small).collect()).collect();
        let Some(rows) = rows.filter(|rows| rows.iter().all(|row| row.len() <= LONGEST)) else {
            continue;
        };
        let values = match is_list {
            true => Values::Lists(Box::new(Lists::from_rows(|row, out| {
                out[..rows[row].len()].copy_from_slice(&rows[row]);
                rows[row].len()
            }))),
            false => Values::Numbers(Box::new(std::array::from_fn(|row| rows[row][0]))),
        };
        features.push(Feature { text: Text::atom(text), values, is_text });
    }
    Ok(features)
}

impl Problem<'_> {
    /// The places of the examples to fit to: small ones, with each kind of result as often as may be.
    fn training(&self) -> Vec<usize> {
        let is_small = |(input, value): &(Input, i128)| {
            let limit = Size { length: LONGEST, spread: LIMIT.into() };
            value.abs() <= limit.spread
                && input.iter().all(|value| Size::of_value(value).is_within(limit))
        };
        let (mut counts, mut ranked) = (HashMap::<i128, usize>::default(), Vec::new());
        for (place, example) in
            self.examples.iter().enumerate().filter(|(_, example)| is_small(example))
        {
            let count = counts
                .entry(if self.quantity == Quantity::Outcome {
                    example.1
                } else {
                    example.1.signum()
                })
                .or_default();
            *count += 1;
            // Zeros say less than other numbers do.
            ranked.push((
                *count * if self.quantity != Quantity::Outcome && example.1 == 0 { 4 } else { 1 },
                place,
            ));
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, place)| place).take(ROWS).collect()
    }

    /// The places of the first examples that `formula` gets wrong, and whether those are few in all.
    pub(crate) fn misses(
        &self,
        formula: &Formula,
        budget: &Budget,
    ) -> Result<(Vec<usize>, bool), Error> {
        let mut misses = Vec::new();
        for (place, (input, value)) in self.examples.iter().enumerate() {
            if formula.number(input, self.quantity, budget)? != Some(*value) {
                misses.push(place);
                if misses.len() == MOST_MISSES {
                    return Ok((misses, place > 10 * MOST_MISSES));
                }
            }
        }
        Ok((misses, true))
    }

    /// The formulas that a bank of this `effort` gives, the shortest first.
    pub(crate) fn fit(&self, effort: Effort, budget: &Budget) -> Result<Vec<Fitted>, Error> {
        let mut training = self.training();
        let mut seen = HashSet::from_iter(training.iter().copied());
        if training.is_empty() {
            return Ok(Vec::new());
        }
        for _ in 0..=RETRIES {
            let rows = Vec::from_iter(
                training.iter().cycle().take(ROWS).map(|&place| &self.examples[place]),
            );
            let inputs = Vec::from_iter(rows.iter().map(|(input, _)| input));
            let target: Numbers = std::array::from_fn(|row| rows[row].1 as i16);
            let mut candidates = self.candidates(
                features(self.names, self.features, &inputs, budget)?,
                &target,
                effort,
                budget,
            )?;
            candidates.sort_by_key(|(text, size)| (*size, text.len()));
            candidates.dedup();
            let (mut fitted, mut missed) = (Vec::new(), Vec::new());
            for (text, size) in
                candidates.into_iter().filter(|(_, size)| *size <= most_size(self.examples.len()))
            {
                match self.misses(&Formula::new(self.names, text.clone(), budget), budget)? {
                    (misses, _) if misses.is_empty() => {
                        fitted.push(Fitted { text, size, seen: seen.len() })
                    }
                    (misses, true) => missed.extend(misses),
                    _ => {}
                }
            }
            let fits_rows = |&place: &usize| {
                let examples = &self.examples[place..=place];
                !Self { examples, ..*self }.training().is_empty()
            };
            missed.retain(|place| fits_rows(place) && seen.insert(*place));
            if !fitted.is_empty() || missed.is_empty() {
                return Ok(fitted);
            }
            training.splice(..0, missed);
        }
        Ok(Vec::new())
    }

    /// Formulas that give the `target` from the `features`, each with its size.
    fn candidates(
        &self,
        features: Vec<Feature>,
        target: &Numbers,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Vec<(String, usize)>, Error> {
        let style = match self.quantity {
            Quantity::Outcome if self.examples.iter().any(|(_, value)| *value > 1) => Style::Letter,
            Quantity::Outcome => Style::Condition,
            _ => Style::Number,
        };
        let has_lists = features.iter().any(|feature| matches!(feature.values, Values::Lists(_)));
        let names = Names::new(&[self.names, self.reserved].concat());
        let numeric = (style == Style::Number).then_some(target);
        let bank = Bank::new(features, numeric, effort, budget)?;
        let written = |bank: &Bank, names: &Names, piece: &Piece| {
            let mut writer = Writer::new(bank, names.clone());
            let body = piece.text(&mut writer, style);
            (writer.names.closing(&body), piece.size(bank))
        };
        let pieces = Cases::new(&bank, target, style, budget).pieces()?;
        let mut all = Vec::from_iter(pieces.iter().map(|piece| written(&bank, &names, piece)));
        // Where two numbers decide the answer, the rest is a problem about two integers.
        if has_lists
            && all.iter().all(|(_, size)| *size > PLAIN_SIZE)
            && let Some(pair) = deciding_pair(&bank, target, budget)?
        {
            let mut writer = Writer::new(&bank, names);
            let features = pair.map(|number| {
                let text = writer.number(number.id);
                Feature {
                    text: writer.names.named(text),
                    values: Values::Numbers(Box::new(number.values)),
                    is_text: false,
                }
            });
            let second = Bank::new(features.into(), numeric, PAIR_EFFORT, budget)?;
            let added = bank.size(pair[0].id) + bank.size(pair[1].id);
            let pieces = Cases::new(&second, target, style, budget).pieces()?;
            all.extend(
                pieces
                    .iter()
                    .map(|piece| written(&second, &writer.names, piece))
                    .map(|(text, size)| (text, size + added)),
            );
        }
        Ok(all)
    }
}

/// A formula of at most this size is as short as one from two numbers would be.
const PLAIN_SIZE: usize = 9;

const PAIR_EFFORT: Effort = Effort { numbers: 60_000, lists: 0 };

/// The largest formula that so many `examples` can bear out.
pub(crate) fn most_size(examples: usize) -> usize {
    4 + examples / 25
}

/// Two folds whose values decide the `target`, and take the fewest pairs of values.
fn deciding_pair<'a>(
    bank: &'a Bank,
    target: &Numbers,
    budget: &Budget,
) -> Result<Option<[&'a Kept<Numbers>; 2]>, Error> {
    const SIDE: i16 = 32;
    const MOST_FOLDS: usize = 1200;
    let is_simple = |number: &&Kept<Numbers>| {
        let size = bank.size(number.id);
        let is_fold = matches!(number.operation, Operation::Fold(_) | Operation::Feature(_));
        number.range.1 - number.range.0 < SIDE
            && (size < 4 && is_fold || size == 4 && number.operation == Operation::Fold(Fold::Sum))
    };
    let folds = Vec::from_iter(bank.numbers().filter(is_simple).take(MOST_FOLDS));
    let (mut best, mut least, mut turn) = (None, ROWS * 2 / 5, 0);
    let mut cells = [(0u32, 0); (SIDE * SIDE) as usize];
    for (place, &second) in folds.iter().enumerate() {
        budget.spend(60 * place as u64)?;
        for &first in &folds[..place] {
            turn += 1;
            let mut cost = 2 * (bank.size(first.id) + bank.size(second.id));
            let decides = (0..ROWS).all(|row| {
                let cell = &mut cells[((first.values[row] - first.range.0) * SIDE
                    + second.values[row]
                    - second.range.0) as usize];
                if cell.0 != turn {
                    (*cell, cost) = ((turn, target[row]), cost + 1);
                }
                cell.1 == target[row] && cost < least
            });
            if decides {
                (best, least) = (Some([first, second]), cost);
            }
        }
    }
    Ok(best)
}

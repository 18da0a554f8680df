//! All small expressions, one for each way to behave on the samples.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use outplay_notation::ir::Expr;

use super::Grammar;
use crate::Point;
use crate::formula::expr::{folded, value};
use crate::formula::operator::Operator;

/// How many samples there are: a set of them is one `u64`.
pub(super) const SAMPLES: usize = 64;

/// The values of an expression on the samples.
pub(super) type Values = [i32; SAMPLES];

/// Stands for a value that is undefined, or too large to be of use.
pub(super) const UNDEFINED: i32 = i32::MIN;

/// A weight is kept only if it has no more candidates than this.
const MOST_KEPT: usize = 60_000;

/// How an expression is made from lighter ones, which are given by their places in the bank.
#[derive(Clone, Copy)]
pub(super) enum Recipe {
    Atom(usize),
    Compound(usize),
    Call(usize, usize),
    Binary(Operator, usize, usize),
}

/// Expressions in order of weight, which is the number of atoms and function calls.
pub(super) struct Bank<'a> {
    grammar: &'a Grammar,
    samples: &'a [Point; SAMPLES],
    recipes: Vec<Recipe>,
    pub(super) values: Vec<Values>,
    /// Where each weight ends, from 0.
    ends: Vec<usize>,
    by_hash: HashMap<u64, usize>,
}

pub(super) fn narrowed(value: Option<i128>) -> i32 {
    value.and_then(|value| value.try_into().ok()).unwrap_or(UNDEFINED)
}

/// The samples at which `holds` is true.
pub(super) fn mask(holds: impl Fn(usize) -> bool) -> u64 {
    (0..SAMPLES).fold(0, |mask, sample| mask | u64::from(holds(sample)) << sample)
}

impl<'a> Bank<'a> {
    pub(super) fn new(grammar: &'a Grammar, samples: &'a [Point; SAMPLES]) -> Self {
        let (recipes, values, by_hash) = Default::default();
        let mut bank = Self { grammar, samples, recipes, values, ends: vec![0], by_hash };
        while bank.next_count() <= MOST_KEPT && bank.ends.len() < 8 {
            let mut recipes = Vec::new();
            _ = bank.each_next(|recipe| {
                recipes.push(recipe);
                ControlFlow::<()>::Continue(())
            });
            for recipe in recipes {
                let values: Values = std::array::from_fn(|sample| bank.value(recipe, sample));
                let undefined = values.iter().filter(|&&value| value == UNDEFINED).count();
                if undefined <= SAMPLES / 4 && bank.find(&values).is_none() {
                    bank.by_hash.insert(FixedState::default().hash_one(values), bank.values.len());
                    bank.recipes.push(recipe);
                    bank.values.push(values);
                }
            }
            bank.ends.push(bank.values.len());
        }
        bank
    }

    /// The places of the expressions of at most this `weight`.
    pub(super) fn up_to(&self, weight: usize) -> Range<usize> {
        0..self.ends[weight.min(self.ends.len() - 1)]
    }

    pub(super) fn weight(&self, place: usize) -> usize {
        self.ends.partition_point(|&end| end <= place)
    }

    fn of_weight(&self, weight: usize) -> Range<usize> {
        self.up_to(weight.saturating_sub(1)).end..self.up_to(weight).end
    }

    pub(super) fn find(&self, values: &Values) -> Option<usize> {
        let place = *self.by_hash.get(&FixedState::default().hash_one(values))?;
        (self.values[place] == *values).then_some(place)
    }

    /// Each operator, with the places of the operands that give the next weight.
    fn next_operands(&self) -> impl Iterator<Item = (Operator, [Range<usize>; 2])> {
        let weight = self.ends.len();
        let splits = self
            .grammar
            .operators
            .iter()
            .flat_map(move |&op| (1..weight).map(move |left| (op, left)));
        // The slow operators are seldom met in anything large.
        let is_slow = move |op| weight > 2 && matches!(op, Operator::Gcd | Operator::NimProduct);
        splits
            .filter(move |&(op, left)| !(is_slow(op) || op.commutes() && 2 * left > weight))
            .map(move |(op, left)| (op, [left, weight - left].map(|weight| self.of_weight(weight))))
    }

    /// About how many expressions of the next weight there are.
    pub(super) fn next_count(&self) -> usize {
        self.next_operands().map(|(_, [left, right])| left.len() * right.len()).sum()
    }

    /// Visits the expressions of the first weight that is not in the bank.
    pub(super) fn each_next<T>(
        &self,
        mut visit: impl FnMut(Recipe) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (weight, grammar) = (self.ends.len(), self.grammar);
        match weight {
            1 => (0..grammar.atoms.len()).map(Recipe::Atom).try_for_each(&mut visit)?,
            2 => (0..grammar.compounds.len()).map(Recipe::Compound).try_for_each(&mut visit)?,
            _ => {}
        }
        for (operator, [left, right]) in self.next_operands() {
            for a in left {
                let from = if operator.commutes() { right.start.max(a) } else { right.start };
                (from..right.end).try_for_each(|b| visit(Recipe::Binary(operator, a, b)))?;
            }
        }
        (0..grammar.functions.len()).try_for_each(|function| {
            self.of_weight(weight - 1)
                .try_for_each(|argument| visit(Recipe::Call(function, argument)))
        })
    }

    #[inline]
    pub(super) fn value(&self, recipe: Recipe, sample: usize) -> i32 {
        let known = |place: usize| {
            Some(self.values[place][sample]).filter(|&x| x != UNDEFINED).map(i128::from)
        };
        narrowed(match recipe {
            Recipe::Binary(operator, a, b) => {
                known(a).zip(known(b)).and_then(|(a, b)| operator.apply(a, b))
            }
            Recipe::Call(function, x) => {
                known(x).and_then(|x| self.grammar.functions[function].apply(x))
            }
            Recipe::Atom(_) | Recipe::Compound(_) => {
                value(&self.made(recipe), &self.samples[sample])
            }
        })
    }

    pub(super) fn expr(&self, place: usize) -> Expr {
        self.made(self.recipes[place])
    }

    pub(super) fn made(&self, recipe: Recipe) -> Expr {
        folded(match recipe {
            Recipe::Atom(atom) => self.grammar.atoms[atom].clone(),
            Recipe::Compound(compound) => self.grammar.compounds[compound].clone(),
            Recipe::Call(function, x) => self.grammar.functions[function].of(self.expr(x)),
            Recipe::Binary(operator, a, b) => operator.of(self.expr(a), self.expr(b)),
        })
    }
}

//! Small formulas, by enumeration.
//!
//! Expressions are built from the bottom up on a few sample cells, and only one is kept of those
//! that agree there. A formula that fits the samples is tried on the table, and a cell at which it
//! fails becomes a sample in the next round.

mod bank;
mod cases;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use outplay_notation::ir::{Expr, Function, Operator as Relation};

use self::bank::{Bank, Recipe, SAMPLES, UNDEFINED, Values, narrowed};
use self::cases::{Cases, Test};
use super::{Data, Finder};
use crate::formula::Formula;
use crate::formula::expr::{binary, number, variable};
use crate::formula::function::Unary;
use crate::formula::operator::Operator;
use crate::model::Model;
use crate::{Point, PortableRng, Quantity};

/// The most expressions that are tried without being kept.
const MOST_STREAMED: usize = 4_000_000;

/// The steps of one expression that is kept, with its comparisons, and of one that is not.
const KEPT_STEPS: u64 = 2500;
const STREAMED_STEPS: u64 = 12;

const ROUNDS: usize = 3;

/// The most samples that one round replaces.
const MOST_FAILURES: usize = 12;

/// Samples are taken from this many first cells, so that their values stay small.
const SAMPLED_CELLS: usize = 1 << 14;

/// The fewest cells for each symbol of a formula.
const CELLS_PER_SYMBOL: usize = 4;

/// What expressions are made of.
pub(super) struct Grammar {
    pub(super) atoms: Vec<Expr>,
    /// Larger expressions that are common, and so count as only two atoms.
    pub(super) compounds: Vec<Expr>,
    pub(super) functions: Vec<Unary>,
    pub(super) operators: &'static [Operator],
}

pub(super) struct Expressions;

impl Finder for Expressions {
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>> {
        use Function::{BitLength, Isqrt, LeastFibonacci, LowestBit, Popcount, TrailingZeros};
        use Operator::{
            Add, And, Distance, Divide, Gcd, Max, Min, Multiply, NimProduct, Or, Remainder,
            Subtract, Xor,
        };
        let axes = data.grid.sides().len();
        let variables = (0..axes).map(variable);
        let named =
            data.shape.constants.iter().copied().filter(|number| (3..1000).contains(number));
        let numbers =
            [1, 2].into_iter().chain(named.chain([3]).take(3usize.saturating_sub(axes).max(1)));
        let across = |operator: Operator, terms: Vec<Expr>| {
            terms.into_iter().reduce(|a, b| operator.of(a, b))
        };
        let successors = variables.clone().map(|x| Add.of(x, number(1)));
        let predecessors = variables.clone().map(|x| Subtract.of(x, number(1)));
        let mut compounds = Vec::new();
        if axes > 1 {
            compounds
                .extend([Add, Xor, Min, Max].map(|op| across(op, variables.clone().collect())));
            compounds.push(across(Xor, successors.collect()));
            compounds.extend([Xor, Or].map(|op| across(op, predecessors.clone().collect())));
        }
        let grammar = Grammar {
            atoms: variables.chain(numbers.map(number)).collect(),
            compounds: compounds.into_iter().flatten().collect(),
            functions: [TrailingZeros, Popcount, BitLength, Isqrt, LowestBit, LeastFibonacci]
                .map(Unary::Builtin)
                .into(),
            operators: &[
                Add, Subtract, Multiply, Divide, Remainder, Xor, Min, Max, Distance, And, Or, Gcd,
                NimProduct,
            ],
        };
        synthesise(&grammar, data).map(|formula| Box::new(formula) as _)
    }

    fn is_slow(&self) -> bool {
        true
    }
}

/// A small formula of `grammar` that fits every cell.
pub(super) fn synthesise(grammar: &Grammar, data: Data<'_>) -> Option<Formula> {
    let cells = Vec::from_iter(data.grid.known());
    let mut samples = samples(&cells[..cells.len().min(SAMPLED_CELLS)])?;
    for round in 0..ROUNDS {
        data.budget.check().ok()?;
        let points = samples.map(|(at, _)| at);
        let (bank, target) =
            (Bank::new(grammar, &points), samples.map(|(_, value)| narrowed(Some(value.into()))));
        data.budget.count(KEPT_STEPS * bank.values.len() as u64);
        let mut trial = Trial { cells: &cells, failures: Vec::new(), attempts: 0 };
        let cases = Cases::new(&bank, data.of, &target);
        if let Some(found) = cases.single().and_then(|formula| trial.test(formula).break_value()?) {
            return Some(found);
        }
        data.budget.count(STREAMED_STEPS * bank.next_count().min(MOST_STREAMED) as u64);
        let heavy = match data.of {
            Quantity::Grundy | Quantity::Number => heavy_value(&bank, &target, &mut trial),
            Quantity::Losing => heavy_condition(&bank, &target, &mut trial),
            Quantity::Outcome => ControlFlow::Continue(()),
        };
        trial.attempts = 0;
        let several = cases.several().into_iter().try_for_each(|formula| trial.test(formula));
        let found = [heavy, several]
            .into_iter()
            .filter_map(|flow| flow.break_value()?)
            .min_by_key(Formula::size);
        if found.is_some() || trial.failures.is_empty() {
            return found;
        }
        let replaced = samples.iter_mut().rev().skip(round * MOST_FAILURES);
        replaced.zip(trial.failures).for_each(|(sample, failure)| *sample = failure);
    }
    None
}

/// Cells of every value, of every size, and on the edges.
fn samples(cells: &[(Point, u64)]) -> Option<[(Point, u64); SAMPLES]> {
    let mut rng = Rng::with_seed(cells.len() as u64);
    let mut by_value = BTreeMap::<u64, Vec<usize>>::new();
    cells
        .iter()
        .enumerate()
        .for_each(|(index, (_, value))| by_value.entry(*value).or_default().push(index));
    let classes =
        Some(Vec::from_iter(by_value.into_values())).filter(|classes| !classes.is_empty())?;
    let lowest = |&(at, _): &(Point, u64)| at.iter().copied().min();
    Some(std::array::from_fn(|i| {
        let class = &classes[i % 2 * rng.index(..classes.len()).max(1) % classes.len()];
        let member = class[rng.index(..class.len())];
        match i % 16 {
            // The first class is that of the losing positions, and near misses tell most.
            3 | 11 => cells[(classes[0][rng.index(..classes[0].len())] + 1).min(cells.len() - 1)],
            7 | 14 => (0..8)
                .map(|_| cells[class[rng.index(..class.len())]])
                .min_by_key(lowest)
                .expect("there are 8"),
            2 | 6 | 10 if classes.len() > 2 => cells[rng.index(..cells.len())],
            _ => cells[member],
        }
    }))
}

/// Tries on the table the formulas that fit the samples.
struct Trial<'a> {
    cells: &'a [(Point, u64)],
    failures: Vec<(Point, u64)>,
    attempts: usize,
}

/// The end of a search: with a formula, or with too many false ones.
type Flow = ControlFlow<Option<Formula>>;

impl Trial<'_> {
    fn test(&mut self, formula: Formula) -> Flow {
        self.attempts += 1;
        match self.cells.iter().find(|&&(at, value)| formula.value(at) != Some(value)) {
            None if formula.size() * CELLS_PER_SYMBOL <= self.cells.len() => {
                return Flow::Break(Some(formula));
            }
            Some(failure)
                if self.failures.len() < MOST_FAILURES && !self.failures.contains(failure) =>
            {
                self.failures.push(*failure)
            }
            _ => {}
        }
        if self.attempts > 64 { Flow::Break(None) } else { Flow::Continue(()) }
    }
}

/// Looks past the bank for an expression: of the next weight, or else made of any two.
fn heavy_value(bank: &Bank<'_>, target: &Values, trial: &mut Trial<'_>) -> Flow {
    let mut test = |recipe| trial.test(Formula::Value(bank.made(recipe)));
    if bank.next_count() <= MOST_STREAMED {
        bank.each_next(|recipe| {
            // The second sample is never a losing position, and so tells more than the first.
            let fits =
                (1..=SAMPLES).all(|i| bank.value(recipe, i % SAMPLES) == target[i % SAMPLES]);
            if fits { test(recipe) } else { Flow::Continue(()) }
        })?;
    }
    type Inverse = fn(i32, i32) -> i32;
    let inverses: [(Operator, Inverse); 3] = [
        (Operator::Add, i32::wrapping_sub),
        (Operator::Subtract, i32::wrapping_add),
        (Operator::Xor, |a, b| a ^ b),
    ];
    for (b, values) in
        bank.values.iter().enumerate().filter(|(_, values)| !values.contains(&UNDEFINED))
    {
        for (operator, inverse) in inverses {
            if let Some(a) = bank.find(&std::array::from_fn(|i| inverse(target[i], values[i]))) {
                test(Recipe::Binary(operator, a, b))?;
            }
        }
    }
    Flow::Continue(())
}

/// The relation that holds between the `sides` exactly at the losing samples.
#[inline]
fn relation(target: &Values, sides: impl Fn(usize) -> (i32, i32)) -> Option<Relation> {
    use Relation::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
    // For the winning and the losing samples, the orders that were met: less, equal, greater.
    let mut met = [0u8; 2];
    for (sample, &value) in target.iter().enumerate() {
        let (a, b) = sides(sample);
        met[usize::from(value == 0)] |= 1 << (a.cmp(&b) as i8 + 1);
        if met[0] & met[1] != 0 || a == UNDEFINED || b == UNDEFINED {
            return None;
        }
    }
    [None, Some(Less), Some(Equal), Some(AtMost), Some(Greater), Some(Unequal), Some(AtLeast), None]
        [usize::from(met[1])]
}

/// Looks past the light comparisons: at any expression of the bank beside a light one, and at
/// those of the next weight beside an atom.
fn heavy_condition(bank: &Bank<'_>, target: &Values, trial: &mut Trial<'_>) -> Flow {
    let side = |b: Option<usize>, sample: usize| b.map_or(0, |b| bank.values[b][sample]);
    let sides = |weight| [None].into_iter().chain(bank.up_to(weight).map(Some));
    for b in sides(2).take(MOST_STREAMED / bank.values.len().max(1)) {
        for (a, values) in bank.values.iter().enumerate() {
            if let Some(relation) = relation(target, |i| (values[i], side(b, i))) {
                trial.test(Formula::Losing(Test(a, relation, b).condition(bank)))?;
            }
        }
    }
    if bank.next_count() > MOST_STREAMED / 2 {
        return Flow::Continue(());
    }
    bank.each_next(|recipe| {
        let first: [i32; 4] = std::array::from_fn(|i| bank.value(recipe, i));
        let value = |i: usize| first.get(i).copied().unwrap_or_else(|| bank.value(recipe, i));
        for b in sides(1) {
            if let Some(relation) = relation(target, |i| (value(i), side(b, i))) {
                let right = b.map_or(number(0), |b| bank.expr(b));
                trial.test(Formula::Losing(binary(relation, [bank.made(recipe), right])))?;
            }
        }
        Flow::Continue(())
    })
}

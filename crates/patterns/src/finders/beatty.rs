//! Losing positions along a Beatty sequence ⌊kα⌋, for a quadratic irrational α.
//!
//! The table gives α, and synthesis then finds how the multiples of α mark the losing positions.

use outplay_notation::naturals::beatty;

use super::synthesis::{Grammar, synthesise};
use super::{Data, Finder};
use crate::Quantity;
use crate::formula::expr::{number, variable};
use crate::formula::function::{Unary, approximate};
use crate::formula::operator::Operator;
use crate::model::Model;
use crate::table::Grid;

/// The fewest terms from which an irrational is taken.
const LEAST_TERMS: usize = 20;

/// The numbers p, d and q of the irrational (p + √d) / q.
type Surd = [i128; 3];

pub(super) struct BeattySequences;

impl Finder for BeattySequences {
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>> {
        let axes = Some(data.grid.sides().len())
            .filter(|&axes| axes <= 2 && data.of == Quantity::Losing)?;
        let slope = sequences(data.grid).iter().find_map(|terms| slope(terms))?;
        let inverse =
            surds().find(|&other| (approximate(other) * approximate(slope) - 1.0).abs() < 1e-12);
        let mut atoms = Vec::from_iter((0..axes).map(variable).chain([1, 2, 3].map(number)));
        if axes == 2 {
            let both = |operator: Operator| operator.of(variable(0), variable(1));
            atoms.extend([Operator::Min, Operator::Max, Operator::Distance].map(both));
        }
        let grammar = Grammar {
            atoms,
            compounds: Vec::new(),
            functions: [slope].into_iter().chain(inverse).map(Unary::Beatty).collect(),
            operators: &[Operator::Add, Operator::Subtract, Operator::Divide, Operator::Remainder],
        };
        synthesise(&grammar, data).map(|formula| Box::new(formula) as _)
    }
}

/// All small positive surds, the simplest first. Each d times 10³⁶ fits in 128 bits.
fn surds() -> impl Iterator<Item = Surd> {
    let squares = (2..=40).filter(|&d: &i128| d.isqrt().pow(2) != d);
    let shifts = (0..=8).flat_map(|p| [p, -p]).skip(1);
    squares
        .flat_map(|d| (1..=6).map(move |q| (d, q)))
        .flat_map(move |(d, q)| shifts.clone().map(move |p| [p, d, q]))
        .filter(|&surd| approximate(surd) > 0.0)
}

/// The sequences that may be multiples of an irrational.
fn sequences(grid: &Grid) -> Vec<Vec<u64>> {
    let (sides, lost) =
        (grid.sides(), grid.known().filter(|&(_, value)| value == 0).map(|(at, _)| at));
    if sides.len() == 1 {
        return vec![lost.map(|at| at[0]).collect()];
    }
    let smaller_heaps = lost.clone().filter(|at| at[0] <= at[1]).map(|at| at[0]).collect();
    // The last losing position of each row or column, until they leave the table.
    let edges = [0, 1].map(|axis| {
        let mut last = vec![0; sides[axis] as usize];
        lost.clone().for_each(|at| last[at[axis] as usize] = at[1 - axis]);
        last.into_iter().skip(1).take_while(|&x| x + 1 < sides[1 - axis]).collect()
    });
    [smaller_heaps].into_iter().chain(edges).collect()
}

/// The simplest α for which, after the first two, `terms` are ⌊kα⌋ plus a constant.
fn slope(terms: &[u64]) -> Option<Surd> {
    let terms = terms.get(2..).filter(|terms| terms.len() >= LEAST_TERMS)?;
    let steps = (terms.len() - 1) as f64;
    let mean = (terms[terms.len() - 1] as f64 - terms[0] as f64) / steps;
    // A slope that is nearly whole is left to the periods.
    if (mean - mean.round()).abs() * steps < 2.0 {
        return None;
    }
    surds().filter(|&surd| (approximate(surd) - mean).abs() <= 1.0 / steps).find(|&surd| {
        (1..=4).any(|first| {
            let mut offsets = (first..)
                .zip(terms)
                .map(|(k, &term)| beatty(k, surd).map(|x| x - i128::from(term)));
            offsets.next().is_some_and(|offset| offsets.all(|other| other == offset))
        })
    })
}

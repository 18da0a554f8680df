//! Periods in each of several variables.

use outplay_base::Budget;
use outplay_notation::ir::Operator;
use outplay_prover::Formula;

use super::{Data, Finder};
use crate::Point;
use crate::code::Code;
use crate::formula::expr::{binary, choice, number, variable, with_constant};
use crate::formula::lookup::{lookup, or_none};
use crate::model::Model;
use crate::table::Grid;
use crate::words::{Words, series};

/// The steps of comparing a cell with the one a period on.
const COMPARISON_STEPS: u64 = 10;

pub(super) struct Tilings;

impl Finder for Tilings {
    fn fit(&self, Data { grid, budget, .. }: Data<'_>) -> Option<Box<dyn Model>> {
        let axes = Some(grid.sides().len()).filter(|&axes| axes > 1)?;
        let repeats: Vec<_> =
            (0..axes).map(|axis| repeat(grid, axis, budget)).collect::<Option<_>>()?;
        let tile = grid.corner(repeats.iter().map(|(start, period)| start + period).collect());
        Some(Box::new(Tiling { repeats, tile }))
    }
}

/// The start and the period along `axis`, if together they take at most a third of the side.
fn repeat(grid: &Grid, axis: usize, budget: &Budget) -> Option<(u64, u64)> {
    let most = grid.sides()[axis] / 3;
    let mut meter = budget.meter("comparisons", COMPARISON_STEPS);
    (1..=most).find_map(|period| {
        let mut start = 0;
        for (point, value) in grid.iter() {
            meter.tick(1).ok()?;
            if grid.get(&point.with(axis, point[axis] + period)).is_some_and(|next| next != value) {
                start = Some(start.max(point[axis] + 1)).filter(|start| start + period <= most)?;
            }
        }
        Some((start, period))
    })
}

struct Tiling {
    /// For each axis, where it starts to repeat and its period.
    repeats: Vec<(u64, u64)>,
    tile: Grid,
}

impl Model for Tiling {
    fn kind(&self) -> &'static str {
        "tiling"
    }

    fn value(&self, at: Point) -> Option<u64> {
        let reduce = |(&x, &(start, period)): (&u64, &(u64, u64))| {
            x - x.saturating_sub(start) / period * period
        };
        self.tile.get(&Point::from_iter(at.iter().zip(&self.repeats).map(reduce)))?
    }

    fn size(&self) -> usize {
        8 + self.tile.cells().len() / 2
    }

    fn text(&self, words: Words<'_>) -> String {
        let repeats = words.names.iter().zip(&self.repeats);
        let repeats =
            repeats.map(|(x, (start, period))| format!("period {period} in {x} from {start}"));
        let (here, values) = (words.here(), words.values(self.tile.cells()));
        format!("{here} has {}; row by row it starts {values}", series(repeats, "and"))
    }

    fn formula(&self) -> Option<Formula> {
        let place =
            self.repeats.iter().enumerate().fold(number(0), |place, (axis, &(start, period))| {
                let past = with_constant(variable(axis), Operator::Subtract, start);
                let repeated = with_constant(
                    with_constant(past, Operator::Remainder, period),
                    Operator::Add,
                    start,
                );
                let reduced = choice(
                    with_constant(variable(axis), Operator::Less, start),
                    variable(axis),
                    repeated,
                );
                binary(
                    Operator::Add,
                    [with_constant(place, Operator::Multiply, start + period), reduced],
                )
            });
        let values = Vec::from_iter(self.tile.cells().iter().copied().map(or_none));
        lookup(&values, place).map(Formula::Expression)
    }

    fn write(&self, code: &mut Code) {
        code.largest = u64::MAX;
        let value = code.values("values", self.tile.cells())("place");
        code.add("let place = 0");
        for (x, (start, period)) in code.names.clone().iter().zip(&self.repeats) {
            code.add(format!(
                "if {x} >= {start} {{
                    {x} = {start} + ({x} - {start}) % {period}
                }}
                place = place * {} + {x}",
                start + period
            ));
        }
        code.add(format!("answer {value}"));
    }
}

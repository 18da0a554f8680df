//! Running the finders on a table.

use foldhash::HashMap;
use outplay_base::{Budget, Error, Steps};

use crate::domain::Domain;
use crate::finders::{Data, FINDERS};
use crate::{Cell, FamilyId, Found, Point, Quantity, Shape, Subject, Table};

/// The sides of the first table, by its number of variables.
const FIRST_SIDES: [u64; 4] = [4, 4, 3, 3];

/// The fewest cells to which anything is fitted.
const LEAST_CELLS: usize = 24;

/// The steps that one finder takes for each cell, apart from any synthesis.
const FIT_STEPS: Steps = 40;

/// The table of an auxiliary pattern has at least this many cells, and at most this many.
const LEAST_AUXILIARY_CELLS: usize = 512;
const MOST_AUXILIARY_CELLS: usize = 1 << 16;

/// `sides`, with `factor` times as many cells.
fn scaled(sides: Point, factor: f64) -> Point {
    let factor = factor.powf(1.0 / sides.len() as f64);
    sides.iter().map(|&side| (side as f64 * factor).round() as u64).collect()
}

/// The sides of the table that comes after `table`, with about twice its cells.
///
/// A period shows only well past the parameters that make it, so they get half the range.
pub(super) fn next_sides(table: &Table, shape: &Shape) -> Point {
    let longest = scaled(table.sides(), 2.0).iter().copied().max().unwrap_or(0);
    let longest = longest.max(FIRST_SIDES[shape.names.len() - 1]);
    let halves = shape.parameters.contains(&false);
    shape
        .parameters
        .iter()
        .map(|&fixed| if fixed && halves { longest.div_ceil(2) } else { longest })
        .collect()
}

/// The sides of the half of `table` that finders see. The rest is held out.
pub(super) fn fitted_sides(table: &Table) -> Point {
    scaled(table.sides(), 0.5)
}

/// Whether a pattern may speak of `domain`: play never cycles there, and most of its far cells have
/// a value. If it is `strict`, all have one.
pub(super) fn is_admissible(table: &Table, domain: &Domain, strict: bool) -> bool {
    let (fitted, mut balance) = (fitted_sides(table), 0i64);
    for (at, cell) in table.iter().filter(|(at, _)| domain.contains(at)) {
        let is_held_out = at.iter().zip(fitted.iter()).any(|(x, side)| x >= side);
        match cell {
            Cell::Value(_) => balance += i64::from(is_held_out),
            Cell::Undefined if !strict => balance -= i64::from(is_held_out),
            _ => return false,
        }
    }
    balance > 0
}

/// Whether all cells of `domain` say the same as `of`.
pub(super) fn is_constant(table: &Table, of: Quantity, domain: &Domain) -> bool {
    let view = table.view(of, domain, table.sides());
    let mut values = view.known().map(|(_, value)| value);
    values.next().is_none_or(|first| values.all(|value| value == first))
}

/// Whether `found` speaks of a corner that leaves out moves of the game: it bounds a variable that
/// play changes by another, or orders parameters of which one then makes no difference.
pub(super) fn is_corner(found: &Found, table: &Table, shape: &Shape) -> bool {
    let is_idle = |axis: usize| {
        let view = table.view(found.of(), &found.domain, table.sides());
        let mut lines = HashMap::default();
        view.known().all(|(at, value)| *lines.entry(at.with(axis, 0)).or_insert(value) == value)
    };
    found.domain.one_sided().any(|axis| !shape.parameters[axis] || is_idle(axis))
}

/// The patterns that the quick finders, or else the `slow` ones, fit to half of the table and that
/// hold on all of it, the simplest first.
pub(super) fn fit(
    table: &Table,
    shape: &Shape,
    (of, domain): (Quantity, &Domain),
    slow: bool,
    budget: &Budget,
) -> Result<Vec<Found>, Error> {
    let grid = table.view(of, domain, fitted_sides(table));
    let data = Data { grid: &grid, of, shape, budget };
    let has_enough = grid.known().count() >= LEAST_CELLS;
    let mut found = Vec::<Found>::new();
    for finder in FINDERS.iter().filter(|finder| has_enough && finder.is_slow() == slow) {
        if slow && !found.is_empty() {
            break;
        }
        budget.spend(FIT_STEPS * table.cells().len() as u64)?;
        let fitted =
            finder.fit(data).map(|model| Found::new(model, domain.clone(), of, &shape.names));
        found.extend(fitted.filter(|fitted| fitted.matches(table)));
    }
    found.iter_mut().for_each(|fitted| fitted.widen(table));
    found.sort_by_key(Found::size);
    // A finder that runs out of steps gives up in silence.
    budget.check().map(|()| found)
}

/// A pattern of another family that has outlasted a doubling of its table, with that table.
pub(crate) fn fit_auxiliary(
    subject: &mut dyn Subject,
    family: FamilyId,
    of: Quantity,
    budget: &Budget,
) -> Result<Option<(Found, Table)>, Error> {
    let shape = subject.shape(family).clone();
    let (mut table, mut best) = (Table::empty(shape.names.len()), None::<Found>);
    let (domains, mut has_searched) = (Domain::candidates(&shape, None), false);
    while table.cells().len() < MOST_AUXILIARY_CELLS {
        table.grow((subject, family), next_sides(&table, &shape), budget)?;
        let is_large = table.cells().len() >= LEAST_AUXILIARY_CELLS;
        best = best.filter(|found| found.matches(&table));
        if let Some(found) = best.take_if(|_| is_large) {
            return Ok(Some((found, table)));
        }
        let Some(domain) = domains.iter().find(|domain| is_admissible(&table, domain, false))
        else {
            continue;
        };
        if best.is_none() {
            best = fit(&table, &shape, (of, domain), false, budget)?.into_iter().next();
        }
        if best.is_none() && !has_searched && table.cells().len() >= 8 * LEAST_AUXILIARY_CELLS {
            best = fit(&table, &shape, (of, domain), true, budget)?.into_iter().next();
            has_searched = true;
        }
    }
    Ok(None)
}

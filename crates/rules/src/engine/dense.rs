//! Dense tables, and when to use one.
//!
//! The search watches each rule whose arguments are numbers: which way its moves change them, how
//! far they range, and whether the positions met lie side by side. Once it has spent a small part
//! of what a table would cost, and most positions seem needed, the table is filled instead. A wrong
//! guess only leaves cells unknown, which the search then solves.

use outplay_base::{Budget, Claim};
use outplay_search::Error;

use super::cost::Cost;
use super::search::Search;
use super::sweep::{End, Sweep};
use crate::compile::Mode;
use crate::compile::fill::{Axis, Cells, Filler, MAX_AXES};
use crate::compile::search::Signature;
use crate::compile::types::Type;
use crate::ir::{Expr, Id, Kind, Written};
use crate::ruleset::Rules;

/// A table is filled once the search has met this share of its cells, or the smaller share if
/// they lie side by side.
const SURE_SHARE: f64 = 1.0 / 64.0;
const LIKELY_SHARE: f64 = 1.0 / 8000.0;

/// How many of the latest positions are tested for neighbours, and how far away one may be.
const SAMPLE: usize = 32;
const NEAR: i64 = 4;

const MAX_CELLS: f64 = u32::MAX as f64;

type Point = [i64; MAX_AXES];

/// What the search has seen of one rule.
pub(super) struct Shape {
    axes: usize,
    /// For each way in which a move changed the arguments, whether one did. A digit in base 3 is 0
    /// for down, 1 for the same and 2 for up, the first argument's being the lowest.
    moves: [bool; 3usize.pow(MAX_AXES as u32)],
    low: Point,
    high: Point,
    /// The positions met since the last table, and the latest of them.
    met: u64,
    latest: [Point; SAMPLE],
    /// The tables so far that left most of their cells unknown.
    failures: u32,
}

impl Shape {
    /// An empty record, if the rule takes a few numbers and calls only itself.
    pub(super) fn new(rules: &Rules, Signature { rule, types }: &Signature) -> Option<Self> {
        let definition = &rules.definitions[*rule];
        let mut calls = definition.expressions().into_iter().flat_map(Expr::walk);
        let suits = (1..=MAX_AXES).contains(&types.len())
            && types.iter().all(|&of| of == Type::INT)
            && matches!(definition.written, Written::Call)
            && calls.all(|expr| !matches!(expr.kind, Kind::Rule(other, _) if other != *rule));
        let (low, high) = ([i64::MAX; MAX_AXES], [0; MAX_AXES]);
        suits.then_some(Self {
            axes: types.len(),
            moves: [false; _],
            low,
            high,
            met: 0,
            latest: [high; SAMPLE],
            failures: 0,
        })
    }

    #[inline]
    pub(super) fn note_move(&mut self, from: &Point, to: &[i64]) {
        let digits = to.iter().zip(from).rev().map(|(to, from)| (to.cmp(from) as i8 + 1) as usize);
        self.moves[digits.fold(0, |way, digit| 3 * way + digit)] = true;
    }

    pub(super) fn note_position(&mut self, arguments: &[i64]) {
        for (i, &argument) in arguments.iter().enumerate() {
            (self.low[i], self.high[i]) = (self.low[i].min(argument), self.high[i].max(argument));
            self.latest[self.met as usize % SAMPLE][i] = argument;
        }
        self.met += 1;
    }

    /// Forgets how far the positions range, so that one that was given up on plans no table.
    pub(super) fn forget_range(&mut self) {
        (self.low, self.high, self.met) = ([i64::MAX; MAX_AXES], [0; MAX_AXES], 0);
    }

    /// Axes that hold all positions met, in an order in which every move so far leads backwards.
    /// One that has outgrown the `old` table gets room to spare.
    fn plan(&self, old: Option<&Dense>) -> Option<Vec<Axis>> {
        let digit = |way: usize, argument: usize| way / 3usize.pow(argument as u32) % 3;
        let all_moves = Vec::from_iter((0..self.moves.len()).filter(|&way| self.moves[way]));
        let is_fixed = |argument: usize| all_moves.iter().all(|&way| digit(way, argument) == 1);
        let (mut moves, mut left) = (all_moves.clone(), Vec::from_iter(0..self.axes));
        left.sort_by_key(|&argument| !is_fixed(argument));
        let mut axes = Vec::new();
        while !left.is_empty() {
            let never = |argument: usize, change: usize| {
                moves.iter().all(|&way| digit(way, argument) != change)
            };
            let argument = left.remove(
                left.iter().position(|&argument| never(argument, 2) || never(argument, 0))?,
            );
            let ascending = never(argument, 2);
            moves.retain(|&way| digit(way, argument) == 1);

            let low = if is_fixed(argument) { self.low[argument] } else { 0 };
            let mut size = (self.high[argument] - low).checked_add(1)?;
            if let Some(before) =
                old.and_then(|old| old.axes.iter().find(|axis| axis.argument == argument))
            {
                size = if size > before.size {
                    size.max(before.size + before.size / 2)
                } else {
                    before.size
                };
            }
            low.checked_add(size)?;
            axes.push(Axis { argument, low, size, ascending });
        }
        Some(axes)
    }
}

/// The words of one rule over a box of arguments.
pub(super) struct Dense {
    axes: Vec<Axis>,
    cells: Cells,
    _claim: Claim,
}

impl Dense {
    #[inline]
    pub(super) fn get(&self, arguments: &[i64]) -> Option<u32> {
        let index = self.axes.iter().try_fold(0, |index, axis| {
            let offset = arguments[axis.argument] - axis.low;
            (0..axis.size).contains(&offset).then(|| index * axis.size + offset)
        })?;
        self.cells.get(index as usize)
    }
}

fn cell_count(axes: &[Axis]) -> f64 {
    axes.iter().map(|axis| axis.size as f64).product()
}

impl Search {
    /// Fills the tables that have come to be worth it, and says whether there was one. The arena
    /// is free from `top` on.
    pub(super) fn review_tables(
        &mut self,
        rules: &Rules,
        top: i64,
        budget: &Budget,
    ) -> Result<bool, Error> {
        let mut filled = false;
        for rule in 0..self.shapes.len() {
            let Some(shape) = self.shapes[rule].as_ref().filter(|shape| shape.met >= SAMPLE as u64)
            else {
                continue;
            };
            let old = self.tables[rule].as_ref();
            let Some(axes) = shape.plan(old).filter(|axes| old.is_none_or(|old| old.axes != *axes))
            else {
                continue;
            };
            let (share, failures) = (shape.met as f64 / cell_count(&axes), shape.failures);
            // A position with many options costs the search as much as many positions do.
            let wide = failures == 0
                && self.machine.longest as f64 * 16.0
                    > axes.iter().map(|axis| axis.size as f64).fold(0.0, f64::max);
            // After a failure, the search must first show that play ends somewhere.
            if failures > 0 && self.memo.len() == self.path.len() {
                continue;
            }
            if share >= SURE_SHARE
                || ((share >= LIKELY_SHARE * 4f64.powi(failures as i32) || wide)
                    && self.is_crowded(rule))
            {
                self.machine.top = top;
                filled |= self.fill(rules, rule, axes, budget)?;
                self.machine.top = top;
            }
        }
        Ok(filled)
    }

    /// Whether most of the latest positions of `rule` have a neighbour that has been met.
    fn is_crowded(&mut self, rule: usize) -> bool {
        let Some(shape) = &self.shapes[rule] else { return false };
        let mut has_neighbour = |point: &Point| {
            let steps = (0..shape.axes).flat_map(|axis| {
                (-NEAR..=NEAR).filter(|&step| step != 0).map(move |step| (axis, step))
            });
            steps.into_iter().any(|(axis, step)| {
                let mut near = *point;
                near[axis] = near[axis].saturating_add(step);
                let key = self.keys.key(
                    rule,
                    &self.compiled.signatures[rule],
                    &near[..shape.axes],
                    &self.machine,
                );
                self.memo.contains_key(&key)
            })
        };
        2 * shape.latest.iter().filter(|point| has_neighbour(point)).count() >= SAMPLE
    }

    /// Fails, before any of it is made, if a table would take more steps than are left.
    fn foresee(
        &mut self,
        rules: &Rules,
        rule: Id,
        cost: Cost,
        axes: &[Axis],
        budget: &Budget,
    ) -> Result<(), Error> {
        let (cells, dimensions) =
            (cell_count(axes), axes.iter().filter(|axis| axis.size > 1).count());
        let is_made = cells < MAX_CELLS;
        if is_made {
            budget.foresee((cells * cost.position) as u64)?;
        }
        let steps =
            (cells * cost.turn * self.machine.longest as f64 / 2f64.powi(dimensions as i32)) as u64;
        // In more dimensions, the positions that are needed may be a small corner of the box.
        // Outcomes, windows and kept lines skip most options.
        if steps <= budget.left().total || dimensions > 2 || self.mode != Mode::Grundy {
            return Ok(());
        }
        let one_cell = Vec::from_iter(axes.iter().map(|axis| Axis { size: 1, ..*axis }));
        let mut cell = Cells::new(1, Cells::LIMITS[0], budget)?;
        let filler = Filler::new(
            rules,
            rule,
            self.mode,
            (&one_cell, &mut cell),
            &[],
            &mut self.machine,
            budget,
        );
        let skips = is_made && filler.is_ok_and(|filler| filler.all_slide || filler.keeps_lines);
        if skips { Ok(()) } else { budget.foresee(steps) }
    }

    /// Fills a table over `axes`, unless it has too many cells or cannot be compiled.
    fn fill(
        &mut self,
        rules: &Rules,
        rule: usize,
        axes: Vec<Axis>,
        budget: &Budget,
    ) -> Result<bool, Error> {
        let (id, count) = (self.compiled.signatures[rule].rule, cell_count(&axes));
        let cost = rules.cost(id);
        self.foresee(rules, id, cost, &axes, budget)?;
        if count >= MAX_CELLS {
            return Ok(false);
        }
        let mut claim = budget.claim("the table of positions");
        let mut hold = |bytes: u64| budget.foresee_bytes(bytes).and_then(|()| claim.resize(bytes));
        hold(count as u64)?;
        let mut cells = Cells::new(count as usize, Cells::LIMITS[0], budget)?;
        let mut sweep = Sweep::new(&axes, cost, budget);
        let (mut wider, mut wasteful) = (Cells::LIMITS[1..].iter(), Vec::new());
        // The extra half is for the narrower cells while they are widened, and for sets of lines.
        let bytes = |limit: u32| count as u64 * Cells::width(limit) as u64 * 3 / 2;
        loop {
            let (limit, table) = (cells.limit(), (&axes[..], &mut cells));
            let Ok(mut filler) =
                Filler::new(rules, id, self.mode, table, &wasteful, &mut self.machine, budget)
            else {
                budget.check()?;
                self.shapes[rule] = None;
                return Ok(false);
            };
            budget.count(super::COMPILING_STEPS);
            if filler.keeps_lines {
                hold(bytes(limit))?;
            }
            let end = sweep.run(&mut filler)?;
            drop(filler);
            match end {
                End::Done => break,
                End::Wasteful(group) => wasteful.push(group),
                End::TooLarge => {
                    let Some(&limit) = wider.next() else { break };
                    hold(bytes(limit))?;
                    cells = cells.widened(limit, budget)?;
                }
            }
        }
        if let Some(shape) = &mut self.shapes[rule] {
            shape
                .high
                .iter_mut()
                .zip(sweep.cursor.wanted)
                .for_each(|(high, wanted)| *high = wanted.max(*high));
            shape.failures += u32::from(2.0 * sweep.unknown as f64 > count);
            shape.met = 0;
        }
        self.tables[rule] = Some(Dense { axes, cells, _claim: claim });
        Ok(true)
    }
}

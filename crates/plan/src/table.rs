//! Computing the cells of a table.

use std::ops::RangeInclusive;

use outplay_base::Budget;
use outplay_base::{Cause, Error, Setting, Steps};
use outplay_games::{heap_of, sequence_of};
use outplay_heaps::Rule;
use outplay_rules::Program;
use outplay_search::{Basis, Convention, Outcome, Player, Sum, Values};
use outplay_values::Value;

use crate::planner::pattern_size;
use crate::{Family, Planner};

/// The most bytes that a value is written in. Its text can be far larger than its memory.
pub const MAX_PRINTED: u64 = 64_000_000;

/// The steps of making one cell's position and looking it up, and the cells between two reports.
pub(crate) const CELL_STEPS: Steps = 300;
const REPORT_EVERY: usize = 64;

/// The cells of a table, with the last axis varying fastest. One whose position is an error is
/// `None`.
pub enum Cells {
    /// Grundy values.
    Grundy(Vec<Option<u64>>),
    /// Canonical forms, where some position is partizan.
    Value(Vec<Option<Value>>),
    /// Outcomes, where they were asked for or some cell has no value.
    Outcome(Vec<Option<Outcome>>),
    /// The values of an integer expression.
    Number(Vec<Option<i128>>),
    /// In play for points, the starter's less the other's. Left starts a partizan position.
    Score(Vec<Option<i128>>),
}

/// A table that has been computed.
pub struct Filled {
    /// Its cells.
    pub cells: Cells,
    /// False if one of them rests on a conjecture.
    pub proved: bool,
    /// Why the first empty one is empty.
    pub first_mistake: Option<Error>,
}

impl Planner {
    /// The values of `family` where its variables are in these `ranges`, or else its outcomes if
    /// those are wanted or some cell has no value. Cells that are not `selected` may be left empty.
    pub fn tabulate(
        &mut self,
        family: Family<'_>,
        ranges: &[RangeInclusive<u64>],
        selected: Option<&[bool]>,
        of_outcomes: bool,
    ) -> Result<Filled, Error> {
        let (budget, is_normal) =
            (self.budget.clone(), self.solver.query.convention == Convention::Normal);
        let numbers = family.numbers(&budget).filter(|_| !of_outcomes);
        let of_outcomes = numbers.is_none() && (of_outcomes || !is_normal);
        let of_scores = numbers.is_none() && !of_outcomes && family.has_scores(ranges, &budget);
        let cell_bytes = match numbers {
            Some(_) => size_of::<Option<i128>>(),
            None if of_scores => size_of::<Option<i128>>(),
            None if of_outcomes => 1,
            None => size_of::<Option<u64>>(),
        };
        let _claim = budget.reserve("the table", (size(ranges) * cell_bytes as f64) as u64)?;
        self.outcome_only(of_outcomes);
        if !of_outcomes {
            self.insist_on_values();
        }
        let mut filler = Filler {
            planner: self,
            family,
            ranges,
            selected,
            uses_patterns: false,
            proved: true,
            first_mistake: None,
        };
        let cells = match (numbers, family.heap_rule(&budget)?.filter(|_| is_normal)) {
            (Some(program), _) => {
                budget.attempt(budget.utmost(), || filler.numbers(program))?.into_result()?
            }
            (_, Some(rule)) => filler.by_sequence(rule, of_outcomes)?,
            _ => {
                filler.solve_last()?;
                let fill = || match (of_outcomes, of_scores) {
                    (true, _) => filler.outcomes(),
                    (_, true) => filler.scores(),
                    _ => filler.values(),
                };
                budget.attempt(budget.utmost(), fill)?.into_result()?
            }
        };
        let guessed =
            matches!(family, Family::Typed(program) if !program.conjectures().is_proved());
        Ok(Filled { cells, proved: filler.proved && !guessed, first_mistake: filler.first_mistake })
    }
}

/// How many points are in these `ranges`.
pub(crate) fn size(ranges: &[RangeInclusive<u64>]) -> f64 {
    ranges.iter().map(|range| (range.end() - range.start()) as f64 + 1.0).product()
}

/// Moves on to the next point of the `ranges`, of which the last varies fastest.
pub(crate) fn advance(at: &mut [u64], ranges: &[RangeInclusive<u64>]) {
    for (x, range) in at.iter_mut().zip(ranges).rev() {
        let carries = x == range.end();
        *x = if carries { *range.start() } else { *x + 1 };
        if !carries {
            break;
        }
    }
}

struct Filler<'a> {
    planner: &'a mut Planner,
    family: Family<'a>,
    ranges: &'a [RangeInclusive<u64>],
    selected: Option<&'a [bool]>,
    /// Whether the last cell needed a pattern, so that each is planned for.
    uses_patterns: bool,
    proved: bool,
    first_mistake: Option<Error>,
}

impl Filler<'_> {
    /// A game that fills tables of its own does best, or refuses soonest, on its largest position.
    fn solve_last(&mut self) -> Result<(), Error> {
        if self.selected.is_some_and(|selected| selected.last() == Some(&false)) {
            return Ok(());
        }
        let last = Vec::from_iter(self.ranges.iter().map(|range| *range.end()));
        let may_need_planning = |sum: &Sum| {
            sum.parts().any(|(_, part)| part.traits().tabulates || pattern_size(part).is_some())
        };
        let solved = self.family.position(&last, &self.planner.budget).and_then(|sum| {
            may_need_planning(&sum).then(|| self.planner.solve(&sum, 0)).transpose()
        });
        let is_pattern =
            |basis: &Basis| matches!(basis, Basis::Proof { .. } | Basis::Conjecture { .. });
        match solved {
            Ok(solution) => {
                self.uses_patterns =
                    solution.is_some_and(|found| found.basis.parts().iter().any(is_pattern))
            }
            Err(error) if error.is_mistake() => {}
            Err(limit) => return Err(limit),
        }
        Ok(())
    }

    /// Every cell as `judge` gives it, unless it has none for some position. A mistake empties only
    /// its own cell.
    fn each<T>(
        &mut self,
        mut judge: impl FnMut(&mut Self, &Sum) -> Result<Option<T>, Error>,
    ) -> Result<Option<Vec<Option<T>>>, Error> {
        self.each_at(|this, at| judge(this, &this.family.position(at, &this.planner.budget)?))
    }

    /// Like [`each`](Self::each), where `judge` is given the values of the variables.
    fn each_at<T>(
        &mut self,
        mut judge: impl FnMut(&mut Self, &[u64]) -> Result<Option<T>, Error>,
    ) -> Result<Option<Vec<Option<T>>>, Error> {
        let (ranges, budget) = (self.ranges, self.planner.budget.clone());
        let size = size(ranges) as usize;
        let task = budget.task("cells", size as u64);
        let mut task = if self.uses_patterns { task.steady() } else { task };
        let (mut cells, mut at) =
            (Vec::with_capacity(size), Vec::from_iter(ranges.iter().map(|range| *range.start())));
        for index in 0..size {
            // A cell may be slow, and yet too quick for its own search to look at the limits.
            budget.spend(CELL_STEPS)?;
            if index % REPORT_EVERY == REPORT_EVERY - 1 {
                task.advance(index as u64, 0)?;
            }
            let is_selected = self.selected.is_none_or(|selected| selected[index]);
            cells.push(match is_selected.then(|| judge(self, &at)).transpose() {
                Ok(Some(None)) => return Ok(None),
                Ok(cell) => cell.flatten(),
                Err(mistake) if mistake.is_mistake() && self.family.skips_mistakes() => {
                    self.first_mistake.get_or_insert(mistake);
                    None
                }
                Err(error) => return Err(error),
            });
            advance(&mut at, ranges);
        }
        self.first_mistake
            .take_if(|_| cells.iter().all(Option::is_none))
            .map_or(Ok(Some(cells)), Err)
    }

    fn numbers(&mut self, program: &Program) -> Result<Cells, Error> {
        let numbers =
            self.each_at(|this, at| program.number(at, &this.planner.budget).map(Some))?;
        Ok(Cells::Number(numbers.expect("every cell has a number or a mistake")))
    }

    fn scores(&mut self) -> Result<Cells, Error> {
        let scores = self.each(|this, sum| {
            let values = match this.uses_patterns {
                _ if !sum.has_scores() => return Ok(Some(0)),
                true => this.planned(sum)?.1,
                false => this.planner.solver.solve(sum)?.values,
            };
            Ok(if let Values::Scores(scores) = values {
                Some(scores[Player::Left].into())
            } else {
                None
            })
        })?;
        Ok(Cells::Score(scores.expect("play for points has a score")))
    }

    /// The outcome and the values of a cell, by every method.
    fn planned(&mut self, sum: &Sum) -> Result<(Outcome, Values), Error> {
        let solution = self.planner.solve(sum, 0)?;
        self.proved &= solution.basis.is_proved();
        Ok((solution.outcome(), solution.values))
    }

    /// Grundy values, or else canonical forms, or else the outcomes of a game with cycles or endings.
    fn values(&mut self) -> Result<Cells, Error> {
        let mut is_partizan = false;
        let values = self.each(|this, sum| {
            is_partizan = sum.is_partizan();
            Ok(match this.uses_patterns {
                _ if is_partizan || sum.check_endings()? || sum.has_scores() => None,
                true => {
                    if let Values::Impartial { sum, .. } = this.planned(sum)?.1 {
                        sum
                    } else {
                        None
                    }
                }
                false => sum.worth(&this.planner.budget)?.finite(),
            })
        })?;
        let forms = is_partizan.then(|| self.canonical_forms()).transpose()?.flatten();
        values.map(Cells::Grundy).or(forms.map(Cells::Value)).map_or_else(|| self.outcomes(), Ok)
    }

    fn canonical_forms(&mut self) -> Result<Option<Vec<Option<Value>>>, Error> {
        let mut claim = self.planner.budget.claim("the table");
        self.each(|this, sum| {
            let value = match this.uses_patterns && sum.is_partizan() {
                true => {
                    if let Values::Partizan { sum, .. } = this.planned(sum)?.1 {
                        sum
                    } else {
                        None
                    }
                }
                false => this.planner.solver.value(sum)?,
            };
            claim.grow(value.as_ref().map_or(0, Value::bytes) as u64)?;
            if value.as_ref().is_some_and(|value| value.printed_len() > MAX_PRINTED) {
                let error = Error::new(Cause::TooLarge, "a value is too long to write");
                return Err(error.advise("ask for {}", &[Setting::Outcomes]));
            }
            Ok(value)
        })
    }

    fn outcomes(&mut self) -> Result<Cells, Error> {
        let outcomes = self.each(|this, sum| match this.uses_patterns {
            true => this.planned(sum).map(|(outcome, _)| Some(outcome)),
            false => this.planner.solver.outcome(sum).map(Some),
        })?;
        Ok(Cells::Outcome(outcomes.expect("every position has an outcome")))
    }

    /// The cells of one take-and-break heap, straight from the kernel.
    fn by_sequence(&mut self, rule: Rule, of_outcomes: bool) -> Result<Cells, Error> {
        let (heaps, budget) = (self.ranges[0].clone(), self.planner.budget.clone());
        let last = heap_of(rule, *heaps.end());
        self.planned(&Sum(vec![last.clone().into()]))?;
        let (mut sequence, _) = sequence_of(&last).expect("it is a heap");
        let count = (heaps.end() - heaps.start()) as usize + 1;
        let values = heaps.map(|heap| match sequence.knows(heap) {
            true => sequence.grundy(heap, &budget),
            false => sequence.conjecture(heap, &budget)?.ok_or_else(|| {
                let reason = format!("the conjectured period fails its test at heap {heap}");
                Error::out_of_reach(reason, "ask for smaller heaps")
            }),
        });
        fn cells<T>(
            mut all: impl Iterator<Item = Result<T, Error>>,
            count: usize,
            budget: &Budget,
        ) -> Result<Vec<Option<T>>, Error> {
            const STRIDE: usize = 1 << 18;
            let mut cells = Vec::with_capacity(count);
            while cells.len() < count {
                all.by_ref()
                    .take(STRIDE)
                    .try_for_each(|cell| cell.map(|cell| cells.push(Some(cell))))?;
                budget.report("cells", cells.len() as u64, Some(count as u64))?;
            }
            Ok(cells)
        }
        let outcome = |value: u64| if value == 0 { Outcome::P } else { Outcome::N };
        match of_outcomes {
            true => {
                cells(values.map(|value| value.map(outcome)), count, &budget).map(Cells::Outcome)
            }
            false => cells(values, count, &budget).map(Cells::Grundy),
        }
    }
}

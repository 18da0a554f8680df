//! Stepping over runs: the exact values of a sequence that changes seldom.
//!
//! The game bounds the options of a whole interval of positions at once. If each value below v is
//! surely met and v itself cannot be, every position of the interval is worth v. The step doubles
//! while that works and halves when it does not, so a run costs the logarithm of its length.

use outplay_base::{Budget, Error, Steps};
use outplay_prover::Formula;

use crate::code::Code;
use crate::formula::expr::{number, variable};
use crate::formula::lookup::piecewise;
use crate::model::Model;
use crate::words::{Words, list};
use crate::{Bounds, Cell, Point, Quantity, Subject, Table};

/// The method, for users.
pub(crate) const PROOF: &str = "the options of each run were bounded by interval arithmetic";

/// The farthest that runs are followed.
pub(crate) const FARTHEST: u64 = i64::MAX as u64;

const MOST_RUNS: usize = 20_000;

/// The most intervals that one run is stepped over in. More mean that the bounds are too loose to
/// step far.
const MOST_INTERVALS: usize = 1024;

/// The least mean length of the runs in the second half of the table.
const LEAST_LENGTH: usize = 24;

/// The steps of bounding one set of options.
const BOUND_STEPS: Steps = 300;

/// A set of values below 64.
type Values = u64;

/// The values of the positions before `end`.
pub(crate) struct Runs {
    /// Where each run starts, and its value.
    runs: Vec<(u64, u64)>,
    end: u64,
    /// Whether the values only tell who wins.
    are_outcomes: bool,
}

impl Runs {
    /// The runs of what a sequence says as `of`, if they are long.
    pub(crate) fn of(table: &Table, of: Quantity) -> Option<Self> {
        let cells = Some(table.cells()).filter(|_| table.sides().len() == 1)?;
        let mut runs: Vec<(u64, u64)> = Vec::new();
        for (n, &cell) in (0..).zip(cells) {
            let Cell::Value(value) = cell else { return None };
            let value = Some(of.narrow(value)).filter(|&value| value < 64)?;
            runs.extend(runs.last().is_none_or(|last| last.1 != value).then_some((n, value)));
        }
        let late = runs.iter().filter(|&&(start, _)| start >= cells.len() as u64 / 2).count();
        (late * LEAST_LENGTH <= cells.len() / 2).then_some(Self {
            runs,
            end: cells.len() as u64,
            are_outcomes: of == Quantity::Losing,
        })
    }

    /// Follows them to the position `last`, if that can be done.
    pub(crate) fn extended(
        mut self,
        subject: &mut dyn Subject,
        last: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let (mut step, mut intervals) = (self.end, 0);
        while self.end <= last {
            budget.check()?;
            intervals += 1;
            let Some(&(start, value)) = self
                .runs
                .last()
                .filter(|_| self.runs.len() <= MOST_RUNS && intervals <= MOST_INTERVALS)
            else {
                return Ok(None);
            };
            let stop = self.end.saturating_add(step - 1).min(last);
            if self.settle(subject, stop, u64::MAX >> (63 - value), budget) == Some(value) {
                (self.end, step) = (stop + 1, step.saturating_mul(2));
            } else if stop > self.end {
                step = (stop - self.end).div_ceil(2);
            } else {
                let Some(value) = self.settle(subject, stop, u64::MAX, budget) else {
                    return Ok(None);
                };
                self.runs.push((stop, value));
                (self.end, step, intervals) = (stop + 1, stop - start, 0);
            }
        }
        Ok(Some(self))
    }

    fn place(&self, n: u64) -> usize {
        self.runs.partition_point(|&(start, _)| start <= n) - 1
    }

    /// The values that a sum may have, if its parts lie within these bounds.
    fn values(&self, parts: &[(u64, u64)], misere: bool) -> Values {
        if self.are_outcomes && parts.len() != 1 {
            return if parts.is_empty() { 1 << u8::from(misere) } else { Values::MAX };
        }
        parts.iter().fold(1, |sums: Values, &(first, last)| {
            if last >= self.end {
                return Values::MAX;
            }
            let runs = &self.runs[self.place(first)..=self.place(last)];
            let values = runs.iter().fold(0, |all, (_, value)| all | 1 << value);
            members(sums)
                .flat_map(|a| members(values).map(move |b| 1 << (a ^ b)))
                .fold(0, |all, bit: u64| all | bit)
        })
    }

    /// The one value of all positions from `end` to `last`, if the bounds show it. Only the
    /// `relevant` values are told apart.
    fn settle(
        &self,
        subject: &mut dyn Subject,
        last: u64,
        relevant: Values,
        budget: &Budget,
    ) -> Option<u64> {
        let misere = subject.shape(0).misere;
        let relevant = if misere {
            Values::MAX
        } else if self.are_outcomes {
            1
        } else {
            relevant
        };
        let (mut must, mut may): (Values, Values) = (0, 0);
        let mut judge = |Bounds { parts, sure, common, divisible }: Bounds<'_>| {
            budget.count(BOUND_STEPS + self.runs.len() as u64 / 8);
            let values = self.values(parts, misere);
            if sure && values.is_power_of_two() {
                must |= values;
            }
            let known = common
                .filter(|&(first, _)| first < self.end)
                .map(|(first, last)| (first, last.min(self.end - 1)));
            must |= known.map_or(0, |common| self.values(&[common], misere));
            // Smaller sets show no more than the options that all positions have.
            let divide = divisible && common.is_none() && values & relevant & !must != 0;
            may |= if divide { 0 } else { values };
            divide
        };
        subject.bound_options(self.end, last, &mut judge).then_some(())?;
        if !self.are_outcomes {
            return Some(must.trailing_ones().into())
                .filter(|&mex| mex < 64 && may >> mex & 1 == 0);
        }
        match (must, may) {
            _ if must & 1 == 1 || misere && may == 0 => Some(1),
            _ if may & 1 == 0 && (must > 0 || !misere) => Some(0),
            _ => None,
        }
    }
}

fn members(set: Values) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros)
}

impl Model for Runs {
    fn kind(&self) -> &'static str {
        "runs"
    }

    fn value(&self, at: Point) -> Option<u64> {
        (at[0] < self.end).then(|| self.runs[self.place(at[0])].1)
    }

    fn size(&self) -> usize {
        2 * self.runs.len()
    }

    fn text(&self, words: Words<'_>) -> String {
        let (count, last, n) = (self.runs.len(), self.end - 1, &words.names[0]);
        let first = self
            .runs
            .iter()
            .take(12)
            .map(|&(start, value)| format!("{} from {start}", words.value(Some(value))));
        let more = if count > 12 { ", ..." } else { "" };
        let what = if words.of.is_numeric() { words.here() } else { "the outcome".into() };
        format!("{what} is constant on {count} runs up to {n} = {last}: {}{more}", list(first))
    }

    fn write(&self, code: &mut Code) {
        code.largest = self.end - 1;
        code.table("starts", self.runs.iter().map(|run| run.0));
        code.table("values", self.runs.iter().map(|run| run.1));
        code.add(format!(
            "let run = {}
            while starts[run] > {} {{
                run -= 1
            }}
            answer values[run]",
            self.runs.len() - 1,
            code.names[0]
        ));
    }

    fn formula(&self) -> Option<Formula> {
        let pieces = Vec::from_iter(self.runs.iter().map(|&(start, value)| (start, number(value))));
        Some(Formula::Expression(piecewise(&pieces, &variable(0))))
    }

    fn end(&self) -> Option<u64> {
        Some(self.end)
    }

    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let earlier =
            self.runs[..=self.place(at[0])].windows(2).rev().filter(|pair| pair[0].1 == target);
        earlier.flat_map(|pair| [pair[0].0, pair[1].0 - 1]).take(256).collect()
    }
}

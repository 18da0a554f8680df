//! Tables: what is asked for, and what comes back.

mod fill;
mod json;
mod restore;
mod text;

use std::ops::Range;

use outplay_base::Budget;
use serde::Serialize;

use crate::plot::heat_map::HeatMap;
use crate::plot::scatter::Scatter;
use crate::{Error, Outcome, Plot, Value};
pub(crate) use fill::{axes, tabulate, variables};

/// The ranges of a table's axes, and what its cells hold.
#[derive(Clone, Debug)]
#[must_use]
pub struct TableQuery {
    from: Vec<u64>,
    to: Vec<u64>,
    outcomes: bool,
    losing: bool,
    heat: Option<Heat>,
}

/// A number that a table can give in place of each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heat {
    /// See [`Value::temperature`].
    Temperature,
    /// See [`Value::mean`].
    Mean,
}

impl TableQuery {
    /// A table from 0 up to and including `to`: one bound for all axes, or one for each.
    pub fn to(to: impl IntoIterator<Item = u64>) -> Self {
        Self {
            from: vec![0],
            to: to.into_iter().collect(),
            outcomes: false,
            losing: false,
            heat: None,
        }
    }

    /// Starts the axes at `from`: one bound for all, or one for each.
    pub fn from(mut self, from: impl IntoIterator<Item = u64>) -> Self {
        self.from = from.into_iter().collect();
        self
    }

    /// Whether to give outcomes even where values are known. That can be much quicker.
    pub fn outcomes(mut self, on: bool) -> Self {
        self.outcomes = on;
        self
    }

    /// Gives the temperature or the mean of each value.
    pub fn of(mut self, heat: Heat) -> Self {
        self.heat = Some(heat);
        self
    }

    /// Whether to give outcomes, and to show the table as its list of [losing](Table::losing)
    /// positions.
    pub fn losing(mut self, on: bool) -> Self {
        self.losing = on;
        self
    }
}

/// One free variable and its range.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Axis {
    /// The variable.
    pub name: String,
    /// Its first value.
    pub from: u64,
    /// Its last value.
    pub to: u64,
}

impl Axis {
    /// How many values it takes.
    pub fn size(&self) -> usize {
        (self.to - self.from) as usize + 1
    }
}

/// The cells of a table, with the last axis varying fastest. A cell whose position is an error is
/// `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// The temperature or the mean of each value.
    Heat(Heat, Vec<Option<Value>>),
}

/// Values or outcomes over a range of positions. It displays as the command prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// The position, as it was typed.
    pub position: String,
    /// For each file, a line that says what was read and what was skipped.
    pub read: Vec<String>,
    /// Its free variables, in order of first appearance.
    pub axes: Vec<Axis>,
    /// What each position is worth, or who wins it.
    pub cells: Cells,
    /// False if some cell rests on a conjecture.
    pub proved: bool,
    /// Why the first empty cell is empty.
    pub first_error: Option<Error>,
    lists_losing: bool,
}

/// What one cell holds.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Cell<'a> {
    Grundy(u64),
    Value(&'a Value),
    Outcome(Outcome),
    Number(i128),
    Score(i128),
}

impl Cell<'_> {
    pub(crate) fn outcome(self) -> Outcome {
        match self {
            Self::Grundy(0) => Outcome::P,
            Self::Grundy(_) => Outcome::N,
            Self::Value(value) => value.outcome(),
            Self::Outcome(outcome) => outcome,
            Self::Score(score) => {
                [Outcome::P, Outcome::D, Outcome::N][(score.signum() + 1) as usize]
            }
            Self::Number(number) => {
                [Outcome::R, Outcome::P, Outcome::L][(number.signum() + 1) as usize]
            }
        }
    }

    /// The number that it is drawn as, if it is not drawn as its outcome.
    pub(crate) fn number(self) -> Option<i128> {
        match self {
            Self::Grundy(value) => Some(value.into()),
            Self::Number(number) | Self::Score(number) => Some(number),
            _ => None,
        }
    }
}

impl Table {
    /// What the cells hold: `grundy`, `value`, `outcome`, `score`, `number`, `temperature` or `mean`.
    pub fn of(&self) -> &'static str {
        match self.cells {
            Cells::Grundy(_) => "grundy",
            Cells::Value(_) => "value",
            Cells::Outcome(_) => "outcome",
            Cells::Number(_) => "number",
            Cells::Score(_) => "score",
            Cells::Heat(Heat::Temperature, _) => "temperature",
            Cells::Heat(Heat::Mean, _) => "mean",
        }
    }

    /// The coordinates of the positions that the second player wins. A table of [`Heat`] shows none.
    pub fn losing(&self) -> impl Iterator<Item = Vec<u64>> {
        let size = if let Cells::Heat(..) = self.cells { 0 } else { self.size() };
        let lost =
            |&index: &usize| self.cell(index).is_some_and(|cell| cell.outcome() == Outcome::P);
        (0..size).filter(lost).map(|index| self.coordinates(index))
    }

    /// Draws a scatter for one axis, or a heat map for two. Partizan values are drawn as their outcomes.
    pub fn plot(&self, plot: &Plot) -> Result<(), Error> {
        if let Cells::Value(_) = self.cells {
            return self.clone().without_values().plot(plot);
        }
        if let Cells::Heat(..) = self.cells {
            return Err(Error::input(format!(
                "a plot shows whole numbers or outcomes, and not a {}",
                self.of()
            ))
            .with_help("write the table as CSV, and draw that"));
        }
        let budget = Budget::new(&plot.limits);
        match self.axes.len() {
            1 => plot.save(&Scatter::new(self, &budget)?),
            2 => plot.save(&HeatMap::new(self, &budget)?),
            axes => {
                Err(Error::input(format!("a plot has one axis or two, and this table has {axes}"))
                    .with_help("give the other variables fixed values"))
            }
        }
    }

    /// The same table, with outcomes in place of any partizan values.
    pub(crate) fn without_values(mut self) -> Self {
        if let Cells::Value(values) = &self.cells {
            self.cells = Cells::Outcome(
                values.iter().map(|value| value.as_ref().map(Value::outcome)).collect(),
            );
        }
        self
    }

    pub(crate) fn size(&self) -> usize {
        self.axes.iter().map(Axis::size).product()
    }

    pub(crate) fn cell(&self, index: usize) -> Option<Cell<'_>> {
        match &self.cells {
            Cells::Grundy(values) => values[index].map(Cell::Grundy),
            Cells::Value(values) | Cells::Heat(_, values) => {
                values[index].as_ref().map(Cell::Value)
            }
            Cells::Outcome(outcomes) => outcomes[index].map(Cell::Outcome),
            Cells::Number(numbers) => numbers[index].map(Cell::Number),
            Cells::Score(scores) => scores[index].map(Cell::Score),
        }
    }

    /// Visits the cells in `range` that are not empty, but for those that equal the one before.
    pub(crate) fn scan<'a>(
        &'a self,
        range: Range<usize>,
        budget: &Budget,
        mut visit: impl FnMut(usize, Cell<'a>),
    ) -> Result<(), Error> {
        const STRIDE: usize = 1 << 20;
        let mut previous = None;
        for index in range {
            let cell = self.cell(index);
            if cell != previous {
                cell.into_iter().for_each(|cell| visit(index, cell));
                previous = cell;
            }
            if index % STRIDE == 0 {
                budget.report("cells drawn", index as u64, Some(self.size() as u64))?;
            }
        }
        Ok(())
    }

    pub(crate) fn coordinates(&self, index: usize) -> Vec<u64> {
        coordinates(&self.axes, index).collect()
    }
}

/// The value of each axis at the cell with this `index`.
fn coordinates(axes: &[Axis], index: usize) -> impl Iterator<Item = u64> {
    let mut stride: usize = axes.iter().map(Axis::size).product();
    axes.iter().map(move |axis| {
        stride /= axis.size();
        axis.from + (index / stride % axis.size()) as u64
    })
}

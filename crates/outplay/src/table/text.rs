//! A table as text for people, and as CSV.

use std::fmt;
use std::io;

use super::{Axis, Cell, Table, coordinates};

/// Cells on one line of a table with one axis.
const PER_LINE: usize = 10;

/// The longest value that stands in a grid.
const WIDEST: u64 = 10;

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Grundy(value) => value.fmt(f),
            Self::Number(number) | Self::Score(number) => number.fmt(f),
            Self::Value(value) => value.fmt(f),
            Self::Outcome(outcome) => f.pad(&outcome.to_string()),
        }
    }
}

impl Table {
    /// Writes a header, and then a line for each cell or each losing position.
    pub fn write_csv(&self, mut out: impl io::Write) -> io::Result<()> {
        if self.lists_losing {
            writeln!(out, "{}", self.names(","))?;
            return self.losing().try_for_each(|at| writeln!(out, "{}", joined(&at, ",")));
        }
        writeln!(out, "{},{}", self.names(","), self.of())?;
        (0..self.size()).try_for_each(|index| {
            coordinates(&self.axes, index).try_for_each(|value| write!(out, "{value},"))?;
            match self.cell(index) {
                Some(Cell::Value(value)) if value.0.as_literal().is_none() => {
                    writeln!(out, "\"{value}\"")
                }
                Some(cell) => writeln!(out, "{cell}"),
                None => writeln!(out),
            }
        })
    }

    fn names(&self, separator: &str) -> String {
        joined(&Vec::from_iter(self.axes.iter().map(|axis| &axis.name)), separator)
    }

    fn write_losing(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (open, close) = if self.axes.len() == 1 { ("", "") } else { ("(", ")") };
        write!(f, "{} losing positions {open}{}{close}:", self.losing().count(), self.names(", "))?;
        self.losing().enumerate().try_for_each(|(i, at)| {
            write!(
                f,
                "{}{open}{}{close}",
                if i % PER_LINE == 0 { "\n" } else { " " },
                joined(&at, ", ")
            )
        })
    }

    fn has_long_cells(&self) -> bool {
        let is_long = |index| matches!(self.cell(index), Some(Cell::Value(value)) if value.0.printed_len() > WIDEST);
        (0..self.size()).any(is_long)
    }

    /// Writes a line for each cell.
    fn write_list(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |axis: &Axis| axis.to.to_string().len().max(axis.name.chars().count());
        self.axes.iter().try_for_each(|axis| write!(f, "{:>1$} ", axis.name, width(axis)))?;
        write!(f, "| {}", self.of())?;
        (0..self.size()).try_for_each(|index| {
            writeln!(f)?;
            let mut places = self.axes.iter().zip(coordinates(&self.axes, index));
            places.try_for_each(|(axis, at)| write!(f, "{at:>0$} ", width(axis)))?;
            match self.cell(index) {
                Some(cell) => write!(f, "| {cell:#}"),
                None => f.write_str("| -"),
            }
        })
    }

    /// Writes a line of headings, and then the cells from `first` on in rows that have `labels`.
    fn write_grid(
        &self,
        f: &mut fmt::Formatter<'_>,
        (corner, headings): (&str, &[String]),
        labels: impl DoubleEndedIterator<Item = u64> + Clone,
        cells: std::ops::Range<usize>,
    ) -> fmt::Result {
        let shown =
            |index: usize| self.cell(index).map_or_else(|| "-".into(), |cell| format!("{cell:#}"));
        let widths =
            cells.clone().map(|index| shown(index).len()).chain(headings.iter().map(String::len));
        let width = widths.max().unwrap_or(1);
        let margin = labels
            .clone()
            .next_back()
            .map_or(0, |last| last.to_string().len())
            .max(corner.chars().count());
        write!(f, "{corner:>margin$} |")?;
        headings.iter().try_for_each(|heading| write!(f, " {heading:>width$}"))?;
        write!(f, "\n{}+{}", "-".repeat(margin + 1), "-".repeat((width + 1) * headings.len()))?;
        for (label, first) in labels.zip(cells.clone().step_by(headings.len())) {
            write!(f, "\n{label:>margin$} |")?;
            (first..cells.end.min(first + headings.len()))
                .try_for_each(|index| write!(f, " {:>width$}", shown(index)))?;
        }
        Ok(())
    }
}

fn joined(items: &[impl ToString], separator: &str) -> String {
    Vec::from_iter(items.iter().map(ToString::to_string)).join(separator)
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.axes[..] {
            _ if self.lists_losing => self.write_losing(f)?,
            _ if self.has_long_cells() => self.write_list(f)?,
            [axis] => {
                let headings =
                    Vec::from_iter((0..axis.size().min(PER_LINE)).map(|i| format!("+{i}")));
                let labels = (0..axis.size().div_ceil(PER_LINE))
                    .map(|row| axis.from + (row * PER_LINE) as u64);
                self.write_grid(f, (&axis.name, &headings), labels, 0..axis.size())?;
            }
            [outer @ .., rows, columns] => {
                let headings =
                    Vec::from_iter((columns.from..=columns.to).map(|value| value.to_string()));
                let (corner, block) =
                    (format!("{}\\{}", rows.name, columns.name), rows.size() * columns.size());
                for first in (0..self.size()).step_by(block) {
                    let fixed = outer.iter().zip(coordinates(&self.axes, first));
                    let fixed = Vec::from_iter(
                        fixed.map(|(Axis { name, .. }, value)| format!("{name} = {value}")),
                    );
                    if !fixed.is_empty() {
                        writeln!(f, "{}{}", if first > 0 { "\n\n" } else { "" }, fixed.join(", "))?;
                    }
                    self.write_grid(
                        f,
                        (&corner, &headings),
                        rows.from..=rows.to,
                        first..first + block,
                    )?;
                }
            }
            [] => {}
        }
        if self.proved {
            Ok(())
        } else {
            f.write_str("\nThese rest on a conjecture, and are not proved.")
        }
    }
}

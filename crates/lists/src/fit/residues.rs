//! Values that are linear in one term on each of its residues: periods, with or without a saltus.

use outplay_base::{Budget, Error};

use super::piece::Style;
use crate::bank::{Bank, Id, Kept, Numbers, Set, Writer};
use crate::text::Text;

const LONGEST_PERIOD: usize = 60;
const LONGEST_PREPERIOD: usize = 40;

/// So many of the smallest terms are tried as the argument, and as what is added.
const ARGUMENTS: usize = 600;
const ADDENDS: usize = 24;

#[derive(Clone)]
pub(super) struct Residues {
    argument: Id,
    /// A term that is added, with its sign.
    addend: Option<(Id, i32)>,
    /// The values at the least arguments, which follow no rule.
    first: Vec<i32>,
    /// For each residue, its value in the first period and what each further one adds.
    starts: Vec<i32>,
    slopes: Vec<i32>,
}

/// The start and the slope of the line through the `known` values that are a `period` apart from
/// the place `first` on, and how many those are.
fn line(known: &[Option<i32>], first: usize, period: usize) -> Option<(i32, i32, usize)> {
    let mut points =
        (first..known.len()).step_by(period).filter_map(|x| Some(((x / period) as i32, known[x]?)));
    let (a, b) = (points.next()?, points.next()?);
    let slope = (b.1 - a.1) / (b.0 - a.0);
    let start = a.1 - slope * a.0;
    points
        .chain([b])
        .try_fold(1, |count, (laps, value)| (value == start + slope * laps).then_some(count + 1))
        .map(|count| (start, slope, count))
}

impl Residues {
    /// The shortest that gives the `target` on these `rows`.
    pub(super) fn find(
        bank: &Bank,
        target: &Numbers,
        rows: Set,
        style: Style,
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let varying = bank.numbers().filter(|number| number.range.0 < number.range.1);
        let addends = varying.clone().take(if style == Style::Number { ADDENDS } else { 0 });
        let sign =
            if rows.rows().map(|row| i32::from(target[row])).sum::<i32>() < 0 { -1 } else { 1 };
        let (rows, mut best) = (Vec::from_iter(rows.rows()), None::<Self>);
        for addend in [None].into_iter().chain(addends.map(Some)) {
            budget.spend(150 * ARGUMENTS as u64)?;
            for argument in varying.clone().filter(|number| number.range.0 >= 0).take(ARGUMENTS) {
                let mut known = vec![None; argument.range.1 as usize + 1];
                let decides = rows.iter().all(|&row| {
                    let value = i32::from(target[row])
                        - sign
                            * addend.map_or(0, |addend: &Kept<Numbers>| addend.values[row].into());
                    *known[argument.values[row] as usize].get_or_insert(value) == value
                });
                let bound = best.as_ref().map_or(usize::MAX, |best| best.size(bank));
                if decides && bank.size(argument.id) + 2 < bound {
                    budget.spend(100_000)?;
                    let found =
                        Self::through(&known, argument.id, addend.map(|addend| (addend.id, sign)));
                    best = found
                        .filter(|found| {
                            found.size(bank) < bound
                                && (style == Style::Number
                                    || found.slopes.iter().all(|&slope| slope == 0))
                        })
                        .or(best);
                }
            }
        }
        Ok(best)
    }

    /// The shortest that has the `known` values, of which it must have many for its length.
    fn through(known: &[Option<i32>], argument: Id, addend: Option<(Id, i32)>) -> Option<Self> {
        let count = known.iter().flatten().count();
        let preperiods =
            0..=known.iter().take(LONGEST_PREPERIOD).take_while(|value| value.is_some()).count();
        let mut shapes = Vec::from_iter(
            preperiods.flat_map(|first| (1..=LONGEST_PERIOD).map(move |period| (first, period))),
        );
        shapes.retain(|(first, period)| 3 * first + 2 * period < count);
        shapes.sort_by_key(|(first, period)| first + period);
        shapes.into_iter().find_map(|(first, period)| {
            let residue =
                |residue: usize| line(known, (first..).find(|x| x % period == residue)?, period);
            let lines: Vec<_> = (0..period).map(residue).collect::<Option<_>>()?;
            let (starts, slopes): (Vec<_>, Vec<_>) =
                lines.iter().map(|&(start, slope, _)| (start, slope)).unzip();
            // Any two points lie on a line.
            let is_shown = slopes.iter().all(|&slope| slope == slopes[0])
                || lines.iter().all(|&(.., points)| points > 2);
            is_shown.then(|| Self {
                argument,
                addend,
                first: known[..first].iter().flatten().copied().collect(),
                starts,
                slopes,
            })
        })
    }

    pub(super) fn size(&self, bank: &Bank) -> usize {
        let table = |values: &[i32]| {
            if values.iter().all(|&value| value == values[0]) { 1 } else { values.len() }
        };
        bank.size(self.argument)
            + self.addend.map_or(0, |(addend, _)| bank.size(addend))
            + self.first.len()
            + table(&self.starts)
            + table(&self.slopes)
            + 1
    }

    pub(super) fn text(&self, writer: &mut Writer<'_>) -> Text {
        let argument = writer.number(self.argument);
        let (x, period) = (writer.names.named(argument), self.starts.len() as i128);
        let by_residue = |values: &[i32]| match values.iter().all(|&value| value == values[0]) {
            true => (values[0] != 0).then(|| Text::number(values[0])),
            false => Some(Text::table(values).index(x.with("%", period))),
        };
        let laps = by_residue(&self.slopes).map(|slope| {
            if slope.text == "1" {
                x.with("/", period)
            } else {
                slope.infix("*", &x.with("/", period))
            }
        });
        let mut value = [laps, by_residue(&self.starts)]
            .into_iter()
            .flatten()
            .reduce(|a, b| a.infix("+", &b))
            .unwrap_or(Text::number(0));
        if !self.first.is_empty() {
            value = Text::choice(
                &x.with("<", self.first.len() as i128),
                &Text::table(&self.first).index(&x),
                &value,
            );
        }
        match self.addend {
            None => value,
            Some((addend, 1)) => writer.number(addend).infix("+", &value),
            Some((addend, _)) => value.infix("-", &writer.number(addend)),
        }
    }
}

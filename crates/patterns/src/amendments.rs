//! Where a sequence departs from the model that was fitted to it.

use outplay_notation::ir::{Expr, Kind, Operator};
use outplay_prover::Formula;

use crate::code::Code;
use crate::finders::period::Periodic;
use crate::formula::expr::{binary, choice, number, variable, with_constant};
use crate::formula::lookup::piecewise;
use crate::model::Model;
use crate::words::{Words, series};
use crate::{Point, Repeat};

/// From `start` on, each value is that of the position one `period` before.
#[derive(Clone, Copy)]
pub(crate) struct Cycle {
    pub(crate) start: u64,
    pub(crate) period: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Amendments {
    /// Single positions, with their values.
    pub(crate) exceptions: Vec<(u64, u64)>,
    /// Stretches, each from some position on, in which periods take the place of the model.
    tails: Vec<(u64, Periodic)>,
    /// It starts after all of those.
    pub(crate) cycle: Option<Cycle>,
}

/// `expr`, with `position` in the place of its one variable.
fn substituted(mut expr: Expr, position: &Expr) -> Expr {
    let mut pending = vec![&mut expr];
    while let Some(inner) = pending.pop() {
        if let Kind::Local(0) = inner.kind {
            *inner = position.clone();
        } else {
            pending.extend(inner.operands_mut());
        }
    }
    expr
}

impl Amendments {
    /// Whether they leave the model as it is from the position `first` on.
    pub(crate) fn are_over_at(&self, first: u64) -> bool {
        self.tails.is_empty()
            && self.cycle.is_none()
            && self.exceptions.iter().all(|&(n, _)| n < first)
    }

    /// Whether all of them begin before the position `first`.
    pub(crate) fn begin_before(&self, first: u64) -> bool {
        let starts = self.tails.iter().map(|tail| tail.0);
        self.cycle.is_none()
            && self.exceptions.iter().map(|exception| exception.0).chain(starts).all(|n| n < first)
    }

    /// The value at a position, given what the `model` has.
    pub(crate) fn value(
        &self,
        mut at: Point,
        model: impl FnOnce(Point) -> Option<u64>,
    ) -> Option<u64> {
        if let Some(Cycle { start, period }) = self.cycle.filter(|cycle| at[0] >= cycle.start) {
            at[0] = start - period + (at[0] - start) % period;
        }
        match (
            self.exceptions.iter().find(|&&(n, _)| n == at[0]),
            self.tails.iter().rfind(|(start, _)| *start <= at[0]),
        ) {
            (Some(&(_, value)), _) => Some(value),
            (_, Some((start, tail))) => tail.value(at.with(0, at[0] - start)),
            _ => model(at),
        }
    }

    /// The amended `formula` of a model, and the exceptions that are left to make to it.
    pub(crate) fn formula(&self, formula: Formula) -> Option<(Formula, &[(u64, u64)])> {
        let first = match formula {
            _ if self.tails.is_empty() && self.cycle.is_none() => {
                return Some((formula, &self.exceptions));
            }
            Formula::Expression(first) => first,
            _ => return None,
        };
        let tails = self.tails.iter().map(|(start, tail)| Some((*start, tail.expression(*start)?)));
        let pieces: Vec<_> = [Some((0, first))].into_iter().chain(tails).collect::<Option<_>>()?;
        let (n, whole) = (variable(0), piecewise(&pieces, &variable(0)));
        let Some(Cycle { start, period }) = self.cycle else {
            return Some((Formula::Expression(whole), &self.exceptions));
        };
        let whole = self.exceptions.iter().fold(whole, |rest, &(at, value)| {
            choice(with_constant(n.clone(), Operator::Equal, at), number(value), rest)
        });
        // The remainder of the position itself is quicker to prove with than that of a difference.
        let (remainder, first) =
            (with_constant(n.clone(), Operator::Remainder, period), start - period);
        let wraps = with_constant(remainder.clone(), Operator::Less, first % period);
        let laps = with_constant(
            with_constant(wraps, Operator::Add, first / period),
            Operator::Multiply,
            period,
        );
        let earlier = choice(
            with_constant(n.clone(), Operator::Less, first),
            n,
            binary(Operator::Add, [laps, remainder]),
        );
        Some((Formula::Expression(substituted(whole, &earlier)), &[]))
    }

    /// The same for a sequence that has these `values` from the position `first` on, of which some
    /// have `changed`, if it goes on as before after a few of them, or with a short period.
    pub(crate) fn refitted(
        &self,
        first: u64,
        values: &[u64],
        mut changed: Vec<(u64, u64)>,
    ) -> Option<Self> {
        let (mut amended, longest) = (self.clone(), values.len() / 3);
        if changed.last()?.0 - first > longest as u64 {
            let shapes =
                (1..=longest).flat_map(|period| (0..=longest).map(move |skip| (skip, period)));
            let (skip, period, saltus) = shapes.into_iter().find_map(|(skip, period)| {
                let saltus = values[skip + period].checked_sub(values[skip])?;
                let mut pairs = values[skip..].iter().zip(&values[skip + period..]);
                pairs
                    .all(|(a, b)| b.checked_sub(*a) == Some(saltus))
                    .then_some((skip, period, saltus))
            })?;
            let (start, repeat) =
                (first + skip as u64, Repeat { preperiod: 0, period: period as u64, saltus });
            changed.retain(|&(n, _)| n < start);
            amended.tails.retain(|(earlier, _)| *earlier < start);
            amended.exceptions.retain(|&(n, _)| n < start);
            let values = values[skip..][..period].iter().copied().map(Some).collect();
            amended.tails.push((start, Periodic { repeat, values }));
        }
        amended.exceptions.retain(|old| changed.iter().all(|new| new.0 != old.0));
        amended.exceptions.extend(changed);
        Some(amended)
    }

    /// What they add to the text of a model.
    pub(crate) fn text(&self, words: Words<'_>) -> String {
        /// How many of each kind are spelt out.
        const SHOWN: usize = 12;
        let more = |count: usize| (count > SHOWN).then(|| format!("{} more", count - SHOWN));
        let tails = self
            .tails
            .iter()
            .take(SHOWN)
            .map(|(start, tail)| format!("from {start} on, {}", tail.text_from(*start, words)));
        let mut clauses = Vec::from_iter(
            tails.chain(more(self.tails.len()).map(|more| format!("and {more} such stretches"))),
        );
        if !self.exceptions.is_empty() {
            let each = self
                .exceptions
                .iter()
                .take(SHOWN)
                .map(|&(n, value)| format!("{} = {}", words.at(n), words.value(Some(value))));
            clauses.push(format!("but {}", series(each.chain(more(self.exceptions.len())), "and")));
        }
        if let Some(Cycle { start, period }) = self.cycle {
            let before = words.at(format!("{} - {period}", words.names[0]));
            clauses.push(format!("from {start} on, {} = {before}", words.here()));
        }
        clauses.iter().flat_map(|clause| ["; ", clause]).collect()
    }

    /// Writes the statements that come before the model's.
    pub(crate) fn write(&self, code: &mut Code) {
        let n = code.names[0].clone();
        if let Some(Cycle { start, period }) = self.cycle {
            code.add(format!(
                "if {n} >= {start} {{\n{n} = {} + ({n} - {start}) % {period}\n}}",
                start - period
            ));
        }
        for (at, value) in &self.exceptions {
            code.add(format!("if {n} == {at} {{\nanswer {value}\n}}"));
        }
        self.tails.iter().rev().for_each(|(start, tail)| tail.write_from(*start, code));
    }
}

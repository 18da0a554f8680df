//! Periods with saltus, in one variable.

use outplay_heaps::conjecture_period;
use outplay_notation::ir::{Expr, Operator};
use outplay_prover::Formula;

use super::{Data, Finder};
use crate::code::Code;
use crate::formula::expr::{binary, choice, variable, with_constant};
use crate::formula::lookup::{lookup, or_none};
use crate::model::{Model, Repeat};
use crate::words::{Words, linear, series};
use crate::{Point, Quantity};

pub(super) struct Periods;

impl Finder for Periods {
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>> {
        let cells = data.grid.sequence()?;
        let found =
            conjecture_period(&Vec::from_iter(cells.iter().map(|c| c.unwrap_or(u64::MAX))))?;
        let repeat =
            Repeat { preperiod: found.preperiod, period: found.period, saltus: found.saltus };
        let values = cells[..found.end() as usize].to_vec();
        // Outcomes that stop changing are a finite set, which needs more evidence.
        let is_finite = data.of == Quantity::Losing && repeat.period == 1 && repeat.preperiod > 0;
        (!is_finite).then(|| Box::new(Periodic { repeat, values }) as _)
    }
}

#[derive(Clone)]
pub(crate) struct Periodic {
    pub(crate) repeat: Repeat,
    /// The values of the preperiod and the first period.
    pub(crate) values: Vec<Option<u64>>,
}

impl Periodic {
    /// The place in `values` of the position that `n` repeats, and how many periods lie between.
    fn reduced(&self, n: u64) -> (u64, u64) {
        let Repeat { preperiod, period, .. } = self.repeat;
        let laps = n.saturating_sub(preperiod) / period;
        (n - laps * period, laps)
    }

    /// Its values as an expression, if `values` are those from the position `first` on.
    pub(crate) fn expression(&self, first: u64) -> Option<Expr> {
        let (Repeat { preperiod, period, saltus }, n) = (self.repeat, variable(0));
        let (early, repeated) = self.values.split_at_checked(preperiod.try_into().ok()?)?;
        let repeated = repeated.get(..usize::try_from(period).ok()?)?;
        let start = first.checked_add(preperiod)?;
        let mut by_remainder = vec![0; repeated.len()];
        for (at, &value) in (i128::from(start)..).zip(repeated) {
            let (laps, remainder) = (at / i128::from(period), at % i128::from(period));
            by_remainder[remainder as usize] =
                or_none(value).checked_sub(laps.checked_mul(saltus.into())?)?;
        }
        let mut late =
            lookup(&by_remainder, with_constant(n.clone(), Operator::Remainder, period))?;
        if saltus > 0 {
            let laps = with_constant(n.clone(), Operator::Divide, period);
            late = binary(Operator::Add, [late, with_constant(laps, Operator::Multiply, saltus)]);
        }
        let early = Vec::from_iter(early.iter().copied().map(or_none));
        let early = lookup(&early, with_constant(n.clone(), Operator::Subtract, first))?;
        Some(choice(with_constant(n, Operator::Less, start), early, late))
    }

    /// In words, where it has no preperiod and starts at the position `first`.
    pub(crate) fn text_from(&self, first: u64, words: Words<'_>) -> String {
        let (Repeat { period, saltus, .. }, n) = (self.repeat, &words.names[0]);
        if let [Some(value)] = self.values[..] {
            let constant = i128::from(value) - i128::from(saltus) * i128::from(first);
            let sum = linear([(saltus.into(), n.as_str()), (constant, "")]);
            return format!(
                "{} = {}",
                words.here(),
                if saltus > 0 { sum } else { words.value(Some(value)) }
            );
        }
        let gain = if saltus > 0 { format!(" + {saltus}") } else { String::new() };
        let (later, values) = (words.at(format!("{n} + {period}")), words.values(&self.values));
        format!("{later} = {}{gain}, starting with {values}", words.here())
    }

    /// Writes code for its values, where it has no preperiod and starts at the position `first`.
    pub(crate) fn write_from(&self, first: u64, code: &mut Code) {
        let (Repeat { period, saltus, .. }, n) = (self.repeat, code.names[0].clone());
        let gain = if saltus > 0 {
            format!(" + ({n} - {first}) / {period} * {saltus}")
        } else {
            String::new()
        };
        for (place, value) in self.values.iter().flatten().enumerate() {
            let is_there = format!("{n} >= {first} and ({n} - {first}) % {period} == {place}");
            code.add(format!("if {is_there} {{\nanswer {value}{gain}\n}}"));
        }
    }

    /// An expression for all the values, if there is a plain one.
    fn closed_form(&self, n: &str) -> Option<String> {
        let Repeat { preperiod: 0, period, saltus } = self.repeat else { return None };
        self.values.get(usize::try_from(period - 1).ok()?)?;
        let is =
            |form: &dyn Fn(u64) -> u64| (0..).zip(&self.values).all(|(n, v)| *v == Some(form(n)));
        match (period, saltus) {
            (1, 0) => Some(self.values[0]?.to_string()),
            (1, 1) if is(&|_| 0) => Some(n.into()),
            (_, 1) if is(&|_| 0) => Some(format!("{n} / {period}")),
            (_, 0) if is(&|n| n) => Some(format!("{n} % {period}")),
            _ => None,
        }
    }
}

impl Model for Periodic {
    fn kind(&self) -> &'static str {
        "periodic"
    }

    fn value(&self, at: Point) -> Option<u64> {
        let (place, laps) = self.reduced(at[0]);
        let first = (*self.values.get(usize::try_from(place).ok()?)?)?;
        laps.checked_mul(self.repeat.saltus)?.checked_add(first)
    }

    /// A period is the plainest of patterns, whatever else could be written for it.
    fn size(&self) -> usize {
        1
    }

    fn text(&self, words: Words<'_>) -> String {
        let (Repeat { preperiod, period, saltus }, n) = (self.repeat, &words.names[0]);
        if let Some(form) = self.closed_form(n).filter(|_| words.of.is_numeric()) {
            return format!("{} = {form}", words.here());
        }
        let lost = (0..period).zip(&self.values).filter(|(_, value)| **value == Some(0));
        let lost = Vec::from_iter(lost.map(|(n, _)| n));
        if words.of == Quantity::Losing && preperiod == 0 && lost.len() <= 12 {
            return match (period, &lost[..]) {
                (1, [_]) => "always losing".into(),
                (_, []) => "never losing".into(),
                (_, [only]) => format!("losing exactly when {n} % {period} == {only}"),
                _ => format!("losing exactly when {n} % {period} is {}", series(lost, "or")),
            };
        }
        let gain = if saltus > 0 { format!(" + {saltus}") } else { String::new() };
        let (later, here) = (words.at(format!("{n} + {period}")), words.here());
        format!("{later} = {here}{gain} for all {n} >= {preperiod}")
    }

    fn write(&self, code: &mut Code) {
        let (Repeat { preperiod, period, saltus }, n) = (self.repeat, code.names[0].clone());
        if saltus == 0 {
            code.largest = u64::MAX;
        }
        if let Some(form) = self.closed_form(&n) {
            return code.add(format!("answer {form}"));
        }
        if saltus > 2 * period {
            code.widen();
        }
        let value = code.values("values", &self.values);
        let mut place = format!("{n} % {period}");
        if preperiod > 0 {
            let early = value(&n);
            code.add(format!("if {n} < {preperiod} {{\nanswer {early}\n}}\n{n} -= {preperiod}"));
            place = format!("{preperiod} + {place}");
        }
        let gain = if saltus > 0 { format!(" + {n} / {period} * {saltus}") } else { String::new() };
        code.add(format!("answer {}{gain}", value(&place)));
    }

    fn formula(&self) -> Option<Formula> {
        self.expression(0).map(Formula::Expression)
    }

    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let (Repeat { preperiod, period, saltus }, (_, laps)) = (self.repeat, self.reduced(at[0]));
        let places = (0..).zip(&self.values).flat_map(|(place, value): (u64, _)| {
            let rise = value.and_then(|value| target.checked_sub(value));
            let laps = match rise {
                Some(0) if saltus == 0 && place >= preperiod => {
                    vec![0, laps / 2, laps.saturating_sub(1), laps]
                }
                Some(0) => vec![0],
                Some(rise) if saltus > 0 && rise % saltus == 0 && place >= preperiod => {
                    vec![rise / saltus]
                }
                _ => Vec::new(),
            };
            laps.into_iter().filter_map(move |laps| laps.checked_mul(period)?.checked_add(place))
        });
        places.take(256).collect()
    }

    fn repeat(&self) -> Option<Repeat> {
        Some(self.repeat)
    }
}

//! The misère quotient of all the heaps of one game.

use std::fmt;

use outplay_base::{Allowance, Attempt, BILLION, Budget, Cause, Steps};
use outplay_heaps::Rule;
use serde::Serialize;

use super::Misere;
use super::images::{Images, Item};
use super::quotient::Presented;
use crate::graph::completed;
use crate::{Error, Sum, Work};

/// The steps of a survey that has no last heap and no timeout.
const STEPS: Steps = 4 * BILLION;

/// The last heap, unless one is given, of a game whose images cannot be proved to repeat.
const HEAPS: u64 = 500;

/// The misère quotient of the heaps of one game, as far as it has been established. It displays as the
/// command prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Quotient {
    /// How many elements it has.
    pub order: usize,
    /// How many of those stand for P-positions.
    pub p_positions: usize,
    /// It tells the outcome of every sum of heaps up to this one.
    pub heaps: u64,
    /// Whether it does so for heaps of every size.
    pub complete: bool,
    /// If it is complete, how many heaps their images take to repeat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The first heap from which they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    /// Its generators and relations, as in `<a, b | a^2 = 1, b^3 = b>`.
    pub presentation: String,
    /// The elements that stand for P-positions.
    pub p_elements: Vec<String>,
    /// The image of each heap, from 0 up.
    pub elements: Vec<String>,
    /// The limit that it met before its last heap, if it met one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
}

/// The heaps of a game.
pub enum Heaps<'a> {
    /// Those of a take-and-break game.
    Rule(Rule),
    /// The positions that a function gives for each size.
    Positions(&'a dyn Fn(u64) -> Result<Sum, Error>),
}

/// A quotient that is being found.
struct Survey {
    misere: Misere,
    /// The items of each heap that has been added, unless the heaps follow a rule.
    heaps: Vec<Vec<Item>>,
}

/// The quotient of `heaps` up to the `last`, or else up to a period or a limit.
pub fn quotient(heaps: Heaps<'_>, last: Option<u64>, budget: &Budget) -> Result<Quotient, Error> {
    let mut survey = Survey { misere: Misere::new(budget), heaps: Vec::new() };
    let is_bounded = last.is_some() || budget.utmost() != budget.usual();
    let allowance = if is_bounded { budget.utmost() } else { Allowance::of(STEPS) };
    let found = budget.attempt(allowance, || match heaps {
        Heaps::Rule(rule) => {
            let may_repeat = rule.periodic_by(1, 1).is_some();
            survey.misere.images = Images::new(vec![rule], budget);
            let Images { quotient, series, .. } = &mut survey.misere.images;
            series[0].reach(
                last.unwrap_or(if may_repeat { u64::MAX } else { HEAPS }),
                quotient,
                budget,
            )
        }
        Heaps::Positions(heap) => {
            let work = Work::new(budget);
            (0..=last.unwrap_or(HEAPS)).try_for_each(|size| survey.add(&heap(size)?, &work))
        }
    });
    let stopped = match found {
        Ok(Attempt::Done(())) => None,
        Ok(Attempt::Unfinished(limit)) => Some(limit),
        Err(limit) if matches!(limit.cause(), Cause::Timeout | Cause::Memory) => Some(limit),
        Err(error) if error.is_cycle() => return Err(has_no_quotient("play can go on for ever")),
        Err(error) => return Err(error),
    };
    match stopped {
        Some(limit) if survey.heaps.is_empty() && survey.misere.images.series.is_empty() => {
            Err(limit)
        }
        _ => Ok(survey.found(stopped)),
    }
}

fn has_no_quotient(why: &str) -> Error {
    Error::input(format!("this game has no misère quotient, since {why}"))
        .with_help("ask `solve` about its positions in misère play")
}

impl Survey {
    fn add(&mut self, heap: &Sum, work: &Work) -> Result<(), Error> {
        if heap.is_partizan() {
            return Err(has_no_quotient("the players have different moves"));
        } else if heap.has_scores() || heap.check_endings()? {
            return Err(has_no_quotient("it is not decided by who moves last"));
        }
        let mut items = Vec::new();
        for (_, part) in heap.parts() {
            completed(self.misere.form(part, work).map(|form| items.push(Item::Form(form))))?;
        }
        self.misere.images.cover(&items, &self.misere.forms)?;
        self.heaps.push(items);
        Ok(())
    }

    fn found(mut self, stopped: Option<Error>) -> Quotient {
        let images = &self.misere.images;
        let period = images.series.first().and_then(|series| series.period(&images.quotient));
        if let Some(series) = images.series.first() {
            let last = period.map_or(series.last(), |period| period.proved_by);
            self.heaps = (0..=last).map(|heap| vec![Item::Heap(0, heap)]).collect();
        }
        let Presented { names, text } = images.quotient.presented();
        let name =
            |items: &Vec<Item>| names[usize::from(images.image(items.iter().copied()))].clone();
        let p_elements = (0..).zip(&names).filter(|&(x, _)| images.quotient.is_p(x));
        let p_elements = Vec::from_iter(p_elements.map(|(_, name)| name.clone()));
        Quotient {
            order: names.len(),
            p_positions: p_elements.len(),
            heaps: self.heaps.len() as u64 - 1,
            complete: period.is_some(),
            period: period.map(|period| period.length),
            preperiod: period.map(|period| period.start),
            presentation: text,
            p_elements,
            elements: self.heaps.iter().map(name).collect(),
            stopped: stopped.map(|limit| limit.message().into()),
        }
    }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The most heaps that are shown, and how many in a row if there is no shorter period.
        const SHOWN: usize = 600;
        const IN_A_ROW: u64 = 12;
        writeln!(f, "order     {}, of which {} P", self.order, self.p_positions)?;
        match self.period.zip(self.preperiod) {
            Some((period, start)) => writeln!(
                f,
                "heaps     all: period {period} from heap {start}, proved by the heaps up to {}",
                self.heaps
            )?,
            None => writeln!(f, "heaps     up to {}", self.heaps)?,
        }
        self.stopped.iter().try_for_each(|limit| writeln!(f, "stopped   {limit}"))?;
        writeln!(f, "monoid    {}", self.presentation)?;
        write!(f, "P         {}", self.p_elements.join(", "))?;
        let columns = self
            .period
            .filter(|&period| period <= IN_A_ROW)
            .map_or(10, |period| IN_A_ROW / period * period) as usize;
        let end = self
            .period
            .zip(self.preperiod)
            .map_or(usize::MAX, |(period, start)| (start + period) as usize);
        let shown = &self.elements
            [..self.elements.len().min(end.div_ceil(columns).min(SHOWN / columns) * columns)];
        let width = shown.iter().map(String::len).max().unwrap_or(0);
        writeln!(f)?;
        for (row, names) in shown.chunks(columns).enumerate() {
            let names = String::from_iter(names.iter().map(|name| format!(" {name:width$}")));
            write!(f, "\n{:>4} |{}", row * columns, names.trim_end())?;
        }
        if shown.len() < end.min(self.elements.len()) { f.write_str("\n ...") } else { Ok(()) }
    }
}

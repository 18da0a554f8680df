//! Counting the positions of a box by their outcomes.
//!
//! 1. One heap is counted from its sequence, and from a period once that is proved.
//! 2. A small box is tabulated, if that is quick.
//! 3. The prover's diagrams count with the formulas of the families that the positions are in.
//! 4. A table, as far as the run's limits let it go.
//! 5. The diagrams of a conjecture answer, if that is allowed.

mod copies;
mod diagrams;

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use foldhash::HashMap;
use outplay_base::{Allowance, Attempt, Budget, Error, Setting, Steps};
use outplay_heaps::{Period, Sequence};
use outplay_prover::Spectrum;
use outplay_rules::Program;
use outplay_search::{Basis, Convention, Outcome};
use outplay_values::Value;

pub use self::copies::Copies;
use crate::table::{CELL_STEPS, advance, size};
use crate::{Cells, Family, POLICY, Planner};

/// An integer expression of some variables of a box.
pub struct OfAxes {
    /// The expression.
    pub program: Program,
    /// The axis of each of its variables.
    pub axes: Vec<usize>,
}

/// What is to be counted.
pub struct Counting {
    /// The values of each variable.
    pub ranges: Vec<RangeInclusive<u64>>,
    /// Where the positions count, if not everywhere.
    pub condition: Option<OfAxes>,
    /// What each adds, if not 1. There is none with `copies`.
    pub summand: Option<OfAxes>,
    /// The sums of positions that are counted in their place.
    pub copies: Option<Copies>,
    /// What the counts are reduced by. It is not 0.
    pub modulus: Option<u64>,
}

/// What has been counted.
pub struct Counted {
    /// The totals for P and N, and for each other outcome that occurs.
    pub totals: Vec<(Outcome, IBig)>,
    /// How, in words.
    pub method: String,
    /// False if it rests on a conjecture.
    pub proved: bool,
}

/// The positions of a box, sorted as finely as is needed.
enum Sorted {
    Outcomes(Vec<(Outcome, IBig)>),
    Nimbers(Spectrum),
    Values(Vec<(Value, IBig)>),
}

/// The sorted positions of a box, with how they are known.
struct Tally {
    sorted: Sorted,
    method: String,
    proved: bool,
}

impl OfAxes {
    fn at(&self, point: &[u64], budget: &Budget) -> Result<i128, Error> {
        budget.spend(CELL_STEPS)?;
        let values = Vec::from_iter(self.axes.iter().map(|&axis| point[axis]));
        self.program.number(&values, budget).map_err(|error| self.program.located(error))
    }
}

impl Counting {
    /// Gives `visit` each point of the box in turn, with its number.
    fn each(&self, mut visit: impl FnMut(usize, &[u64]) -> Result<(), Error>) -> Result<(), Error> {
        let mut at = Vec::from_iter(self.ranges.iter().map(|range| *range.start()));
        (0..size(&self.ranges) as usize)
            .try_for_each(|index| visit(index, &at).map(|()| advance(&mut at, &self.ranges)))
    }

    /// The total for each thing that the `selected` of the `cells` hold.
    fn totals<T: Clone + Eq + Hash>(
        &self,
        cells: &[Option<T>],
        selected: Option<&[bool]>,
        budget: &Budget,
    ) -> Result<Vec<(T, IBig)>, Error> {
        let (mut places, mut totals) = (HashMap::default(), Vec::new());
        self.each(|index, at| {
            if let Some(cell) =
                cells[index].as_ref().filter(|_| selected.is_none_or(|selected| selected[index]))
            {
                let place = *places.entry(cell).or_insert_with(|| {
                    totals.push((cell.clone(), IBig::ZERO));
                    totals.len() - 1
                });
                totals[place].1 +=
                    self.summand.as_ref().map_or(Ok(1), |summand| summand.at(at, budget))?;
            }
            Ok(())
        })?;
        Ok(totals)
    }
}

impl Planner {
    /// Counts the positions of `family`.
    pub fn count(&mut self, family: Family<'_>, counting: &Counting) -> Result<Counted, Error> {
        if counting.copies.is_some() && self.solver.query.convention != Convention::Normal {
            return Err(without_values("in misère play"));
        }
        let Tally { sorted, mut method, proved } = self.tally(family, counting)?;
        let (budget, modulus) = (&self.budget, counting.modulus);
        let add = || match (sorted, counting.copies) {
            (Sorted::Outcomes(totals), None) => Ok(totals),
            (Sorted::Nimbers(spectrum), Some(copies)) => {
                method += "; the Walsh-Hadamard transform";
                copies.of_nimbers(&spectrum, modulus, budget)
            }
            (Sorted::Values(counts), Some(copies)) => {
                method += "; sums of their values";
                copies.of_values(&counts, budget)
            }
            _ => Err(without_values("with endings or cycles")),
        };
        let found = budget.attempt(budget.utmost(), add)?.into_result()?;
        let total = |outcome: Outcome| {
            let own = found.iter().find(|(own, _)| *own == outcome).map(|(_, total)| total.clone());
            let total = own.or(matches!(outcome, Outcome::P | Outcome::N).then_some(IBig::ZERO))?;
            Some((
                outcome,
                modulus
                    .into_iter()
                    .fold(total, |total, modulus| total.rem_euclid(IBig::from(modulus)).into()),
            ))
        };
        let totals = [Outcome::P, Outcome::N, Outcome::L, Outcome::R, Outcome::D]
            .into_iter()
            .filter_map(total)
            .collect();
        let mut expressions = counting.condition.iter().chain(&counting.summand);
        Ok(Counted {
            totals,
            method,
            proved: proved && expressions.all(|own| own.program.conjectures().is_proved()),
        })
    }

    fn tally(&mut self, family: Family<'_>, counting: &Counting) -> Result<Tally, Error> {
        let (budget, size) = (self.budget.clone(), size(&counting.ranges));
        if let Some(tally) = self.by_sequence(family, counting)? {
            return Ok(tally);
        } else if size <= POLICY.small_box
            && let Attempt::Done(tally) =
                budget.capped(POLICY.small_count, || self.by_table(family, counting))?
            && tally.proved
        {
            return Ok(tally);
        }
        let (guess, obstacle) = match self.by_diagrams(family, counting)? {
            Ok((tally, None)) => return Ok(tally),
            Ok((tally, Some(formula))) => (Some((tally, formula)), None),
            Err(obstacle) => (None, Some(obstacle)),
        };
        // A conjecture is offered sooner than minutes are spent, unless a timeout says how long to try.
        let is_hasty = guess.is_some() && budget.utmost() == budget.usual();
        let table = || self.by_table(family, counting);
        let attempt = if is_hasty {
            budget.capped(POLICY.reach.total, table)
        } else {
            budget.attempt(budget.utmost(), table)
        };
        match (attempt?, guess) {
            (Attempt::Done(tally), _) => Ok(tally),
            (_, Some((tally, _))) if self.allows_conjecture => Ok(tally),
            (Attempt::Unfinished(reason), Some((_, formula))) => {
                Err(reason.with_conjecture(formula))
            }
            (Attempt::Unfinished(reason), None) => Err(reason.reworded(|why| {
                format!("{why}; no formula counts it, since {}", obstacle.unwrap_or_default())
            })),
        }
    }

    fn by_table(&mut self, family: Family<'_>, counting: &Counting) -> Result<Tally, Error> {
        let (budget, size) = (self.budget.clone(), size(&counting.ranges));
        budget.foresee((size * CELL_STEPS as f64) as Steps)?;
        budget.foresee_bytes(size as u64)?;
        let _claim = budget.reserve("the table", size as u64)?;
        let select = |condition: &OfAxes| {
            let mut selected = Vec::with_capacity(size as usize);
            counting
                .each(|_, at| condition.at(at, &budget).map(|holds| selected.push(holds != 0)))
                .map(|()| selected)
        };
        let selected = counting.condition.as_ref().map(select).transpose()?;
        let selected = selected.as_deref();
        let filled =
            self.tabulate(family, &counting.ranges, selected, counting.copies.is_none())?;
        if let Some(mistake) = filled.first_mistake {
            return Err(no_position(mistake));
        }
        let sorted = match &filled.cells {
            Cells::Outcome(cells) => Sorted::Outcomes(counting.totals(cells, selected, &budget)?),
            Cells::Value(cells) => Sorted::Values(counting.totals(cells, selected, &budget)?),
            Cells::Grundy(cells) => {
                let counts = counting.totals(cells, selected, &budget)?.into_iter().collect();
                Sorted::Nimbers(Spectrum::of(&counts, &budget)?)
            }
            Cells::Score(_) => return Err(without_values("in play for points")),
            Cells::Number(_) => {
                return Err(Error::input("only positions can be counted, and these are numbers"));
            }
        };
        Ok(Tally { sorted, method: "a table of the positions".into(), proved: filled.proved })
    }

    /// The tally of all heaps in a range, if that is what is asked and their sequence is in reach.
    fn by_sequence(&self, family: Family<'_>, counting: &Counting) -> Result<Option<Tally>, Error> {
        let is_plain = counting.condition.is_none()
            && counting.summand.is_none()
            && self.solver.query.convention == Convention::Normal;
        let (budget, heaps) = (&self.budget, &counting.ranges[0]);
        let Some(mut sequence) = family.heap_rule(budget)?.filter(|_| is_plain).map(Sequence::new)
        else {
            return Ok(None);
        };
        let (first, last) = (*heaps.start(), *heaps.end());
        if budget
            .attempt(Allowance::of(POLICY.heap_survey), || sequence.extend_to(last, budget))?
            .done()
            .is_none()
        {
            return Ok(None);
        }
        let proved = sequence.period().filter(|period| period.is_proved() && period.end() <= last);
        if counting.copies.is_some() && proved.is_some_and(|period| period.saltus > 0) {
            return Ok(None);
        }
        let mut counts = HashMap::<u64, u128>::default();
        for heap in 0..=proved.map_or(last, |period| period.end() - 1) {
            let (value, own) = (sequence.get(heap), u128::from(heaps.contains(&heap)));
            *counts.entry(value).or_default() += own;
            if let Some(&Period { period, saltus, .. }) =
                proved.filter(|period| heap >= period.preperiod)
            {
                let laps_before =
                    |end: u128| end.saturating_sub(u128::from(heap) + 1) / u128::from(period);
                // With a saltus, it only matters that the later values are not 0.
                *counts.entry(value + saltus).or_default() +=
                    laps_before(u128::from(last) + 1) - laps_before(first.into());
            }
        }
        let counts = BTreeMap::from_iter(
            counts.into_iter().map(|(value, count)| (value, IBig::from(count))),
        );
        let sorted = match counting.copies {
            Some(_) => Sorted::Nimbers(Spectrum::of(&counts, budget)?),
            None => Sorted::Outcomes(vec![
                (Outcome::P, counts.get(&0).cloned().unwrap_or_default()),
                (Outcome::N, counts.range(1..).map(|(_, count)| count).sum()),
            ]),
        };
        let method = proved.map_or("a table of the heaps".into(), |period| {
            Basis::period(period.preperiod, period.period, period.saltus).to_string()
        });
        Ok(Some(Tally { sorted, method, proved: true }))
    }
}

fn without_values(why: &str) -> Error {
    Error::input(format!("{why} a position has no value, so its copies cannot be added"))
        .advise("leave out {}, and write the sum with a variable for each part", &[Setting::Copies])
}

/// `mistake`, as that of a point that is to be counted.
fn no_position(mistake: Error) -> Error {
    match mistake.help() {
        Some(_) => mistake,
        None => {
            mistake.advise("leave such points out, with {} or {}", &[Setting::From, Setting::Where])
        }
    }
}

//! A ruleset together with what has been learnt about its positions.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use outplay_base::{BILLION, Budget, Steps};
use outplay_values::{Nus, Value};

use crate::loopy::{Analysis, Worth};
use crate::memo::{Lookup, Memo};
use crate::partizan::Values;
use crate::{Convention, EITHER, Error, Flow, Interrupt, Options, Ruleset, Shortcut};
use crate::{Work, mex};

/// The most steps that a Grundy value may be expected to take: several minutes.
const MOST_STEPS: Steps = 200 * BILLION;

/// A ruleset, and the values found so far. It lives for one run.
pub struct Game<R: Ruleset> {
    rules: R,
    grundy: Mutex<Option<Memo<R::Position, u64>>>,
    loopy: Mutex<Option<Analysis<R::Position>>>,
    values: Mutex<Option<Values<R::Position>>>,
}

impl<R: Ruleset> Game<R> {
    /// A game of which nothing is known yet.
    pub fn new(rules: R) -> Arc<Self> {
        Arc::new(Self {
            rules,
            grundy: Mutex::new(None),
            loopy: Mutex::new(None),
            values: Mutex::new(None),
        })
    }

    /// Its rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// What an impartial position is worth in normal play.
    pub fn worth(&self, position: &R::Position, budget: &Budget) -> Result<Worth, Error> {
        if !self.rules.traits(position).loopy {
            if let Some(worth) = self.analysed(|analysis| analysis.worth(position)) {
                return Ok(worth);
            }
            match self.grundy(position, budget) {
                Err(error) if error.is_cycle() => {}
                found => return found.map(Worth::Finite),
            }
        }
        let mut analysis = self.loopy.lock().expect("no search panics");
        analysis.get_or_insert_with(|| Analysis::new(budget)).solve(&self.rules, position, budget)
    }

    /// The canonical form of a position. That of an impartial one is its nimber.
    pub fn value(&self, position: &R::Position, budget: &Budget) -> Result<Value, Error> {
        let nimber = |position: &R::Position| match self.worth(position, budget)? {
            Worth::Finite(value) if !self.reaches_cycle(position) => Ok(Nus::nimber(value).into()),
            _ => Err(Error::cycle()),
        };
        if !self.rules.traits(position).partizan {
            return nimber(position);
        }
        let mut values = self.values.lock().expect("no search panics");
        let search = values.get_or_insert_with(|| Values::new(budget));
        search.solve(&self.rules, std::slice::from_ref(position), Some(&nimber))
    }

    fn analysed<T>(&self, ask: impl FnOnce(&Analysis<R::Position>) -> Option<T>) -> Option<T> {
        self.loopy.lock().expect("no search panics").as_ref().and_then(ask)
    }

    /// The Grundy value of a position from which play cannot cycle.
    fn grundy(&self, position: &R::Position, budget: &Budget) -> Result<u64, Error> {
        if let Shortcut::Known(grundy) = self.shortcut(position, budget)? {
            return Ok(grundy);
        }
        let (work, mut seen) = (Work::new(budget), Vec::new());
        let mut memo = self.grundy.lock().expect("no search panics");
        memo.get_or_insert_with(|| Memo::new(budget)).solve(
            position,
            |position| self.rules.weight(position),
            |position, known| self.attempt(position, known, &mut seen, &work),
        )
    }

    fn shortcut(
        &self,
        position: &R::Position,
        budget: &Budget,
    ) -> Result<Shortcut<R::Position>, Error> {
        if let Some(steps) = self.rules.estimate(position).filter(|&steps| steps > MOST_STEPS) {
            let name = self.rules.name(position);
            let steps = 10f64.powi(steps.ilog10() as i32);
            return Err(Error::out_of_reach(
                format!("the Grundy value of this {name} position takes over {steps:.0e} steps"),
                "ask about it alone, which needs only its outcome, or make it smaller",
            ));
        }
        self.rules.shortcut(position, budget)
    }

    /// The mex of the options' values, as far as they are `known`.
    fn attempt(
        &self,
        position: &R::Position,
        known: &mut Lookup<'_, R::Position, u64>,
        seen: &mut Vec<u64>,
        work: &Work,
    ) -> Result<u64, Interrupt> {
        let mut nim_sum = |parts: &[R::Position]| -> Result<u64, Interrupt> {
            parts.iter().try_fold(0, |sum, part| Ok(sum ^ known.get(part)?.unwrap_or(0)))
        };
        Ok(match self.shortcut(position, work.budget())? {
            Shortcut::Known(grundy) => grundy,
            Shortcut::Derived { parts, plus } => nim_sum(&parts)?
                .checked_add(plus)
                .ok_or_else(|| Error::input("a Grundy value does not fit in 64 bits"))?,
            Shortcut::Search => {
                seen.clear();
                Options::each(
                    work,
                    |out| self.rules.options(position, EITHER, out),
                    |to, _| nim_sum(to).map(|value| seen.push(value)),
                )?;
                mex(seen)
            }
        })
    }

    /// Offers the options of Grundy value `target`.
    pub fn options_worth(
        &self,
        position: &R::Position,
        target: u64,
        out: &mut Options<'_, R::Position>,
    ) -> Flow {
        if let Some(flow) = self.rules.options_worth(position, target, out) {
            return flow;
        }
        self.options_where(position, out, |to, budget| {
            let mut total = Worth::ZERO;
            for part in to {
                total = total.plus(&self.worth(part, budget)?);
            }
            Ok(total.finite() == Some(target))
        })
    }

    /// Offers the winning moves of a position that has a verdict.
    pub(crate) fn winning_options(
        &self,
        position: &R::Position,
        convention: Convention,
        out: &mut Options<'_, R::Position>,
    ) -> Flow {
        if let Some(flow) = self.rules.winning_options(position, convention, out) {
            return flow;
        }
        let all_judged = Cell::new(true);
        self.options_where(position, out, |to, budget| {
            let verdict = match to {
                [] => return Ok(convention == Convention::Normal),
                [part] => self.rules.verdict(part, convention, budget)?,
                _ => None,
            };
            all_judged.set(all_judged.get() && verdict.is_some());
            Ok(verdict.is_some_and(|verdict| !verdict.first_wins))
        })?;
        if all_judged.get() { Ok(()) } else { Err(Interrupt::Enough) }
    }

    fn options_where(
        &self,
        position: &R::Position,
        out: &mut Options<'_, R::Position>,
        wanted: impl Fn(&[R::Position], &Budget) -> Result<bool, Error>,
    ) -> Flow {
        let work = out.work();
        Options::each(
            work,
            |all| self.rules.options(position, EITHER, all),
            |to, text| if wanted(to, work.budget())? { out.add(to, text) } else { Ok(()) },
        )
    }

    /// How a move changes the counter of the generalised Sprague-Grundy function, if play can
    /// come back from it.
    pub(crate) fn drift(&self, from: &R::Position, to: &R::Position) -> Option<i64> {
        self.analysed(|analysis| analysis.drift(from, to))
    }

    /// Whether play from a position that has been valued can cycle.
    pub(crate) fn reaches_cycle(&self, position: &R::Position) -> bool {
        self.analysed(|analysis| analysis.reaches_cycle(position)).unwrap_or(false)
    }
}

//! The values computed so far, which grow within the limits of a run.

use std::time::{Duration, Instant};

use outplay_budget::{Budget, Claim, Stop};

use crate::methods::{self, Method};
use crate::values::Values;
use crate::{Period, Rule};

/// About how long a method runs between two looks at the limits.
const STEP_TIME: Duration = Duration::from_millis(40);

pub(crate) const WHAT: &str = "the table of heaps";

pub(crate) struct Table {
    pub(crate) values: Values,
    method: Box<dyn Method>,
    claim: Option<Claim>,
    /// How many heaps the next step may compute.
    stride: usize,
    /// The time that all steps have taken.
    spent: Duration,
}

impl Table {
    pub(crate) fn new(rule: &Rule, misere: bool) -> Self {
        let method = methods::choose(rule, misere);
        Self { values: Values::new(), method, claim: None, stride: 256, spent: Duration::ZERO }
    }

    /// How many values there are.
    pub(crate) fn len(&self) -> u64 {
        self.values.len() as u64
    }

    pub(crate) fn get(&self, heap: u64) -> u64 {
        self.values.get(heap as usize) as u64
    }

    /// The value of `heap`, from the table or else by `period`, unless it is past `u64`.
    pub(crate) fn value(&self, heap: u64, period: Option<&Period>) -> Option<u64> {
        if heap < self.len() {
            return Some(self.get(heap));
        }
        period?.extrapolate(heap, |heap| self.get(heap))
    }

    /// The heaps below `limit` that have the value `target`, beyond the table by a `period` that
    /// has a saltus.
    pub(crate) fn heaps_of(
        &self,
        target: u64,
        limit: u64,
        period: Option<&Period>,
    ) -> impl Iterator<Item = u64> {
        let period = period.filter(|_| limit > self.len());
        let direct = period.map_or(limit, |period| period.preperiod);
        let early = (0..direct).filter(move |&heap| self.get(heap) == target);
        let late = period.into_iter().flat_map(move |period| {
            (period.preperiod..period.end()).filter_map(move |first| {
                let gain = target.checked_sub(self.get(first))?;
                let rounds =
                    gain.checked_div(period.saltus).filter(|_| gain % period.saltus == 0)?;
                rounds.checked_mul(period.period)?.checked_add(first).filter(|&heap| heap < limit)
            })
        });
        early.chain(late)
    }

    /// Computes for a moment, toward `count` values.
    pub(crate) fn step(&mut self, count: u64, budget: &Budget) -> Result<(), Stop> {
        let wanted = count - self.len();
        let stride = wanted.min(self.stride as u64);
        self.claim = None;
        self.claim = Some(budget.reserve(WHAT, self.bytes(self.len() + stride))?);

        let started = Instant::now();
        let count = self.values.len() + stride as usize;
        self.method.extend(&mut self.values, count, budget.threads());
        let took = started.elapsed();
        self.spent += took;
        if took > 2 * STEP_TIME {
            self.stride = self.stride.div_ceil(2);
        } else if took < STEP_TIME && stride < wanted {
            self.stride *= 2;
        }
        Ok(())
    }

    /// Takes over `values`, in place of none.
    pub(crate) fn resume(&mut self, values: Values, budget: &Budget) -> Result<(), Stop> {
        self.values = values;
        self.claim = Some(budget.reserve(WHAT, self.bytes(self.len()))?);
        self.method.resume(&self.values);
        Ok(())
    }

    /// Fails if there is no room for `count` values.
    pub(crate) fn fits(&self, count: u64, budget: &Budget) -> Result<(), Stop> {
        let held = if self.claim.is_some() { self.bytes(self.len()) } else { 0 };
        budget.reserve(WHAT, self.bytes(count).saturating_sub(held)).map(drop)
    }

    /// About how many more seconds it would take to reach `count` values.
    pub(crate) fn seconds_to(&self, count: u64) -> f64 {
        let growth = count as f64 / self.len().max(1) as f64;
        let order = if self.method.is_quadratic() { 2 } else { 1 };
        self.spent.as_secs_f64() * (growth.powi(order) - 1.0)
    }

    fn bytes(&self, count: u64) -> u64 {
        count.saturating_mul(self.values.width()).saturating_add(self.method.bytes(count))
    }
}

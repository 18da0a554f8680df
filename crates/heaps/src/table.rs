//! The Grundy values of the heaps computed so far, which grow within the limits of a run.

use outplay_base::{Budget, Claim, Error, MILLION, Steps};

use crate::cost::Cost;
use crate::methods::{self, Method};
use crate::values::Values;
use crate::{Period, Rule};

/// About the steps between two looks at the limits.
const STRIDE: Steps = 50 * MILLION;

/// The cost of a heap is judged from this many first values, at most.
const COST_SAMPLE: u64 = 1 << 17;

pub(crate) const WHAT: &str = "the table of heaps";

pub(crate) struct HeapTable {
    /// A method may run on past what was asked for, by an amount that depends on the threads.
    pub(crate) values: Values,
    /// How many values have been asked for and computed. Only those count.
    count: u64,
    method: Box<dyn Method>,
    claim: Option<Claim>,
    cost: Cost,
    /// How many values the cost was judged from.
    sampled: u64,
}

impl HeapTable {
    pub(crate) fn new(rule: &Rule, misere: bool) -> Self {
        let (values, method) = (Values::new(), methods::choose(rule, misere));
        Self { cost: method.cost(&values, 0), values, count: 0, method, claim: None, sampled: 0 }
    }

    /// How many values there are.
    pub(crate) fn len(&self) -> u64 {
        self.count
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

    /// Computes one stride toward `count` values, and gives the steps that it took.
    pub(crate) fn step(&mut self, count: u64, budget: &Budget) -> Result<Steps, Error> {
        let start = self.count;
        let stride = (STRIDE / self.cost.of(start..start + 1)).clamp(1, start.max(256));
        let end = count.min(start + stride);
        self.claim = None;
        self.claim = Some(budget.reserve(WHAT, self.bytes(end))?);
        self.method.extend(&mut self.values, end as usize, budget.threads());
        self.count = end.min(self.values.len() as u64);
        let steps = self.cost.of(start..end);
        self.review_cost();
        Ok(steps)
    }

    /// Judges the cost again each time that the values have doubled.
    fn review_cost(&mut self) {
        let sample = self.count.min(COST_SAMPLE).checked_ilog2().map_or(0, |bits| 1 << bits);
        if sample > self.sampled.max(512) {
            (self.cost, self.sampled) = (self.method.cost(&self.values, sample as usize), sample);
        }
    }

    /// Takes over `values`, in place of none.
    pub(crate) fn resume(&mut self, values: Values, budget: &Budget) -> Result<(), Error> {
        self.count = values.len() as u64;
        self.values = values;
        self.claim = Some(budget.reserve(WHAT, self.bytes(self.len()))?);
        self.method.resume(&self.values);
        self.review_cost();
        Ok(())
    }

    /// Fails if there is no room for `count` values.
    pub(crate) fn fits(&self, count: u64, budget: &Budget) -> Result<(), Error> {
        let held = if self.claim.is_some() { self.bytes(self.len()) } else { 0 };
        budget.reserve(WHAT, self.bytes(count).saturating_sub(held)).map(drop)
    }

    /// About how many more steps it would take to reach `count` values.
    pub(crate) fn steps_to(&self, count: u64) -> Steps {
        self.cost.of(self.count..count)
    }

    /// The least that it could take, whatever the values turn out to be.
    pub(crate) fn least_steps_to(&self, count: u64) -> Steps {
        Cost { most: 0.0, ..self.cost }.of(self.count..count)
    }

    pub(crate) fn bytes(&self, count: u64) -> u64 {
        count.saturating_mul(self.values.width()).saturating_add(self.method.bytes(count))
    }
}

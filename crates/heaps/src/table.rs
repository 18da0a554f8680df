//! The values computed so far, which grow within the limits of a run.

use std::time::{Duration, Instant};

use outplay_budget::{Budget, Claim, Stop};

use crate::methods::{self, Method};
use crate::values::Values;
use crate::{Period, Rule};

/// About how long a method runs between two looks at the limits.
const STEP_TIME: Duration = Duration::from_millis(40);

const WHAT: &str = "the table of heaps";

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

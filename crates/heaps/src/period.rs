//! Periods: the theorems that prove them, and the evidence that suggests them.

use crate::recurrence::{Recurrence, recurrence};
use crate::rule::{Kind, Rule};
use crate::values::Cell;

/// G(n + `period`) = G(n) + `saltus` for all n ≥ `preperiod`, with the least such numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first heap from which the pattern holds.
    pub preperiod: u64,
    /// How many heaps it takes to repeat.
    pub period: u64,
    /// What each repetition adds to the values.
    pub saltus: u64,
    /// Why it is believed.
    pub support: Support,
}

/// Why a period is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Support {
    /// This theorem shows that it holds for ever.
    Theorem(&'static str),
    /// It is a conjecture, which the values up to this heap bear out.
    Values(u64),
}

impl Period {
    fn new(found: Recurrence, saltus: u64, support: Support) -> Self {
        Self { preperiod: found.start as u64, period: found.period as u64, saltus, support }
    }

    /// Whether it holds for ever.
    pub fn is_proved(&self) -> bool {
        matches!(self.support, Support::Theorem(_))
    }

    /// The first heap whose value follows from an earlier one.
    pub fn end(&self) -> u64 {
        self.preperiod + self.period
    }

    /// The value of `heap`, given the `value` of heaps before [`end`](Self::end), unless it is
    /// past `u64`.
    pub fn extrapolate(&self, heap: u64, value: impl FnOnce(u64) -> u64) -> Option<u64> {
        let Some(past) = heap.checked_sub(self.preperiod) else { return Some(value(heap)) };
        let first = value(self.preperiod + past % self.period);
        (past / self.period).checked_mul(self.saltus)?.checked_add(first)
    }
}

/// The least period with saltus of `values`, as a conjecture.
///
/// It must hold over the last half of the values, and for at least four periods and 16 values.
pub fn conjecture_period(values: &[u64]) -> Option<Period> {
    let window = (values.len() * 3 / 8).max(12);
    let (found, saltus) = arithmetic_recurrence(values, window)?;
    let covered = values.len() - found.start;
    let repeats = covered / found.period;
    (repeats >= 4 && covered >= 16.max(values.len() / 2))
        .then(|| Period::new(found, saltus, Support::Values(values.len() as u64 - 1)))
}

/// The period that `values`, the first values of `rule`, prove or else strongly suggest.
pub(crate) fn find<T: Cell>(rule: &Rule, misere: bool, values: &[T]) -> Option<Period> {
    let span = usize::try_from(rule.span()).ok()?;
    match (&rule.0, rule.most_parts()) {
        (Kind::Digits(_), 3) => guy_smith(3, span, values).or_else(|| with_saltus(span, values)),
        (Kind::Digits(_), parts) => guy_smith(parts as usize, span, values),
        (Kind::AllBut(_), _) if misere => last_loss(span, values),
        (Kind::AllBut(_), _) => all_but(span.max(1), values),
        (Kind::Grundy, _) => None,
    }
}

/// A conjecture for a game that takes at most t tokens and may leave three heaps.
///
/// It must hold as far as would prove it if it had no saltus, so that every move has been tested.
fn with_saltus<T: Cell>(t: usize, values: &[T]) -> Option<Period> {
    let reach = values.len().checked_sub(t)? as u64;
    conjecture_period(&widened(values))
        .filter(|period| period.saltus > 0 && 3 * period.end() <= reach)
}

/// Guy and Smith's theorem, for moves that take at most t tokens and leave at most r heaps:
/// if G(n + p) = G(n) for n0 ≤ n < r·n0 + (r - 1)·p + t, where n0 ≥ 1, it holds for all n ≥ n0.
///
/// Past that range the largest part of an option is far enough in to gain or lose p tokens.
fn guy_smith<T: Cell>(r: usize, t: usize, values: &[T]) -> Option<Period> {
    let latest_end = values.len().checked_sub(t)? / r;
    let found = recurrence(values, (values.len() - latest_end).max(1))?;
    let theorem = match r {
        1 => "the periodicity theorem for subtraction games",
        2 => "the Guy-Smith periodicity theorem",
        _ => "the Guy-Smith periodicity theorem, for three heaps",
    };
    (found.start.max(1) + found.period <= latest_end)
        .then(|| Period::new(found, 0, Support::Theorem(theorem)))
}

/// The theorem for all-but games whose excluded numbers are at most a:
/// if G(n + p) = G(n) + s for n0 ≤ n < n0 + 2a, it holds for all n ≥ n0.
fn all_but<T: Cell>(a: usize, values: &[T]) -> Option<Period> {
    let window = a.checked_mul(2).filter(|&window| window < values.len())?;
    let (found, saltus) = arithmetic_recurrence(&widened(values), window - 1)?;
    Some(Period::new(found, saltus, Support::Theorem("the periodicity theorem for all-but games")))
}

/// In an all-but game every heap more than a past a lost one can move to it, and so is won.
fn last_loss<T: Cell>(a: usize, outcomes: &[T]) -> Option<Period> {
    let first = outcomes.iter().position(|outcome| outcome.get() == 0)?;
    let last = outcomes.iter().rposition(|outcome| outcome.get() == 0)?;
    let reason = "a move to the first lost heap, which every larger heap has";
    (outcomes.len() - 1 - first > a).then(|| {
        Period::new(Recurrence { start: last + 1, period: 1 }, 0, Support::Theorem(reason))
    })
}

/// The recurrence of the last `window` differences of `values`, with its saltus.
fn arithmetic_recurrence(values: &[u64], window: usize) -> Option<(Recurrence, u64)> {
    let steps: Vec<i128> =
        values.windows(2).map(|pair| i128::from(pair[1]) - i128::from(pair[0])).collect();
    let found = recurrence(&steps, window)?;
    Some((found, values[found.start + found.period].checked_sub(values[found.start])?))
}

fn widened<T: Cell>(values: &[T]) -> Vec<u64> {
    values.iter().map(|value| value.get() as u64).collect()
}

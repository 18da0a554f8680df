//! Some of the options of a position that has too many to list.
//!
//! A long loop is cut down to its two ends, random values, and the values that make an argument of
//! the option equal to one of the probe's hints.

use fastrand::Rng;
use foldhash::HashSet;
use outplay_patterns::{Coverage, Probe};
use outplay_search::{Error, Interrupt, Player};

use super::{Evaluated, Interpreter, Unwind, length};
use crate::ir::{Body, Clause, Expr, Id, Kind, Slot};
use crate::node::Node;
use crate::value::Value;

/// A loop of this many turns is never cut down.
const SHORT: u128 = 64;

/// The steps that one option may take, on average.
const STEPS_PER_OPTION: u64 = 64;

/// The most hints for a loop that has others inside it, and for which a search by halves is made.
const OUTER_HINTS: usize = 256;
const BISECTED_HINTS: usize = 32;

struct Sampler<'a> {
    rng: Rng,
    is_complete: bool,
    item: &'a Expr,
    visit: &'a mut dyn FnMut(Vec<Node>),
}

impl Interpreter<'_> {
    /// Visits the options of rule `id` at `arguments` that `probe` asks for.
    pub(crate) fn sample(
        mut self,
        (id, arguments): (Id, &[Value]),
        player: Player,
        probe: Probe<'_>,
        visit: &mut dyn FnMut(Vec<Node>),
    ) -> Coverage {
        let definition = &self.rules.definitions[id];
        let Body::Rule(sides) = &definition.body else { unreachable!("only rules have positions") };
        let groups = &sides[(player as usize).min(sides.len() - 1)];
        self.enter(&definition.slots, arguments);
        self.work.allow(STEPS_PER_OPTION * (1024 + probe.quota + 4 * probe.hints.len() as u64));
        let mut coverage = Coverage::All;
        for group in groups {
            let mut sampler = Sampler {
                rng: Rng::with_seed(probe.seed),
                is_complete: true,
                item: &group.item,
                visit,
            };
            match self.sample_from(&group.clauses, probe, &mut sampler) {
                Err(Unwind::Interrupted(Interrupt::Failed(Error::Input(_)))) => {
                    return Coverage::Failed;
                }
                Ok(()) if sampler.is_complete => {}
                _ => coverage = Coverage::Sample,
            }
        }
        coverage
    }

    fn sample_from(
        &mut self,
        clauses: &[Clause],
        probe: Probe<'_>,
        sampler: &mut Sampler<'_>,
    ) -> Evaluated<()> {
        let mut attempt = || {
            let Some((clause, rest)) = clauses.split_first() else {
                let mut parts = Vec::new();
                self.gather(sampler.item, &mut parts)?;
                (sampler.visit)(parts);
                return Ok(());
            };
            match clause {
                Clause::If(condition) if self.int(condition)? == 0 => return Ok(()),
                Clause::If(_) => {}
                Clause::Let(slot, value) => self.frame[*slot] = self.value(value)?,
                Clause::For(slot, over) => {
                    return self.sample_loop((*slot, over), rest, probe, sampler);
                }
            }
            self.sample_from(rest, probe, sampler)
        };
        match attempt() {
            Err(Unwind::NoMove(_)) => Ok(()),
            result => result,
        }
    }

    fn sample_loop(
        &mut self,
        (slot, over): (Slot, &Expr),
        rest: &[Clause],
        probe: Probe<'_>,
        sampler: &mut Sampler<'_>,
    ) -> Evaluated<()> {
        let (range, items) = match self.range(over)? {
            Some(range) => (range, None),
            None => {
                let items = self.value(over)?.items()?;
                (0..=items.len() as i128 - 1, Some(items))
            }
        };
        let inner_loops = rest.iter().filter(|clause| matches!(clause, Clause::For(..))).count();
        let share = (probe.quota as f64).powf(1.0 / (1 + inner_loops) as f64) as u128;
        let is_short =
            length(&range) <= share.max(if inner_loops == 0 { SHORT / 4 } else { SHORT });
        let mut turns = Vec::new();
        if is_short {
            turns.extend(range);
        } else {
            let (first, last) = (*range.start(), *range.end());
            if items.is_none() {
                let most = if inner_loops == 0 { usize::MAX } else { OUTER_HINTS };
                let hints = &probe.hints[..probe.hints.len().min(most)];
                turns = self.hinted_turns((slot, first, last), rest, sampler.item, hints);
            }
            for i in 0..(share as i128 / 4).max(2) {
                turns.extend([
                    first + i,
                    last - i,
                    sampler.rng.i128(first..=last),
                    sampler.rng.i128(first..=last),
                ]);
            }
            let mut seen = HashSet::default();
            turns.retain(|turn| range.contains(turn) && seen.insert(*turn));
            sampler.is_complete = false;
        }
        let quota = probe.quota / turns.len().max(1) as u64;
        let inner = Probe { quota, hints: if is_short { probe.hints } else { &[] }, ..probe };
        turns.into_iter().try_for_each(|turn| {
            self.work.spend(1)?;
            self.frame[slot] =
                items.as_ref().map_or(Value::Int(turn), |items| items[turn as usize].clone());
            self.sample_from(rest, inner, sampler)
        })
    }

    /// The values of a loop's variable that are hints, or that make an argument in `item` one.
    fn hinted_turns(
        &mut self,
        (slot, first, last): (Slot, i128, i128),
        rest: &[Clause],
        item: &Expr,
        hints: &[u64],
    ) -> Vec<i128> {
        let hints = hints.iter().map(|&hint| i128::from(hint));
        let mut turns = Vec::from_iter(hints.clone().enumerate());
        let calls = item.walk().filter_map(|inner| match &inner.kind {
            Kind::Rule(_, arguments) if !turns.is_empty() => Some(arguments),
            _ => None,
        });
        for argument in Vec::from_iter(calls.flatten()) {
            let mut at = |turn: i128| {
                self.frame[slot] = Value::Int(turn);
                for clause in rest {
                    if let Clause::Let(slot, value) = clause {
                        self.frame[*slot] = self.value(value).ok()?;
                    }
                }
                self.int(argument).ok()
            };
            let (Some(start), Some(second), Some(end)) = (at(first), at(first + 1), at(last))
            else {
                continue;
            };
            let slope = second.saturating_sub(start);
            let is_linear = slope.checked_mul(last.saturating_sub(first)) == end.checked_sub(start);
            let between = hints
                .clone()
                .enumerate()
                .filter(|(_, hint)| (start.min(end)..=start.max(end)).contains(hint));
            match (start == end, is_linear) {
                (true, _) => {}
                (_, true) => turns.extend(
                    between.map(|(rank, hint)| (rank, first + hint.saturating_sub(start) / slope)),
                ),
                _ => turns.extend(between.take(BISECTED_HINTS).map(|(rank, hint)| {
                    let (mut low, mut high) = (first, last);
                    while low < high {
                        let middle = low + (high.abs_diff(low) / 2) as i128;
                        let is_before = at(middle)
                            .is_some_and(|value| value != hint && (value < hint) == (start < end));
                        (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
                    }
                    (rank, low)
                })),
            }
        }
        turns.sort_by_key(|&(rank, _)| rank);
        turns.into_iter().map(|(_, turn)| turn).collect()
    }
}

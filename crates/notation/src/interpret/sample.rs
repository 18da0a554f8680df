//! Some of the options of a position that has too many to list.
//!
//! A long loop is cut down to its two ends, random values, the values that make an argument of the
//! option equal to one of the probe's hints, and those at which a condition changes its answer.

use fastrand::Rng;
use foldhash::HashSet;
use outplay_search::Player;

use super::{Evaluated, Interpreter, Unwind, length, sides};
use crate::ir::{Clause, Expr, Group, Id, Kind, Slot};
use crate::node::Node;
use crate::value::Value;

/// A loop of this many turns is never cut down.
const SHORT: u128 = 64;

/// The work that one option may take, on average, in moves.
const WORK_PER_OPTION: u64 = 64;

/// The most hints for a loop that has others inside it, and for which a search by halves is made.
const OUTER_HINTS: usize = 256;
const BISECTED_HINTS: usize = 32;

/// How many of the first hints go on to the loops inside a long one.
const PAIRED_HINTS: usize = 12;

/// The most forbidden turns of one group that are followed to their options.
const MOST_BLOCKED: usize = 24;

/// Which options of a far position to look at.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// Whose moves they are.
    pub player: Player,
    /// About how many are wanted, if there are more.
    pub quota: u64,
    /// Numbers that wanted options may have as an argument or take away, the likeliest first.
    pub hints: &'a [u64],
    /// Decides the random choices.
    pub seed: u64,
    /// Like the hints, and the turns of a loop at which a condition meets one are wanted too.
    pub named: &'a [u64],
    /// Whether some moves are wanted that a condition or the end of a loop forbids.
    pub wants_blocked: bool,
}

impl Default for Probe<'_> {
    fn default() -> Self {
        Self {
            player: Player::Left,
            quota: 0,
            hints: &[],
            seed: 0,
            named: &[],
            wants_blocked: false,
        }
    }
}

/// How many of the options were visited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// Every one.
    #[default]
    All,
    /// Only some.
    Sample,
    /// The rules fail at this position.
    Failed,
    /// The game cannot tell the options of a far position.
    Unavailable,
}

/// Takes the parts of an option, its gain, and whether the rules allow it.
type Visit<'a> = &'a mut dyn FnMut(Vec<Node>, i64, bool);

/// What a sample shows of all the options.
pub struct Sampled {
    /// How many of them it has.
    pub coverage: Coverage,
    /// About how many turns the loops would take to list them.
    pub turns: f64,
}

struct Sampler<'a> {
    rng: Rng,
    is_complete: bool,
    /// Whether the rules allow the present turns, and how many forbidden ones may yet be followed.
    is_legal: bool,
    blocked_left: usize,
    /// How many turns the present ones stand for, and all those so far.
    weight: f64,
    turns: f64,
    group: &'a Group,
    visit: Visit<'a>,
}

impl Interpreter<'_> {
    /// Visits the options of rule `id` at `arguments` that `probe` asks for.
    pub fn sample(
        mut self,
        (id, arguments): (Id, &[Value]),
        probe: Probe<'_>,
        visit: Visit<'_>,
    ) -> Sampled {
        let definition = &self.rules.definitions[id];
        let groups = definition.groups(probe.player);
        self.enter(&definition.slots, arguments);
        self.work.allow(WORK_PER_OPTION * (1024 + probe.quota + 4 * probe.hints.len() as u64));
        let mut sampled = Sampled { coverage: Coverage::All, turns: 0.0 };
        for group in groups {
            let mut sampler = Sampler {
                rng: Rng::with_seed(probe.seed),
                is_complete: true,
                is_legal: true,
                blocked_left: if probe.wants_blocked { MOST_BLOCKED } else { 0 },
                weight: 1.0,
                turns: 0.0,
                group,
                visit,
            };
            match self.sample_from(&group.clauses, probe, &mut sampler) {
                Err(unwind) if unwind.is_mistake() => {
                    return Sampled { coverage: Coverage::Failed, turns: 0.0 };
                }
                Ok(()) if sampler.is_complete => {}
                _ => sampled.coverage = Coverage::Sample,
            }
            sampled.turns += sampler.turns;
        }
        sampled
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
                self.gather(&sampler.group.item, &mut parts)?;
                let gain = self.gain(sampler.group.gain.as_ref())?;
                (sampler.visit)(parts, gain, sampler.is_legal);
                return Ok(());
            };
            match clause {
                Clause::If(condition) if sampler.is_legal && self.int(condition)? == 0 => {
                    self.sample_blocked(rest, sampler);
                    return Ok(());
                }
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

    /// Follows a turn that the rules forbid, as if the `rest` of the clauses had no condition.
    fn sample_blocked(&mut self, rest: &[Clause], sampler: &mut Sampler<'_>) {
        if sampler.is_legal && sampler.blocked_left > 0 {
            let (is_complete, turns) = (sampler.is_complete, sampler.turns);
            sampler.is_legal = false;
            // The condition may be there to keep the option from failing.
            let _ = self.sample_from(rest, Probe::default(), sampler);
            sampler.is_legal = true;
            sampler.is_complete = is_complete;
            sampler.turns = turns;
            sampler.blocked_left -= 1;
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
        if items.is_none() {
            for beyond in [range.start().saturating_sub(1), range.end().saturating_add(1)] {
                self.frame[slot] = Value::Int(beyond);
                self.sample_blocked(rest, sampler);
            }
        }
        let (mut turns, all_turns) = (Vec::new(), length(&range) as f64);
        if is_short {
            turns.extend(range);
        } else {
            let (first, last) = (*range.start(), *range.end());
            if items.is_none() {
                let most = if inner_loops == 0 { usize::MAX } else { OUTER_HINTS };
                let hints = [probe.named, &probe.hints[..probe.hints.len().min(most)]].concat();
                if !probe.named.is_empty() {
                    turns = self.flipping_turns((slot, first, last), rest);
                }
                turns.extend(self.hinted_turns(
                    (slot, first, last),
                    rest,
                    &sampler.group.item,
                    &hints,
                ));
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
        let inner = if is_short { probe } else { Probe { hints: &[], named: &[], ..probe } };
        let (inner, outer_weight) = (Probe { quota, ..inner }, sampler.weight);
        let weight = outer_weight * all_turns / turns.len().max(1) as f64;
        sampler.turns += outer_weight * all_turns;
        turns.into_iter().enumerate().try_for_each(|(rank, turn)| {
            sampler.weight = weight;
            // The likeliest hints are also tried in pairs.
            let paired = &probe.hints[..probe.hints.len().min(PAIRED_HINTS)];
            let inner = if !is_short && rank < 2 * PAIRED_HINTS {
                Probe { hints: paired, ..inner }
            } else {
                inner
            };
            self.work.spend(1)?;
            self.frame[slot] =
                items.as_ref().map_or(Value::Int(turn), |items| items[turn as usize].clone());
            self.sample_from(rest, inner, sampler)
        })
    }

    /// Gives `turn` to a loop's variable, and their values to the `let`s among the `rest`.
    fn bind_turn(&mut self, slot: Slot, turn: i128, rest: &[Clause]) -> Option<()> {
        self.frame[slot] = Value::Int(turn);
        for clause in rest {
            if let Clause::Let(slot, value) = clause {
                self.frame[*slot] = self.value(value).ok()?;
            }
        }
        Some(())
    }

    /// The values of a loop's variable on both sides of a change in some later condition.
    fn flipping_turns(
        &mut self,
        (slot, first, last): (Slot, i128, i128),
        rest: &[Clause],
    ) -> Vec<i128> {
        let conditions = rest
            .iter()
            .filter_map(|clause| if let Clause::If(test) = clause { Some(test) } else { None });
        let flips = conditions.flat_map(Expr::walk).filter_map(sides).flat_map(|sides| {
            self.flips(sides, first, last, |this, turn| _ = this.bind_turn(slot, turn, rest))
        });
        flips.flat_map(|flip| [flip, flip - 1]).collect()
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
                self.bind_turn(slot, turn, rest)?;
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

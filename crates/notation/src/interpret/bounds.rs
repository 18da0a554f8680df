//! Bounds on the options of a whole interval of positions.
//!
//! A group of options is taken with a range for each of its loops. Where the bounds that this gives
//! are too loose to be of use, the widest range is halved.

use std::collections::VecDeque;

use super::Interpreter;
use super::intervals::{Intervals, truth};
use crate::interval::{Interval, hull};
use crate::ir::{Body, Clause, Expr, Group, Id, Kind, Operator};
use crate::value::Value;

/// The most sets of options that are looked at for one interval.
const MOST_SETS: usize = 768;

/// Stands for a part of which nothing is known.
const ANYWHERE: (u64, u64) = (0, u64::MAX);

/// A set of options of the positions in an interval.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<'a> {
    /// For each part of these options, the least and the greatest position that it can be.
    pub parts: &'a [(u64, u64)],
    /// Whether every position of the interval has one of them.
    pub sure: bool,
    /// The least and the greatest of some positions that are all options of every one.
    pub common: Option<(u64, u64)>,
    /// Whether the set can be divided into smaller ones.
    pub divisible: bool,
}

/// Takes each set of options, and says whether it wants it divided.
pub type Judge<'a> = &'a mut dyn FnMut(Bounds<'_>) -> bool;

/// The positions of rule `id` that differ from `arguments` only at `axis`.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The rule.
    pub id: Id,
    /// Those of one of the positions.
    pub arguments: &'a [Value],
    /// The place of the argument that varies.
    pub axis: usize,
}

/// The options of one group whose loops stay within `turns`, which has an entry for each clause.
struct Set<'a> {
    group: &'a Group,
    turns: Vec<Interval>,
}

/// What is known of the options in a set.
struct Options {
    parts: Vec<(u64, u64)>,
    /// Whether every position of the interval has one of them.
    sure: bool,
    /// Whether that holds but for the numbers that may be negative.
    is_open: bool,
    /// Whether no position has.
    empty: bool,
}

impl Interpreter<'_> {
    /// Gives `judge` sets that hold all options of the positions of `line` from `first` to `last`.
    pub fn bound_options(mut self, line: Line<'_>, (first, last): (u64, u64), judge: Judge<'_>) {
        let definition = &self.rules.definitions[line.id];
        let Body::Rule(sides) = &definition.body else { unreachable!("only rules have positions") };
        self.enter(&definition.slots, line.arguments);
        let mut intervals = Intervals::new(self);
        intervals.set(line.axis, (first.into(), last.into()));
        let whole = |group| Set {
            group,
            turns: vec![(i128::MIN, i128::MAX); Group::expressions(group).count()],
        };
        let mut pending = VecDeque::from_iter(sides[0].iter().map(whole));
        let mut count = pending.len();
        while let Some(mut set) = pending.pop_front() {
            let mut options =
                Options { parts: Vec::new(), sure: true, is_open: false, empty: false };
            let mut widest = None;
            if intervals.bound_set(line, &mut set, &mut widest, &mut options).is_none() {
                options =
                    Options { parts: vec![ANYWHERE], sure: false, is_open: false, empty: false };
            }
            let divisible = widest.filter(|_| count < MOST_SETS);
            let bounds = Bounds {
                parts: &options.parts,
                sure: options.sure,
                common: options
                    .is_open
                    .then(|| intervals.common(line, &set, (first, last)))
                    .flatten(),
                divisible: divisible.is_some(),
            };
            if !options.empty
                && judge(bounds)
                && let Some(clause) = divisible
            {
                let (low, high) = set.turns[clause];
                let middle = low + (high.abs_diff(low) / 2) as i128;
                for half in [(low, middle), (middle + 1, high)] {
                    let mut turns = set.turns.clone();
                    turns[clause] = half;
                    pending.push_back(Set { group: set.group, turns });
                }
                count += 2;
            }
        }
    }
}

impl Intervals<'_> {
    /// Fills in `options`, narrows the loops of `set` to the turns that they can take, and notes
    /// which of them is the `widest`.
    fn bound_set(
        &mut self,
        line: Line<'_>,
        set: &mut Set<'_>,
        widest: &mut Option<usize>,
        options: &mut Options,
    ) -> Option<()> {
        for (index, clause) in set.group.clauses.iter().enumerate() {
            match clause {
                Clause::If(condition) => {
                    let truth = truth(self.interval(condition)?);
                    (options.sure, options.empty) =
                        (options.sure && truth.is_some(), truth == Some(false));
                }
                Clause::Let(slot, value) => {
                    let range = self.interval(value)?;
                    self.set(*slot, range);
                }
                Clause::For(slot, over) => {
                    let values = self.bound_loop(over, &mut set.turns[index], options)?;
                    self.set(*slot, values);
                    let width =
                        |clause: usize| set.turns[clause].1.saturating_sub(set.turns[clause].0);
                    if width(index) > widest.map_or(0, width) {
                        *widest = Some(index);
                    }
                }
            }
            if options.empty {
                return Some(());
            }
        }
        options.is_open = options.sure;
        self.bound_item(line, &set.group.item, options)
    }

    /// The options that the positions from `first` to `last` share, if `set` takes any amount of a
    /// range. It has just been bounded.
    fn common(
        &mut self,
        line: Line<'_>,
        set: &Set<'_>,
        (first, last): (u64, u64),
    ) -> Option<(u64, u64)> {
        let Kind::Rule(_, arguments) = &set.group.item.kind else { return None };
        let Kind::Binary(Operator::Subtract, both) = &arguments[line.axis].kind else {
            return None;
        };
        let (Kind::Local(heap), Kind::Local(taken)) = (&both[0].kind, &both[1].kind) else {
            return None;
        };
        let mut loops = set
            .group
            .clauses
            .iter()
            .zip(&set.turns)
            .filter(|(clause, _)| matches!(clause, Clause::For(..)));
        let (Some((Clause::For(slot, over), turns)), None) = (loops.next(), loops.next()) else {
            return None;
        };
        let Kind::Range { bounds, inclusive } = &over.kind else { return None };
        (*heap == line.axis && slot == taken).then_some(())?;
        let least = turns.0.max(self.interval(&bounds[0])?.1);
        let most = turns.1.min(self.interval(&bounds[1])?.0.checked_sub(i128::from(!inclusive))?);
        let (low, high) =
            (i128::from(last).checked_sub(most)?, i128::from(first).checked_sub(least)?);
        Some((low.max(0).try_into().ok()?, high.try_into().ok()?)).filter(|(low, high)| low <= high)
    }

    /// The values of a loop's variable. The turns of a loop over a list are its places.
    fn bound_loop(
        &mut self,
        over: &Expr,
        turns: &mut Interval,
        options: &mut Options,
    ) -> Option<Interval> {
        let (first, last, items) = match &over.kind {
            Kind::Range { bounds, inclusive } => {
                let (first, end, short) = (
                    self.interval(&bounds[0])?,
                    self.interval(&bounds[1])?,
                    i128::from(!inclusive),
                );
                (first, (end.0.checked_sub(short)?, end.1 - short), None)
            }
            _ => {
                let items = self.value(over)?.items().ok()?;
                ((0, 0), (items.len() as i128 - 1, items.len() as i128 - 1), Some(items))
            }
        };
        *turns = (turns.0.max(first.0), turns.1.min(last.1));
        options.sure &= turns.0.max(first.1) <= turns.1.min(last.0);
        options.empty = turns.0 > turns.1;
        match items.filter(|_| !options.empty) {
            Some(items) => hull(
                items[turns.0 as usize..=turns.1 as usize]
                    .iter()
                    .map(|item| item.int().ok().map(|x| (x, x))),
            ),
            None => Some(*turns),
        }
    }

    fn bound_item(&mut self, line: Line<'_>, item: &Expr, options: &mut Options) -> Option<()> {
        match &item.kind {
            Kind::Sum(terms) => terms
                .iter()
                .try_for_each(|term| crate::deeper(|| self.bound_item(line, term, options))),
            Kind::Rule(id, arguments) if *id == line.id => {
                for (index, argument) in
                    arguments.iter().enumerate().filter(|&(index, _)| index != line.axis)
                {
                    self.value(argument).filter(|value| *value == line.arguments[index])?;
                }
                // A negative argument is no move, or else a position that is not on the line.
                let is_signed = self.exact.rules.definitions[line.id].signed[line.axis];
                let (low, high) = self
                    .interval(&arguments[line.axis])
                    .filter(|range| range.0 >= 0 || !is_signed)?;
                (options.sure, options.empty) =
                    (options.sure && low >= 0, options.empty || high < 0);
                options
                    .parts
                    .push((low.max(0).try_into().ok()?, high.clamp(0, u64::MAX.into()) as u64));
                Some(())
            }
            _ => match self.value(item)? {
                Value::Game(parts) if parts.is_empty() => Some(()),
                _ => None,
            },
        }
    }
}

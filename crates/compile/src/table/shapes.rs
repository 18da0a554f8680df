//! Deciding when a search should turn to a dense table, and which box of positions that should hold.
//!
//! A search notes how far its positions range. Now and then a sample of their moves shows which way
//! play goes, and a [probe](super::probe) how far. Once the search has spent a small part of what
//! that table would cost, and most of its positions seem needed, the table is made.

use std::cmp::Ordering;

use foldhash::HashSet;
use outplay_base::{Error, Steps};
use outplay_notation::Rules;
use outplay_notation::ir::{Expr, Id};

use super::layout::{MAX_ARGUMENTS, PlaneName};
use super::probe::{boundary, followers};
use super::{Axis, Goal, Layout, Plane, Position};
use crate::Key;
use crate::heap::counter;
use crate::moves::Moves;
use crate::word::{LEAST_NUMBER, is_number};

/// A table is made once the search has met this share of its cells, or the smaller share if they
/// lie side by side.
const SURE_SHARE: f64 = 1.0 / 64.0;
const LIKELY_SHARE: f64 = 1.0 / 8000.0;

/// How many of the latest positions are tested for neighbours, and how far away one may be.
const SAMPLE: usize = 32;
const NEAR: i64 = 10;

const MAX_PLANES: usize = counter::WINDOWS - counter::STAMPS;

/// The steps that are allowed for each option that a sample may take.
const OPTION_STEPS: Steps = 1000;

/// How a move changes each argument.
type Way = [Ordering; MAX_ARGUMENTS];

/// The least and the greatest of each argument among some positions.
#[derive(Clone, Copy)]
struct Extent {
    low: [i64; MAX_ARGUMENTS],
    high: [i64; MAX_ARGUMENTS],
    /// How many of them the search has met since the last table.
    met: u64,
}

impl Extent {
    const EMPTY: Self = Self { low: [i64::MAX; _], high: [i64::MIN; _], met: 0 };

    #[inline]
    fn include(&mut self, words: &[i64]) {
        for ((low, high), &word) in self.low.iter_mut().zip(&mut self.high).zip(words) {
            (*low, *high) = (word.min(*low), word.max(*high));
        }
    }
}

/// What has been seen of one plane.
struct Shape {
    name: PlaneName,
    /// In all searches, and in the present one.
    all: Extent,
    present: Extent,
    /// Its first position in the present search.
    first: Option<Position>,
    /// How far play from that goes down and up on each argument, where that has been asked.
    boundaries: [[Option<Option<i64>>; 2]; MAX_ARGUMENTS],
}

#[derive(Default)]
pub(crate) struct Shapes {
    planes: Vec<Shape>,
    /// Whether there were too many planes to note.
    has_overflowed: bool,
    ways: HashSet<Way>,
    /// The planes from which and to which a move leads that changes no number.
    level_moves: HashSet<[usize; 2]>,
    /// The latest positions, and how many have been met since the last table.
    latest: Vec<Position>,
    met: usize,
    /// Whether most positions of the last sample have a move to a neighbour.
    takes_short_steps: bool,
    /// The tables so far that did not hold the position that they were made for.
    failures: i32,
    /// Whether play has been seen to end since the last table.
    pub(crate) has_ended: bool,
}

impl Shapes {
    /// Starts a search from another position.
    pub(crate) fn begin(&mut self) {
        if self.has_overflowed {
            self.forget();
        }
        self.planes.iter_mut().for_each(|shape| shape.first = None);
    }

    /// Forgets how far the positions range, so that one that was given up on plans no table.
    pub(crate) fn forget(&mut self) {
        *self = Self { failures: self.failures, ..Self::default() };
    }

    #[inline]
    fn number(&self, position: &Position) -> Option<usize> {
        self.planes.iter().position(|shape| shape.name.has(position))
    }

    /// The shape that `position` belongs to, once that includes it.
    #[inline]
    fn including(&mut self, position: &Position) -> Option<&mut Shape> {
        let number = self.number(position).unwrap_or(self.planes.len());
        if number == self.planes.len() {
            self.has_overflowed |= number == MAX_PLANES;
            (!self.has_overflowed).then_some(())?;
            let name = PlaneName::of(position);
            let all = Extent::EMPTY;
            let boundaries = Default::default();
            self.planes.push(Shape { name, all, present: all, first: None, boundaries });
        }
        let shape = &mut self.planes[number];
        if shape.first.is_none() {
            (shape.first, shape.present, shape.boundaries) =
                (Some(*position), Extent::EMPTY, Default::default());
        }
        shape.all.include(position.words());
        shape.present.include(position.words());
        Some(shape)
    }

    /// Notes a position that the search has met.
    #[inline]
    pub(crate) fn note(&mut self, position: &Position) {
        self.note_many(position, 1);
    }

    /// Notes a position that stands for `count` of them.
    #[inline]
    pub(super) fn note_many(&mut self, position: &Position, count: u64) {
        if !self.has_overflowed
            && let Some(shape) = self.including(position)
        {
            shape.all.met += count;
            shape.present.met += count;
            match self.latest.get_mut(self.met % SAMPLE) {
                Some(oldest) => *oldest = *position,
                None => self.latest.push(*position),
            }
            self.met += 1;
        }
    }

    /// Notes that a table has been made, and whether it `has_served`.
    pub(crate) fn note_table(&mut self, has_served: bool) {
        self.failures += i32::from(!has_served);
        self.planes.iter_mut().for_each(|shape| (shape.all.met, shape.present.met) = (0, 0));
        (self.met, self.has_ended) = (0, false);
        self.latest.clear();
    }

    /// Looks at the `most` first options of some positions, and at those of a few of these.
    fn sample(&mut self, moves: &mut Moves, most: usize) -> Result<(), Error> {
        let firsts = self.planes.iter().filter_map(|shape| shape.first);
        let mut pending = Vec::from_iter(self.latest.iter().copied().step_by(4).chain(firsts));
        let mut balance = 0;
        for _ in 0..SAMPLE {
            let Some(from) = pending.pop() else { break };
            let followers = followers(moves, &from, most)?;
            balance += if followers.iter().any(|to| are_neighbours(&from, to)) { 1 } else { -1 };
            self.takes_short_steps = balance > 0;
            for to in &followers {
                let change = |place: usize| match (from.words().get(place), to.words().get(place)) {
                    (Some(&from), Some(&to)) if is_number(from.min(to)) => to.cmp(&from),
                    _ => Ordering::Equal,
                };
                let way: Way = std::array::from_fn(change);
                self.ways.insert(way);
                let is_new =
                    !self.planes.iter().any(|shape| shape.first.is_some() && shape.name.has(to));
                self.including(to);
                pending.extend(is_new.then_some(*to));
                if way == [Ordering::Equal; _]
                    && let [Some(from), Some(to)] = [&from, to].map(|end| self.number(end))
                {
                    self.level_moves.insert([from, to]);
                }
            }
        }
        Ok(())
    }

    fn moves_go(&self, argument: usize, direction: Ordering) -> bool {
        self.ways.iter().any(|way| way[argument] == direction)
    }

    /// Finds the boundaries that are not known yet.
    fn probe(&mut self, moves: &mut Moves, most: usize) -> Result<(), Error> {
        for number in 0..self.planes.len() {
            let Some(first) = self.planes[number].first else { continue };
            for (side, direction) in [Ordering::Less, Ordering::Greater].into_iter().enumerate() {
                for argument in 0..first.words().len() {
                    let is_asked = self.planes[number].boundaries[argument][side].is_some();
                    if !is_asked
                        && is_number(first.arguments[argument])
                        && self.moves_go(argument, direction)
                    {
                        let found = boundary(moves, &first, (argument, direction as i64), most)?;
                        self.planes[number].boundaries[argument][side] = Some(found);
                    }
                }
            }
        }
        Ok(())
    }

    /// The arguments from the slowest to the fastest, each with whether it ascends, in an order in
    /// which every move so far leads backwards.
    fn order(&self) -> Option<Vec<(usize, bool)>> {
        let mut ways = Vec::from_iter(&self.ways);
        let mut left = Vec::from_iter(0..MAX_ARGUMENTS);
        left.sort_by_key(|&argument| ways.iter().any(|way| way[argument].is_ne()));
        let mut order = Vec::new();
        while !left.is_empty() {
            let never =
                |argument: usize, change: Ordering| ways.iter().all(|way| way[argument] != change);
            let has_direction = |&argument: &usize| {
                never(argument, Ordering::Greater) || never(argument, Ordering::Less)
            };
            let argument = left.remove(left.iter().position(has_direction)?);
            order.push((argument, never(argument, Ordering::Greater)));
            ways.retain(|way| way[argument].is_eq());
        }
        Some(order)
    }

    /// The shapes, each after those that its level moves lead to.
    fn ranked(&self) -> impl Iterator<Item = &Shape> {
        let mut ranks = vec![0; self.planes.len()];
        for _ in &self.planes {
            let before = ranks.clone();
            for &[from, to] in &self.level_moves {
                ranks[from] = ranks[from].max(before[to] + 1);
            }
        }
        let mut numbers = Vec::from_iter(0..self.planes.len());
        numbers.sort_by_key(|&number| ranks[number]);
        numbers.into_iter().map(|number| &self.planes[number])
    }

    /// The range of one `argument` of a plane: the `extent`, widened to its boundaries if those are
    /// `trusted`. One that has outgrown its `old` axis gets room to spare.
    fn range(
        &self,
        shape: &Shape,
        extent: &Extent,
        argument: usize,
        is_trusting: bool,
        old: Option<&Axis>,
    ) -> [i64; 2] {
        let [mut low, mut high] = [extent.low[argument], extent.high[argument]].map(i128::from);
        let floor = if low < 0 { LEAST_NUMBER.into() } else { 0 };
        let [down, up] =
            shape.boundaries[argument].map(|boundary| boundary.flatten().map(i128::from));
        let [goes_down, goes_up] =
            [Ordering::Less, Ordering::Greater].map(|way| self.moves_go(argument, way));
        if is_trusting {
            high = high.max(up.unwrap_or(high));
            low = low.min(down.unwrap_or(if goes_down { 0 } else { low }));
        }
        let spare = (high - low) / 64;
        high += if goes_up { spare } else { 0 };
        let reach = if goes_down { high - low } else { spare };
        low -= match low {
            0.. if low <= reach => low,
            _ if goes_down => spare,
            _ => 0,
        };
        if let Some(old) = old {
            let [old_low, old_high] = [old.low, old.high()].map(i128::from);
            let half = i128::from(old.size / 2);
            if low <= old_high + half && high >= old_low - half {
                let [least, most] = [extent.low[argument], extent.high[argument]].map(i128::from);
                low = if least < old_low || low + spare < old_low {
                    low.min(old_low - half)
                } else {
                    old_low
                };
                high = if most > old_high || high - spare > old_high {
                    high.max(old_high + half)
                } else {
                    old_high
                };
            }
        }
        [low.max(floor), high.min(i64::MAX.into())].map(|bound| bound as i64)
    }

    /// The table of the planes of these `rules`, and how many of its positions have been met.
    fn layout(
        &self,
        goal: Goal,
        rules: &[bool],
        (is_all, is_trusting): (bool, bool),
        old: &[&Layout],
    ) -> (Layout, u64) {
        let order = self.order().filter(|_| !matches!(goal, Goal::End(_)));
        let arguments = order
            .clone()
            .unwrap_or_else(|| (0..MAX_ARGUMENTS).map(|argument| (argument, true)).collect());
        let (mut planes, mut met) = (Vec::new(), 0);
        for shape in self
            .ranked()
            .filter(|shape| rules[shape.name.rule] && (is_all || shape.first.is_some()))
        {
            let extent = if is_all { &shape.all } else { &shape.present };
            let old =
                old.iter().flat_map(|layout| &layout.planes).find(|plane| plane.name == shape.name);
            let axis = |&(argument, is_ascending): &(usize, bool)| {
                shape.name.fixed.get(argument)?.is_none().then_some(())?;
                let old =
                    old.and_then(|plane| plane.axes.iter().find(|axis| axis.argument == argument));
                let [low, high] = self.range(shape, extent, argument, is_trusting, old);
                Some(Axis {
                    argument,
                    low,
                    size: high.saturating_sub(low).saturating_add(1),
                    is_ascending,
                })
            };
            planes.push(Plane {
                name: shape.name.clone(),
                axes: arguments.iter().filter_map(axis).collect(),
                first: 0,
            });
            met += extent.met;
        }
        align(&mut planes);
        (Layout::new(goal, planes, order.is_some()), met)
    }

    /// Whether most of the latest positions have a neighbour that the search `has_met`.
    fn is_crowded(&self, moves: &mut Moves, has_met: &dyn Fn(&Key) -> bool) -> bool {
        let mut has_neighbour = |position: &Position| {
            let axes =
                (0..position.words().len()).filter(|&axis| is_number(position.arguments[axis]));
            let mut steps = axes.flat_map(|axis| {
                (-NEAR..=NEAR).filter(|&step| step != 0).map(move |step| (axis, step))
            });
            steps.any(|(axis, step)| {
                let mut near = *position;
                near.arguments[axis] = near.arguments[axis].saturating_add(step).max(LEAST_NUMBER);
                near.state(&mut moves.machine.cleared()).is_ok_and(|state| has_met(&state))
            })
        };
        2 * self.latest.iter().filter(|position| has_neighbour(position)).count() >= SAMPLE
    }

    /// The table that should replace the `old` ones for `position`, if there is one. Finding out
    /// takes about so many `steps`. Unless the search tells what it `has_met`, it must be sure.
    pub(crate) fn plan(
        &mut self,
        moves: &mut Moves,
        (goal, position): (Goal, &Position),
        old: &[&Layout],
        has_met: Option<&dyn Fn(&Key) -> bool>,
        steps: Steps,
    ) -> Result<Option<Layout>, Error> {
        // After a failure, the search must first show that play ends somewhere.
        if self.has_overflowed || self.met < SAMPLE || self.failures > 0 && !self.has_ended {
            return Ok(None);
        }
        let budget = moves.machine.budget().clone();
        let most = usize::try_from(steps / OPTION_STEPS).unwrap_or(usize::MAX);
        let longest = moves.machine.heap().words[counter::LONGEST];
        moves.machine.settle()?;
        // What was seen in so many steps is enough to go by.
        _ = budget.capped(4 * steps, || {
            self.sample(moves, most).and_then(|()| self.probe(moves, most))
        })?;
        moves.machine.heap().words[counter::LONGEST] = longest;
        if self.has_overflowed {
            return Ok(None);
        }
        let rules = reached(&moves.machine.store.rules, position.rule);
        let is_crowded = has_met
            .is_some_and(|has_met| self.takes_short_steps || self.is_crowded(moves, has_met));
        // The positions of earlier searches count too, unless they lie far from the present ones.
        let choices = [(true, true), (false, true), (false, false)];
        let choices = choices.into_iter().filter(|&(_, is_trusting)| is_trusting || self.has_ended);
        let mut worthy =
            choices.map(|choice| self.layout(goal, &rules, choice, old)).filter(|(layout, met)| {
                let share = *met as f64 / layout.cells() as f64;
                // A position with many options costs the search as much as many positions do.
                let sizes =
                    layout.planes.iter().flat_map(|plane| &plane.axes).map(|axis| axis.size);
                let is_wide = self.failures == 0 && longest > sizes.max().unwrap_or(0) / 16;
                let is_likely = share >= LIKELY_SHARE * 4f64.powi(self.failures) || is_wide;
                let is_same = |plane: &Plane| {
                    let mut old = old.iter().flat_map(|layout| &layout.planes);
                    old.any(|old| old.name == plane.name && old.axes == plane.axes)
                };
                (share >= SURE_SHARE || is_likely && is_crowded)
                    && !layout.planes.iter().all(is_same)
            });
        Ok(worthy.next().map(|(layout, _)| layout))
    }
}

/// Whether two positions differ in one argument, and by little.
fn are_neighbours(one: &Position, other: &Position) -> bool {
    let mut gaps = one.words().iter().zip(other.words()).filter(|(a, b)| a != b);
    let is_near = |(&a, &b): (&i64, &i64)| is_number(a.min(b)) && a.abs_diff(b) <= NEAR as u64;
    gaps.next().is_some_and(is_near) && gaps.next().is_none()
}

/// Gives one box to the planes whose boxes are nearly that of the largest, so that they can be
/// swept together.
fn align(planes: &mut [Plane]) {
    let Some(largest) = planes.iter().max_by_key(|plane| plane.cells()) else { return };
    let largest = largest.axes.clone();
    let is_near = |(own, other): (&Axis, &Axis)| {
        let gap = own.low.abs_diff(other.low).max(own.high().abs_diff(other.high()));
        own.argument == other.argument && gap <= other.size as u64 / 4
    };
    let mut alike = Vec::from_iter(planes.iter_mut().map(|plane| &mut plane.axes));
    alike.retain(|axes| axes.len() == largest.len() && axes.iter().zip(&largest).all(is_near));
    for (place, &axis) in largest.iter().enumerate() {
        let low = alike.iter().fold(axis.low, |low, axes| low.min(axes[place].low));
        let high = alike.iter().fold(axis.high(), |high, axes| high.max(axes[place].high()));
        let size = high.saturating_sub(low).saturating_add(1);
        alike.iter_mut().for_each(|axes| axes[place] = Axis { low, size, ..axis });
    }
}

/// For each definition, whether play from `rule` may use it.
fn reached(rules: &Rules, rule: Id) -> Vec<bool> {
    let (mut is_reached, mut pending) = (vec![false; rules.definitions.len()], vec![rule]);
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_reached[id], true) {
            let expressions = rules.definitions[id].expressions().into_iter().flat_map(Expr::walk);
            pending.extend(expressions.filter_map(Expr::callee));
        }
    }
    is_reached
}

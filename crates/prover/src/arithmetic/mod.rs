//! Sets of tuples of numbers, and the linear conditions that make them.

mod count;
mod diagrams;
mod linear;
mod numeration;

use std::collections::BTreeMap;

use dashu_int::IBig;
use foldhash::HashMap;
use outplay_base::Budget;

use self::diagrams::Diagrams;
pub(crate) use self::diagrams::{Set, TRACKS};
pub(crate) use self::linear::{Layout, Linear, Track, tracks_from};
pub use self::numeration::Numeration;
pub(crate) use self::numeration::{Plan, Radices, convergents};
use crate::{Step, Stop};

/// The digits of a small track.
pub(crate) const SMALL_BITS: u32 = 8;

pub(crate) const TWO_NUMERATIONS: &str = "it needs two kinds of digits";

/// One digit of a track.
#[derive(Clone, Copy)]
pub(crate) struct Digit {
    pub(crate) variable: u32,
    pub(crate) place: u128,
}

/// The diagrams of one attempt, with the numeration that they are in.
pub(crate) struct Space {
    diagrams: Diagrams,
    pub(crate) plan: Plan,
    places: Vec<u128>,
    /// Where each of these is at most 0.
    inequalities: HashMap<Linear, Set>,
    valid: HashMap<Track, Set>,
}

/// The digits of a point of a set that are 1.
pub(crate) struct Assignment(Vec<u32>);

impl Space {
    pub(crate) fn new(plan: Plan, budget: &Budget) -> Self {
        let (inequalities, valid) = Default::default();
        Self { diagrams: Diagrams::new(budget), places: plan.places(), plan, inequalities, valid }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.diagrams.nodes()
    }

    /// Starts again, if `change` changes the plan.
    pub(crate) fn replan(&self, change: impl FnOnce(&mut Plan)) -> Step<()> {
        let mut plan = self.plan.clone();
        change(&mut plan);
        if plan == self.plan { Ok(()) } else { Err(Stop::Replan(Box::new(plan))) }
    }

    /// Makes sure that numbers have these `radices`.
    pub(crate) fn insist_on(&self, radices: Radices) -> Step<()> {
        match self.plan.radices {
            Radices::Moduli(_) => self.replan(|plan| plan.radices = radices),
            _ if self.plan.radices == radices => Ok(()),
            _ => Err(Stop::Outside(TWO_NUMERATIONS)),
        }
    }

    pub(crate) fn is_place(&self, number: u128) -> bool {
        self.places.contains(&number)
    }

    /// Whether the quotient of any number by `divisor` is just its higher digits.
    pub(crate) fn parts_at(&self, divisor: u128) -> bool {
        let mut higher = self.places.iter().skip_while(|&&place| place < divisor).peekable();
        let is_past_all = self.places.last().is_some_and(|last| divisor >= 2 * last);
        is_past_all
            || higher.peek() == Some(&&divisor) && higher.all(|place| place.is_multiple_of(divisor))
    }

    /// The higher digits of `track` that are its quotient by `divisor`, if any are.
    pub(crate) fn higher_digits(&self, track: Track, divisor: u128) -> Option<Track> {
        let Layout::Quotient(own) = track.layout else { return None };
        let both =
            own.checked_mul(divisor).filter(|&both| self.parts_at(own) && self.parts_at(both))?;
        Some(Track { layout: Layout::Quotient(both), ..track })
    }

    /// What each variable adds to `number` if it is 1.
    fn weights(&self, number: &Linear) -> BTreeMap<u32, IBig> {
        let mut weights = BTreeMap::<u32, IBig>::new();
        for (track, factor) in &number.terms {
            for digit in self.digits(*track) {
                *weights.entry(digit.variable).or_default() += factor * IBig::from(digit.place);
            }
        }
        weights
    }

    /// The digits of `track`, the lowest first. They can write each number up to some greatest.
    pub(crate) fn digits(&self, Track { number, layout }: Track) -> Vec<Digit> {
        let digit = |row: u32, place: u128| Digit { variable: TRACKS * row + number, place };
        let Layout::Quotient(divisor) = layout else {
            return (0..SMALL_BITS).map(|bit| digit(SMALL_BITS - 1 - bit, 1 << bit)).collect();
        };
        let rows = (SMALL_BITS..SMALL_BITS + self.places.len() as u32).rev();
        let multiples = rows.zip(&self.places).filter(|(_, place)| place.is_multiple_of(divisor));
        let mut reach = 1;
        let has_no_gap =
            |digit: &Digit| digit.place <= std::mem::replace(&mut reach, 2 * digit.place);
        multiples.map(|(row, place)| digit(row, place / divisor)).take_while(has_no_gap).collect()
    }

    /// The greatest number that `track` can be.
    pub(crate) fn capacity(&self, track: Track) -> Linear {
        Linear::number(self.digits(track).last().map_or(0, |last| 2 * last.place - 1))
    }

    /// Where the digits of `track` are greedy, so that no number has two forms.
    pub(crate) fn valid(&mut self, track: Track) -> Step<Set> {
        if let Some(&known) = self.valid.get(&track) {
            return Ok(known);
        }
        let (digits, mut valid) = (self.digits(track), Set::ALL);
        for (count, pair) in (1..).zip(digits.windows(2)) {
            if pair[1].place != 2 * pair[0].place {
                let lower =
                    digits[..count].iter().map(|digit| (digit.variable, digit.place.into()));
                let below = self.diagrams.at_most(lower.collect(), (pair[1].place - 1).into())?;
                valid = self.and(valid, below)?;
            }
        }
        self.valid.insert(track, valid);
        Ok(valid)
    }

    pub(crate) fn is_one(&mut self, digit: Digit) -> Step<Set> {
        Ok(self.diagrams.variable(digit.variable)?)
    }

    pub(crate) fn choose(&mut self, test: Set, yes: Set, no: Set) -> Step<Set> {
        Ok(self.diagrams.choose(test, yes, no)?)
    }

    pub(crate) fn and(&mut self, a: Set, b: Set) -> Step<Set> {
        self.choose(a.min(b), a.max(b), Set::EMPTY)
    }

    pub(crate) fn or(&mut self, a: Set, b: Set) -> Step<Set> {
        self.choose(a.min(b), Set::ALL, a.max(b))
    }

    /// What is in `a` and not in `b`.
    pub(crate) fn without(&mut self, a: Set, b: Set) -> Step<Set> {
        self.choose(b, Set::EMPTY, a)
    }

    /// Adds `more` to `set`.
    pub(crate) fn include(&mut self, set: &mut Set, more: Set) -> Step<()> {
        self.or(*set, more).map(|both| *set = both)
    }

    /// Where some values of these `tracks` are in both `a` and `b`.
    pub(crate) fn exists(&mut self, tracks: u64, a: Set, b: Set) -> Step<Set> {
        Ok(self.diagrams.exists(tracks, a, b)?)
    }

    /// `set` without these `tracks`.
    pub(crate) fn hide(&mut self, tracks: u64, set: Set) -> Step<Set> {
        self.exists(tracks, set, Set::ALL)
    }

    pub(crate) fn is_within(&mut self, part: Set, whole: Set) -> Step<bool> {
        Ok(self.without(part, whole)?.is_empty())
    }

    /// Gives up for this `reason`, unless `part` is within `whole`.
    pub(crate) fn require(&mut self, part: Set, whole: Set, reason: &'static str) -> Step<()> {
        if self.is_within(part, whole)? { Ok(()) } else { Err(Stop::Outside(reason)) }
    }

    /// Where `a` is at most `b`, and the tracks in which they differ are valid.
    pub(crate) fn at_most(&mut self, a: &Linear, b: &Linear) -> Step<Set> {
        let difference = a - b;
        if let Some(&known) = self.inequalities.get(&difference) {
            return Ok(known);
        }
        let weights = self.weights(&difference).into_iter().collect();
        let mut set = self.diagrams.at_most(weights, -&difference.constant)?;
        for track in difference.tracks() {
            let valid = self.valid(track)?;
            set = self.and(set, valid)?;
        }
        self.inequalities.insert(difference, set);
        Ok(set)
    }

    pub(crate) fn less(&mut self, a: &Linear, b: &Linear) -> Step<Set> {
        self.at_most(&a.plus(1), b)
    }

    pub(crate) fn is_natural(&mut self, number: &Linear) -> Step<Set> {
        self.at_most(&Linear::default(), number)
    }

    pub(crate) fn between(&mut self, least: &Linear, number: &Linear, most: &Linear) -> Step<Set> {
        let (above, below) = (self.at_most(least, number)?, self.at_most(number, most)?);
        self.and(above, below)
    }

    pub(crate) fn equal(&mut self, a: &Linear, b: &Linear) -> Step<Set> {
        self.between(b, a, b)
    }

    /// `set`, with `number` in the place of `track`. The number does not have that track.
    pub(crate) fn substitute(&mut self, set: Set, track: Track, number: &Linear) -> Step<Set> {
        let equal = self.equal(&track.into(), number)?;
        self.exists(track.bit(), set, equal)
    }

    /// Where at most `count` digits of `track` are 1.
    pub(crate) fn has_few_ones(&mut self, track: Track, count: usize) -> Step<Set> {
        let ones = self.digits(track).into_iter().map(|digit| (digit.variable, IBig::ONE));
        Ok(self.diagrams.at_most(ones.collect(), count.into())?)
    }

    /// Where each digit of the last of these `tracks` is what `operation` makes of those of the
    /// other two. They have one layout.
    pub(crate) fn digitwise(
        &mut self,
        operation: fn(bool, bool) -> bool,
        tracks: [Track; 3],
    ) -> Step<Set> {
        if tracks[0].layout != Layout::Small {
            self.insist_on(Radices::Binary)?;
        }
        let [a, b, c] = tracks.map(|track| self.digits(track));
        let mut below = Set::ALL;
        for ((a, b), c) in a.into_iter().zip(b).zip(c) {
            let (a, b, c) = (self.is_one(a)?, self.is_one(b)?, self.is_one(c)?);
            let is = [self.without(below, c)?, self.and(c, below)?];
            let result = |a: bool, b: bool| is[usize::from(operation(a, b))];
            let low = self.choose(b, result(false, true), result(false, false))?;
            let high = self.choose(b, result(true, true), result(true, false))?;
            below = self.choose(a, high, low)?;
        }
        Ok(below)
    }

    /// The first point of `set` in the order of the digits. If that has one track, it is its least.
    pub(crate) fn first(&self, mut set: Set) -> Option<Assignment> {
        let mut ones = Vec::new();
        while let Some(root) = self.diagrams.root(set) {
            let is_one = root.branches[0].is_empty();
            ones.extend(is_one.then_some(root.variable));
            set = root.branches[usize::from(is_one)];
        }
        (!set.is_empty()).then_some(Assignment(ones))
    }

    /// What `number` is at `point`.
    pub(crate) fn value(&self, number: &Linear, Assignment(ones): &Assignment) -> IBig {
        let weights = self.weights(number);
        &number.constant + ones.iter().filter_map(|one| weights.get(one)).sum::<IBig>()
    }

    /// The point of `set` in which each of the `tracks` in turn is greatest, unless it is empty.
    pub(crate) fn last(&mut self, mut set: Set, tracks: &[Track]) -> Step<Option<Assignment>> {
        for &track in tracks {
            for digit in self.digits(track).into_iter().rev() {
                let is_one = self.is_one(digit)?;
                set = Some(self.and(set, is_one)?).filter(|part| !part.is_empty()).unwrap_or(set);
            }
        }
        Ok(self.first(set))
    }

    /// The least value of `track` in `set`, unless that is empty.
    pub(crate) fn least(&mut self, set: Set, track: Track) -> Step<Option<IBig>> {
        let valid = self.valid(track)?;
        let own = self.exists(!track.bit(), set, valid)?;
        Ok(self.first(own).map(|point| self.value(&track.into(), &point)))
    }
}

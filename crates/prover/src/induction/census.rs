//! Counting the positions of a box, from claims that are known to hold.

use std::ops::RangeInclusive;

use dashu_int::IBig;
use outplay_base::Error;
use outplay_notation::ir::{Expr, Slot};
use outplay_notation::{Nested, Node, Rules, Value};
use outplay_search::Outcome;

use super::{Attempt, FIRST_FREE, Prover};
use crate::arithmetic::{Linear, Set, Track, tracks_from};
use crate::histogram::Histograms;
use crate::translate::{Atom, Context, Frame, Term};
use crate::{Claim, Quantity, Spectrum, Step, Stop};

/// An expression of the variables of a box.
pub struct Phrase<'a> {
    /// The definitions that it may use.
    pub rules: &'a Rules,
    /// The expression.
    pub expr: &'a Expr,
    /// The names of its slots.
    pub slots: &'a [String],
    /// Each slot that is a variable, with its axis.
    pub axes: Vec<(Slot, usize)>,
}

/// What is to be counted.
pub struct Question<'a> {
    /// The values of each variable.
    pub ranges: &'a [RangeInclusive<u64>],
    /// The position.
    pub position: Phrase<'a>,
    /// Where the points count, if not everywhere.
    pub condition: Option<Phrase<'a>>,
    /// What each adds, if not 1.
    pub summand: Option<Phrase<'a>>,
    /// Whether Grundy values are to be counted, and not outcomes.
    pub wants_values: bool,
}

/// What came of a count.
pub enum Census {
    /// The total for each outcome that occurs.
    Outcomes(Vec<(Outcome, IBig)>),
    /// The transform of how many positions have each value.
    Values(Spectrum),
    /// A claim is needed of this position, and of one for each of so many points.
    Uncovered(Vec<Node>, IBig),
    /// At this point the position has a negative argument.
    Mistake(Vec<u64>),
    /// Nothing was counted, for this reason.
    Undecided(&'static str),
}

impl Prover {
    /// Answers `question` from `claims`, which are taken to hold.
    pub fn count(&self, claims: &[Claim], question: &Question<'_>) -> Result<Census, Error> {
        let census = self.attempt(claims, u64::BITS, |mut attempt| attempt.census(question));
        census.or_else(|stop| stop.reason().map(Census::Undecided))
    }
}

impl Phrase<'_> {
    fn frame(&self, tracks: &[Track]) -> Frame<'_> {
        let frame = Frame::new(self.rules, self.expr, self.slots);
        self.axes
            .iter()
            .fold(frame, |frame, &(slot, axis)| frame.with(slot, Atom::Number(tracks[axis].into())))
    }
}

impl Attempt {
    fn census(&mut self, question: &Question<'_>) -> Step<Census> {
        if !self.translator.space.plan.wide.is_empty() {
            return Err(Stop::Outside("an argument may be past 64 bits"));
        }
        let free = FIRST_FREE + question.ranges.len() as u32;
        let (tracks, mut points) =
            (Vec::from_iter((FIRST_FREE..free).map(Track::whole)), Context { set: Set::ALL, free });
        self.add_families()?;
        for (&track, range) in tracks.iter().zip(question.ranges) {
            let [first, last] = [*range.start(), *range.end()].map(Linear::number);
            let (inside, valid) =
                (self.space().between(&first, &track.into(), &last)?, self.space().valid(track)?);
            let inside = self.space().and(inside, valid)?;
            points.set = self.space().and(points.set, inside)?;
        }
        if let Some(condition) = &question.condition {
            points.set =
                self.translator.holds(condition.expr, &condition.frame(&tracks), points)?;
        }
        let (mut cases, mut rest) = (Vec::new(), points.set);
        for (case, terms) in self.translator.games(
            question.position.expr,
            &question.position.frame(&tracks),
            points,
        )? {
            let own = self.space().hide(tracks_from(free), case.set)?;
            rest = self.space().without(rest, own)?;
            match (self.parts(&terms, terms.len(), case), self.gap.take()) {
                (Err(Stop::Uncovered(_) | Stop::Outside(_)), Some((terms, set))) => {
                    return self.gap_at(&terms, set, &tracks);
                }
                (parts, _) => cases.extend(parts?),
            }
        }
        if let Some(point) = self.space().first(rest) {
            let value =
                |&track: &Track| u64::try_from(self.translator.space.value(&track.into(), &point));
            return Ok(Census::Mistake(tracks.iter().flat_map(value).collect()));
        }
        self.add_relations()?;
        let ([_, value, _], mut valued) = (self.value_tracks(), Set::EMPTY);
        for (case, parts) in cases {
            let own = self.valued(&parts, case.set)?;
            let own = self.space().hide(tracks_from(free), own)?;
            self.space().include(&mut valued, own)?;
        }
        if !question.wants_values {
            return self.by_outcome(question, valued, &tracks, points).map(Census::Outcomes);
        }
        let mut histograms = Histograms::new(&self.prover.budget);
        let (histogram, bits) = self.space().histogram(valued, &tracks, value, &mut histograms)?;
        let positions = self.space().sum(points.set, &tracks, &Linear::number(1))?;
        Ok(Census::Values(histograms.spectrum(histogram, bits, positions)?))
    }

    /// The totals of the `points`, of which the set `valued` has the values.
    fn by_outcome(
        &mut self,
        question: &Question<'_>,
        valued: Set,
        tracks: &[Track],
        points: Context,
    ) -> Step<Vec<(Outcome, IBig)>> {
        let summands = match &question.summand {
            Some(summand) => {
                self.translator.numbers(summand.expr, &summand.frame(tracks), points)?
            }
            None => vec![(points, Linear::number(1))],
        };
        let outcomes: &[Outcome] = match self.prover.quantity {
            Quantity::Outcome => &[Outcome::P, Outcome::L, Outcome::R, Outcome::N],
            _ => &[Outcome::P, Outcome::N],
        };
        let ([_, value, _], mut rest, mut totals) = (self.value_tracks(), points.set, Vec::new());
        let space = self.space();
        for (code, &outcome) in outcomes.iter().enumerate() {
            let is_code = space.equal(&value.into(), &Linear::number(code))?;
            let set = if outcome == Outcome::N {
                rest
            } else {
                space.exists(value.bit(), valued, is_code)?
            };
            rest = space.without(rest, set)?;
            let mut total = IBig::ZERO;
            for (case, summand) in &summands {
                let own = space.and(set, case.set)?;
                total += space.sum(own, tracks, summand)?;
            }
            totals.extend((!set.is_empty()).then_some((outcome, total)));
        }
        Ok(totals)
    }

    /// The greatest of the positions that the `terms` are in `set`, of which nothing is claimed.
    fn gap_at(&mut self, terms: &[Term], set: Set, tracks: &[Track]) -> Step<Census> {
        let (space, unwritten) = (self.space(), || Stop::Outside("a position cannot be written"));
        let point = space.last(set, tracks)?.ok_or_else(unwritten)?;
        let value = |atom: &Atom| match atom {
            Atom::Number(number) => space.value(number, &point).try_into().ok().map(Value::Int),
            _ => atom.value(),
        };
        let node = |term: &Term| {
            let Term::Call(id, atoms) = term else { return None };
            Some(Node::Call(
                *id,
                Nested::new(atoms.iter().map(value).collect::<Option<Vec<_>>>()?).ok()?,
            ))
        };
        let nodes = terms.iter().map(node).collect::<Option<_>>().ok_or_else(unwritten)?;
        Ok(Census::Uncovered(nodes, space.sum(set, tracks, &Linear::number(1))?))
    }
}

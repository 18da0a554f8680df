//! Proofs for games whose options are a sliding window of the numbers below the position.
//!
//! Let the options of n be all numbers from s(n) to n - 1, where s(n) is s(n - 1) or one more. The
//! values from s(n) to n are then those from 0 to n - s(n), each once. So g(n) is n - s(n) where the
//! start stays, and g(s(n) - 1) where it moves on. Such a recurrence shifts the digits of n by an
//! amount that varies, and has no small diagram.

use super::moves::Part;
use super::{ARGUMENTS, Attempt, FIRST_FREE, POSITION, SCRATCH};
use crate::arithmetic::{Linear, Set, Track, tracks_from};
use crate::{Formula, Quantity, Step};

/// The most positions at which a recurrence may give a constant in place of the theorem's form.
const MOST_LISTED: usize = 400;

impl Attempt {
    /// `set`, with one less in the place of `track`.
    fn before(&mut self, set: Set, track: Track) -> Step<Set> {
        let moved = self.space().substitute(set, track, &SCRATCH.into())?;
        self.space().substitute(moved, SCRATCH, &Linear::from(track).plus(-1))
    }

    /// Whether the one claim is a recurrence that this theorem proves.
    pub(super) fn is_window(&mut self) -> Step<bool> {
        let ([claim], [family]) = (&self.claims[..], &self.families[..]) else { return Ok(false) };
        let Formula::Recurrence(branches) = claim.formula.clone() else { return Ok(false) };
        let (n, start, domain) =
            (Linear::from(POSITION[0]), Linear::from(ARGUMENTS[0]), family.domain);
        let is_plain = claim.exceptions.is_empty() && self.translator.lemmas.is_empty();
        if self.prover.quantity != Quantity::Grundy || family.position != [n.clone()] || !is_plain {
            return Ok(false);
        }
        let Some(starts) = self.window_starts()? else { return Ok(false) };
        let earlier = self.before(starts, POSITION[0])?;
        let both_earlier = self.before(earlier, ARGUMENTS[0])?;
        let space = self.space();
        let is_first = space.equal(&n, &Linear::default())?;
        let stays = space.or(earlier, is_first)?;
        let (stays, moves_on) = (space.and(starts, stays)?, space.and(starts, both_earlier)?);
        let regular = space.or(stays, moves_on)?;
        if space.hide(ARGUMENTS[0].bit(), regular)? != domain
            || !space.is_within(is_first, domain)?
        {
            return Ok(false);
        }

        let (mut rest, numbers) = (starts, [n.clone()]);
        for branch in &branches {
            let own = self.where_is(&branch.condition, &numbers, rest, None)?;
            rest = self.space().without(rest, own)?;
            let (form, wanted) = if branch.factor == 0 {
                (stays, &n - &start)
            } else {
                (moves_on, Linear::default())
            };
            let suited = self.space().and(own, form)?;
            let mut right = self.where_is(&branch.rest, &numbers, suited, Some(&wanted))?;
            if branch.factor != 0 {
                right = self.where_is(&branch.smaller, &numbers, right, Some(&start.plus(-1)))?;
            }
            let mut others = self.space().without(own, right)?;
            for _ in 0..MOST_LISTED {
                let Some(point) = self.space().first(others).filter(|_| branch.factor == 0) else {
                    break;
                };
                let at = Linear::number(self.space().value(&n, &point));
                let Some(value) = self.window_value(at.clone(), starts, stays)? else { break };
                let here = self.space().equal(&n, &at)?;
                if self.where_is(&branch.rest, &numbers, here, Some(&value))?.is_empty() {
                    break;
                }
                others = self.space().without(others, here)?;
            }
            if !others.is_empty() || !matches!(branch.factor, 0 | 1) {
                return Ok(false);
            }
        }
        Ok(rest.is_empty())
    }

    /// The relation between each position and the start of its window, if its options are one.
    fn window_starts(&mut self) -> Step<Option<Set>> {
        let (n, option, domain) =
            (Linear::from(POSITION[0]), Linear::from(ARGUMENTS[0]), self.families[0].domain);
        let mut options = Set::EMPTY;
        for moves in self.families[0].may.clone() {
            let [Part::At(_, numbers)] = &moves.parts[..] else { return Ok(None) };
            let equal = self.space().equal(&option, &numbers[0])?;
            let own = self.space().exists(tracks_from(FIRST_FREE), moves.context.set, equal)?;
            self.space().include(&mut options, own)?;
        }
        let space = self.space();
        let (smaller, itself) = (space.less(&option, &n)?, space.equal(&option, &n)?);
        let itself = space.and(itself, domain)?;
        let window = space.or(options, itself)?;
        let (after_option, after_any) =
            (self.before(options, ARGUMENTS[0])?, self.before(window, ARGUMENTS[0])?);
        let space = self.space();
        let is_window =
            space.is_within(options, smaller)? && space.is_within(after_option, window)?;
        is_window.then(|| space.without(window, after_any)).transpose()
    }

    /// The value of the position `at` by the theorem, unless that is far to follow.
    fn window_value(&mut self, mut at: Linear, starts: Set, stays: Set) -> Step<Option<Linear>> {
        let space = self.space();
        for _ in 0..MOST_LISTED {
            let own = space.substitute(starts, POSITION[0], &at)?;
            let Some(start) = space.least(own, ARGUMENTS[0])? else { break };
            if !space.substitute(stays, POSITION[0], &at)?.is_empty() {
                return Ok(Some(at.plus(-start)));
            }
            at = Linear::number(start - 1);
        }
        Ok(None)
    }
}

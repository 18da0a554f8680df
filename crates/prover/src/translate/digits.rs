//! The functions that read the digits of a number.

use outplay_notation::ir::Function;

use super::{Atom, Cases, Context, NOT_LINEAR, Translator};
use crate::arithmetic::{Layout, Linear, Radices, Set, convergents, tracks_from};
use crate::{Automaton, Numeration, Step, Stop};

/// The greatest base whose digits get rows of their own.
const GREATEST_BASE: u128 = 36;

/// The number that `base` is, if it is a usual one.
fn usual(base: &Atom) -> Option<u128> {
    u128::try_from(base.number().ok()?.constant()?)
        .ok()
        .filter(|base| (2..=GREATEST_BASE).contains(base))
}

impl Translator {
    /// Has numbers written in `base`, unless something needs other digits. A function that divides
    /// by it again and again then only reads them.
    pub(super) fn prefer_base(&mut self, base: &Atom) -> Step<()> {
        match (usual(base), &self.space.plan.radices) {
            (Some(base), Radices::Moduli(_)) => self.space.insist_on(Radices::of_base(base)),
            _ => Ok(()),
        }
    }

    /// The cases of the digits of `number` in `base`, the highest first.
    pub(super) fn digits_in(
        &mut self,
        number: &Linear,
        base: &Atom,
        context: Context,
    ) -> Step<Cases<Vec<Atom>>> {
        let base = usual(base).ok_or(NOT_LINEAR)?;
        self.space.insist_on(Radices::of_base(base))?;
        let (mut rest, mut track) = match number.track() {
            Some(track) if self.space.higher_digits(track, base).is_some() => (context, track),
            _ => self.stored(number, context)?,
        };
        let (mut digits, mut cases) = (Vec::new(), Vec::new());
        while !rest.set.is_empty() {
            // No number has a digit where the place values end.
            let higher = self.space.higher_digits(track, base);
            let above = higher.map_or_else(Linear::default, Linear::from);
            digits.insert(0, Atom::Number(&Linear::from(track) - &above.times(base)));
            let is_last = self.space.less(&track.into(), &Linear::number(base))?;
            cases.extend(self.within(rest, is_last)?.map(|case| (case, digits.clone())));
            rest.set = self.space.without(rest.set, is_last)?;
            track = higher.or(rest.set.is_empty().then_some(track)).ok_or(NOT_LINEAR)?;
        }
        Ok(cases)
    }

    pub(super) fn of_digits(
        &mut self,
        function: Function,
        number: &Linear,
        context: Context,
    ) -> Step<Cases<Linear>> {
        let is_zeckendorf = function == Function::LeastFibonacci;
        self.space.insist_on(Radices::of(if is_zeckendorf {
            Numeration::Zeckendorf
        } else {
            Numeration::Binary
        }))?;
        let (mut context, track) = self.stored(number, context)?;
        let mut digits = Vec::from_iter(self.space.digits(track).into_iter().zip(0u128..));
        // Each value is taken where no earlier one is.
        let mut values = Vec::new();
        if function == Function::Popcount {
            for count in 0..=digits.len() {
                values.push((self.space.has_few_ones(track, count)?, count as u128));
            }
        } else {
            if function == Function::BitLength {
                digits.reverse();
            }
            for (digit, rank) in digits {
                let value = match function {
                    Function::BitLength => rank + 1,
                    Function::TrailingZeros => rank,
                    _ => digit.place,
                };
                values.push((self.space.is_one(digit)?, value));
            }
            values.push((Set::ALL, 0));
        }
        if is_zeckendorf || function == Function::LowestBit {
            let (result, mut relation) = (context.track(Layout::WHOLE)?, Set::EMPTY);
            for (holds, value) in values.into_iter().rev() {
                let equal = self.space.equal(&result.into(), &Linear::number(value))?;
                relation = self.space.choose(holds, equal, relation)?;
            }
            return Ok(vec![(context.on(self.space.and(context.set, relation)?), result.into())]);
        }
        let mut cases = Vec::new();
        for (holds, value) in values {
            cases.extend(self.within(context, holds)?.map(|case| (case, Linear::number(value))));
            context.set = self.space.without(context.set, holds)?;
        }
        Ok(cases)
    }

    /// `number` times the irrational (p + √d) / q, rounded down. A convergent gives the same for
    /// each factor below its denominator, since no simpler fraction lies between the two.
    pub(super) fn beatty(
        &mut self,
        number: &Linear,
        surd: [i128; 3],
        mut context: Context,
    ) -> Step<Cases<Linear>> {
        let unusual = || Stop::Outside("an irrational factor is unusual");
        self.space.insist_on(Radices::of_surd(surd).ok_or_else(unusual)?)?;
        let end = self.space.plan.end();
        let close = convergents(surd).into_iter().flatten().find(|&(_, below)| below > 2 * end);
        let (above, below) = close.ok_or_else(unusual)?;
        let usual = self.space.between(&Linear::default(), number, &Linear::number(end))?;
        self.space.require(
            context.set,
            usual,
            "an irrational factor meets a negative or huge number",
        )?;
        let result = context.track(Layout::WHOLE)?;
        let least = Linear::from(result).times(below);
        let relation = self.space.between(&least, &number.times(above), &least.plus(below - 1))?;
        Ok(vec![(self.defined(result, relation, context)?.ok_or_else(unusual)?, result.into())])
    }

    /// The cases of what `automaton` makes of these `numbers`. It has none where it has no value.
    pub(crate) fn run(
        &mut self,
        automaton: &Automaton,
        numbers: &[Linear],
        mut context: Context,
    ) -> Step<Cases<Linear>> {
        self.space.insist_on(Radices::of(automaton.numeration))?;
        let (first_free, mut digits) = (context.free, Vec::new());
        for number in numbers {
            let (case, track) = self.stored(number, context)?;
            digits.push(self.space.digits(track));
            context = case;
        }
        // For each state, the lower digits that lead to it; and those that do so by their last 1.
        let mut reached = vec![Set::EMPTY; automaton.outputs.len()];
        reached[0] = Set::ALL;
        let mut ended = reached.clone();
        for row in 0..digits[0].len() {
            let [before, ended_before] = [&mut reached, &mut ended]
                .map(|sets| std::mem::replace(sets, vec![Set::EMPTY; automaton.outputs.len()]));
            for letter in 0..1 << digits.len() {
                let mut is_letter = Set::ALL;
                for (bit, own) in digits.iter().enumerate() {
                    let is_one = self.space.is_one(own[row])?;
                    is_letter = if letter >> bit & 1 == 1 {
                        self.space.and(is_letter, is_one)?
                    } else {
                        self.space.without(is_letter, is_one)?
                    };
                }
                for (state, (&lower, &ended_lower)) in before.iter().zip(&ended_before).enumerate()
                {
                    let (next, set) = (
                        automaton.next[state << digits.len() | letter],
                        self.space.and(is_letter, lower)?,
                    );
                    self.space.include(&mut reached[next], set)?;
                    let (last, set) = if letter == 0 {
                        (state, self.space.and(is_letter, ended_lower)?)
                    } else {
                        (next, set)
                    };
                    self.space.include(&mut ended[last], set)?;
                }
            }
        }
        let mut cases = Vec::new();
        for (set, output) in ended.into_iter().zip(&automaton.outputs) {
            let set = self.space.exists(tracks_from(first_free), context.set, set)?;
            cases.extend(
                output.map(|value| (Context { set, free: first_free }, Linear::number(value))),
            );
        }
        Ok(cases)
    }
}

//! What compiled code works on, and the functions that it calls for all but the simplest steps.

use outplay_base::Steps;
use outplay_search::mex;
use outplay_values::nim_product;

use super::counts::Counts;
use super::types::Type;
use crate::interpret::arithmetic::{apply, gcd};
use crate::interpret::{arithmetic_steps, primes};
use crate::ir::{Function, Operator};
use crate::value::Value;

/// The words of the arena. Only those that are used take memory.
pub(super) const ARENA: usize = 1 << 22;

/// What a helper gives where the interpreter has to take over.
pub(super) const FAILED: i64 = i64::MIN;

/// So many steps of helpers bring the next look at the limits nearer by one turn.
const STEPS_PER_FUEL: Steps = 16;

/// Compiled code reads and writes the words at the start.
#[repr(C)]
pub(crate) struct Machine {
    /// The first free word of the arena.
    pub(crate) top: i64,
    /// The turns of loops that are left before the limits are looked at.
    pub(crate) fuel: i64,
    /// The longest range of options so far.
    pub(crate) longest: i64,
    /// Lists, each as its length and then its items. It never moves.
    pub(crate) arena: Box<[i64]>,
    pub(super) counts: Counts,
    /// The steps that helpers have taken, and that are yet to be counted against the budget.
    pub(crate) helper_steps: Steps,
}

/// A step that compiled code leaves to [`helper`].
#[derive(Clone, Copy)]
#[repr(i64)]
pub(super) enum Helper {
    Power,
    Gcd,
    Isqrt,
    IsPrime,
    NimProduct,
    Divisors,
    Range,
    Slice,
    Concatenate,
    Compare,
    Contains,
    Sorted,
    Reversed,
    Set,
    Mex,
}

impl Machine {
    pub(crate) fn new() -> Self {
        Self {
            top: 0,
            fuel: 0,
            longest: 0,
            arena: vec![0; ARENA].into(),
            counts: Counts::default(),
            helper_steps: 0,
        }
    }

    /// The items of the list at `place`.
    pub(crate) fn list(&self, place: i64) -> &[i64] {
        &self.arena[place as usize + 1..][..self.arena[place as usize] as usize]
    }

    /// Makes room for a list, and gives its place.
    fn allocate(&mut self, length: usize) -> Option<i64> {
        let place = self.top;
        self.top =
            Some(length).filter(|&length| length < ARENA - place as usize)? as i64 + 1 + place;
        self.arena[place as usize] = length as i64;
        self.helper_steps += length as Steps / 2;
        Some(place)
    }

    /// Makes a list, and gives its place.
    pub(crate) fn store(&mut self, items: impl ExactSizeIterator<Item = i64>) -> Option<i64> {
        let place = self.allocate(items.len())?;
        self.arena[place as usize + 1..]
            .iter_mut()
            .zip(items)
            .for_each(|(word, item)| *word = item);
        Some(place)
    }

    /// A new list of these stretches of the arena, after `change` has been at its items.
    fn copy<const N: usize>(
        &mut self,
        parts: [std::ops::Range<usize>; N],
        change: impl FnOnce(&mut [i64]) -> Option<()>,
    ) -> Option<i64> {
        let place = self.allocate(parts.iter().map(ExactSizeIterator::len).sum())?;
        let mut end = place as usize + 1;
        for part in parts {
            self.arena.copy_within(part.clone(), end);
            end += part.len();
        }
        change(&mut self.arena[place as usize + 1..end]).map(|()| place)
    }

    fn stretch(&self, place: i64) -> std::ops::Range<usize> {
        place as usize + 1..place as usize + 1 + self.list(place).len()
    }

    /// `value` as a word of type `of`, if it is one.
    pub(crate) fn word(&mut self, value: &Value, of: Type) -> Option<i64> {
        match (value, of) {
            (Value::Int(number), Type::INT) => i64::try_from(*number).ok(),
            (Value::Char(only), Type::CHAR) => Some(u32::from(*only).into()),
            (_, Type::TEXT) => self.store(value.chars()?.iter().map(|&c| u32::from(c).into())),
            (Value::List(items), _) => {
                let item = of.item()?;
                let words: Vec<i64> =
                    items.iter().map(|value| self.word(value, item)).collect::<Option<_>>()?;
                self.store(words.into_iter())
            }
            _ => None,
        }
    }

    /// The steps of a helper that grow with its operands, apart from making a list.
    fn steps(&self, step: Helper, a: i64, b: i64) -> Steps {
        let length = |list: i64| self.list(list).len() as Steps;
        match step {
            Helper::Gcd => arithmetic_steps(Function::Gcd, a.min(b).into()),
            Helper::IsPrime => arithmetic_steps(Function::IsPrime, a.into()),
            Helper::NimProduct => arithmetic_steps(Function::NimProduct, a.into()),
            Helper::Divisors => arithmetic_steps(Function::Divisors, a.into()),
            Helper::Compare => length(a).min(length(b)) / 4,
            Helper::Contains => length(b) / 4,
            Helper::Sorted | Helper::Mex => 2 * length(a),
            _ => 0,
        }
    }

    fn help(&mut self, step: Helper, a: i64, b: i64, c: i64) -> Option<i64> {
        let natural = |word: i64| u64::try_from(word).ok();
        let keep = |_: &mut [i64]| Some(());
        match step {
            Helper::Power => apply(Operator::Power, a.into(), b.into()).ok()?.try_into().ok(),
            Helper::Gcd => gcd(a.unsigned_abs().into(), b.unsigned_abs().into()).try_into().ok(),
            Helper::Isqrt => a.checked_isqrt(),
            Helper::IsPrime => Some(natural(a).is_some_and(primes::is_prime).into()),
            Helper::NimProduct => nim_product(natural(a)?, natural(b)?).try_into().ok(),
            Helper::Divisors => {
                self.store(primes::divisors(natural(a)?).into_iter().map(|divisor| divisor as i64))
            }
            Helper::Range => {
                self.store((0..b.checked_sub(a)?.max(0) as usize).map(|i| a + i as i64))
            }
            Helper::Slice => {
                let all = self.stretch(a);
                let [from, to] = [natural(b)?, natural(c)?]
                    .map(|bound| all.start + all.len().min(bound as usize));
                let slice = from..to.max(from);
                self.copy([slice], keep)
            }
            Helper::Concatenate => self.copy([self.stretch(a), self.stretch(b)], keep),
            Helper::Compare => Some(self.list(a).cmp(self.list(b)) as i64),
            Helper::Contains => Some(self.list(b).contains(&a).into()),
            Helper::Sorted => self.copy([self.stretch(a)], |items| {
                items.sort_unstable();
                Some(())
            }),
            Helper::Reversed => self.copy([self.stretch(a)], |items| {
                items.reverse();
                Some(())
            }),
            Helper::Set => self
                .copy([self.stretch(a)], |items| items.get_mut(b as usize).map(|item| *item = c)),
            Helper::Mex => {
                Some(mex(&Vec::from_iter(self.list(a).iter().map(|&item| item as u64))) as i64)
            }
        }
    }
}

/// Takes one `step` for compiled code.
pub(super) extern "C" fn helper(
    machine: &mut Machine,
    step: Helper,
    a: i64,
    b: i64,
    c: i64,
) -> i64 {
    let before = machine.helper_steps;
    machine.helper_steps += machine.steps(step, a, b);
    let word = machine.help(step, a, b, c).unwrap_or(FAILED);
    machine.fuel -= ((machine.helper_steps - before) / STEPS_PER_FUEL) as i64;
    word
}

//! What is known of a word at one place in the code: its kinds, and its bounds if it is a number.

use outplay_bytecode::{Binary, Label, Operand, Register, Test};
use outplay_notation::Interval;

use super::Lowerer;
use crate::word::{CHAR_BITS, LEAST_NUMBER, LENGTH_SHIFT, Signal, Tag, Word, is_char};

/// A set of kinds.
pub(super) type Kinds = u8;

pub(super) const NUMBER: Kinds = 1;
pub(super) const LIST: Kinds = 2;
pub(super) const CHAR: Kinds = 4;
/// Strings of any length.
pub(super) const TEXT: Kinds = CHAR | 8;
pub(super) const GAME: Kinds = 16;
pub(super) const OPAQUE: Kinds = 32;
pub(super) const ANY: Kinds = 63;

/// The numbers that are words.
pub(super) const NUMBERS_LOW: i128 = LEAST_NUMBER as i128;
pub(super) const NUMBERS_HIGH: i128 = i64::MAX as i128;
pub(super) const NUMBERS: Interval = (NUMBERS_LOW, NUMBERS_HIGH);
pub(super) const NATURALS: Interval = (0, NUMBERS_HIGH);

#[derive(Clone, Copy)]
pub(super) struct Known {
    pub(super) kinds: Kinds,
    pub(super) bounds: Interval,
}

impl Known {
    pub(super) const TRUTH: Self = Self::number((0, 1));

    pub(super) const fn of(kinds: Kinds) -> Self {
        Self { kinds, bounds: NUMBERS }
    }

    pub(super) const fn number(bounds: Interval) -> Self {
        Self { kinds: NUMBER, bounds }
    }

    pub(super) fn word(word: Word) -> Self {
        Self::of(match Tag::of(word) {
            None => return Self::number((word.into(), word.into())),
            Some(Tag::Text) if is_char(word) => CHAR,
            Some(Tag::Text) => TEXT ^ CHAR,
            Some(Tag::List) => LIST,
            Some(Tag::Game) => GAME,
            Some(Tag::Opaque) => OPAQUE,
        })
    }

    /// What is known of a word that is one of two.
    pub(super) fn or(self, other: Self) -> Self {
        let bounds = match (self.kinds & NUMBER, other.kinds & NUMBER) {
            (0, _) => other.bounds,
            (_, 0) => self.bounds,
            _ => (self.bounds.0.min(other.bounds.0), self.bounds.1.max(other.bounds.1)),
        };
        Self { kinds: self.kinds | other.kinds, bounds }
    }

    /// What is known of a word that is both. If none can be, the code is never run.
    fn and(self, other: Self) -> Self {
        let low = self.bounds.0.max(other.bounds.0).min(NUMBERS_HIGH);
        Self {
            kinds: self.kinds & other.kinds,
            bounds: (low, self.bounds.1.min(other.bounds.1).max(low)),
        }
    }
}

/// What is known of each register, with what was known before each change.
#[derive(Default)]
pub(super) struct Knowledge {
    registers: Vec<Known>,
    changes: Vec<(usize, Known)>,
}

/// Whether `test` holds of all numbers in these bounds, or of none.
fn decided(test: Test, a: Interval, b: Interval) -> Option<bool> {
    match test {
        Test::Less if a.1 < b.0 || a.0 >= b.1 => Some(a.1 < b.0),
        Test::Equal if a.1 < b.0 || b.1 < a.0 => Some(false),
        Test::Below if a.0 >= 0 && b.0 >= 0 => decided(Test::Less, a, b),
        Test::Greater => decided(Test::Less, b, a),
        Test::Unequal | Test::AtMost | Test::AtLeast | Test::NotBelow => {
            decided(!test, a, b).map(|holds| !holds)
        }
        _ => None,
    }
}

/// The bounds of two numbers of which `test` holds.
fn narrowed(test: Test, a: Interval, b: Interval) -> [Interval; 2] {
    match test {
        Test::Less => [(a.0, b.1 - 1), (a.0 + 1, b.1)],
        Test::AtMost => [(a.0, b.1), (a.0, b.1)],
        Test::Equal => [b, a],
        Test::Unequal if b == (a.0, a.0) => [(a.0 + 1, a.1), b],
        Test::Below if b.0 >= 0 => [(0, b.1 - 1), b],
        Test::Greater | Test::AtLeast => {
            let mirrored = if test == Test::Greater { Test::Less } else { Test::AtMost };
            let [b, a] = narrowed(mirrored, b, a);
            [a, b]
        }
        _ => [a, b],
    }
}

impl Lowerer<'_> {
    pub(super) fn known(&self, word: Operand) -> Known {
        match word {
            Operand::Constant(word) => Known::word(word),
            Operand::Register(Register(register)) => {
                self.knowledge.registers.get(register as usize).copied().unwrap_or(Known::of(ANY))
            }
        }
    }

    pub(super) fn bounds(&self, number: Operand) -> Interval {
        self.known(number).bounds
    }

    /// Whether `word` is surely of one of these `kinds`.
    pub(super) fn is(&self, word: Operand, kinds: Kinds) -> bool {
        self.known(word).kinds & !kinds == 0
    }

    pub(super) fn may_be(&self, word: Operand, kinds: Kinds) -> bool {
        self.known(word).kinds & kinds != 0
    }

    /// `word`, of which this is `known` too from here on.
    pub(super) fn learn(&mut self, word: Operand, known: Known) -> Operand {
        let (Operand::Register(Register(register)), before) = (word, self.known(word)) else {
            return word;
        };
        let (Knowledge { registers, changes }, now) = (&mut self.knowledge, before.and(known));
        registers.resize(registers.len().max(register as usize + 1), Known::of(ANY));
        registers[register as usize] = now;
        changes.push((register as usize, before));
        let is_constant = now.kinds == NUMBER && now.bounds.0 == now.bounds.1;
        if is_constant { (now.bounds.0 as i64).into() } else { word }
    }

    /// `number`, which is from `low` to `high`.
    pub(super) fn within(
        &mut self,
        number: Operand,
        low: impl Into<i128>,
        high: impl Into<i128>,
    ) -> Operand {
        self.learn(number, Known::number((low.into(), high.into())))
    }

    /// Writes code that may be skipped. What it learns does not hold after it.
    pub(super) fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.knowledge.changes.len();
        let written = write(self);
        let Knowledge { registers, changes } = &mut self.knowledge;
        changes.drain(before..).rev().for_each(|(register, known)| registers[register] = known);
        written
    }

    /// Goes to `label` if `test` holds of two numbers.
    pub(super) fn jump_if(&mut self, test: Test, a: Operand, b: impl Into<Operand>, label: Label) {
        let b = b.into();
        let [of_a, of_b] = [a, b].map(|number| self.bounds(number));
        match decided(test, of_a, of_b) {
            Some(true) => self.b.jump(label),
            Some(false) => {}
            None => {
                self.b.branch(test, a, b, label);
                for (number, bounds) in [a, b].into_iter().zip(narrowed(!test, of_a, of_b)) {
                    self.learn(number, Known::number(bounds));
                }
            }
        }
    }

    pub(super) fn fail_if(&mut self, test: Test, a: Operand, b: impl Into<Operand>) {
        let failed = self.exit(Signal::Failed);
        self.jump_if(test, a, b, failed);
    }

    /// `word`, after going to `otherwise` unless it is of these `kinds`: a number, a character, or
    /// those of some neighbouring tags.
    pub(super) fn require(&mut self, word: Operand, kinds: Kinds, otherwise: Label) -> Operand {
        if !self.may_be(word, kinds) {
            self.b.jump(otherwise);
        } else if self.is(word, kinds) {
            return word;
        } else if kinds == NUMBER {
            self.b.branch(Test::Less, word, LEAST_NUMBER, otherwise);
        } else if kinds == CHAR {
            let bits = self.b.binary(Binary::ShiftRight, word, i64::from(LENGTH_SHIFT));
            self.b.branch(Test::Unequal, bits, CHAR_BITS, otherwise);
        } else {
            let tags = [(LIST, Tag::List), (TEXT, Tag::Text), (GAME, Tag::Game)];
            let tags = Vec::from_iter(tags.into_iter().filter(|(kind, _)| kinds & kind != 0));
            let offset = self.b.binary(Binary::Subtract, word, tags[0].1.word(0, 0));
            let span = (tags.len() as i64) << crate::word::TAG_SHIFT;
            self.b.branch(Test::NotBelow, offset, span, otherwise);
        }
        self.learn(word, Known::of(kinds))
    }

    /// `word`, checked to be of one of these `kinds`. The code gives up if it is not.
    pub(super) fn expect(&mut self, word: Operand, kinds: Kinds) -> Operand {
        let failed = self.exit(Signal::Failed);
        self.require(word, kinds, failed)
    }
}

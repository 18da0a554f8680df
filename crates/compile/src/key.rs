//! A position in 16 bytes, which tell much about it without a look at the heap.

use std::hash::{Hash, Hasher};

use outplay_notation::Rules;
use outplay_notation::ir::Id;
use outplay_search::{EITHER, Fate, Player, Traits};

use crate::word::Word;

/// One part of a position. Equal parts have equal keys.
// The alignment lets a key and its value take twenty bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub struct Key(u128);

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.0);
    }
}

/// The lowest bits of a key. The first two are those of [`Traits`].
pub(crate) mod flag {
    pub(crate) const PARTIZAN: u64 = 1;
    pub(crate) const ENDINGS: u64 = 1 << 1;
    /// The players' roles in a call are swapped.
    pub(crate) const NEGATED: u64 = 1 << 2;
    /// A partizan call is open to both players, and so lacks [`PARTIZAN`].
    pub(crate) const MERGED: u64 = 1 << 3;
    /// In a search of outcomes, Right is to move.
    pub(crate) const RIGHT: u64 = 1 << 4;
    /// The arguments of a call did not fit, and the upper half is their number.
    pub(crate) const LONG: u64 = 1 << 5;
    /// The position is no call that bytecode can run, and the upper half is the number of its node.
    pub(crate) const FOREIGN: u64 = 1 << 6;
    /// That node is a built-in term of several parts.
    pub(crate) const SEVERAL: u64 = 1 << 7;
}

/// The flags are followed by the rule of a call, or by the other traits of a foreign node.
pub(crate) const FLAG_BITS: u32 = 8;
pub(crate) const RULE_BITS: u32 = 12;

const FATES: [Option<Fate>; 4] = [None, Some(Fate::Win), Some(Fate::Loss), Some(Fate::Draw)];

impl Key {
    #[inline]
    pub(crate) fn from_halves(low: u64, high: u64) -> Self {
        Self(u128::from(high) << 64 | u128::from(low))
    }

    #[inline]
    pub(crate) fn halves(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    #[inline]
    pub(crate) fn from_words(words: [Word; 2]) -> Self {
        Self::from_halves(words[0] as u64, words[1] as u64)
    }

    #[inline]
    pub(crate) fn words(self) -> [Word; 2] {
        self.halves().map(|half| half as Word)
    }

    /// The key of the foreign node of this `number`.
    pub(crate) fn foreign(number: usize, traits: Traits, is_several: bool) -> Self {
        let Traits { partizan, has_endings, splits, loopy, may_cycle, like_nim, ending, .. } =
            traits;
        let bits = |all: &[bool]| all.iter().rev().fold(0, |bits, &bit| bits << 1 | u64::from(bit));
        let ending = FATES.iter().position(|&fate| fate == ending).unwrap_or(0) as u64;
        let others = ending << 4 | bits(&[splits, loopy, may_cycle, like_nim]);
        let kind = if is_several { flag::FOREIGN | flag::SEVERAL } else { flag::FOREIGN };
        Self::from_halves(
            others << FLAG_BITS | kind | bits(&[partizan, has_endings]),
            number as u64,
        )
    }

    /// Whether it has one of the `flags`.
    #[inline]
    pub(crate) fn has(self, flags: u64) -> bool {
        self.0 as u64 & flags != 0
    }

    #[inline]
    pub(crate) fn toggled(self, flags: u64) -> Self {
        Self(self.0 ^ u128::from(flags))
    }

    /// The rule that it calls, unless it is foreign.
    #[inline]
    pub fn rule(self) -> Option<Id> {
        (!self.has(flag::FOREIGN)).then_some((self.0 as usize >> FLAG_BITS) % (1 << RULE_BITS))
    }

    /// The call that it is the negative of, if it is one.
    #[inline]
    pub fn negation_of(self) -> Option<Self> {
        self.has(flag::NEGATED).then(|| self.toggled(flag::NEGATED))
    }

    /// What may happen in play from it, but for whether that is for points.
    pub fn traits(self, rules: &Rules) -> Traits {
        let (partizan, has_endings) = (self.has(flag::PARTIZAN), self.has(flag::ENDINGS));
        let base = Traits { partizan, has_endings, may_cycle: true, ..Traits::default() };
        if let Some(rule) = self.rule() {
            return Traits { splits: rules.definitions[rule].facts.splits, ..base };
        }
        let others = self.0 as usize >> FLAG_BITS;
        let [splits, loopy, may_cycle, like_nim] = [0, 1, 2, 3].map(|bit| others >> bit & 1 == 1);
        Traits { splits, loopy, may_cycle, like_nim, ending: FATES[others >> 4 & 3], ..base }
    }

    /// The state in which `player` is to move in it.
    #[inline]
    pub(crate) fn with_turn(self, player: Player) -> Self {
        let (key, player) = self.negation_of().map_or((self, player), |plain| (plain, !player));
        if key.has(flag::PARTIZAN) && player == Player::Right {
            key.toggled(flag::RIGHT)
        } else {
            key
        }
    }

    /// The position of a state, and who is to move.
    #[inline]
    pub(crate) fn without_turn(self) -> (Self, Player) {
        if self.has(flag::RIGHT) {
            (self.toggled(flag::RIGHT), Player::Right)
        } else {
            (self, EITHER)
        }
    }
}

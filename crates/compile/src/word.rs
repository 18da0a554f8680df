//! Values as 64-bit words, which tell their own kind.
//!
//! A number is itself. The least 2⁵⁸ words are not numbers: they hold a [`Tag`], a length and a
//! start in the [heap](crate::heap). A slice is thus made without a copy, and so is the sum of two
//! lists that lie side by side.

use std::ops::Range;

use outplay_bytecode::TOO_DEEP;

pub(crate) type Word = i64;

pub(crate) const LENGTH_SHIFT: u32 = 29;
pub(crate) const TAG_SHIFT: u32 = 55;
pub(crate) const START_MASK: i64 = (1 << LENGTH_SHIFT) - 1;
pub(crate) const LENGTH_MASK: i64 = (1 << (TAG_SHIFT - LENGTH_SHIFT)) - 1;

pub(crate) const LEAST_NUMBER: Word = Word::MIN + (8 << TAG_SHIFT);

/// The words below this are [`Signal`]s.
pub(crate) const LEAST_VALUE: Word = Tag::List.word(0, 0);

/// What a word that is no number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tag {
    /// Its items are words.
    List = 1,
    /// Its items are the strings of one character. Each of those is held once, as its own item.
    Text,
    /// Its items are the halves of the [keys](crate::Key) of its parts.
    Game,
    /// A value that only the interpreter can use. Its start is its number.
    Opaque,
}

impl Tag {
    #[inline]
    pub(crate) const fn word(self, start: usize, length: usize) -> Word {
        Word::MIN | (self as i64) << TAG_SHIFT | (length as i64) << LENGTH_SHIFT | start as i64
    }

    #[inline]
    pub(crate) fn of(word: Word) -> Option<Self> {
        match (word ^ Word::MIN) as u64 >> TAG_SHIFT {
            1 => Some(Self::List),
            2 => Some(Self::Text),
            3 => Some(Self::Game),
            4 => Some(Self::Opaque),
            _ => None,
        }
    }
}

/// What is left of a string of one character when its start is shifted out.
pub(crate) const CHAR_BITS: i64 = Tag::Text.word(0, 1) >> LENGTH_SHIFT;

/// The sum of no games.
pub(crate) const ZERO_GAME: Word = Tag::Game.word(0, 0);

#[inline]
pub(crate) fn is_number(word: Word) -> bool {
    word >= LEAST_NUMBER
}

#[inline]
pub(crate) fn is_char(word: Word) -> bool {
    word >> LENGTH_SHIFT == CHAR_BITS
}

#[inline]
pub(crate) fn start(word: Word) -> usize {
    (word & START_MASK) as usize
}

/// Where the items of a list, string or game are.
#[inline]
pub(crate) fn stretch(word: Word) -> Range<usize> {
    start(word)..start(word) + (word >> LENGTH_SHIFT & LENGTH_MASK) as usize
}

/// `number` as a word, if it fits.
#[inline]
pub(crate) fn number(number: impl TryInto<i64>) -> Made {
    number.try_into().ok().filter(|&word| is_number(word)).ok_or(Signal::Failed)
}

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Calls nest deeper than this run allows.
    TooDeep,
    /// The rules have a mistake here, or need more than 64 bits. The interpreter takes over.
    Failed,
    /// A cell of a table depends on itself.
    Cycle,
    /// A game is called with a negative argument.
    NoMove,
    /// The heap has to grow.
    Full,
    /// An operand is not of the kind that was guessed.
    Misjudged,
    /// The code has run for long enough to be worth compiling.
    Hot,
    /// A value does not fit its cell.
    TooLarge,
    /// A limit was met, or no more options are wanted. The store has the reason.
    Stopped,
}

impl Signal {
    const ALL: [Self; 9] = {
        use Signal::{Cycle, Failed, Full, Hot, Misjudged, NoMove, Stopped, TooDeep, TooLarge};
        [TooDeep, Failed, Cycle, NoMove, Full, Misjudged, Hot, TooLarge, Stopped]
    };

    #[inline]
    pub(crate) const fn word(self) -> Word {
        TOO_DEEP + self as i64
    }

    /// `word`, unless it is a signal.
    #[inline]
    pub(crate) fn sift(word: Word) -> Made {
        if word >= LEAST_VALUE { Ok(word) } else { Err(Self::ALL[(word - TOO_DEEP) as usize]) }
    }
}

pub(crate) type Made<T = Word> = Result<T, Signal>;

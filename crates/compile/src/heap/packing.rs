//! The arguments of a call as the bits of its [`Key`].
//!
//! A number takes the bits that it needs. The items of a short list or string all take as many as
//! the largest needs, and so do the cells of a small board. Any other argument, and any other list
//! within a list, is kept and stands as its number. What does not fit in a key is held once, and numbered too.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use outplay_notation::ir::Id;

use super::lists::sequence;
use super::{HOLDS_OPAQUE, Heap, counter};
use crate::key::{FLAG_BITS, Key, RULE_BITS, flag};
use crate::word::{LENGTH_SHIFT, Made, Signal, Tag, Word, is_char, is_number, start, stretch};

/// The bits of a width, and of the length of a list that is written out.
const WIDTH_BITS: u32 = 7;
const LENGTH_BITS: u32 = 7;

/// The two bits before an argument.
const NUMBER: u64 = 0;
const CODE: u64 = 1;
const NATURALS: u64 = 2;
/// It is followed by the bits [`TEXT`] and [`BOARD`], and is a list of codes if it has neither.
const OTHER_ITEMS: u64 = 3;
const TEXT: u64 = 1 << 2;
/// The cells of a board are followed by the length of a row.
const BOARD: u64 = 1 << 3;

/// The bits of the keys that do not fit.
#[derive(Default)]
pub(super) struct LongKeys {
    /// For each, its length and then its words. Its number is where that starts.
    words: Vec<u64>,
    numbers: HashTable<usize>,
    /// The words that are full, of the key that is being written.
    full: Vec<u64>,
}

fn long_key(words: &[u64], number: usize) -> &[u64] {
    &words[number + 1..][..words[number] as usize]
}

struct Writer {
    last: u64,
    used: u32,
}

impl Writer {
    /// Writes the `kind` of a list in so many bits, and then its `codes`.
    #[inline]
    fn put_list(&mut self, kind: u64, kind_bits: u32, codes: &[Word], full: &mut Vec<u64>) {
        let width = width(codes.iter().fold(0, |all, &code| all | code as u64));
        let head = (u64::from(width) << LENGTH_BITS | codes.len() as u64) << kind_bits | kind;
        self.put(head, kind_bits + LENGTH_BITS + WIDTH_BITS, full);
        let fits = (codes.len() as u32 * width) < u64::BITS;
        for chunk in
            codes.chunks(if fits { 1 << LENGTH_BITS } else { (63 / width).max(1) as usize })
        {
            let all = chunk.iter().rfold(0u64, |all, &code| all.wrapping_shl(width) | code as u64);
            self.put(all, chunk.len() as u32 * width, full);
        }
    }

    #[inline]
    fn put(&mut self, value: u64, width: u32, full: &mut Vec<u64>) {
        self.last |= value << self.used;
        let room = u64::BITS - self.used;
        self.used += width;
        if width >= room {
            full.push(self.last);
            self.last = value >> 1 >> (room - 1);
            self.used -= u64::BITS;
        }
    }
}

struct Reader<'a> {
    words: &'a [u64],
    next: u32,
}

impl Reader<'_> {
    #[inline]
    fn take(&mut self, width: u32) -> u64 {
        let word = |index: u32| u128::from(self.words.get(index as usize).copied().unwrap_or(0));
        let both = word(self.next / 64 + 1) << 64 | word(self.next / 64);
        let value = both >> (self.next % 64) & ((1 << width) - 1);
        self.next += width;
        value as u64
    }

    fn take_sized(&mut self) -> u64 {
        let width = self.take(WIDTH_BITS);
        self.take(width as u32)
    }
}

fn width(bits: u64) -> u32 {
    u64::BITS - bits.leading_zeros()
}

/// Numbers of a small size become small, whatever their sign.
fn zigzag(number: Word) -> u64 {
    (number << 1 ^ number >> 63) as u64
}

fn unzigzag(bits: u64) -> Word {
    (bits >> 1) as Word ^ -((bits & 1) as Word)
}

impl Heap<'_> {
    /// A lasting `word` in few bits, the lowest of which tell its kind. There is no code for a
    /// huge number. What the word holds is added to the `marks`.
    #[inline]
    fn code(&self, word: Word, marks: &mut u8) -> Made<Option<u64>> {
        Ok(if is_number(word) {
            Some(zigzag(word)).filter(|&bits| width(bits) <= 62).map(|bits| bits << 2 | 1)
        } else if is_char(word) {
            Some((self.number(word) as u64) << 2 | 3)
        } else {
            *marks |= self
                .kept(word)
                .filter(|_| Tag::of(word) != Some(Tag::Opaque))
                .ok_or(Signal::Failed)?
                .marks;
            Some((self.number(word) as u64) << 1)
        })
    }

    /// The key of `rule` at the items of the list `arguments`.
    #[inline]
    pub(crate) fn key(&mut self, rule: Id, arguments: Word) -> Made<Key> {
        if rule >> RULE_BITS > 0 {
            return Err(Signal::Failed);
        }
        let facts = self.store.rules.definitions[rule].facts;
        let mut marks = u8::from(facts.partizan) | u8::from(facts.has_endings) << 1;
        let mut out = Writer { last: (rule as u64) << FLAG_BITS, used: FLAG_BITS + RULE_BITS };
        self.store.long_keys.full.clear();
        for (slot, place) in stretch(arguments).enumerate() {
            let word = self.words[place];
            let (kind, bits) = if is_number(word) {
                (NUMBER, zigzag(word))
            } else if !self.store.parameters[rule][slot]
                && self.write_items(word, &mut out, &mut marks)?
            {
                continue;
            } else {
                let kept = self.keep(word)?;
                (CODE, self.code(kept, &mut marks)?.ok_or(Signal::Failed)?)
            };
            let full = &mut self.store.long_keys.full;
            out.put(u64::from(width(bits)) << 2 | kind, 2 + WIDTH_BITS, full);
            out.put(bits, width(bits), full);
        }
        if marks & HOLDS_OPAQUE != 0 {
            return Err(Signal::Failed);
        }
        let key = match self.store.long_keys.full[..] {
            [] => Key::from_halves(out.last, 0),
            [low] => Key::from_halves(low, out.last),
            _ => self.long_key(rule, out.last),
        };
        Ok(key.toggled(marks.into()))
    }

    /// Writes out the items of `word`, if it is a short list or string.
    #[inline]
    fn write_items(&mut self, word: Word, out: &mut Writer, marks: &mut u8) -> Made<bool> {
        let (tag, items) = (Tag::of(word), stretch(word));
        if !matches!(tag, Some(Tag::List | Tag::Text))
            || is_char(word)
            || items.len() >> LENGTH_BITS > 0
        {
            return Ok(false);
        }
        self.store.steps += items.len() as u64;
        if tag == Some(Tag::List) && self.items(word).iter().fold(0, |all, item| all | item) >= 0 {
            out.put_list(NATURALS, 2, &self.words[items], &mut self.store.long_keys.full);
            return Ok(true);
        } else if tag == Some(Tag::List) && self.write_board(word, out) {
            return Ok(true);
        }
        self.store.scratch.clear();
        for place in items {
            let code = if tag == Some(Tag::Text) {
                self.number(self.words[place]) as u64
            } else {
                let item = self.keep(self.words[place])?;
                let Some(code) = self.code(item, marks)? else { return Ok(false) };
                code
            };
            self.store.scratch.push(code as Word);
        }
        let kind = if tag == Some(Tag::Text) { TEXT | OTHER_ITEMS } else { OTHER_ITEMS };
        out.put_list(kind, 4, &self.store.scratch, &mut self.store.long_keys.full);
        Ok(true)
    }

    /// Writes out the cells of the list `board`, if they are few, and its rows are strings or lists
    /// of natural numbers, all of one length.
    #[inline]
    fn write_board(&mut self, board: Word, out: &mut Writer) -> bool {
        let Self { words, store } = self;
        let rows = &words[stretch(board)];
        let (tag, length) = (sequence(rows[0]), stretch(rows[0]).len());
        let is_rectangle = rows.iter().all(|row| row >> LENGTH_SHIFT == rows[0] >> LENGTH_SHIFT);
        let count = rows.len() as u64 * length as u64;
        if tag.is_none() || !is_rectangle || !(1..1 << LENGTH_BITS).contains(&count) {
            return false;
        }
        let (mut cells, is_text) = ([0; 1 << LENGTH_BITS], tag == Some(Tag::Text));
        let cells = &mut cells[..rows.len() * length];
        for (codes, &row) in cells.chunks_exact_mut(length).zip(rows) {
            for (code, &cell) in codes.iter_mut().zip(&words[stretch(row)]) {
                *code = if is_text { words[start(cell) - 1] } else { cell };
            }
        }
        if cells.iter().fold(0, |all, cell| all | cell) < 0 {
            return false;
        }
        store.steps += cells.len() as u64 / 2;
        let kind = if is_text { BOARD | TEXT | OTHER_ITEMS } else { BOARD | OTHER_ITEMS };
        out.put_list(kind, 4, cells, &mut store.long_keys.full);
        out.put(length as u64, LENGTH_BITS, &mut store.long_keys.full);
        true
    }

    fn long_key(&mut self, rule: Id, last: u64) -> Key {
        let store = &mut *self.store;
        let LongKeys { words, numbers, full } = &mut store.long_keys;
        full.push(last);
        store.steps += 30;
        let hash = store.hasher.hash_one(&full[..]);
        let known = numbers.find(hash, |&number| long_key(words, number) == &full[..]).copied();
        let number = known.unwrap_or_else(|| {
            let number = words.len();
            words.push(full.len() as u64);
            words.extend(&*full);
            let rehash = |&number: &usize| store.hasher.hash_one(long_key(words, number));
            numbers.insert_unique(hash, number, rehash);
            store.bytes += 40 + 12 * full.len();
            number
        });
        Key::from_halves((rule as u64) << FLAG_BITS | flag::LONG, number as u64)
    }

    /// The list of the arguments of `key`, which calls `rule`.
    pub(crate) fn arguments(&mut self, key: Key, rule: Id) -> Made {
        let count = self.store.parameters[rule].len();
        let start = self.allocate(count)?;
        let room = self.words[counter::TOP_END] - self.words[counter::TOP];
        if (room as usize) < (2 * count) << LENGTH_BITS {
            return Err(Signal::Full);
        }
        let (Self { words, store }, halves) = (self, key.halves());
        let bits = match key.has(flag::LONG) {
            true => long_key(&store.long_keys.words, halves[1] as usize),
            false => &halves,
        };
        let mut bits = Reader { words: bits, next: FLAG_BITS + RULE_BITS };
        let decoded = |code: u64| match code & 3 {
            1 => unzigzag(code >> 2),
            3 => store.char_words[code as usize >> 2],
            _ => store.kept[code as usize >> 1].word,
        };
        let mut top = start + count;
        for place in start..start + count {
            words[place] = match bits.take(2) {
                NUMBER => unzigzag(bits.take_sized()),
                CODE => decoded(bits.take_sized()),
                kind => {
                    let kind = if kind == OTHER_ITEMS { bits.take(2) << 2 | kind } else { kind };
                    let tag = if kind & TEXT == 0 { Tag::List } else { Tag::Text };
                    let length = bits.take(LENGTH_BITS) as usize;
                    let width = bits.take(WIDTH_BITS) as u32;
                    for item in &mut words[top..top + length] {
                        *item = match bits.take(width) {
                            code if kind == OTHER_ITEMS => decoded(code),
                            number if tag == Tag::Text => store.char_words[number as usize],
                            number => number as Word,
                        };
                    }
                    top += length;
                    if kind & BOARD == 0 {
                        tag.word(top - length, length)
                    } else {
                        let (cells, width) = (top - length..top, bits.take(LENGTH_BITS) as usize);
                        for row in cells.clone().step_by(width) {
                            let is_char = tag == Tag::Text && width == 1;
                            words[top] = if is_char { words[row] } else { tag.word(row, width) };
                            top += 1;
                        }
                        Tag::List.word(cells.end, top - cells.end)
                    }
                }
            };
        }
        words[counter::TOP] = top as Word;
        Ok(Tag::List.word(start, count))
    }
}

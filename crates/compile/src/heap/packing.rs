//! The arguments of a call as the bits of its [`Key`].
//!
//! A number takes the bits that it needs. The items of a short list or string all take as many as
//! the largest needs. Any other argument, and a list within a list, is kept and stands as its
//! number. What does not fit in a key is held once, and numbered too.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use outplay_notation::ir::Id;

use super::{HOLDS_OPAQUE, Heap, counter};
use crate::key::{FLAG_BITS, Key, RULE_BITS, flag};
use crate::word::{Made, Signal, Tag, Word, is_char, is_number, stretch};

/// The bits of a width, and of the length of a list that is written out.
const WIDTH_BITS: u32 = 7;
const LENGTH_BITS: u32 = 7;

/// The two bits before an argument.
const NUMBER: u64 = 0;
const CODE: u64 = 1;
const NATURALS: u64 = 2;
/// One more bit tells a string from a list of codes.
const OTHER_ITEMS: u64 = 3;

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
        let length = items.len() as u64;
        let mut write = |kind: u64, kind_bits: u32, codes: &[Word], full: &mut Vec<u64>| {
            let width = width(codes.iter().fold(0, |all, &code| all | code as u64));
            let head = (u64::from(width) << LENGTH_BITS | length) << kind_bits | kind;
            out.put(head, kind_bits + LENGTH_BITS + WIDTH_BITS, full);
            if length as u32 * width < u64::BITS {
                let all = codes.iter().rfold(0, |all, &code| all << width | code as u64);
                return out.put(all, length as u32 * width, full);
            }
            codes.iter().for_each(|&code| out.put(code as u64, width, full));
        };
        if tag == Some(Tag::List) && self.items(word).iter().fold(0, |all, item| all | item) >= 0 {
            write(NATURALS, 2, &self.words[items], &mut self.store.long_keys.full);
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
        let kind = u64::from(tag == Some(Tag::Text)) << 2 | OTHER_ITEMS;
        write(kind, 3, &self.store.scratch, &mut self.store.long_keys.full);
        Ok(true)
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
        if (room as usize) < count << LENGTH_BITS {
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
                    let is_text = kind == OTHER_ITEMS && bits.take(1) == 1;
                    let length = bits.take(LENGTH_BITS) as usize;
                    let width = bits.take(WIDTH_BITS) as u32;
                    for item in &mut words[top..top + length] {
                        *item = match bits.take(width) {
                            number if kind == NATURALS => number as Word,
                            number if is_text => store.char_words[number as usize],
                            code => decoded(code),
                        };
                    }
                    top += length;
                    if is_text { Tag::Text } else { Tag::List }.word(top - length, length)
                }
            };
        }
        words[counter::TOP] = top as Word;
        Ok(Tag::List.word(start, count))
    }
}

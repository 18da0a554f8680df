//! The heap of compiled rules: an array of words that holds their lists, strings and sums of games.
//!
//! After a few counters come three zones. What is *kept* lasts for good, and is held once, so that
//! equal values are equal words. *Temporary* lists last for one run or one turn of a loop. The
//! *stack* has the items of the comprehensions that are under way.

mod convert;
mod lists;
mod operations;
mod packing;

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use outplay_base::Steps;
use outplay_notation::RegionFinder;
use outplay_notation::{MAX_ITEMS, MAX_NESTING, Node, Rules, Value, deeper};
use outplay_search::Interrupt;

use self::packing::LongKeys;
use crate::key::{Key, flag};
use crate::word::{Made, Signal, Tag, Word, is_char, is_number, start, stretch};

/// The places of the counters.
pub(crate) mod counter {
    /// The first free word of the temporary zone and of the stack, and where each ends.
    pub(crate) const TOP: usize = 0;
    pub(crate) const TOP_END: usize = 1;
    pub(crate) const STACK: usize = 2;
    pub(crate) const STACK_END: usize = 3;
    /// The instructions that have been run and not yet paid for.
    pub(crate) const SPENT: usize = 4;
    /// The longest range of options so far.
    pub(crate) const LONGEST: usize = 5;
    /// The expression whose guess was wrong.
    pub(crate) const MISJUDGED: usize = 6;
    /// The cell at which a sweep stopped, and the last one that was demanded.
    pub(crate) const CURSOR: usize = 8;
    pub(crate) const DEMANDED: usize = 9;
    /// The first free place among the edges that a sweep has listed, and where their room ends.
    pub(crate) const EDGES: usize = 10;
    /// For each plane of a table, the stamp of its latest cell.
    pub(crate) const STAMPS: usize = 16;
    /// The two ends of each window.
    pub(crate) const WINDOWS: usize = 48;
    /// For each comb, how many turns of its loop have been run.
    pub(crate) const COMBS: usize = 80;
    pub(crate) const END: usize = 96;
}

/// The words past the end of the temporary zone that a copy may write to.
const SPARE: i64 = 16;

/// Marks a kept value that holds an opaque one. The other marks are [`flag`]s.
const HOLDS_OPAQUE: u8 = 1 << 7;

/// A list, string or game that is kept. Before its items stand a word for the result of the call
/// that it may name, and its number.
#[derive(Clone, Copy)]
struct Kept {
    word: Word,
    /// How many items it holds at any depth.
    items: u32,
    depth: u16,
    marks: u8,
}

/// Things of one kind, numbered in the order in which they were met.
struct Numbered<T> {
    all: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { all: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, thing: &T) -> usize {
        self.numbers.get(thing).copied().unwrap_or_else(|| {
            self.numbers.insert(thing.clone(), self.all.len());
            self.all.push(thing.clone());
            self.all.len() - 1
        })
    }
}

/// What is known of the heap beside its words.
pub(crate) struct Store {
    pub(crate) rules: Arc<Rules>,
    /// The first free word of the kept zone.
    next: usize,
    kept: Vec<Kept>,
    numbers: HashTable<u32>,
    hasher: RandomState,
    chars: Numbered<char>,
    char_words: Vec<Word>,
    opaque: Numbered<Value>,
    foreign: Numbered<Node>,
    long_keys: LongKeys,
    /// For each rule and argument, whether no move changes it.
    pub(crate) parameters: Vec<Vec<bool>>,
    regions: RegionFinder,
    scratch: Vec<Word>,
    /// About how much memory all this takes.
    pub(crate) bytes: usize,
    /// The work that has not been counted against the budget yet.
    pub(crate) steps: Steps,
    /// The reason for a [`Signal::Stopped`].
    pub(crate) stop: Option<Interrupt>,
}

impl Store {
    pub(crate) fn new(rules: &Arc<Rules>) -> Self {
        let mut parameters =
            Vec::from_iter(rules.definitions.iter().map(|rule| vec![false; rule.parameters()]));
        rules.parameters().into_iter().for_each(|(rule, slot)| parameters[rule][slot] = true);
        Self {
            rules: Arc::clone(rules),
            next: counter::END,
            kept: Vec::new(),
            numbers: HashTable::new(),
            hasher: RandomState::default(),
            chars: Numbered::default(),
            char_words: Vec::new(),
            opaque: Numbered::default(),
            foreign: Numbered::default(),
            long_keys: LongKeys::default(),
            parameters,
            regions: RegionFinder::default(),
            scratch: Vec::new(),
            bytes: 0,
            steps: 0,
            stop: None,
        }
    }

    /// How many of the first words are in use for good.
    pub(crate) fn lasting(&self) -> usize {
        self.next
    }

    /// Notes the `reason` to stop.
    #[cold]
    pub(crate) fn stopped(&mut self, reason: impl Into<Interrupt>) -> Signal {
        self.stop = Some(reason.into());
        Signal::Stopped
    }
}

pub(crate) struct Heap<'a> {
    pub(crate) words: &'a mut [Word],
    pub(crate) store: &'a mut Store,
}

impl Heap<'_> {
    /// Forgets all that is not kept.
    #[inline]
    pub(crate) fn clear(&mut self) {
        let quarter = self.words.len() as i64 / 4;
        self.words[counter::TOP..=counter::STACK_END].copy_from_slice(&[
            2 * quarter,
            3 * quarter - SPARE,
            3 * quarter,
            4 * quarter,
        ]);
    }

    #[inline]
    pub(crate) fn items(&self, word: Word) -> &[Word] {
        &self.words[stretch(word)]
    }

    /// The start of room for so many temporary words.
    #[inline]
    fn allocate(&mut self, length: usize) -> Made<usize> {
        let top = self.words[counter::TOP];
        if length > MAX_ITEMS {
            return Err(Signal::Failed);
        } else if length as i64 > self.words[counter::TOP_END] - top {
            return Err(Signal::Full);
        }
        self.words[counter::TOP] = top + length as i64;
        self.store.steps += 3 + length as Steps / 4;
        Ok(top as usize)
    }

    /// The value whose items are in place.
    #[inline]
    fn made(&self, tag: Tag, start: usize, length: usize) -> Word {
        if tag == Tag::Text && length == 1 { self.words[start] } else { tag.word(start, length) }
    }

    /// A temporary value with these `items`.
    pub(crate) fn list(&mut self, tag: Tag, items: &[Word]) -> Made {
        let start = self.allocate(items.len())?;
        self.words[start..][..items.len()].copy_from_slice(items);
        Ok(self.made(tag, start, items.len()))
    }

    /// Takes the items from `base` on off the stack, as a temporary value.
    #[inline]
    pub(crate) fn collect(&mut self, tag: Tag, base: usize) -> Made {
        let end = std::mem::replace(&mut self.words[counter::STACK], base as i64) as usize;
        let start = self.allocate(end - base)?;
        self.words.copy_within(base..end, start);
        Ok(self.made(tag, start, end - base))
    }

    /// The start of so many words that last, and are 0 at first.
    pub(crate) fn reserve(&mut self, length: usize) -> Made<usize> {
        let start = self.store.next;
        if length > self.words.len() / 2 - start {
            return Err(Signal::Full);
        }
        self.store.next += length;
        Ok(start)
    }

    fn char(&mut self, char: char) -> Made {
        let number = self.store.chars.number(&char);
        if number == self.store.char_words.len() {
            let Ok(place) = self.reserve(2) else {
                self.store.chars.numbers.remove(&char);
                self.store.chars.all.pop();
                return Err(Signal::Full);
            };
            let word = Tag::Text.word(place + 1, 1);
            self.words[place..][..2].copy_from_slice(&[number as Word, word]);
            self.store.char_words.push(word);
        }
        Ok(self.store.char_words[number])
    }

    /// The number of a character among characters, or of a kept value among those.
    #[inline]
    fn number(&self, word: Word) -> usize {
        self.words[start(word) - 1] as usize
    }

    #[inline]
    fn char_of(&self, word: Word) -> char {
        self.store.chars.all[self.number(word)]
    }

    /// What is known of `word`, if it is a whole list, string or game that is kept.
    #[inline]
    fn kept(&self, word: Word) -> Option<Kept> {
        (1..self.store.next + 1).contains(&start(word)).then_some(())?;
        self.store.kept.get(self.number(word)).copied().filter(|kept| kept.word == word)
    }

    /// Whether `word` outlasts the run, and no other such word stands for its value.
    #[inline]
    pub(crate) fn is_lasting(&self, word: Word) -> bool {
        is_number(word)
            || is_char(word)
            || Tag::of(word) == Some(Tag::Opaque)
            || self.kept(word).is_some()
    }

    /// The lasting word for the value of `word`.
    #[inline]
    pub(crate) fn keep(&mut self, word: Word) -> Made {
        if self.is_lasting(word) { Ok(word) } else { self.keep_new(word, 0) }
    }

    fn keep_new(&mut self, word: Word, depth: usize) -> Made {
        let (tag, items) = (Tag::of(word).ok_or(Signal::Failed)?, stretch(word));
        if tag == Tag::List {
            for place in items.clone() {
                let item = self.words[place];
                if !self.is_lasting(item) {
                    let inner = || self.keep_new(item, depth + 1);
                    self.words[place] = match depth {
                        MAX_NESTING.. => return Err(Signal::Failed),
                        _ => deeper(inner)?,
                    };
                }
            }
        }
        let Self { words, store } = self;
        store.steps += 10 + items.len() as Steps;
        let hash = store.hasher.hash_one(&words[items.clone()]);
        let is_equal = |&number: &u32| {
            let other = store.kept[number as usize].word;
            Tag::of(other) == Some(tag) && words[stretch(other)].iter().eq(&words[items.clone()])
        };
        match store.numbers.find(hash, is_equal) {
            Some(&number) => Ok(store.kept[number as usize].word),
            None => self.insert(tag, word, hash),
        }
    }

    /// Keeps a value that is new, and whose items last.
    fn insert(&mut self, tag: Tag, word: Word, hash: u64) -> Made {
        let items = stretch(word);
        let mut new = Kept { word, items: items.len() as u32, depth: 1, marks: 0 };
        for &item in self.items(word).iter().step_by(if tag == Tag::Game { 2 } else { 1 }) {
            if tag == Tag::Game {
                new.marks |= (item as u64 & (flag::PARTIZAN | flag::ENDINGS)) as u8;
            } else if Tag::of(item) == Some(Tag::Opaque) {
                new.marks |= HOLDS_OPAQUE;
            } else if let Some(inner) = Tag::of(item).and_then(|_| self.kept(item)) {
                new.items = new.items.saturating_add(inner.items);
                new.depth = new.depth.max(inner.depth + 1);
                new.marks |= inner.marks;
            }
        }
        // A position is two levels deeper than its arguments, as the interpreter counts.
        if new.items as usize >= MAX_ITEMS || usize::from(new.depth) + 2 > MAX_NESTING {
            return Err(Signal::Failed);
        }
        let start = self.reserve(2 + items.len())? + 2;
        let Self { words, store } = self;
        let number = store.kept.len();
        words[start - 1] = number as Word;
        words.copy_within(items.clone(), start);
        new.word = tag.word(start, items.len());
        store.kept.push(new);
        let Store { numbers, hasher, kept, .. } = store;
        let rehash = |&number: &u32| hasher.hash_one(&words[stretch(kept[number as usize].word)]);
        numbers.insert_unique(hash, number as u32, rehash);
        store.bytes += 64 + 8 * items.len();
        store.steps += 100;
        Ok(new.word)
    }

    /// The parts of a `game`.
    pub(crate) fn parts(&self, game: Word) -> impl Iterator<Item = Key> {
        self.items(game).as_chunks().0.iter().copied().map(Key::from_words)
    }
}

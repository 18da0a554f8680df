//! Making and comparing lists and strings.

use std::cmp::Ordering;
use std::ops::Range;

use outplay_notation::{MAX_ITEMS, MAX_NESTING, deeper};

use super::Heap;
use crate::word::{Made, Signal, Tag, Word, is_char, is_number, stretch};

/// The kind of `word`, if it is a list or a string.
#[inline]
pub(super) fn sequence(word: Word) -> Option<Tag> {
    Tag::of(word).filter(|tag| matches!(tag, Tag::List | Tag::Text))
}

impl Heap<'_> {
    /// Copies words to the temporary zone. Most lists are too short to be worth a call.
    #[inline]
    fn copy(&mut self, from: Range<usize>, to: usize) {
        const SHORT: usize = 8;
        match self.words[from.start..].first_chunk::<SHORT>().copied() {
            // What lies past the new list is free, or is about to be written.
            Some(chunk) if from.len() <= SHORT => self.words[to..][..SHORT].copy_from_slice(&chunk),
            _ => self.words.copy_within(from, to),
        }
    }

    /// A value made of these stretches of words, after `change` has been at its items.
    #[inline]
    pub(super) fn joined<const N: usize>(
        &mut self,
        tag: Tag,
        stretches: [Range<usize>; N],
        change: impl FnOnce(&mut [Word]),
    ) -> Made {
        let length = stretches.iter().map(ExactSizeIterator::len).sum();
        let start = self.allocate(length)?;
        let mut end = start;
        for stretch in stretches {
            self.copy(stretch.clone(), end);
            end += stretch.len();
        }
        change(&mut self.words[start..end]);
        Ok(self.made(tag, start, length))
    }

    /// A value made of `count` copies of the items of `word`.
    pub(super) fn repeated(&mut self, tag: Tag, word: Word, count: usize) -> Made {
        let items = stretch(word);
        let length = items.len().saturating_mul(count);
        let start = self.allocate(length)?;
        for copy in (start..start + length).step_by(items.len().max(1)) {
            self.words.copy_within(items.clone(), copy);
        }
        Ok(self.made(tag, start, length))
    }

    /// A list of `length` numbers.
    pub(super) fn numbers(&mut self, length: usize, numbers: impl Iterator<Item = Word>) -> Made {
        let start = self.allocate(length)?;
        self.words[start..start + length].iter_mut().zip(numbers).for_each(|(item, n)| *item = n);
        Ok(Tag::List.word(start, length))
    }

    /// Whether two values are the same, whatever their kinds.
    #[inline]
    pub(super) fn is_same(&mut self, a: Word, b: Word) -> Made<bool> {
        if a == b || is_number(a) || is_number(b) || is_char(a) || is_char(b) {
            return Ok(a == b);
        }
        let (tag, [left, right]) = (Tag::of(a), [a, b].map(stretch));
        if tag != Tag::of(b) || left.len() != right.len() || tag == Some(Tag::Opaque) {
            return Ok(false);
        }
        self.store.steps += left.len() as u64 / 2;
        let mut pairs = self.words[left].iter().zip(&self.words[right]);
        match pairs.find(|(a, b)| a != b) {
            None => Ok(true),
            Some((&x, &y)) if tag != Some(Tag::List) || is_number(x) || is_number(y) => Ok(false),
            // Lists within lists may share their items, and keeping them looks at each once.
            Some(_) => Ok(self.keep(a)? == self.keep(b)?),
        }
    }

    /// The order of two values as in a dictionary, unless they are of different kinds.
    pub(super) fn order(&self, a: Word, b: Word, effort: &mut Effort) -> Option<Ordering> {
        if is_number(a) && is_number(b) {
            return Some(a.cmp(&b));
        }
        let tag = sequence(a).filter(|&tag| Some(tag) == Tag::of(b))?;
        let (left, right) = (self.items(a), self.items(b));
        effort.items += left.len().min(right.len());
        if effort.items > MAX_ITEMS || effort.depth > MAX_NESTING {
            return None;
        }
        effort.depth += 1;
        let mut orders = left.iter().zip(right).map(|(&a, &b)| match tag {
            Tag::Text => Some(self.char_of(a).cmp(&self.char_of(b))),
            _ if is_number(a) => self.order(a, b, effort),
            _ => deeper(|| self.order(a, b, effort)),
        });
        let order = orders.find(|order| *order != Some(Ordering::Equal));
        effort.depth -= 1;
        order.unwrap_or(Some(left.len().cmp(&right.len())))
    }

    /// The [order](Self::order) of two values, with its steps counted.
    pub(super) fn compare(&mut self, a: Word, b: Word) -> Made<Ordering> {
        let mut effort = Effort::default();
        let order = self.order(a, b, &mut effort);
        self.store.steps += effort.items as u64;
        order.ok_or(Signal::Failed)
    }

    pub(super) fn sorted(&mut self, tag: Tag, list: Word) -> Made {
        let length = stretch(list).len();
        self.store.steps += (length * (1 + (length | 1).ilog2() as usize)) as u64;
        if self.items(list).iter().all(|&item| is_number(item)) {
            return self.joined(tag, [stretch(list)], <[Word]>::sort_unstable);
        }
        let (mut items, mut effort) = (std::mem::take(&mut self.store.scratch), Effort::default());
        items.clear();
        items.extend(self.items(list));
        let is_ordered = merge_sort(&mut items, &mut |a, b| self.order(a, b, &mut effort));
        self.store.steps += effort.items as u64;
        let sorted = is_ordered.ok_or(Signal::Failed).and_then(|()| self.list(tag, &items));
        self.store.scratch = items;
        sorted
    }

    /// How often `item` is in `list`, counting to `most`. Parts of a string do not overlap.
    pub(super) fn count(&mut self, list: Word, item: Word, most: usize) -> Made<usize> {
        let (items, mut count) = (stretch(list), 0);
        self.store.steps += items.len() as u64 / 2;
        if Tag::of(list) == Some(Tag::List) || is_char(item) {
            for place in items {
                count += usize::from(self.is_same(self.words[place], item)?);
                if count == most {
                    break;
                }
            }
            return Ok(count);
        }
        let (mut rest, part) = (self.items(list), self.items(item));
        if part.is_empty() {
            return Ok(most.min(rest.len() + 1));
        }
        while count < most
            && let Some(at) = rest.windows(part.len()).position(|window| window.iter().eq(part))
        {
            (rest, count) = (&rest[at + part.len()..], count + 1);
        }
        Ok(count)
    }

    pub(super) fn unique(&mut self, tag: Tag, list: Word) -> Made {
        let (mut seen, mut items) = (foldhash::HashSet::default(), Vec::new());
        for place in stretch(list) {
            let item = self.keep(self.words[place])?;
            items.extend(seen.insert(item).then_some(item));
        }
        self.store.steps += 10 * stretch(list).len() as u64;
        self.list(tag, &items)
    }

    /// Each `[y, x]` of `board`.
    pub(super) fn cells(&mut self, board: Word) -> Made {
        let mut cells = Vec::new();
        for (place, y) in stretch(board).zip(0..) {
            let row = Some(self.words[place]).filter(|&row| sequence(row).is_some());
            for x in 0..stretch(row.ok_or(Signal::Failed)?).len() {
                cells.push(self.list(Tag::List, &[y, x as Word])?);
            }
        }
        self.list(Tag::List, &cells)
    }

    /// The regions of `board`, if it is a rectangle and `wall` is a number or a character.
    pub(super) fn regions(&mut self, board: Word, wall: Word) -> Option<Made> {
        let rows = self.items(board);
        let width = stretch(*rows.first()?).len();
        let suits = |&row: &Word| match sequence(row) {
            Some(tag) => {
                stretch(row).len() == width
                    && (is_char(wall) || tag == Tag::List && is_number(wall))
            }
            None => false,
        };
        rows.iter().all(suits).then_some(())?;
        let mut finder = std::mem::take(&mut self.store.regions);
        finder.start(width, self.items(board).iter().map(|&row| self.items(row)), &wall);
        self.store.steps += 4 * stretch(board).len() as u64 * width as u64;
        self.store.scratch.clear();
        let mut find_all = || {
            while let Some([ys, xs]) = finder.next_region() {
                let region = self.allocate(ys.len())?;
                let is_alone = finder.is_alone(&ys, &xs);
                for (place, y) in (region..).zip(ys.clone()) {
                    let row = self.items(board)[y];
                    let (tag, first) = (sequence(row).ok_or(Signal::Failed)?, stretch(row).start);
                    let wall_off = |cells: &mut [Word]| {
                        let others =
                            cells.iter_mut().zip(xs.clone()).filter(|(_, x)| !finder.has(y, *x));
                        others.for_each(|(cell, _)| *cell = wall);
                    };
                    let cells = first + xs.start..first + xs.end;
                    self.words[place] = match is_alone {
                        true => self.made(tag, cells.start, cells.len()),
                        false => self.joined(tag, [cells], wall_off)?,
                    };
                }
                self.store.scratch.push(Tag::List.word(region, ys.len()));
            }
            let count = self.store.scratch.len();
            let start = self.allocate(self.store.scratch.len())?;
            self.words[start..start + count].copy_from_slice(&self.store.scratch);
            Ok(Tag::List.word(start, count))
        };
        let regions = find_all();
        self.store.regions = finder;
        Some(regions)
    }
}

/// How many items a comparison has looked at, and how deep it is.
#[derive(Default)]
pub(super) struct Effort {
    items: usize,
    depth: usize,
}

/// Sorts `items`, unless two of them have no `order`. The library's sort may panic if that is so.
fn merge_sort(
    items: &mut [Word],
    order: &mut impl FnMut(Word, Word) -> Option<Ordering>,
) -> Option<()> {
    const SHORT: usize = 12;
    if items.len() <= SHORT {
        for end in 1..items.len() {
            let mut at = end;
            while at > 0 && order(items[at - 1], items[at])?.is_gt() {
                items.swap(at - 1, at);
                at -= 1;
            }
        }
        return Some(());
    }
    let (mut left, mut right) = (items[..items.len() / 2].to_vec(), items.len() / 2);
    merge_sort(&mut left, order)?;
    merge_sort(&mut items[right..], order)?;
    let mut next = 0;
    for item in left {
        while right < items.len() && order(item, items[right])?.is_gt() {
            items[next] = items[right];
            (next, right) = (next + 1, right + 1);
        }
        items[next] = item;
        next += 1;
    }
    Some(())
}

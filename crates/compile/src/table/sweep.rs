//! The state of a sweep, which fills a table in the order of its cells, and the helper functions with
//! which its code reads windows, combs and lines of options.

use outplay_bytecode::Memory;
use pulp::Arch;

use super::Layout;
use super::block::Splits;
use super::counts::Counts;
use super::line_sets::{Line, LineSets};
use super::teeth::{Reach, Teeth};
use crate::heap::{Store, counter};
use crate::machine::Helper;
use crate::word::{Made, Word};

/// One operand has the turn of a tooth's plane, a bit for whether it is a partner, one for whether
/// it leads to an earlier row, and the value of its term.
pub(crate) const PARTNER_SHIFT: i64 = 6;
pub(crate) const EARLIER_SHIFT: i64 = 7;
pub(crate) const TERM_SHIFT: i64 = 8;

/// The steps of each help, and those of a line beside them.
const HELP_STEPS: u64 = 4;
const LINE_STEPS: u64 = 10;

/// The options that the present cell of one plane has through its windows and its combs.
struct SweptPlane {
    counts: Counts,
    teeth: Teeth,
}

pub(super) struct Sweep {
    /// The swept planes, in the order of their turns.
    planes: Vec<SweptPlane>,
    lines: LineSets,
    arch: Arch,
}

/// A `set` of values as a word that is not negative. No cell of a narrow table depends on 63.
fn as_word(set: u64) -> Word {
    set as Word & Word::MAX
}

impl Sweep {
    pub(super) fn new(layout: &Layout) -> Self {
        let plane = |_| SweptPlane {
            counts: Counts::new(layout.stamps() as usize - 1),
            teeth: Teeth::default(),
        };
        Self {
            planes: layout.swept.iter().map(plane).collect(),
            lines: LineSets::default(),
            arch: Arch::new(),
        }
    }

    fn clear_windows(&mut self, words: &mut [Word]) {
        self.planes.iter_mut().for_each(|plane| plane.counts.clear());
        words[counter::WINDOWS..counter::COMBS].fill(0);
    }

    /// Forgets the options that belong to one row.
    pub(super) fn start_row(&mut self, words: &mut [Word]) {
        self.clear_windows(words);
        self.planes.iter_mut().for_each(|plane| plane.teeth.clear());
        words[counter::COMBS..counter::END].fill(0);
    }

    #[inline(always)]
    pub(super) fn help(
        &mut self,
        helper: Helper,
        [a, b, c, d]: [Word; 4],
        (layout, mut memory): (&Layout, Memory<'_>),
        store: &mut Store,
    ) -> Made {
        store.steps += HELP_STEPS;
        match helper {
            Helper::Slide => self.planes[a as usize].counts.add(b as usize, c as i32),
            Helper::Windows => return Ok(as_word(self.planes[a as usize].counts.bits(0))),
            Helper::Tooth => {
                let reach = Reach {
                    row: b,
                    is_earlier_row: a >> EARLIER_SHIFT & 1 == 1,
                    distance: c,
                    from: d,
                    term: (a >> TERM_SHIFT) as u32,
                    is_partner: a >> PARTNER_SHIFT & 1 == 1,
                };
                self.planes[a as usize % (1 << PARTNER_SHIFT)].teeth.add(layout, reach, store);
            }
            Helper::Comb => {
                let teeth = &mut self.planes[a as usize].teeth;
                return teeth.read((layout, &mut memory), [b, c], store).map(as_word);
            }
            Helper::Recall => {
                let (group, length) = ((a >> 32) as usize, a & 0xFFFF_FFFF);
                let line = Line { first: c, step: d, length };
                let bits = self.lines.recall((layout, &memory), group, b, line);
                store.steps += LINE_STEPS + self.lines.union(b).len() as u64 / 2;
                return Ok(bits.map_or(-1, as_word));
            }
            Helper::Splits => {
                let [up, down] =
                    [a, b + 1 - c].map(|first| &memory.cells[first as usize..][..c as usize]);
                let (bits, greatest) = self.arch.dispatch(Splits(up, down));
                store.steps += LINE_STEPS + c as u64 / 8;
                return Ok(layout.value(greatest.into()).map_or(-1, |_| as_word(bits)));
            }
            Helper::Mex => return Ok(self.mex(a as usize, memory.stamps, b) as Word),
            Helper::ClearWindows => self.clear_windows(memory.words),
            _ => self.start_row(memory.words),
        }
        Ok(0)
    }

    /// The least value that is in no window, comb or line of the plane of this `turn`, and whose
    /// stamp is not `now`.
    #[inline]
    fn mex(&self, turn: usize, stamps: &[i64], now: i64) -> usize {
        let SweptPlane { counts, teeth } = &self.planes[turn];
        let lines = self.lines.union(now - 1);
        let free = |word: usize| !(counts.bits(word) | lines.get(word).unwrap_or(&0));
        let mut value = 0;
        loop {
            let (mut word, mut bits) = (value / 64, free(value / 64) & u64::MAX << (value % 64));
            while bits == 0 {
                word += 1;
                if counts.bits(word) == u64::MAX {
                    word = counts.next_absent(64 * word) / 64;
                }
                bits = free(word);
            }
            let candidate = 64 * word + bits.trailing_zeros() as usize;
            value = teeth.next_absent(candidate);
            while stamps[value] == now {
                value += 1;
            }
            if value == candidate {
                return value;
            }
        }
    }
}

//! Games whose moves leave at most two heaps: octal games, and Grundy's game.
//!
//! Heap n has about n options, yet most such games can be computed in constant time a heap. They
//! have a *sparse space* ([`space`]): the values are divided into rare and common ones, few heaps
//! are rare, and a split is common only if one of its parts is rare. So
//!
//! 1. the few rare heaps show which is the least common value missing from a heap's options,
//!    and we [`guess`] that this is its value;
//! 2. the guess is right if every rare value below it is an option, which is quick to [`prove`];
//! 3. at a wrong guess we drop the later ones, and compute that [`single`] heap in full.
//!
//! Every value that is kept is therefore exact. The space and all tuning affect only the speed.

mod batches;
mod game;
mod guess;
mod nearest;
mod planes;
mod prove;
mod rows;
mod single;
mod space;
#[cfg(test)]
mod tests;

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::batches::Batches;
use self::game::Game;
use self::guess::BLOCK;
use self::single::Single;
use self::space::{Rare, Space};
use super::Method;
use crate::cost::Cost;
use crate::rule::LEAVES_TWO;
use crate::values::{Cell, Values, with_cells};
use crate::vector::Isa;

/// The most heaps that are guessed before they are proved.
const BATCH: usize = 2048;

/// The first heap that may be guessed. The echoes of later rare heaps are all distant.
const FIRST_GUESS: usize = guess::DISTANT + BATCH;

/// Rare heaps must be about this far apart for guessing to pay.
const LEAST_GAP: usize = 128;

/// The stages of a batch, and so the most threads that can be kept busy.
const STAGES: usize = 3;

/// One step is this many tokens of a heap whose splits are all searched, or this many rare heaps
/// times values where there is a sparse space.
const SPLITS_PER_STEP: f64 = 12.0;
const ECHOES_PER_STEP: f64 = 1536.0;

pub(super) struct TwoParts {
    game: Game,
    /// A power of two above every value so far, and so above that of every option.
    bound: usize,
    rare: Rare,
    /// How many heaps were rare when the space was chosen.
    rare_at_choice: usize,
    /// The heap at which to review the space and the tuning.
    review_at: usize,
    batches: Option<Batches>,
    /// Whether we have tried to make those since the last review.
    tuned: bool,
    pool: Option<ThreadPool>,
    single: Single,
}

impl TwoParts {
    pub(super) fn octal(digits: &[(u64, u8)]) -> Self {
        Self::new(Game::new(digits, false, Isa::widest()))
    }

    pub(super) fn grundy() -> Self {
        Self::new(Game::new(&[(0, LEAVES_TWO)], true, Isa::widest()))
    }

    fn new(game: Game) -> Self {
        let rare = Rare { space: Space::FIRST, heaps: Vec::new() };
        Self {
            game,
            bound: 16,
            rare,
            rare_at_choice: 0,
            review_at: 64,
            batches: None,
            tuned: false,
            pool: None,
            single: Single::default(),
        }
    }

    /// Chooses the space again if the one in use may have been overtaken, and drops the tuning.
    fn review<T: Cell>(&mut self, values: &[T]) {
        if self.rare.heaps.len() != self.rare_at_choice {
            let space = Space::best(&self.game, values, self.bound);
            if space != self.rare.space {
                self.rare = Rare::new(space, values);
            }
            self.rare_at_choice = self.rare.heaps.len();
        }
        (self.batches, self.tuned) = (None, false);
        let is_settled = self.rare.last() < values.len() / 2;
        self.review_at =
            values.len() + if is_settled { values.len() } else { values.len() / 4 + 1 };
    }

    /// Appends values by guessing, toward `count` of them, as long as that is likely to pay.
    fn guess<T: Cell>(&mut self, values: &mut Vec<T>, count: usize, threads: usize) {
        // Echoes must be of heaps that exist, and no move that does not split may reach a rare heap.
        if values.len() < FIRST_GUESS
            || values.len() <= self.rare.last().saturating_add(self.game.span())
        {
            return;
        }
        // About how far apart the rare heaps have been of late.
        let recent = self.rare.heaps.iter().rev().nth(15).map_or(0, |&(heap, _)| heap);
        let gap = |values: &[T]| (values.len() - recent) / 16;
        if gap(values) < LEAST_GAP {
            return;
        }
        if !std::mem::replace(&mut self.tuned, true) {
            self.batches = Batches::new(&self.game, &self.rare, values, self.bound);
        }
        let Some(batches) = &mut self.batches else { return };
        batches.update(&self.game, &self.rare);

        let threads = if batches.is_heavy() { threads.min(STAGES) } else { 1 };
        if self.pool.as_ref().map_or(1, ThreadPool::current_num_threads) != threads {
            // If the system has no threads to give, the work is done without them.
            let pool = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
            self.pool = (threads > 1).then(pool).flatten();
        }
        let mut all_right = true;
        while all_right && values.len() < count {
            // Guesses beyond the next rare heap are wasted.
            let (wanted, safe) = (count - values.len(), gap(values) / 2);
            all_right = match &self.pool {
                Some(pool) if wanted.min(safe) >= 2 * BATCH => {
                    batches.append_on(pool, &self.game, values, wanted)
                }
                _ => batches.append(&self.game, values, safe.next_multiple_of(BLOCK).min(BATCH)),
            };
        }
    }

    /// Appends one value, computed in full.
    fn compute(&mut self, values: &mut Values) {
        let heap = values.len();
        let value = with_cells!(&*values, cells => self.single.next(&self.game, &self.rare, cells, self.bound));
        values.push(value);
        if heap > 0 && self.rare.space.is_rare(heap, value) {
            self.rare.heaps.push((heap, value));
        }
        if value == self.bound {
            self.bound *= 2;
            self.review_at = heap;
        }
    }
}

impl Method for TwoParts {
    fn extend(&mut self, values: &mut Values, count: usize, threads: usize) {
        while values.len() < count {
            if values.len() >= self.review_at {
                with_cells!(&*values, cells => self.review(cells));
            }
            let end = count.min(self.review_at);
            match values {
                Values::Narrow(cells) => self.guess(cells, end, threads),
                Values::Medium(cells) => self.guess(cells, end, threads),
                Values::Wide(_) | Values::Full(_) => {}
            }
            if values.len() < end {
                self.compute(values);
            }
        }
    }

    fn resume(&mut self, values: &Values) {
        self.bound = self.bound.max((values.largest(values.len()) + 1).next_power_of_two());
        self.rare = with_cells!(values, cells => Rare::new(Space::best(&self.game, cells, self.bound), cells));
        self.rare_at_choice = self.rare.heaps.len();
    }

    fn bytes(&self, _count: u64) -> u64 {
        let batches = self.batches.as_ref().map_or(0, Batches::bytes);
        (batches + self.single.bytes() + size_of_val(&self.rare.heaps[..])) as u64
    }

    /// A heap costs the less of two: a pass over its splits, or an echo of each rare heap in each
    /// plane of values.
    fn cost(&self, values: &Values, count: usize) -> Cost {
        let bound = (values.largest(count) + 1).next_power_of_two().max(16);
        let rare = with_cells!(values, cells => {
            Rare::new(Space::best(&self.game, &cells[..count], bound), &cells[..count])
        });
        let (splits, rare_heaps) = (self.game.splitting.len() as f64, rare.heaps.len() as f64);
        let has_thinned = 4 * rare.within(count / 2..count).len() < rare.heaps.len().max(1);
        Cost {
            fixed: (12 + self.game.shortening.len()) as f64,
            per_token: splits / SPLITS_PER_STEP,
            most: if has_thinned {
                splits * rare_heaps * bound as f64 / ECHOES_PER_STEP
            } else {
                f64::INFINITY
            },
        }
    }
}

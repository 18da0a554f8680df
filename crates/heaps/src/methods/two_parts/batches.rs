//! Many heaps at a time: guess a batch, prove it, and keep it up to the first wrong guess.

use std::ops::Range;

use rayon::ThreadPool;

use super::BATCH;
use super::game::Game;
use super::guess::{Distant, Guesser, Layout};
use super::nearest::Nearest;
use super::planes::{Echo, Options};
use super::prove::Prover;
use super::space::{Ranking, Rare};
use crate::values::Cell;

/// How many of the latest values say which are frequent.
const SAMPLE: usize = 1 << 14;

/// A plane of options pays for itself if it serves one heap in this many.
const SELDOM: usize = 200;

/// The most values that the planes can tell apart.
const LARGEST_BOUND: usize = 2048;

/// With this many places to read for each heap, a batch is worth sharing between threads.
const HEAVY: usize = 2000;

/// The three stages, tuned to the values at some point.
#[derive(Debug)]
pub(super) struct Batches {
    distant: Distant,
    guesser: Guesser,
    prover: Prover,
    layout: Layout,
    echoes: Vec<Echo>,
    /// How many rare heaps have their echoes there.
    known: usize,
}

impl Batches {
    /// The stages for the heaps after `values`, which are below `bound`, unless they would
    /// not pay.
    pub(super) fn new<T: Cell>(
        game: &Game,
        rare: &Rare,
        values: &[T],
        bound: usize,
    ) -> Option<Self> {
        let sample = &values[values.len() - SAMPLE.min(values.len() / 2)..];
        let mut counts = vec![0; bound];
        sample.iter().for_each(|value| counts[value.get()] += 1);
        let mut above = 0;
        let usual_top = (0..bound).rfind(|&value| {
            above += counts[value];
            above * SELDOM > sample.len()
        })?;
        let targets = rare.space.rank(usual_top) / 8 + 1;
        // With more rare heaps than this, it is quicker to search all the splits of each heap.
        let most_rare = 2 * values.len() / targets;
        if rare.heaps.len() > most_rare || targets > Nearest::MOST_PLANES || bound > LARGEST_BOUND {
            return None;
        }

        let layout = Layout { ranking: Ranking::new(rare.space, bound), targets, isa: game.isa };
        let splits = Echo::of_splits(game, rare.space, &rare.heaps);
        let mut echoes: Vec<_> = splits.chain(Echo::of_shortenings(game, rare.space)).collect();
        echoes.sort_unstable();
        echoes.dedup();
        Some(Self {
            distant: Distant::new(layout, &echoes),
            guesser: Guesser::new(layout, &echoes),
            prover: Prover::new(game, rare.space, values, &counts),
            layout,
            echoes,
            known: rare.heaps.len(),
        })
    }

    /// Takes note of the heaps that have been added to `rare`, whose echoes are all distant.
    pub(super) fn update(&mut self, game: &Game, rare: &Rare) {
        let old = self.echoes.len();
        self.echoes.extend(Echo::of_splits(game, rare.space, &rare.heaps[self.known..]));
        self.distant.add(&self.echoes, old);
        self.known = rare.heaps.len();
    }

    pub(super) fn is_heavy(&self) -> bool {
        self.places() >= HEAVY
    }

    pub(super) fn bytes(&self) -> usize {
        let rows = [&self.distant.planes, &self.guesser.planes, &self.prover.rows];
        rows.iter().map(|rows| rows.bytes().len()).sum::<usize>()
            + self.places() * size_of::<isize>()
    }

    fn places(&self) -> usize {
        self.echoes.len() * self.layout.targets
    }

    /// Appends up to `count` values, a whole number of blocks and a batch at most.
    ///
    /// Returns false if it stopped early, at a heap that is rare or has a new bit.
    pub(super) fn append<T: Cell>(
        &mut self,
        game: &Game,
        values: &mut Vec<T>,
        count: usize,
    ) -> bool {
        let first = values.len();
        let mut options = Options::new();
        self.distant.gather(values, first, count, &mut options);
        values.resize(first + count, T::new(0));
        let (known, guesses) = values.split_at_mut(first);
        let guessed = first + self.guesser.guess(&self.echoes, known, guesses, &mut options);
        self.keep_proved(game, values, first..guessed)
    }

    /// Like [`append`](Self::append) for at least `count` values, with the stages side by side:
    /// while one batch is guessed, the one before is proved and the one after is begun.
    pub(super) fn append_on<T: Cell>(
        &mut self,
        pool: &ThreadPool,
        game: &Game,
        values: &mut Vec<T>,
        count: usize,
    ) -> bool {
        let (mut unproved, end) = (values.len(), values.len() + count);
        let (mut options, mut next) = (Options::new(), Options::new());
        self.distant.gather(values, values.len(), BATCH, &mut options);
        pool.install(|| {
            loop {
                let first = values.len();
                values.resize(first + BATCH, T::new(0));
                let (known, guesses) = values.split_at_mut(first);
                let guess =
                    || first + self.guesser.guess(&self.echoes, known, guesses, &mut options);
                let prove = || self.prover.first_wrong(game, known, unproved, true);
                let begin = || self.distant.gather(known, first + BATCH, BATCH, &mut next);
                let (guessed, ((), wrong)) = rayon::join(guess, || rayon::join(begin, prove));
                if let Some(wrong) = wrong {
                    return self.keep(values, wrong);
                }
                if guessed < values.len() || guessed >= end {
                    return self.keep_proved(game, values, first..guessed);
                }
                unproved = first;
                std::mem::swap(&mut options, &mut next);
            }
        })
    }

    /// Keeps the `guessed` heaps up to the first wrong one, and says whether that was all.
    fn keep_proved<T: Cell>(
        &mut self,
        game: &Game,
        values: &mut Vec<T>,
        guessed: Range<usize>,
    ) -> bool {
        let wrong = self.prover.first_wrong(game, &values[..guessed.end], guessed.start, false);
        self.keep(values, wrong.unwrap_or(guessed.end))
    }

    /// Forgets the heaps from `end` on, and says whether there were none.
    fn keep<T>(&mut self, values: &mut Vec<T>, end: usize) -> bool {
        let all = end == values.len();
        values.truncate(end);
        for rows in [&mut self.distant.planes, &mut self.guesser.planes, &mut self.prover.rows] {
            rows.truncate(end);
        }
        all
    }
}

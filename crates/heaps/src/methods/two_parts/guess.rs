//! Guessing that each heap takes the least common value that is missing from its options.
//!
//! An echo can be gathered for as many heaps at once as it is distant. So the echoes are sorted
//! into tiers, from those that serve a batch of heaps long before its turn to the nearest.

use super::BATCH;
use super::nearest::{Nearest, STEP};
use super::planes::{self, Echo, Options, Tier};
use super::rows::Rows;
use super::space::Ranking;
use crate::values::Cell;
use crate::vector::{Isa, LINE, contains, vectorised, window, window_mut};

/// Heaps whose bytes of one plane fit in registers. A batch is a whole number of blocks.
pub(super) const BLOCK: usize = 4 * LINE;

/// Echoes from this distance on need nothing of the batch before the one that they serve.
pub(super) const DISTANT: usize = 2 * BATCH;

/// What the tiers have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) ranking: Ranking,
    /// The planes of options that we gather. Nearly all heaps have their ranks in these.
    pub(super) targets: usize,
    pub(super) isa: Isa,
}

impl Layout {
    /// Planes for every rank, with room for `span` heaps.
    fn planes(self, span: usize) -> Rows {
        Rows::new(self.ranking.count() / 8, span)
    }

    /// Makes `planes` hold the heaps from `first` to the last of `values`, which are at least
    /// a step, with `room` for more.
    fn catch_up<T: Cell>(self, planes: &mut Rows, values: &[T], first: usize, room: usize) {
        let missing = planes.advance(first..values.len() + room);
        vectorised!(self.isa, |_| {
            for heap in (missing.start..values.len()).step_by(STEP) {
                let heap = heap.min(values.len() - STEP);
                planes::write::<STEP>(planes, heap, &self.ranking.ranks(values, heap));
            }
        });
    }
}

/// The tier that can be gathered while the batch before is still being guessed.
#[derive(Debug)]
pub(super) struct Distant {
    layout: Layout,
    tier: Tier,
    /// The greatest distance of an echo.
    reach: usize,
    pub(super) planes: Rows,
}

impl Distant {
    pub(super) fn new(layout: Layout, echoes: &[Echo]) -> Self {
        let reach = reach(echoes);
        let planes = layout.planes(reach);
        let tier = Tier::new(DISTANT..usize::MAX, layout.targets).with(echoes, &planes);
        Self { layout, tier, reach, planes }
    }

    /// Takes note of the `echoes` from the index `known` on.
    pub(super) fn add(&mut self, echoes: &[Echo], known: usize) {
        self.reach = self.reach.max(reach(&echoes[known..]));
        if self.planes.have_room_for(self.reach) {
            self.tier.add(&echoes[known..], &self.planes);
        } else {
            *self = Self::new(self.layout, echoes);
        }
    }

    /// Makes `options` those that it gives to the `count` heaps from `first` on.
    pub(super) fn gather<T: Cell>(
        &mut self,
        values: &[T],
        first: usize,
        count: usize,
        options: &mut Options,
    ) {
        options.clear();
        options.resize(self.layout.targets, [0; BATCH]);
        if self.reach >= DISTANT {
            self.layout.catch_up(&mut self.planes, values, first - self.reach, 0);
            for lane in (0..count).step_by(BLOCK) {
                vectorised!(self.layout.isa, |simd| {
                    self.tier.gather::<{ BLOCK / LINE }, _>(
                        simd,
                        &self.planes,
                        first + lane,
                        options,
                        lane,
                    );
                });
            }
        }
    }
}

fn reach(echoes: &[Echo]) -> usize {
    echoes.iter().map(|echo| echo.distance).max().unwrap_or(0)
}

/// The tiers that must keep step with the guesses.
#[derive(Debug)]
pub(super) struct Guesser {
    layout: Layout,
    by_block: Tier,
    by_step: Tier,
    nearest: Nearest,
    pub(super) planes: Rows,
}

impl Guesser {
    pub(super) fn new(layout: Layout, echoes: &[Echo]) -> Self {
        let planes = layout.planes(DISTANT + BATCH);
        Self {
            layout,
            by_block: Tier::new(BLOCK..DISTANT, layout.targets).with(echoes, &planes),
            by_step: Tier::new(STEP..BLOCK, layout.targets).with(echoes, &planes),
            nearest: Nearest::new(echoes, layout.ranking.count(), layout.targets),
            planes,
        }
    }

    /// Fills `guesses` for the heaps after `values`, given their distant `options`.
    ///
    /// Returns how many are of use: those before a value that has more bits than any so far.
    pub(super) fn guess<T: Cell>(
        &mut self,
        echoes: &[Echo],
        values: &[T],
        guesses: &mut [T],
        options: &mut Options,
    ) -> usize {
        let (Layout { ranking, isa, .. }, first) = (self.layout, values.len());
        self.layout.catch_up(&mut self.planes, values, first - DISTANT, guesses.len());
        let mut ranks = [0; STEP + BATCH];
        *window_mut::<STEP, _>(&mut ranks, 0) = ranking.ranks(values, first - STEP);

        for lane in (0..guesses.len()).step_by(STEP) {
            let (heap, planes) = (first + lane, &mut self.planes);
            vectorised!(isa, |simd| {
                if lane % BLOCK == 0 {
                    self.by_block.gather::<{ BLOCK / LINE }, _>(simd, planes, heap, options, lane);
                }
                self.by_step.gather::<{ STEP / LINE }, _>(simd, planes, heap, options, lane);
            });
            let beyond = |ranks: &[u16]| mex(ranking, echoes, values, ranks);
            self.nearest.settle(isa, options, lane, &mut ranks, &beyond);
            vectorised!(isa, |_| planes::write::<STEP>(planes, heap, window(&ranks, STEP + lane)));
        }

        let (ranks, none) = (&ranks[STEP..][..guesses.len()], ranking.count() as u16);
        vectorised!(isa, |_| ranking.write_values(first, ranks, guesses));
        if contains(ranks, none) {
            ranks.iter().take_while(|&&rank| rank != none).count()
        } else {
            ranks.len()
        }
    }
}

/// The least rank that no echo gives to the next heap, found one echo at a time. `ranks` are
/// those of the last step of `values`, and of the guesses since.
#[cold]
fn mex<T: Cell>(ranking: Ranking, echoes: &[Echo], values: &[T], ranks: &[u16]) -> usize {
    let heap = values.len() + ranks.len() - STEP;
    let mut seen = vec![false; 2 * ranking.count()];
    for &Echo { distance, rank } in echoes {
        let other = match ranks.len().checked_sub(distance) {
            Some(recent) => ranks[recent],
            None => ranking.rank(heap - distance, values[heap - distance]),
        };
        seen[rank ^ usize::from(other)] = true;
    }
    seen[..ranking.count()].iter().take_while(|&&seen| seen).count()
}

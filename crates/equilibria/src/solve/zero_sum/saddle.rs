//! A zero-sum game over products of simplices, centred and equilibrated.

use std::ops::Range;

use crate::game::Matrix;
use crate::solve::equations::normalise;
use crate::solve::kernels::{add_lines, bounds, larger, largest, sum, vectorised};

/// The most rounds of equilibration.
const ROUNDS: usize = 10;

/// The most by which a row or a column is magnified.
const MAGNIFICATION: f64 = 1e7;

/// A list of numbers for the rows, and one for the columns.
pub(super) type Mixes = [Vec<f64>; 2];

/// A side, and one of its actions.
pub(super) type Action = (usize, usize);

/// The game in which side 0 picks x to maximise xᵀA y, and side 1 picks y to minimise it. Each
/// side's actions fall into blocks, and its weights in each block add up to 1.
///
/// The solvers work on the *scaled* entries `scales[0][i] * centred(A[i][j]) * scales[1][j]`, whose
/// largest is near 1 in each row and column. A scaled weight is a probability divided by its scale.
pub(super) struct Saddle<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) blocks: [Vec<Range<usize>>; 2],
    pub(super) scales: Mixes,
    /// A typical payoff.
    centre: f64,
    /// A power of two that brings the range of payoffs near 1.
    unit: f64,
    /// The range of payoffs in that unit.
    range: f64,
    /// The worst that each action can earn its side.
    guarantees: Mixes,
}

impl<'a> Saddle<'a> {
    /// The game `matrix`, in which each side's blocks have these `sizes`.
    pub(super) fn new(matrix: &'a Matrix, sizes: [&[usize]; 2]) -> Self {
        let blocks = sizes.map(|sizes| {
            let next = |end: &mut usize, size| Some(std::mem::replace(end, *end + size)..*end);
            sizes.iter().scan(0, next).collect()
        });
        let losses = worst_losses(matrix);
        let most = |losses: &[f64]| bounds(losses).1;
        let range = (most(&losses[0]) + most(&losses[1])).max(f64::MIN_POSITIVE);
        let unit = power_of_two(1.0 / range);
        let guarantees = losses.map(|losses| losses.into_iter().map(|loss| -loss).collect());
        let scales = [vec![1.0; matrix.rows()], vec![1.0; matrix.cols()]];
        let centre = typical(matrix.as_slice());
        let mut game =
            Self { matrix, blocks, scales, centre, unit, range: range * unit, guarantees };
        game.equilibrate();
        game
    }

    pub(super) fn size(&self, side: usize) -> usize {
        self.scales[side].len()
    }

    /// A payoff's difference from a typical one, in about the range of payoffs.
    #[inline(always)]
    pub(super) fn centred(&self, payoff: f64) -> f64 {
        (payoff - self.centre) * self.unit
    }

    /// Ruiz's method: divides each row and each column by the root of its largest entry, again
    /// and again.
    fn equilibrate(&mut self) {
        for _ in 0..ROUNDS {
            let [rows, cols] = &self.scales;
            let mut sizes = [Vec::with_capacity(rows.len()), vec![0.0; cols.len()]];
            vectorised(
                #[inline(always)]
                || {
                    for (i, &scale) in rows.iter().enumerate() {
                        let row = self.matrix.row(i);
                        sizes[0].push(largest(row, cols, |a, col| self.centred(a).abs() * col));
                        for (size, &a) in sizes[1].iter_mut().zip(row) {
                            *size = larger(*size, self.centred(a).abs() * scale);
                        }
                    }
                },
            );
            let (mut least, mut most) = (f64::INFINITY, 0f64);
            for (scale, size) in self.scales.iter_mut().flatten().zip(sizes.iter().flatten()) {
                if *size > 0.0 && *scale < MAGNIFICATION {
                    (least, most) = (least.min(size * *scale), most.max(size * *scale));
                    *scale = (*scale / size).sqrt().min(MAGNIFICATION);
                }
            }
            if most < 1.5 * least {
                break;
            }
        }
    }

    /// In each block, the action whose worst case is best.
    pub(super) fn safest_actions(&self) -> Mixes {
        [0, 1].map(|side| {
            let mut mix = vec![0.0; self.size(side)];
            for block in &self.blocks[side] {
                mix[greatest(&self.guarantees[side], block.clone())] = 1.0;
            }
            mix
        })
    }

    /// The mixes whose scaled weights are nearest to the origin.
    pub(super) fn even_mixes(&self) -> Mixes {
        self.normalised(self.rescaled(&self.scales, |a, b| a * b))
    }

    /// `by(number, scale)` for each action's number in `lists`.
    pub(super) fn rescaled(&self, lists: &Mixes, by: fn(f64, f64) -> f64) -> Mixes {
        [0, 1].map(|side| {
            lists[side].iter().zip(&self.scales[side]).map(|(&n, &s)| by(n, s)).collect()
        })
    }

    /// Which of the blocks of `side` holds `action`.
    pub(super) fn block_of(&self, side: usize, action: usize) -> usize {
        self.blocks[side].partition_point(|block| block.end <= action)
    }

    pub(super) fn normalised(&self, mut mixes: Mixes) -> Mixes {
        for (mix, blocks) in mixes.iter_mut().zip(&self.blocks) {
            blocks.iter().for_each(|block| normalise(&mut mix[block.clone()]));
        }
        mixes
    }

    /// How much less than the best in its block each action earns against the other side's mix.
    pub(super) fn shortfalls(&self, [x, y]: &Mixes) -> Mixes {
        let mut earnings = [Vec::with_capacity(x.len()), vec![0.0; y.len()]];
        let mut centred = vec![0.0; y.len()];
        vectorised(
            #[inline(always)]
            || {
                for (i, &weight) in x.iter().enumerate() {
                    for (centred, &a) in centred.iter_mut().zip(self.matrix.row(i)) {
                        *centred = self.centred(a);
                    }
                    earnings[0].push(sum(&centred, y, |a, y| a * y));
                    add_lines(&mut earnings[1], &[(-weight, &centred[..])]);
                }
            },
        );
        for (earnings, blocks) in earnings.iter_mut().zip(&self.blocks) {
            for block in blocks {
                let best = earnings[greatest(earnings, block.clone())];
                earnings[block.clone()].iter_mut().for_each(|earned| *earned = best - *earned);
            }
        }
        earnings
    }

    /// The gap of `mixes`, as a share of the range of payoffs.
    pub(super) fn gap(&self, mixes: &Mixes) -> f64 {
        let shortfalls = self.shortfalls(mixes);
        let regret =
            |side: usize| sum(&shortfalls[side], &mixes[side], |lost, weight| lost * weight);
        (regret(0) + regret(1)) / self.range
    }
}

/// The most that the row player can lose in each row, and the column player in each column.
fn worst_losses(matrix: &Matrix) -> Mixes {
    let mut losses = [Vec::with_capacity(matrix.rows()), matrix.row(0).to_vec()];
    vectorised(
        #[inline(always)]
        || {
            for row in matrix.as_slice().chunks_exact(matrix.cols()) {
                losses[0].push(largest(row, row, |a, _| -a));
                for (loss, &a) in losses[1].iter_mut().zip(row) {
                    *loss = larger(*loss, a);
                }
            }
        },
    );
    losses
}

/// The median of a sample of `payoffs`, or 0 if that is as typical. A few huge ones do not move it.
fn typical(payoffs: &[f64]) -> f64 {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut sample: Vec<f64> =
        (0..=200).map(|_| payoffs[rng.u64(..payoffs.len() as u64) as usize]).collect();
    sample.sort_unstable_by(f64::total_cmp);
    if sample[40] <= 0.0 && 0.0 <= sample[160] { 0.0 } else { sample[100] }
}

/// The power of two nearest to `number`. Multiplying by it rounds nothing.
pub(super) fn power_of_two(number: f64) -> f64 {
    number.log2().round().exp2()
}

/// The first of `places` at which `numbers` is greatest.
pub(super) fn greatest(numbers: &[f64], places: Range<usize>) -> usize {
    let first = places.start;
    places.fold(first, |best, at| if numbers[at] > numbers[best] { at } else { best })
}

//! The matrix in low precision, for a first-order method, whose cost is reading it.
//!
//! It is kept in 16 bits, once by rows and once by columns, so that either product reads only the
//! lines that are played.

use outplay_base::{Budget, Claim, Error};

use super::saddle::Saddle;
use crate::solve::kernels::{add_lines, larger, sum, vectorised};
use crate::threads::Threads;

/// The 16-bit number that stands for a scaled entry of 1.
const ONE: f64 = 32_000.0;

/// Entries of the matrix that make a product worth one more thread.
const THREAD_SHARE: usize = 2_000_000;

/// Rounds of the power method that estimates the matrix's norm.
const NORM_ROUNDS: usize = 8;

/// The scaled matrix in low precision.
pub(super) struct Coarse {
    /// For each side, what its actions earn against each action of the other side in turn.
    lines: [Vec<i16>; 2],
    threads: Threads,
    _claim: Claim,
}

impl Coarse {
    pub(super) fn new(game: &Saddle<'_>, budget: &Budget) -> Result<Self, Error> {
        const TILE: usize = 32;
        let (m, n) = game.matrix.shape();
        let _claim = budget.reserve("the matrix in low precision", 4 * (m * n) as u64)?;
        let (mut by_rows, mut by_columns) = (vec![0i16; m * n], vec![0i16; m * n]);
        vectorised(
            #[inline(always)]
            || {
                for (i, line) in by_rows.chunks_exact_mut(n).enumerate() {
                    let entries = game.matrix.row(i).iter().zip(&game.scales[1]);
                    let factor = -ONE * game.scales[0][i];
                    for (short, (&a, scale)) in line.iter_mut().zip(entries) {
                        *short = shortened(game.centred(a) * scale * factor);
                    }
                }
            },
        );
        for (band, rows) in by_rows.chunks(TILE * n).enumerate() {
            for (j, column) in by_columns.chunks_exact_mut(m).enumerate() {
                let shorts = column[band * TILE..].iter_mut();
                shorts.zip(rows.chunks_exact(n)).for_each(|(short, row)| *short = -row[j]);
            }
        }
        let threads = Threads::new(budget.threads().min(m * n / THREAD_SHARE));
        Ok(Self { lines: [by_columns, by_rows], threads, _claim })
    }

    /// What each action of `side` earns against the other side's `weights`.
    pub(super) fn earnings(&self, side: usize, weights: &[f64]) -> Vec<f64> {
        let size = self.lines[side].len() / weights.len();
        let (mut total, share) = (vec![0f32; size], size.div_ceil(self.threads.count()));
        self.threads.map(total.chunks_mut(share).enumerate(), |(k, part)| {
            let lines = weights.iter().zip(self.lines[side].chunks_exact(size));
            let played = lines.filter(|&(&weight, _)| weight != 0.0);
            let played: Vec<_> = played.map(|(&w, line)| (w as f32, &line[k * share..])).collect();
            vectorised(
                #[inline(always)]
                || add_lines(part, &played),
            );
        });
        total.into_iter().map(|earned| f64::from(earned) * (1.0 / ONE)).collect()
    }

    /// An estimate, from below, of the matrix's norm along the directions that mixes can move in.
    pub(super) fn norm(&self, game: &Saddle<'_>) -> f64 {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut vector: Vec<f64> = (0..game.size(1)).map(|_| rng.f64() - 0.5).collect();
        let mut length = 0.0;
        for side in [1, 0].repeat(NORM_ROUNDS) {
            for block in &game.blocks[side] {
                let (part, normal) =
                    (&mut vector[block.clone()], &game.scales[side][block.clone()]);
                let along = sum(part, normal, |v, n| v * n) / sum(normal, normal, |n, _| n * n);
                add_lines(part, &[(-along, normal)]);
            }
            length = sum(&vector, &vector, |v, _| v * v).sqrt().max(1.0 / ONE);
            vector.iter_mut().for_each(|v| *v /= length);
            vector = self.earnings(1 - side, &vector);
        }
        length
    }
}

/// The nearest 16-bit number. Unlike a cast, this compiles to vector instructions: a sum with
/// 3 · 2⁵¹ has the rounded number in its last bits.
#[inline(always)]
fn shortened(number: f64) -> i16 {
    let bounded = -larger(-larger(number, -32_767.0), -32_767.0);
    (bounded + (3u64 << 51) as f64).to_bits() as i16
}

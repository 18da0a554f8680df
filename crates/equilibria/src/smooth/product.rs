//! Vector code: both products of a matrix, in one pass over it.

use pulp::{Arch, Simd, WithSimd};

/// Rows that share each load of `y` and each store to `loss`.
const BLOCK: usize = 4;

/// Below this many columns, plain loops are quicker than masked vectors.
const NARROW: usize = 6;

/// One zero-sum encounter: x meets y on the row-major `matrix` M.
pub(crate) struct Encounter<'a> {
    pub(crate) matrix: &'a [f64],
    pub(crate) x: &'a [f64],
    pub(crate) y: &'a [f64],
    /// Gets M y added.
    pub(crate) gain: &'a mut [f64],
    /// Gets Mᵀ x taken away.
    pub(crate) loss: &'a mut [f64],
}

impl Encounter<'_> {
    #[inline]
    pub(crate) fn settle(self) {
        match self.y.len() {
            2 => self.plainly(2),
            3 => self.plainly(3),
            columns @ ..NARROW => self.plainly(columns),
            _ => Arch::new().dispatch(self),
        }
    }

    /// Inlined, so that a constant number of `columns` unrolls the loop.
    #[inline(always)]
    fn plainly(self, columns: usize) {
        let (y, loss) = (&self.y[..columns], &mut self.loss[..columns]);
        for ((row, x), gain) in self.matrix.chunks_exact(columns).zip(self.x).zip(self.gain) {
            let mut sum = *gain;
            for column in 0..columns {
                sum += row[column] * y[column];
                loss[column] -= row[column] * x;
            }
            *gain = sum;
        }
    }

    #[inline(always)]
    fn rows<S: Simd, const ROWS: usize>(&mut self, simd: S, first: usize) {
        let columns = self.y.len();
        let (y, y_tail) = S::as_simd_f64s(self.y);
        let (loss, loss_tail) = S::as_mut_simd_f64s(&mut self.loss[..columns]);
        let mut rows = [(y, y_tail); ROWS];
        let mut x = [simd.splat_f64s(0.0); ROWS];
        let mut sums = x;
        for r in 0..ROWS {
            rows[r] = S::as_simd_f64s(&self.matrix[(first + r) * columns..][..columns]);
            x[r] = simd.splat_f64s(-self.x[first + r]);
        }
        for (at, (&y, loss)) in y.iter().zip(loss).enumerate() {
            let mut lost = *loss;
            for r in 0..ROWS {
                sums[r] = simd.mul_add_e_f64s(rows[r].0[at], y, sums[r]);
                lost = simd.mul_add_e_f64s(rows[r].0[at], x[r], lost);
            }
            *loss = lost;
        }
        let (gain, x) = (&mut self.gain[first..][..ROWS], &self.x[first..][..ROWS]);
        for (gain, sum) in gain.iter_mut().zip(sums) {
            *gain += simd.reduce_sum_f64s(sum);
        }
        for (at, (&y, loss)) in y_tail.iter().zip(loss_tail).enumerate() {
            let mut lost = 0.0;
            for r in 0..ROWS {
                gain[r] += rows[r].1[at] * y;
                lost += rows[r].1[at] * x[r];
            }
            *loss -= lost;
        }
    }
}

impl WithSimd for Encounter<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let blocked = self.x.len() / BLOCK * BLOCK;
        for first in (0..blocked).step_by(BLOCK) {
            self.rows::<S, BLOCK>(simd, first);
        }
        for row in blocked..self.x.len() {
            self.rows::<S, 1>(simd, row);
        }
    }
}

/// ⟨a, b⟩, in four running sums so that the compiler can use vectors.
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// Adds `weight` times `row` to `total`.
pub(super) fn add_scaled(total: &mut [f64], weight: f64, row: &[f64]) {
    total.iter_mut().zip(row).for_each(|(total, entry)| *total += weight * entry);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_gives_the_products_by_definition() {
        let kernels: [fn(Encounter<'_>); 2] =
            [|encounter| encounter.settle(), |encounter| Arch::Scalar.dispatch(encounter)];
        let mut rng = fastrand::Rng::with_seed(1);
        // Small integers keep every sum exact, in whatever order it is taken.
        let mut draw = |n: usize| (0..n).map(|_| f64::from(rng.i8(..))).collect::<Vec<_>>();
        for (rows, columns) in (1..11).flat_map(|rows| (1..27).map(move |columns| (rows, columns)))
        {
            let (matrix, x, y) = (&draw(rows * columns), &draw(rows), &draw(columns));
            let entry = |r: usize, c: usize| matrix[r * columns + c];
            for kernel in kernels {
                let (gain, loss) = (&mut vec![1.0; rows], &mut vec![2.0; columns]);
                kernel(Encounter { matrix, x, y, gain, loss });
                for (r, gain) in gain.iter().enumerate() {
                    assert_eq!(*gain, 1.0 + (0..columns).map(|c| entry(r, c) * y[c]).sum::<f64>());
                }
                for (c, loss) in loss.iter().enumerate() {
                    assert_eq!(*loss, 2.0 - (0..rows).map(|r| entry(r, c) * x[r]).sum::<f64>());
                }
            }
        }
    }
}

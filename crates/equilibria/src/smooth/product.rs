//! Vector code: both products of a matrix, in one pass over it.

use pulp::{Arch, Simd, WithSimd};

/// The most numbers in a vector.
const WIDEST: usize = 8;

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
            1 => self.narrow::<1>(),
            2 => self.narrow::<2>(),
            3 => self.narrow::<3>(),
            4 => self.narrow::<4>(),
            5 => self.narrow::<5>(),
            6 => self.narrow::<6>(),
            7 => self.narrow::<7>(),
            _ => Arch::new().dispatch(self),
        }
    }

    /// For rows shorter than the widest vector, which stay in registers.
    #[inline(always)]
    fn narrow<const COLUMNS: usize>(self) {
        let y: [f64; COLUMNS] = std::array::from_fn(|column| self.y[column]);
        let mut lost = [0.0; COLUMNS];
        for ((row, &x), gain) in
            self.matrix.as_chunks::<COLUMNS>().0.iter().zip(self.x).zip(self.gain)
        {
            lost = std::array::from_fn(|column| lost[column] + row[column] * x);
            *gain += row.iter().zip(y).map(|(entry, y)| entry * y).sum::<f64>();
        }
        self.loss[..COLUMNS].iter_mut().zip(lost).for_each(|(loss, lost)| *loss -= lost);
    }

    /// Settles `ROWS` rows from the `first`, except for their losses in the `tail`, and says how many.
    #[inline(always)]
    fn rows<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        first: usize,
        tail: &mut Tail<S>,
    ) -> usize {
        let columns = self.y.len();
        let (y, _) = S::as_simd_f64s(self.y);
        let (loss, _) = S::as_mut_simd_f64s(&mut self.loss[..columns]);
        let mut rows = [y; ROWS];
        let mut x = [simd.splat_f64s(0.0); ROWS];
        let mut sums = x;
        for r in 0..ROWS {
            let row = &self.matrix[(first + r) * columns..][..columns];
            rows[r] = S::as_simd_f64s(row).0;
            x[r] = simd.splat_f64s(-self.x[first + r]);
        }
        for (at, (&y, loss)) in y.iter().zip(loss).enumerate() {
            let mut lost = *loss;
            for r in 0..ROWS {
                sums[r] = simd.mul_add_e_f64s(rows[r][at], y, sums[r]);
                lost = simd.mul_add_e_f64s(rows[r][at], x[r], lost);
            }
            *loss = lost;
        }
        for (r, gain) in self.gain[first..][..ROWS].iter_mut().enumerate() {
            let end = &self.matrix[(first + r + 1) * columns - S::F64_LANES..][..S::F64_LANES];
            let entries = S::as_simd_f64s(end).0[0];
            tail.lost = simd.mul_add_e_f64s(entries, x[r], tail.lost);
            *gain += simd.reduce_sum_f64s(simd.mul_add_e_f64s(entries, tail.y, sums[r]));
        }
        ROWS
    }
}

/// The columns after the last whole vector. They are read as a vector that ends with the row, which
/// is far quicker than a masked load, and its lanes that repeat earlier columns are left out.
struct Tail<S: Simd> {
    y: S::f64s,
    lost: S::f64s,
}

impl WithSimd for Encounter<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        let (lanes, columns) = (S::F64_LANES, self.y.len());
        let extra = columns % lanes;
        let mut buffer = [0.0; WIDEST];
        buffer[lanes - extra..lanes].copy_from_slice(&self.y[columns - extra..]);
        let mut tail = Tail { y: S::as_simd_f64s(&buffer).0[0], lost: simd.splat_f64s(0.0) };
        // Rows that go together share each load of `y` and each store to `loss`.
        let mut first = 0;
        while first < self.x.len() {
            first += match self.x.len() - first {
                8.. if S::REGISTER_COUNT >= 32 => self.rows::<S, 8>(simd, first, &mut tail),
                4.. => self.rows::<S, 4>(simd, first, &mut tail),
                2.. => self.rows::<S, 2>(simd, first, &mut tail),
                _ => self.rows::<S, 1>(simd, first, &mut tail),
            };
        }
        S::as_mut_simd_f64s(&mut buffer).0[0] = tail.lost;
        for (loss, lost) in self.loss[columns - extra..].iter_mut().zip(&buffer[lanes - extra..]) {
            *loss += lost;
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
        for (rows, columns) in (1..20).flat_map(|rows| (1..27).map(move |columns| (rows, columns)))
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

//! Square linear systems, solved to the last digit.

use faer::linalg::solvers::{PartialPivLu, Solve};
use faer::{Mat, MatMut};

use super::kernels::PreciseSums;

/// Each correction gains as many digits as the first solution had.
const CORRECTIONS: usize = 2;

/// A square matrix and its LU factors.
pub(super) struct Equations {
    matrix: Mat<f64>,
    factors: PartialPivLu<f64>,
}

impl Equations {
    pub(super) fn new(matrix: Mat<f64>) -> Self {
        Self { factors: matrix.partial_piv_lu(), matrix }
    }

    /// The solution for the right-hand side `target`, of the system or of its transpose. It is
    /// not finite if the matrix is singular.
    pub(super) fn solve_once(&self, mut target: Vec<f64>, transposed: bool) -> Vec<f64> {
        let size = target.len();
        let column = MatMut::from_column_major_slice_mut(&mut target, size, 1);
        match transposed {
            true => self.factors.solve_transpose_in_place(column),
            false => self.factors.solve_in_place(column),
        }
        target
    }

    /// The same, corrected from residuals in double length. So what should be 0 comes out far
    /// below the rounding error of the rest, which matters in degenerate games.
    pub(super) fn solve(&self, target: &[f64], transposed: bool) -> Vec<f64> {
        let flipped = transposed.then(|| self.matrix.transpose().to_owned());
        let matrix = flipped.as_ref().unwrap_or(&self.matrix);
        let mut solution = self.solve_once(target.to_vec(), transposed);
        for _ in 0..CORRECTIONS {
            let mut residual = PreciseSums::new(target);
            for (j, weight) in solution.iter().enumerate() {
                residual.add(-weight, matrix.col_as_slice(j));
            }
            let correction = self.solve_once(residual.rounded().collect(), transposed);
            solution.iter_mut().zip(correction).for_each(|(x, correction)| *x += correction);
        }
        solution
    }
}

/// Makes `weights` a probability distribution, without the specks that rounding leaves for 0.
pub(super) fn normalise(weights: &mut [f64]) {
    let speck = 1e-24 * weights.iter().copied().fold(0.0, f64::max);
    weights.iter_mut().filter(|weight| **weight <= speck).for_each(|weight| *weight = 0.0);
    let mut total = PreciseSums::new(&[0.0]);
    weights.iter().filter(|&&weight| weight != 0.0).for_each(|&weight| total.add(1.0, &[weight]));
    let total: f64 = total.rounded().sum();
    weights.iter_mut().for_each(|weight| *weight /= total);
}

//! A constant-sum tree as a linear program, after Koller, Megiddo and von Stengel.
//!
//! The first player's plan x and a value v for each information set of the second, and for the root,
//! maximise the root's value subject to E x = e, x ≥ 0 and Fᵀv ≤ Aᵀx. The multipliers of those last
//! constraints are the second player's plan.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultInfo, DefaultSettings, DefaultSolver, IPSolver, SupportedConeT};
use outplay_base::{Budget, Error, Steps};

use crate::game::Tree;
use crate::smooth::Treeplex;

/// About the bytes, and the steps of one round, for each entry of the matrix.
const ENTRY_BYTES: u64 = 300;
const ENTRY_STEPS: u64 = 100;

/// A matrix with at most so many entries has a small factor, whatever its pattern.
const FEW_ENTRIES: u64 = 30_000;

/// About how many rounds a program takes.
const ROUNDS: u64 = 25;

/// The residuals that are asked for, as a share of the gap.
const MARGIN: f64 = 5e-4;

/// The entries of the matrix E of `set`, each as its row, its sequence and its sign. Row 0 says that the
/// empty sequence has weight 1, and each other that an information set shares out its parent's.
pub(in crate::solve) fn constraints(set: &Treeplex) -> impl Iterator<Item = (usize, usize, i8)> {
    let rows = set.choices.iter().zip(1..).flat_map(|(choice, row)| {
        choice.sequences().map(move |sequence| (row, sequence, 1)).chain([(
            row,
            choice.parent as usize,
            -1,
        )])
    });
    [(0, 0, 1)].into_iter().chain(rows)
}

/// The program of one tree.
pub(super) struct Program<'a> {
    sets: [&'a Treeplex; 2],
    matrix: CscMatrix<f64>,
    /// What the payoffs were divided by.
    unit: f64,
    /// About the steps of one round, and the bytes of the matrix and its factor.
    round_steps: Steps,
    bytes: u64,
}

impl<'a> Program<'a> {
    pub(super) fn of(tree: &'a Tree, budget: &Budget) -> Result<Self, Error> {
        let [first, second] = [&tree.sets[0], &tree.sets[1]];
        let (plans, equations) = (first.dimension() + 1, first.choices.len() + 1);
        let (replies, variables) = (second.dimension() + 1, plans + second.choices.len() + 1);
        let (chances, payoffs) = (tree.chances.floats(), tree.payoffs[0].floats());
        let _claim = budget.reserve(
            "the linear program",
            ENTRY_BYTES * (chances.len() + 2 * plans + replies) as u64,
        )?;
        // The payoffs are centred, and scaled so that the largest entry is 1.
        let likeliest =
            (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b])).unwrap_or(0);
        let offset = Some(payoffs[likeliest] / chances[likeliest])
            .filter(|offset| offset.abs() > tree.range);
        let entries = payoffs
            .iter()
            .zip(chances)
            .map(|(payoff, chance)| payoff - offset.unwrap_or(0.0) * chance);
        let unit = entries.clone().fold(f64::MIN_POSITIVE, |most, entry| most.max(entry.abs()));

        let (mut rows, mut columns, mut values) = (Vec::new(), Vec::new(), Vec::new());
        let mut add = |row: usize, column: usize, value: f64| {
            rows.push(row);
            columns.push(column);
            values.push(value);
        };
        constraints(first).for_each(|(row, sequence, sign)| add(row, sequence, sign.into()));
        constraints(second)
            .for_each(|(row, sequence, sign)| add(equations + sequence, plans + row, sign.into()));
        for (leaf, entry) in entries.enumerate().filter(|&(_, entry)| entry != 0.0) {
            add(
                equations + tree.sequences[1][leaf] as usize,
                tree.sequences[0][leaf] as usize,
                -entry / unit,
            );
        }
        (0..plans).for_each(|sequence| add(equations + replies + sequence, sequence, -1.0));
        let matrix = CscMatrix::new_from_triplets(
            equations + replies + plans,
            variables,
            rows,
            columns,
            values,
        );
        let size = matrix.nnz() as u64;
        let (fill, products) = if size <= FEW_ENTRIES { (0, 0) } else { factor_size(&matrix) };
        let (round_steps, bytes) = (ENTRY_STEPS * size + products, ENTRY_BYTES * size + 16 * fill);
        Ok(Self { sets: [first, second], matrix, unit, round_steps, bytes })
    }

    /// About the steps of solving it.
    pub(super) fn steps(&self) -> Steps {
        self.round_steps.saturating_mul(ROUNDS)
    }

    /// Behaviour strategies whose gap is well under `target`, if floats allow that. A run that
    /// `is_careful` scales the matrix and refines each step, which takes about twice as long.
    pub(super) fn solve(
        &self,
        target: f64,
        is_careful: bool,
        budget: &Budget,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let _claim = budget.reserve("the linear program", self.bytes)?;
        let Self { sets: [first, second], matrix, unit, round_steps, .. } = self;
        let (plans, equations) = (first.dimension() + 1, first.choices.len() + 1);
        let (mut costs, mut bounds) = (vec![0.0; matrix.n], vec![0.0; matrix.m]);
        (costs[plans], bounds[0]) = (-1.0, 1.0);
        let tolerance = (target / unit * MARGIN).clamp(1e-14, 1e-4);
        let settings = DefaultSettings {
            verbose: false,
            tol_gap_abs: tolerance,
            tol_gap_rel: 0.0,
            tol_feas: tolerance,
            equilibrate_enable: is_careful,
            iterative_refinement_enable: is_careful,
            ..DefaultSettings::default()
        };
        let cones = [
            SupportedConeT::ZeroConeT(equations),
            SupportedConeT::NonnegativeConeT(matrix.m - equations),
        ];
        let mut solver = DefaultSolver::new(
            &CscMatrix::zeros((matrix.n, matrix.n)),
            &costs,
            matrix,
            &bounds,
            &cones,
            settings,
        )
        .expect("the sizes agree");
        let (watched, round_steps) = (budget.clone(), *round_steps);
        solver.set_termination_callback(move |_: &DefaultInfo<f64>| {
            watched.spend(round_steps).is_err()
        });
        solver.solve();
        budget.spend(round_steps)?;
        let behaviour = |set: &Treeplex, weights: &[f64]| {
            let finite = weights[..=set.dimension()]
                .iter()
                .map(|&weight| if weight.is_finite() { weight } else { 0.0 });
            set.behaviour(&Vec::from_iter(finite))
        };
        Ok(vec![
            behaviour(first, &solver.solution.x),
            behaviour(second, &solver.solution.z[equations..]),
        ])
    }
}

/// The entries of the factor of [0 Mᵀ; M 0] in a minimum-degree order, and the products that find them.
fn factor_size(matrix: &CscMatrix<f64>) -> (u64, u64) {
    let rows = Vec::from_iter(matrix.rowval.iter().map(|row| matrix.n + row));
    let starts = [matrix.colptr.clone(), vec![rows.len(); matrix.m]].concat();
    let (_, _, info) = amd::order(matrix.n + matrix.m, &starts, &rows, &amd::Control::default())
        .expect("it is a matrix");
    (info.lnz as u64, info.n_mult_subs_ldl as u64)
}

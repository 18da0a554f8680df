//! Games with payoffs: who plays, what they can do, and what it pays.

mod matrix;
mod named;
mod numbers;
mod polymatrix;
mod table;
mod tree;

pub use matrix::Matrix;
pub use named::Named;
pub use numbers::{LARGEST, Numbers};
pub use polymatrix::{Edge, Polymatrix};
pub use table::Table;
pub(crate) use tree::{Builder, PureStrategies, draw};
pub use tree::{CardGame, InfoSet, Tree, TreeNode, walk};

use crate::Error;
use crate::smooth::Continuous;

/// Payoffs, and the names that came with them.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// What each profile pays.
    pub payoffs: Payoffs,
    /// Each player's names. Labels may be empty or repeated, so nothing keys on them.
    pub labels: Vec<Labels>,
}

/// What one player and its actions are called, where the input says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    /// The player's name.
    pub player: Option<String>,
    /// One label for each action.
    pub actions: Option<Vec<String>>,
}

/// The forms that payoffs come in. Every player maximises.
#[derive(Clone, Debug, PartialEq)]
pub enum Payoffs {
    /// The row player gets the entry, and the column player loses it.
    ZeroSum(Matrix),
    /// The row player's payoffs and the column player's, in matrices of one shape.
    Bimatrix(Matrix, Matrix),
    /// Zero-sum games between pairs of players, who each use one strategy in all of them.
    Polymatrix(Polymatrix),
    /// A payoff for every player at every profile.
    Table(Table),
    /// Formulas, in a game where each player picks a number in a range.
    Continuous(Continuous),
    /// The leaves of a game tree.
    Tree(Tree),
}

impl Payoffs {
    /// The payoffs of `table`, as a bimatrix game if two play.
    pub fn of_table(table: Table) -> Self {
        let &[rows, cols] = table.actions() else { return Self::Table(table) };
        let [a, b] = [0, 1].map(|player| {
            Matrix::new(rows, cols, table.payoffs(player).clone()).expect("a table is checked")
        });
        Self::Bimatrix(a, b)
    }

    /// The lists of payoffs that are stored.
    pub(crate) fn lists(&self) -> Vec<&Numbers> {
        match self {
            Self::ZeroSum(a) => vec![a.entries()],
            Self::Bimatrix(a, b) => vec![a.entries(), b.entries()],
            Self::Polymatrix(game) => {
                game.edges().iter().map(|edge| edge.matrix.entries()).collect()
            }
            Self::Table(table) => {
                (0..table.actions().len()).map(|player| table.payoffs(player)).collect()
            }
            Self::Continuous(_) => Vec::new(),
            Self::Tree(tree) => tree.payoffs.iter().collect(),
        }
    }

    /// How many payoffs are stored.
    pub(crate) fn entries(&self) -> usize {
        self.lists().iter().map(|list| list.floats().len()).sum()
    }

    /// The size of an ordinary payoff: the median distance of a sample of them from their own median.
    pub(crate) fn typical_size(&self) -> Option<f64> {
        const SAMPLE: usize = 1000;
        // A tree's payoffs are stored times their chances.
        let chance =
            |at: usize| if let Self::Tree(tree) = self { tree.chances.floats()[at] } else { 1.0 };
        let median = |mut all: Vec<f64>| {
            all.sort_unstable_by(f64::total_cmp);
            all.get(all.len().checked_sub(1)? / 2).copied()
        };
        let size = |list: &Numbers| {
            let sample =
                list.floats().iter().enumerate().step_by(list.floats().len().div_ceil(SAMPLE));
            let sample =
                sample.map(|(at, payoff)| payoff / chance(at)).filter(|payoff| payoff.is_finite());
            let middle = median(sample.clone().collect())?;
            median(
                sample.map(|payoff| (payoff - middle).abs()).filter(|&size| size > 0.0).collect(),
            )
        };
        self.lists().into_iter().filter_map(size).reduce(f64::max)
    }

    /// Fails if floats lose the differences between the payoffs, for work that has only floats.
    pub fn refuse_rounding(&self) -> Result<(), Error> {
        const NEGLIGIBLE: f64 = 1e-9;
        let is_lost = |list: &Numbers| {
            list.rounding() > 0.0
                && list.rounding() > NEGLIGIBLE * list.spread().0
                && (1..list.floats().len()).any(|at| list.compare(0, at).is_ne())
        };
        match self.lists().into_iter().any(is_lost) {
            true => {
                Err(Error::input("the payoffs differ only in digits that floating point loses")
                    .with_help("subtract from each player's payoffs what they have in common"))
            }
            false => Ok(()),
        }
    }

    /// The number of actions of each player, or 1 for one who picks a number. In a tree it counts those
    /// of all the information sets.
    pub fn actions(&self) -> Vec<usize> {
        match self {
            Self::ZeroSum(a) | Self::Bimatrix(a, _) => vec![a.rows(), a.cols()],
            Self::Polymatrix(game) => game.actions().to_vec(),
            Self::Table(table) => table.actions().to_vec(),
            Self::Continuous(game) => vec![1; game.players()],
            Self::Tree(tree) => tree.sets.iter().map(|set| set.dimension()).collect(),
        }
    }
}

impl Game {
    /// A game without names.
    pub fn new(payoffs: Payoffs) -> Self {
        Self { labels: vec![Labels::default(); payoffs.actions().len()], payoffs }
    }

    /// The same game, with these labels for the actions of `player`.
    pub fn with_actions(mut self, player: usize, labels: Option<Vec<String>>) -> Self {
        self.labels[player].actions = labels;
        self
    }

    /// The bimatrix game that pays the row player by `self` and the column player by `other`.
    pub fn against(self, other: Self) -> Result<Self, Error> {
        let (Payoffs::ZeroSum(a), Payoffs::ZeroSum(b)) = (self.payoffs, other.payoffs) else {
            return Err(Error::input("one of the two games already has every player's payoffs")
                .with_help(
                    "give one game, or two plain matrices: the row player's, then the column's",
                ));
        };
        if a.shape() != b.shape() {
            let ((m, n), (p, q)) = (a.shape(), b.shape());
            return Err(Error::input(format!("the matrices are {m} by {n} and {p} by {q}"))
                .with_help("in both matrices, the rows are the first player's actions"));
        }
        let mut labels = self.labels;
        for (ours, theirs) in labels.iter_mut().zip(other.labels) {
            match (&ours.actions, theirs.actions) {
                (Some(first), Some(second)) => same_labels(first, &second)?,
                (None, second) => ours.actions = second,
                (Some(_), None) => {}
            }
        }
        Ok(Self { payoffs: Payoffs::Bimatrix(a, b), labels })
    }
}

fn same_labels(first: &[String], second: &[String]) -> Result<(), Error> {
    match first.iter().zip(second).find(|(a, b)| a != b) {
        Some((a, b)) => {
            Err(Error::input(format!("one matrix has the label `{a}` where the other has `{b}`"))
                .with_help("both matrices list the same rows and columns, in the same order"))
        }
        None => Ok(()),
    }
}

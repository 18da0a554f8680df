//! Games with payoffs, which both the equilibrium solvers and the learners take.

use outplay_base::Budget;
use outplay_equilibria::game::{Edge, Game, Matrix, Named, Payoffs, Polymatrix, Table, walk};

use crate::{Error, GameLoader, InfoSet, TreeNode};

/// A game in which each player maximises their own payoff: a matrix, a table or a game tree.
///
/// ```
/// use outplay::StrategicGame;
///
/// let pennies = StrategicGame::zero_sum(&[[1.0, -1.0], [-1.0, 1.0]])?;
/// assert_eq!(pennies.actions(), [2, 2]);
/// assert_eq!(StrategicGame::parse("random[3, 10]")?.actions(), [10, 10, 10]);
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StrategicGame {
    pub(crate) game: Game,
    /// The name that the game was built from, by which a random one is drawn again.
    pub(crate) named: Option<Named>,
    pub(crate) read: Vec<String>,
}

/// Two games are equal if their payoffs and names are, wherever those came from.
impl PartialEq for StrategicGame {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && self.named == other.named
    }
}

impl StrategicGame {
    /// A matrix typed inline, or a named game. [`GameLoader`] also reads files, and takes a seed.
    pub fn parse(text: &str) -> Result<Self, Error> {
        GameLoader::new().parse(text)
    }

    /// The game in which the row player gets the entry, and the column player loses it.
    pub fn zero_sum(rows: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        Ok(Self::of(Game::new(Payoffs::ZeroSum(Matrix::from_rows(rows)?))))
    }

    /// The game with these payoffs for the row player and for the column player.
    pub fn bimatrix(
        row_player: &[impl AsRef<[f64]>],
        column_player: &[impl AsRef<[f64]>],
    ) -> Result<Self, Error> {
        Self::zero_sum(row_player)?.against(Self::zero_sum(column_player)?)
    }

    /// A zero-sum polymatrix game. Each edge names two players, counted from 0, and their matrix:
    /// the first picks the row and gets the entry, and the second loses it.
    pub fn polymatrix<Row: AsRef<[f64]>>(
        edges: &[([usize; 2], impl AsRef<[Row]>)],
    ) -> Result<Self, Error> {
        let edges = edges.iter().map(|(players, rows)| {
            Ok(Edge { players: *players, matrix: Matrix::from_rows(rows.as_ref())? })
        });
        let game = edges.collect::<Result<_, Error>>().and_then(Polymatrix::new);
        Ok(Self::of(Game::new(Payoffs::Polymatrix(game?))))
    }

    /// The game in which player `i` has `actions[i]` actions, and `payoffs[i]` lists what it gets
    /// at every profile, with the last player's action changing fastest.
    pub fn table(actions: &[usize], payoffs: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        let payoffs = payoffs.iter().map(|list| list.as_ref().to_vec().into()).collect();
        let table = Table::new(actions.to_vec(), payoffs)?;
        Ok(Self::of(Game::new(Payoffs::of_table(table))))
    }

    /// The game tree of so many `players` that starts in the state `root`, where `node` tells what
    /// happens in each state. A player who forgets what they did or knew is an error.
    ///
    /// ```
    /// use outplay::{Nash, StrategicGame, TreeNode};
    ///
    /// // One player hides a coin, and the other guesses its side without having seen it.
    /// let game = StrategicGame::tree(2, String::new(), |sides| match sides.as_str() {
    ///     "HH" | "TT" => TreeNode::End(vec![-1.0, 1.0]),
    ///     "HT" | "TH" => TreeNode::End(vec![1.0, -1.0]),
    ///     _ => TreeNode::Decision {
    ///         player: sides.len(),
    ///         infoset: "start".into(),
    ///         actions: ["H", "T"].map(|side| (side.into(), sides.clone() + side)).into(),
    ///     },
    /// })?;
    /// let found = Nash::new().solve(&game)?;
    /// assert_eq!(found.equilibria[0].behaviour.as_ref().unwrap()[1], [[0.5, 0.5]]);
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn tree<S>(
        players: usize,
        root: S,
        node: impl FnMut(S) -> TreeNode<S>,
    ) -> Result<Self, Error> {
        Ok(Self::of(Game::new(Payoffs::Tree(walk(players, root, node, &Budget::default())?))))
    }

    /// The bimatrix game that pays the row player by this matrix, and the column player by `other`.
    pub fn against(self, other: Self) -> Result<Self, Error> {
        Ok(Self {
            read: [self.read, other.read].concat(),
            ..Self::of(self.game.against(other.game)?)
        })
    }

    /// For each file that it came from, a line that says what was read and what was skipped.
    pub fn read(&self) -> &[String] {
        &self.read
    }

    /// The same game with no account of its reading, for text that no user wrote.
    #[doc(hidden)]
    pub fn without_read(self) -> Self {
        Self { read: Vec::new(), ..self }
    }

    /// Each player's information sets, in order of first appearance. It is empty unless this is a tree.
    pub fn infosets(&self) -> &[Vec<InfoSet>] {
        if let Payoffs::Tree(tree) = &self.game.payoffs { tree.infosets() } else { &[] }
    }

    /// The number of actions of each player: in a tree, at all their information sets.
    pub fn actions(&self) -> Vec<usize> {
        self.game.payoffs.actions()
    }

    /// The name of `player`, counted from 0, if the game gives one.
    pub fn player_name(&self, player: usize) -> Option<&str> {
        self.game.labels.get(player)?.player.as_deref()
    }

    /// The labels of the actions of `player`, counted from 0, if the game gives them.
    pub fn action_labels(&self, player: usize) -> Option<&[String]> {
        self.game.labels.get(player)?.actions.as_deref()
    }

    /// In a matrix game, the exact payoffs in one cell, as fractions: the row player's, and unless
    /// the game is zero-sum the column player's. Rows and columns count from 0.
    pub fn cell(&self, row: usize, column: usize) -> Option<Vec<String>> {
        let matrices = match &self.game.payoffs {
            Payoffs::ZeroSum(payoffs) => vec![payoffs],
            Payoffs::Bimatrix(first, second) => vec![first, second],
            _ => return None,
        };
        (row < matrices[0].rows() && column < matrices[0].cols())
            .then(|| matrices.iter().map(|matrix| matrix.exact(row, column).to_string()).collect())
    }

    pub(crate) fn of(game: Game) -> Self {
        Self { game, named: None, read: Vec::new() }
    }
}

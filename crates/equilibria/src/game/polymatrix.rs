//! Zero-sum games between pairs of players.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Matrix;
use crate::Error;

/// A zero-sum game between two of the players.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// Who picks the row and gets the entry, and who picks the column and loses it.
    pub players: [usize; 2],
    /// The payoffs.
    pub matrix: Matrix,
}

/// A game in which each player plays one strategy on all its edges, and gets their sum.
#[derive(Clone, Debug, PartialEq)]
pub struct Polymatrix {
    actions: Vec<usize>,
    /// How many actions the earlier players have in all.
    offsets: Vec<usize>,
    edges: Vec<Edge>,
}

impl Polymatrix {
    /// The game of `edges`. Players count from 0, and each is on at least one edge.
    pub fn new(edges: Vec<Edge>) -> Result<Self, Error> {
        if edges.is_empty() {
            return Err(Error::input("the game has no edges"));
        }
        let mut actions = BTreeMap::new();
        for (edge, number) in edges.iter().zip(1..) {
            let [first, second] = edge.players;
            if first == second {
                return Err(Error::input(format!("edge {number} joins player {first} to itself")));
            }
            for (player, count) in [(first, edge.matrix.rows()), (second, edge.matrix.cols())] {
                let (known, from) = *actions.entry(player).or_insert((count, number));
                if known != count {
                    return Err(Error::input(format!(
                        "player {player} has {known} actions in edge {from} and {count} in edge {number}"
                    ))
                    .with_help("an edge's first player picks the row, and its second the column"));
                }
            }
        }
        if let Some(idle) = (0..actions.len()).find(|player| !actions.contains_key(player)) {
            return Err(Error::input(format!("player {idle} is on no edge"))
                .with_help("number the players from 0, and leave none out"));
        }
        let actions: Vec<usize> = actions.into_values().map(|(count, _)| count).collect();
        let offsets = actions.iter().scan(0, |sum, n| Some(std::mem::replace(sum, *sum + n)));
        Ok(Self { offsets: offsets.collect(), actions, edges })
    }

    /// Where the strategy of `player` lies when all are laid end to end.
    pub fn place(&self, player: usize) -> Range<usize> {
        self.offsets[player]..self.offsets[player] + self.actions[player]
    }

    /// The number of actions of each player.
    pub fn actions(&self) -> &[usize] {
        &self.actions
    }

    /// The games between pairs. A pair may have several.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }
}

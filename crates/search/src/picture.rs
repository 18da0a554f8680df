//! What a position looks like, for whoever draws it.

use outplay_values::Player;
use serde::Serialize;

/// The things that one part of a position is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Picture {
    /// It has no picture, or one too large to draw.
    #[default]
    None,
    /// The stones in each heap.
    Heaps(Vec<u64>),
    /// The stones on each step, from the lowest.
    Stairs(Vec<u64>),
    /// Rows of cells, which moves count from 1.
    Board(Vec<String>),
    /// Rows of `H` and `T`, which moves count from 0.
    Coins(Vec<String>),
    /// A Hackenbush drawing. The network has all its edges, and also those that have fallen.
    Hackenbush {
        /// The drawing as it was given.
        network: Network,
        /// The vertices that are on the ground.
        ground: Vec<u32>,
        /// For each edge, the only player who may cut it, unless it is green.
        owners: Vec<Option<Player>>,
        /// The edges that still stand.
        standing: Vec<u32>,
    },
    /// A token on a directed graph.
    Token {
        /// The graph.
        network: Network,
        /// The vertex that the token is on.
        at: u32,
    },
    /// An undirected graph whose vertices the players paint.
    Painted {
        /// The graph.
        network: Network,
        /// Who has painted each vertex.
        colours: Vec<Option<Player>>,
    },
}

/// The graph in a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Network {
    /// The name of each vertex.
    pub vertices: Vec<String>,
    /// The two ends of each edge, as indices into `vertices`.
    pub edges: Vec<[u32; 2]>,
}

impl Network {
    /// The graph of these `vertices` and `edges`, unless it is too large to draw.
    #[doc(hidden)]
    pub fn small(
        vertices: impl IntoIterator<Item = impl ToString>,
        edges: impl IntoIterator<Item = [u32; 2]>,
    ) -> Option<Self> {
        const MOST: usize = 100;
        let vertices = Vec::from_iter(vertices.into_iter().take(MOST + 1).map(|v| v.to_string()));
        let edges = Vec::from_iter(edges.into_iter().take(MOST + 1));
        (vertices.len().max(edges.len()) <= MOST).then_some(Self { vertices, edges })
    }
}

//! What a position looks like, for whoever draws it.

/// The things that a position is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Picture {
    /// Its notation says it best.
    #[default]
    None,
    /// The stones in each heap.
    Heaps(Vec<u64>),
    /// Rows of cells, which moves count from 1.
    Board(Vec<String>),
    /// Rows of `H` and `T`, which moves count from 0.
    Coins(Vec<String>),
}

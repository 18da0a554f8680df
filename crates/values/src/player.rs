//! The two players, and things that each of them has.

use std::ops::{Index, IndexMut, Not};

/// One of the two players. Positive values are good for Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// Blue edges, vertical dominoes, toads and `x`.
    Left,
    /// Red edges, horizontal dominoes, frogs and `o`.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other player, also written `!player`.
    #[inline]
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl Not for Player {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.opponent()
    }
}

/// One `T` for each player, indexed by [`Player`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByPlayer<T>(pub [T; 2]);

impl<T> ByPlayer<T> {
    /// What `of` gives for each player, Left first.
    #[inline]
    pub fn from_fn(mut of: impl FnMut(Player) -> T) -> Self {
        Self([of(Player::Left), of(Player::Right)])
    }

    /// What `of` gives for each player, or its first error.
    #[inline]
    pub fn try_from_fn<E>(mut of: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self([of(Player::Left)?, of(Player::Right)?]))
    }

    /// Applies `change` to both.
    #[inline]
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> ByPlayer<U> {
        ByPlayer(self.0.map(change))
    }

    /// Gives each player what the other had.
    #[inline]
    #[must_use]
    pub fn swapped(self) -> Self {
        let [left, right] = self.0;
        Self([right, left])
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self.0[player as usize]
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self.0[player as usize]
    }
}

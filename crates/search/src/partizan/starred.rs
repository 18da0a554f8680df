//! Sums of values, with their nimbers kept apart.

use outplay_base::{Budget, Error};
use outplay_values::{Arena, Id, Nus, Value};

use crate::{Part, Player};

/// A value as `body + *star`. A large nimber is easy to compare with, yet may be impossible to add.
#[derive(Clone, Copy, Default)]
pub(super) struct Starred {
    pub(super) body: Id,
    pub(super) star: u64,
}

impl Starred {
    pub(super) fn new(value: &Value, arena: &mut Arena) -> Self {
        match value.as_literal() {
            Some(nus) => {
                Self { body: arena.literal(&Nus { star: 0, ..nus.clone() }), star: nus.star }
            }
            None => Self { body: arena.import(value), star: 0 },
        }
    }

    /// The value of the sum of `parts`.
    pub(super) fn of_sum<'a>(
        parts: impl IntoIterator<Item = &'a Part>,
        arena: &mut Arena,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let add = |sum, part: &Part| Self::new(&part.value(budget)?, arena).plus(sum, arena);
        parts.into_iter().try_fold(Self::default(), add)
    }

    pub(super) fn plus(self, other: Self, arena: &mut Arena) -> Result<Self, Error> {
        Ok(Self { body: arena.add(self.body, other.body)?, star: self.star ^ other.star })
    }

    /// Its canonical form.
    pub(super) fn joined(self, arena: &mut Arena) -> Result<Value, Error> {
        let star = arena.nimber(self.star);
        arena.add(self.body, star).map(|sum| arena.export(sum))
    }

    /// Whether `player` wins it when the other has to start.
    pub(super) fn is_safe_for(self, player: Player, arena: &mut Arena) -> Result<bool, Error> {
        let star = arena.nimber(self.star);
        arena.at_least(player, self.body, star)
    }

    /// Whether `player` wins its sum with `other` when the opponent has to start. A comparison is
    /// much cheaper than that sum, but has no room for a nimber.
    pub(super) fn is_safe_beside(
        self,
        other: Self,
        player: Player,
        arena: &mut Arena,
    ) -> Result<bool, Error> {
        if self.star == other.star {
            return arena.at_least(player, self.body, arena.negative(other.body));
        }
        self.plus(other, arena)?.is_safe_for(player, arena)
    }
}

//! The atomic weight of an all-small game: how many ups it is worth beside a remote star.

use std::cmp::Ordering;

use outplay_base::Error;

use super::{Arena, Id};
use crate::value::Form;
use crate::{ByPlayer, Dyadic, Player, Value};

impl Arena {
    /// The atomic weight of `g`, if it is all-small.
    pub fn atomic_weight(&mut self, g: &Value) -> Result<Option<Id>, Error> {
        if !g.is_all_small() {
            return Ok(None);
        }
        let mut weights: Vec<Id> = Vec::new();
        for (form, id) in g.forms().iter().zip(self.import_forms(g)) {
            let weight = match form {
                Form::Literal(nus) => self.number(i128::from(nus.ups).into()),
                Form::Braces(options) => {
                    let shifted = ByPlayer::try_from_fn(|player| {
                        let two = self.number(Dyadic::from(2).for_player(player));
                        options[player].iter().map(|&at| self.subtract(weights[at], two)).collect()
                    })?;
                    self.weight_from(id, &shifted)?
                }
            };
            weights.push(weight);
        }
        Ok(weights.pop())
    }

    /// The weight of `g` is { weights of G^L - 2 | weights of G^R + 2 }, unless that is an integer.
    /// Then a player who wins `g` beside a remote star gets the best integer that fits.
    fn weight_from(&mut self, g: Id, shifted: &ByPlayer<Vec<Id>>) -> Result<Id, Error> {
        let plain = self.game(&mut shifted.clone())?;
        if !self.as_literal(plain).is_some_and(|nus| nus.is_number() && nus.number.is_integer()) {
            return Ok(plain);
        }
        let remote = self.nimber(self.remote_star(g));
        let loser = match self.compare(g, remote)? {
            Some(Ordering::Greater) => Player::Right,
            Some(Ordering::Less) => Player::Left,
            _ => return Ok(Id::ZERO),
        };
        let cut = self.best_cut(loser, &shifted[loser]).expect("both players can move");
        Ok(self.number(self.integer_beyond(cut, loser)))
    }
}

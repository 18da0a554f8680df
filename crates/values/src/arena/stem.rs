//! A game on top of one Hackenbush edge: the ordinal sums 1 : G, -1 : G and * : G.

use outplay_base::Error;

use super::{Arena, Id};
use crate::{ByPlayer, Nus, Player};

impl Arena {
    /// The value of `g` on top of an edge that `owner` may cut, or either player if it has none.
    /// By the colon principle it depends on the value of `g` alone.
    pub fn stem(&mut self, owner: Option<Player>, g: Id) -> Result<Id, Error> {
        let mut pending = vec![g];
        while let Some(&top) = pending.last() {
            if self.stems.contains_key(&(owner, top)) {
                pending.pop();
            } else if let Some(value) = self.try_stem(owner, top, &mut pending)? {
                self.stems.insert((owner, top), value);
            }
        }
        Ok(self.stems[&(owner, g)])
    }

    /// Finds the value, or else adds to `pending` the options of `g` that it needs first.
    fn try_stem(
        &mut self,
        owner: Option<Player>,
        g: Id,
        pending: &mut Vec<Id>,
    ) -> Result<Option<Id>, Error> {
        self.step()?;
        if let (None, Some(star)) = (owner, self.as_literal(g).and_then(Nus::to_nimber)) {
            let too_large = || Error::out_of_reach("the nimber is 2^64 or more", "ask for less");
            return Ok(Some(self.nimber(star.checked_add(1).ok_or_else(too_large)?)));
        }
        let above = self.options(g)?;
        let waiting = pending.len();
        let mut options = ByPlayer::from_fn(|player| {
            let cut = owner.is_none_or(|owner| owner == player).then_some(Id::ZERO);
            let stemmed = above[player].iter().filter_map(|&option| {
                let known = self.stems.get(&(owner, option)).copied();
                pending.extend(known.is_none().then_some(option));
                known
            });
            stemmed.chain(cut).collect()
        });
        if pending.len() > waiting { Ok(None) } else { self.game(&mut options).map(Some) }
    }
}

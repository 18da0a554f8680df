//! Sums: G + H = { G^L + H, G + H^L | G^R + H, G + H^R }.

use hashbrown::HashMap;
use outplay_base::Error;

use super::{Arena, Id, too_many_options};
use crate::{ByPlayer, Player};

/// With this many ups, or a nimber this large, it pays to ask whether moves in a literal matter.
const LARGE: u64 = 8;

/// The largest nimber that is added move by move, which takes about the cube of its size.
const MOST: u64 = 500;

/// The sums found so far, and space to find the next.
#[derive(Debug, Default)]
pub(super) struct Memory {
    known: HashMap<[Id; 2], Id>,
    pending: Vec<(Id, Id)>,
    options: ByPlayer<Vec<Id>>,
    /// Set while incentives are being found, whose own sums must not ask for incentives.
    weighing: bool,
}

impl Memory {
    pub(super) fn bytes(&self) -> usize {
        self.known.allocation_size() + self.pending.capacity() * size_of::<(Id, Id)>()
    }
}

impl Arena {
    /// The sum of `g` and `h`.
    #[inline]
    pub fn add(&mut self, g: Id, h: Id) -> Result<Id, Error> {
        match self.known_sum(g, h) {
            Some(sum) => Ok(sum),
            None => self.search_sum(g, h),
        }
    }

    /// The difference of `g` and `h`.
    pub fn subtract(&mut self, g: Id, h: Id) -> Result<Id, Error> {
        self.add(g, self.negative(h))
    }

    /// The sum of `count` copies of `g`, by doubling.
    pub fn multiple(&mut self, count: u128, g: Id) -> Result<Id, Error> {
        (0..u128::BITS - count.leading_zeros()).rev().try_fold(Id::ZERO, |sum, bit| {
            let doubled = self.add(sum, sum)?;
            if count >> bit & 1 == 1 { self.add(doubled, g) } else { Ok(doubled) }
        })
    }

    #[inline]
    fn known_sum(&self, g: Id, h: Id) -> Option<Id> {
        match [g.min(h), g.max(h)] {
            [Id::ZERO, other] => Some(other),
            terms => self.sums.known.get(&terms).copied(),
        }
    }

    fn search_sum(&mut self, g: Id, h: Id) -> Result<Id, Error> {
        let mut pending = std::mem::take(&mut self.sums.pending);
        let mut options = std::mem::take(&mut self.sums.options);
        let mut sum = Id::ZERO;
        pending.push((g, h));
        while let Some(&(g, h)) = pending.last() {
            let found = match self.known_sum(g, h) {
                None => self.try_sum(g, h, &mut options, &mut pending)?,
                known => known,
            };
            if let Some(found) = found {
                sum = found;
                pending.pop();
            }
        }
        (self.sums.pending, self.sums.options) = (pending, options);
        Ok(sum)
    }

    /// Finds and notes `g + h`, or else adds to `pending` the sums that it needs first.
    fn try_sum(
        &mut self,
        g: Id,
        h: Id,
        options: &mut ByPlayer<Vec<Id>>,
        pending: &mut Vec<(Id, Id)>,
    ) -> Result<Option<Id>, Error> {
        self.step()?;
        let sum = if g == self.negative(h) {
            Id::ZERO
        } else if let (Some(g), Some(h)) = (self.as_literal(g), self.as_literal(h)) {
            let too_many = || Error::out_of_reach("the sum has 2^63 ups or more", "ask for less");
            self.literal(&g.checked_add(h).ok_or_else(too_many)?)
        } else {
            let waiting = pending.len();
            options.0.iter_mut().for_each(Vec::clear);
            for (moving, resting) in [(g, h), (h, g)] {
                if self.is_outweighed(moving, resting)? {
                    continue;
                }
                if let Some(nus) =
                    self.as_literal(moving).filter(|nus| nus.ups == 0 && nus.star > MOST)
                {
                    return Err(too_many_options(nus));
                }
                let node = self.expanded(moving)?;
                for player in Player::BOTH {
                    for &option in &self.pool[node.span(player)] {
                        match self.known_sum(option, resting) {
                            Some(sum) => options[player].push(sum),
                            None => pending.push((option, resting)),
                        }
                    }
                }
            }
            if pending.len() > waiting {
                return Ok(None);
            }
            // By the number translation theorem, adding a number keeps a form canonical.
            let translated = self.is_number(g) || self.is_number(h);
            if translated { self.intern(options) } else { self.game(options)? }
        };
        for [g, h, sum] in [[g, h, sum], [g, h, sum].map(|id| self.negative(id))] {
            self.sums.known.insert([g.min(h), g.max(h)], sum);
        }
        Ok(Some(sum))
    }

    /// Whether `small` is a large literal whose every move, in a sum with `g`, is dominated by a
    /// move in `g`. That is so for most hot games, and then `*(10**18)` is as cheap as `*`.
    #[inline]
    fn is_outweighed(&mut self, small: Id, g: Id) -> Result<bool, Error> {
        let is_large = self.as_literal(small).is_some_and(|nus| {
            nus.ups.unsigned_abs() >= LARGE || nus.ups == 0 && nus.star >= LARGE
        });
        if !is_large || self.sums.weighing {
            return Ok(false);
        }
        self.sums.weighing = true;
        let answer = self.has_greater_incentives(g, small);
        self.sums.weighing = false;
        answer
    }

    fn has_greater_incentives(&mut self, g: Id, small: Id) -> Result<bool, Error> {
        for player in Player::BOTH {
            let greater = self.incentives(g, player)?;
            let lesser = match self.as_literal(small).filter(|nus| nus.ups == 0) {
                // The incentives of *m are nimbers below 2m, of which all remote ones are alike.
                Some(nus) => {
                    let remote = greater.iter().map(|&id| self.remote_star(id)).fold(1, u64::max);
                    let last = remote.min(nus.star.saturating_mul(2));
                    if last > 1 << 16 {
                        return Ok(false);
                    }
                    (1..=last).map(|star| self.nimber(star)).collect()
                }
                None => self.incentives(small, player)?,
            };
            for incentive in lesser {
                if !self.is_dominated(player, incentive, &greater)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// What each move of `player` adds to `g`.
    fn incentives(&mut self, g: Id, player: Player) -> Result<Vec<Id>, Error> {
        let places = self.expanded(g)?.span(player);
        places.map(|place| self.subtract(self.pool[place], g)).collect()
    }
}

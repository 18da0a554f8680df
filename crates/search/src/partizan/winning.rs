//! Winning moves in normal play: those that leave a sum that is at least zero for the mover.

use outplay_values::{Arena, Nus, Value};

use super::Literal;
use super::starred::Starred;
use crate::listing::Listing;
use crate::{Error, Flow, Interrupt, Options, Part, Place, Player, Sum, Work};

/// How many options of a part's canonical form are tried, to learn whether to look at it first.
const PROBES: usize = 1000;

/// Finds the winning moves of one player.
pub(super) struct Finder<'a> {
    pub(super) player: Player,
    pub(super) arena: &'a mut Arena,
    pub(super) listing: &'a mut Listing,
    pub(super) work: &'a Work,
}

impl Finder<'_> {
    /// Lists the moves, first in those parts whose values show that they have one.
    pub(super) fn list(&mut self, sum: &Sum, values: &[Value], before: &[Starred]) -> Flow {
        let mut rests = vec![Starred::default(); values.len()];
        let mut after = Starred::default();
        for (index, value) in values.iter().enumerate().rev() {
            rests[index] = before[index].plus(after, self.arena)?;
            if index > 0 {
                after = Starred::new(value, self.arena).plus(after, self.arena)?;
            }
        }
        let mut unsure = Vec::new();
        for (((place, part), value), rest) in sum.parts().zip(values).zip(rests) {
            if let Some(nus) = value.as_literal().filter(|nus| is_heap(part, nus)) {
                let number = Starred::new(&nus.number.clone().into(), self.arena);
                let rest = rest.plus(number, self.arena)?;
                self.shrink_heap(place, part, nus.star, rest)?;
                // A literal has no moves but those to smaller nimbers.
                if part.traits().partizan {
                    continue;
                }
            } else if self.has_canonical_win(value, rest)? {
                self.try_all(place, part, rest)?;
                continue;
            }
            unsure.push((place, part, rest));
        }
        unsure.into_iter().try_for_each(|(place, part, rest)| {
            if part.traits().partizan {
                self.try_all(place, part, rest)
            } else {
                self.grow_heap(place, part, rest)
            }
        })
    }

    fn has_canonical_win(&mut self, value: &Value, rest: Starred) -> Result<bool, Error> {
        for option in value.options(self.player).take(PROBES) {
            if Starred::new(&option, self.arena).is_safe_beside(rest, self.player, self.arena)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Values each option of `part` in turn.
    fn try_all(&mut self, place: Place, part: &Part, rest: Starred) -> Flow {
        let Self { player, arena, listing, work } = self;
        listing.add_from(place, work, |out| {
            Options::each(
                work,
                |all| part.options(*player, all),
                |to, text| {
                    work.spend(to.iter().map(|part| 1 + part.heap_bytes() as u64 / 16).sum())?;
                    let option = Starred::of_sum(to, arena, work.budget())?;
                    let wins = option.is_safe_beside(rest, *player, arena)?;
                    if wins { out.add(to, text) } else { Ok(()) }
                },
            )
        })
    }

    /// Lists the winning moves that make the nimber `*size` of `part` smaller.
    fn shrink_heap(&mut self, place: Place, part: &Part, size: u64, rest: Starred) -> Flow {
        let (near, remote_wins) = self.winning_stars(rest)?;
        let remote = self.arena.remote_star(rest.body);
        let far = (0..if remote_wins { size } else { 0 }).filter(|star| star ^ rest.star >= remote);
        near.into_iter().filter(|&star| star < size).chain(far).try_for_each(|star| {
            self.listing.add_from(place, self.work, |out| part.options_worth(star, out))
        })
    }

    /// Lists the winning moves of an impartial `part` that raise its Grundy value.
    fn grow_heap(&mut self, place: Place, part: &Part, rest: Starred) -> Flow {
        let (near, remote_wins) = self.winning_stars(rest)?;
        if remote_wins {
            return self.try_all(place, part, rest);
        }
        near.into_iter().try_for_each(|star| {
            self.listing.add_from(place, self.work, |out| part.options_worth(star, out))
        })
    }

    /// The nimbers that win beside `rest` and leave no remote star, and whether the others win.
    fn winning_stars(&mut self, rest: Starred) -> Result<(Vec<u64>, bool), Interrupt> {
        let remote = self.arena.remote_star(rest.body);
        let mut wins = |star| Starred { star, ..rest }.is_safe_for(self.player, self.arena);
        let mut near = Vec::new();
        for star in 0..remote {
            self.work.spend(1)?;
            near.extend(wins(star)?.then_some(star ^ rest.star));
        }
        Ok((near, wins(remote)?))
    }
}

/// Whether every move in `part`, whose value is `nus`, changes a nimber and nothing else.
fn is_heap(part: &Part, nus: &Nus) -> bool {
    !part.traits().partizan || nus.ups == 0 && nus.star > 0 && part.downcast::<Literal>().is_some()
}

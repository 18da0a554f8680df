//! Normal play: values add, and a move wins if it leaves a sum that is at least zero for the mover.

use outplay_budget::{Budget, Stop};
use outplay_values::{Arena, ByPlayer, Id, Nus, Value};

use super::{Fate, Literal, PartizanSolution, Valued};
use crate::listing::Listing;
use crate::solver::Query;
use crate::{Error, Flow, Options, Part, Place, Player, Sum, Work};

/// A value as `body + *star`. A large nimber is easy to compare with, yet may be impossible to add.
#[derive(Clone, Copy, Default)]
struct Starred {
    body: Id,
    star: u64,
}

impl Starred {
    fn new(value: &Value, arena: &mut Arena) -> Self {
        match value.as_literal() {
            Some(nus) => {
                Self { body: arena.literal(&Nus { star: 0, ..nus.clone() }), star: nus.star }
            }
            None => Self { body: arena.import(value), star: 0 },
        }
    }

    fn plus(self, other: Self, arena: &mut Arena) -> Result<Self, Stop> {
        Ok(Self { body: arena.add(self.body, other.body)?, star: self.star ^ other.star })
    }

    fn joined(self, arena: &mut Arena) -> Result<Value, Stop> {
        let star = arena.nimber(self.star);
        arena.add(self.body, star).map(|sum| arena.export(sum))
    }

    /// Whether `player` wins it when the other has to start.
    fn is_safe_for(self, player: Player, arena: &mut Arena) -> Result<bool, Stop> {
        let star = arena.nimber(self.star);
        arena.at_least(player, self.body, star)
    }
}

pub(super) fn solve(
    sum: &Sum,
    arena: &mut Arena,
    query: &Query,
) -> Result<PartizanSolution, Error> {
    let (mut values, mut proved, mut methods) = (Vec::new(), true, Vec::new());
    // The sums of the first few parts.
    let mut before = vec![Starred::default()];
    for (index, (_, part)) in sum.parts().enumerate() {
        let valued = part.value(&query.budget)?;
        before.push(Starred::new(&valued.value, arena).plus(before[index], arena)?);
        values.push(valued.value);
        proved &= valued.proved;
        let method = part.method();
        if method != "search" && !methods.contains(&method) {
            methods.push(method);
        }
    }
    let total = before[values.len()];
    let starts = ByPlayer::try_from_fn(|player| {
        if total.is_safe_for(!player, arena)? {
            return Ok::<_, Error>((Fate::Loss, (Vec::new(), false)));
        }
        let moves = Listing::gather(query.max_moves, &query.budget, |listing, work| {
            Finder { player, arena, listing, work }.list(sum, &values, &before)
        })?;
        Ok((Fate::Win, moves))
    })?;
    let mut solution = PartizanSolution::new(starts, query.max_moves, "canonical forms");
    solution.methods.extend(methods);
    if !query.outcome_only {
        solution.value = match total.joined(arena) {
            Ok(value) => Some(value),
            Err(Stop::OutOfReach { .. }) => None,
            Err(stop) => return Err(stop.into()),
        };
    }
    Ok(PartizanSolution { values, proved, ..solution })
}

pub(super) fn value(sum: &Sum, arena: &mut Arena, budget: &Budget) -> Result<Valued, Error> {
    let (mut total, mut proved) = (Starred::default(), true);
    for (_, part) in sum.parts() {
        let valued = part.value(budget)?;
        total = Starred::new(&valued.value, arena).plus(total, arena)?;
        proved &= valued.proved;
    }
    Ok(Valued { value: total.joined(arena)?, proved })
}

/// Finds the winning moves of one player.
struct Finder<'a> {
    player: Player,
    arena: &'a mut Arena,
    listing: &'a mut Listing,
    work: &'a Work,
}

impl Finder<'_> {
    /// Lists the moves, first in those parts whose values show that they have one.
    fn list(&mut self, sum: &Sum, values: &[Value], before: &[Starred]) -> Flow {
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
        for option in value.options(self.player).take(1000) {
            let after = Starred::new(&option, self.arena).plus(rest, self.arena)?;
            if after.is_safe_for(self.player, self.arena)? {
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
                    work.spend(to.iter().map(|part| 1 + part.weight() as u64 / 16).sum())?;
                    let wins = wins_with(to, rest, *player, arena, work.budget())?;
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
    fn winning_stars(&mut self, rest: Starred) -> Result<(Vec<u64>, bool), crate::Interrupt> {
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

fn wins_with(
    to: &[Part],
    rest: Starred,
    player: Player,
    arena: &mut Arena,
    budget: &Budget,
) -> Result<bool, Error> {
    let mut option = Starred::default();
    for part in to {
        option = Starred::new(&part.value(budget)?.value, arena).plus(option, arena)?;
    }
    // A comparison is cheaper than a sum, but has no room for a nimber.
    Ok(if option.star == rest.star {
        arena.at_least(player, option.body, arena.negative(rest.body))?
    } else {
        option.plus(rest, arena)?.is_safe_for(player, arena)?
    })
}

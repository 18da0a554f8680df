//! From any options to the canonical form: the simplicity rule, then dominated options go, then
//! reversible ones are bypassed.

use std::ops::Range;

use hashbrown::HashMap;
use outplay_base::Error;

use super::cut::{Cut, le_by_stops};
use super::{Arena, Id};
use crate::{ByPlayer, Nus, Player};

/// What is kept from one game to the next, to save time and allocations.
#[derive(Debug, Default)]
pub(super) struct Memory {
    numbers: HashMap<ByPlayer<Option<Cut>>, Id>,
    /// For each value and player, the serial of the last draft that was compared with it, and
    /// in the lowest bit the answer.
    verdicts: Vec<ByPlayer<u64>>,
    serial: u64,
    stack: Vec<Question>,
    undominated: ByPlayer<Vec<Id>>,
    candidates: Vec<Id>,
}

impl Memory {
    pub(super) fn bytes(&self) -> usize {
        self.numbers.allocation_size() + self.verdicts.capacity() * size_of::<ByPlayer<u64>>()
    }
}

/// A game that is no number, and has no id yet.
struct Draft<'a> {
    options: &'a ByPlayer<Vec<Id>>,
    stops: ByPlayer<Cut>,
    remote: u64,
}

/// Whether the draft is at least as good as `h` for `player`, with the places of those of the
/// player's options in `h` that may yet refute it.
#[derive(Debug)]
struct Question {
    player: Player,
    h: Id,
    options: Range<usize>,
}

impl Arena {
    /// The value of the game with these `options`, which serve as scratch space.
    pub fn game(&mut self, options: &mut ByPlayer<Vec<Id>>) -> Result<Id, Error> {
        self.step()?;
        let cuts = ByPlayer::from_fn(|player| self.best_cut(player, &options[player]));
        let stops = match cuts.0 {
            [Some(left), Some(right)] if self.compare_cuts(left, right).is_ge() => [left, right],
            _ => return Ok(self.number_between(cuts)),
        };
        if let Some(nimber) = self.by_mex(options) {
            return Ok(nimber);
        }
        let mut undominated = std::mem::take(&mut self.canonical.undominated);
        for player in Player::BOTH {
            undominated[player].clear();
            // An option with the best stop is the likeliest to dominate the others.
            let is_best = |&option: &Id| self.node(option).stops[!player] == stops[player as usize];
            let best = options[player].iter().position(is_best).expect("the stop is an option's");
            options[player].swap(0, best);
            for &option in &options[player] {
                if !self.is_dominated(player, option, &undominated[player])? {
                    self.admit(player, option, &mut undominated[player])?;
                }
            }
        }
        let id = match self.find(&mut undominated).or_else(|| self.by_ups(&undominated)) {
            Some(id) => id,
            None => {
                let remote = self.remote_from(&undominated);
                let draft = Draft { options: &undominated, stops: ByPlayer(stops), remote };
                self.canonical.serial += 2;
                for player in Player::BOTH {
                    self.bypass_reversible(&draft, player, &mut options[player])?;
                }
                let literal = self.by_mex(options).or_else(|| self.by_ups(options));
                literal.unwrap_or_else(|| self.intern(options))
            }
        };
        self.canonical.undominated = undominated;
        Ok(id)
    }

    fn number_between(&mut self, cuts: ByPlayer<Option<Cut>>) -> Id {
        if let Some(&id) = self.canonical.numbers.get(&cuts) {
            return id;
        }
        let id = self.number(self.simplest_between(cuts));
        self.canonical.numbers.insert(cuts, id);
        id
    }

    /// The value, if all options are one number plus nimbers, and both sides have the same mex.
    fn by_mex(&mut self, options: &ByPlayer<Vec<Id>>) -> Option<Id> {
        let number = self.node(options[Player::Left][0]).stops[Player::Left].number();
        let star = |&option: &Id| {
            let nus = self.as_literal(option).filter(|nus| nus.ups == 0)?;
            (self.node(option).stops[Player::Left].number() == number).then_some(nus.star)
        };
        if !options.0.iter().flatten().all(|option| star(option).is_some()) {
            return None;
        }
        let [left, right] = options.0.each_ref().map(|side| {
            let mut stars: Vec<u64> = side.iter().filter_map(star).collect();
            stars.sort_unstable();
            stars.into_iter().fold(0, |mex, star| mex + u64::from(star == mex))
        });
        let nus = Nus { star: left, ..self.as_literal(number)?.clone() };
        (left == right).then(|| self.literal(&nus))
    }

    #[inline]
    pub(super) fn is_dominated(
        &mut self,
        player: Player,
        option: Id,
        kept: &[Id],
    ) -> Result<bool, Error> {
        for &rival in kept {
            if self.at_least(player, rival, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Adds `option` to those `kept`, in place of any that it dominates.
    #[inline]
    fn admit(&mut self, player: Player, option: Id, kept: &mut Vec<Id>) -> Result<(), Error> {
        self.step()?;
        for place in (0..kept.len()).rev() {
            if self.at_least(player, option, kept[place])? {
                kept.swap_remove(place);
            }
        }
        kept.push(option);
        Ok(())
    }

    /// Leaves in `kept` the canonical options of `player` in `draft`.
    fn bypass_reversible(
        &mut self,
        draft: &Draft<'_>,
        player: Player,
        kept: &mut Vec<Id>,
    ) -> Result<(), Error> {
        let mut candidates = std::mem::take(&mut self.canonical.candidates);
        candidates.clone_from(&draft.options[player]);
        kept.clear();
        let mut next = 0;
        while let Some(&option) = candidates.get(next) {
            // The draft's own options come first, and none of them dominates another.
            let is_new = next >= draft.options[player].len();
            next += 1;
            if is_new && self.is_dominated(player, option, kept)? {
                continue;
            }
            match self.reversing_reply(draft, player, option)? {
                Some(reply) => {
                    for place in self.expanded(reply)?.span(player) {
                        if !candidates.contains(&self.pool[place]) {
                            candidates.push(self.pool[place]);
                        }
                    }
                }
                None if is_new => self.admit(player, option, kept)?,
                None => kept.push(option),
            }
        }
        self.canonical.candidates = candidates;
        Ok(())
    }

    /// A reply to `player`'s `option` that is no better for that player than `draft` was.
    fn reversing_reply(
        &mut self,
        draft: &Draft<'_>,
        player: Player,
        option: Id,
    ) -> Result<Option<Id>, Error> {
        // Every reply to a literal stops at its number, so there may be no need to list them.
        if self.as_literal(option).is_some() {
            let [own, other] = [self.node(option).stops[!player], draft.stops[!player]];
            if own.number() != other.number() {
                return Ok(None);
            }
        }
        for place in self.expanded(option)?.span(!player) {
            let reply = self.pool[place];
            if self.draft_at_least(draft, player, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether `draft` is at least as good as `h` for `player`.
    fn draft_at_least(&mut self, draft: &Draft<'_>, player: Player, h: Id) -> Result<bool, Error> {
        let mut answer = self.ask(draft, player, h)?;
        while let Some(top) = self.canonical.stack.last_mut() {
            let (player, h) = (top.player, top.h);
            match top.options.next().filter(|_| answer != Some(true)) {
                Some(place) => answer = self.ask(draft, !player, self.pool[place])?,
                None => {
                    let holds = answer != Some(true);
                    self.canonical.stack.pop();
                    self.note_verdict(player, h, holds);
                    answer = Some(holds);
                }
            }
        }
        Ok(answer == Some(true))
    }

    /// Answers what [`Self::draft_at_least`] asks, or else puts the question on the stack.
    #[inline]
    fn ask(&mut self, draft: &Draft<'_>, player: Player, h: Id) -> Result<Option<bool>, Error> {
        let by_stops = match player {
            Player::Left => le_by_stops(&self.node(h).stops, &draft.stops),
            Player::Right => le_by_stops(&draft.stops, &self.node(h).stops),
        };
        if by_stops.is_some() {
            return Ok(by_stops);
        }
        self.ask_further(draft, player, h).inspect_err(|_| self.canonical.stack.clear())
    }

    fn ask_further(
        &mut self,
        draft: &Draft<'_>,
        player: Player,
        h: Id,
    ) -> Result<Option<bool>, Error> {
        let verdict = self.canonical.verdicts.get(h.0 as usize).map_or(0, |both| both[player]);
        if verdict & !1 == self.canonical.serial {
            return Ok(Some(verdict & 1 == 1));
        }
        self.step()?;
        if self.is_dominated(!player, h, &draft.options[!player])? {
            self.note_verdict(player, h, false);
            return Ok(Some(false));
        }
        // The draft may itself equal the nimber that is remote from its options.
        let near = self.brought_near(h, draft.remote.saturating_add(1));
        let options = self.expanded(near)?.span(player);
        self.canonical.stack.push(Question { player, h, options });
        Ok(None)
    }

    fn note_verdict(&mut self, player: Player, h: Id, holds: bool) {
        let Memory { verdicts, serial, .. } = &mut self.canonical;
        verdicts.resize(self.nodes.len(), ByPlayer::default());
        verdicts[h.0 as usize][player] = *serial | u64::from(holds);
    }

    /// The literal with ups or downs that has just these options, if there is one.
    fn by_ups(&mut self, options: &ByPlayer<Vec<Id>>) -> Option<Id> {
        let nus = Player::BOTH.into_iter().find_map(|player| self.ups_for(player, options))?;
        Some(self.literal(&nus))
    }

    /// Knows x^* = {x, x* | x} and x + n·^ + *m = {x | x + (n-1)·^ + *m + *}, as `player` sees them.
    fn ups_for(&self, player: Player, options: &ByPlayer<Vec<Id>>) -> Option<Nus> {
        let up = if player == Player::Left { 1 } else { -1 };
        let [reply] = options[!player][..] else { return None };
        let stop = |id: Id| self.node(id).stops[player].number();
        if stop(reply) != stop(*options[player].first()?) {
            return None;
        }
        let reply = self.as_literal(reply).filter(|reply| reply.ups * up >= 0)?;
        let nus = Nus { ups: reply.ups.checked_add(up)?, star: reply.star ^ 1, ..reply.clone() };
        let is_option =
            |own: Nus| options[player].iter().any(|&id| self.as_literal(id) == Some(&own));
        let is_it = nus.ups != i64::MIN && nus.options(player).count() == options[player].len();
        (is_it && nus.options(player).all(is_option)).then_some(nus)
    }
}

//! The order of games: G ≤ H unless H ≤ some G^L, or some H^R ≤ G.

use std::cmp::Ordering;
use std::ops::Range;

use outplay_base::Error;

use super::comparisons::{Comparisons, Name};
use super::cut::le_by_stops;
use super::{Arena, Id};
use crate::{Nus, Player};

/// The comparisons that took a search, and the stack for the next one.
#[derive(Debug, Default)]
pub(super) struct Memory {
    known: Comparisons,
    stack: Vec<Question>,
}

impl Memory {
    pub(super) fn bytes(&self) -> usize {
        self.known.bytes() + self.stack.capacity() * size_of::<Question>()
    }
}

/// Whether G ≤ H, with the places of the options that may yet refute it.
#[derive(Debug)]
struct Question {
    name: Name,
    g: Id,
    h: Id,
    g_lefts: Range<usize>,
    h_rights: Range<usize>,
}

impl Arena {
    /// How `g` compares with `h`, or nothing if they are confused.
    pub fn compare(&mut self, g: Id, h: Id) -> Result<Option<Ordering>, Error> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.le(g, h)? {
            Some(Ordering::Less)
        } else {
            self.le(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `g` is at least as good as `h` for `player`.
    #[inline]
    pub fn at_least(&mut self, player: Player, g: Id, h: Id) -> Result<bool, Error> {
        if player == Player::Left { self.le(h, g) } else { self.le(g, h) }
    }

    /// Whether `g` ≤ `h`.
    #[inline]
    pub fn le(&mut self, g: Id, h: Id) -> Result<bool, Error> {
        match self.known_le(g, h) {
            Some(answer) => Ok(answer),
            None => self.search_le(g, h),
        }
    }

    #[inline]
    fn known_le(&self, g: Id, h: Id) -> Option<bool> {
        if g == h {
            return Some(true);
        }
        le_by_stops(&self.node(g).stops, &self.node(h).stops).or_else(|| self.recall_le(g, h))
    }

    fn recall_le(&self, g: Id, h: Id) -> Option<bool> {
        match (self.as_literal(g), self.as_literal(h)) {
            (Some(g), Some(h)) => Some(g <= h),
            _ => self.order.known.get(self.name(g, h)),
        }
    }

    /// The name of G ≤ H, which is also that of -H ≤ -G.
    #[inline]
    fn name(&self, g: Id, h: Id) -> Name {
        let name = |g: Id, h: Id| (u64::from(g.min(h).0) << 30 | u64::from(g.max(h).0), g > h);
        let (pair, reversed) = name(g, h).min(name(self.negative(h), self.negative(g)));
        Name { pair, reversed }
    }

    fn search_le(&mut self, g: Id, h: Id) -> Result<bool, Error> {
        let mut stack = std::mem::take(&mut self.order.stack);
        stack.push(self.question(g, h)?);
        let mut answer = false;
        while let Some(top) = stack.last_mut() {
            // Here `answer` is that of the last question that `top` asked.
            let refutation = match answer {
                true => None,
                false => (top.g_lefts.next().map(|place| (top.h, self.pool[place])))
                    .or_else(|| top.h_rights.next().map(|place| (self.pool[place], top.g))),
            };
            match refutation.map(|(g, h)| self.known_le(g, h).ok_or((g, h))) {
                Some(Ok(known)) => answer = known,
                Some(Err((g, h))) => stack.push(self.question(g, h)?),
                None => {
                    answer = !answer;
                    self.order.known.insert(top.name, answer);
                    stack.pop();
                }
            }
        }
        self.order.stack = stack;
        Ok(answer)
    }

    fn question(&mut self, g: Id, h: Id) -> Result<Question, Error> {
        self.step()?;
        let name = self.name(g, h);
        let g_near = self.brought_near(g, self.node(h).remote);
        let h_near = self.brought_near(h, self.node(g).remote);
        Ok(Question {
            name,
            g: g_near,
            h: h_near,
            g_lefts: self.expanded(g_near)?.span(Player::Left),
            h_rights: self.expanded(h_near)?.span(Player::Right),
        })
    }

    /// A stand-in for `g` in comparisons with a game that `*remote` is remote from: by the
    /// remote star theorem a larger nimber compares with that game just as `*remote` does.
    #[inline]
    pub(super) fn brought_near(&mut self, g: Id, remote: u64) -> Id {
        match self.as_literal(g) {
            Some(nus) if nus.ups == 0 && nus.star > remote => {
                self.literal(&Nus { star: remote, ..nus.clone() })
            }
            _ => g,
        }
    }
}

//! Coloured drawings without cycles, valued from the leaves down by the colon principle.

use std::collections::VecDeque;

use outplay_base::Error;
use outplay_search::{Adjacency, Player};
use outplay_values::{Arena, Dyadic, Id};

use super::sketch::Edge;

/// An edge of a tree. Node `i + 1` is the top of branch `i`, and node 0 is the ground.
struct Branch {
    /// Its place among the edges that were given.
    edge: usize,
    owner: Option<Player>,
    foot: usize,
}

/// Branches, each after the one that it stands on. A loop counts as a leaf.
pub(super) struct Tree(Vec<Branch>);

impl Tree {
    /// The `edges`, which all reach the ground, unless they have a cycle.
    pub(super) fn new(edges: &[Edge]) -> Option<Self> {
        let count = edges.iter().flat_map(|edge| edge.ends).max()? as usize + 1;
        let touches = |(edge, place): (&Edge, u32)| edge.ends.map(|end| (end, place));
        let touching = Adjacency::new(count, edges.iter().zip(0..).flat_map(touches));
        let (mut used, mut seen) = (vec![false; edges.len()], vec![false; count]);
        let (mut branches, mut pending) = (Vec::new(), vec![(0, 0)]);
        while let Some((vertex, foot)) = pending.pop() {
            if std::mem::replace(&mut seen[vertex as usize], true) {
                return None;
            }
            for edge in touching[vertex].iter().map(|&edge| edge as usize) {
                if !std::mem::replace(&mut used[edge], true) {
                    let Edge { ends: [a, b], owner } = edges[edge];
                    branches.push(Branch { edge, owner, foot });
                    pending.extend((a != b).then_some((a ^ b ^ vertex, branches.len())));
                }
            }
        }
        Some(Self(branches))
    }

    pub(super) fn value(&self, arena: &mut Arena) -> Result<Id, Error> {
        if let Some(number) = self.number(|_, _| ()) {
            return Ok(arena.number(number));
        }
        let mut sums = vec![Id::ZERO; self.0.len() + 1];
        for (index, branch) in self.0.iter().enumerate().rev() {
            let stem = arena.stem(branch.owner, sums[index + 1])?;
            sums[branch.foot] = arena.add(sums[branch.foot], stem)?;
        }
        Ok(sums[0])
    }

    /// The value, if no edge is green, in linear time. `note` sees that of each branch.
    fn number(&self, mut note: impl FnMut(usize, &Digits)) -> Option<Dyadic> {
        let mut sums = vec![Digits::default(); self.0.len() + 1];
        for (index, branch) in self.0.iter().enumerate().rev() {
            let mut digits = sums.pop().expect("each branch has a top");
            digits.put_on(branch.owner?);
            note(index, &digits);
            sums[branch.foot].absorb(digits);
        }
        let Digits { whole, fraction } = sums.pop().expect("the ground is left");
        Some(&Dyadic::from_binary_fraction(&Vec::from(fraction)) + &i128::from(whole).into())
    }

    /// If no edge is green, a cut that is as good for `player` as the move in the canonical form.
    /// A move in m/2^k loses 1/2^k, so at each node it is in the branch with the most places.
    pub(super) fn best_cut(&self, player: Player) -> Option<usize> {
        let mut finest: Vec<Option<(usize, usize)>> = vec![None; self.0.len() + 1];
        self.number(|index, Digits { whole, fraction }| {
            let is_ahead = if player == Player::Left { *whole > 0 } else { *whole < 0 };
            if is_ahead || !fraction.is_empty() {
                let best = &mut finest[self.0[index].foot];
                *best = (*best).max(Some((fraction.len(), index)));
            }
        })?;
        let (_, index) =
            std::iter::successors(finest[0], |&(_, index)| finest[index + 1]).last()?;
        Some(self.0[index].edge)
    }
}

/// A number in binary: its floor, and the digits after the point, last first. The first is a 1.
///
/// A sum costs the digits of the shorter term, which it uses up, and an edge adds about as many
/// digits as it takes off the floor. So a whole tree costs as much as it has edges.
#[derive(Clone, Default)]
struct Digits {
    whole: i64,
    fraction: VecDeque<bool>,
}

impl Digits {
    /// Becomes the value of itself on an edge of `owner`. If it is on the owner's side of zero it
    /// gains 1, and else its whole part moves behind the point, in unary.
    fn put_on(&mut self, owner: Player) {
        let is_left = owner == Player::Left;
        if (self.whole >= 0) == is_left {
            self.whole += if is_left { 1 } else { -1 };
            return;
        }
        let distance = if is_left { -1 - self.whole } else { self.whole };
        self.fraction.push_back(is_left);
        self.fraction.extend((0..distance).map(|_| !is_left));
        self.whole = if is_left { 0 } else { -1 };
        self.trim();
    }

    fn absorb(&mut self, mut other: Self) {
        if other.fraction.len() > self.fraction.len() {
            std::mem::swap(self, &mut other);
        }
        let (mut carry, start) = (false, self.fraction.len() - other.fraction.len());
        for (digit, added) in self.fraction.range_mut(start..).zip(other.fraction) {
            (*digit, carry) = (*digit ^ added ^ carry, if *digit == added { added } else { carry });
        }
        self.whole += other.whole + i64::from(carry);
        self.trim();
    }

    fn trim(&mut self) {
        while self.fraction.front() == Some(&false) {
            self.fraction.pop_front();
        }
    }
}

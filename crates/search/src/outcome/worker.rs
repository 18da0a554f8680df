//! One thread's part in an outcome search: negamax on an explicit stack.
//!
//! Threads search the same tree and share one table. Each leaves for later a move that another is
//! searching, as in Weill's ABDADA, but only in a position that seems lost: there every move must be
//! searched anyway.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::table::{Node, TranspositionTable, hash_of};
use super::tree::{Children, Tree};
use crate::memo::MAX_DEPTH;
use crate::{Error, endless, preload};

/// The positions between two looks at what the other threads do.
const SHARING_STRIDE: u64 = 16;

/// A position that seemed won seems lost once it is past so many moves.
const DOUBTED_AFTER: usize = 1;

/// Threads share out the moves only down to this depth.
const SHARED_DEPTH: usize = 64;

/// The positions on a thread's line of play, by their hashes. They only steer the other threads.
#[repr(align(128))]
pub(super) struct Trail([AtomicU64; SHARED_DEPTH]);

/// What the threads of one search have in common.
pub(super) struct Team<'a, K> {
    pub(super) table: &'a TranspositionTable<K>,
    /// One for each thread, or none if there is only one thread.
    pub(super) trails: &'a [Trail],
}

/// A position on the line of play.
struct Frame<K> {
    node: Node<K>,
    hash: u64,
    /// Where its stretches of the children and of `waiting` start.
    children: usize,
    waiting: usize,
    /// The next child to be looked up, and the next one to be searched.
    next_child: usize,
    next_waiting: usize,
    /// How many positions had been entered before it.
    entered: u64,
    /// Whether the position before it seemed won, or there is none.
    follows_win: bool,
}

impl<K> Frame<K> {
    #[inline]
    fn seems_lost(&self) -> bool {
        self.follows_win || self.next_waiting - self.waiting > DOUBTED_AFTER
    }
}

/// A child that is reduced, and that the table did not have.
struct Waiting<K> {
    node: Node<K>,
    hash: u64,
    /// Whether it is searched even if another thread is at it.
    is_due: bool,
}

pub(super) struct Worker<T: Tree> {
    pub(super) tree: T,
    /// Its place in the team.
    rank: usize,
    path: Vec<Frame<T::Key>>,
    children: Children<T::Key>,
    waiting: Vec<Waiting<T::Key>>,
    /// The positions whose moves it has generated, and those moves.
    pub(super) entered: u64,
    pub(super) moves: u64,
}

impl<T: Tree> Worker<T> {
    pub(super) fn new(tree: T, rank: usize) -> Self {
        let (path, children, waiting) = Default::default();
        Self { tree, rank, path, children, waiting, entered: 0, moves: 0 }
    }

    /// The bytes of its stacks.
    pub(super) fn bytes(&self) -> usize {
        let nodes = self.path.capacity() + self.children.len() + self.waiting.capacity();
        nodes * (size_of::<Frame<T::Key>>() + T::HEAP_BYTES)
    }

    /// Its line of play as it is now.
    pub(super) fn trail(&self) -> Trail {
        Trail(std::array::from_fn(|depth| {
            self.path.get(depth).map_or(0, |frame| frame.hash).into()
        }))
    }

    /// Forgets the line of play.
    pub(super) fn abandon(&mut self) {
        self.path.clear();
        self.children.truncate(0);
        self.waiting.clear();
    }

    /// Goes on with the search of `root` for about so many `moves`. Gives whether the player to move
    /// wins, once that is known.
    pub(super) fn advance(
        &mut self,
        root: &Node<T::Key>,
        team: &Team<'_, T::Key>,
        moves: u64,
    ) -> Result<Option<bool>, Error> {
        let end = self.moves + moves;
        // Whether the position that was left last is won, if it has not been heeded yet.
        let mut wins = match self.path.is_empty() {
            true => self.enter(root.clone(), hash_of(&root.key), team)?,
            false => None,
        };
        loop {
            wins = match wins {
                Some(_) if self.path.is_empty() => return Ok(wins),
                Some(false) => Some(self.leave(true, team.table)),
                _ if self.moves >= end => return Ok(None),
                _ => self.step(team)?,
            };
        }
    }

    /// Takes one step at the position in hand, and gives the result of any position that it ends.
    #[inline]
    fn step(&mut self, team: &Team<'_, T::Key>) -> Result<Option<bool>, Error> {
        let depth = self.path.len();
        let frame = &mut self.path[depth - 1];
        let has_children = frame.next_child < self.children.len();
        let Some(next) = self.waiting.get(frame.next_waiting) else {
            return if has_children {
                self.look_up(team)
            } else {
                Ok(Some(self.leave(false, team.table)))
            };
        };
        if let known @ Some(_) = team.table.get(&next.node, next.hash) {
            frame.next_waiting += 1;
            return Ok(known);
        }
        let is_taken = |trail: &Trail| trail.0[depth].load(Relaxed) == next.hash;
        let may_wait = !next.is_due && depth < SHARED_DEPTH && frame.seems_lost();
        if may_wait && team.trails.iter().any(is_taken) {
            return self.defer(team);
        }
        frame.next_waiting += 1;
        self.enter(next.node.clone(), next.hash, team)
    }

    /// Puts the next child behind all the others.
    #[cold]
    fn defer(&mut self, team: &Team<'_, T::Key>) -> Result<Option<bool>, Error> {
        while self.path[self.path.len() - 1].next_child < self.children.len() {
            if let lost @ Some(_) = self.look_up(team)? {
                return Ok(lost);
            }
        }
        let rest = &mut self.waiting[self.path[self.path.len() - 1].next_waiting..];
        rest[0].is_due = true;
        rest.rotate_left(1);
        Ok(None)
    }

    /// Reduces the next few children and looks them up together. Gives `false` if one is lost.
    #[inline]
    fn look_up(&mut self, team: &Team<'_, T::Key>) -> Result<Option<bool>, Error> {
        let depth = self.path.len();
        let (frame, start) = (&mut self.path[depth - 1], self.waiting.len());
        let batch = frame.next_child..self.children.len().min(frame.next_child + T::BATCH);
        frame.next_child = batch.end;
        for place in batch {
            let mut node = self.children.take(place);
            match self.tree.reduce(&mut node, depth)? {
                Some(false) => return Ok(Some(false)),
                Some(true) => {}
                None => {
                    let is_due = self.waiting.len() == frame.waiting;
                    self.waiting.push(Waiting { hash: hash_of(&node.key), node, is_due });
                }
            }
        }
        let batch = &self.waiting[start..];
        preload(batch.iter().map(|child| team.table.touch(child.hash)));
        let is_lost = |child: &Waiting<_>| team.table.get(&child.node, child.hash) == Some(false);
        Ok(batch.iter().any(is_lost).then_some(false))
    }

    /// Makes `node` the position in hand, unless its moves show at once who wins it.
    #[inline]
    fn enter(
        &mut self,
        node: Node<T::Key>,
        hash: u64,
        team: &Team<'_, T::Key>,
    ) -> Result<Option<bool>, Error> {
        let (depth, children, waiting) = (self.path.len(), self.children.len(), self.waiting.len());
        if T::MAY_CYCLE && depth > 0 {
            // A line that has come back goes round again, so Brent's one comparison will show it.
            if self.path[(1 << depth.ilog2()) - 1].node == node {
                return Err(Error::cycle());
            } else if depth >= MAX_DEPTH {
                return Err(endless(MAX_DEPTH));
            }
        }
        if let Some(shown) = team.trails.get(self.rank).and_then(|trail| trail.0.get(depth)) {
            shown.store(hash, Relaxed);
        }
        let wins = self.tree.expand(&node, &mut self.children)?;
        self.moves += self.children.sort_from(children) + 1;
        let follows_win = self.path.last().is_none_or(|frame| !frame.seems_lost());
        self.path.push(Frame {
            follows_win,
            node,
            hash,
            children,
            waiting,
            next_child: children,
            next_waiting: waiting,
            entered: self.entered,
        });
        self.entered += 1;
        Ok(match wins {
            Some(wins) => Some(self.leave(wins, team.table)),
            None if self.entered.is_multiple_of(SHARING_STRIDE) => self.share(team),
            None => None,
        })
    }

    /// Ends the position in hand, which the player to move `wins` or not.
    #[inline]
    fn leave(&mut self, wins: bool, table: &TranspositionTable<T::Key>) -> bool {
        let frame = self.path.pop().expect("a position is in hand");
        let case = 1 << frame.node.case;
        let cases = match wins {
            true => [case, 0],
            false if T::CASES_ARE_HEAPS => [!case, case],
            false => [0, case],
        };
        table.put(&frame.node.key, frame.hash, cases, self.entered - frame.entered);
        self.children.truncate(frame.children);
        self.waiting.truncate(frame.waiting);
        wins
    }

    /// Leaves any position on the line of play that another thread has solved.
    fn share(&mut self, team: &Team<'_, T::Key>) -> Option<bool> {
        if team.trails.is_empty() {
            return None;
        }
        let solved = |(depth, frame): (usize, &Frame<_>)| {
            team.table.get(&frame.node, frame.hash).map(|wins| (depth, wins))
        };
        let solved = self.path.iter().take(SHARED_DEPTH).enumerate().find_map(solved);
        let (depth, wins) = solved?;
        self.path.truncate(depth + 1);
        Some(self.leave(wins, team.table))
    }
}

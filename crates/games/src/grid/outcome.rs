//! The boards of a partizan game, as the tree of an outcome search.

use std::hash::{Hash, Hasher};

use outplay_base::{Budget, Steps};
use outplay_search::{
    Appraisal, Children, Error, Interrupt, Node, Player, Rests, Tree, finished, hash_of,
};
use outplay_values::{Id, Value};

use super::{Bits, Board, Grid, GridGame, OnGrid, union};

/// Transposing is slow, and only a board that is a few moves deep is often met transposed.
pub(crate) const TRANSPOSED_DEPTH: usize = 4;

/// A board without its small regions, and their value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reduced<B, const N: usize> {
    board: Board<B, N>,
    rest: Id,
}

/// Word by word, which is quicker than an array's bytes.
impl<B: Bits, const N: usize> Hash for Reduced<B, N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.iter().for_each(|layer| layer.hash(state));
        self.rest.hash(state);
    }
}

impl<B: Bits, const N: usize> Default for Reduced<B, N> {
    fn default() -> Self {
        Self { board: [B::NONE; N], rest: Id::ZERO }
    }
}

pub(super) struct Boards<G: GridGame<N>, B: Bits, const N: usize> {
    rules: OnGrid<G, B, N>,
    rests: Rests<Board<B, N>>,
    notes: G::Notes<B>,
    budget: Budget,
}

impl<G: GridGame<N>, B: Bits, const N: usize> Clone for Boards<G, B, N> {
    fn clone(&self) -> Self {
        let (rests, notes, budget) = (self.rests.clone(), self.notes.clone(), self.budget.clone());
        Self { rules: OnGrid::new(self.rules.grid), rests, notes, budget }
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Boards<G, B, N> {
    pub(super) fn new(grid: Grid<B>, budget: &Budget) -> Self {
        let (rests, notes) = (Rests::new(budget), Default::default());
        Self { rules: OnGrid::new(grid), rests, notes, budget: budget.clone() }
    }

    pub(super) fn node(
        &mut self,
        board: &Board<B, N>,
        rest: &Value,
        starter: Player,
    ) -> Node<Reduced<B, N>> {
        Node { key: Reduced { board: *board, rest: self.rests.adopt(rest) }, case: starter as u8 }
    }

    /// How `board` stands for the `mover` who has just moved to it. Ties are broken alike in all its
    /// images, so that one search serves both players where the board is its own negative.
    pub(super) fn appraise(
        &mut self,
        board: &Board<B, N>,
        mover: Player,
    ) -> Result<Appraisal, Error> {
        const TIES: u64 = 32;
        let appraisal = G::appraise(&self.rules.grid, board, mover, &mut self.notes, &self.budget)?;
        let mut node = Node { key: Reduced { board: *board, rest: Id::ZERO }, case: !mover as u8 };
        if !union(board).is_empty() {
            self.turn(&mut node, 0)?;
        }
        Ok(Appraisal { promise: appraisal.promise + (hash_of(&node) % TIES) as i32, ..appraisal })
    }

    /// Moves the small regions of `sum` to its rest, and drops the cells that no longer matter.
    #[inline]
    fn fold(&mut self, sum: &mut Reduced<B, N>) -> Result<(), Error> {
        let (grid, board) = (&self.rules.grid, sum.board);
        let (mut unseen, mut kept) = (G::live(grid, &board), B::NONE);
        while let Some(seed) = unseen.cells().next() {
            let cells = Grid::flood(seed, |cells| G::linked(grid, &board, cells, unseen));
            unseen = unseen ^ cells;
            if cells.count() > G::SMALL {
                kept = kept | cells;
                continue;
            }
            let region = grid.images(&board.map(|layer| layer & cells))[0];
            let value = self.rests.of(&self.rules, region)?;
            sum.rest = self.rests.add(sum.rest, value)?;
        }
        sum.board = board.map(|layer| layer & kept);
        Ok(())
    }

    /// Swaps the players' roles in all but the board.
    #[inline]
    fn negate(&mut self, node: &mut Node<Reduced<B, N>>) -> Result<(), Error> {
        node.key.rest = self.rests.get(node.key.rest)?.negative;
        node.case ^= 1;
        Ok(())
    }

    /// Turns the board of `node`, which has some cell, the way that stands for its images.
    #[inline]
    fn turn(&mut self, node: &mut Node<Reduced<B, N>>, depth: usize) -> Result<(), Error> {
        if !G::IS_SYMMETRIC {
            return Ok(());
        }
        if N > 1 && node.case == Player::Right as u8 {
            node.key.board.swap(0, 1);
            self.negate(node)?;
        }
        let grid = self.rules.grid;
        node.key.board = grid.folded(&node.key.board);
        // A board that stays as it is when the roles swap is turned only where a search starts.
        let may_transpose = depth == 0 || depth <= TRANSPOSED_DEPTH && !G::TRANSPOSING_NEGATES;
        if may_transpose && let Some(transposed) = grid.transposed(&node.key.board) {
            let transposed = grid.folded(&transposed);
            if !G::TRANSPOSING_NEGATES {
                node.key.board = node.key.board.min(transposed);
            } else if node.case == Player::Right as u8 {
                node.key.board = transposed;
                self.negate(node)?;
            }
        }
        Ok(())
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Tree for Boards<G, B, N> {
    type Key = Reduced<B, N>;

    const MOVE_STEPS: Steps = G::MOVE_STEPS * (B::BITS as u64).div_ceil(128);
    const BATCH: usize = 8;

    #[inline]
    fn expand(
        &mut self,
        node: &Node<Self::Key>,
        children: &mut Children<Self::Key>,
    ) -> Result<Option<bool>, Error> {
        let (Self { rules, rests, notes, budget }, sum) = (self, node.key);
        let player = Player::BOTH[usize::from(node.case) % 2];
        let mut offer = |key, appraisal: Appraisal| {
            match appraisal.wins() {
                Some(false) => return Err(Interrupt::Enough),
                Some(true) => children.skip(),
                None => children.push(appraisal.promise, Node { key, case: node.case ^ 1 }),
            }
            Ok(())
        };
        let rest = *rests.get(sum.rest)?;
        let beside = rest.appraisals[player];
        let mut moves = || {
            G::appraised_moves(
                &rules.grid,
                &sum.board,
                player,
                notes,
                budget,
                |board, appraisal| offer(Reduced { board, ..sum }, appraisal + beside),
            )?;
            if rests.option(&rest, player, 0).is_some() {
                let board = G::appraise(&rules.grid, &sum.board, player, notes, budget)?;
                for index in 0.. {
                    let Some(rest) = rests.option(&rest, player, index) else { break };
                    offer(Reduced { rest, ..sum }, board + rests.get(rest)?.appraisals[player])?;
                }
            }
            Ok(())
        };
        Ok((!finished(moves())?).then_some(true))
    }

    #[inline]
    fn reduce(&mut self, node: &mut Node<Self::Key>, depth: usize) -> Result<Option<bool>, Error> {
        self.fold(&mut node.key)?;
        if union(&node.key.board).is_empty() {
            return Ok(Some(self.rests.get(node.key.rest)?.wins.0[usize::from(node.case) % 2]));
        }
        self.turn(node, depth).map(|()| None)
    }
}

//! Cram as the tree of an outcome search, after Lemoine and Viennot.
//!
//! A position is one region beside a Nim heap. All the other regions are folded into the heap, and a
//! region has the nimber n exactly if it is lost beside a heap of n.

use foldhash::HashMap;
use outplay_base::{Budget, Claim, Steps};
use outplay_search::{
    CASES, Children, EITHER, Error, Interrupt, Node, OutcomeSearch, Tree, finished,
};

use super::Dominoes;
use crate::grid::{Bits, Grid, GridGame, TRANSPOSED_DEPTH};

/// The cells of a board, and its heap but for the part that is the case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Couple<B>(B, u32);

impl<B: Bits> Default for Couple<B> {
    fn default() -> Self {
        Self(B::NONE, 0)
    }
}

pub(super) struct Regions<B: Bits> {
    grid: Grid<B>,
    /// Those of the regions that have been folded.
    nimbers: HashMap<B, u32>,
    /// The search for those that are not small. They have at most half the cells.
    lesser: Option<Box<OutcomeSearch<Self>>>,
    budget: Budget,
    claim: Claim,
}

impl<B: Bits> Clone for Regions<B> {
    fn clone(&self) -> Self {
        Self { nimbers: self.nimbers.clone(), ..Self::new(self.grid, &self.budget) }
    }
}

/// The nimber of a game, given whether the player to move `wins` it beside each heap.
pub(super) fn nimber(mut wins: impl FnMut(u32) -> Result<bool, Error>) -> Result<u32, Error> {
    let mut heap = 0;
    while wins(heap)? {
        heap += 1;
    }
    Ok(heap)
}

/// `cells` without those that have no neighbour, and with only one of any that have the same single
/// neighbour: no two of those can be covered.
#[inline]
fn pruned<B: Bits>(grid: &Grid<B>, cells: B) -> B {
    let stride = grid.down.max(grid.right);
    let [east, west, south, north] = [cells >> 1, cells << 1, cells >> stride, cells << stride];
    let (in_row, in_column) = (cells & !(south | north), cells & !(east | west));
    let stems = (in_row & east & !west) << 1;
    let western = in_row & west & !east;
    let (mut spare, stems) = (western & stems << 1, stems | western >> 1);
    let southern = in_column & south & !north;
    spare = spare | southern & stems >> stride;
    spare = spare | in_column & north & !south & (stems | southern << stride) << stride;
    cells & !spare & !(in_row & in_column)
}

/// The regions of `cells`, where they are.
#[inline]
fn regions<B: Bits>(grid: &Grid<B>, mut cells: B) -> impl Iterator<Item = B> {
    std::iter::from_fn(move || {
        let region = Grid::flood(cells.cells().next()?, |found| grid.through(found, cells));
        cells = cells ^ region;
        Some(region)
    })
}

/// How promising a move is that leaves `region` to be searched: the smaller it is, the more.
#[inline]
fn promise<B: Bits>(grid: &Grid<B>, region: B) -> i32 {
    let dominoes = (region & region >> grid.down).count() + (region & region >> grid.right).count();
    -64 * (2 * region.count() + dominoes) as i32
}

/// The same for a move to any `cells`.
pub(super) fn promise_of_board<B: Bits>(grid: &Grid<B>, cells: B) -> i32 {
    regions(grid, pruned(grid, cells)).map(|region| promise(grid, region)).min().unwrap_or(0)
}

impl<B: Bits> Regions<B> {
    pub(super) fn new(grid: Grid<B>, budget: &Budget) -> Self {
        let claim = budget.claim("the outcome search");
        Self { grid, nimbers: HashMap::default(), lesser: None, budget: budget.clone(), claim }
    }

    /// `cells` beside a `heap`.
    #[inline]
    pub(super) fn node(cells: B, heap: u32) -> Node<Couple<B>> {
        Node { key: Couple(cells, heap / u32::from(CASES)), case: (heap % u32::from(CASES)) as u8 }
    }

    #[inline]
    fn heap(node: &Node<Couple<B>>) -> u32 {
        node.key.1 * u32::from(CASES) + u32::from(node.case)
    }

    /// The largest region of `cells` unless it is small, and `heap` with all the others folded in.
    #[inline]
    fn split(&mut self, cells: B, mut heap: u32) -> Result<(B, u32), Error> {
        let (grid, mut largest) = (self.grid, B::NONE);
        for mut region in regions(&grid, pruned(&grid, cells)) {
            if region.count() > largest.count().max(Dominoes::SMALL) {
                std::mem::swap(&mut region, &mut largest);
            }
            if !region.is_empty() {
                heap ^= self.nimber(region)?;
            }
        }
        Ok((largest, heap))
    }

    /// The nimber of a `region`.
    #[inline]
    fn nimber(&mut self, region: B) -> Result<u32, Error> {
        let [region] = self.grid.folded(&[region]);
        self.nimbers.get(&region).copied().map_or_else(|| self.find_nimber(region), Ok)
    }

    #[cold]
    fn find_nimber(&mut self, region: B) -> Result<u32, Error> {
        let grid = self.grid;
        let found = if region.count() <= Dominoes::SMALL {
            let mut reached = 0u32;
            finished(Dominoes::moves(&grid, &[region], EITHER, |[to], _| {
                let add = |sum, region| self.nimber(region).map(|nimber| sum ^ nimber);
                reached |= 1 << regions(&grid, pruned(&grid, to)).try_fold(0, add)?;
                Ok(())
            }))?;
            self.budget.spend(Self::MOVE_STEPS * u64::from(region.count()))?;
            reached.trailing_ones()
        } else {
            let new = || Box::new(OutcomeSearch::new(Self::new(grid, &self.budget), &self.budget));
            let lesser = self.lesser.get_or_insert_with(new);
            nimber(|heap| lesser.wins(Self::node(region, heap)))?
        };
        self.nimbers.insert(region, found);
        self.claim.resize((2 * self.nimbers.capacity() * size_of::<(B, u32)>()) as u64)?;
        Ok(found)
    }
}

impl<B: Bits> Tree for Regions<B> {
    type Key = Couple<B>;

    const MOVE_STEPS: Steps = 90 * (B::BITS as u64).div_ceil(128);
    const BATCH: usize = 64;
    const CASES_ARE_HEAPS: bool = true;

    #[inline]
    fn expand(
        &mut self,
        node: &Node<Couple<B>>,
        children: &mut Children<Couple<B>>,
    ) -> Result<Option<bool>, Error> {
        let (grid, region, heap) = (self.grid, node.key.0, Self::heap(node));
        let unmoved = promise(&grid, region);
        (0..heap).for_each(|smaller| children.push(unmoved, Self::node(region, smaller)));
        let moves = Dominoes::moves(&grid, &[region], EITHER, |[to], _| {
            match self.split(to, heap)? {
                (largest, 0) if largest.is_empty() => return Err(Interrupt::Enough),
                (largest, _) if largest.is_empty() => children.skip(),
                (largest, heap) => {
                    children.push(promise(&grid, largest), Self::node(largest, heap))
                }
            }
            Ok(())
        });
        Ok((!finished(moves)?).then_some(true))
    }

    /// A child has been split already, since its promise depends on that.
    #[inline]
    fn reduce(&mut self, node: &mut Node<Couple<B>>, depth: usize) -> Result<Option<bool>, Error> {
        let (grid, cells, heap) = (self.grid, node.key.0, Self::heap(node));
        let (largest, heap) = if depth == 0 { self.split(cells, heap)? } else { (cells, heap) };
        if largest.is_empty() {
            return Ok(Some(heap > 0));
        }
        let [plain, turned, mirrored, turned_mirror] = grid.images(&[largest]);
        // If a half turn maps a region onto itself about a corner of a cell, no domino meets its own
        // image, and the second player wins by copying.
        if plain == turned && grid.extent(plain[0]).iter().all(|side| side % 2 == 0) {
            return Ok(Some(heap > 0));
        }
        let mut region = plain.min(turned).min(mirrored.min(turned_mirror));
        if depth <= TRANSPOSED_DEPTH
            && let Some(transposed) = grid.transposed(&region)
        {
            region = region.min(grid.folded(&transposed));
        }
        *node = Self::node(region[0], heap);
        Ok(None)
    }
}

//! What the games on a grid share: the board, its regions and symmetries, and its text.

mod bits;
mod family;
mod geometry;
mod outcome;
mod text;

use outplay_base::{Budget, Steps};
use outplay_search::{
    Appraisal, Error, Flow, Interrupt, Known, Options, OutcomeSearch, Picture, Player, Pool,
    Presentation, Ruleset, Scale, Summand, Theorems, Traits, finished,
};
use outplay_values::{Id, Value};

pub(crate) use self::bits::Bits;
pub(crate) use self::family::boards;
pub(crate) use self::geometry::{Board, Grid, union};
use self::outcome::Boards;
pub(crate) use self::outcome::TRANSPOSED_DEPTH;
pub(crate) use self::text::Step;
use crate::catalogue::{Builtin, Family, family};
use crate::input::Arg;
use crate::words::joined;

/// The rules of a game whose board has `N` kinds of cells.
pub(crate) trait GridGame<const N: usize>: Sized + Send + Sync + 'static {
    const NAME: &'static str;

    /// How each kind of cell is written. If there are several, Left's and Right's come first.
    const MARKS: [char; N];

    /// How a cell of none of those kinds may be written. The first way is printed.
    const OTHERS: &'static str = "#";

    /// Other letters for the first kinds of cell, beside MCGS's X for Left's pieces and O for Right's.
    const ALSO: &'static str = "";

    /// The marks that a rectangle has in turn, along its rows and columns, if it is given by its size.
    const START: &'static str = "";

    /// Whether a mirror image or a transposed board is the same game, but for who is who.
    const IS_SYMMETRIC: bool = true;

    /// Whether transposing the board swaps the players' roles.
    const TRANSPOSING_NEGATES: bool = false;

    /// An outcome search replaces a region of at most so many cells by its value.
    const SMALL: u32 = 8;

    /// The value of a region is out of reach if it has more cells than this, and more than two rows
    /// and columns.
    const VAST: u32 = u32::MAX;

    /// See [`Tree::MOVE_STEPS`](outplay_search::Tree::MOVE_STEPS).
    const MOVE_STEPS: Steps = 100;

    /// What [`appraise`](Self::appraise) keeps from one board to the next.
    type Notes<B: Bits>: Clone + Default + Send;

    /// Offers each board that `player` can move to.
    fn moves<B: Bits>(
        grid: &Grid<B>,
        board: &Board<B, N>,
        player: Player,
        offer: impl FnMut(Board<B, N>, Step<B>) -> Flow,
    ) -> Flow;

    /// The cells that may still matter.
    #[inline]
    fn live<B: Bits>(grid: &Grid<B>, board: &Board<B, N>) -> B {
        union(board) & grid.beside(union(board))
    }

    /// Some of the `live` cells that are in one region with `cells`, and all that touch them.
    #[inline]
    fn linked<B: Bits>(grid: &Grid<B>, _board: &Board<B, N>, cells: B, live: B) -> B {
        grid.through(cells, live)
    }

    /// How `board` stands for the `mover` who has just moved to it.
    #[inline]
    fn appraise<B: Bits>(
        grid: &Grid<B>,
        board: &Board<B, N>,
        mover: Player,
        _notes: &mut Self::Notes<B>,
        _budget: &Budget,
    ) -> Result<Appraisal, Error> {
        let count = |player| {
            let mut moves = 0;
            let counted = Self::moves(grid, board, player, |_, _| {
                moves += 1;
                Ok(())
            });
            finished(counted).map(|_| moves)
        };
        Ok(Appraisal::by_mobility(count(mover)?, count(!mover)?))
    }

    /// Offers each board that `player` can move to, with its appraisal.
    #[inline]
    fn appraised_moves<B: Bits>(
        grid: &Grid<B>,
        board: &Board<B, N>,
        player: Player,
        notes: &mut Self::Notes<B>,
        budget: &Budget,
        mut offer: impl FnMut(Board<B, N>, Appraisal) -> Flow,
    ) -> Flow {
        Self::moves(grid, board, player, |to, _| {
            offer(to, Self::appraise(grid, &to, player, notes, budget)?)
        })
    }

    /// What is wrong with a board that play cannot start from.
    fn fault<B: Bits>(_grid: &Grid<B>, _board: &Board<B, N>) -> Option<&'static str> {
        None
    }

    /// The game on one rectangle.
    fn on<B: Bits>(grid: Grid<B>) -> Result<Box<dyn Family>, Error> {
        family(OnGrid::<Self, B, N>::new(grid))
    }
}

/// The game `G` on one rectangle.
pub(crate) struct OnGrid<G: GridGame<N>, B: Bits, const N: usize> {
    pub(crate) grid: Grid<B>,
    searches: Pool<OutcomeSearch<Boards<G, B, N>>>,
}

impl<G: GridGame<N>, B: Bits, const N: usize> OnGrid<G, B, N> {
    pub(crate) fn new(grid: Grid<B>) -> Self {
        Self { grid, searches: Pool::default() }
    }

    /// The independent regions of `board`, each as the image that stands for all of them.
    #[inline]
    pub(crate) fn regions(&self, board: Board<B, N>) -> impl Iterator<Item = Board<B, N>> {
        let grid = &self.grid;
        let mut rest = G::live(grid, &board);
        std::iter::from_fn(move || {
            let seed = rest.cells().next()?;
            let cells = Grid::flood(seed, |cells| G::linked(grid, &board, cells, rest));
            rest = rest ^ cells;
            let region = board.map(|layer| layer & cells);
            Some(if G::IS_SYMMETRIC { grid.folded(&region) } else { grid.images(&region)[0] })
        })
    }

    /// How hard the value of `board` is to find.
    pub(crate) fn scale_of(&self, board: &Board<B, N>) -> Scale {
        let scale = |region: Board<B, N>| {
            let (cells, [lines, length]) =
                (union(&region).count(), self.grid.extent(union(&region)));
            match lines.min(length) {
                _ if cells <= G::SMALL => Scale::Small,
                1 => Scale::Unknown,
                3.. if cells > G::VAST => Scale::Vast,
                _ => Scale::Large,
            }
        };
        self.regions(*board).map(scale).max().unwrap_or(Scale::Small)
    }

    fn search<T>(
        &self,
        budget: &Budget,
        ask: impl FnOnce(&mut OutcomeSearch<Boards<G, B, N>>) -> T,
    ) -> T {
        self.searches.lend(|| OutcomeSearch::new(Boards::new(self.grid, budget), budget), ask)
    }

    /// The least image of `region` under transposition and swapping colours, if it is less than
    /// `region`. These cost too much to try at every look-up, so they are tried before a search.
    pub(crate) fn twin(&self, region: &Board<B, N>) -> Option<Summand<Board<B, N>>> {
        if !G::IS_SYMMETRIC {
            return None;
        }
        let transposed = self.grid.transposed(region).map(|board| (board, G::TRANSPOSING_NEGATES));
        let swapped = [Some((*region, false)), transposed].map(|image| {
            let (mut board, negated) = image.filter(|_| N > 1)?;
            board.swap(0, 1);
            Some((board, !negated))
        });
        let twins = swapped.into_iter().chain([transposed]).flatten();
        let (position, negated) =
            twins.map(|(b, negated)| (self.grid.folded(&b), negated)).min()?;
        (position < *region).then_some(Summand { position, negated })
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Ruleset for OnGrid<G, B, N> {
    type Position = Board<B, N>;

    fn name(&self, _: &Board<B, N>) -> &str {
        G::NAME
    }

    fn options(
        &self,
        at: &Board<B, N>,
        player: Player,
        out: &mut Options<'_, Board<B, N>>,
    ) -> Flow {
        G::moves(&self.grid, at, player, |to, step| out.add(&[to], |_| step.describe(&self.grid)))
    }

    fn write(&self, parts: &[Board<B, N>]) -> String {
        let rows = |board| text::draw::<G, B, N>(&self.grid, board).join("|");
        let write = |board| format!("{}(\"{}\")", G::NAME, rows(board));
        joined(parts.iter().map(write), " + ")
    }

    fn traits(&self, _: &Board<B, N>) -> Traits {
        Traits { partizan: true, ..Traits::default() }
    }

    fn theorems(&self) -> &impl Theorems<Board<B, N>> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Board<B, N>> {
        self
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Theorems<Board<B, N>> for OnGrid<G, B, N> {
    #[inline]
    fn summands(&self, board: &Board<B, N>, out: &mut Vec<Summand<Board<B, N>>>) {
        for region in self.regions(*board) {
            out.push(region.into());
        }
    }

    fn value(
        &self,
        region: &Board<B, N>,
        known: &mut Known<Board<B, N>>,
    ) -> Result<Option<Id>, Interrupt> {
        self.twin(region).map(|twin| known.sum([twin])).transpose()
    }

    fn scale(&self, board: &Board<B, N>) -> Scale {
        self.scale_of(board)
    }

    fn standard_texts(&self, board: &Board<B, N>) -> Option<[String; 2]> {
        let mut swapped = *board;
        swapped[..N.min(2)].reverse();
        let [plain, swapped] = [board, &swapped]
            .map(|board| text::least_images(&text::draw::<G, B, N>(&self.grid, board)));
        let texts = match G::TRANSPOSING_NEGATES {
            true => Some(plain),
            false => Some([plain.into_iter().min()?, swapped.into_iter().min()?]),
        };
        texts
            .filter(|_| G::IS_SYMMETRIC)
            .map(|texts| texts.map(|text| format!("{}({text})", G::NAME)))
    }

    fn appraise(
        &self,
        board: &Board<B, N>,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<Appraisal>, Error> {
        self.search(budget, |search| search.tree().appraise(board, mover).map(Some))
    }

    fn wins_beside(
        &self,
        board: &Board<B, N>,
        rest: &Value,
        starter: Player,
        budget: &Budget,
    ) -> Result<Option<bool>, Error> {
        // No board that needs more bits is within reach, so no search is compiled for those.
        if const { B::BITS > u128::BITS } {
            return Ok(None);
        }
        self.search(budget, |search| {
            let root = search.tree().node(board, rest, starter);
            search.wins_by_threads(root).map(Some)
        })
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Presentation<Board<B, N>> for OnGrid<G, B, N> {
    fn picture(&self, board: &Board<B, N>) -> Picture {
        Picture::Board(text::draw::<G, B, N>(&self.grid, board))
    }
}

impl<G: GridGame<N>, B: Bits, const N: usize> Builtin for OnGrid<G, B, N> {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Board<B, N>>, Error> {
        let board = text::read::<G, B, N>(&self.grid, arguments)?;
        G::fault(&self.grid, &board).map_or(Ok(vec![board]), |fault| Err(Error::input(fault)))
    }
}

//! NoGo: Go in which no move may capture, or be captured.

use outplay_search::{Flow, Player};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards};

pub(crate) const NOGO: Entry = Entry {
    name: "nogo",
    notation: "nogo(ROWS, COLUMNS) or nogo(BOARD)",
    rules: "Put a stone on an empty cell, so that every group of either colour still touches an \
            empty cell. Left's stones are x and Right's o.",
    example: r#"nogo("x..|...")"#,
    partizan: true,
    make: boards::<NoGo, 3>,
};

struct NoGo;

/// Whether every group has a liberty.
#[inline]
fn breathes<B: Bits>(grid: &Grid<B>, &[x, o, empty]: &[B; 3]) -> bool {
    [x, o].into_iter().all(|stones| {
        Grid::flood(grid.beside(empty) & stones, |cells| grid.through(cells, stones)) == stones
    })
}

impl GridGame<3> for NoGo {
    const NAME: &'static str = "nogo";
    const MARKS: [char; 3] = ['x', 'o', '.'];
    const STARTS_EMPTY: bool = true;

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        &[x, o, empty]: &[B; 3],
        player: Player,
        mut offer: impl FnMut([B; 3], Step<B>) -> Flow,
    ) -> Flow {
        empty.cells().try_for_each(|cell| {
            let mut after = [x, o, empty ^ cell];
            after[player as usize] = after[player as usize] | cell;
            if breathes(grid, &after) { offer(after, Step::Place(cell)) } else { Ok(()) }
        })
    }

    /// Stones of different colours are walls to each other.
    #[inline]
    fn linked<B: Bits>(grid: &Grid<B>, &[x, o, empty]: &[B; 3], cells: B, _: B) -> B {
        grid.through(cells, x | empty) | grid.through(cells, o | empty)
    }

    fn fault<B: Bits>(grid: &Grid<B>, board: &[B; 3]) -> Option<&'static str> {
        (!breathes(grid, board)).then_some("a group of stones touches no empty cell")
    }
}

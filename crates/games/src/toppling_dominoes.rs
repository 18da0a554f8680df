//! Toppling Dominoes.

use outplay_search::{Flow, Player};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards, union};

pub(crate) const TOPPLING_DOMINOES: Entry = Entry {
    name: "toppling_dominoes",
    notation: "toppling_dominoes(ROW)",
    rules: "Topple one of your dominoes to the left or to the right, with all that stand on that \
            side of it up to a gap. Left's are L or B (blue), Right's are R (red), and either \
            player may topple an E or G (green).",
    example: r#"toppling_dominoes("LRRL")"#,
    partizan: true,
    make: boards::<TopplingDominoes, 3>,
};

struct TopplingDominoes;

impl GridGame<3> for TopplingDominoes {
    const NAME: &'static str = "toppling_dominoes";
    const MARKS: [char; 3] = ['L', 'R', 'E'];
    const ALSO: &'static str = "BRG";
    const OTHERS: &'static str = ".";

    type Notes<B: Bits> = ();

    #[inline]
    fn moves<B: Bits>(
        _: &Grid<B>,
        board: &[B; 3],
        player: Player,
        mut offer: impl FnMut([B; 3], Step<B>) -> Flow,
    ) -> Flow {
        // The carry of an addition runs up to the next gap.
        let rightwards = |standing: B, cell: B| standing & !standing.plus(cell);
        let standing = union(board);
        (board[player as usize] | board[2]).cells().try_for_each(|cell| {
            let leftwards = rightwards(standing.reversed(), cell.reversed()).reversed();
            [(leftwards, "left"), (rightwards(standing, cell), "right")].into_iter().try_for_each(
                |(fallen, way)| offer(board.map(|layer| layer & !fallen), Step::Topple(cell, way)),
            )
        })
    }

    #[inline]
    fn live<B: Bits>(_: &Grid<B>, board: &[B; 3]) -> B {
        union(board)
    }

    fn fault<B: Bits>(grid: &Grid<B>, _: &[B; 3]) -> Option<&'static str> {
        (grid.rows > 1).then_some("the dominoes must be one row: write several as a sum")
    }
}

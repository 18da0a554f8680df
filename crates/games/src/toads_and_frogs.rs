//! Toads and Frogs.

use outplay_search::{Flow, Player};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards, union};

pub(crate) const TOADS_AND_FROGS: Entry = Entry {
    name: "toads_and_frogs",
    notation: "toads_and_frogs(STRIP)",
    rules: "Left's toads, T, move right and Right's frogs, F, move left: a step to an empty cell, \
            or a jump to one over a single animal of the other kind.",
    example: r#"toads_and_frogs("TT..FF")"#,
    partizan: true,
    make: boards::<ToadsAndFrogs, 3>,
};

struct ToadsAndFrogs;

impl GridGame<3> for ToadsAndFrogs {
    const NAME: &'static str = "toads_and_frogs";
    const MARKS: [char; 3] = ['T', 'F', '.'];
    const OTHERS: &'static str = "";
    const IS_SYMMETRIC: bool = false;

    type Notes<B: Bits> = ();

    #[inline]
    fn moves<B: Bits>(
        _: &Grid<B>,
        &board: &[B; 3],
        player: Player,
        mut offer: impl FnMut([B; 3], Step<B>) -> Flow,
    ) -> Flow {
        let ahead = |cell: B| if player == Player::Left { cell << 1 } else { cell >> 1 };
        let (own, others, empty) = (board[player as usize], board[!player as usize], board[2]);
        for from in own.cells() {
            let to = if ahead(from).meets(others) { ahead(ahead(from)) } else { ahead(from) };
            if to.meets(empty) {
                let mut after = board;
                (after[player as usize], after[2]) = (own ^ from ^ to, empty ^ from ^ to);
                offer(after, Step::Move(from, to))?;
            }
        }
        Ok(())
    }

    /// Animals that can never move or be jumped are walls: the four of a jam `TTFF`, and any that
    /// faces a wall.
    #[inline]
    fn live<B: Bits>(_: &Grid<B>, board: &[B; 3]) -> B {
        let [toads, frogs, _] = *board;
        let jams = toads & toads >> 1 & frogs >> 2 & frogs >> 3;
        let walls = !union(board) | jams | jams << 1 | jams << 2 | jams << 3 | frogs & B::only(0);
        !Grid::flood(walls, |walls| toads & walls >> 1 | frogs & walls << 1)
    }

    fn fault<B: Bits>(grid: &Grid<B>, _: &[B; 3]) -> Option<&'static str> {
        (grid.rows > 1).then_some("the strip must be one row: write several as a sum")
    }
}

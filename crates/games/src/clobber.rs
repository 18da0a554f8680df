//! Clobber.

use outplay_search::{Flow, Player};
use outplay_values::ByPlayer;

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards};

pub(crate) const CLOBBER: Entry = Entry {
    name: "clobber",
    notation: "clobber(BOARD)",
    rules: "Move one of your stones onto an enemy stone next to it, which is removed. Left's \
            stones are x and Right's o.",
    example: r#"clobber("xox|oxo")"#,
    partizan: true,
    make: boards::<Clobber, 2>,
};

struct Clobber;

impl GridGame<2> for Clobber {
    const NAME: &'static str = "clobber";
    const MARKS: [char; 2] = ['x', 'o'];
    const OTHERS: &'static str = ".#";

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        &board: &[B; 2],
        player: Player,
        mut offer: impl FnMut([B; 2], Step<B>) -> Flow,
    ) -> Flow {
        let stones = ByPlayer(board);
        (stones[player] & grid.beside(stones[!player])).cells().try_for_each(|from| {
            (grid.beside(from) & stones[!player]).cells().try_for_each(|to| {
                let mut after = stones;
                (after[player], after[!player]) =
                    (stones[player] ^ from ^ to, stones[!player] ^ to);
                offer(after.0, Step::Move(from, to))
            })
        })
    }
}

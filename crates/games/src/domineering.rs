//! Domineering.

use outplay_search::{Flow, Player};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards};

pub(crate) const DOMINEERING: Entry = Entry {
    name: "domineering",
    notation: "domineering(ROWS, COLUMNS) or domineering(BOARD)",
    rules: "Cover two empty cells with a domino: Left's are vertical and Right's horizontal. \
            A board is its rows joined by |, with . for an empty cell and # for a blocked one.",
    example: r##"domineering("#...|....|....")"##,
    partizan: true,
    make: boards::<Domineering, 1>,
};

pub(crate) struct Domineering;

impl GridGame<1> for Domineering {
    const NAME: &'static str = "domineering";
    const MARKS: [char; 1] = ['.'];
    const STARTS_EMPTY: bool = true;
    const TRANSPOSING_NEGATES: bool = true;

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        &[empty]: &[B; 1],
        player: Player,
        mut offer: impl FnMut([B; 1], Step<B>) -> Flow,
    ) -> Flow {
        let step = if player == Player::Left { grid.down } else { grid.right };
        (empty & empty >> step).cells().try_for_each(|first| {
            let second = first << step;
            offer([empty ^ first ^ second], Step::Cover(first, second))
        })
    }
}

//! Konane.

use outplay_search::{Flow, Player};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards};

pub(crate) const KONANE: Entry = Entry {
    name: "konane",
    notation: "konane(BOARD)",
    rules: "Jump one of your stones over an enemy stone next to it to the empty cell behind, and \
            remove that stone. You may go on jumping in the same direction. Left's stones are x \
            and Right's o.",
    example: r#"konane("xoxo|o..x|xoxo")"#,
    partizan: true,
    make: boards::<Konane, 3>,
};

struct Konane;

impl GridGame<3> for Konane {
    const NAME: &'static str = "konane";
    const MARKS: [char; 3] = ['x', 'o', '.'];

    type Notes<B: Bits> = ();

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        board: &[B; 3],
        player: Player,
        mut offer: impl FnMut([B; 3], Step<B>) -> Flow,
    ) -> Flow {
        let (own, other, empty) = (player as usize, !player as usize, board[2]);
        for (shift, is_forward) in
            [(grid.right, true), (grid.right, false), (grid.down, true), (grid.down, false)]
        {
            let step = |cells: B, is_forward: bool| {
                if is_forward { cells << shift } else { cells >> shift }
            };
            let jumpers = step(step(empty, !is_forward) & board[other], !is_forward);
            for from in (board[own] & jumpers).cells() {
                let (mut at, mut after) = (from, *board);
                while at.meets(jumpers) {
                    let taken = step(at, is_forward);
                    let to = step(taken, is_forward);
                    (after[own], after[other]) = (after[own] ^ at ^ to, after[other] ^ taken);
                    (after[2], at) = (after[2] ^ at ^ taken ^ to, to);
                    offer(after, Step::Jump(from, to))?;
                }
            }
        }
        Ok(())
    }
}

//! Amazons.

use std::iter::successors;

use outplay_search::{Flow, Player};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards, union};

pub(crate) const AMAZONS: Entry = Entry {
    name: "amazons",
    notation: "amazons(BOARD)",
    rules: "Move one of your amazons as a chess queen, then shoot an arrow from there in the same \
            way, which blocks its cell for good. Left's amazons are x and Right's o.",
    example: r#"amazons("x..|..o")"#,
    partizan: true,
    make: boards::<Amazons, 3>,
};

struct Amazons;

/// The cells that a queen on `from` reaches across `empty` ones.
#[inline]
fn sight<B: Bits>(grid: &Grid<B>, from: B, empty: B) -> B {
    grid.queen_steps().into_iter().fold(B::NONE, |seen, step| {
        let onward = |&(up, down): &(B, B)| {
            let next = (up >> step & empty, down << step & empty);
            (!(next.0 | next.1).is_empty()).then_some(next)
        };
        successors(Some((from, from)), onward).fold(seen, |seen, (up, down)| seen | up | down)
    }) ^ from
}

impl GridGame<3> for Amazons {
    const NAME: &'static str = "amazons";
    const MARKS: [char; 3] = ['x', 'o', '.'];

    type Notes<B: Bits> = ();

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        &[x, o, empty]: &[B; 3],
        player: Player,
        mut offer: impl FnMut([B; 3], Step<B>) -> Flow,
    ) -> Flow {
        for from in [x, o][player as usize].cells() {
            for to in sight(grid, from, empty).cells() {
                let (mut amazons, empty) = ([x, o], empty ^ from ^ to);
                amazons[player as usize] = amazons[player as usize] ^ from ^ to;
                for arrow in sight(grid, to, empty).cells() {
                    offer(
                        [amazons[0], amazons[1], empty ^ arrow],
                        Step::MoveAndShoot(from, to, arrow),
                    )?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn live<B: Bits>(grid: &Grid<B>, board: &[B; 3]) -> B {
        let cells = union(board);
        Grid::flood(board[0] | board[1], |reached| Self::linked(grid, board, reached, cells))
    }

    #[inline]
    fn linked<B: Bits>(grid: &Grid<B>, _: &[B; 3], cells: B, live: B) -> B {
        grid.queen_steps()
            .into_iter()
            .fold(B::NONE, |near, step| near | cells << step | cells >> step)
            & live
    }
}

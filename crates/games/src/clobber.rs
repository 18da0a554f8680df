//! Clobber.

use outplay_base::{Budget, Steps};
use outplay_search::{Appraisal, Error, Flow, Player};
use outplay_values::{ByPlayer, Lead};

use crate::catalogue::Entry;
use crate::grid::{Bits, Grid, GridGame, Step, boards};

pub(crate) const CLOBBER: Entry = Entry {
    name: "clobber",
    notation: "clobber(ROWS, COLUMNS) or clobber(BOARD)",
    rules: "Move one of your stones onto an enemy stone next to it, which is removed. Left's \
            stones are x and Right's o. A board that is given by its size is chequered, with \
            an x in the first corner.",
    example: r#"clobber("xox|oxo")"#,
    partizan: true,
    make: boards::<Clobber, 2>,
};

struct Clobber;

impl GridGame<2> for Clobber {
    const NAME: &'static str = "clobber";
    const MARKS: [char; 2] = ['x', 'o'];
    const OTHERS: &'static str = ".#";
    const START: &'static str = "xo";
    const VAST: u32 = 24;
    const MOVE_STEPS: Steps = 100;

    type Notes<B: Bits> = ();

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

    /// A player has a move whenever the other has, so the value is infinitesimal.
    #[inline]
    fn appraise<B: Bits>(
        grid: &Grid<B>,
        &board: &[B; 2],
        mover: Player,
        (): &mut (),
        _: &Budget,
    ) -> Result<Appraisal, Error> {
        let (own, other) = (ByPlayer(board)[mover], ByPlayer(board)[!mover]);
        let (by_own, by_other) = (grid.beside(own), grid.beside(other));
        let count = |cells: B| cells.count() as i32;
        let touching = by_own | by_other;
        // Above all, few of the other player's stones should be able to move.
        let promise = 4 * (count(own & touching) - count(other & touching))
            + 4 * (count(own & by_own) + count(other & by_other))
            - count(own & by_other)
            - 15 * count(other & by_own);
        let lead = Lead { floor: -i64::from(own.meets(by_other)), ..Lead::at_least(0) };
        Ok(Appraisal { promise: promise * 64, own: lead, other: lead })
    }
}

//! NoGo: Go in which no move may capture, or be captured.

use outplay_base::{Budget, Steps};
use outplay_search::{Appraisal, Error, Flow, Player};
use outplay_values::Lead;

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

/// The liberties of each group of `stones`.
#[inline]
fn groups<B: Bits>(grid: &Grid<B>, mut stones: B, empty: B) -> impl Iterator<Item = B> {
    std::iter::from_fn(move || {
        let group = Grid::flood(stones.cells().next()?, |cells| grid.through(cells, stones));
        stones = stones ^ group;
        Some(grid.beside(group) & empty)
    })
}

/// The empty cells beside the groups of one colour.
#[derive(Clone, Copy)]
struct Liberties<B> {
    /// Those of groups that have another.
    spare: B,
    /// Those of groups that have no other.
    last: B,
}

impl<B: Bits> Liberties<B> {
    const NONE: Self = Self { spare: B::NONE, last: B::NONE };

    /// With the `liberties` of one more group.
    #[inline]
    fn with(self, liberties: B) -> Self {
        let spare = if liberties.meets(liberties.plus(!B::NONE)) { liberties } else { B::NONE };
        Self { spare: self.spare | spare, last: self.last | liberties ^ spare }
    }

    /// Where their owner may play, if the other colour has these `others`.
    #[inline]
    fn legal(self, grid: &Grid<B>, others: Self, empty: B) -> B {
        (grid.beside(empty) & empty | self.spare) & !others.last
    }
}

/// The appraisal of a board for the player whose `stones` and liberties come first. A cell at which a
/// player may not play stays so, which bounds the moves that each has left.
#[inline]
fn appraisal<B: Bits>(
    grid: &Grid<B>,
    stones: [B; 2],
    empty: B,
    [own, other]: [Liberties<B>; 2],
) -> Appraisal {
    let (own, other) = (own.legal(grid, other, empty), other.legal(grid, own, empty));
    let count = |cells: B| cells.count() as i32;
    let (own_moves, other_moves) = (count(own), count(other));
    let eyes = empty & !grid.beside(empty | stones[1]);
    let by_own = grid.beside(stones[0]);
    // The weights were tuned on the sizes of searches.
    let promise = 16 * own_moves - 28 * other_moves + 16 * count(eyes)
        - 3 * count(by_own & stones[0])
        + 5 * count(by_own & stones[1])
        - 2 * count(grid.beside(empty) & empty);
    let lead = |own: i32, other: i32| {
        Lead::at_least(Lead::MOVE * i64::from(if other == 0 { own.min(1) } else { -other }))
    };
    Appraisal {
        promise: 256 * promise,
        own: lead(own_moves, other_moves),
        other: lead(other_moves, own_moves),
    }
}

impl GridGame<3> for NoGo {
    const NAME: &'static str = "nogo";
    const MARKS: [char; 3] = ['x', 'o', '.'];
    const START: &'static str = ".";
    const SMALL: u32 = 10;
    const VAST: u32 = 18;
    const MOVE_STEPS: Steps = 150;

    /// The liberties of each group of the player to move, and of the other.
    type Notes<B: Bits> = [Vec<B>; 2];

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

    fn appraise<B: Bits>(
        grid: &Grid<B>,
        board: &[B; 3],
        mover: Player,
        _: &mut [Vec<B>; 2],
        _: &Budget,
    ) -> Result<Appraisal, Error> {
        let (stones, empty) = ([board[mover as usize], board[!mover as usize]], board[2]);
        let liberties = |stones| groups(grid, stones, empty).fold(Liberties::NONE, Liberties::with);
        Ok(appraisal(grid, stones, empty, stones.map(liberties)))
    }

    /// The groups are found once, and a move only joins some and takes a liberty from others.
    #[inline]
    fn appraised_moves<B: Bits>(
        grid: &Grid<B>,
        board: &[B; 3],
        player: Player,
        [own, other]: &mut [Vec<B>; 2],
        _: &Budget,
        mut offer: impl FnMut([B; 3], Appraisal) -> Flow,
    ) -> Flow {
        let (stones, empty) = ([board[player as usize], board[!player as usize]], board[2]);
        let list = |list: &mut Vec<B>, stones: B| {
            list.clear();
            list.extend(groups(grid, stones, empty));
            list.iter().copied().fold(Liberties::NONE, Liberties::with)
        };
        let legal = list(own, stones[0]).legal(grid, list(other, stones[1]), empty);
        for cell in legal.cells() {
            let (mut joined, mut apart) = (grid.beside(cell) & empty, Liberties::NONE);
            for &liberties in &*own {
                let joining = if liberties.meets(cell) { liberties } else { B::NONE };
                (joined, apart) = (joined | joining, apart.with(liberties ^ joining));
            }
            let others = other.iter().fold(Liberties::NONE, |all, &group| all.with(group & !cell));
            let mut after = [board[0], board[1], empty ^ cell];
            after[player as usize] = stones[0] | cell;
            let liberties = [apart.with(joined & !cell), others];
            offer(after, appraisal(grid, [stones[0] | cell, stones[1]], after[2], liberties))?;
        }
        Ok(())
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

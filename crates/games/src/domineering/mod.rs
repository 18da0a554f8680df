//! Domineering.

mod strips;

use outplay_base::{Budget, Steps};
use outplay_search::{Appraisal, Error, Flow, Player};
use outplay_values::Lead;

use self::strips::{Lines, Strips};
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
    const START: &'static str = ".";
    const TRANSPOSING_NEGATES: bool = true;
    const SMALL: u32 = 14;
    const VAST: u32 = 36;
    const MOVE_STEPS: Steps = 200;

    type Notes<B: Bits> = Strips;

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        &[empty]: &[B; 1],
        player: Player,
        mut offer: impl FnMut([B; 1], Step<B>) -> Flow,
    ) -> Flow {
        let step = step(grid, player);
        (empty & empty >> step).cells().try_for_each(|first| {
            let second = first << step;
            offer([empty ^ first ^ second], Step::Cover(first, second))
        })
    }

    fn appraise<B: Bits>(
        grid: &Grid<B>,
        &[empty]: &[B; 1],
        mover: Player,
        strips: &mut Strips,
        budget: &Budget,
    ) -> Result<Appraisal, Error> {
        if let Some(lines) = Lines::of(grid, empty) {
            return Ok(appraisal(grid, empty, mover, strips.leads(&lines, mover, budget)?));
        }
        let moves = |player| (empty & empty >> step(grid, player)).count();
        let behind = |player| Lead::at_least(-i64::from(moves(player)) * Lead::MOVE);
        let guess = Appraisal::by_mobility(moves(mover), moves(!mover));
        Ok(Appraisal { own: behind(!mover), other: behind(mover), ..guess })
    }

    #[inline]
    fn appraised_moves<B: Bits>(
        grid: &Grid<B>,
        board: &[B; 1],
        player: Player,
        strips: &mut Strips,
        budget: &Budget,
        mut offer: impl FnMut([B; 1], Appraisal) -> Flow,
    ) -> Flow {
        let Some(mut lines) = Lines::of(grid, board[0]) else {
            return Self::moves(grid, board, player, |to, _| {
                offer(to, Self::appraise(grid, &to, player, strips, budget)?)
            });
        };
        lines.each_move(player, |after, [row, column]| {
            let first = grid.cell(row, column);
            let to = board[0] ^ first ^ first << step(grid, player);
            offer([to], appraisal(grid, to, player, strips.leads(after, player, budget)?))
        })
    }
}

/// The appraisal of the `empty` cells for the `mover`, who has the first of these leads. The weights
/// were tuned on the sizes of searches.
#[inline]
fn appraisal<B: Bits>(
    grid: &Grid<B>,
    empty: B,
    mover: Player,
    [own, other]: [Lead; 2],
) -> Appraisal {
    let room = |player: Player| {
        let (along, across) = (step(grid, player), step(grid, !player));
        let untouched = empty & !(empty << across | empty >> across);
        let (dominoes, safe) = (most_dominoes(empty, along), most_dominoes(untouched, along));
        let places = (empty & empty >> along).count();
        (4096 * (dominoes + safe) + 768 * untouched.count() + 320 * places) as i32
    };
    Appraisal { promise: 56 * own.mean as i32 + room(mover) - room(!mover), own, other }
}

/// How many dominoes fit on `cells` together, if each lies along this shift.
#[inline]
fn most_dominoes<B: Bits>(cells: B, along: u32) -> u32 {
    let (mut free, mut taken) = (cells & cells >> along, B::NONE);
    while !free.is_empty() {
        let first = free & !(free << along);
        (free, taken) = (free & !(first | first << along), taken | first);
    }
    taken.count()
}

/// The shift from one cell of a domino of `player` to its other.
#[inline]
fn step<B>(grid: &Grid<B>, player: Player) -> u32 {
    if player == Player::Left { grid.down } else { grid.right }
}

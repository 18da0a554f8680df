//! Boards and moves as people write them.

use outplay_search::Error;

use super::GridGame;
use super::bits::Bits;
use super::geometry::{Board, Grid};
use crate::input::{Arg, naturals};
use crate::words::listed;

/// What a move does, by the cells that it involves.
#[derive(Clone, Copy)]
pub(crate) enum Step<B> {
    Cover(B, B),
    Place(B),
    Move(B, B),
    MoveAndShoot(B, B, B),
    Jump(B, B),
    /// The way in words.
    Topple(B, &'static str),
}

impl<B: Bits> Step<B> {
    /// The move in words. A cell is named by its row and column, counted from 1.
    pub(crate) fn describe(self, grid: &Grid<B>) -> String {
        let name = |cell| match grid.place(cell) {
            (_, column) if grid.rows == 1 => format!("cell {}", column + 1),
            (row, column) => format!("({}, {})", row + 1, column + 1),
        };
        match self {
            Self::Cover(a, b) => format!("cover {} and {}", name(a), name(b)),
            Self::Place(cell) => format!("play at {}", name(cell)),
            Self::Move(from, to) => format!("move from {} to {}", name(from), name(to)),
            Self::Jump(from, to) => format!("jump from {} to {}", name(from), name(to)),
            Self::Topple(cell, way) => format!("topple {} to the {way}", name(cell)),
            Self::MoveAndShoot(from, to, arrow) => {
                format!("move from {} to {} and shoot at {}", name(from), name(to), name(arrow))
            }
        }
    }
}

/// The rows of `board`.
pub(super) fn draw<G: GridGame<N>, B: Bits, const N: usize>(
    grid: &Grid<B>,
    board: &Board<B, N>,
) -> Vec<String> {
    let mark = |cell: B| {
        let kind = board.iter().position(|layer| layer.meets(cell));
        kind.map(|kind| G::MARKS[kind]).or(G::OTHERS.chars().next()).unwrap_or('#')
    };
    let row = |row| (0..grid.columns).map(|column| mark(grid.cell(row, column))).collect();
    (0..grid.rows).map(row).collect()
}

/// The least of the mirror images of the board with these `rows`, and the least of its transpose's.
pub(super) fn least_images(rows: &[String]) -> [String; 2] {
    let plain = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars())));
    let column = |column: usize| plain.iter().map(|row| row[column]).collect();
    let transposed = (0..plain[0].len()).map(column).collect();
    [plain, transposed].map(|mut rows: Vec<Vec<char>>| {
        let images = (0..4).map(|turn| {
            if turn % 2 == 0 {
                rows.reverse()
            } else {
                rows.iter_mut().for_each(|row| row.reverse())
            }
            String::from_iter(rows.join(&'|'))
        });
        images.min().expect("there are four")
    })
}

/// The board as one string, if `arguments` give it as a list of rows, each a string or a list of cells.
pub(super) fn joined_rows(arguments: &[Arg]) -> Option<Arg> {
    let [Arg::List(rows)] = arguments else { return None };
    let text = |item: &Arg| if let Arg::Text(text) = item { Some(text.to_string()) } else { None };
    let row = |row: &Arg| {
        if let Arg::List(cells) = row { cells.iter().map(text).collect() } else { text(row) }
    };
    Some(Arg::Text(rows.iter().map(row).collect::<Option<Vec<_>>>()?.join("|").into()))
}

/// The numbers of rows and of columns of the board that `arguments` give.
pub(super) fn size<G: GridGame<N>, const N: usize>(arguments: &[Arg]) -> Result<[u64; 2], Error> {
    match arguments {
        [Arg::Text(text)] => {
            let lengths = Vec::from_iter(text.split('|').map(|row| row.chars().count()));
            match lengths.iter().position(|&length| length != lengths[0]) {
                Some(row) => Err(Error::input(format!(
                    "the rows differ in length: row 1 has {} cells, and row {} has {}",
                    lengths[0],
                    row + 1,
                    lengths[row]
                ))),
                None => Ok([lengths.len() as u64, lengths[0] as u64]),
            }
        }
        [_, _] if !G::START.is_empty() => {
            let sides = naturals(arguments, "the side of a board")?;
            Ok([sides[0], sides[1]])
        }
        _ if !G::START.is_empty() => {
            Err(Error::input("expected the numbers of rows and columns, or the board as a string"))
        }
        _ => Err(Error::input("expected the board, with its pieces, as one string")),
    }
}

/// The board that `arguments` give, whose [`size`] is that of `grid`.
pub(super) fn read<G: GridGame<N>, B: Bits, const N: usize>(
    grid: &Grid<B>,
    arguments: &[Arg],
) -> Result<Board<B, N>, Error> {
    let text = if let [Arg::Text(text)] = arguments { &**text } else { "" };
    let mut marks = text.chars().filter(|&mark| mark != '|');
    let mut board = [B::NONE; N];
    for (row, column) in (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |c| (row, c))) {
        let mark =
            marks.next().or_else(|| G::START.chars().cycle().nth((row + column) as usize % 2));
        let mark = mark.expect("the size is that of the text, or the game has a start");
        let is_mark = |known: &char| known.eq_ignore_ascii_case(&mark);
        // MCGS writes every game's pieces as X for Left and O for Right.
        let piece = || ['x', 'o'].iter().position(is_mark).filter(|_| G::MARKS[0] != '.');
        let other_letter = || G::ALSO.chars().position(|letter| is_mark(&letter));
        if let Some(kind) = G::MARKS.iter().position(is_mark).or_else(piece).or_else(other_letter) {
            board[kind] = board[kind] | grid.cell(row, column);
        } else if !G::OTHERS.contains(mark) {
            let known =
                G::MARKS.into_iter().chain(G::OTHERS.chars()).map(|mark| format!("`{mark}`"));
            return Err(Error::input(format!(
                "row {}, column {} holds {mark:?}, and {} knows only {}",
                row + 1,
                column + 1,
                G::NAME,
                listed(&Vec::from_iter(known))
            )));
        }
    }
    Ok(board)
}

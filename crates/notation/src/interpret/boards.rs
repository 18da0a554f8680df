//! Boards, which are lists of rows.

use outplay_search::Error;

use super::functions::rebuilt;
use crate::RegionFinder;
use crate::value::{File, Value};

/// The rows of `text`, which bars or line ends part, or those of a file.
pub(super) fn board(text: &Value) -> Result<Value, Error> {
    if let Value::File(File(file)) = text {
        return Value::of_argument(&file.0.grid()?);
    }
    let chars = text.chars().ok_or_else(|| text.is_not("a string of rows, such as \"x.|.o\""))?;
    let text = String::from_iter(chars);
    // A board that is laid out on several lines may be indented.
    let rows = match text.contains('\n') {
        true => {
            Vec::from_iter(text.split(['|', '\n']).map(str::trim).filter(|row| !row.is_empty()))
        }
        false => text.split('|').filter(|_| !text.is_empty()).collect(),
    };
    let rows = Vec::from_iter(rows.into_iter().map(|row| Vec::from_iter(row.chars())));
    if let Some(y) = rows.iter().position(|row| row.len() != rows[0].len()) {
        let (width, first) = (rows[y].len(), rows[0].len());
        return Err(Error::input(format!(
            "row {} of the board has a length of {width}, and row 1 of {first}",
            y + 1
        )));
    }
    Value::list(Vec::from_iter(rows.iter().map(|row| Value::text(row))))
}

/// Each `[y, x]` of `board`, row by row.
pub(super) fn cells(board: &Value) -> Result<Value, Error> {
    let mut cells = Vec::new();
    for (row, y) in board.items()?.iter().zip(0..) {
        for x in 0..row.items()?.len() {
            cells.push(Value::list([Value::Int(y), Value::Int(x as i128)])?);
        }
        crate::value::fits(3 * cells.len() as u128)?;
    }
    Value::list(cells)
}

/// The pieces of `board` whose cells share sides and are no `wall`, in the order of their first
/// cells. Each is trimmed to the least rectangle, in which all else is wall.
pub(super) fn regions(board: &Value, wall: &Value) -> Result<Value, Error> {
    let Value::List(rows) = board else {
        return Err(board
            .is_not("a board")
            .with_help("a board is a list of rows, as in board(\"x.|.o\")"));
    };
    let cells: Vec<_> = rows.iter().map(Value::items).collect::<Result<_, _>>()?;
    if cells.iter().any(|row| row.len() != cells[0].len()) {
        return Err(Error::input("the rows of this board differ in length"));
    }
    if rows.iter().any(|row| row.chars().is_some()) && !matches!(wall, Value::Char(_)) {
        return Err(wall.is_not("one character as the wall"));
    }
    let width = cells.first().map_or(0, |row| row.len());
    let mut finder = RegionFinder::default();
    finder.start(width, cells.iter().map(|row| &row[..]), wall);
    let mut regions = Vec::new();
    while let Some([ys, xs]) = finder.next_region() {
        let row = |y: usize| {
            let cell = |x: usize| if finder.has(y, x) { &cells[y][x] } else { wall }.clone();
            rebuilt(&rows[y], xs.clone().map(cell).collect())
        };
        regions.push(Value::list(ys.map(row).collect::<Result<Vec<_>, _>>()?)?);
    }
    Value::list(regions)
}

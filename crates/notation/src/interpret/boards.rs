//! Boards, which are lists of rows.

use outplay_search::Error;

use super::functions::rebuilt;
use crate::value::Value;

/// The rows of `text`, which bars or line ends part.
pub(super) fn board(text: &Value) -> Result<Value, Error> {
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
    finder.start(width, cells.iter().flat_map(|row| row.iter().map(|cell| cell != wall)));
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

/// Finds the connected regions of a rectangle of cells, one after the other.
#[derive(Default)]
pub struct RegionFinder {
    /// The length of a row of `marks`, which has a wall before its first cell.
    stride: usize,
    /// For each cell: [`WALL`], [`OPEN`], or the number of its region. A row of walls comes first
    /// and last.
    marks: Vec<u32>,
    region: u32,
    /// No cell before this one is open.
    next: usize,
    pending: Vec<(usize, usize)>,
}

const WALL: u32 = 0;
const OPEN: u32 = 1;

impl RegionFinder {
    /// Takes the rows of this `width`, as whether each cell `is_open`.
    pub fn start(&mut self, width: usize, mut is_open: impl Iterator<Item = bool>) {
        (self.stride, self.region, self.next) = (width + 1, OPEN, 0);
        self.marks.clear();
        self.marks.resize(self.stride + 1, WALL);
        let mut before = 0;
        while before < self.marks.len() {
            before = self.marks.len() + 1;
            self.marks.extend(is_open.by_ref().take(width).map(u32::from));
            self.marks.push(WALL);
        }
        self.marks.resize(self.marks.len() + self.stride, WALL);
    }

    /// Moves on to the next region, and gives the rows and the columns that it spans.
    pub fn next_region(&mut self) -> Option<[std::ops::Range<usize>; 2]> {
        self.next += self.marks[self.next..].iter().position(|&mark| mark == OPEN)?;
        self.region += 1;
        self.marks[self.next] = self.region;
        let (y, x) = (self.next / self.stride, self.next % self.stride);
        let [mut ys, mut xs] = [y - 1..y, x - 1..x];
        self.pending.push((y, x));
        while let Some((y, x)) = self.pending.pop() {
            (ys.end, xs.start, xs.end) = (ys.end.max(y), xs.start.min(x - 1), xs.end.max(x));
            for (y, x) in [(y - 1, x), (y, x - 1), (y, x + 1), (y + 1, x)] {
                let mark = &mut self.marks[y * self.stride + x];
                if *mark == OPEN {
                    *mark = self.region;
                    self.pending.push((y, x));
                }
            }
        }
        Some([ys, xs])
    }

    /// Whether the present region has this cell.
    #[inline]
    pub fn has(&self, y: usize, x: usize) -> bool {
        self.marks[(y + 1) * self.stride + x + 1] == self.region
    }
}

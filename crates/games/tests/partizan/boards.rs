//! The games on a grid.

use std::collections::HashMap;

use fastrand::Rng;
use outplay_base::Budget;
use outplay_games::{Arg, find};
use outplay_search::{Player, Term};

use crate::{check, part, text, value};

type Cell = (i32, i32);

const SIDEWAYS: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Cell; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[derive(Clone)]
pub(crate) struct Board(Vec<Vec<char>>);

impl Board {
    fn new(text: &str) -> Self {
        Self(text.split('|').map(|row| row.chars().collect()).collect())
    }

    fn at(&self, (row, column): Cell) -> char {
        *self.0.get(row as usize).and_then(|row| row.get(column as usize)).unwrap_or(&'#')
    }

    fn all(&self, mark: char) -> Vec<Cell> {
        let cells =
            (0..self.0.len()).flat_map(|r| (0..self.0[0].len()).map(move |c| (r as i32, c as i32)));
        cells.filter(|&cell| self.at(cell) == mark).collect()
    }

    fn with(&self, changes: &[(Cell, char)]) -> Self {
        let mut after = self.clone();
        changes
            .iter()
            .for_each(|&((row, column), mark)| after.0[row as usize][column as usize] = mark);
        after
    }

    pub(crate) fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(String::from_iter)).join("|")
    }

    fn queen_moves(&self, from: Cell) -> Vec<Cell> {
        let line =
            |way| (1..).map(move |n| step(from, way, n)).take_while(|&to| self.at(to) == '.');
        SIDEWAYS.into_iter().chain(DIAGONAL).flat_map(line).collect()
    }

    fn has_liberty(&self, stone: Cell) -> bool {
        let near = SIDEWAYS.map(|way| step(stone, way, 1));
        let rest = self.with(&[(stone, '#')]);
        near.into_iter()
            .any(|to| self.at(to) == '.' || self.at(to) == self.at(stone) && rest.has_liberty(to))
    }

    fn breathes(&self) -> bool {
        ['x', 'o'].into_iter().flat_map(|mark| self.all(mark)).all(|stone| self.has_liberty(stone))
    }
}

fn step((row, column): Cell, (down, right): Cell, times: i32) -> Cell {
    (row + times * down, column + times * right)
}

fn moves(name: &str, board: &Board, player: Player) -> Vec<Board> {
    let side = usize::from(player == Player::Right);
    let (own, other) = (['x', 'o'][side], ['o', 'x'][side]);
    let mut found = Vec::new();
    match name {
        "domineering" => found.extend(board.all('.').into_iter().filter_map(|a| {
            let b = step(a, [(1, 0), (0, 1)][side], 1);
            (board.at(b) == '.').then(|| board.with(&[(a, '#'), (b, '#')]))
        })),
        "cram" => {
            found.extend(Player::BOTH.into_iter().flat_map(|p| moves("domineering", board, p)))
        }
        "clobber" => {
            for from in board.all(own) {
                let prey = SIDEWAYS
                    .into_iter()
                    .map(|way| step(from, way, 1))
                    .filter(|&to| board.at(to) == other);
                found.extend(prey.map(|to| board.with(&[(from, '.'), (to, own)])));
            }
        }
        "nogo" => found.extend(
            board.all('.').into_iter().map(|at| board.with(&[(at, own)])).filter(Board::breathes),
        ),
        "amazons" => {
            for from in board.all(own) {
                for to in board.queen_moves(from) {
                    let moved = board.with(&[(from, '.'), (to, own)]);
                    found.extend(
                        moved.queen_moves(to).into_iter().map(|arrow| moved.with(&[(arrow, '#')])),
                    );
                }
            }
        }
        "konane" => {
            for (from, way) in
                board.all(own).into_iter().flat_map(|at| SIDEWAYS.map(|way| (at, way)))
            {
                let (mut at, mut after) = (from, board.clone());
                while after.at(step(at, way, 1)) == other && after.at(step(at, way, 2)) == '.' {
                    after =
                        after.with(&[(at, '.'), (step(at, way, 1), '.'), (step(at, way, 2), own)]);
                    at = step(at, way, 2);
                    found.push(after.clone());
                }
            }
        }
        "toppling_dominoes" => {
            for from in [board.all(['L', 'R'][side]), board.all('E')].concat() {
                for way in [(0, 1), (0, -1)] {
                    let fallen = (0..).map(|n| step(from, way, n));
                    let fallen = fallen.take_while(|&at| "LRE".contains(board.at(at)));
                    found.push(board.with(&Vec::from_iter(fallen.map(|at| (at, '.')))));
                }
            }
        }
        _ => {
            let (own, other, way) = [('T', 'F', (0, 1)), ('F', 'T', (0, -1))][side];
            for from in board.all(own) {
                let to = step(from, way, if board.at(step(from, way, 1)) == other { 2 } else { 1 });
                found.extend((board.at(to) == '.').then(|| board.with(&[(from, '.'), (to, own)])));
            }
        }
    }
    found
}

/// Whether `player` wins `board` by starting, by the plain rules.
pub(crate) fn plain_win(
    name: &str,
    board: &Board,
    player: Player,
    known: &mut HashMap<(String, Player), bool>,
) -> bool {
    if let Some(&wins) = known.get(&(board.text(), player)) {
        return wins;
    }
    let wins = moves(name, board, player).iter().any(|to| !plain_win(name, to, !player, known));
    known.insert((board.text(), player), wins);
    wins
}

/// Each game, the marks that its random boards draw on with the blank first, and their most cells.
pub(crate) const GAMES: [(&str, &str, usize); 8] = [
    ("domineering", "#....", 18),
    ("cram", "#....", 16),
    ("clobber", ".xxoo", 12),
    ("nogo", "#xo.....", 9),
    ("amazons", "##xo...", 9),
    ("konane", "#xxxooo...", 18),
    ("toads_and_frogs", "FFTT.", 16),
    ("toppling_dominoes", "LLLRRRE.", 12),
];

pub(crate) fn random_board(random: &mut Rng, (name, marks, cells): (&str, &str, usize)) -> Board {
    let marks = Vec::from_iter(marks.chars());
    loop {
        let rows = if name.starts_with("to") { 1 } else { random.usize(1..=5) };
        let row = |_| (0..cells / rows).map(|_| marks[random.usize(..marks.len())]).collect();
        let board = Board((0..rows).map(row).collect());
        if name != "nogo" || board.breathes() {
            return board;
        }
    }
}

#[test]
fn random_boards_have_the_moves_and_values_of_the_plain_rules() {
    let random = &mut Rng::with_seed(1);
    for game @ (name, ..) in GAMES.repeat(120) {
        let board = random_board(random, game).text();
        let rules = |at: &str, player| {
            moves(name, &Board::new(at), player).iter().map(Board::text).collect()
        };
        check(&part(name, &[], &[text(&board)]), &board, &rules);
    }
}

#[test]
fn a_board_is_worth_the_same_in_bits_of_any_width() {
    let random = &mut Rng::with_seed(2);
    for game @ (name, marks, _) in GAMES[..6].repeat(12) {
        let small = random_board(random, game);
        let (rows, columns) = (small.0.len(), small.0[0].len());
        for [height, width] in [[rows + 4, columns + 4], [31, 31], [40, columns + 1]] {
            let mut large = Board(vec![vec![marks.chars().next().unwrap(); width]; height]);
            let (top, left) = (random.usize(..=height - rows), random.usize(..=width - columns));
            for (row, marks) in large.0[top..].iter_mut().zip(&small.0) {
                row[left..left + columns].copy_from_slice(marks);
            }
            let [a, b] =
                [&small, &large].map(|board| value(&part(name, &[], &[text(&board.text())])));
            assert_eq!(a, b, "{name} {}", large.text());
        }
    }
}

#[test]
fn strips_that_fill_their_bits_have_the_right_ends() {
    for length in (59..=66).chain(123..=130).chain([200]) {
        let strip = part("domineering", &[], &[Arg::Int(length), Arg::Int(1)]);
        assert_eq!(value(&strip).to_string(), (length / 2).to_string());
        let toad =
            part("toads_and_frogs", &[], &[text(&format!("T{}", ".".repeat(length as usize - 1)))]);
        assert_eq!(value(&toad).to_string(), (length - 1).to_string());
    }
}

#[test]
fn boards_have_their_other_spellings() {
    let written =
        |name: &str, arguments: &[Arg]| Term::from(part(name, &[], arguments)).to_string();
    assert_eq!(written("clobber", &[Arg::Int(2), Arg::Int(3)]), r#"clobber("xox|oxo")"#);
    let rows = Arg::List(vec![text(".#"), Arg::List(vec![text("."), text(".")])]);
    assert_eq!(written("cram", &[rows]), r#"cram(".#|..")"#);
    assert_eq!(written("toppling_dominoes", &[text("bRGxo.e")]), r#"toppling_dominoes("LRELR.E")"#);
}

#[test]
fn bad_boards_are_refused() {
    let refusal = |name: &str, arguments: &[Arg]| match find(name)
        .unwrap()
        .make(&[], &Budget::default())
        .unwrap()
        .term(arguments, &Budget::default())
        .err()
        .unwrap()
    {
        error if error.is_mistake() => error.message().to_owned(),
        other => format!("{other:?}"),
    };
    for (name, board, complaint) in [
        ("domineering", "...|..", "row 1 has 3 cells, and row 2 has 2"),
        ("domineering", "..|.x", "row 2, column 2 holds 'x'"),
        ("nogo", "xo.", "touches no empty cell"),
        ("toads_and_frogs", "T.|.F", "one row"),
    ] {
        assert!(refusal(name, &[text(board)]).contains(complaint), "{board}");
    }
    assert!(refusal("amazons", &[Arg::Int(2), Arg::Int(2)]).contains("with its pieces"));
    assert!(refusal("cram", &[Arg::Int(1 << 40), Arg::Int(1 << 40)]).contains("too large"));
}

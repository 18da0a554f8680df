//! The outcome search, with each game's bounds and ordering, against plain searches and values.

use std::collections::HashMap;

use fastrand::Rng;
use outplay_base::{Budget, Limits};
use outplay_games::Arg;
use outplay_search::{
    Convention, Fate, Literal, Part, Player, Solution, SolvedRuleset, Solver, Sum,
};
use outplay_values::{Arena, Id, Lead, Nus};

use crate::boards::{GAMES, plain_win, random_board};
use crate::{part, text, value};

/// Boards that are too large to be replaced by their values.
const LARGER: [(&str, &str, usize); 8] = [
    ("domineering", "#.........", 25),
    ("cram", "#..........", 24),
    ("clobber", ".xxxxxooooo", 14),
    ("nogo", "xo.....", 13),
    ("amazons", "#xo....", 11),
    ("konane", "xxoo.", 20),
    ("toads_and_frogs", "FFTT.", 18),
    ("toppling_dominoes", "LLLRRRE", 14),
];

const RESTS: [&str; 12] =
    ["0", "0", "*", "*2", "^", "v*", "1/2", "-1", "2", "+-1", "{1|-1/2}", "Tiny(1)"];

fn searched(sum: &Sum, limits: &Limits) -> Solution {
    Solver::new(Convention::Normal, &Budget::new(limits)).search_outcome(sum).unwrap()
}

fn id_of(sum: &Sum, arena: &mut Arena) -> Id {
    sum.parts().fold(Id::ZERO, |total, (_, part)| {
        let part = arena.import(&value(part));
        arena.add(total, part).unwrap()
    })
}

/// Checks who wins `sum`, and that each winner is given a move that wins.
fn check_by_values(sum: &Sum) {
    let (solution, arena) = (searched(sum, &Limits::new()), &mut Arena::new(&Budget::default()));
    let total = id_of(sum, arena);
    for player in Player::BOTH {
        let wins = !arena.at_least(!player, total, Id::ZERO).unwrap();
        assert_eq!(solution.starts[player], Fate::wins(wins), "{sum}");
        let found = solution.moves.iter().find(|found| found.player.unwrap_or(player) == player);
        assert_eq!(found.is_some(), wins, "{sum}");
        if let Some(found) = found {
            let after = id_of(&sum.after(found.place, found.to.as_ref().unwrap()), arena);
            assert!(arena.at_least(player, after, Id::ZERO).unwrap(), "{sum}: {}", found.text);
        }
    }
}

fn random_rest(random: &mut Rng) -> Part {
    let mut arena = Arena::new(&Budget::default());
    let rest = arena.parse(RESTS[random.usize(..RESTS.len())]).unwrap();
    Part::new(&SolvedRuleset::new(Literal), arena.export(rest))
}

fn random_part(random: &mut Rng, game: (&str, &str, usize)) -> Part {
    let board = part(game.0, &[], &[text(&random_board(random, game).text())]);
    if random.bool() { board } else { board.negative() }
}

#[test]
fn a_board_has_the_winner_of_the_plain_rules() {
    let random = &mut Rng::with_seed(3);
    for (name, marks, cells) in LARGER.repeat(6) {
        let board = random_board(random, (name, marks, cells.min(20)));
        let part = part(name, &[], &[text(&board.text())]);
        for player in Player::BOTH {
            let wins =
                part.wins_beside(&Nus::default().into(), player, &Budget::default()).unwrap();
            let plain = plain_win(name, &board, player, &mut HashMap::new());
            assert_eq!(wins, Some(plain), "{name} {}", board.text());
        }
    }
}

#[test]
fn a_board_beside_a_value_has_the_outcome_of_their_sum() {
    let random = &mut Rng::with_seed(4);
    for game in LARGER.repeat(12) {
        let board = random_part(random, game);
        // Beside its own negative, less a little, a board is as close as can be.
        let balance = Part::new(&SolvedRuleset::new(Literal), value(&board).negative());
        for _ in 0..3 {
            check_by_values(&Sum(vec![board.clone().into(), random_rest(random).into()]));
        }
        check_by_values(&Sum(vec![board.into(), balance.into(), random_rest(random).into()]));
    }
}

#[test]
fn a_sum_of_boards_has_the_outcome_of_its_value() {
    let random = &mut Rng::with_seed(5);
    for _ in 0..40 {
        let mut draw = || {
            let (name, marks, cells) = LARGER[random.usize(..LARGER.len())];
            random_part(random, (name, marks, cells * 2 / 3))
        };
        let (first, second) = (draw(), draw());
        let mut terms = vec![first.clone().into(), second.into(), random_rest(random).into()];
        terms.extend((random.u8(..4) == 0).then(|| first.negative().into()));
        check_by_values(&Sum(terms));
    }
}

#[test]
fn boards_with_the_same_standard_text_have_the_same_value() {
    let (random, mut known, mut met) = (&mut Rng::with_seed(7), HashMap::new(), 0);
    for (name, marks, _) in GAMES.repeat(150) {
        let board = random_part(random, (name, marks, 6));
        let values = [value(&board), value(&board).negative()];
        for (text, value) in board.standard_texts().into_iter().flatten().zip(values) {
            let earlier = known.insert(text.clone(), value.clone());
            met += usize::from(earlier.is_some());
            assert!(earlier.is_none_or(|earlier| earlier == value), "{text}");
        }
    }
    assert!(met > 500, "{met}");
}

#[test]
fn no_lead_is_more_than_the_value_gives() {
    let (random, budget) = (&mut Rng::with_seed(6), Budget::default());
    let arena = &mut Arena::new(&budget);
    let wide = [("domineering", "#..", 40), ("domineering", "#...", 26), ("nogo", "xo..", 12)];
    for game in [GAMES.repeat(20), wide.repeat(60)].concat() {
        let board = random_part(random, game);
        let id = arena.import(&value(&board));
        let exact = arena.leads(id);
        for mover in Player::BOTH {
            let appraisal = board.appraise(mover, &budget).unwrap().unwrap();
            for (player, lead) in [(mover, appraisal.own), (!mover, appraisal.other)] {
                let shown = format!("{} {lead:?}", Sum(vec![board.clone().into()]));
                assert!(
                    lead.mean <= exact[player].mean && lead.floor <= exact[player].floor,
                    "{shown}"
                );
                assert!(lead.mean - lead.temperature <= exact[player].floor + 1, "{shown}");
            }
        }
        for player in Player::BOTH.into_iter().filter(|&player| exact[player].floor > -(1 << 20)) {
            let number = |units: i64| format!("{units}/{}", Lead::MOVE);
            let [floor, above] =
                [0, 1].map(|more| arena.parse(&number(exact[player].floor + more)).unwrap());
            let own = if player == Player::Left { id } else { arena.negative(id) };
            assert!(arena.le(floor, own).unwrap() && !arena.le(above, own).unwrap());
        }
    }
}

#[test]
fn neither_threads_nor_a_table_that_forgets_change_the_answer() {
    for (name, rows, columns, outcome) in [
        ("domineering", 6, 8, "R"),
        ("nogo", 4, 4, "P"),
        ("clobber", 3, 7, "N"),
        ("cram", 5, 6, "N"),
    ] {
        let answer = |limits: Limits| {
            let sum = Sum(vec![part(name, &[], &[Arg::Int(rows), Arg::Int(columns)]).into()]);
            let solution = searched(&sum, &limits);
            (
                solution.outcome().to_string(),
                Vec::from_iter(solution.moves.into_iter().map(|found| found.text)),
            )
        };
        let alone = answer(Limits::new().threads(1));
        assert_eq!(alone.0, outcome);
        assert_eq!(answer(Limits::new().threads(2)), alone, "{name}");
        if name == "nogo" {
            assert_eq!(answer(Limits::new().threads(2).max_memory(10_000_000)), alone);
        }
    }
}

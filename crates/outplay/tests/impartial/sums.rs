//! Every theorem against a brute force of the literal moves: values, outcomes, and the exact set
//! of winning moves.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use outplay::{Outcome, Solver};

use crate::literal::{Game, write};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ending {
    Normal,
    Misere,
    AntiSg,
}

#[derive(Default)]
struct Brute {
    values: HashMap<Game, u64>,
    wins: HashMap<(Ending, Vec<Game>), bool>,
}

impl Brute {
    fn value(&mut self, game: &Game) -> u64 {
        if let Some(&value) = self.values.get(game) {
            return value;
        }
        let seen = BTreeSet::from_iter(game.options().iter().map(|to| self.total(to)));
        let value = (0..).find(|value| !seen.contains(value)).unwrap();
        self.values.insert(game.clone(), value);
        value
    }

    fn total(&mut self, sum: &[Game]) -> u64 {
        sum.iter().fold(0, |total, game| total ^ self.value(game))
    }

    fn is_over(&mut self, sum: &[Game], ending: Ending) -> bool {
        match ending {
            Ending::AntiSg => sum.iter().all(|game| self.value(game) == 0),
            _ => sum.iter().all(|game| game.options().is_empty()),
        }
    }

    fn first_wins(&mut self, mut sum: Vec<Game>, ending: Ending) -> bool {
        if ending == Ending::Normal {
            return self.total(&sum) != 0;
        }
        sum.sort();
        if let Some(&wins) = self.wins.get(&(ending, sum.clone())) {
            return wins;
        }
        let wins = self.is_over(&sum, ending) || !self.winning_moves(&sum, ending).is_empty();
        self.wins.insert((ending, sum), wins);
        wins
    }

    /// The position after each winning move, in the notation.
    fn winning_moves(&mut self, sum: &[Game], ending: Ending) -> BTreeSet<String> {
        let mut moves = BTreeSet::new();
        for i in 0..if self.is_over(sum, ending) { 0 } else { sum.len() } {
            for to in sum[i].options() {
                if !self.first_wins([&sum[..i], &to, &sum[i + 1..]].concat(), ending) {
                    let mut terms = Vec::from_iter(sum.chunks(1).map(write));
                    terms[i] = write(&to);
                    moves.insert(terms.join(" + "));
                }
            }
        }
        moves
    }
}

fn agree(ending: Ending, cases: u64, most_games: usize) {
    let solver = Solver::new()
        .misere(ending == Ending::Misere)
        .anti_sg(ending == Ending::AntiSg)
        .max_moves(1000);
    let (mut brute, mut rng) = (Brute::default(), Rng::with_seed(2));
    for _ in 0..cases {
        let count = rng.usize(1..=most_games);
        let sum =
            Vec::from_iter((0..count).map(|_| Game::random(&mut rng, ending != Ending::Normal)));
        let source = Vec::from_iter(sum.chunks(1).map(write)).join(" + ");
        if ending == Ending::AntiSg && sum.iter().any(Game::splits) {
            assert!(solver.solve(&source).unwrap_err().message().contains("split"), "{source}");
            continue;
        }
        let answer = solver.solve(&source).unwrap_or_else(|error| panic!("{source}: {error}"));
        assert_eq!(answer.outcome == Outcome::N, brute.first_wins(sum.clone(), ending), "{source}");
        assert_eq!(
            answer.grundy,
            (ending == Ending::Normal).then(|| brute.total(&sum)),
            "{source}"
        );
        let mut moves = Vec::from_iter(answer.moves.into_iter().map(|found| found.to.unwrap()));
        moves.sort();
        let expected = Vec::from_iter(brute.winning_moves(&sum, ending));
        // Two like games may have the same move.
        moves.dedup();
        assert_eq!((moves, answer.more_moves), (expected, false), "{source}");
        let quick = solver.clone().outcome_only(true).solve(&source).unwrap();
        assert_eq!(quick.outcome, answer.outcome, "{source}");
    }
}

#[test]
fn normal_play() {
    agree(Ending::Normal, 2500, 3);
}

#[test]
fn misere_play() {
    agree(Ending::Misere, 700, 3);
}

#[test]
fn the_sj_theorem() {
    agree(Ending::AntiSg, 700, 3);
}

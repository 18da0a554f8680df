//! Outcomes and winning moves of mixed sums, against playing them out.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use outplay_base::Budget;
use outplay_games::Arg;
use outplay_search::{Convention, Fate, Literal, Part, Player, SolvedRuleset, Solver, Sum, Values};
use outplay_values::Arena;

use crate::{options, part, text};

fn literal(text: &str) -> Part {
    let mut arena = Arena::new(&Budget::default());
    let id = arena.parse(text).unwrap();
    Part::new(&SolvedRuleset::new(Literal), arena.export(id))
}

fn followers(sum: &Sum, player: Player) -> Vec<Sum> {
    let each =
        |(place, part)| options(part, player).into_iter().map(move |to| sum.after(place, &to));
    sum.parts().flat_map(each).collect()
}

fn wins(
    sum: &Sum,
    player: Player,
    misere: bool,
    known: &mut HashMap<(String, Player), bool>,
) -> bool {
    let key = (sum.to_string(), player);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let next = followers(sum, player);
    let found =
        misere && next.is_empty() || next.iter().any(|to| !wins(to, !player, misere, known));
    known.insert(key, found);
    found
}

#[test]
fn outcomes_and_winning_moves_are_those_of_playing_the_sum_out() {
    let boards =
        [("domineering", "...|..."), ("clobber", "xxo"), ("clobber", "xoxo"), ("cram", "...|..#")];
    let mut pool = Vec::from_iter(boards.map(|(name, board)| part(name, &[], &[text(board)])));
    pool.extend(
        ["1", "-1/2", "^", "v*", "*2", "1*3", "-1*6", "^2*4", "{1|-1}", "Tiny(1)"].map(literal),
    );
    pool.extend(
        [("nim", 3), ("nim", 9), ("kayles", 4), ("dawson", 8)]
            .map(|(name, n)| part(name, &[], &[Arg::Int(n)])),
    );
    pool.extend(pool.clone().iter().map(Part::negative));
    let random = &mut Rng::with_seed(7);
    for convention in [Convention::Normal, Convention::Misere] {
        let (misere, known) = (convention == Convention::Misere, &mut HashMap::new());
        let mut solver = Solver::new(convention, &Budget::default());
        solver.query.max_moves = usize::MAX;
        let mut brief = Solver::new(convention, &Budget::default());
        brief.query.outcome_only = true;
        for _ in 0..400 {
            let sum = Sum((0..random.u32(1..4))
                .map(|_| random.choice(&pool).unwrap().clone().into())
                .collect());
            let solution = solver.solve(&sum).unwrap();
            assert!(!solution.more_moves, "{sum}");
            assert_eq!(brief.solve(&sum).unwrap().starts, solution.starts, "{sum}");
            for player in Player::BOTH {
                let expected =
                    if wins(&sum, player, misere, known) { Fate::Win } else { Fate::Loss };
                assert_eq!(solution.starts[player], expected, "{sum}");
                // Moves that differ only in the order of what they leave are listed once.
                let letters = |sum: &Sum| {
                    let mut bytes = sum.to_string().into_bytes();
                    bytes.sort_unstable();
                    bytes
                };
                let own = solution.moves.iter().filter(|found| found.player != Some(!player));
                let listed = Vec::from_iter(
                    own.map(|found| sum.after(found.place, found.to.as_ref().unwrap())),
                );
                assert!(listed.iter().all(|to| !wins(to, !player, misere, known)), "{sum}");
                let mut winning = followers(&sum, player);
                winning.retain(|to| !wins(to, !player, misere, known));
                let [listed, winning] =
                    [listed, winning].map(|sums| BTreeSet::from_iter(sums.iter().map(letters)));
                assert_eq!(listed, winning, "{sum}");
            }
        }
    }
}

#[test]
fn a_huge_heap_is_played_without_listing_its_moves() {
    let heap = part("nim", &[], &[Arg::Int(10i128.pow(18))]);
    let sum = Sum(vec![heap.into(), literal("Tiny(1)").into(), literal("*999999999999").into()]);
    let mut solver = Solver::new(Convention::Normal, &Budget::default());
    solver.query.max_moves = 10;
    let solution = solver.solve(&sum).unwrap();
    assert_eq!(solution.starts.0, [Fate::Win; 2]);
    assert!(matches!(solution.values, Values::Partizan { sum: None, .. }));
    assert_eq!(solution.moves[0].text, "take 999999000000000001 from heap 1");
}

//! Winning moves, misère play and cycles.

use fastrand::Rng;
use outplay::{Answer, Fate, Mover, Outcome, Solver};

use crate::solve;

/// How Left and Right fare by starting.
fn starts(answer: &Answer) -> [Fate; 2] {
    match (&answer.partizan, answer.outcome) {
        (Some(more), _) => [more.left_first, more.right_first],
        (None, Outcome::N) => [Fate::Win; 2],
        (None, Outcome::P) => [Fate::Loss; 2],
        (None, _) => [Fate::Draw; 2],
    }
}

#[test]
fn each_winner_has_a_move_that_reads_back_as_lost_for_the_other() {
    let rules = "cut(w, h) = { cut(a, h) + cut(w-a, h) for a in 1..w-1 | cut(w, b) + cut(w, h-b) for b in 1..h-1 }
        keep(g, n) = { keep(g, n - 1) | g }
        half = 1/2 + 2*3 + ^";
    let terms = [
        "cut(3, 2)",
        "-cut(2, 2)",
        "domineering(2, 3)",
        "-clobber(\"xxo\")",
        "1/2",
        "-1",
        "v*",
        "2*3",
        "*2",
        "nim(1, 2)",
        "{2|{1|-1}}",
        "+-1",
        "{+-(1, ^)|0}",
        "{3||2|1}",
        "Tiny(1)",
        "stem(1 + *)",
        "-stem(1/2)",
        "keep(half, 1)",
        "hackenbush(\"0-1:blue 1-2:red 2-0\")",
        "snort[\"0-1 1-2\"]()",
        "toads_and_frogs(\"T.F\")",
        "cram(2, 3)",
    ];
    let random = &mut Rng::with_seed(2);
    for misere in [false, true].repeat(150) {
        let solver = Solver::new().misere(misere).rules("rules", rules);
        let position = [(); 2].map(|()| random.choice(terms).unwrap()).join(" + ");
        let answer = solver.solve(&position).unwrap_or_else(|error| panic!("{position}: {error}"));
        for (side, mover) in [Mover::Left, Mover::Right].into_iter().enumerate() {
            let own =
                answer.moves.iter().filter(|found| [mover, Mover::First].contains(&found.player));
            for found in own.clone() {
                let after = solver.solve(found.to.as_ref().unwrap()).unwrap();
                assert_eq!(starts(&after)[1 - side], Fate::Loss, "{position}: {found:?}");
            }
            // In misère play a player may win by having no move.
            assert!(
                misere || (own.count() > 0) == (starts(&answer)[side] == Fate::Win),
                "{position}"
            );
        }
    }
}

#[test]
fn moves_are_those_of_the_position_as_it_was_given() {
    let moves =
        |source| Vec::from_iter(solve(source).moves.into_iter().map(|found| found.to.unwrap()));
    assert_eq!(moves("{0, 1, -1 | 5}"), ["0", "1"]);
    assert_eq!(moves("1"), ["0"]);
    let [plain, cancelled] =
        ["0", "1 - 1"].map(|source| Solver::new().misere(true).solve(source).unwrap());
    assert_eq!((plain.moves.len(), cancelled.moves.len()), (0, 2));
}

#[test]
fn the_players_share_the_moves_that_are_listed() {
    let solver = Solver::new().max_moves(4);
    let many = solver.solve("{1, 2, 3, 4, 5 | -1, -2, -3, -4, -5}").unwrap();
    assert!(many.more_moves);
    assert_eq!(
        Vec::from_iter(many.moves.iter().map(|found| found.player)),
        [Mover::Left, Mover::Left, Mover::Right, Mover::Right]
    );
}

/// The fates at each node of a graph of Left's and Right's edges, by looking ever further ahead.
fn by_iteration(edges: &[Vec<Vec<usize>>; 2], misere: bool) -> Vec<[Fate; 2]> {
    (0..4 * edges[0].len()).fold(vec![[Fate::Draw; 2]; edges[0].len()], |before, _| {
        let fate = |node: usize, side: usize| {
            let replies = Vec::from_iter(edges[side][node].iter().map(|&to| before[to][1 - side]));
            match replies.contains(&Fate::Loss) || misere && replies.is_empty() {
                true => Fate::Win,
                false if replies.contains(&Fate::Draw) => Fate::Draw,
                false => Fate::Loss,
            }
        };
        (0..before.len()).map(|node| [0, 1].map(|side| fate(node, side))).collect()
    })
}

#[test]
fn rules_with_cycles_have_the_outcomes_of_looking_ahead() {
    let (random, mut draws) = (&mut Rng::with_seed(3), 0);
    for misere in [false, true].repeat(100) {
        let mut side = || {
            Vec::from_iter((0..6).map(|_| Vec::from_iter((0..6).filter(|_| random.u32(..4) == 0))))
        };
        let edges = [side(), side()];
        let rules = format!(
            "A = {:?}; B = {:?}; f(n) = {{ f(m) for m in A[n] | f(m) for m in B[n] }}",
            edges[0], edges[1]
        );
        let solver = Solver::new().misere(misere).rules("graph", &rules);
        for (node, expected) in by_iteration(&edges, misere).into_iter().enumerate() {
            assert_eq!(
                starts(&solver.solve(&format!("f({node})")).unwrap()),
                expected,
                "{rules}; f({node})"
            );
            draws += usize::from(expected.contains(&Fate::Draw));
        }
    }
    assert!(draws > 0);
}

#[test]
fn an_impartial_cycle_in_a_partizan_sum_leaves_only_the_outcome() {
    let answer = solve(r#"graph["1->2 2->1"](1) + 1"#);
    assert_eq!((starts(&answer), answer.value), ([Fate::Draw; 2], None));
}

#[test]
fn a_misere_move_that_only_goes_round_is_not_listed() {
    let source = "f(n) = { f(0) if n == 1, f(2) if n == 1 | f(1) if n == 2, 0 if n == 0 }; f(1)";
    let answer = outplay::Solver::new().misere(true).solve(source).unwrap();
    let moves = Vec::from_iter(answer.moves.iter().map(|found| found.to.as_deref()));
    assert_eq!(moves, [Some("f(0)")]);
}

//! Scores and lengths of play, against a plain minimax.

use std::collections::HashMap;

use fastrand::Rng;
use outplay::{Cells, Fate, Game, Halt, Options, Outcome, Player, Position, Solver, TableQuery};

/// A move takes so many from a heap, if that leaves no fewer than none, for `fixed + n % modulus` points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Take {
    count: u64,
    fixed: i64,
    modulus: u64,
    /// Whether it also splits off a heap of 1.
    splits: bool,
}

/// A heap, with Left's moves and Right's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap(u64, [Vec<Take>; 2]);

impl Heap {
    fn random(rng: &mut Rng, is_partizan: bool, may_split: bool, scale: i64) -> Self {
        let mut side = || {
            Vec::from_iter((0..rng.usize(1..4)).map(|_| {
                let splits = may_split && rng.bool();
                Take {
                    count: rng.u64(1..5) + u64::from(splits),
                    fixed: rng.i64(-scale..=scale),
                    modulus: rng.u64(1..7),
                    splits,
                }
            }))
        };
        let left = side();
        Self(0, [left.clone(), if is_partizan { side() } else { left }])
    }

    fn rules(&self, has_gains: bool) -> String {
        let option = |Take { count, fixed, modulus, splits }: &Take| {
            let gain =
                if has_gains { format!(" gain {fixed} + n % {modulus}") } else { String::new() };
            format!("f(n - {count}){}{gain}", if *splits { " + f(1)" } else { "" })
        };
        let [left, right] =
            self.1.each_ref().map(|side| Vec::from_iter(side.iter().map(option)).join(", "));
        if left == right {
            format!("f(n) = {{ {left} }}")
        } else {
            format!("f(n) = {{ {left} | {right} }}")
        }
    }

    /// Each move of one `side` in a sum of `heaps`, as its gain and the heaps after it.
    fn moves(&self, heaps: &[u64], side: usize) -> Vec<(i64, Vec<u64>)> {
        let mut moves = Vec::new();
        for (place, &n) in heaps.iter().enumerate() {
            for take in self.1[side].iter().filter(|take| take.count <= n) {
                let mut after = [heaps, &[1][..usize::from(take.splits)]].concat();
                after[place] -= take.count;
                after.sort_unstable();
                moves.push((take.fixed + (n % take.modulus) as i64, after));
            }
        }
        moves
    }

    fn score(
        &self,
        heaps: &[u64],
        side: usize,
        known: &mut HashMap<(Vec<u64>, usize), i64>,
    ) -> i64 {
        if let Some(&score) = known.get(&(heaps.to_vec(), side)) {
            return score;
        }
        let score = self
            .moves(heaps, side)
            .iter()
            .map(|(gain, after)| gain - self.score(after, 1 - side, known))
            .max()
            .unwrap_or(0);
        *known.entry((heaps.to_vec(), side)).or_insert(score)
    }

    /// Whether `side` wins, and in how many moves.
    fn length(
        &self,
        heaps: &[u64],
        side: usize,
        is_misere: bool,
        known: &mut HashMap<(Vec<u64>, usize), (bool, u64)>,
    ) -> (bool, u64) {
        if let Some(&end) = known.get(&(heaps.to_vec(), side)) {
            return end;
        }
        let ends = Vec::from_iter(
            self.moves(heaps, side)
                .iter()
                .map(|(_, after)| self.length(after, 1 - side, is_misere, known)),
        );
        let soonest =
            ends.iter().filter(|(wins, _)| !wins).min().map(|(_, length)| (true, length + 1));
        let end = soonest
            .or(ends.iter().max().map(|(_, length)| (false, length + 1)))
            .unwrap_or((is_misere, 0));
        *known.entry((heaps.to_vec(), side)).or_insert(end)
    }
}

impl Game for Heap {
    fn is_partizan(&self) -> bool {
        self.1[0] != self.1[1]
    }

    fn has_scores(&self) -> bool {
        true
    }

    fn options(&self, player: Player, options: &mut Options<'_, Self>) -> Result<(), Halt> {
        let mut moves = self.moves(&[self.0], player as usize).into_iter();
        moves.try_for_each(|(gain, after)| {
            options.gaining(gain).add(after.into_iter().map(|n| Self(n, self.1.clone())))
        })
    }
}

fn written(heaps: &[u64]) -> String {
    Vec::from_iter(heaps.iter().map(|n| format!("f({n})"))).join(" + ")
}

/// Each starter's own lead.
fn scores(answer: &outplay::Answer) -> [i64; 2] {
    answer.partizan.as_ref().map_or_else(
        || [answer.score.unwrap(); 2],
        |both| [both.left_score.unwrap(), -both.right_score.unwrap()],
    )
}

#[test]
fn sums_have_the_scores_and_best_moves_of_a_plain_minimax() {
    let mut rng = Rng::with_seed(1);
    for round in 0..150 {
        let game = Heap::random(&mut rng, round % 2 == 1, round % 3 == 0, 5);
        let mut heaps = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.u64(..11)));
        heaps.sort_unstable();
        let expected = [0, 1].map(|side| game.score(&heaps, side, &mut HashMap::new()));
        let solver = Solver::new().rules("rules", game.rules(true)).max_moves(100);
        let answer = solver.solve(&written(&heaps)).unwrap();
        assert_eq!(scores(&answer), expected, "{}; {heaps:?}", game.rules(true));
        assert_eq!(
            answer.moves.is_empty(),
            game.moves(&heaps, 0).is_empty() && game.moves(&heaps, 1).is_empty()
        );
        for best in &answer.moves {
            let side = usize::from(best.player == outplay::Mover::Right);
            let theirs = scores(&solver.solve(best.to.as_ref().unwrap()).unwrap())[1 - side];
            assert_eq!(best.gain.unwrap() - theirs, expected[side]);
        }
        let position = Position::from_iter(heaps.iter().map(|&n| Heap(n, game.1.clone())));
        assert_eq!(scores(&Solver::new().solve_position(&position).unwrap()), expected);
    }
}

#[test]
fn dense_tables_hold_narrow_and_wide_scores_and_lengths() {
    const LAST: u64 = 60_000;
    let mut rng = Rng::with_seed(2);
    for (round, scale) in [5, 1 << 18, 1 << 31, 1 << 45].repeat(2).into_iter().enumerate() {
        let (game, is_misere) = (Heap::random(&mut rng, round > 3, false, scale), round % 2 == 0);
        let (mut known, mut ends) = Default::default();
        let mut each = |n: u64| {
            [0, 1].map(|side| {
                (
                    game.score(&[n], side, &mut known),
                    game.length(&[n], side, is_misere, &mut ends).1,
                )
            })
        };
        let all = Vec::from_iter((0..=LAST).map(&mut each));
        let table = Solver::new()
            .rules("rules", game.rules(true))
            .table("f(n)", &TableQuery::to([LAST]))
            .unwrap();
        assert!(
            table.cells == Cells::Score(all.iter().map(|both| Some(both[0].0.into())).collect()),
            "{}",
            game.rules(true)
        );
        let answer = Solver::new()
            .rules("rules", game.rules(false))
            .misere(is_misere)
            .length(true)
            .solve(&written(&[LAST]))
            .unwrap();
        let lengths = answer
            .partizan
            .map_or([answer.length; 2], |both| [both.left_length, both.right_length]);
        assert_eq!(
            lengths,
            all[LAST as usize].map(|(_, length)| Some(length)),
            "{}",
            game.rules(false)
        );
    }
}

#[test]
fn sums_have_the_lengths_of_a_plain_minimax() {
    let mut rng = Rng::with_seed(3);
    for round in 0..150 {
        let (game, is_misere) =
            (Heap::random(&mut rng, round % 2 == 1, round % 3 == 0, 0), rng.bool());
        let heaps = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.u64(..11)));
        let answer = Solver::new()
            .rules("rules", game.rules(false))
            .misere(is_misere)
            .length(true)
            .solve(&written(&heaps))
            .unwrap();
        let lengths = answer
            .partizan
            .map_or([answer.length; 2], |both| [both.left_length, both.right_length]);
        assert_eq!(
            lengths,
            [0, 1].map(|side| Some(game.length(&heaps, side, is_misere, &mut HashMap::new()).1)),
            "{}",
            game.rules(false)
        );
    }
}

#[test]
fn a_length_counts_endings_cycles_and_built_in_options() {
    let length = |source: &str| Solver::new().length(true).solve(source).unwrap().length;
    assert_eq!(length("bash[3](21)"), Some(11));
    assert_eq!(length("f(n) = if n == 3 then loss else { f(n - 1) }; f(8)"), Some(5));
    assert_eq!(length("f(n) = { nim(n, n) }; f(4)"), Some(9));
    assert_eq!(length("f(n) = { f(n) if n % 2 == 1, f(n - 1) }; f(6)"), Some(6));
    assert_eq!(length("f(n) = { f(n) }; f(1)"), None);
}

#[test]
fn the_contest_problems_have_their_scores() {
    for line in include_str!("data/scores.jsonl").lines() {
        let problem: serde_json::Value = serde_json::from_str(line).unwrap();
        let solver =
            Solver::new().rules("rules", problem["rules"].as_str().unwrap()).proved_only(false);
        // No formula is found for the large cases of a partizan problem.
        let big = problem["big_cases"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|case| case["score"].is_i64())
            .take(1);
        for case in problem["cases"].as_array().unwrap().iter().chain(big) {
            let answer =
                serde_json::to_value(solver.solve(case["position"].as_str().unwrap()).unwrap())
                    .unwrap();
            case.as_object().unwrap().iter().for_each(|(field, expected)| {
                assert_eq!(&answer[field], expected, "{}", problem["name"])
            });
        }
    }
}

#[test]
fn a_match_is_decided_by_its_points() {
    let rules = "f(a) = { f(a[1:]) if len(a) > 0 gain a[0], f(a[:-1]) if len(a) > 1 gain a[-1] }";
    let mut game = Solver::new().rules("rules", rules).play("f([1, 9, 2])", Player::Left).unwrap();
    while game.result().unwrap().is_none() {
        let advice = game.advice().unwrap();
        let expected = if game.mover() == Player::Left { (Fate::Loss, -6) } else { (Fate::Win, 6) };
        assert_eq!((advice.fate, advice.lead.unwrap()), expected);
        game.play(&advice.best).unwrap();
    }
    assert_eq!(
        (Player::BOTH.map(|player| game.points(player)), game.winner().unwrap()),
        ([Some(3), Some(9)], Some(Player::Right))
    );
    assert!(game.undo());
    assert_eq!(game.points(Player::Right), Some(0));
}

#[test]
fn points_are_never_taken_for_normal_play() {
    let solver = Solver::new().rules("rules", "f(n) = { f(n - k) gain k - 2 for k in 1..2 }");
    assert_eq!(solver.solve("f(2)").unwrap().outcome, Outcome::D);
    assert_eq!(solver.solve("f(10**5)").unwrap().grundy, None);
    assert_eq!(
        outplay::solve("gain = 2; f(n) = { f(n - gain) gain gain }; f(2)").unwrap().score,
        Some(2)
    );
    for (source, cause) in [
        ("*(nimber(f(3)))", "no nimber"),
        ("stem(f(3))", "played for points"),
        ("g(n) = { g(n) gain 1 }; g(1)", "come back"),
        ("g(n) = { g(n - 1) gain 1, win }; g(1)", "decided by its points"),
        ("g(n) = { g(n - 1) gain 1 gain 2 }; g(1)", "one gain"),
        ("g(n) = { g(n - 1) gain 2**63 }; g(1)", "64 bits"),
    ] {
        let error = solver.solve(source).unwrap_err();
        assert!(error.message().contains(cause), "{source}: {error}");
    }
    assert!(solver.clone().misere(true).solve("f(2)").unwrap_err().message().contains("points"));
    assert!(solver.length(true).solve("f(2)").unwrap_err().message().contains("no length"));
}

//! `outplay play`, against an opponent that the test plays.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod terminal;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

const OUTPLAY: &str = env!("CARGO_BIN_EXE_outplay");

struct Game(Child, BufReader<ChildStdout>);

impl Game {
    fn new(source: &str, flags: &str) -> Self {
        let mut command = Command::new(OUTPLAY);
        command.args(["play", source, "--json"]).args(flags.split_whitespace());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let events = BufReader::new(child.stdout.take().unwrap());
        Self(child, events)
    }

    /// The next event of one of these kinds.
    fn next(&mut self, kinds: &[&str]) -> Value {
        let events =
            (&mut self.1).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        let mut events = events.filter(|event: &Value| kinds.iter().any(|&k| event["event"] == k));
        events.next().expect("the game goes on")
    }

    fn say(&mut self, line: &str) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Who wins when `choose` picks among the human's moves, or `None` if it is not over in time.
    fn finish(mut self, mut choose: impl FnMut(usize) -> String) -> Option<String> {
        for _ in 0..60 {
            let event = self.next(&["moves", "end", "error"]);
            if let Some(winner) = event["winner"].as_str() {
                return Some(winner.into());
            }
            self.say(&choose(event["moves"].as_array().expect("no error").len()));
        }
        None
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        std::io::copy(&mut self.1, &mut std::io::sink()).unwrap();
        assert!(self.0.wait().unwrap().success() || std::thread::panicking());
    }
}

const GAMES: [&str; 16] = [
    "nim(3, 4, 5)",
    "kayles(7) + wythoff(2, 4)",
    "lasker(4) + staircase(1, 2) + *2",
    "moore[2](2, 3, 3)",
    "mock_turtles(\"THHTH\") + corners([1, 2])",
    "hackenbush(\"0-1 1-2 2-0 2-3\") + grundy(7)",
    "hackenbush(\"0-1:blue 1-2:red 0-3\") - 1/2",
    "domineering(3, 3) + {2|-1} + ^*",
    "-clobber(\"xo|ox\") + toads_and_frogs(\"TT.FF\") + cram(2, 3)",
    "col[\"0-1 1-2\"]() + snort[\"0-1 1-2\"]()",
    "graph[\"1->2 2->1 2->3 3->4 4->3 4->5 1->4\"](1, 2)",
    "graph[\"1->2 2->3 3->1 3->4 2->2\"](1)",
    "f(n) = { f(n - k*k) for k in 1..isqrt(n) }; f(23) + bash[2](4)",
    "c(n) = { c((n + 1) % 6) if n > 0, c(n - 2) }; c(5) + c(4)",
    "t(n) = stem(sum([t(k) for k in 0..<n])); t(3)",
    "p(n) = { p(n + 1) if n < 4, p(n - 2) | p(n - 1) if n != 2 }; p(3)",
];

#[test]
fn the_engine_wins_whenever_it_can_and_never_loses_a_draw() {
    let mut random = fastrand::Rng::with_seed(1);
    for (source, misere) in GAMES.iter().flat_map(|source| [(source, false), (source, true)]) {
        let answer = outplay::Solver::new().misere(misere).solve(source).unwrap();
        let answer = serde_json::to_value(answer).unwrap();
        let fate = |starter: &str| match answer[format!("{starter}_first")].as_str() {
            Some(fate) => fate,
            None if answer["outcome"] == "D" => "draw",
            None => ["loss", "win"][usize::from(answer["outcome"] == "N")],
        };
        for (side, other) in [("left", "right"), ("right", "left")] {
            for (first, fate) in [("human", fate(side)), ("engine", fate(other))] {
                let flags =
                    format!("--side {side} --first {first} {}", ["", "--misere"][misere as usize]);
                let second = if first == "human" { "engine" } else { "human" };
                let due = (fate != "draw").then_some(if fate == "win" { first } else { second });
                let perfect = Game::new(source, &flags).finish(|_| "auto".into());
                assert_eq!(perfect.as_deref(), due, "{source} {flags}");
                if due != Some("human") {
                    let careless =
                        Game::new(source, &flags).finish(|n| random.usize(1..=n).to_string());
                    assert!(
                        careless.as_deref() == Some("engine")
                            || careless.is_none() && due.is_none(),
                        "{source} {flags}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_move_can_be_typed_as_the_position_after_it() {
    for source in GAMES {
        let listed = Game::new(source, "").next(&["moves"])["moves"].as_array().unwrap().clone();
        for (words, number) in listed.iter().zip(1..).step_by(listed.len().div_ceil(6)) {
            let reached = |line: &str| {
                let mut game = Game::new(source, "");
                game.say(line);
                game.next(&["move", "error"])["to"].as_str().expect(line).to_owned()
            };
            let to = reached(&number.to_string());
            assert_eq!([&reached(&to), &reached(words.as_str().unwrap())], [&to; 2], "{source}");
        }
    }
}

#[test]
fn a_typed_position_is_a_move_or_is_explained() {
    for (source, typed, expected) in [
        ("nim(3, 4, 5)", "nim(5, 4)", "take 3 from heap 1"),
        ("nim(3, 3)", "nim(1, 3)", "take 2 from heap 1"),
        ("nim(3, 3)", "nim(3, 1)", "take 2 from heap 2"),
        ("nim(3)", "0", "take 3 from heap 1"),
        ("nim(10**18)", "nim(10**18 - 7)", "take 7 from heap 1"),
        ("bash[9](10**18)", "bash[9](10**18 - 9)", "take 9 from heap 1"),
        ("kayles(10**18)", "kayles(5 * 10**17, 5 * 10**17 - 2)", "take 2 from heap 1, leaving"),
        ("kayles(5)", "kayles(0, 4)", "take 1 from heap 1"),
        ("lasker(10**18)", "lasker(10**17, 9 * 10**17)", "split heap 1"),
        ("wythoff(10**18, 10**17)", "wythoff(10**18 - 5, 10**17 - 5)", "take 5 from both"),
        ("moore[2](1e18, 1e18, 5)", "moore[2](1e18 - 1, 1e18, 3)", "take 1 from heap 1 and 2 from"),
        ("staircase(1, 1e18)", "staircase(3, 1e18 - 2)", "move 2 from step 2"),
        ("nim(3, 4, 5)", "nim(2, 2, 5)", "changes both nim(3) and nim(4)"),
        ("nim(3, 4, 5)", "nim(3, 4, 5)", "you may not pass"),
        ("nim(3, 4, 5)", "nim(3, 4, 5, 1)", "adds nim(1)"),
        ("nim(3, 4, 5)", "nim(3, 4, 9)", "no move from nim(5) to nim(9)"),
        ("nim(3)", "kayles(2)", "no move from nim(3) to kayles(2)"),
        ("bash[2](5)", "bash[3](4)", "no move from"),
        ("kayles(10**18)", "kayles(10**18 - 3)", "no move from"),
        ("grundy(8)", "grundy(4, 4)", "no move from"),
        ("wythoff(5, 7)", "wythoff(4, 5)", "no move from"),
        ("moore[2](3, 3, 3)", "moore[2](2, 2, 2)", "no move from"),
        ("domineering(2, 2)", "domineering(\"##|..\")", "no move from"),
        ("nim(3)", "nom(2)", "`nim`"),
        ("nim(3)", "4", "numbered from 1 to 3"),
        ("nim(3)", "take it all", "no listed move"),
        ("nim(3)", "undo", "no move to take back"),
    ] {
        let mut game = Game::new(source, "");
        game.say(typed);
        let event = game.next(&["move", "error"]);
        assert!(event["text"].as_str().unwrap().contains(expected), "{source}: {event}");
    }
}

#[test]
fn hint_and_undo_leave_the_turn_with_the_human() {
    let mut game = Game::new("nim(3, 4, 5)", "");
    game.next(&["moves"]);
    game.say("1\nundo\nhint");
    assert_ne!(game.next(&["position"])["position"], "nim(3, 4, 5)");
    assert_eq!(game.next(&["position"])["position"], "nim(3, 4, 5)");
    let hint = game.next(&["hint"]);
    assert_eq!((&hint["to"], &hint["fate"]), (&"nim(1, 4, 5)".into(), &"win".into()));
}

#[test]
fn a_lost_engine_leaves_the_most_room_for_a_mistake() {
    assert_eq!(Game::new("nim(9, 9)", "--first engine").next(&["move"])["to"], "nim(9, 8)");
}

#[test]
fn the_time_that_a_human_takes_does_not_count() {
    let mut game = Game::new("kayles(5000) + grundy(3000)", "--timeout 2s");
    game.next(&["moves"]);
    std::thread::sleep(std::time::Duration::from_millis(2100));
    game.say("hint");
    assert_eq!(game.next(&["hint", "error"])["event"], "hint");
}

#[test]
fn the_winning_moves_of_a_match_are_the_listed_ones_that_win() {
    for source in GAMES {
        let mut game = outplay::Solver::new().play(source, outplay::Player::Left).unwrap();
        let definitions = source.rsplit_once(';').map_or("", |(definitions, _)| definitions);
        let (listed, winning) = (game.moves().unwrap().0, game.winning_moves().unwrap());
        assert_eq!(
            winning.is_empty(),
            game.advice().unwrap().fate != outplay::Fate::Win,
            "{source}"
        );
        for found in winning {
            let after = outplay::solve(&format!("{definitions}; {}", found.to().unwrap())).unwrap();
            assert!(matches!(after.outcome, outplay::Outcome::P | outplay::Outcome::L), "{source}");
            assert!(listed.contains(&found) && found.part() < game.parts().count(), "{source}");
        }
    }
}

//! Tokens on graphs with cycles, against value iteration on the whole sum.

use std::collections::HashMap;

use fastrand::Rng;
use outplay::{Outcome, Solver};

const VERTICES: usize = 6;

/// Two tokens and a Nim heap.
type State = [usize; 3];

struct Arena {
    edges: Vec<(usize, usize)>,
    /// Whether the graph is written as a rule, and not as the built-in game.
    as_rule: bool,
}

impl Arena {
    fn states() -> impl Iterator<Item = State> {
        (0..VERTICES * VERTICES * 3)
            .map(|i| [i % VERTICES, i / VERTICES % VERTICES, i / VERTICES / VERTICES])
    }

    fn options(&self, [a, b, heap]: State) -> Vec<State> {
        let from =
            |token: usize| self.edges.iter().filter(move |edge| edge.0 == token).map(|edge| edge.1);
        let tokens = from(a).map(|a| [a, b, heap]).chain(from(b).map(|b| [a, b, heap]));
        tokens.chain((0..heap).map(|heap| [a, b, heap])).collect()
    }

    fn outcomes(&self, misere: bool) -> HashMap<State, Outcome> {
        let mut outcomes = HashMap::from_iter(Self::states().map(|state| (state, Outcome::D)));
        loop {
            let judge = |state: State| {
                let options = Vec::from_iter(self.options(state).iter().map(|to| outcomes[to]));
                match options.contains(&Outcome::P) || (misere && options.is_empty()) {
                    true => Outcome::N,
                    false if options.contains(&Outcome::D) => Outcome::D,
                    false => Outcome::P,
                }
            };
            let next = HashMap::from_iter(Self::states().map(|state| (state, judge(state))));
            if next == outcomes {
                return outcomes;
            }
            outcomes = next;
        }
    }

    fn write(&self, [a, b, heap]: State) -> String {
        if self.as_rule {
            return format!("t({a}) + t({b}) + nim({heap})");
        }
        // Every vertex is named by an edge from one that no token reaches.
        let edges = self.edges.iter().copied().chain((0..VERTICES).map(|to| (99, to)));
        let edges = Vec::from_iter(edges.map(|(from, to)| format!("{from}->{to}"))).join(" ");
        format!("graph[\"{edges}\"]({a}, {b}) + nim({heap})")
    }
}

#[test]
fn outcomes_are_right_and_listed_moves_end_the_game() {
    let mut rng = Rng::with_seed(3);
    let mut draws = 0;
    for case in 0..160 {
        let edges = Vec::from_iter(
            (0..rng.usize(4..12)).map(|_| (rng.usize(..VERTICES), rng.usize(..VERTICES))),
        );
        let list = Vec::from_iter(edges.iter().map(|&(from, to)| [from, to]));
        let (arena, misere) = (Arena { edges, as_rule: case % 8 < 2 }, case % 2 == 1);
        let solver = Solver::new()
            .misere(misere)
            .rules("t", format!("t(v) = {{ t(e[1]) for e in {list:?} if e[0] == v }}"));
        let expected = arena.outcomes(misere);
        // Where play may go if the winner makes any listed move.
        let mut play = HashMap::new();
        for state in Arena::states() {
            let (source, mut options) = (arena.write(state), arena.options(state));
            let answer = solver.solve(&source).unwrap();
            assert_eq!(answer.outcome, expected[&state], "{source}, misère {misere}");
            draws += usize::from(answer.outcome == Outcome::D);
            if answer.outcome == Outcome::N {
                assert_eq!(answer.moves.is_empty(), options.is_empty(), "{source}");
                let option =
                    |to: &str| *options.iter().find(|&&option| arena.write(option) == to).unwrap();
                options =
                    answer.moves.iter().map(|found| option(found.to.as_ref().unwrap())).collect();
                assert!(options.iter().all(|to| expected[to] == Outcome::P), "{source}");
            }
            play.extend((answer.outcome != Outcome::D).then_some((state, options)));
        }
        while let Some(&state) =
            play.keys().find(|state| play[*state].iter().all(|to| !play.contains_key(to)))
        {
            play.remove(&state);
        }
        assert!(
            play.is_empty(),
            "the winner may go round for ever: {play:?} on {list:?}, misère {misere}"
        );
    }
    assert!(draws > 1000);
}

#[test]
fn a_split_may_lead_into_cycles_but_not_lie_on_one() {
    let rules = "stuck(n) = { stuck(n), 0 }; top(n) = { stuck(n) + nim(n) }";
    let outcome = |position: &str| outplay::solve(&format!("{rules}; {position}")).unwrap().outcome;
    assert_eq!([outcome("top(0)"), outcome("top(1)")], [Outcome::P, Outcome::D]);
    assert!(crate::error("f(n) = { f(n) + nim(1) }; f(1)").message().contains("splits"));
}

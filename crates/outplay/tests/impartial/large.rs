//! Positions far past any brute force, checked by playing their moves and by independent formulas.

use fastrand::Rng;
use outplay::{ErrorKind, Outcome, Solver};

use crate::{checked, error, grundy};

const TOP: u64 = u64::MAX;

#[test]
fn heaps_cover_all_of_u64() {
    assert_eq!(grundy(&format!("nim({TOP}, 5)")), TOP ^ 5);
    assert_eq!(grundy(&format!("bash[{TOP}]({TOP}) + bash[6]({TOP})")), TOP ^ (TOP % 7));
    assert_eq!(grundy(&format!("staircase(1, {TOP}, {TOP}, {TOP}, 2)")), TOP ^ 3);
    assert_eq!(grundy(&format!("lasker({}, {})", TOP - 3, TOP - 4)), (TOP - 4) ^ (TOP - 3));
    assert_eq!(error(&format!("lasker({TOP})")).kind(), ErrorKind::Input);
    assert_eq!(error("nim(2**64)").kind(), ErrorKind::Input);
}

#[test]
fn huge_heaps_follow_their_proved_periods() {
    let far = 10u64.pow(18);
    for (game, period, saltus) in [
        ("kayles", 12, 0),
        ("dawson", 34, 0),
        ("subtraction[2, 5, 7]", 22, 0),
        ("allbut[2, 3]", 4, 2),
    ] {
        for heap in far..far + 5 {
            let near = 400 + (heap - 400) % period;
            let expected = grundy(&format!("{game}({near})")) + (heap - near) / period * saltus;
            assert_eq!(grundy(&format!("{game}({heap})")), expected, "{game}({heap})");
        }
    }
    let by_hand = "k(n) = { k(a) + k(n-t-a) for t in 1..2 for a in 0..n-t }";
    assert_eq!(
        grundy(&format!("{by_hand}; k(10**18) + k(10**9)")),
        grundy("kayles(10**18, 10**9)")
    );
}

#[test]
fn a_conjectured_period_answers_only_if_it_is_allowed() {
    let source = "hexadecimal[0.3F](10**18)";
    let answer = checked(&Solver::new().proved_only(false).max_moves(1), source);
    assert!(!answer.proved && answer.to_string().contains("conjecture"));
    let refusal = Solver::new().solve(source).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Limit);
    assert_eq!(refusal.conjecture(), Some("g(n + 6) = g(n) + 3 for all n >= 0"));
}

#[test]
fn misere_heaps_of_any_size() {
    let misere = Solver::new().misere(true);
    for heap in 10u64.pow(18)..10u64.pow(18) + 8 {
        for game in ["bash[3]", "subtraction[1, 2, 3]"] {
            let answer = checked(&misere, &format!("{game}({heap})"));
            assert_eq!(
                (answer.outcome == Outcome::P, answer.moves.len()),
                (heap % 4 == 1, usize::from(heap % 4 != 1))
            );
        }
    }
    assert_eq!(checked(&misere, "nim(10**18, 1, 1)").moves[0].to.as_deref(), Some("nim(1, 1, 1)"));
    assert_eq!(checked(&misere, "nim(10**18) + kayles(5)").moves.len(), 1);
}

#[test]
fn wythoff_is_exact_where_doubles_are_not() {
    // Of Fibonacci numbers, the pairs (F(2k), F(2k+1)) and (F(2k-1) - 1, F(2k) - 1) are lost.
    let (mut a, mut b) = (8u64, 13u64);
    while let Some(next) = a.checked_add(b).and_then(|c| Some((c, c.checked_add(b)?))) {
        (a, b) = next;
        let solver = Solver::new().outcome_only(true);
        let outcome = |a: u64, b: u64| solver.solve(&format!("wythoff({a}, {b})")).unwrap().outcome;
        assert_eq!(
            [outcome(b - a - 1, a - 1), outcome(a, b - 1), outcome(a, b)],
            [Outcome::P, Outcome::N, Outcome::P]
        );
    }
    let mut rng = Rng::with_seed(4);
    for _ in 0..200 {
        let [a, b] = [0, 1].map(|_| rng.u64(1 << 40..) >> rng.u32(..3));
        assert!(!checked(&Solver::new(), &format!("wythoff({a}, {b})")).moves.is_empty());
    }
}

#[test]
fn moore_finds_a_legal_move_at_any_size() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let most = rng.usize(1..5);
        let heaps =
            Vec::from_iter((0..rng.usize(2..9)).map(|_| rng.u64(1 << 50..) >> rng.u32(..20)));
        let answer = checked(&Solver::new(), &format!("moore[{most}]({heaps:?})"));
        let to = answer.moves[0].to.as_ref().unwrap();
        let after = to[to.find('(').unwrap() + 1..to.len() - 1]
            .split(", ")
            .map(|heap| heap.parse::<u64>().unwrap());
        let taken =
            Vec::from_iter(heaps.iter().zip(after).map(|(old, new)| old.checked_sub(new).unwrap()));
        assert!((1..=most).contains(&taken.iter().filter(|&&taken| taken > 0).count()));
    }
}

#[test]
fn an_outcome_is_never_added_as_a_value() {
    assert_eq!(grundy("wythoff(165580140, 267914295) + nim(6)"), 6);
    assert_eq!(checked(&Solver::new(), "wythoff(10**18, 5) + nim(2, 2)").grundy, None);
    assert_eq!(error("wythoff(10**18, 5) + wythoff(10**18, 6)").kind(), ErrorKind::Limit);
}

#[test]
fn far_coins_have_moves() {
    let mut rng = Rng::with_seed(6);
    let mut place = || rng.u64(..10u64.pow(18)) >> rng.u32(..60);
    for _ in 0..12 {
        for game in ["turtles", "turtles[5]", "twins", "twins[7]", "mock_turtles", "ruler"] {
            grundy(&format!("{game}({}) + nim({})", place(), place()));
        }
    }
    let first = Solver::new().max_moves(1).outcome_only(false);
    for game in ["corners", "tartan[mock_turtles, turtles]"] {
        for _ in 0..4 {
            let source =
                format!("{game}([{}, {}]) + nim({})", place() + 1, place() + 1, place() % 99);
            assert_eq!(checked(&first, &source).moves.len(), 1);
        }
    }
    assert_eq!(grundy(&format!("corners([{TOP}, {TOP}])")), 11_290_409_524_105_353_207);
    let long_run = checked(&Solver::new(), "ruler(2**59 - 1) + nim(2**58)");
    assert_eq!(long_run.moves[0].to, None);
    assert_eq!([grundy("turn[5](17)"), grundy("turn[100](60)")], [494, 1 << 60]);
}

#[test]
fn deep_drawings_and_graphs_need_no_stack() {
    let path = |link: &str, edges: u32| {
        Vec::from_iter((0..edges).map(|i| format!("{i}{link}{}", i + 1))).join(" ")
    };
    assert_eq!(grundy(&format!("hackenbush(\"{}\") + nim(7)", path("-", 200_000))), 200_000 ^ 7);
    assert_eq!(grundy(&format!("graph[\"{}\"](0, 1)", path("->", 100_000))), 1);
    assert_eq!(grundy(&format!("hackenbush(\"{} 1000-0\")", path("-", 1000))), 1);
    assert_eq!(grundy("f(n) = { f(n - 1), f(n / 2) if n > 0 and n % 2 == 1 }; f(3 * 10**6)"), 0);
    assert_eq!(grundy("f(n) = { f(n/2) if n > 0, f(n/3) if n > 0 }; f(10**18) + f(10**18)"), 0);
}

#[test]
fn hopeless_work_is_refused_with_help() {
    for source in [
        "grundy(10**18)",
        "turn[9](10**6)",
        "10**18 * nim(1)",
        "sum([nim(i) for i in 0..10**16])",
        "f(n) = f(n + 1); nim(f(1))",
    ] {
        let refusal = error(source);
        assert!(
            refusal.kind() == ErrorKind::Limit && refusal.help().is_some(),
            "{source}: {refusal}"
        );
    }
}

#[test]
#[ignore = "long: it runs until the default limit"]
fn searches_with_no_end_give_up() {
    assert_eq!(
        Solver::new().misere(true).solve("officers(10**18)").unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert!(error("f(n) = { f(n + 1) }; f(0)").message().contains("never end"));
}

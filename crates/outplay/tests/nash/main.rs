//! Nash equilibria, through the public library and the command.

#[cfg(feature = "cli")]
mod command;
mod gambit;
mod trees;

use outplay::{ErrorKind, GameLoader, Nash, SmoothGame, StrategicGame, StrategySet};

#[test]
fn every_constructor_gives_a_game_that_is_solved() {
    let (pennies, swapped) = ([[1.0, -1.0], [-1.0, 1.0]], [[-1.0, 1.0], [1.0, -1.0]]);
    for game in [
        StrategicGame::zero_sum(&pennies),
        StrategicGame::bimatrix(&pennies, &swapped),
        StrategicGame::polymatrix(&[([0, 1], pennies), ([1, 0], swapped)]),
        StrategicGame::table(&[2, 2], &[pennies.concat(), swapped.concat()]),
        GameLoader::new().read(&b"H;T\n1;-1\n-1;1"[..], "pennies"),
    ] {
        let found = Nash::new().all(true).solve(&game.unwrap()).unwrap();
        assert_eq!((found.complete, found.value, found.equilibria.len()), (true, Some(0.0), 1));
        assert_eq!(found.equilibria[0].strategies, [[0.5, 0.5]; 2]);
    }
}

/// Two players who each want to be halfway between the other and a target of their own.
struct Compromise;

impl SmoothGame for Compromise {
    fn strategy_sets(&self) -> Vec<StrategySet> {
        vec![StrategySet::Box(vec![0.0..=10.0]); 2]
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        let (x, y) = (profile[0], profile[1]);
        gradients.copy_from_slice(&[y / 2.0 - x, (x + 6.0) / 2.0 - y]);
    }
}

#[test]
fn a_monotone_game_of_ones_own_is_solved() {
    let profile = Nash::new().solve_monotone(&Compromise).unwrap().equilibria.remove(0);
    assert!(profile.gap < 1e-9);
    assert!((profile.strategies[0][0] - 2.0).abs() + (profile.strategies[1][0] - 4.0).abs() < 1e-9);
}

#[test]
fn a_profile_must_fit_its_game() {
    let game = StrategicGame::parse("1 0; 0 2").unwrap();
    for (profile, expected) in [
        ("[[1, 0]]", "each of 2 players"),
        ("[[1, 0], [1, 0, 0]]", "player 2 has length 3"),
        ("[[0.5, 0.4], [1, 0]]", "sums to 0.9"),
        ("[[1.5, -0.5], [1, 0]]", "no probability"),
        ("[[1, 0], [NaN, 1]]", "not a number"),
        ("[[1, 0], [0, 1]", "expected `]`"),
    ] {
        let error = game.assess_json(profile).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(expected), "{error}");
    }
    assert!(game.assess(&[[f64::NAN, 1.0], [1.0, 0.0]]).is_err());
}

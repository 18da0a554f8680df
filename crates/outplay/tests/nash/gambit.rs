//! Gambit's sample games against the equilibria that Gambit finds. They are under another licence,
//! so they are not in this repository, and `.ci/steps/gambit-games` says where they are.

use std::path::PathBuf;

use outplay::{GameLoader, Nash};
use serde_json::{Value, json};

#[test]
#[ignore = "needs the folder that GAMBIT_GAMES names"]
fn sample_games_give_their_listed_equilibria() {
    let folder = PathBuf::from(std::env::var_os("GAMBIT_GAMES").unwrap());
    let expected: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let games = expected["games"].as_object().unwrap();
    let games: Vec<_> = games.iter().filter(|(name, _)| name.ends_with(".nfg")).collect();
    assert!(!games.is_empty());
    for (name, known) in games {
        let game = GameLoader::new().file(folder.join(name)).unwrap();
        assert_eq!(json!(game.actions()), known["shape"], "{name}");
        let [one, all] = [false, true].map(|all| Nash::new().all(all).solve(&game).unwrap());
        let listed = known["equilibria"].as_array().unwrap();
        if known["players"] == 2 {
            assert!(all.complete && all.equilibria.len() == listed.len(), "{name}");
            assert_eq!(all.value.is_some(), known["constant_sum"], "{name}");
            let ours: Vec<Value> = (all.equilibria.iter())
                .map(|e| json!({"strategies": e.exact, "payoffs": e.exact_payoffs}))
                .collect();
            assert!(listed.iter().all(|equilibrium| ours.contains(equilibrium)), "{name}");
            assert!(all.equilibria.contains(&one.equilibria[0]), "{name}");
        } else {
            let pure = known["pure_count"].as_u64().unwrap() as usize;
            assert!(!one.complete && one.equilibria.len() == pure.max(1), "{name}");
            for ours in all.equilibria.iter().map(|e| e.strategies.concat()) {
                let is_near = |known: &Value| {
                    let theirs: Vec<Vec<f64>> =
                        serde_json::from_value(known["strategies"].clone()).unwrap();
                    theirs.concat().iter().zip(&ours).all(|(a, b)| (a - b).abs() < 1e-6)
                };
                assert!(listed.iter().any(is_near), "{name}: {ours:?}");
            }
        }
        println!("{name}: {} equilibria agree", all.equilibria.len());
    }
}

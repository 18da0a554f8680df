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
            assert!(!all.complete || all.equilibria.len() == listed.len(), "{name}");
            assert!(all.complete || name != "2x2x2.nfg");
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

#[test]
#[ignore = "needs the folder that GAMBIT_TREES names"]
fn sample_trees_have_their_listed_sizes_and_values() {
    let folder = PathBuf::from(std::env::var_os("GAMBIT_TREES").unwrap());
    let number = |given: &Value| {
        let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
        let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
        above.parse::<f64>().unwrap() / below.parse::<f64>().unwrap()
    };
    let is_near =
        |ours: f64, theirs: &Value| (ours - number(theirs)).abs() <= 1e-9 * ours.abs().max(1.0);
    let are_near = |ours: &[f64], theirs: &Value| {
        ours.iter().zip(theirs.as_array().unwrap()).all(|(a, b)| is_near(*a, b))
    };
    let lines = std::fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    assert!(!lines.is_empty());
    for known in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let name = known["file"].as_str().unwrap();
        let game = GameLoader::new().file(folder.join(name)).unwrap();
        assert!(game.read()[0].contains(&format!(" {} nodes", known["nodes"])), "{name}");
        assert_eq!(
            json!(Vec::from_iter(game.infosets().iter().map(Vec::len))),
            known["infosets"],
            "{name}"
        );
        assert_eq!(
            json!(Vec::from_iter(game.actions().iter().map(|count| count + 1))),
            known["sequences"],
            "{name}"
        );
        let uniform = game.assess(&crate::trees::uniform(&game)).unwrap().profile;
        assert!(
            is_near(uniform.gap, &known["uniform_nash_conv"])
                && are_near(&uniform.payoffs, &known["uniform_payoffs"]),
            "{name}"
        );
        let found = Nash::new().solve(&game).unwrap();
        assert!(
            found.equilibria[0].gap < 1e-9 && found.value.is_some() == known["constant_sum"],
            "{name}"
        );
        assert!(found.value.is_none_or(|value| is_near(value, &known["value"])), "{name}");
        if found.value.is_none() && known["players"] == 2 {
            let all = Nash::new().all(true).solve(&game).unwrap().equilibria;
            let listed = known["equilibrium_payoffs"].as_array().unwrap();
            assert!(
                listed.iter().all(|theirs| all.iter().any(|ours| are_near(&ours.payoffs, theirs))),
                "{name}"
            );
            assert!(
                all.iter().all(|ours| listed.iter().any(|theirs| are_near(&ours.payoffs, theirs))),
                "{name}"
            );
        }
        println!("{name} agrees");
    }
    for (name, value) in [("kuhn", -1.0 / 18.0), ("leduc", -0.085_606_424_078)] {
        let game =
            GameLoader::new().file(folder.join(format!("openspiel_{name}_poker.efg"))).unwrap();
        assert!(is_near(Nash::new().solve(&game).unwrap().value.unwrap(), &json!(value)), "{name}");
    }
}

//! Game trees, against plain recursion on their nodes.

use fastrand::Rng;
use outplay::{Algorithm, ErrorKind, GameLoader, Learning, Nash, StrategicGame, TreeNode};

#[derive(Clone, Debug)]
enum Node {
    Chance(Vec<(f64, Node)>),
    Decision(usize, String, Vec<Node>),
    End(Vec<f64>),
}

/// A random tree in which each player knows their own actions, and some of the others' and chance's.
fn grow(rng: &mut Rng, depth: u32, known: &[String], is_zero_sum: bool) -> Node {
    let players = known.len();
    if depth == 0 || depth < 3 && rng.u8(..5) == 0 {
        let payoffs = Vec::from_iter((0..players).map(|_| f64::from(rng.i8(-4..=4))));
        return Node::End(if is_zero_sum { vec![payoffs[0], 1.0 - payoffs[0]] } else { payoffs });
    }
    let mover = rng.usize(..=players);
    let infoset = known.get(mover).map(|known| format!("{known}@{depth}"));
    let sees = Vec::from_iter((0..players).map(|player| player == mover || rng.u8(..4) == 0));
    let mut children = (0..2).map(|action| {
        let told = |(player, known): (usize, &String)| match sees[player] {
            true => format!("{known} {mover}:{depth}:{action}"),
            false => known.clone(),
        };
        grow(rng, depth - 1, &Vec::from_iter(known.iter().enumerate().map(told)), is_zero_sum)
    });
    match infoset {
        Some(infoset) => Node::Decision(mover, infoset, children.collect()),
        None => {
            Node::Chance(vec![(0.25, children.next().unwrap()), (0.75, children.next().unwrap())])
        }
    }
}

fn game_of(root: &Node, players: usize) -> StrategicGame {
    let described = StrategicGame::tree(players, root, |node| match node {
        Node::End(payoffs) => TreeNode::End(payoffs.clone()),
        Node::Chance(children) => {
            TreeNode::Chance(children.iter().map(|(p, child)| (*p, child)).collect())
        }
        Node::Decision(player, infoset, children) => TreeNode::Decision {
            player: *player,
            infoset: infoset.clone(),
            actions: ["a", "b"].map(String::from).into_iter().zip(children).collect(),
        },
    });
    described.unwrap()
}

type Behaviour = Vec<Vec<Vec<f64>>>;

fn place(game: &StrategicGame, player: usize, label: &str) -> usize {
    game.infosets()[player].iter().position(|infoset| infoset.label == label).unwrap()
}

fn payoff(game: &StrategicGame, node: &Node, player: usize, profile: &Behaviour) -> f64 {
    let below = |child| payoff(game, child, player, profile);
    match node {
        Node::End(payoffs) => payoffs[player],
        Node::Chance(children) => children.iter().map(|(p, child)| p * below(child)).sum(),
        Node::Decision(mover, label, children) => profile[*mover][place(game, *mover, label)]
            .iter()
            .zip(children)
            .map(|(p, child)| p * below(child))
            .sum(),
    }
}

/// NashConv, by trying every pure strategy.
fn plain_gap(game: &StrategicGame, root: &Node, profile: &Behaviour) -> f64 {
    let gain = |player: usize| {
        let pure = |choices: usize| {
            let mut changed = profile.clone();
            for (set, mix) in changed[player].iter_mut().enumerate() {
                *mix = vec![f64::from(choices >> set & 1 == 0), f64::from(choices >> set & 1 == 1)];
            }
            payoff(game, root, player, &changed)
        };
        (0..1 << profile[player].len()).map(pure).fold(f64::MIN, f64::max)
            - payoff(game, root, player, profile)
    };
    (0..profile.len()).map(gain).sum()
}

/// Trees of two and three players, in which each has few information sets.
fn small_trees(seed: u64) -> impl Iterator<Item = (Node, StrategicGame)> {
    let mut rng = Rng::with_seed(seed);
    let trees = [(2, true), (2, false), (3, false)].into_iter().cycle().map(
        move |(players, is_zero_sum)| {
            let root = grow(&mut rng, 4, &vec![String::new(); players], is_zero_sum);
            let game = game_of(&root, players);
            (root, game)
        },
    );
    trees.filter(|(_, game)| game.infosets().iter().all(|sets| sets.len() <= 8))
}

#[test]
fn random_trees_are_assessed_and_solved_as_the_definitions_say() {
    let mut rng = Rng::with_seed(1);
    for (root, game) in small_trees(2).take(240) {
        let mut mix = |_| {
            let p = rng.f64();
            vec![p, 1.0 - p]
        };
        let drawn: Behaviour =
            game.infosets().iter().map(|sets| sets.iter().map(&mut mix).collect()).collect();
        let flat = Vec::from_iter(drawn.iter().map(|lists| lists.concat()));
        let (assessed, gap) =
            (game.assess(&flat).unwrap().profile, plain_gap(&game, &root, &drawn));
        assert!(
            (assessed.gap - gap).abs() + (outplay::gap(&game, &flat).unwrap() - gap).abs() < 1e-12,
            "{root:?}"
        );
        assert!((assessed.payoffs[1] - payoff(&game, &root, 1, &drawn)).abs() < 1e-12);

        let found = Nash::new().solve(&game).unwrap().equilibria.remove(0);
        assert!(plain_gap(&game, &root, found.behaviour.as_ref().unwrap()) < 1e-8, "{root:?}");
        assert!(drawn.len() > 2 || found.exact_behaviour.is_some() && found.gap == 0.0, "{root:?}");
    }
}

/// Adds the counterfactual regrets of `player` below `node`, which chance and the others `reach`.
fn add_regrets(
    game: &StrategicGame,
    node: &Node,
    (player, reach): (usize, f64),
    profile: &Behaviour,
    regrets: &mut Behaviour,
) {
    match node {
        Node::End(_) => {}
        Node::Chance(children) => {
            children.iter().for_each(|(p, child)| {
                add_regrets(game, child, (player, reach * p), profile, regrets)
            });
        }
        Node::Decision(mover, label, children) => {
            let set = place(game, *mover, label);
            for (action, child) in children.iter().enumerate() {
                let mut reach = reach;
                if *mover == player {
                    regrets[player][set][action] += reach
                        * (payoff(game, child, player, profile)
                            - payoff(game, node, player, profile));
                } else {
                    reach *= profile[*mover][set][action];
                }
                add_regrets(game, child, (player, reach), profile, regrets);
            }
        }
    }
}

#[test]
fn cfr_plus_takes_the_steps_of_the_plain_recursion() {
    for (root, game) in small_trees(3).take(30) {
        let filled = |x: f64| -> Behaviour {
            game.infosets().iter().map(|sets| vec![vec![x; 2]; sets.len()]).collect()
        };
        let (mut profile, mut regrets) = (filled(0.5), filled(0.0));
        for player in (0..profile.len()).cycle().take(2 * profile.len()) {
            add_regrets(&game, &root, (player, 1.0), &profile, &mut regrets);
            for (mix, regrets) in profile[player].iter_mut().zip(&mut regrets[player]) {
                regrets.iter_mut().for_each(|regret| *regret = regret.max(0.0));
                let total: f64 = regrets.iter().sum();
                *mix = regrets
                    .iter()
                    .map(|regret| if total > 0.0 { regret / total } else { 0.5 })
                    .collect();
            }
        }
        let run = Learning::new()
            .algorithms([Algorithm::CfrPlus])
            .steps(2)
            .run(&game)
            .unwrap()
            .runs
            .remove(0);
        let ours = run.behaviour.unwrap().concat().concat();
        assert!(
            ours.iter().zip(profile.concat().concat()).all(|(p, q)| (p - q).abs() < 1e-9),
            "{root:?}"
        );
    }
}

#[test]
fn the_built_in_trees_have_openspiels_sizes_and_values() {
    for (name, infosets, sequences, uniform_gap, value) in [
        ("kuhn_poker", 6, 13, 11.0 / 12.0, -1.0 / 18.0),
        ("leduc_poker", 468, 1093, 4.747_222_222, -0.085_606_424_078),
        ("liars_dice[4]", 512, 1021, 1.310_119_048, 1.0 / 16.0),
        ("goofspiel[4]", 81, 175, 17.0 / 12.0, 0.0),
        ("goofspiel[5]", 1062, 2284, 1.55, 0.0),
    ] {
        let game = StrategicGame::parse(name).unwrap();
        assert_eq!(
            (game.infosets()[1].len(), game.actions()),
            (infosets, vec![sequences - 1; 2]),
            "{name}"
        );
        assert!(
            (outplay::gap(&game, &uniform(&game)).unwrap() - uniform_gap).abs() < 1e-9,
            "{name}"
        );
        let found = Nash::new().solve(&game).unwrap();
        assert!(
            (found.value.unwrap() - value).abs() < 1e-9 && found.equilibria[0].gap < 2e-9,
            "{name}"
        );
        assert!(Nash::new().gap(1e-3).solve(&game).unwrap().equilibria[0].gap < 1e-3);
    }
}

pub(crate) fn uniform(game: &StrategicGame) -> Vec<Vec<f64>> {
    let mix = |set: &outplay::InfoSet| vec![1.0 / set.actions.len() as f64; set.actions.len()];
    game.infosets().iter().map(|sets| sets.iter().flat_map(mix).collect()).collect()
}

fn efg(nodes: &str) -> Result<StrategicGame, outplay::Error> {
    GameLoader::new()
        .read(format!("EFG 2 R \"\" {{ \"Ann\" \"Bob\" }}\n{nodes}").as_bytes(), "tree.efg")
}

#[test]
fn an_efg_file_may_round_repeat_and_pay_on_the_way() {
    let game =
        efg(r#"c "" 1 "" { "" 0.3333333333333333 "" 0.6666666666666666 "" 0 } 1 "ante" { 1, -1 }
        p "" 2 1 "guess" { "l" "r" } 0  t "" 2 "" { 3 -3 }  t "" 0
        p "" 2 1 0  t "" 0  t "" 2
        t "" 2"#);
    let found = Nash::new().solve(&game.unwrap()).unwrap();
    assert_eq!(found.equilibria[0].exact_payoffs.as_ref().unwrap(), &["2", "-2"]);
    assert_eq!(found.infosets[1][0].label, "guess");
}

#[test]
fn a_faulty_tree_is_refused_with_its_cause() {
    let forgets =
        r#"p "" 1 1 "" { "a" "b" } 0  p "" 1 2 "later" { "c" } 0 t "" 0  p "" 1 2 0 t "" 0"#;
    for (nodes, cause) in [
        (forgets, "imperfect recall: at the information set `later`"),
        (r#"c "" 1 "" { "" 1/2 "" 1/3 } 0 t "" 0 t "" 0"#, "sum to 0.83"),
        (r#"c "" 1 "" { "" 1/2 "" 1/2 } 0 t "" 0"#, "the file ends"),
        (r#"t "" 0 t "" 0"#, "the tree is complete"),
        (r#"t "" 1 "" { 1 }"#, "each of 2 players"),
        (r#"t "" 1"#, "before its description"),
        (r#"p "" 3 1 "" { "a" } 0 t "" 0"#, "a player from 1 to 2"),
        (r#"p "" 1 1 "" { } 0"#, "has no action"),
    ] {
        let error = efg(nodes).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(cause), "{error}");
    }
    assert_eq!(StrategicGame::parse("goofspiel[13]").unwrap_err().kind(), ErrorKind::Limit);
}

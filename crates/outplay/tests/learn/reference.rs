//! Replays recorded runs of the APMD authors' program through the public [`Learner`].
//!
//! That program moves its slingshot one step later than the paper does, so the replay moves it by
//! hand. The recordings are not part of this project: `.ci/steps/apmd-reference` finds them.

use std::collections::HashMap;

use outplay::{
    Algorithm, Divergence, Interval, Learner, LearnerBuilder, Regularizer, SmoothGame,
    StrategicGame, StrategySet, Update,
};
use serde::Deserialize;

use crate::distance;

#[derive(Deserialize)]
struct Reference {
    games: HashMap<String, Game>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Game {
    edges: Vec<Edge>,
    start: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
struct Edge {
    players: [usize; 2],
    matrix: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
struct Run {
    name: String,
    game: String,
    params: Params,
    checkpoints: Vec<Checkpoint>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Params {
    method: String,
    regularizer: String,
    eta: f64,
    mu: Option<f64>,
    divergence: Option<String>,
    interval: Option<u64>,
}

#[derive(Deserialize)]
struct Checkpoint {
    step: u64,
    strategies: Vec<Vec<f64>>,
    gap: f64,
    tol: f64,
}

/// Our name for one of their regularizers or divergences.
fn renamed(theirs: &str) -> String {
    let ours = match theirs {
        "l2" => "euclidean",
        "sym_kl" => "symmetric-kl",
        "chi" => "chi-squared",
        "js" => "jensen-shannon",
        same => same,
    };
    ours.replace('_', "-")
}

impl Params {
    fn builder(&self) -> LearnerBuilder {
        let regularizer = Regularizer::from_name(&renamed(&self.regularizer)).unwrap();
        let algorithm = match self.method.as_str() {
            "MD" | "FTRL" => Algorithm::Md,
            "OMD" | "OFTRL" if regularizer == Regularizer::Entropy => Algorithm::Omwu,
            "OMD" | "OFTRL" => Algorithm::Ogd,
            "APMD" | "APFTRL" | "APGA" => Algorithm::Apmd,
            "GABP" => Algorithm::Gabp,
            "AOG" => Algorithm::Aog,
            other => panic!("unknown method {other}"),
        };
        let update = if self.method.ends_with("FTRL") { Update::Ftrl } else { Update::Md };
        let builder = Learner::builder().algorithm(algorithm).regularizer(regularizer);
        let builder = builder.update(update).rate(self.eta);
        let Some((divergence, mu)) = self.divergence.as_ref().zip(self.mu) else { return builder };
        let divergence = Divergence::from_name(&renamed(divergence)).unwrap();
        builder.divergence(divergence).strength(mu).interval(Interval::Never)
    }

    /// Whether their FTRL starts from a score of 0, which is ours from the uniform strategy.
    fn forgets_the_start(&self) -> bool {
        self.method.ends_with("FTRL") && self.regularizer != "entropy"
    }

    /// Where their slingshot goes once step `t` has been taken from the strategy `before`.
    fn slingshot(&self, t: u64, before: &[f64], start: &[f64]) -> Option<Vec<f64>> {
        let period = self.interval? + u64::from(matches!(self.method.as_str(), "APGA" | "GABP"));
        let k = ((t - 1) / period) as f64;
        let pulled =
            |(p, first)| if self.method == "GABP" { (k * p + first) / (k + 1.0) } else { p };
        let pairs = before.iter().copied().zip(start.iter().copied());
        (t - 1).is_multiple_of(period).then(|| pairs.map(pulled).collect())
    }
}

/// One player as their program runs it.
struct Player<'a> {
    params: &'a Params,
    start: &'a [f64],
    learner: Learner,
}

impl<'a> Player<'a> {
    fn new(params: &'a Params, start: &'a [f64]) -> Self {
        let set = StrategySet::Simplex(start.len());
        let uniform = set.centre();
        let first = if params.forgets_the_start() { &uniform } else { start };
        let mut learner = params.builder().start(first).build(set).unwrap();
        if matches!(params.method.as_str(), "APMD" | "APFTRL") {
            learner.set_slingshot(&uniform).unwrap();
        }
        Self { params, start, learner }
    }

    fn strategy(&self) -> &[f64] {
        if self.learner.steps() == 0 { self.start } else { self.learner.strategy() }
    }

    fn step(&mut self, gradient: &[f64]) {
        let (before, mut gradient) = (self.strategy().to_vec(), gradient.to_vec());
        if self.learner.steps() == 0 && self.params.forgets_the_start() {
            // The learner sits on its slingshot, so add the pull that theirs feels at the start.
            for (g, p) in gradient.iter_mut().zip(self.start) {
                *g -= self.params.mu.unwrap_or(0.0)
                    * match self.params.divergence.as_deref() {
                        None | Some("l2") => *p,
                        Some("kl") => p.ln(),
                        Some(other) => panic!("no first step is known for {other}"),
                    };
            }
        }
        self.learner.step(&gradient).unwrap();
        if let Some(slingshot) = self.params.slingshot(self.learner.steps(), &before, self.start) {
            self.learner.set_slingshot(&slingshot).unwrap();
        }
    }
}

/// The largest error at any checkpoint of `run`, as a share of its tolerance.
fn replay(run: &Run, recorded: &Game) -> f64 {
    let edges: Vec<_> = recorded.edges.iter().map(|edge| (edge.players, &edge.matrix)).collect();
    let game = StrategicGame::polymatrix(&edges).unwrap();
    let mut players: Vec<_> = recorded.start.iter().map(|p| Player::new(&run.params, p)).collect();
    let strategies =
        |players: &[Player]| -> Vec<_> { players.iter().map(|p| p.strategy().to_vec()).collect() };
    let mut gradients = recorded.start.concat();
    let error = |checkpoint: &Checkpoint| {
        while players[0].learner.steps() < checkpoint.step {
            game.gradients(&strategies(&players).concat(), &mut gradients);
            let mut rest = gradients.as_slice();
            for player in &mut players {
                player.step(rest.split_off(..player.start.len()).unwrap());
            }
        }
        let ours = strategies(&players);
        let gap = outplay::gap(&game, &ours).unwrap();
        let apart = distance(&ours.concat(), &checkpoint.strategies.concat());
        apart.max((gap - checkpoint.gap).abs()) / checkpoint.tol
    };
    run.checkpoints.iter().map(error).max_by(f64::total_cmp).unwrap()
}

#[test]
#[ignore = "needs APMD_REFERENCE to name the recordings"]
fn the_authors_runs_replay_within_their_tolerances() {
    let text = std::fs::read_to_string(std::env::var("APMD_REFERENCE").unwrap()).unwrap();
    let Reference { games, runs } = serde_json::from_str(&text).unwrap();
    let errors: Vec<f64> = runs.iter().map(|run| replay(run, &games[&run.game])).collect();
    for (run, error) in runs.iter().zip(&errors) {
        println!("{} on {}: {error:.1e} of the tolerance", run.name, run.game);
    }
    assert!(!errors.is_empty() && errors.iter().all(|&error| error <= 1.0));
}

//! What the players of a game see: true gradients, or estimates from sampled play.

use std::ops::Range;

use fastrand::Rng;

use super::noise::add_noise;
use super::{Feedback, Settings};
use crate::game::{Tree, draw};
use crate::smooth::{Profiles, SmoothGame, tree_of};

/// How often a player who learns from sampled play chooses uniformly.
const EXPLORATION: f64 = 0.5;

/// The least weight of the newest payoff in a player's running mean.
const MEMORY: f64 = 1e-3;

pub(super) struct Observer<'a> {
    game: &'a dyn SmoothGame,
    profiles: &'a Profiles,
    tree: Option<&'a Tree>,
    places: Vec<Range<usize>>,
    is_sampled: bool,
    noise: f64,
    rng: Rng,
    /// Each player's mean payoff in sampled play, and how many plays it is of. Taking it off a payoff
    /// changes no preference, and lowers the variance.
    means: Vec<(f64, f64)>,
    /// Room for each player's plan in a tree, and for one's earnings or a pure profile.
    plans: Vec<Vec<f64>>,
    room: Vec<f64>,
}

impl<'a> Observer<'a> {
    pub(super) fn new(
        game: &'a dyn SmoothGame,
        profiles: &'a Profiles,
        settings: &Settings,
        seed: u64,
    ) -> Self {
        let (tree, places) =
            (tree_of(game), Vec::from_iter(profiles.players().map(|(_, place)| place)));
        Self {
            game,
            profiles,
            tree,
            is_sampled: settings.feedback == Feedback::Bandit,
            noise: settings.noise,
            rng: Rng::with_seed(seed),
            means: vec![(0.0, 0.0); places.len()],
            plans: places
                .iter()
                .filter(|_| tree.is_some())
                .map(|place| vec![0.0; place.len() + 1])
                .collect(),
            room: vec![0.0; profiles.dimension() + 1],
            places,
        }
    }

    /// Writes what these `players` see at `profile`. It may write the others' `gradients` too.
    #[inline]
    pub(super) fn observe(
        &mut self,
        players: Range<usize>,
        profile: &[f64],
        gradients: &mut [f64],
    ) {
        match (self.tree, self.is_sampled) {
            (None, false) => self.game.gradients(profile, gradients),
            (None, true) => self.sample_actions(players.clone(), profile, gradients),
            (Some(tree), false) => self.earnings(tree, players.clone(), profile, gradients),
            (Some(tree), true) => players
                .clone()
                .for_each(|player| self.sample_episode(tree, player, profile, gradients)),
        }
        if self.noise > 0.0 {
            let place = self.places[players.start].start..self.places[players.end - 1].end;
            add_noise(&mut gradients[place], self.noise, &mut self.rng);
        }
    }

    fn earnings(
        &mut self,
        tree: &Tree,
        players: Range<usize>,
        profile: &[f64],
        gradients: &mut [f64],
    ) {
        for (other, plan) in
            self.plans.iter_mut().enumerate().filter(|&(other, _)| players != (other..other + 1))
        {
            tree.sets[other].realise(&profile[self.places[other].clone()], plan);
        }
        for player in players {
            let earnings = &mut self.room[..=self.places[player].len()];
            tree.earnings(player, &self.plans, earnings);
            gradients[self.places[player].clone()].copy_from_slice(&earnings[1..]);
        }
    }

    /// How much more than usual `payoff` is for `player`.
    fn surprise(&mut self, player: usize, payoff: f64) -> f64 {
        let (mean, count) = &mut self.means[player];
        let surprise = if *count == 0.0 { 0.0 } else { payoff - *mean };
        *count += 1.0;
        *mean += (payoff - *mean) * MEMORY.max(1.0 / *count);
        surprise
    }

    fn sample_actions(&mut self, players: Range<usize>, profile: &[f64], gradients: &mut [f64]) {
        let pure = &mut self.room[..self.profiles.dimension()];
        pure.fill(0.0);
        for place in &self.places {
            pure[place.start + draw(profile[place.clone()].iter().copied(), &mut self.rng)] = 1.0;
        }
        self.game.gradients(pure, gradients);
        for player in players {
            let place = self.places[player].clone();
            let (action, probability) = explore(&profile[place.clone()], &mut self.rng);
            let estimate = self.surprise(player, gradients[place.start + action]) / probability;
            gradients[place.clone()].fill(0.0);
            gradients[place.start + action] = estimate;
        }
    }

    fn sample_episode(
        &mut self,
        tree: &Tree,
        player: usize,
        profile: &[f64],
        gradients: &mut [f64],
    ) {
        let mut own_probability = 1.0;
        let (sequence, payoff) = tree.episode(player, &mut self.rng, |mover, actions, rng| {
            let strategy = &profile[self.places[mover].clone()][actions];
            if mover != player {
                return draw(strategy.iter().copied(), rng);
            }
            let (action, probability) = explore(strategy, rng);
            own_probability *= probability;
            action
        });
        let estimate = self.surprise(player, payoff) / own_probability;
        let gradient = &mut gradients[self.places[player].clone()];
        gradient.fill(0.0);
        if let Some(action) = sequence.checked_sub(1) {
            gradient[action] = estimate;
        }
    }
}

/// An action of a player who has this `strategy` and explores, and its probability.
fn explore(strategy: &[f64], rng: &mut Rng) -> (usize, f64) {
    let probability = |p: &f64| (1.0 - EXPLORATION) * p + EXPLORATION / strategy.len() as f64;
    let action = draw(strategy.iter().map(probability), rng);
    (action, probability(&strategy[action]))
}

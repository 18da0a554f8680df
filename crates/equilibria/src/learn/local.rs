//! Learners that visit a player's information sets from the last to the first.
//!
//! Each makes a local step there, and adds the value of that information set to the action that leads to
//! it. A simplex is the case of one information set.

use serde::{Deserialize, Serialize};

use super::gain::Gain;
use super::learner::{RUNAWAY, admit};
use super::{Algorithm, Diverged, Interval, Regularizer, Schedule, Settings};
use crate::Error;
use crate::smooth::{Choice, Profiles, StrategySet, Treeplex, normalise};

/// One player's state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Local {
    pub(super) settings: Settings,
    set: Treeplex,
    pub(super) steps: u64,
    pub(super) strategy: Vec<f64>,
    /// The regrets, or else the point from which the next mirror step is taken.
    state: Vec<f64>,
    pub(super) slingshot: Vec<f64>,
    /// How much of the slingshot's interval has passed.
    age: f64,
    /// What the rate has been multiplied by, and the strength divided by.
    gain: Gain,
    /// The sum of the squared lengths of the steps in this interval.
    path: f64,
    /// Room for the value of each sequence.
    #[serde(skip)]
    values: Vec<f64>,
}

impl Local {
    pub(super) fn new(
        settings: &Settings,
        profiles: &Profiles,
        start: &[f64],
    ) -> Result<Self, Error> {
        let (set, _) = profiles.players().next().expect("it is one player's");
        settings.check_set(set)?;
        let set = match set {
            StrategySet::Tree(tree) => tree.clone(),
            other => Treeplex::simplex(other.dimension()),
        };
        let strategy = admit("the start", start, profiles, settings.regularizer)?.strategy;
        let zeros = vec![0.0; strategy.len()];
        Ok(Self {
            settings: settings.clone(),
            set,
            steps: 0,
            state: if settings.algorithm.has_rate() { strategy.clone() } else { zeros },
            slingshot: strategy.clone(),
            strategy,
            age: 0.0,
            gain: Gain::default(),
            path: 0.0,
            values: Vec::new(),
        })
    }

    pub(super) fn set_slingshot(&mut self, strategy: &[f64]) -> Result<(), Error> {
        let profiles =
            Profiles::new(vec![StrategySet::Tree(self.set.clone())]).map_err(Error::input)?;
        self.slingshot =
            admit("the slingshot", strategy, &profiles, self.settings.regularizer)?.strategy;
        Ok(())
    }

    pub(super) fn step(&mut self, gradient: &[f64]) -> Result<(), Diverged> {
        let (algorithm, pace) = (self.settings.algorithm, self.settings.pace(self.steps));
        let rate = pace * self.gain.factor * self.settings.rate;
        let most = if algorithm.has_rate() { RUNAWAY / rate } else { f64::MAX / RUNAWAY.sqrt() };
        if !gradient.iter().fold(true, |are_small, g| are_small & (g.abs() < most)) {
            return Err(Diverged);
        }
        self.steps += 1;
        match algorithm {
            Algorithm::Fictitious => self.fictitious(gradient),
            _ if algorithm.matches_regrets() => self.match_regrets(gradient),
            _ => {
                self.descend(gradient, rate);
                self.path += squared_distance(&self.strategy, &self.state);
                self.state.copy_from_slice(&self.strategy);
                if algorithm.is_optimistic() {
                    self.descend(gradient, rate);
                }
            }
        }
        self.age_slingshot(pace);
        Ok(())
    }

    fn load(&mut self, gradient: &[f64]) {
        self.values.clear();
        self.values.push(0.0);
        self.values.extend_from_slice(gradient);
    }

    /// Moves the plan 1/(t + 1) of the way to a best response.
    fn fictitious(&mut self, gradient: &[f64]) {
        let (mut plan, reply) =
            (self.set.plan(&self.strategy), self.set.plan(&self.set.best_response(gradient)));
        plan.iter_mut()
            .zip(reply)
            .for_each(|(weight, reply)| *weight = *weight * self.steps as f64 + reply);
        self.strategy = self.set.behaviour(&plan);
    }

    fn match_regrets(&mut self, gradient: &[f64]) {
        self.load(gradient);
        let strength = self.settings.strength.unwrap_or(0.0);
        match self.settings.algorithm {
            Algorithm::PcfrPlus => self.each_regret(0.0, |sum, new| ((sum + new).max(0.0), new)),
            Algorithm::Dcfr => {
                let power = (self.steps as f64).powf(1.5);
                let kept = power / (power + 1.0);
                self.each_regret(0.0, |sum, new| {
                    ((sum + new) * if sum + new > 0.0 { kept } else { 0.5 }, 0.0)
                });
            }
            _ => self.each_regret(strength, |sum, new| ((sum + new).max(0.0), 0.0)),
        }
    }

    /// Has `add` turn each sum of regrets and the new regret into the next sum, and a prediction.
    #[inline(always)]
    fn each_regret(&mut self, strength: f64, add: impl Fn(f64, f64) -> (f64, f64)) {
        for choice in self.set.choices.iter().rev() {
            let strategy = &mut self.strategy[choice.actions()];
            let (regrets, slingshot) =
                (&mut self.state[choice.actions()], &self.slingshot[choice.actions()]);
            let (values, pull) = (&mut self.values[choice.sequences()], strength * choice.reach);
            let mut value = 0.0;
            for ((q, p), s) in values.iter_mut().zip(&*strategy).zip(slingshot) {
                *q += pull * (s - p);
                value += *q * p;
            }
            for ((q, p), regret) in values.iter().zip(&mut *strategy).zip(regrets) {
                let (sum, prediction) = add(*regret, q - value);
                (*regret, *p) = (sum, (sum + prediction).max(0.0));
            }
            normalise(strategy);
            self.values[choice.parent as usize] += value;
        }
    }

    /// The dilated step from the state to the strategy. At each information set it maximises
    /// ⟨q, p⟩ − w (μ D(p, slingshot) + D(p, state) / η), where w is the reach by chance.
    fn descend(&mut self, gradient: &[f64], rate: f64) {
        self.load(gradient);
        let pull = rate * self.settings.strength.unwrap_or(0.0) / self.gain.factor;
        for choice in self.set.choices.iter().rev() {
            let Choice { chance, parent, .. } = *choice;
            let step = Step {
                push: rate / chance.max(1e-150),
                pull,
                values: &self.values[choice.sequences()],
                from: &self.state[choice.actions()],
                slingshot: &self.slingshot[choice.actions()],
            };
            let to = &mut self.strategy[choice.actions()];
            let value = if self.settings.regularizer == Regularizer::Entropy {
                step.entropic(to)
            } else {
                step.euclidean(to)
            };
            self.values[parent as usize] += value;
        }
    }

    /// Moves the slingshot to the new strategy, and adapts the rate, if this step ended an interval.
    fn age_slingshot(&mut self, pace: f64) {
        let Some(Interval::Every(interval)) = self.settings.interval else { return };
        self.age += if self.settings.interval_grows { pace } else { 1.0 };
        if self.age >= interval as f64 {
            self.age = 0.0;
            if self.settings.schedule == Schedule::Adaptive {
                self.gain.adapt(
                    squared_distance(&self.strategy, &self.slingshot) / interval as f64,
                    self.path,
                );
            }
            self.slingshot.copy_from_slice(&self.strategy);
            self.path = 0.0;
        }
    }
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(p, q)| (p - q).powi(2)).sum()
}

/// The step at one information set. Each way gives the value that it reaches.
struct Step<'a> {
    /// η / w, and η μ.
    push: f64,
    pull: f64,
    values: &'a [f64],
    from: &'a [f64],
    slingshot: &'a [f64],
}

impl Step<'_> {
    #[inline(always)]
    fn actions(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        self.values.iter().zip(self.from).zip(self.slingshot).map(|((&q, &p), &s)| (q, p, s))
    }

    #[inline(always)]
    fn euclidean(&self, to: &mut [f64]) -> f64 {
        let (share, top) =
            (1.0 / (1.0 + self.pull), self.values.iter().copied().fold(f64::MIN, f64::max));
        let (mut total, mut support) = (0.0, to.len() as f64);
        for (z, (q, p, s)) in to.iter_mut().zip(self.actions()) {
            *z = share * (p + self.push * (q - top) + self.pull * s);
            total += *z;
        }
        // The level of the projection rises, and the support shrinks, until that stays the same.
        let level = loop {
            let level = (total - 1.0) / support;
            let above = |(total, size): (f64, f64), &z: &f64| {
                if z > level { (total + z, size + 1.0) } else { (total, size) }
            };
            let smaller = to.iter().fold((0.0, 0.0), above);
            if smaller.1 >= support {
                break level;
            }
            (total, support) = smaller;
        };
        let (mut earned, mut cost) = (0.0, 0.0);
        for (z, (q, p, s)) in to.iter_mut().zip(self.actions()) {
            *z = (*z - level).max(0.0);
            earned += q * *z;
            cost += (*z - p).powi(2) + self.pull * (*z - s).powi(2);
        }
        earned - cost / (2.0 * self.push)
    }

    #[inline(always)]
    fn entropic(&self, to: &mut [f64]) -> f64 {
        /// No probability falls below this, so that each can come back.
        const LEAST: f64 = 1e-20;
        let (share, top) =
            (1.0 / (1.0 + self.pull), self.values.iter().copied().fold(f64::MIN, f64::max));
        for (z, (q, p, s)) in to.iter_mut().zip(self.actions()) {
            *z = (share * (p.ln() + self.push * (q - top) + self.pull * s.ln())).exp();
        }
        let total: f64 = to.iter().sum();
        to.iter_mut().for_each(|z| *z = (*z / total).max(LEAST));
        top + total.ln() / (share * self.push)
    }
}

//! Learners side by side: every combination of settings in every trial, shared among threads.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use outplay_base::{Budget, Error, MILLION};

use super::noise::Draw;
use super::trial::{Trial, checkpoints};
use super::{Findings, Grid, LearningRun, Paths, Play, Request, Settings};
use crate::game::Named;
use crate::smooth::{Profiles, Scale, SmoothGame, Survey, step_cost, tree_of};
use crate::threads::Threads;

/// What to run.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// The learners.
    pub grid: Grid,
    /// Steps in each trial.
    pub steps: u64,
    /// How many times each learner is run.
    pub trials: u64,
    /// The seed of the starts, the noise, and the games of later trials.
    pub seed: u64,
    /// Where play starts. Without it a drawn game and a tree start at the centre, and any other at random.
    pub start: Option<Start>,
    /// Whether to record [`Paths`].
    pub paths: bool,
}

/// The first profile of every trial.
#[derive(Clone, Debug)]
pub enum Start {
    /// Uniform strategies, and the middles of boxes.
    Centre,
    /// Each player's strategy.
    At(Vec<Vec<f64>>),
}

impl Default for Experiment {
    fn default() -> Self {
        Self {
            grid: Grid::default(),
            steps: 100_000,
            trials: 1,
            seed: 0,
            start: None,
            paths: false,
        }
    }
}

/// The steps between two looks at the limits, in a game whose gradients a user computes.
const USER_BURST: u64 = 16;

/// An experiment with all that its trials share.
struct Plan<'a> {
    experiment: &'a Experiment,
    game: &'a dyn SmoothGame,
    family: Option<Named>,
    profiles: Profiles,
    start: Option<Vec<f64>>,
    checkpoints: Vec<u64>,
    budget: &'a Budget,
}

impl Experiment {
    /// Runs it on `game`. If that is of a random `family`, each later trial draws another.
    pub fn run(
        &self,
        game: &dyn SmoothGame,
        family: Option<Named>,
        budget: &Budget,
    ) -> Result<Findings, Error> {
        let requests = self.grid.requests()?;
        let plan = self.plan(game, family, budget)?;
        let _memory = budget.reserve("the trials", plan.bytes(requests.len()))?;
        let survey = Survey::of(game, &plan.profiles, budget)?;
        let (learners, skipped) = plan.sound(&requests, &survey.scale()?)?;
        let trials = plan.play_all(&learners, &survey)?;
        let trials = || trials.chunks(self.trials as usize);
        let run = |((request, settings), trials): ((Request, Settings), &[Trial])| {
            let label = self.grid.label(&request);
            LearningRun::new(label, settings, trials, (game, &plan.profiles), &plan.checkpoints)
        };
        Ok(Findings {
            runs: learners.into_iter().zip(trials()).map(run).collect(),
            paths: trials().map(|trials| trials[0].paths.clone()).collect(),
            skipped,
            monotone: survey.monotone_in_units,
        })
    }

    fn plan<'a>(
        &'a self,
        game: &'a dyn SmoothGame,
        family: Option<Named>,
        budget: &'a Budget,
    ) -> Result<Plan<'a>, Error> {
        if self.steps == 0 || self.trials == 0 {
            return Err(Error::input("a run needs at least one step and one trial"));
        }
        let profiles = Profiles::of(game).map_err(Error::input)?;
        if self.paths && Paths::new(&profiles).players.is_empty() {
            return Err(Error::input("paths are drawn on a triangle, and no player has 3 actions"));
        }
        let start = match &self.start {
            Some(Start::At(strategies)) => profiles.admit(strategies).map(Some),
            None if tree_of(game).is_none() => Ok(None),
            _ => Ok(Some(profiles.build(|set, _| set.centre()))),
        };
        Ok(Plan {
            experiment: self,
            game,
            family: family.filter(|family| family.is_random()),
            start: start.map_err(|fault| Error::input(format!("in the start, {fault}")))?,
            profiles,
            checkpoints: checkpoints(self.steps),
            budget,
        })
    }
}

/// A request, and its settings in the first trial.
type Entrant = (Request, Settings);

impl Plan<'_> {
    /// About how much memory the results, the learners and the games drawn again need.
    fn bytes(&self, runs: usize) -> u64 {
        let (players, size) =
            (self.profiles.players().len() as f64, self.profiles.dimension() as f64);
        let jobs = runs as f64 * self.experiment.trials as f64;
        let result = 200.0 + 8.0 * (self.checkpoints.len() as f64 + size);
        let paths = if self.experiment.paths { 1e5 * players } else { 0.0 };
        let redraws = self.family.is_some() && self.experiment.trials > 1;
        let game = if redraws { 4.0 * size * size * (1.0 - 1.0 / players) } else { 0.0 };
        let at_work = jobs.min(self.budget.threads() as f64) * (game + 1e3 * players + 1e2 * size);
        (jobs * result + runs as f64 * paths + at_work) as u64
    }

    /// The requests that can run, and why the others cannot. It fails if none can.
    fn sound(
        &self,
        requests: &[Request],
        scale: &Scale,
    ) -> Result<(Vec<Entrant>, Vec<String>), Error> {
        let (mut sound, mut refusals, start) = (Vec::new(), Vec::new(), self.start(0));
        for request in requests {
            let tried = request.settle(scale).and_then(|settings| {
                Play::new(self.game, &self.profiles, &settings, &start, 0).map(|_| settings)
            });
            match tried {
                Ok(settings) => sound.push((*request, settings)),
                Err(refusal) if refusals.contains(&refusal) => {}
                Err(refusal) => refusals.push(refusal),
            }
        }
        if sound.is_empty() {
            return Err(refusals.swap_remove(0));
        }
        Ok((sound, refusals.into_iter().map(|refusal| refusal.message().to_owned()).collect()))
    }

    fn start(&self, trial: u64) -> Vec<f64> {
        let rng = &mut Rng::with_seed(Draw::Start.seed(self.experiment.seed, trial));
        match (&self.start, self.family) {
            (Some(start), _) => start.clone(),
            (None, Some(_)) => self.profiles.build(|set, _| set.centre()),
            (None, None) => self.profiles.build(|set, _| set.sample(rng)),
        }
    }

    /// Every trial of the first learner, then of the second, and so on.
    fn play_all(&self, learners: &[Entrant], survey: &Survey) -> Result<Vec<Trial>, Error> {
        let trials = self.experiment.trials as usize;
        let jobs = learners.len() * trials;
        let total = self.experiment.steps.saturating_mul(jobs as u64);
        let (done, failure) = (AtomicU64::new(0), OnceLock::new());
        // Work that is on course to end within the run's allowance is not held to its patience.
        let cost = step_cost(self.game, &self.profiles);
        let threads = self.budget.threads().min(jobs) as u64;
        let is_on_course = total.saturating_mul(cost) / threads <= self.budget.left().total;
        let charge = if is_on_course { 0 } else { cost };
        let count = |steps: u64| {
            let done = done.fetch_add(steps, Relaxed) + steps;
            if failure.get().is_some() {
                return Err(Error::cancelled());
            }
            self.budget.count(steps * charge);
            self.budget.report("steps", done, Some(total))
        };
        let finished = Threads::new(threads as usize).map(0..jobs, |job| {
            let play = || self.play(&learners[job / trials], survey, (job % trials) as u64, count);
            failure.get().is_none().then(play)?.map_err(|stop| failure.set(stop)).ok()
        });
        failure.into_inner().map_or_else(|| Ok(finished.into_iter().flatten().collect()), Err)
    }

    fn play(
        &self,
        (request, settings): &Entrant,
        survey: &Survey,
        trial: u64,
        count: impl Fn(u64) -> Result<(), Error>,
    ) -> Result<Trial, Error> {
        let seed = |draw: Draw| draw.seed(self.experiment.seed, trial);
        let (drawn, own_survey);
        let (game, survey, settings): (&dyn SmoothGame, _, _) =
            match self.family.filter(|_| trial > 0) {
                Some(family) => {
                    drawn = family.build(seed(Draw::Game), self.budget)?.payoffs;
                    own_survey = Survey::of(&drawn, &self.profiles, self.budget)?;
                    (&drawn, &own_survey, &request.settle(&own_survey.scale()?)?)
                }
                None => (self.game, survey, settings),
            };
        let mut play =
            Play::new(game, &self.profiles, settings, &self.start(trial), seed(Draw::Noise))?
                .adapting(survey);
        if !play.gap().is_finite() {
            return Err(Error::input("the game's gradients at the start are not finite"));
        }
        let records = self.experiment.paths && trial == 0;
        let paths = if records { Paths::new(&self.profiles) } else { Paths::default() };
        // A game of the user's own may be slow beyond anything that its size tells.
        let burst =
            game.stored_payoffs().map_or(USER_BURST, |_| MILLION / step_cost(game, &self.profiles));
        Trial::run(play, &self.checkpoints, paths, burst.max(1), count)
    }
}

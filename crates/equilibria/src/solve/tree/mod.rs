//! Nash equilibria of game trees: the choice of a method.

mod assess;
mod interior;
mod learning;

use dashu_ratio::RBig;
use outplay_base::{BILLION, Budget, Cause, Error, Setting, Steps};

pub(super) use self::assess::assess;
use self::assess::behaviour;
use self::interior::Program;
pub(super) use self::interior::constraints;
use self::learning::Learners;
use super::assess::{Amount, confirmed, exactly};
use super::{Equilibria, LISTABLE, Profile, exact};
use crate::game::{Payoffs, PureStrategies, Tree};

/// The gap that is promised, as a share of the payoffs' range.
const TOLERANCE: f64 = 1e-9;

/// A tree of two players with at most so many sequences is solved in fractions, if that takes at most so
/// many steps.
const FEW_SEQUENCES: usize = 250;
const EXACT_STEPS: Steps = 2 * BILLION;

/// Where nothing else has served, fractions are tried for so many sequences.
const MOST_SEQUENCES: usize = 3000;

/// The most pure profiles of a tree of more players that is solved as a table.
const MOST_PROFILES: usize = 16_000;

/// The steps of learning that a general-sum tree gets first, and those that a constant-sum one often needs.
const GENERAL_STEPS: u64 = 20_000;
const LEARNING_STEPS: u64 = 5000;

/// What a step of learning costs for each payoff.
const LEAF_STEPS: u64 = 3;

/// An action that is less likely than this may be a remnant of the method.
const RARE: f64 = 1e-6;

/// Equilibria of `tree`, which is the `payoffs`.
pub(super) fn solve(
    payoffs: &Payoffs,
    tree: &Tree,
    all: bool,
    gap: Option<f64>,
    budget: &Budget,
) -> Result<Equilibria, Error> {
    let mut found = match all {
        true => {
            let too_large = || {
                Error::new(
                    Cause::TooLarge,
                    "this tree has too many pure strategies to list all its equilibria",
                )
                .advise("leave out {} to get one", &[Setting::All])
            };
            as_table(
                payoffs,
                tree,
                &PureStrategies::of(tree, LISTABLE).ok_or_else(too_large)?,
                true,
                budget,
            )?
        }
        false => {
            let target = gap.unwrap_or(TOLERANCE * tree.range);
            Problem { payoffs, tree, target, budget }.solve()?
        }
    };
    found.value = tree.is_constant_sum().then(|| found.equilibria[0].payoffs[0]);
    found.infosets = tree.infosets().to_vec();
    Ok(found)
}

/// The search for one equilibrium of a tree, whose gap is at most `target`.
struct Problem<'a> {
    payoffs: &'a Payoffs,
    tree: &'a Tree,
    target: f64,
    budget: &'a Budget,
}

impl Problem<'_> {
    /// Tries the methods for small trees, and then those for trees of any size.
    fn solve(&self) -> Result<Equilibria, Error> {
        let budget = self.budget;
        if self.suits_lemke(FEW_SEQUENCES)
            && let Some(found) = budget.capped(EXACT_STEPS, || self.by_lemke())?.done()
        {
            return Ok(found);
        }
        if let Some(found) = self.by_strategic_form()? {
            return Ok(found);
        }
        let mut learners = Learners::new(self.payoffs, self.tree, self.target, budget)?;
        match budget.attempt(budget.utmost(), || self.of_any_size(&mut learners))?.into_result() {
            Ok(found) => Ok(found.expect("only a limit ends so many steps")),
            Err(limit) if learners.best_gap.is_infinite() => Err(limit),
            Err(limit) => Err(limit
                .reworded(|why| {
                    format!("{why}; the least gap so far was {:.1e}", learners.best_gap)
                })
                .advise(
                    "allow a larger {}, or say how long to try with {}",
                    &[Setting::Gap, Setting::Timeout],
                )),
        }
    }

    /// Tries the method that suits the tree best, and then one that goes on until a limit.
    fn of_any_size(&self, learners: &mut Learners<'_>) -> Result<Option<Equilibria>, Error> {
        let first = match self.tree.is_constant_sum() {
            true => self.by_linear_program(learners)?,
            false => self.by_learning(learners, GENERAL_STEPS)?,
        };
        match first {
            None if self.suits_lemke(MOST_SEQUENCES) => self.by_lemke().map(Some),
            None => self.by_learning(learners, u64::MAX),
            found => Ok(found),
        }
    }

    /// Whether the tree has two players, exact payoffs and at most `most_sequences`.
    fn suits_lemke(&self, most_sequences: usize) -> bool {
        let sequences: usize = self.payoffs.actions().iter().sum();
        self.tree.sets.len() == 2 && self.tree.is_exact && sequences <= most_sequences
    }

    fn by_lemke(&self) -> Result<Equilibria, Error> {
        let plans = self.tree.sets.iter().zip(exact::sequence_form(self.tree, self.budget)?);
        let profile = Vec::from_iter(plans.map(|(set, plan)| behaviour(set, &plan)));
        let method = "Lemke's algorithm on the sequence form, in exact arithmetic";
        Ok(Equilibria::some(method, vec![exactly(self.payoffs, &profile).profile]))
    }

    /// Solves a tree of more than two players as a table, if it has few pure profiles.
    fn by_strategic_form(&self) -> Result<Option<Equilibria>, Error> {
        let Self { payoffs, tree, target, budget } = *self;
        if tree.sets.len() <= 2 {
            return Ok(None);
        }
        let Some(pure) = PureStrategies::of(tree, MOST_PROFILES) else { return Ok(None) };
        let found =
            budget.attempt(budget.usual(), || as_table(payoffs, tree, &pure, false, budget))?;
        Ok(found.done().filter(|found| found.equilibria[0].gap <= target))
    }

    /// Solves a constant-sum tree by an interior-point method, unless learning is quicker.
    fn by_linear_program(&self, learners: &mut Learners<'_>) -> Result<Option<Equilibria>, Error> {
        let Self { payoffs, tree, target, budget } = *self;
        let program = budget.capped(budget.utmost().total, || Program::of(tree, budget))?;
        let Some(program) = program.done() else { return Ok(None) };
        // Learning goes first where the factor is so dense that it would be done many times over.
        let steps = program.steps() / (payoffs.entries() as u64 * LEAF_STEPS);
        if steps >= LEARNING_STEPS
            && let Some(found) = self.by_learning(learners, steps)?
        {
            return Ok(Some(found));
        }
        for is_careful in [false, true] {
            let solve = || program.solve(target, is_careful, budget);
            if let Some(strategies) = budget.capped(10 * program.steps() + BILLION, solve)?.done() {
                let found =
                    self.pruned("an interior-point method on the sequence form", strategies);
                if found.equilibria[0].gap <= target {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn by_learning(
        &self,
        learners: &mut Learners<'_>,
        steps: u64,
    ) -> Result<Option<Equilibria>, Error> {
        Ok(learners.run(steps)?.map(|(method, strategies)| self.pruned(method, strategies)))
    }

    /// The answer of a `method`, without the actions that it has all but dropped if the gap allows it.
    fn pruned(&self, method: &str, strategies: Vec<Vec<f64>>) -> Equilibria {
        let Self { payoffs, tree, target, .. } = *self;
        let rounded =
            tree.sets.iter().zip(&strategies).map(|(set, own)| set.without_rare(own, RARE));
        let rounded = Some(confirmed(payoffs, rounded.collect()))
            .filter(|profile| profile.gap <= target.min(TOLERANCE * tree.range / 100.0));
        Equilibria::some(method, vec![rounded.unwrap_or_else(|| confirmed(payoffs, strategies))])
    }
}

/// The equilibria of the reduced strategic form, as behaviour strategies.
fn as_table(
    payoffs: &Payoffs,
    tree: &Tree,
    pure: &PureStrategies,
    all: bool,
    budget: &Budget,
) -> Result<Equilibria, Error> {
    let mut found = super::solve(&pure.payoffs(tree, budget)?, all, budget)?;
    let converted = |mixed: &Profile| match &mixed.exact {
        Some(texts) => {
            let fraction =
                |text: &String| text.parse::<RBig>().expect("it was written as a fraction");
            let mixes = Vec::from_iter(texts.iter().map(|mix| mix.iter().map(fraction).collect()));
            exactly(payoffs, &behaviours(tree, pure, &mixes)).profile
        }
        None => confirmed(payoffs, behaviours(tree, pure, &mixed.strategies)),
    };
    found.equilibria.truncate(if all { usize::MAX } else { 1 });
    found.equilibria = found.equilibria.iter().map(converted).collect();
    found.method += ", on the reduced strategic form";
    Ok(found)
}

/// The behaviour strategies that play as these `mixes` of the `pure` strategies do, by Kuhn's theorem.
fn behaviours<T: Amount>(tree: &Tree, pure: &PureStrategies, mixes: &[Vec<T>]) -> Vec<Vec<T>> {
    let players = tree.sets.iter().zip(&pure.0).zip(mixes);
    Vec::from_iter(players.map(|((set, plans), mix)| {
        let weight = |sequence: usize| {
            let playing = plans.iter().zip(mix).filter(|(plan, _)| plan[sequence]);
            playing.fold(T::from(0), |sum, (_, p)| sum + p.clone())
        };
        behaviour(set, &Vec::from_iter((0..=set.dimension()).map(weight)))
    }))
}

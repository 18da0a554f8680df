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
        false => one(payoffs, tree, gap.unwrap_or(TOLERANCE * tree.range), budget)?,
    };
    found.value = tree.is_constant_sum().then(|| found.equilibria[0].payoffs[0]);
    found.infosets = tree.infosets().to_vec();
    Ok(found)
}

/// One equilibrium, whose gap is at most `target`.
fn one(payoffs: &Payoffs, tree: &Tree, target: f64, budget: &Budget) -> Result<Equilibria, Error> {
    let sequences: usize = payoffs.actions().iter().sum();
    let has_fractions = |most: usize| tree.sets.len() == 2 && tree.is_exact && sequences <= most;
    let in_fractions = || {
        let plans = exact::sequence_form(tree, budget)?;
        let profile =
            Vec::from_iter(tree.sets.iter().zip(plans).map(|(set, plan)| behaviour(set, &plan)));
        let method = "Lemke's algorithm on the sequence form, in exact arithmetic";
        Ok(Equilibria::some(method, vec![exactly(payoffs, &profile).profile]))
    };
    if has_fractions(FEW_SEQUENCES)
        && let Some(found) = budget.capped(EXACT_STEPS, in_fractions)?.done()
    {
        return Ok(found);
    }
    if tree.sets.len() > 2
        && let Some(pure) = PureStrategies::of(tree, MOST_PROFILES)
        && let Some(found) =
            budget.attempt(budget.usual(), || as_table(payoffs, tree, &pure, false, budget))?.done()
        && found.equilibria[0].gap <= target
    {
        return Ok(found);
    }
    // Actions that a method has all but dropped are left out, if the gap allows it.
    let found = |method: &str, strategies: Vec<Vec<f64>>| {
        let rounded =
            tree.sets.iter().zip(&strategies).map(|(set, own)| set.without_rare(own, RARE));
        let rounded = Some(confirmed(payoffs, rounded.collect()))
            .filter(|profile| profile.gap <= target.min(TOLERANCE * tree.range / 100.0));
        Equilibria::some(method, vec![rounded.unwrap_or_else(|| confirmed(payoffs, strategies))])
    };
    let mut search = learning::Search::new(payoffs, tree, target, budget)?;
    let mut learn =
        |steps: u64| Ok(search.run(steps)?.map(|(method, strategies)| found(method, strategies)));
    let step_cost = payoffs.entries() as u64 * LEAF_STEPS;
    let methods = || {
        if !tree.is_constant_sum()
            && let Some(found) = learn(GENERAL_STEPS)?
        {
            return Ok(Some(found));
        }
        let program = tree
            .is_constant_sum()
            .then(|| budget.capped(budget.utmost().total, || Program::of(tree, budget)));
        if let Some(program) = program.transpose()?.and_then(|tried| tried.done()) {
            // Learning goes first where the factor is so dense that it would be done many times over.
            let steps = program.steps() / step_cost;
            if steps >= LEARNING_STEPS
                && let Some(found) = learn(steps)?
            {
                return Ok(Some(found));
            }
            for is_careful in [false, true] {
                let solved = budget
                    .capped(10 * program.steps() + BILLION, || {
                        program.solve(target, is_careful, budget)
                    })?
                    .done();
                let solved = solved.map(|strategies| {
                    found("an interior-point method on the sequence form", strategies)
                });
                if solved.as_ref().is_some_and(|solved| solved.equilibria[0].gap <= target) {
                    return Ok(solved);
                }
            }
        }
        if has_fractions(MOST_SEQUENCES) { in_fractions().map(Some) } else { learn(u64::MAX) }
    };
    match budget.attempt(budget.utmost(), methods)?.into_result() {
        Ok(found) => Ok(found.expect("only a limit ends so many steps")),
        Err(limit) if search.best_gap.is_infinite() => Err(limit),
        Err(limit) => Err(limit
            .reworded(|why| format!("{why}; the least gap so far was {:.1e}", search.best_gap))
            .advise(
                "allow a larger {}, or say how long to try with {}",
                &[Setting::Gap, Setting::Timeout],
            )),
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

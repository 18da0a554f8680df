//! Solving the games that expressions ask about, as in `outcome(G)`.
//!
//! A search may be under way when it asks, and its tables are then in use. So each depth of asking
//! has a game of its own over the same rules.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock};

use outplay_base::{Budget, lock};
use outplay_notation::{MAX_NESTING, Node, Oracle, Rules};
use outplay_search::{
    Basis, Convention, Error, Outcome, Solution, SolvedRuleset, Solver, Sum, Values,
};
use outplay_values::{Nus, Value};

use crate::Setup;
use crate::ruleset::{Typed, sum_of};

/// Solves sums by whichever method suits them.
pub trait Judge: Send {
    /// The solution of `sum`, with no moves. Unless it `needs_values`, they may be left out.
    fn judge(&mut self, sum: &Sum, needs_values: bool) -> Result<Solution, Error>;
}

/// Makes a judge for a convention.
pub type NewJudge = fn(Convention, &Budget) -> Box<dyn Judge>;

/// The exact searches alone.
impl Judge for Solver {
    fn judge(&mut self, sum: &Sum, needs_values: bool) -> Result<Solution, Error> {
        self.query.outcome_only = !needs_values;
        self.solve(sum)
    }
}

/// What solves the games of one depth of asking.
struct Level {
    game: Arc<SolvedRuleset<Typed>>,
    /// Outcomes are those of the run's convention, and values those of normal play.
    outcomes: Box<dyn Judge>,
    nimbers: Box<dyn Judge>,
    forms: Solver,
}

pub(crate) struct Judges {
    pub(crate) rules: OnceLock<Arc<Rules>>,
    setup: Setup,
    /// A level is taken out while it works.
    levels: Mutex<Vec<Option<Level>>>,
    depth: AtomicUsize,
    /// Whether the outermost question has led to one that is too deep.
    is_too_deep: AtomicBool,
    /// The conjectures that its answers rest on.
    pub(crate) conjectures: Mutex<Basis>,
}

impl Judges {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (rules, levels, depth, is_too_deep) = Default::default();
        Self {
            rules,
            setup: setup.clone(),
            levels,
            depth,
            is_too_deep,
            conjectures: Mutex::new(Basis::Sum(Vec::new())),
        }
    }

    fn level(&self) -> Level {
        let Setup { methods, convention, judge, ref budget, .. } = self.setup;
        let rules = self.rules.get().expect("the rules are there before they ask");
        Level {
            game: Typed::game(rules, methods, budget, None),
            outcomes: judge(convention, budget),
            nimbers: judge(Convention::Normal, budget),
            forms: Solver::new(Convention::Normal, budget),
        }
    }

    /// What `question` makes of the sum of `parts`, on the next level.
    fn ask<T>(
        &self,
        parts: &[Node],
        question: impl FnOnce(&mut Level, &Sum) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let depth = self.depth.load(Relaxed);
        // Compiled code leaves each failure to the interpreter, which would go all the way down again.
        let is_too_deep = depth == MAX_NESTING || depth > 0 && self.is_too_deep.load(Relaxed);
        self.is_too_deep.store(is_too_deep, Relaxed);
        if is_too_deep {
            return Err(Error::input(format!(
                "games ask about other games more than {MAX_NESTING} deep"
            ))
            .with_help("check that no game's moves depend on its own outcome or value"));
        }
        let kept = lock(&self.levels).get_mut(depth).and_then(Option::take);
        let mut level = kept.unwrap_or_else(|| self.level());
        let sum = sum_of(&level.game, parts);
        self.depth.store(depth + 1, Relaxed);
        let answer = question(&mut level, &sum);
        self.depth.store(depth, Relaxed);
        let mut levels = lock(&self.levels);
        let length = levels.len().max(depth + 1);
        levels.resize_with(length, || None);
        levels[depth] = Some(level);
        answer
    }

    fn noted(&self, solution: Solution) -> Solution {
        let mut conjectures = lock(&self.conjectures);
        solution
            .basis
            .parts()
            .iter()
            .filter(|part| !part.is_proved())
            .for_each(|part| conjectures.add(part));
        solution
    }

    /// The Grundy value of an impartial `sum` with no endings, if that is finite.
    fn impartial(&self, level: &mut Level, sum: &Sum) -> Result<Option<u64>, Error> {
        let solution = self.noted(level.nimbers.judge(sum, true)?);
        Ok(if let Values::Impartial { sum, .. } = solution.values { sum } else { None })
    }
}

impl Oracle for Judges {
    fn outcome(&self, parts: &[Node]) -> Result<Outcome, Error> {
        self.ask(parts, |level, sum| Ok(self.noted(level.outcomes.judge(sum, false)?).outcome()))
    }

    fn value(&self, parts: &[Node]) -> Result<Option<Value>, Error> {
        self.ask(parts, |level, sum| {
            if sum.is_partizan() || sum.check_endings()? || sum.has_scores() {
                return level.forms.value(sum);
            }
            let grundy = self.impartial(level, sum)?;
            let has_end = !sum.parts().any(|(_, part)| part.reaches_cycle());
            Ok(grundy.filter(|_| has_end).map(|grundy| Nus::nimber(grundy).into()))
        })
    }

    fn grundy(&self, parts: &[Node]) -> Result<Option<u64>, Error> {
        self.ask(parts, |level, sum| {
            match sum.is_partizan() || sum.check_endings()? || sum.has_scores() {
                true => {
                    Ok(level.forms.value(sum)?.and_then(|value| value.as_literal()?.to_nimber()))
                }
                false => self.impartial(level, sum),
            }
        })
    }
}

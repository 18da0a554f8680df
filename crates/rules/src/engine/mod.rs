//! Solving a position of a user's rule faster than the interpreter does.

mod cost;
mod dense;
mod heaps;
mod keys;
mod search;
mod sweep;

use std::sync::{Mutex, MutexGuard};

use outplay_base::Budget;
use outplay_heaps::Sequence;
use outplay_search::{Basis, Convention, Error, Technique, Verdict};

pub(crate) use search::Search;

use crate::compile::Mode;
use crate::compile::search::Signature;
use crate::compile::types::Type;
use crate::ir::Id;
use crate::ruleset::Rules;
use crate::value::Value;

/// The steps of compiling a rule.
const COMPILING_STEPS: u64 = 1_000_000;

/// A way to solve some positions of a user's rule.
#[derive(Clone, Copy, Debug)]
pub enum Executor {
    /// The heap kernel, for a rule that is a take-and-break game in other words.
    HeapKernel {
        /// The least heap that it takes.
        least_heap: u64,
        /// A heap must also be this many times the one up to which the rule is compared with that
        /// game.
        margin: u64,
    },
    /// Compiled code, with a hash table or a dense one.
    Compiled,
}

/// What has been compiled and recognised so far.
#[derive(Default)]
pub(crate) struct Engine {
    /// In the order in which they are offered a position.
    executors: &'static [Executor],
    compiled: Mutex<Compiled>,
    heaps: Mutex<heaps::Recognised>,
}

#[derive(Default)]
struct Compiled {
    searches: Vec<Search>,
    unsupported: Vec<(Mode, Signature)>,
}

fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().expect("no search panics")
}

impl Engine {
    pub(crate) fn new(executors: &'static [Executor]) -> Self {
        Self { executors, ..Self::default() }
    }
}

fn takes(signature: &Signature, rule: Id, arguments: &[Value]) -> bool {
    let types = arguments.iter().map(|value| Type::of(value)?.as_argument());
    signature.rule == rule && types.eq(signature.types.iter().copied().map(Some))
}

impl Rules {
    /// The word of a position from compiled code, if that can tell it.
    fn compiled(
        &self,
        mode: Mode,
        rule: Id,
        arguments: &[Value],
        budget: &Budget,
    ) -> Result<Option<u32>, Error> {
        let Compiled { searches, unsupported } = &mut *lock(&self.engine.compiled);
        for search in searches.iter_mut().filter(|search| search.mode == mode) {
            if let Some(number) =
                search.compiled.signatures.iter().position(|known| takes(known, rule, arguments))
            {
                return search.solve(self, number, arguments, budget);
            }
        }
        if unsupported
            .iter()
            .any(|(failed, known)| *failed == mode && takes(known, rule, arguments))
        {
            return Ok(None);
        }
        let Some(types) = arguments.iter().map(|value| Type::of(value)?.as_argument()).collect()
        else {
            return Ok(None);
        };
        let signature = Signature { rule, types };
        let Ok(search) = Search::new(self, signature.clone(), mode, budget) else {
            // A constant that ran out of steps is no reason never to compile the rule.
            budget.check()?;
            unsupported.push((mode, signature));
            return Ok(None);
        };
        budget.count(COMPILING_STEPS);
        searches.push(search);
        searches.last_mut().expect("it was just added").solve(self, 0, arguments, budget)
    }

    /// The word of a position in this `mode`, from the first executor that takes it.
    fn execute(
        &self,
        mode: Mode,
        rule: Id,
        arguments: &[Value],
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        let definition = &self.definitions[rule];
        // A rule that only opens play is interpreted, so that each rule after it has its own
        // method. The outcome of a sum does not follow from those of its parts.
        let compiles = if mode == Mode::Grundy { definition.recurs } else { !definition.splits };
        for &executor in self.engine.executors {
            let word = match executor {
                Executor::HeapKernel { least_heap, margin } => {
                    self.recognise_heaps(rule, arguments, least_heap, margin, budget)?;
                    let value =
                        |sequence: &mut Sequence, _: &_, heap| sequence.grundy(heap, budget);
                    self.with_sequence(rule, arguments, mode == Mode::Misere, value).transpose()?
                }
                Executor::Compiled if compiles => {
                    self.compiled(mode, rule, arguments, budget)?.map(u64::from)
                }
                Executor::Compiled => None,
            };
            if word.is_some() {
                return Ok(word);
            }
        }
        Ok(None)
    }

    /// The Grundy value of a position, unless the interpreter has to search it.
    pub(crate) fn fast_grundy(
        &self,
        rule: Id,
        arguments: &[Value],
        budget: &Budget,
    ) -> Result<Option<u64>, Error> {
        self.execute(Mode::Grundy, rule, arguments, budget)
    }

    /// Who wins a position alone, if that is quicker to tell than by a search of its sums.
    pub(crate) fn fast_verdict(
        &self,
        rule: Id,
        arguments: &[Value],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Verdict>, Error> {
        let misere = convention == Convention::Misere;
        let found = self.execute(
            if misere { Mode::Misere } else { Mode::Outcome },
            rule,
            arguments,
            budget,
        )?;
        let basis = || {
            self.heap_basis(rule, arguments, misere).unwrap_or(Basis::Search(Technique::Compiled))
        };
        Ok(found.map(|word| Verdict { first_wins: word != 0, basis: basis() }))
    }

    /// How the Grundy value of a position was found.
    pub(crate) fn fast_basis(&self, rule: Id, arguments: &[Value]) -> Basis {
        self.heap_basis(rule, arguments, false).unwrap_or_else(|| {
            let compiled = lock(&self.engine.compiled);
            let searches = compiled.searches.iter().filter(|search| search.mode == Mode::Grundy);
            let mut tables =
                searches.flat_map(|search| search.compiled.signatures.iter().zip(&search.tables));
            Basis::Search(match tables.find(|(known, _)| known.rule == rule) {
                Some((_, Some(_))) => Technique::Table,
                Some((_, None)) => Technique::Compiled,
                None => Technique::Memoised,
            })
        })
    }
}

//! Choosing how a position of a user's rule is solved: by the heap kernel if the rule is a
//! take-and-break game in other words, else by compiled code, and else by the interpreter.

mod dense;
mod heaps;
mod keys;
mod search;
mod sweep;

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard};

use outplay_budget::Budget;
use outplay_search::{Convention, Error, Grundy, Verdict};

pub(crate) use search::Search;

use crate::compile::Mode;
use crate::compile::search::Signature;
use crate::compile::types::Type;
use crate::ir::Id;
use crate::ruleset::Rules;
use crate::value::Value;

/// What has been compiled and recognised so far.
#[derive(Default)]
pub(crate) struct Engine {
    /// Whether everything is left to the interpreter.
    off: bool,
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
    /// An engine that leaves everything to the interpreter.
    pub(crate) fn off() -> Self {
        Self { off: true, ..Self::default() }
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
        if self.engine.off
            || unsupported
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
            unsupported.push((mode, signature));
            return Ok(None);
        };
        searches.push(search);
        searches.last_mut().expect("it was just added").solve(self, 0, arguments, budget)
    }

    /// The Grundy value of a position, unless the interpreter has to search it.
    pub(crate) fn fast_grundy(
        &self,
        rule: Id,
        arguments: &[Value],
        budget: &Budget,
    ) -> Result<Option<Grundy>, Error> {
        if let Some(grundy) = self.heap_value(rule, arguments, false, budget)? {
            return Ok(Some(grundy));
        }
        // A rule that only opens play is interpreted, so that each rule after it has its own method.
        if !self.definitions[rule].recurs {
            return Ok(None);
        }
        Ok(self
            .compiled(Mode::Grundy, rule, arguments, budget)?
            .map(|value| Grundy::exactly(value.into())))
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
        if let Some(Grundy { value, proved }) = self.heap_value(rule, arguments, misere, budget)? {
            let method = self.heap_method(rule, arguments, misere).unwrap_or_default();
            return Ok(Some(Verdict { first_wins: value != 0, proved, method }));
        }
        if self.definitions[rule].splits {
            return Ok(None);
        }
        let word = self.compiled(
            if misere { Mode::Misere } else { Mode::Outcome },
            rule,
            arguments,
            budget,
        )?;
        Ok(word.map(|word| Verdict {
            first_wins: word != 0,
            proved: true,
            method: "compiled search".into(),
        }))
    }

    /// How the Grundy value of a position was found.
    pub(crate) fn fast_method(&self, rule: Id, arguments: &[Value]) -> Cow<'static, str> {
        self.heap_method(rule, arguments, false).unwrap_or_else(|| {
            let compiled = lock(&self.engine.compiled);
            let searches = compiled.searches.iter().filter(|search| search.mode == Mode::Grundy);
            let mut tables =
                searches.flat_map(|search| search.compiled.signatures.iter().zip(&search.tables));
            match tables.find(|(known, _)| known.rule == rule) {
                Some((_, Some(_))) => "a table of all smaller positions".into(),
                Some((_, None)) => "compiled search".into(),
                None => "search".into(),
            }
        })
    }
}

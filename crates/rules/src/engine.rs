//! Solving a position of a user's rule faster than the interpreter does.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use outplay_base::{Budget, lock};
use outplay_compile::{Compiled, Executor, Forecast, Key};
use outplay_notation::ir::Id;
use outplay_notation::{Node, Rules};
use outplay_search::{Basis, Convention, Error, Fate, Measure, Player, Solver, Sum, Turn, Verdict};

use crate::heaps::Recognised;

/// The ways in which positions are solved, before they are left to the interpreter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Methods {
    /// For a rule that is a take-and-break game in other words.
    pub heap_kernel: Option<HeapKernel>,
    /// For compiled code.
    pub executor: Option<Executor>,
}

/// Which heaps the heap kernel takes.
#[derive(Clone, Copy, Debug)]
pub struct HeapKernel {
    /// The least of them.
    pub least_heap: u64,
    /// A heap must also be this many times the one up to which the rule is compared with its game.
    pub margin: u64,
}

/// What has been compiled and recognised so far.
pub(crate) struct Engine {
    pub(crate) rules: Arc<Rules>,
    pub(crate) methods: Methods,
    pub(crate) budget: Budget,
    pub(crate) heaps: Mutex<Recognised>,
    compiled: Mutex<Option<Compiled>>,
    /// For each rule, whether play from one of its positions has come back to a position.
    has_cycled: Vec<AtomicBool>,
}

/// The rule of `node`, if it is a call however it is seen.
fn rule_of(node: &Node) -> Option<Id> {
    match node {
        Node::Call(rule, _) => Some(*rule),
        Node::Negative(inner) | Node::Impartial(inner) => rule_of(inner),
        _ => None,
    }
}

impl Engine {
    pub(crate) fn new(rules: &Arc<Rules>, methods: Methods, budget: &Budget) -> Self {
        Self {
            rules: Arc::clone(rules),
            methods,
            budget: budget.clone(),
            heaps: Mutex::default(),
            compiled: Mutex::default(),
            has_cycled: rules.definitions.iter().map(|_| AtomicBool::new(false)).collect(),
        }
    }

    /// What `ask` gets from the compiled rules, if rules are compiled.
    pub(crate) fn compiled<T>(&self, ask: impl FnOnce(&mut Compiled) -> T) -> Option<T> {
        let executor = self.methods.executor?;
        let new = || Compiled::new(&self.rules, executor, &self.budget);
        Some(ask(lock(&self.compiled).get_or_insert_with(new)))
    }

    pub(crate) fn has_cycled(&self, rule: Id) -> bool {
        self.has_cycled[rule].load(Relaxed)
    }

    /// What a compiled `search` finds for `node`, a position of `rule`. A cycle that it meets is
    /// noted, so that the rule can be left to the searches that allow them.
    fn search<T>(
        &self,
        rule: Id,
        node: &Node,
        search: impl FnOnce(&mut Compiled, Key, Forecast<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let forecast = |from: &Node, to: &Node| self.repeats(from, to, &self.budget);
        let found = self.compiled(|compiled| {
            let key = compiled.key(node);
            search(compiled, key, &forecast)
        });
        let note = |error: &Error| _ = self.has_cycled[rule].fetch_or(error.is_cycle(), Relaxed);
        found.transpose().inspect_err(note)
    }

    /// The Grundy value of a call, unless the interpreter has to search it.
    pub(crate) fn grundy(&self, node: &Node) -> Result<Option<u64>, Error> {
        if let Some(value) = self.heap_value(node, false)? {
            return Ok(Some(value));
        }
        // A rule that only opens play is interpreted, so that each rule after it has its own method.
        match rule_of(node).filter(|&rule| self.rules.definitions[rule].facts.recurs) {
            Some(rule) if self.has_cycled(rule) => Err(Error::cycle()),
            Some(rule) => self.search(rule, node, Compiled::grundy),
            None => Ok(None),
        }
    }

    /// Who wins `node` alone, if that is quicker to tell than by a search of its sums.
    pub(crate) fn verdict(&self, node: &Node, turn: Turn) -> Result<Option<Verdict>, Error> {
        let is_misere = turn.convention == Convention::Misere;
        if let Some(value) = self.heap_value(node, is_misere)? {
            let basis = self.heap_basis(node, is_misere).expect("it has a value");
            return Ok(Some(Verdict { fate: Fate::wins(value != 0), basis }));
        }
        match node {
            Node::Ending(fate, _) => {
                return Ok(Some(Verdict { fate: *fate, basis: Basis::SEARCH }));
            }
            Node::Builtin(term) => {
                let mut solver = Solver::new(turn.convention, &self.budget);
                solver.query.outcome_only = true;
                let solution = solver.solve(&Sum(vec![term.clone()]))?;
                return Ok(Some(Verdict {
                    fate: solution.starts[turn.player],
                    basis: solution.basis,
                }));
            }
            _ => {}
        }
        // The outcome of a sum does not follow from those of its parts.
        let Some(rule) = rule_of(node).filter(|&rule| !self.rules.definitions[rule].facts.splits)
        else {
            return Ok(None);
        };
        // A move that was found to win with no cycle must stay so while the others are listed.
        if self.has_cycled(rule) && !turn.lists_moves {
            return Err(Error::cycle());
        }
        let convention = if is_misere { Convention::Misere } else { Convention::Normal };
        self.search(rule, node, |compiled, key, forecast| {
            let fate = compiled.fate(key, Turn { convention, ..turn }, forecast)?;
            Ok(Verdict { fate, basis: Basis::Search(compiled.technique(rule, Some(convention))) })
        })
    }

    /// The `measure` of a call that never splits, unless the interpreter has to search it.
    pub(crate) fn measure(
        &self,
        node: &Node,
        player: Player,
        measure: Measure,
    ) -> Result<Option<i64>, Error> {
        let Some(rule) = rule_of(node).filter(|&rule| !self.rules.definitions[rule].facts.splits)
        else {
            return Ok(None);
        };
        self.search(rule, node, |compiled, key, forecast| {
            compiled.measure(key, player, measure, forecast)
        })
    }

    /// How the Grundy value of a call was found.
    pub(crate) fn basis(&self, node: &Node) -> Basis {
        let is_compiled =
            |&rule: &Id| self.rules.definitions[rule].facts.recurs && !self.rules.is_partizan(node);
        let by_code = || {
            let rule = rule_of(node).filter(is_compiled)?;
            self.compiled(|compiled| Basis::Search(compiled.technique(rule, None)))
        };
        self.heap_basis(node, false).or_else(by_code).unwrap_or(Basis::SEARCH)
    }
}

//! A model together with where it holds and why it is believed.

use std::sync::Arc;

use outplay_heaps::{Period, Support};
use outplay_notation::ir::Operator;
use outplay_prover::{Claim, Formula, Template};
use outplay_search::{Basis, Evidence};

use crate::amendments::{Amendments, Cycle};
use crate::code::Code;
use crate::domain::Domain;
use crate::finders::period::Periodic;
use crate::formula::condition::and;
use crate::formula::expr::{variable, with_constant};
use crate::model::Model;
use crate::words::{Words, series};
use crate::{Cell, Language, Point, Quantity, Repeat, Table};

/// A pattern.
#[derive(Clone)]
pub struct Found {
    pub(crate) model: Arc<dyn Model>,
    pub(crate) domain: Domain,
    amendments: Amendments,
    /// For each variable, the one value for which it is stated, if there is only one.
    pub(crate) fixed: Vec<Option<u64>>,
    /// A number that the other variables are stated to be below.
    pub(crate) below: Option<u64>,
    of: Quantity,
    names: Vec<String>,
    /// The theorem or method that proves it, if one does.
    pub(crate) proof: Option<&'static str>,
    /// The bits of the numbers that the proof is for, unless it is for all.
    pub(crate) bits: Option<u32>,
    pub(crate) evidence: Evidence,
    /// How it was proved, or why it was not, in sentences.
    pub(crate) account: Vec<String>,
}

impl Found {
    /// A conjecture with no evidence yet.
    pub(crate) fn new(
        model: Box<dyn Model>,
        domain: Domain,
        of: Quantity,
        names: &[String],
    ) -> Self {
        let (amendments, below, proof, bits, evidence, account) = Default::default();
        let (model, fixed, names) = (model.into(), vec![None; names.len()], names.to_vec());
        Self { model, domain, amendments, fixed, below, of, names, proof, bits, evidence, account }
    }

    /// A period that was found elsewhere, with the `values` of its preperiod and first period, or
    /// with none if they are too many to keep.
    pub fn periodic(found: &Period, values: Vec<u64>, of: Quantity, name: &str) -> Self {
        let &Period { preperiod, period, saltus, support, .. } = found;
        let repeat = Repeat { preperiod, period, saltus };
        let model = Box::new(Periodic { repeat, values: values.into_iter().map(Some).collect() });
        let mut found = Self::new(model, Domain::whole(1), of, &[name.into()]);
        match support {
            Support::Theorem(theorem) => found.proof = Some(theorem),
            Support::Values(last) => {
                found.evidence.fitted = vec![last];
                found.evidence.computed = vec![last];
                found.evidence.periods = Some((last + 1 - preperiod) / period);
            }
        }
        found
    }

    /// Extends it as far as `table` bears it out, and lists the first values of a sequence.
    pub(crate) fn widen(&mut self, table: &Table) {
        self.domain = self.domain.clone().widened(|old, new| {
            let mut gained = table.iter().filter(|(at, _)| new.contains(at) && !old.contains(at));
            gained.all(|(at, cell)| matches!(cell, Cell::Value(v) if self.model.value(at) == Some(self.of.narrow(v))))
        });
        if let [least] = self.domain.least()[..] {
            let first = (0..least).map(|n| match table.get(&[n]) {
                Some(Cell::Value(value)) => Some((n, self.of.narrow(value))),
                _ => None,
            });
            if let Some(mut first) = first.collect::<Option<Vec<_>>>() {
                first.retain(|&(n, value)| self.model.value(Point::from_iter([n])) != Some(value));
                (self.amendments.exceptions, self.domain) = (first, Domain::whole(1));
            }
        }
    }

    /// What it says of the family `template`, if the prover can take that.
    pub fn claim(&self, template: &Template) -> Option<Claim> {
        let (formula, exceptions) = self.amendments.formula(self.model.formula()?)?;
        let bounds = self
            .bounded()
            .chain(self.model.end().map(|end| (0, end)))
            .map(|(axis, below)| with_constant(variable(axis), Operator::Less, below));
        Some(Claim {
            template: template.clone(),
            fixed: self.fixed.clone(),
            domain: bounds.fold(self.domain.condition(), and),
            exceptions: exceptions.iter().map(|&(n, value)| (vec![n], value)).collect(),
            formula,
            is_given: false,
        })
    }

    /// The variables that have a bound, each with that.
    fn bounded(&self) -> impl Iterator<Item = (usize, u64)> {
        let free = (0..self.names.len()).filter(|&axis| self.fixed[axis].is_none());
        free.filter_map(|axis| Some((axis, self.below?)))
    }

    /// The same for a sequence that has these `values` from the position `first` on, if they can be
    /// seen to go on in some way.
    pub(crate) fn refitted(&self, first: u64, values: &[u64]) -> Option<Self> {
        let is_new = |&(n, value): &(u64, u64)| self.value(Point::from_iter([n])) != Some(value);
        let changed = (first..=u64::MAX).zip(values.iter().copied()).filter(is_new).collect();
        Some(Self { amendments: self.amendments.refitted(first, values, changed)?, ..self.clone() })
    }

    /// The same, where at `first` the sequence starts again from the position `origin`, if its
    /// `values` there suggest that.
    pub(crate) fn restarted(&self, first: u64, values: &[u64], origin: u64) -> Option<Self> {
        let is_same = |(n, value): (u64, &u64)| self.value(Point::from_iter([n])) == Some(*value);
        (origin < first
            && self.amendments.begin_before(first)
            && (origin..first).zip(values).all(is_same))
        .then_some(())?;
        let mut found = self.clone();
        found.amendments.cycle = Some(Cycle { start: first, period: first - origin });
        Some(found)
    }

    /// The bits of the numbers for which it is proved, unless that is for all or for none.
    pub fn proved_below(&self) -> Option<u32> {
        self.bits
    }

    /// How it was proved, or why it was not, in sentences.
    pub fn account(&self) -> &[String] {
        &self.account
    }

    /// The automaton that it is, if it is one.
    pub fn automaton(&self) -> Option<outplay_prover::Automaton> {
        if let Some(Formula::Automaton(automaton)) = self.model.formula() {
            Some(automaton)
        } else {
            None
        }
    }

    /// Whether it gives every cell of `table` that it speaks of.
    pub(crate) fn matches(&self, table: &Table) -> bool {
        // A false pattern is likeliest to fail among the last cells.
        let cells = table.iter().filter(|(at, _)| self.domain.contains(at));
        let late = table.iter().skip(table.cells().len() * 3 / 4).take(64);
        late.filter(|(at, _)| self.domain.contains(at)).chain(cells).all(|(at, cell)| match cell {
            Cell::Value(value) => self.value(at) == Some(self.of.narrow(value)),
            Cell::Undefined => true,
            Cell::Loopy => false,
        })
    }

    /// About how many symbols it takes to write.
    pub(crate) fn size(&self) -> usize {
        self.model.size()
            + 2 * (self.amendments.exceptions.len() + self.domain.conditions(&self.names).len())
    }

    /// Whether it holds only where the variables compare in some way.
    pub fn is_partial(&self) -> bool {
        self.domain.is_ordered()
    }

    /// Its kind, such as `periodic`.
    pub fn kind(&self) -> &'static str {
        self.model.kind()
    }

    /// What its values are.
    pub fn of(&self) -> Quantity {
        self.of
    }

    /// How an answer that it gives is known.
    pub fn basis(&self) -> Basis {
        match self.proof {
            Some(by) => Basis::proof(self.text(), by, self.bits),
            None => Basis::conjecture(self.text(), self.evidence.clone()),
        }
    }

    /// Whether it is proved.
    pub fn is_proved(&self) -> bool {
        self.proof.is_some()
    }

    /// Its period, if that is what it is.
    pub fn repeat(&self) -> Option<Repeat> {
        self.model.repeat().filter(|repeat| self.amendments.are_over_at(repeat.preperiod))
    }

    /// Its value at a position that it speaks of.
    pub fn value(&self, at: Point) -> Option<u64> {
        let is_stated = |(&x, fixed): (&u64, &Option<u64>)| {
            fixed.map_or(self.below.is_none_or(|below| x < below), |own| own == x)
        };
        at.iter().zip(&self.fixed).all(is_stated).then_some(())?;
        self.amendments.value(at, |at| self.domain.contains(&at).then(|| self.model.value(at))?)
    }

    /// As a person would write it.
    pub fn text(&self) -> String {
        let words = Words { of: self.of, names: &self.names };
        let text = self.model.text(words) + &self.amendments.text(words);
        let fixed = self
            .names
            .iter()
            .zip(&self.fixed)
            .filter_map(|(name, fixed)| Some(format!("{name} = {}", (*fixed)?)));
        let bounds = self.bounded().map(|(axis, below)| format!("{} < {below}", self.names[axis]));
        let conditions = Vec::from_iter(
            self.domain.conditions(&self.names).into_iter().chain(fixed).chain(bounds),
        );
        if conditions.is_empty() {
            text
        } else {
            format!("for {}: {text}", series(conditions, "and"))
        }
    }

    /// One function that computes it for `position`, under a comment that says whether it is proved.
    pub fn emit(&self, language: Language, position: &str) -> String {
        let mut code = Code::new(self.of, &self.names, self.domain.least());
        self.amendments.write(&mut code);
        self.model.write(&mut code);
        let status = match self.proof {
            Some(proof) => format!("Proved: {proof}{}.", Basis::bound_in_words(self.bits)),
            None => format!("A conjecture, not proved: {}.", self.evidence),
        };
        let outside = self.domain.violations(&code.names);
        code.finish(language, outside, &[format!("{position}: {}.", self.text()), status])
    }
}

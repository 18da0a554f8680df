//! A model together with where it holds and why it is believed.

use std::sync::Arc;

use outplay_heaps::{Period, Support};
use outplay_search::{Basis, Evidence};

use crate::code::Code;
use crate::domain::Domain;
use crate::finders::period::Periodic;
use crate::model::Model;
use crate::words::{Words, series};
use crate::{Cell, Language, Of, Point, Repeat, Table};

/// A pattern.
#[derive(Clone)]
pub struct Found {
    pub(crate) model: Arc<dyn Model>,
    pub(crate) domain: Domain,
    /// The positions below the domain of a sequence, with their values.
    exceptions: Vec<(u64, u64)>,
    of: Of,
    names: Vec<String>,
    /// The theorem or method that proves it, if one does.
    pub(crate) proof: Option<&'static str>,
    pub(crate) evidence: Evidence,
}

impl Found {
    /// A conjecture with no evidence yet.
    pub(crate) fn new(model: Box<dyn Model>, domain: Domain, of: Of, names: &[String]) -> Self {
        let (exceptions, proof, evidence) = Default::default();
        Self { model: model.into(), domain, exceptions, of, names: names.to_vec(), proof, evidence }
    }

    /// A period that was found elsewhere, with the `values` of its preperiod and first period, or
    /// with none if they are too many to keep.
    pub fn periodic(found: &Period, values: Vec<u64>, of: Of, name: &str) -> Self {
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
                (self.exceptions, self.domain) = (first, Domain::whole(1));
            }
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
        self.model.size() + 2 * (self.exceptions.len() + self.domain.conditions(&self.names).len())
    }

    /// Its kind, such as `periodic`.
    pub fn kind(&self) -> &'static str {
        self.model.kind()
    }

    /// What its values are.
    pub fn of(&self) -> Of {
        self.of
    }

    /// How an answer that it gives is known.
    pub fn basis(&self) -> Basis {
        match self.proof {
            Some(by) => Basis::proof(self.text(), by),
            None => Basis::conjecture(self.text(), self.evidence.clone()),
        }
    }

    /// Whether it is proved.
    pub fn is_proved(&self) -> bool {
        self.proof.is_some()
    }

    /// Its period, if that is what it is.
    pub fn repeat(&self) -> Option<Repeat> {
        self.model.repeat()
    }

    /// Its value at a position that it speaks of.
    pub fn value(&self, at: Point) -> Option<u64> {
        match self.exceptions.iter().find(|&&(n, _)| n == at[0]) {
            Some(&(_, value)) => Some(value),
            None => self.domain.contains(&at).then(|| self.model.value(at))?,
        }
    }

    /// As a person would write it.
    pub fn text(&self) -> String {
        let words = Words { of: self.of, names: &self.names };
        let mut text = self.model.text(words);
        let conditions = self.domain.conditions(&self.names);
        if !conditions.is_empty() {
            text = format!("for {}: {text}", series(conditions, "and"));
        }
        if !self.exceptions.is_empty() {
            let each = self
                .exceptions
                .iter()
                .map(|&(n, v)| format!("{} = {}", words.at(n), words.value(Some(v))));
            text += &format!("; but {}", series(each, "and"));
        }
        text
    }

    /// One function that computes it for `position`, under a comment that says whether it is proved.
    pub fn emit(&self, language: Language, position: &str) -> String {
        let mut code = Code::new(self.of, &self.names, self.domain.least());
        for (n, value) in &self.exceptions {
            code.add(format!("if {} == {n} {{\nanswer {value}\n}}", code.names[0]));
        }
        self.model.write(&mut code);
        let status = match self.proof {
            Some(proof) => format!("Proved: {proof}."),
            None => format!("A conjecture, not proved: {}.", self.evidence),
        };
        let outside = self.domain.violations(&code.names);
        code.finish(language, outside, &[format!("{position}: {}.", self.text()), status])
    }
}

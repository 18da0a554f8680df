//! The heaps of a take-and-break game in a quotient, and the proof that their images repeat.

use std::ops::ControlFlow;

use outplay_base::{Budget, Error};
use outplay_heaps::Rule;

use super::{Element, Quotient};

/// From heap `start` on, images repeat every `length` heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::misere) struct Period {
    pub(in crate::misere) start: u64,
    pub(in crate::misere) length: u64,
    /// The last heap that the proof needs.
    pub(in crate::misere) proved_by: u64,
}

/// The heaps of one rule that a quotient has, from 0 up.
pub(in crate::misere) struct Series {
    pub(in crate::misere) rule: Rule,
    games: Vec<Option<u32>>,
    /// With the order of the quotient in which it was proved. In another it may not hold.
    period: Option<(Period, usize)>,
}

impl Series {
    pub(in crate::misere) fn new(rule: Rule) -> Self {
        Self { rule, games: vec![None], period: None }
    }

    /// The largest heap that has been added.
    pub(in crate::misere) fn last(&self) -> u64 {
        self.games.len() as u64 - 1
    }

    pub(in crate::misere) fn period(&self, quotient: &Quotient) -> Option<Period> {
        self.period.filter(|&(_, order)| order == quotient.order()).map(|(period, _)| period)
    }

    /// Whether the image of `heap` is known.
    pub(in crate::misere) fn reaches(&self, heap: u64, quotient: &Quotient) -> bool {
        heap <= self.last() || self.period(quotient).is_some()
    }

    /// The image of a `heap` that it [reaches](Self::reaches).
    pub(in crate::misere) fn image(&self, heap: u64, quotient: &Quotient) -> Element {
        let heap = match self.period.filter(|_| heap > self.last()) {
            Some((Period { start, length, .. }, _)) => start + (heap - start) % length,
            None => heap,
        };
        quotient.image(self.games[heap as usize])
    }

    /// Adds heaps to `quotient` until it reaches `heap`.
    pub(in crate::misere) fn reach(
        &mut self,
        heap: u64,
        quotient: &mut Quotient,
        budget: &Budget,
    ) -> Result<(), Error> {
        let mut next_look = 0;
        while !self.reaches(heap, quotient) {
            let mut options = Vec::new();
            let _ = self.rule.moves(self.last() + 1, |found| {
                let games = found.parts().iter().filter_map(|&part| self.games[part as usize]);
                options.push(Vec::from_iter(games));
                ControlFlow::Continue(())
            });
            budget.spend(100 + 30 * options.len() as u64)?;
            self.games.push(quotient.add(options)?);
            if self.last() >= next_look || self.last() == heap {
                self.period =
                    self.prove_period(quotient, budget).map(|period| (period, quotient.order()));
                next_look = self.last() + self.last() / 16;
            }
        }
        Ok(())
    }

    /// The periodicity theorem of Plambeck and Siegel. Each move from a heap that is large enough leaves
    /// some heap that is a period past the start. So if the images repeat up to there, a later heap has
    /// options with the same images as the one a period before it, and adds nothing to the quotient.
    fn prove_period(&self, quotient: &Quotient, budget: &Budget) -> Option<Period> {
        let images = Vec::from_iter(self.games.iter().map(|&game| quotient.image(game)));
        let needs = |start: u64, length: u64| self.rule.periodic_by(start.max(1), length);
        let lengths =
            (1..).take_while(|&length| needs(0, length).is_some_and(|last| last <= self.last()));
        lengths.into_iter().find_map(|length| {
            let later = &images[length as usize..];
            let start =
                images.iter().zip(later).rposition(|(a, b)| a != b).map_or(0, |last| last + 1);
            budget.count((5 + later.len() - start) as u64);
            let proved_by = needs(start as u64, length).filter(|&last| last <= self.last())?;
            Some(Period { start: start as u64, length, proved_by })
        })
    }
}

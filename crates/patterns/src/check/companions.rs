//! The patterns of the other strands that a game's moves lead to.

use std::sync::Arc;

use foldhash::HashMap;
use outplay_base::{BILLION, Budget, Error, MILLION, Steps};

use crate::search::companion;
use crate::{FamilyId, Found, Quantity, Subject, Table};

/// The most steps in which the pattern of one other strand is looked for, and those of all.
const STEPS_FOR_ONE: Steps = 500 * MILLION;
const STEPS_FOR_ALL: Steps = 2 * BILLION;

/// The pattern of another strand, with the table that it was fitted to.
pub(crate) struct Companion {
    pub(crate) found: Found,
    pub(crate) table: Table,
}

/// The patterns of the other strands, each looked for once.
#[derive(Default)]
pub(crate) struct Companions {
    found: HashMap<(FamilyId, Quantity), Option<Arc<Companion>>>,
    untested: Vec<(FamilyId, Arc<Companion>)>,
    /// The steps that finding them has taken.
    pub(super) steps: Steps,
}

impl Companions {
    /// The pattern of `strand`, if it has one.
    pub(crate) fn of(
        &mut self,
        subject: &mut dyn Subject,
        (strand, of): (FamilyId, Quantity),
        budget: &Budget,
    ) -> Result<Option<&Companion>, Error> {
        if !self.found.contains_key(&(strand, of)) {
            let (start, left) = (budget.spent(), STEPS_FOR_ALL.saturating_sub(self.steps));
            let attempt = budget
                .capped(STEPS_FOR_ONE.min(left), || companion(subject, strand, of, budget))?;
            self.steps += budget.spent() - start;
            let other =
                attempt.done().flatten().map(|(found, table)| Arc::new(Companion { found, table }));
            self.untested.extend(other.clone().map(|other| (strand, other)));
            self.found.insert((strand, of), other);
        }
        Ok(self.found[&(strand, of)].as_deref())
    }

    pub(super) fn next_untested(&mut self) -> Option<(FamilyId, Arc<Companion>)> {
        self.untested.pop()
    }

    pub(super) fn discard(&mut self, strand: FamilyId, of: Quantity) {
        self.found.insert((strand, of), None);
    }
}

//! Auxiliary patterns: those of the other families of positions that a game's moves lead to.

use std::sync::Arc;

use foldhash::HashMap;
use outplay_base::{BILLION, Budget, Error, MILLION, Steps};

use crate::search::fit_auxiliary;
use crate::{FamilyId, Found, Quantity, Subject, Table};

/// The most steps in which the pattern of one other family is looked for, and those of all.
const STEPS_FOR_ONE: Steps = 500 * MILLION;
const STEPS_FOR_ALL: Steps = 2 * BILLION;

/// The pattern of another family, with the table that it was fitted to.
pub(crate) struct AuxiliaryPattern {
    pub(crate) found: Found,
    pub(crate) table: Table,
}

/// The patterns of the other families, each looked for once.
#[derive(Default)]
pub(crate) struct AuxiliaryPatterns {
    found: HashMap<(FamilyId, Quantity), Option<Arc<AuxiliaryPattern>>>,
    untested: Vec<(FamilyId, Arc<AuxiliaryPattern>)>,
    /// The steps that finding them has taken.
    pub(super) steps: Steps,
}

impl AuxiliaryPatterns {
    /// The pattern of `family`, if it has one.
    pub(crate) fn of(
        &mut self,
        subject: &mut dyn Subject,
        (family, of): (FamilyId, Quantity),
        budget: &Budget,
    ) -> Result<Option<&AuxiliaryPattern>, Error> {
        if !self.found.contains_key(&(family, of)) {
            let (start, left) = (budget.spent(), STEPS_FOR_ALL.saturating_sub(self.steps));
            let attempt = budget
                .capped(STEPS_FOR_ONE.min(left), || fit_auxiliary(subject, family, of, budget))?;
            self.steps += budget.spent() - start;
            let other = attempt
                .done()
                .flatten()
                .map(|(found, table)| Arc::new(AuxiliaryPattern { found, table }));
            self.untested.extend(other.clone().map(|other| (family, other)));
            self.found.insert((family, of), other);
        }
        Ok(self.found[&(family, of)].as_deref())
    }

    pub(super) fn next_untested(&mut self) -> Option<(FamilyId, Arc<AuxiliaryPattern>)> {
        self.untested.pop()
    }

    pub(super) fn discard(&mut self, family: FamilyId, of: Quantity) {
        self.found.insert((family, of), None);
    }
}

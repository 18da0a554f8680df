//! A formula together with where it holds and why it is believed.

use outplay_base::{Budget, Error};
use outplay_notation::Value;
use outplay_search::{Basis, Evidence, Player};

use crate::Quantity;
use crate::formula::Formula;
use crate::sample::Domain;

/// A formula for the positions of one shape, which has passed its tests.
#[derive(Clone)]
pub struct Conjecture {
    pub(crate) domain: Domain,
    pub(crate) quantity: Quantity,
    /// For the starter, or for Left and then for Right. Each is from that player's own side.
    pub(crate) formulas: Vec<Formula>,
    /// Whether its outcomes are letters, and not conditions for a loss.
    pub(crate) has_draws: bool,
    pub(crate) kind: &'static str,
    /// What the user has said of the inputs.
    pub(crate) condition: Option<String>,
    /// A number that the rules name, past which it could not be tested.
    pub(crate) untested_from: Option<u64>,
    pub(crate) evidence: Evidence,
}

impl Conjecture {
    /// What it tells.
    pub fn quantity(&self) -> Quantity {
        self.quantity
    }

    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// What it is `of`, in JSON and as the name of its function.
    pub fn of(&self) -> &'static str {
        match self.quantity {
            Quantity::Grundy => "grundy",
            Quantity::Score => "score",
            Quantity::Outcome if self.has_draws => "outcome",
            Quantity::Outcome => "losing",
        }
    }

    /// What it gives for `input` if `player` starts, where it speaks of that.
    pub fn value(
        &self,
        input: &[Value],
        player: Player,
        budget: &Budget,
    ) -> Result<Option<i128>, Error> {
        if input.len() != self.domain.shape.names.len() || !self.domain.test.holds(input, budget)? {
            return Ok(None);
        }
        let size = self.domain.shape.size(input);
        if self
            .untested_from
            .is_some_and(|named| size.spread.max(size.length as i128) >= named.into())
        {
            return Ok(None);
        }
        self.formulas[(player as usize).min(self.formulas.len() - 1)].number(
            input,
            self.quantity,
            budget,
        )
    }

    /// Its formulas in the notation: one, or that for Left as the starter and that for Right.
    pub fn formulas(&self) -> Vec<String> {
        self.formulas.iter().map(|formula| formula.text.clone()).collect()
    }

    /// As a person would write it.
    pub fn text(&self) -> String {
        let variables = self.domain.shape.names.join(", ");
        let starters = if self.formulas.len() > 1 {
            &["if Left starts, ", "if Right starts, "][..]
        } else {
            &[""]
        };
        let said = self.formulas.iter().zip(starters).map(|(Formula { text, .. }, starter)| {
            match self.of() {
                "losing" if text == "1" => format!("{starter}always losing"),
                "losing" if text == "0" => format!("{starter}never losing"),
                "losing" => format!("{starter}losing exactly when {text}"),
                "grundy" => format!("g({variables}) = {text}"),
                name => format!(
                    "{starter}{}{name}({variables}) = {text}",
                    if starter.is_empty() { "" } else { "the starter's " }
                ),
            }
        });
        let bound = self.untested_from.map(|named| format!("lengths and numbers below {named}"));
        let conditions = Vec::from_iter(
            self.domain.shape.in_words().into_iter().chain(self.condition.clone()).chain(bound),
        );
        let text = Vec::from_iter(said).join("; ");
        if conditions.is_empty() {
            text
        } else {
            format!("for {}: {text}", conditions.join(" and "))
        }
    }

    /// How an answer that it gives is known.
    pub fn basis(&self) -> Basis {
        Basis::conjecture(self.text(), self.evidence.clone())
    }
}

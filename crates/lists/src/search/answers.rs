//! The value and the best moves of one position, by a conjecture.

use fastrand::Rng;
use outplay_base::Error;
use outplay_notation::Value;
use outplay_search::Player;

use super::{ASKED_STEPS, Search};
use crate::check::{Checker, FormulaCheck, Judged};
use crate::{Choice, Conjecture, Quantity};

impl Search<'_> {
    /// What the `conjecture` gives for `input` if `player` starts, or what follows from its values at
    /// the options.
    pub fn value(
        &mut self,
        conjecture: &Conjecture,
        input: &[Value],
        player: Player,
    ) -> Result<Option<i128>, Error> {
        if let own @ Some(_) = conjecture.value(input, player, &self.budget)? {
            return Ok(own);
        }
        Ok(self.judge(conjecture, input, player, None)?.and_then(|judged| judged.due))
    }

    fn judge(
        &mut self,
        conjecture: &Conjecture,
        input: &[Value],
        player: Player,
        wanted: Option<i128>,
    ) -> Result<Option<Judged>, Error> {
        let mut checker =
            Checker { conjecture, labeller: &mut self.labeller, rng: Rng::with_seed(7) };
        Ok(self
            .budget
            .capped(4 * ASKED_STEPS, || checker.judge(input, player, wanted, ASKED_STEPS))?
            .done())
    }

    /// The best moves of `player` at `input` by the `conjecture`, or those to the Grundy value
    /// `target`, and whether they are all. There are none if it says nothing there, or is contradicted.
    pub fn moves(
        &mut self,
        conjecture: &Conjecture,
        input: &[Value],
        player: Player,
        target: Option<i128>,
    ) -> Result<Option<(Vec<Choice>, bool)>, Error> {
        let Some(own) = self.value(conjecture, input, player)? else { return Ok(None) };
        let Some(judged) =
            self.judge(conjecture, input, player, target.map(|target| own ^ target))?
        else {
            return Ok(Some((Vec::new(), false)));
        };
        let is_best = |(choice, value): &(Choice, Option<i128>)| match conjecture.quantity {
            Quantity::Score => *value == Some(i128::from(choice.gain) - own),
            _ => *value == Some(target.unwrap_or(0)),
        };
        let best = judged.options.into_iter().filter(is_best).map(|(choice, _)| choice).collect();
        Ok((judged.verdict != FormulaCheck::Refuted).then_some((best, judged.is_complete)))
    }
}

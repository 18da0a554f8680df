//! From what patterns say of a sum or its parts to a solution.

use std::sync::{Arc, Mutex, MutexGuard};

use foldhash::HashMap;
use outplay_base::{Budget, Error, lock};
use outplay_patterns::Quantity;
use outplay_search::{
    Basis, Convention, EITHER, Fate, Flow, Interrupt, Move, Options, Outcome, Part, Player,
    Ruleset, Shortcut, Solution, SolvedRuleset, Sum, Theorems, Traits, Turn, Verdict,
};
use outplay_values::ByPlayer;

use crate::patterns::{Patterns, Prediction};

/// The patterns of a planner, which a [`Predicted`] game asks for moves.
#[derive(Clone)]
pub(crate) struct Shared(pub(crate) Arc<Mutex<Patterns>>);

impl Shared {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Patterns> {
        lock(&self.0)
    }
}

/// Parts of any game, some of whose values come from patterns.
struct Predicted {
    predictions: HashMap<Part, Prediction>,
    patterns: Shared,
}

/// Has `solve` answer for `sum`, in which the parts that have `predictions` take those values.
pub(crate) fn by_parts(
    sum: &Sum,
    predictions: HashMap<Part, Prediction>,
    patterns: &Shared,
    solve: impl FnOnce(&Sum) -> Result<Solution, Error>,
) -> Result<Solution, Error> {
    let game = SolvedRuleset::new(Predicted { predictions, patterns: patterns.clone() });
    let stand_in = |part: &Part| match game.rules().predictions.contains_key(part) {
        true => Part::new(&game, part.clone()),
        false => part.clone(),
    };
    let mut solution = solve(&sum.map(stand_in))?;
    for part in solution.moves.iter_mut().filter_map(|found| found.to.as_mut()).flatten() {
        if let Some((_, own)) = part.downcast::<Predicted>() {
            *part = own.clone();
        }
    }
    Ok(solution)
}

/// The solution of a misère or partizan `sum` whose outcome a pattern gives.
pub(crate) fn as_a_whole(
    sum: &Sum,
    prediction: &Prediction,
    patterns: &Shared,
    max_moves: usize,
) -> Result<Solution, Error> {
    let (places, parts): (Vec<_>, Vec<_>) =
        sum.parts().map(|(place, part)| (place, part.clone())).unzip();
    let start = |player: Player, wins: bool, targets: &[u64]| {
        let (found, is_all) = match prediction.source.filter(|_| wins && max_moves > 0) {
            Some(source) => patterns.lock().moves(&parts, source, player, targets)?,
            None => (Vec::new(), !wins),
        };
        let more_moves = !is_all || found.len() > max_moves;
        let made = |(index, to, text): (usize, _, _)| Move {
            player: None,
            place: places[index],
            to: Some(to),
            gain: 0,
            text,
        };
        Ok::<_, Error>((
            Fate::wins(wins),
            (found.into_iter().take(max_moves).map(made).collect(), more_moves),
        ))
    };
    let (value, basis) = (prediction.value, Basis::clone(&prediction.basis));
    if prediction.of == Quantity::Outcome {
        // After a winning move the opponent loses by starting, whether or not the mover would.
        let starts = ByPlayer::try_from_fn(|player| {
            let own = 1 << player as u32;
            start(player, value & own != 0, &[0, own])
        })?;
        return Ok(Solution::partizan(starts, max_moves, basis));
    }
    let (_, (moves, more_moves)) = start(EITHER, value != 0, &[0])?;
    let outcome = if value == 0 { Outcome::P } else { Outcome::N };
    Ok(Solution { moves, more_moves, ..Solution::impartial(outcome, basis) })
}

impl Ruleset for Predicted {
    type Position = Part;

    fn name<'a>(&'a self, part: &'a Part) -> &'a str {
        part.name()
    }

    fn options(&self, part: &Part, player: Player, out: &mut Options<'_, Part>) -> Flow {
        part.options(player, out)
    }

    fn write(&self, parts: &[Part]) -> String {
        Sum(parts.iter().map(|part| part.clone().into()).collect()).to_string()
    }

    fn traits(&self, part: &Part) -> Traits {
        part.traits()
    }

    fn theorems(&self) -> &impl Theorems<Part> {
        self
    }
}

impl Theorems<Part> for Predicted {
    fn has_only_outcome(&self, part: &Part) -> bool {
        self.predictions.get(part).is_some_and(|prediction| prediction.of != Quantity::Grundy)
    }

    fn shortcut(&self, part: &Part, budget: &Budget) -> Result<Shortcut<Part>, Error> {
        match self.predictions.get(part) {
            Some(&Prediction { of, value, .. }) if of == Quantity::Grundy || value == 0 => {
                Ok(value.into())
            }
            Some(_) => Err(Error::out_of_reach(
                format!(
                    "this {} position is too large to compute, and only its outcome follows a pattern",
                    part.name()
                ),
                "ask about it alone, or make it smaller",
            )),
            None => Ok(part.worth(budget)?.finite().map_or(Shortcut::Search, Shortcut::Known)),
        }
    }

    fn basis(&self, part: &Part) -> Basis {
        self.predictions
            .get(part)
            .map_or_else(|| part.basis(), |prediction| Basis::clone(&prediction.basis))
    }

    fn options_worth(&self, part: &Part, target: u64, out: &mut Options<'_, Part>) -> Option<Flow> {
        let Some(&Prediction { of, source: Some(source), .. }) = self.predictions.get(part) else {
            return Some(part.options_worth(target, out));
        };
        let mut offer = || {
            if of != Quantity::Grundy && target > 0 {
                return Err(Interrupt::Enough);
            }
            let (moves, is_all) = self.patterns.lock().moves(
                std::slice::from_ref(part),
                source,
                EITHER,
                &[target],
            )?;
            moves.iter().try_for_each(|(_, to, text)| out.add(to, |_| text.clone()))?;
            if is_all { Ok(()) } else { Err(Interrupt::Enough) }
        };
        Some(offer())
    }

    fn verdict(&self, part: &Part, turn: Turn, _: &Budget) -> Result<Option<Verdict>, Error> {
        let prediction =
            self.predictions.get(part).filter(|_| turn.convention == Convention::Normal);
        Ok(prediction.map(|prediction| Verdict {
            fate: Fate::wins(prediction.value != 0),
            basis: self.basis(part),
        }))
    }

    fn winning_options(
        &self,
        part: &Part,
        _: Convention,
        out: &mut Options<'_, Part>,
    ) -> Option<Flow> {
        self.options_worth(part, 0, out)
    }
}

//! Answering from a formula that is fitted to a sample of small positions, as lists need.

use outplay_base::{Allowance, Attempt, Budget, Error};
use outplay_lists::{Conjecture, Example, Input, Quantity, Search};
use outplay_rules::{Inputs, arguments_above, has_list};
use outplay_search::{
    Basis, Convention, EITHER, Fate, GeneralizedGrundy, Move, Part, Place, Player, Solution, Sum,
    Values,
};
use outplay_values::ByPlayer;

use crate::{Ending, Method, POLICY, Planner};

/// An integer up to this is left to the tables of patterns.
const SMALL: u64 = 64;

/// A formula, and the positions that it is about.
pub(crate) struct Formula {
    inputs: Inputs,
    conjecture: Conjecture,
}

impl Formula {
    fn value(&self, input: &Input, player: Player, budget: &Budget) -> Result<Option<i128>, Error> {
        Search::new(&self.inputs, budget).value(&self.conjecture, input, player)
    }
}

/// When a formula from samples is looked for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FormulaTiming {
    Never,
    /// After the patterns of tables.
    Late,
    /// Before them, since no table would hold the positions.
    Early,
}

impl FormulaTiming {
    pub(crate) fn of(part: &Part) -> Self {
        match arguments_above(part, SMALL) {
            _ if has_list(part) && arguments_above(part, POLICY.proof_from) == 0 => Self::Early,
            1.. if part.traits().has_scores => Self::Early,
            3.. => Self::Early,
            2 => Self::Late,
            1 if has_list(part) || part.reaches_cycle() || part.traits().has_endings => Self::Late,
            _ => Self::Never,
        }
    }
}

/// The moves of one player, and whether there may be more.
type Moves = (Vec<Move>, bool);

impl Planner {
    /// What a formula says of `sum`: one that is known, or else a new one if it `may_search`.
    pub(crate) fn by_formula(
        &mut self,
        sum: &Sum,
        may_search: bool,
    ) -> Result<Option<Solution>, Error> {
        let (budget, convention) = (self.budget.clone(), self.solver.query.convention);
        // Of several parts, only Grundy values tell anything.
        let adds_up = convention == Convention::Normal && !sum.is_partizan() && !sum.has_scores();
        if convention == Convention::AntiSg || sum.lone_part().is_none() && !adds_up {
            return Ok(None);
        }
        let (start, mut formulas) = (budget.spent(), std::mem::take(&mut self.formulas));
        let solve = || {
            for formula in &formulas {
                if let solution @ Some(_) = self.answer(sum, formula)? {
                    return Ok(solution);
                }
            }
            let largest = sum
                .parts()
                .map(|(_, part)| part)
                .filter(|&part| may_search && FormulaTiming::of(part) != FormulaTiming::Never)
                .max_by_key(|part| part.heap_bytes());
            let Some((inputs, input)) =
                largest.and_then(|part| Inputs::around(part, convention, &budget))
            else {
                return Ok(None);
            };
            let mut search = Search::new(&inputs, &budget);
            search.needs_values = self.needs_values || sum.lone_part().is_none();
            let found = budget.attempt(Allowance::of(POLICY.formula_to_answer), || {
                search.run(Example::Asked(&input))
            })?;
            let Some(conjecture) = found.done().flatten() else { return Ok(None) };
            formulas.push(Formula { inputs, conjecture });
            self.answer(sum, &formulas[formulas.len() - 1])
        };
        let solution =
            budget.attempt(budget.utmost(), solve).map(|attempt| attempt.done().flatten());
        self.formulas = formulas;
        if may_search || matches!(solution, Ok(Some(_))) {
            let ending =
                if matches!(solution, Ok(Some(_))) { Ending::Answered } else { Ending::Nothing };
            self.record(Method::Conjecture, None, start, ending);
        }
        solution
    }

    /// The solution of `sum` by `formula`, if that speaks of it and the rules there agree.
    fn answer(&mut self, sum: &Sum, formula: &Formula) -> Result<Option<Solution>, Error> {
        let quantity = formula.conjecture.quantity();
        if quantity == Quantity::Grundy {
            return self.by_grundy_values(sum, formula);
        }
        let Some((place, part)) =
            sum.lone_part().filter(|_| quantity == Quantity::Score || !self.needs_values)
        else {
            return Ok(None);
        };
        let Some(input) = formula.inputs.input_of(part) else { return Ok(None) };
        let mut starts = ByPlayer::<(i128, Moves)>::default();
        for &player in &Player::BOTH[..1 + usize::from(sum.is_partizan())] {
            let value = formula.value(&input, player, &self.budget)?;
            let Some(start) =
                value.zip(self.moves(formula, (place, part, &input), player, None)?)
            else {
                return Ok(None);
            };
            starts[player] = start;
        }
        let own = |starter: Option<Player>| {
            &starts[starter.filter(|_| sum.is_partizan()).unwrap_or(EITHER)]
        };
        let solution = Solution::of_starts(sum, &self.solver.query, |starter| {
            let (fate, moves) = (quantity.fate(own(starter).0), own(starter).1.clone());
            let has_moves = quantity == Quantity::Score || fate == Fate::Win;
            Ok((fate, if has_moves { moves } else { Moves::default() }, formula.conjecture.basis()))
        })?;
        let scores = || {
            ByPlayer::try_from_fn(|player| outplay_search::score(own(Some(player)).0))
                .map(Values::Scores)
        };
        Ok(Some(Solution {
            values: if quantity == Quantity::Score { scores()? } else { Values::None },
            ..solution
        }))
    }

    /// The same from Grundy values. The parts that the formula does not cover must be quick to solve.
    fn by_grundy_values(
        &mut self,
        sum: &Sum,
        formula: &Formula,
    ) -> Result<Option<Solution>, Error> {
        let mut values = Vec::new();
        let mut basis = Basis::Sum(Vec::new());
        let budget = self.budget.clone();
        for (_, part) in sum.parts() {
            let input = formula.inputs.input_of(part);
            let value =
                input.as_ref().map_or(Ok(None), |input| formula.value(input, EITHER, &budget))?;
            values.push(match value.and_then(|value| u64::try_from(value).ok()) {
                Some(value) => (value, input),
                None if sum.lone_part().is_some() => return Ok(None),
                None => {
                    let Attempt::Done(GeneralizedGrundy::Finite(value)) =
                        budget.attempt(POLICY.first_look, || part.worth(&budget))?
                    else {
                        return Ok(None);
                    };
                    basis.add(&part.basis());
                    (value, None)
                }
            });
        }
        basis.add(&formula.conjecture.basis());
        let total = values.iter().fold(0, |total, (value, _)| total ^ value);
        let mut moves = Vec::new();
        let mut more_moves = total != 0 && values.len() > 1;
        let start = budget.spent();
        for ((place, part), (value, input)) in sum.parts().zip(&values) {
            let is_due = budget.spent() - start < POLICY.predicted_moves
                && (total == 0 || value ^ total < *value);
            let Some(input) = input.as_ref().filter(|_| is_due) else { continue };
            let Some((own, more)) =
                self.moves(formula, (place, part, input), EITHER, Some((value ^ total).into()))?
            else {
                return Ok(None);
            };
            moves.extend(own);
            more_moves |= more && total != 0;
        }
        moves.truncate(self.solver.query.max_moves);
        let solution = Solution::of_starts(sum, &self.solver.query, |_| {
            Ok((Fate::wins(total != 0), (moves.clone(), more_moves), basis.clone()))
        })?;
        let parts = values.into_iter().map(|(value, _)| GeneralizedGrundy::Finite(value)).collect();
        Ok(Some(Solution { values: Values::Impartial { parts, sum: Some(total) }, ..solution }))
    }

    /// The best moves of `player` in a part that has this input, or those to a `target`; unless the rules
    /// contradict the formula there.
    fn moves(
        &self,
        formula: &Formula,
        (place, part, input): (Place, &Part, &Input),
        player: Player,
        target: Option<i128>,
    ) -> Result<Option<Moves>, Error> {
        let found = Search::new(&formula.inputs, &self.budget).moves(
            &formula.conjecture,
            input,
            player,
            target,
        )?;
        Ok(found.map(|(choices, is_complete)| {
            let (mut moves, most) = (Vec::<Move>::new(), self.solver.query.max_moves);
            for choice in choices {
                let to = Vec::from_iter(choice.parts.into_iter().map(|(part, _)| part));
                if moves.len() <= most && !moves.iter().any(|known| known.to.as_ref() == Some(&to))
                {
                    moves.push(Move {
                        player: None,
                        place,
                        text: formula.inputs.move_text(part, &to),
                        to: Some(to),
                        gain: choice.gain,
                    });
                }
            }
            let more = !is_complete || moves.len() > most;
            moves.truncate(most);
            (moves, more)
        }))
    }
}

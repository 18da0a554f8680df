//! A score by following a strategy: a formula picks the best of a few moves, and play soon ends.

use outplay_base::{Attempt, Error, MILLION, Steps};
use outplay_notation::Value;

use super::Task;
use crate::bank::Effort;
use crate::fit::{Fitted, Problem};
use crate::formula::{Formula, NAME};
use crate::text::Names;
use crate::{PlainMove, Quantity};

const EFFORT: Effort = Effort { numbers: 60_000, lists: 0 };

/// A strategy must play out a game from this number in so many steps.
const FAR: i128 = 10i128.pow(18);
const PLAYING_STEPS: Steps = 2 * MILLION;

impl Task<'_, '_> {
    /// The number, from 1, of the only best one of the `moves` at each example, or 0 where there is no
    /// move. Where two are as good, either will do.
    fn best_moves(&mut self, moves: &[PlainMove]) -> Result<Vec<(crate::Input, i128)>, Error> {
        let (names, budget) = (&self.shape.names, self.labeller.budget.clone());
        let listed = |PlainMove { conditions, arguments, gain }: &PlainMove| {
            let conditions =
                String::from_iter(conditions.iter().map(|condition| format!("({condition}) and ")));
            Formula::new(
                names,
                format!("if {conditions}1 then [{gain}, {}] else 0", arguments.join(", ")),
                &budget,
            )
        };
        let (moves, mut best_moves) = (Vec::from_iter(moves.iter().map(listed)), Vec::new());
        for (input, score) in self.examples {
            let mut best = Vec::new();
            for (formula, number) in moves.iter().zip(1..) {
                if let Some(Value::List(made)) = formula.value(input, &budget)?
                    && let Some(theirs) = self.value(&made[1..].to_vec())?
                {
                    best.extend((made[0] == Value::Int(score + theirs)).then_some(number));
                }
            }
            best_moves.extend(
                (best.len() < 2).then(|| (input.clone(), best.first().copied().unwrap_or(0))),
            );
        }
        Ok(best_moves)
    }

    pub(super) fn by_strategy(&mut self) -> Result<Vec<Fitted>, Error> {
        let shape = self.shape;
        let about = self.labeller.subject.about();
        let budget = self.labeller.budget.clone();
        if self.quantity != Quantity::Score || about.moves.is_empty() || !shape.is_of_numbers() {
            return Ok(Vec::new());
        }
        let (examples, features) = (self.best_moves(&about.moves)?, shape.features());
        let j = Names::new(&shape.names).fresh("jk");
        let problem = Problem {
            names: &shape.names,
            reserved: std::slice::from_ref(&j),
            features: &features,
            examples: &examples,
            quantity: Quantity::Score,
        };
        let cases =
            about.moves.iter().zip(1..).map(|(PlainMove { arguments, gain, .. }, number)| {
                format!("if {j} == {number} then {gain} - {NAME}({}) else ", arguments.join(", "))
            });
        let (cases, mut quick) = (String::from_iter(cases), Vec::new());
        let far = shape.free().into_iter().fold(self.examples[0].0.clone(), |input, place| {
            shape.with(&input, place, Value::Int(FAR + place as i128))
        });
        for pick in problem.fit(EFFORT, &budget)? {
            let formula =
                Formula::new(&shape.names, format!("{cases}0 let {j} = ({})", pick.text), &budget);
            if let Attempt::Done(Some(_)) =
                budget.capped(PLAYING_STEPS, || formula.value(&far, &budget))?
            {
                quick.push(Fitted { text: formula.text, ..pick });
            }
        }
        Ok(quick)
    }
}

//! Built-in games, by the closed forms of their theorems.

use std::sync::Arc;

use outplay_games::ClosedForm;
use outplay_notation::ir::Builtin;
use outplay_notation::{Rules, Source, Sources, Wanted, check};
use outplay_search::{Convention, Fate};

use super::{Atom, Cases, Context, Frame, Term, Translator};
use crate::arithmetic::Linear;
use crate::{Step, Stop};

/// The plain functions that a `text` of our own defines.
pub(super) fn defined_by(text: &str) -> Rules {
    let sources = Arc::new(Sources(vec![Source { origin: None, text: format!("{text}\n0") }]));
    let checked = check(&sources, Wanted::Position).expect("the text is well formed");
    Rules::without_oracle(&sources, checked.definitions)
}

impl Translator {
    /// The cases of a `call` whose arguments are these natural `numbers`.
    pub(super) fn builtin(
        &mut self,
        call: &Builtin,
        numbers: &[Atom],
        context: Context,
    ) -> Step<Cases<Vec<Term>>> {
        for number in numbers {
            let fits = self.space.at_most(number.number()?, &Linear::number(u64::MAX))?;
            self.space.require(context.set, fits, "a heap may be past 64 bits")?;
        }
        let names = Vec::from_iter((0..numbers.len()).map(|place| format!("x{place}")));
        let game = call.fixed.as_ref().and_then(|game| game.get()).filter(|_| !names.is_empty());
        let form = game.map(|game| game.closed_form(&names, &self.budget)).transpose()?.flatten();
        let xor = |values: &[String]| format!("({})", values.join(") xor ("));
        let (text, is_value) = match (form, self.convention) {
            (Some(ClosedForm::Heaps { values, .. }), Convention::Normal) => (xor(&values), true),
            (Some(ClosedForm::Losing(text)), Convention::Normal) => (text, false),
            (Some(ClosedForm::Heaps { values, like_nim: true }), Convention::Misere) => {
                (format!("({}) == (({}) <= 1)", xor(&values), values.join(") <= 1 and (")), false)
            }
            _ => return Err(Stop::Outside("a built-in game has no formula")),
        };
        let rules = defined_by(&format!("form({}) = {text}", names.join(", ")));
        let frame = Frame::of_call(&rules, 0, numbers);
        if is_value {
            let values = self.numbers(frame.body[0], &frame, context)?.into_iter();
            return Ok(values.map(|(case, value)| (case, vec![Term::Nimber(value)])).collect());
        }
        let truths = self.truths(frame.body[0], &frame, context)?.into_iter();
        Ok(truths.map(|(case, is_lost)| (case, vec![Term::Solved(Fate::wins(!is_lost))])).collect())
    }
}

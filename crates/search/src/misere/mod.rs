//! Misère play of impartial sums, where values do not add: the whole sum is searched, or is a product
//! in the quotient of its games.

mod by_quotient;
mod forms;
mod genus;
mod images;
mod quotient;
mod survey;

use outplay_base::{Attempt, Budget, Cause, MILLION, Steps};

use crate::listing::Listing;
use crate::memo::{Lookup, Memo, Valuation, Valued};
use crate::solver::Query;
use crate::{Basis, Technique, finished, sj};
use crate::{EITHER, Error, Interrupt, Options, Outcome, Part, Solution, Sum, Work};
use forms::{Bag, Form, Forms};
pub use genus::Genus;
use images::Images;
pub use survey::{Heaps, Quotient, quotient};

/// A position with more options than this is refused at once.
const MAX_OPTIONS: usize = 1_000_000;

/// So is one that leads to more moves than this in all.
const MAX_ESTIMATED_MOVES: f64 = 1e9;

/// The first turn of the search. It then takes turns with the quotient, which double.
const FIRST_TURN: Steps = 4 * MILLION;

/// The forms of the parts met so far, and the outcomes of their sums.
pub(crate) struct Misere {
    forms: Forms,
    form_of: Memo<Part, Form>,
    first_wins: Memo<Bag, bool>,
    images: Images,
}

impl Misere {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            forms: Forms::new(budget),
            form_of: Memo::new(budget),
            first_wins: Memo::new(budget),
            images: Images::new(Vec::new(), budget),
        }
    }

    pub(crate) fn solve(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        if sum.parts().all(|(_, part)| part.traits().like_nim) {
            return sj::misere_nim(sum, query);
        }
        for turn in (0..Steps::BITS - 32).map(|doublings| FIRST_TURN << doublings) {
            match query.budget.capped(turn, || self.by_search(sum, query))? {
                Attempt::Done(solution) => return Ok(solution),
                Attempt::Unfinished(reason) if reason.cause() == Cause::TooLarge => break,
                Attempt::Unfinished(_) => {}
            }
            match query.budget.capped(turn, || self.by_quotient(sum, query))? {
                Attempt::Done(solution) => return Ok(solution),
                Attempt::Unfinished(reason) if reason.cause() == Cause::TooLarge => {
                    return self.by_search(sum, query);
                }
                Attempt::Unfinished(_) => {}
            }
        }
        self.by_quotient(sum, query)
    }

    fn by_search(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        let work = Work::new(&query.budget);
        let (mut forms, mut wins) = (Vec::new(), false);
        for (_, part) in sum.parts() {
            finished(self.form(part, &work).map(|form| forms.push(form)))?;
        }
        finished(self.wins(Bag::new(forms.iter().copied()), &work).map(|found| wins = found))?;
        let mut solution =
            Solution::impartial(Outcome::first_wins(wins), Basis::Search(Technique::Misere));
        if !wins {
            return Ok(solution);
        }
        (solution.moves, solution.more_moves) =
            Listing::gather(query.max_moves, &query.budget, |listing, moves| {
                for (index, (place, part)) in sum.parts().enumerate() {
                    let generate = |out: &mut Options<'_, Part>| part.options(EITHER, out);
                    Options::each(moves, generate, |to, text| {
                        let mut after = [&forms[..index], &forms[index + 1..]].concat();
                        moves.spend(after.len() as u64)?;
                        for part in to {
                            after.push(self.form(part, &work)?);
                        }
                        if !self.wins(Bag::new(after), moves)? {
                            listing.add(place, Some(to), text, moves)?;
                        }
                        Ok(())
                    })?;
                }
                Ok(())
            })?;
        Ok(solution)
    }

    fn form(&mut self, part: &Part, work: &Work) -> Result<Form, Interrupt> {
        if !part.traits().like_nim && part.estimated_moves() > MAX_ESTIMATED_MOVES {
            return Err(too_wide(part).into());
        }
        self.form_of.solve(&mut Simplifier { forms: &mut self.forms, work }, &part.quickest())
    }

    /// Whether the first player wins `sum`.
    fn wins(&mut self, sum: Bag, work: &Work) -> Result<bool, Interrupt> {
        match sum.heaps() {
            Some(heaps) => Ok(sj::first_wins(heaps)),
            None => self.first_wins.solve(&mut FirstWins { forms: &self.forms, work }, &sum),
        }
    }
}

/// Gives each part its form.
struct Simplifier<'a> {
    forms: &'a mut Forms,
    work: &'a Work,
}

impl Valuation for Simplifier<'_> {
    type Position = Part;
    type Value = Form;

    fn game_over(&self) -> Form {
        Form::Nim(0)
    }

    fn list(
        &mut self,
        part: &Part,
        out: &mut Lookup<'_, Part, Form>,
    ) -> Result<Option<Form>, Interrupt> {
        if part.traits().like_nim
            && let Some(heap) = part.worth(self.work.budget())?.finite()
        {
            return Ok(Some(Form::Nim(heap)));
        }
        let mut count = 0;
        let add = |to: &[Part], _: crate::Text<'_>| {
            count += 1;
            if count > MAX_OPTIONS { Err(too_wide(part).into()) } else { out.add(to) }
        };
        Options::each(self.work, |all| part.options(EITHER, all), add).map(|()| None)
    }

    fn combine(&mut self, _: &Part, options: Valued<'_, Form>) -> Result<Form, Error> {
        self.forms.with_options(options.options().map(Bag::new).collect())
    }

    fn heap_bytes(&self, part: &Part) -> usize {
        part.heap_bytes()
    }
}

/// Tells whether the first player wins a sum of forms.
struct FirstWins<'a> {
    forms: &'a Forms,
    work: &'a Work,
}

impl Valuation for FirstWins<'_> {
    type Position = Bag;
    type Value = bool;

    fn game_over(&self) -> bool {
        true
    }

    fn decisive(&self) -> Option<bool> {
        Some(false)
    }

    fn list(
        &mut self,
        sum: &Bag,
        out: &mut Lookup<'_, Bag, bool>,
    ) -> Result<Option<bool>, Interrupt> {
        for option in self.forms.moves(sum) {
            self.work.spend(sum.forms().len() as u64)?;
            match option.heaps().map(sj::first_wins) {
                Some(wins) => out.add_known(wins)?,
                None => out.add_one(option)?,
            }
        }
        Ok(None)
    }

    fn combine(&mut self, _: &Bag, options: Valued<'_, bool>) -> Result<bool, Error> {
        Ok(options.first() != Some(true))
    }

    fn heap_bytes(&self, sum: &Bag) -> usize {
        16 + size_of_val(sum.forms())
    }
}

fn too_wide(part: &Part) -> Error {
    Error::out_of_reach(
        format!("misère play is searched, and this {} position has too many moves", part.name()),
        "ask about a smaller position",
    )
}

#[cfg(test)]
mod tests;

//! Misère play of impartial sums, where values do not add and the whole sum must be searched.

mod forms;

use foldhash::HashMap;
use outplay_base::{Budget, Claim};

use crate::listing::Listing;
use crate::memo::Memo;
use crate::solver::Query;
use crate::{Basis, Technique, finished, retrograde, sj};
use crate::{Convention, EITHER, Error, Interrupt, Options, Outcome, Part, Solution, Sum, Work};
use forms::{Bag, Form, Forms};

/// A position with more options than this is refused at once.
const MAX_OPTIONS: usize = 1_000_000;

/// So is one that leads to more moves than this in all.
const MAX_EXTENT: f64 = 1e9;

/// The forms of the parts met so far, and the outcomes of their sums.
pub(crate) struct Misere {
    forms: Forms,
    form_of: Memo<Part, Form>,
    first_wins: HashMap<Bag, bool>,
    claim: Claim,
}

impl Misere {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            forms: Forms::new(budget),
            form_of: Memo::new(budget),
            first_wins: HashMap::default(),
            claim: budget.claim("the misère search"),
        }
    }

    pub(crate) fn solve(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        if sum.parts().all(|(_, part)| part.traits().like_nim) {
            return sj::misere_nim(sum, query);
        }
        if let Some(lone) = sum.lone_part()
            && let Some(verdict) = lone.1.verdict(Convention::Misere, &query.budget)?
        {
            return query.by_verdict(lone, verdict);
        }
        match self.search(sum, query) {
            Err(error) if error.is_cycle() => {
                // This refuses a cycle that splits, whose sums would grow for ever.
                sum.parts().try_for_each(|(_, part)| part.worth(&query.budget).map(drop))?;
                retrograde::solve(sum, Convention::Misere, None, query)
            }
            solved => solved,
        }
    }

    fn search(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        let work = Work::new(&query.budget);
        let forms: Vec<Form> =
            sum.parts().map(|(_, part)| self.form(part, &work)).collect::<Result<_, _>>()?;
        let mut wins = false;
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

    fn form(&mut self, part: &Part, work: &Work) -> Result<Form, Error> {
        let as_heap = |part: &Part| -> Result<Option<Form>, Error> {
            let worth = part.traits().like_nim.then(|| part.worth(work.budget())).transpose()?;
            Ok(worth.and_then(|worth| worth.finite()).map(Form::Nim))
        };
        if let Some(heap) = as_heap(part)? {
            return Ok(heap);
        }
        if part.extent() > MAX_EXTENT {
            return Err(too_wide(part));
        }
        self.form_of.solve(part, Part::weight, |part, known| {
            if let Some(heap) = as_heap(part)? {
                return Ok(heap);
            }
            let mut options = Vec::new();
            Options::each(
                work,
                |out| part.options(EITHER, out),
                |to, _| {
                    let forms = to.iter().map(|part| Ok(known.get(part)?.unwrap_or(Form::Nim(0))));
                    options.push(Bag::new(forms.collect::<Result<Vec<_>, Interrupt>>()?));
                    if options.len() > MAX_OPTIONS { Err(too_wide(part).into()) } else { Ok(()) }
                },
            )?;
            if known.is_complete() {
                Ok(self.forms.with_options(options)?)
            } else {
                Err(Interrupt::Enough)
            }
        })
    }

    /// Whether the first player wins `root`: a depth-first search that stops at one lost option.
    fn wins(&mut self, root: Bag, work: &Work) -> Result<bool, Interrupt> {
        let known = |table: &HashMap<Bag, bool>, sum: &Bag| {
            sum.heaps().map(sj::first_wins).or_else(|| table.get(sum).copied())
        };
        if let Some(wins) = known(&self.first_wins, &root) {
            return Ok(wins);
        }
        // Each sum on the path, with the form and the move in it that are being tried.
        let mut path = vec![(root, 0, 0)];
        loop {
            let (sum, index, choice) = path.last_mut().expect("the root leaves last");
            let forms = sum.forms();
            work.spend(forms.len() as u64)?;
            let wins = *index < forms.len();
            if wins {
                let repeated = *index > 0 && forms[*index - 1] == forms[*index];
                let Some(option) = self.forms.option(sum, *index, *choice).filter(|_| !repeated)
                else {
                    (*index, *choice) = (*index + 1, 0);
                    continue;
                };
                match known(&self.first_wins, &option) {
                    Some(false) => {}
                    Some(true) => {
                        *choice += 1;
                        continue;
                    }
                    None => {
                        self.claim.grow(96 + size_of_val(option.forms()) as u64)?;
                        path.push((option, 0, 0));
                        continue;
                    }
                }
            }
            self.first_wins.extend(path.pop().map(|(sum, ..)| (sum, wins)));
            if path.is_empty() {
                return Ok(wins);
            }
        }
    }
}

fn too_wide(part: &Part) -> Error {
    Error::out_of_reach(
        format!("misère play is searched, and this {} position has too many moves", part.name()),
        "ask about a smaller position",
    )
}

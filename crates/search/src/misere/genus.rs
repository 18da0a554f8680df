//! Conway's genus: the Grundy value of a game, and its misère Grundy values beside 0, 1, 2, ... Nim
//! heaps of 2.

use std::fmt;

use foldhash::HashMap;
use outplay_base::{BILLION, Budget, MILLION, Steps};

use super::Misere;
use super::forms::{Bag, Form, Forms};
use super::images::Item;
use crate::graph::completed;
use crate::memo::{Lookup, Memo, Valuation, Valued};
use crate::{Error, Interrupt, Sum, Work, mex};

/// The steps that a search of the sum gets, and those that its quotient with Nim heaps gets after that.
const BY_SEARCH: Steps = 500 * MILLION;
const BY_QUOTIENT: Steps = 2 * BILLION;

/// The misère Grundy values beside more and more heaps of 2. The last two then alternate for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Exponents(Vec<u64>);

impl Exponents {
    /// From `values` whose last two alternate for ever.
    fn new(mut values: Vec<u64>) -> Self {
        while let [.., earlier, _, last] = values[..]
            && earlier == last
        {
            values.pop();
        }
        Self(values)
    }

    /// Those of a sum of Nim `heaps`.
    fn of_nim(heaps: impl Iterator<Item = u64> + Clone) -> Self {
        let xor = heaps.clone().fold(0, |xor, heap| xor ^ heap);
        let first = if heaps.into_iter().all(|heap| heap <= 1) { xor ^ 1 } else { xor };
        Self::new(vec![first, xor ^ 2, xor])
    }

    pub(super) fn get(&self, twos: usize) -> u64 {
        let last_two = self.0.len() - 2;
        self.0[if twos < last_two { twos } else { last_two + (twos - last_two) % 2 }]
    }

    /// Those of a game that has `options`. A move in a heap of 2 leads to the value before, or to that xor 1.
    fn of_options(options: &[&Self]) -> Self {
        let settled = options.iter().map(|option| option.0.len()).max().unwrap_or(0);
        let mut values = Vec::new();
        while values.len() <= settled.max(2) || values[values.len() - 1] != values[values.len() - 3]
        {
            let mut reached = Vec::from_iter(options.iter().map(|option| option.get(values.len())));
            reached.extend(values.last().into_iter().flat_map(|&last: &u64| [last, last ^ 1]));
            values.push(mex(&reached));
        }
        Self::new(values)
    }
}

/// The genus of a sum. It displays as in `4^146`, with a number above 9 in brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    grundy: u64,
    exponents: Exponents,
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |&value: &u64| if value > 9 { format!("[{value}]") } else { value.to_string() };
        write!(
            f,
            "{}^{}",
            digit(&self.grundy),
            String::from_iter(self.exponents.0.iter().map(digit))
        )
    }
}

impl Misere {
    /// The genus of `sum`, unless it takes too long to find.
    pub(crate) fn genus(&mut self, sum: &Sum, budget: &Budget) -> Result<Option<Genus>, Error> {
        let grundy = budget.capped(BY_SEARCH, || sum.worth(budget))?.done();
        let Some(grundy) = grundy.and_then(|worth| worth.finite()) else { return Ok(None) };
        let work = Work::new(budget);
        let mut exponents =
            budget.capped(BY_SEARCH, || self.exponents_by_search(sum, &work))?.done();
        if exponents.is_none() {
            exponents =
                budget.capped(BY_QUOTIENT, || self.exponents_by_quotient(sum, &work))?.done();
        }
        Ok(exponents.map(|exponents| Genus { grundy, exponents }))
    }

    pub(super) fn exponents_by_search(
        &mut self,
        sum: &Sum,
        work: &Work,
    ) -> Result<Exponents, Error> {
        let mut forms = Vec::new();
        for (_, part) in sum.parts() {
            completed(self.form(part, work).map(|form| forms.push(form)))?;
        }
        let (known, places) = Default::default();
        let mut search = Search { forms: &self.forms, work, known, places };
        let mut place = search.place(Exponents::of_nim([].into_iter()));
        completed(
            Memo::new(work.budget())
                .solve(&mut search, &Bag::new(forms))
                .map(|found| place = found),
        )?;
        Ok(search.known.swap_remove(place as usize))
    }

    pub(super) fn exponents_by_quotient(
        &mut self,
        sum: &Sum,
        work: &Work,
    ) -> Result<Exponents, Error> {
        let mut items = self.items(sum, work)?;
        let parts = items.len();
        for largest in (2..).map(|bits| (1 << bits) - 1) {
            items.push(Item::Form(Form::Nim(largest)));
            self.images.cover(&items, &self.forms)?;
            let (images, quotient) = (&self.images, &self.images.quotient);
            let beside = |x, heap| quotient.product(x, images.image([Item::Form(Form::Nim(heap))]));
            // By so many heaps of 2, the images have gone twice round their cycle.
            let sums =
                std::iter::successors(Some(images.image(items[..parts].iter().copied())), |&x| {
                    Some(beside(x, 2))
                });
            let values = sums
                .take(2 * quotient.order() + 2)
                .map(|x| (0..=largest).find(|&heap| quotient.is_p(beside(x, heap))));
            if let Some(values) = values.collect() {
                return Ok(Exponents::new(values));
            }
        }
        unreachable!("a Nim heap that is too large is refused")
    }
}

/// Gives each sum of forms the place of its exponents among those that are `known`.
struct Search<'a> {
    forms: &'a Forms,
    work: &'a Work,
    known: Vec<Exponents>,
    places: HashMap<Exponents, u32>,
}

impl Search<'_> {
    fn place(&mut self, exponents: Exponents) -> u32 {
        *self.places.entry(exponents).or_insert_with_key(|exponents| {
            self.known.push(exponents.clone());
            self.known.len() as u32 - 1
        })
    }
}

impl Valuation for Search<'_> {
    type Position = Bag;
    type Value = u32;

    fn game_over(&self) -> u32 {
        0
    }

    fn list(
        &mut self,
        sum: &Bag,
        out: &mut Lookup<'_, Bag, u32>,
    ) -> Result<Option<u32>, Interrupt> {
        if let Some(heaps) = sum.heaps() {
            return Ok(Some(self.place(Exponents::of_nim(heaps))));
        }
        for option in self.forms.moves(sum) {
            self.work.spend(sum.forms().len() as u64)?;
            out.add_one(option)?;
        }
        Ok(None)
    }

    fn combine(&mut self, _: &Bag, options: Valued<'_, u32>) -> Result<u32, Error> {
        let options = options.options().flatten().map(|place| &self.known[place as usize]);
        Ok(self.place(Exponents::of_options(&Vec::from_iter(options))))
    }

    fn heap_bytes(&self, sum: &Bag) -> usize {
        16 + size_of_val(sum.forms())
    }
}

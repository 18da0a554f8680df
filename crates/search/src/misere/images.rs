//! The parts of misère sums as elements of one quotient.

use foldhash::{HashMap, HashSet};
use outplay_base::{Budget, Error};
use outplay_heaps::Rule;

use super::forms::{Form, Forms};
use super::quotient::{Element, Quotient, Series};
use crate::Basis;

/// A Nim heap beyond this is not added: alone it has a quotient of more elements than that.
const MOST_NIM: u64 = 2047;

/// A part, as a quotient takes it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    /// A heap of the series at this place.
    Heap(usize, u64),
    Form(Form),
}

pub(super) struct Images {
    pub(super) quotient: Quotient,
    pub(super) series: Vec<Series>,
    /// The number in the quotient of each form that has been added.
    games: HashMap<Form, Option<u32>>,
    budget: Budget,
}

impl Images {
    /// For heaps of these `rules`, and any forms.
    pub(super) fn new(rules: Vec<Rule>, budget: &Budget) -> Self {
        Self {
            quotient: Quotient::new(budget),
            series: rules.into_iter().map(Series::new).collect(),
            games: HashMap::default(),
            budget: budget.clone(),
        }
    }

    pub(super) fn has_forms(&self) -> bool {
        !self.games.is_empty()
    }

    /// Grows the quotient until it has an image for each of `items`.
    pub(super) fn cover(&mut self, items: &[Item], forms: &Forms) -> Result<(), Error> {
        let mut largest = vec![0; self.series.len()];
        let mut unseen = Vec::new();
        for &item in items {
            match item {
                Item::Heap(series, heap) => largest[series] = heap.max(largest[series]),
                Item::Form(form) => unseen.push(form),
            }
        }
        self.add_forms(unseen, forms)?;
        // The heaps of one rule may tell apart those of another, whose period must then be proved again.
        while let Some(place) = (0..largest.len())
            .find(|&place| !self.series[place].reaches(largest[place], &self.quotient))
        {
            let series = &mut self.series[place];
            series.reach(largest[place], &mut self.quotient, &self.budget).map_err(|error| {
                error.reworded(|why| {
                    format!("{why}; the quotient is known up to heap {}", series.last())
                })
            })?;
        }
        Ok(())
    }

    /// Adds the `unseen` forms and all that play can reach from them.
    fn add_forms(&mut self, mut unseen: Vec<Form>, forms: &Forms) -> Result<(), Error> {
        let mut new = HashSet::default();
        while let Some(form) = unseen.pop() {
            if self.games.contains_key(&form) || !new.insert(form) {
                continue;
            }
            match form {
                Form::Nim(heap) if heap > MOST_NIM => {
                    let why = format!("a Nim heap of {heap} is too large for a misère quotient");
                    return Err(Error::out_of_reach(why, "ask about a smaller position"));
                }
                Form::Nim(heap) => unseen.extend(heap.checked_sub(1).map(Form::Nim)),
                Form::Other(_) => {
                    unseen.extend(forms.options(form).flat_map(|sum| sum.forms().to_vec()))
                }
            }
            self.budget.spend(200)?;
        }
        let mut new = Vec::from_iter(new);
        // A form sorts after its options.
        new.sort_unstable();
        for form in new {
            let games = |sum: super::Bag| {
                Vec::from_iter(sum.forms().iter().filter_map(|form| self.games[form]))
            };
            let game = self.quotient.add(forms.options(form).map(games))?;
            self.games.insert(form, game);
        }
        Ok(())
    }

    /// The image of a sum of `items` that have been covered.
    pub(super) fn image(&self, items: impl IntoIterator<Item = Item>) -> Element {
        let image = |item| match item {
            Item::Heap(series, heap) => self.series[series].image(heap, &self.quotient),
            Item::Form(form) => self.quotient.image(self.games[&form]),
        };
        items.into_iter().map(image).fold(0, |x, y| self.quotient.product(x, y))
    }

    /// How the outcome of a sum of `items` is known.
    pub(super) fn basis(&self, items: &[Item]) -> Basis {
        let mut basis = Basis::Quotient { order: self.quotient.order() };
        for (place, series) in self.series.iter().enumerate() {
            let is_beyond = |item: &Item| matches!(*item, Item::Heap(own, heap) if own == place && heap > series.last());
            if let Some(period) =
                series.period(&self.quotient).filter(|_| items.iter().any(is_beyond))
            {
                basis.add(&Basis::period(period.start, period.length, 0));
            }
        }
        basis
    }
}

//! Misère sums solved in their quotient.

use std::ops::ControlFlow;

use outplay_heaps::Rule;

use super::Misere;
use super::images::{Images, Item};
use super::quotient::Element;
use crate::graph::completed;
use crate::listing::Listing;
use crate::{EITHER, Error, Flow, Options, Outcome, Part, Place, Query, Solution, Sum, Work};

impl Misere {
    /// The parts of `sum` as items of [`Self::images`], which starts afresh if it was for other games.
    pub(super) fn items(&mut self, sum: &Sum, work: &Work) -> Result<Vec<Item>, Error> {
        let (mut rules, mut items) = (Vec::<Rule>::new(), Vec::new());
        for (_, part) in sum.parts() {
            completed(work.spend(1))?;
            let Some((rule, heap)) = part.heap()? else {
                completed(self.form(part, work).map(|form| items.push(Item::Form(form))))?;
                continue;
            };
            let place = rules.iter().position(|known| *known == rule).unwrap_or(rules.len());
            rules.extend((place == rules.len()).then_some(rule));
            items.push(Item::Heap(place, heap));
        }
        let has_forms = items.iter().any(|item| matches!(item, Item::Form(_)));
        let known = self.images.series.iter().map(|series| &series.rule);
        if !known.eq(&rules) || self.images.has_forms() && !has_forms {
            self.images = Images::new(rules, work.budget());
        }
        Ok(items)
    }

    pub(super) fn by_quotient(&mut self, sum: &Sum, query: &Query) -> Result<Solution, Error> {
        let work = Work::new(&query.budget);
        let items = self.items(sum, &work)?;
        self.images.cover(&items, &self.forms)?;
        let wins = !self.images.quotient.is_p(self.images.image(items.iter().copied()));
        let mut solution =
            Solution::impartial(Outcome::first_wins(wins), self.images.basis(&items));
        if wins {
            (solution.moves, solution.more_moves) =
                Listing::gather(query.max_moves, &query.budget, |listing, moves| {
                    self.cover_options(sum, &items, &work)?;
                    let others = self.products_of_others(&items);
                    sum.parts().zip(items.iter().zip(others)).try_for_each(
                        |(part, (&item, others))| self.list(part, item, others, listing, moves),
                    )
                })?;
        }
        Ok(solution)
    }

    /// Covers the options of the parts that are no heaps. Their forms may have dropped some.
    fn cover_options(&mut self, sum: &Sum, items: &[Item], work: &Work) -> Flow {
        let mut all = items.to_vec();
        for ((_, part), item) in sum.parts().zip(items) {
            if let Item::Form(_) = item {
                Options::each(
                    work,
                    |out| part.options(EITHER, out),
                    |to, _| {
                        to.iter().try_for_each(|part| {
                            self.form(part, work).map(|form| all.push(Item::Form(form)))
                        })
                    },
                )?;
            }
        }
        Ok(self.images.cover(&all, &self.forms)?)
    }

    /// For each of `items`, the image of all the others.
    fn products_of_others(&self, items: &[Item]) -> Vec<Element> {
        let running = |product: &mut Element, &item: &Item| {
            let next = self.images.quotient.product(*product, self.images.image([item]));
            Some(std::mem::replace(product, next))
        };
        let after = Vec::from_iter(items.iter().rev().scan(0, running));
        let both = items.iter().scan(0, running).zip(after.into_iter().rev());
        both.map(|(before, after)| self.images.quotient.product(before, after)).collect()
    }

    /// Lists the winning moves in the `part` at `place`, which is this `item`.
    fn list(
        &mut self,
        (place, part): (Place, &Part),
        item: Item,
        others: Element,
        listing: &mut Listing,
        work: &Work,
    ) -> Flow {
        let is_lost = |images: &Images, option: Element| {
            images.quotient.is_p(images.quotient.product(others, option))
        };
        let Item::Heap(series, heap) = item else {
            return Options::each(
                work,
                |out| part.options(EITHER, out),
                |to, text| {
                    let forms = to.iter().map(|part| self.form(part, work).map(Item::Form));
                    let forms = forms.collect::<Result<Vec<_>, _>>()?;
                    match is_lost(&self.images, self.images.image(forms)) {
                        true => listing.add(place, Some(to), text, work),
                        false => Ok(()),
                    }
                },
            );
        };
        let (images, heaps) = (&self.images, &self.images.series[series]);
        // Any other split has the image of one of these.
        let near =
            heaps.period(&images.quotient).map_or(heap, |period| period.start + period.length);
        let near = near.max(FEWEST_SPLITS);
        if heaps.rule.splits() && heap / 2 > near {
            listing.omit();
        }
        let mut flow = Ok(());
        let _ = heaps.rule.moves_near_ends(heap, near, |found| {
            let left = found.parts().iter().map(|&heap| Item::Heap(series, heap));
            flow = match is_lost(images, images.image(left)) {
                true => listing.add_from(place, work, |out| part.heap_option(found, out)),
                false => work.spend(1),
            };
            if flow.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        flow
    }
}

/// So many splits of a heap are tried at least, so that all the winning moves of most are listed.
const FEWEST_SPLITS: u64 = 1000;

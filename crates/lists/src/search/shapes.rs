//! Choosing the shapes of input for which a formula is looked for.

use fastrand::Rng;
use outplay_base::Error;
use outplay_notation::Probe;

use super::{ASKED_STEPS, Example, Search};
use crate::Input;
use crate::check::affordable;
use crate::sample::Domain;
use crate::shape::{Shape, Size, Trait};

/// About how many options the asked position may have, if they are to be its examples.
const ASKED_OPTIONS: u64 = 600;

impl Search<'_> {
    /// The shapes to try for `example`. The start of a game may be unlike all that follows, so a shape
    /// that has the options of an asked input and not the input itself comes first.
    pub(super) fn shapes(&self, example: Example<'_>) -> Result<Vec<Shape>, Error> {
        let input = match example {
            Example::Asked(input) if affordable(input, ASKED_STEPS) >= ASKED_OPTIONS => input,
            _ => return self.own_shapes(example, &[]),
        };
        let probe = Probe { quota: ASKED_OPTIONS, ..Probe::default() };
        let options =
            self.budget.capped(ASKED_STEPS, || Ok(self.labeller.subject.options(input, probe)))?;
        let (choices, are_all) = options.done().flatten().unwrap_or_default();
        let options = Vec::from_iter(
            choices.into_iter().flat_map(|choice| choice.parts).filter_map(|(_, input)| input),
        );
        let mut shapes = self.own_shapes(example, &options[..options.len().min(2)])?;
        let later = options
            .first()
            .filter(|_| are_all)
            .map(|option| self.own_shapes(Example::Asked(option), &[]))
            .transpose()?;
        if let Some(later) = later.into_iter().flatten().next() {
            let test = Domain::new(later.clone(), &self.budget).test;
            let has_all = options.iter().try_fold(true, |all, option| {
                Ok::<_, Error>(all && test.holds(option, &self.budget)?)
            })?;
            if has_all && !test.holds(input, &self.budget)? {
                shapes.insert(0, later);
            }
        }
        Ok(shapes)
    }

    /// The shapes of `example`, which has these `options` among others, from the widest. Only one that
    /// play keeps to can be tested far away.
    pub(super) fn own_shapes(
        &self,
        example: Example<'_>,
        options: &[Input],
    ) -> Result<Vec<Shape>, Error> {
        let (subject, mut rng) = (self.labeller.subject, Rng::with_seed(5));
        let (Example::Asked(input) | Example::Like(input)) = example;
        let is_asked = matches!(example, Example::Asked(_));
        let Some(narrow) = Shape::of(input, subject.about(), is_asked, &self.budget)? else {
            return Ok(Vec::new());
        };
        let (domain, mut reached) = (Domain::new(narrow.clone(), &self.budget), options.to_vec());
        for turn in 0..60 {
            let input =
                narrow.draw(Size { length: 2 + turn % 5, spread: 1 + turn as i128 % 7 }, &mut rng);
            let players = subject.about().players();
            let probe =
                Probe { player: players[turn % players.len()], quota: 16, ..Probe::default() };
            if domain.contains(&input, subject, &self.budget)?
                && let Some((choices, _)) = subject.options(&input, probe)
            {
                reached.extend(
                    choices
                        .into_iter()
                        .take(32)
                        .flat_map(|choice| choice.parts)
                        .filter_map(|(_, input)| input),
                );
            }
        }
        let mut closed = narrow.clone();
        closed.widen(&reached, &self.budget)?;
        let without = |is_dropped: &dyn Fn(usize, Trait) -> bool| {
            let mut shape = closed.clone();
            shape.traits.retain(|&(place, own)| !is_dropped(place, own));
            shape
        };
        let plain = without(&|place, own| match own {
            Trait::AtLeast(least) => least > 0 && closed.kinds[place].is_number(),
            _ => !matches!(
                own,
                Trait::AsLongAs(_) | Trait::Rectangular | Trait::Width(_) | Trait::ParentsFirst
            ),
        });
        let positive = without(&|_, own| own == Trait::AtLeast(2));
        let mut shapes = if is_asked { vec![closed] } else { vec![plain, positive, closed] };
        shapes.extend((is_asked || !narrow.is_of_numbers()).then_some(narrow));
        shapes.dedup();
        Ok(shapes)
    }
}

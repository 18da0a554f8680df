//! Game trees, simplified in ways that keep the outcome of every misère sum.
//!
//! Three facts from Conway's *On Numbers and Games* do the work. A game whose options are all
//! Nim heaps, one of them 0 or 1, is the heap of their mex. A heap of 1 beside a heap of `n` is a
//! heap of `n xor 1`. And trees that are alike are the same game, whatever rules they came from.

use std::sync::Arc;

use foldhash::HashMap;
use outplay_base::{Budget, Claim, Error};

use crate::mex;

/// A simplified game. Nim heaps sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Form {
    Nim(u64),
    Other(u32),
}

/// A simplified sum: sorted, with no empty heap, and a heap of 1 only if there is no other heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Bag(Box<[Form]>);

impl Bag {
    pub(super) fn new(forms: impl IntoIterator<Item = Form>) -> Self {
        // Every heap gives up its lowest bit, and the smallest takes their sum.
        let mut odd = 0;
        let even = forms.into_iter().map(|form| match form {
            Form::Nim(heap) => {
                odd ^= heap & 1;
                Form::Nim(heap & !1)
            }
            other => other,
        });
        let mut forms = Vec::from_iter(even.filter(|&form| form != Form::Nim(0)));
        forms.sort_unstable();
        match forms.first_mut() {
            Some(Form::Nim(heap)) => *heap |= odd,
            _ if odd == 1 => forms.insert(0, Form::Nim(1)),
            _ => {}
        }
        Self(forms.into())
    }

    pub(super) fn forms(&self) -> &[Form] {
        &self.0
    }

    /// The sum with the form at `index` replaced by those of `to`.
    pub(super) fn replacing(&self, index: usize, to: &[Form]) -> Self {
        Self::new(self.0[..index].iter().chain(&self.0[index + 1..]).chain(to).copied())
    }

    /// Its heaps, if it has nothing else.
    pub(super) fn heaps(&self) -> Option<impl Iterator<Item = u64> + Clone> {
        let heap = |form: &Form| if let Form::Nim(heap) = form { Some(*heap) } else { None };
        self.0
            .last()
            .is_none_or(|last| heap(last).is_some())
            .then(|| self.0.iter().filter_map(heap))
    }
}

/// Every form that is not a Nim heap, held once.
pub(super) struct Forms {
    options: Vec<Arc<[Bag]>>,
    numbers: HashMap<Arc<[Bag]>, u32>,
    claim: Claim,
}

impl Forms {
    pub(super) fn new(budget: &Budget) -> Self {
        let claim = budget.claim("the misère search");
        Self { options: Vec::new(), numbers: HashMap::default(), claim }
    }

    /// The game with these options.
    pub(super) fn with_options(&mut self, mut options: Vec<Bag>) -> Result<Form, Error> {
        options.sort_unstable();
        options.dedup();
        let as_heap = |option: &Bag| match option.forms() {
            [] => Some(0),
            [Form::Nim(heap)] => Some(*heap),
            _ => None,
        };
        if let Some(heaps) = options.iter().map(as_heap).collect::<Option<Vec<u64>>>()
            && heaps.first().is_none_or(|&least| least <= 1)
        {
            return Ok(Form::Nim(mex(&heaps)));
        }
        if let Some(&number) = self.numbers.get(options.as_slice()) {
            return Ok(Form::Other(number));
        }
        self.claim.grow(options.iter().map(|bag| 32 + size_of_val(bag.forms()) as u64).sum())?;
        let (number, options) = (self.options.len() as u32, Arc::<[Bag]>::from(options));
        self.numbers.insert(Arc::clone(&options), number);
        self.options.push(options);
        Ok(Form::Other(number))
    }

    /// The options of `form`.
    pub(super) fn options(&self, form: Form) -> impl Iterator<Item = Bag> {
        let (heaps, others) = match form {
            Form::Nim(heap) => (0..heap, &[][..]),
            Form::Other(number) => (0..0, &self.options[number as usize][..]),
        };
        heaps.map(|heap| Bag::new([Form::Nim(heap)])).chain(others.iter().cloned())
    }

    /// The sum after each move in `sum`.
    pub(super) fn moves(&self, sum: &Bag) -> impl Iterator<Item = Bag> {
        let forms = sum.forms();
        let distinct =
            (0..forms.len()).filter(|&index| index == 0 || forms[index - 1] != forms[index]);
        distinct
            .flat_map(move |index| (0..).map_while(move |choice| self.option(sum, index, choice)))
    }

    /// The sum after the `choice`th move in the form at `index`, if it has that many.
    fn option(&self, sum: &Bag, index: usize, choice: u64) -> Option<Bag> {
        match sum.forms()[index] {
            Form::Nim(heap) => (choice < heap).then(|| sum.replacing(index, &[Form::Nim(choice)])),
            Form::Other(number) => {
                let to = self.options[number as usize].get(choice as usize)?;
                Some(sum.replacing(index, to.forms()))
            }
        }
    }
}

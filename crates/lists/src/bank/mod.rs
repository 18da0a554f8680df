//! All small terms over some features, from the smallest up, and the tests on them.
//!
//! Terms that agree on all examples are kept once. Each size has about twenty times as many as the
//! last, so the grammar has many operations and the terms stay shallow.

mod operations;
mod rows;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::rc::Rc;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use outplay_base::{Budget, Claim, Error, Meter, Steps};

use self::operations::{Binary, View, dropped, selected};
pub(crate) use self::operations::{Fold, Operation, Unary};
use self::rows::zip;
pub(crate) use self::rows::{
    Fingerprint, LIMIT, LONGEST, Lists, Numbers, ROWS, Set, Weights, range,
};
pub(crate) use self::writer::Writer;
use crate::text::Text;

/// The most numbers and lists that are kept to build on. Larger terms are only tested.
const KEPT_NUMBERS: usize = 50_000;
const KEPT_LISTS: usize = 6000;

const LARGEST_SIZE: usize = 9;

/// So many of the smallest numbers are compared with each other.
const COMPARED: usize = 400;

/// The steps of making one number, one list and one test.
const NUMBER_STEPS: Steps = 250;
const LIST_STEPS: Steps = 3000;
const TEST_STEPS: Steps = 100;

/// The place of a term in its bank.
pub(crate) type Id = u32;

#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub(crate) operation: Operation,
    pub(crate) operands: [Id; 2],
    pub(crate) size: usize,
    /// About how many characters its text has.
    length: usize,
    /// Whether it is a character or a string, which has no arithmetic.
    is_text: bool,
    may_be_empty: bool,
}

/// The values of a feature on the examples.
pub(crate) enum Values {
    Numbers(Box<Numbers>),
    Lists(Box<Lists>),
}

/// What terms are built from.
pub(crate) struct Feature {
    pub(crate) text: Text,
    pub(crate) values: Values,
    pub(crate) is_text: bool,
}

/// A term with its values, and the least and greatest of those.
pub(crate) struct Kept<T> {
    pub(crate) id: Id,
    /// How it was first made. Its term may have been reworded since.
    pub(crate) operation: Operation,
    pub(crate) values: T,
    pub(crate) range: (i16, i16),
}

/// What a test asks of its term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Equals(i16),
    Exceeds(i16),
    IsNegative,
    IsMultiple(i16),
    EqualsTerm(Id),
    IsBelowTerm(Id),
}

#[derive(Clone, Copy)]
pub(crate) struct Test {
    pub(crate) holds: Set,
    pub(crate) term: Id,
    pub(crate) question: Question,
    pub(crate) size: usize,
}

impl Test {
    /// About how many characters its text has.
    fn length(&self, terms: &[Term]) -> usize {
        terms[self.term as usize].length
            + match self.question {
                Question::EqualsTerm(other) | Question::IsBelowTerm(other) => {
                    terms[other as usize].length
                }
                Question::IsMultiple(_) => 5,
                _ => 1,
            }
    }
}

/// How many terms a bank tries.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) numbers: usize,
    pub(crate) lists: usize,
}

pub(crate) struct Bank {
    pub(crate) terms: Vec<Term>,
    features: Vec<Text>,
    /// For each size, the terms that are kept.
    numbers: Vec<Vec<Rc<Kept<Numbers>>>>,
    lists: Vec<Vec<Rc<Kept<Lists>>>>,
    letters: Vec<Rc<Kept<Numbers>>>,
    /// The smallest first, once all are made.
    pub(crate) tests: Vec<Test>,
    /// The terms that give the target on many examples, with those.
    pub(crate) answers: Vec<(Id, Set)>,
    target: Option<Numbers>,
    pub(crate) weights: Weights,
    pub(crate) fingerprints: HashMap<Fingerprint, Id>,
    /// The lists and letters, and the places of the tests, by the hashes of their values.
    seen: HashMap<u64, Id>,
    places: HashMap<u64, usize>,
    /// How many more terms may be tried, and how many have been kept.
    left: Effort,
    kept: Effort,
    meter: Meter,
    claim: Claim,
}

impl Bank {
    /// The terms over `features`. Those that come near the `target` are noted, if it is a number.
    pub(crate) fn new(
        features: Vec<Feature>,
        target: Option<&Numbers>,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (terms, letters, tests, answers, fingerprints, seen, places) = Default::default();
        let mut bank = Self {
            features: features.iter().map(|feature| feature.text.clone()).collect(),
            numbers: vec![Vec::new(); LARGEST_SIZE + 2],
            lists: vec![Vec::new(); LARGEST_SIZE + 1],
            target: target.copied(),
            weights: Weights::new(),
            left: effort,
            kept: Effort { numbers: 0, lists: 0 },
            meter: budget.meter("terms", 1),
            claim: budget.claim("the terms of a formula"),
            terms,
            letters,
            tests,
            answers,
            fingerprints,
            seen,
            places,
        };
        let leaf = |operation| Term {
            operation,
            operands: [0; 2],
            size: 1,
            length: 1,
            is_text: false,
            may_be_empty: false,
        };
        (0..4).try_for_each(|constant| {
            bank.add_number(leaf(Operation::Constant(constant)), &[constant; ROWS])
        })?;
        for (number, Feature { values, is_text, text }) in features.into_iter().enumerate() {
            let term =
                Term { is_text, length: text.text.len(), ..leaf(Operation::Feature(number)) };
            match values {
                Values::Numbers(numbers) => bank.add_number(term, &numbers)?,
                Values::Lists(lists) => bank
                    .add_list(Term { may_be_empty: lists.lengths.contains(&0), ..term }, *lists)?,
            }
        }
        for size in 2..=LARGEST_SIZE {
            bank.grow_numbers(size)?;
            bank.grow_lists(size)?;
        }
        bank.compare()?;
        bank.tests.sort_by_key(|test| test.size);
        Ok(bank)
    }

    /// The numbers that are kept, the smallest first.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = &Kept<Numbers>> + Clone {
        self.numbers.iter().flatten().map(|number| &**number)
    }

    pub(crate) fn size(&self, id: Id) -> usize {
        self.terms[id as usize].size
    }

    fn is_constant(&self, id: Id) -> bool {
        matches!(self.terms[id as usize].operation, Operation::Constant(_))
    }

    fn is_feature(&self, id: Id) -> bool {
        matches!(self.terms[id as usize].operation, Operation::Feature(_))
    }

    fn push(&mut self, term: Term, bytes: usize) -> Result<Id, Error> {
        self.terms.push(term);
        if bytes > 0 || self.terms.len().is_multiple_of(1 << 10) {
            self.claim.grow(if bytes > 0 { bytes as u64 } else { 400 << 10 })?;
        }
        Ok(self.terms.len() as Id - 1)
    }

    /// The length of the text of a term that has this `operation` and these `operands`.
    fn length(&self, operation: Operation, [a, b]: [Id; 2]) -> usize {
        let second = if a == b { 0 } else { self.terms[b as usize].length };
        operation.length() + self.terms[a as usize].length + second
    }

    /// Writes the term `id` as `other`, which has the same values, if that is shorter and hardly larger.
    fn reword(&mut self, id: Id, other: Term) {
        let known = &mut self.terms[id as usize];
        if other.length < known.length
            && other.size <= known.size + 1
            && known.size > 1
            && other.may_be_empty <= known.may_be_empty
        {
            *known = Term { size: known.size, ..other };
        }
    }

    fn add_test(
        &mut self,
        term: Id,
        question: Question,
        size: usize,
        holds: Set,
    ) -> Result<(), Error> {
        // A test is as good as its negation.
        let standard = holds.negated_if(holds.contains(0));
        let test = Test { holds, term, question, size };
        match self.places.entry(FixedState::default().hash_one(standard)) {
            _ if standard.is_empty() => {}
            Entry::Occupied(place) => {
                let known = &mut self.tests[*place.get()];
                if size <= known.size + 1 && test.length(&self.terms) < known.length(&self.terms) {
                    *known = Test { size: size.min(known.size), ..test };
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.tests.len());
                self.tests.push(test);
            }
        }
        self.meter.tick(TEST_STEPS)
    }

    fn add_number(&mut self, term: Term, values: &Numbers) -> Result<(), Error> {
        self.meter.tick(NUMBER_STEPS)?;
        let (range, fingerprint, size) =
            (range(values), self.weights.fingerprint(values), term.size);
        if range.0 < -LIMIT || range.1 > LIMIT {
            return Ok(());
        } else if let Some(&known) = self.fingerprints.get(&fingerprint).filter(|_| !term.is_text) {
            self.reword(known, Term { may_be_empty: false, ..term });
            return Ok(());
        }
        if term.is_text {
            let hash = FixedState::default().hash_one(fingerprint);
            if self.letters.len() < COMPARED / 4 && !self.seen.contains_key(&hash) {
                let id = self.push(term, 0)?;
                self.seen.insert(hash, id);
                self.letters.push(Rc::new(Kept {
                    id,
                    operation: term.operation,
                    values: *values,
                    range,
                }));
            }
            return Ok(());
        }
        let term = if range.0 == range.1 {
            Term { operation: Operation::Constant(range.0), length: 1, ..term }
        } else {
            term
        };
        let is_kept = self.kept.numbers < KEPT_NUMBERS;
        let id = self.push(term, if is_kept { size_of::<Numbers>() } else { 0 })?;
        self.fingerprints.insert(fingerprint, id);
        if is_kept {
            self.kept.numbers += 1;
            self.numbers[size].push(Rc::new(Kept {
                id,
                operation: term.operation,
                values: *values,
                range,
            }));
        }
        if let Some(target) = &self.target {
            let agrees = Set::of(values, target, |x, y| x == y);
            self.answers.extend((size < 3 || agrees.len() > ROWS / 6).then_some((id, agrees)));
        }
        self.add_test(id, Question::Equals(0), size, Set::of(values, values, |x, _| x == 0))?;
        self.add_test(
            id,
            Question::IsMultiple(2),
            size,
            Set::of(values, values, |x, _| x & 1 == 0),
        )?;
        if range.0 < 0 {
            self.add_test(id, Question::Exceeds(0), size, Set::of(values, values, |x, _| x > 0))?;
            self.add_test(id, Question::IsNegative, size, Set::of(values, values, |x, _| x < 0))?;
        }
        if is_kept {
            for bound in 1..=2 {
                self.add_test(
                    id,
                    Question::Equals(bound),
                    size + 1,
                    Set::of(values, values, |x, _| x == bound),
                )?;
                self.add_test(
                    id,
                    Question::Exceeds(bound),
                    size + 1,
                    Set::of(values, values, |x, _| x > bound),
                )?;
            }
            self.add_test(
                id,
                Question::IsMultiple(3),
                size + 1,
                Set::of(values, values, |x, _| x % 3 == 0),
            )?;
            self.add_test(
                id,
                Question::IsMultiple(4),
                size + 1,
                Set::of(values, values, |x, _| x & 3 == 0),
            )?;
        }
        Ok(())
    }

    fn add_list(&mut self, term: Term, lists: Lists) -> Result<(), Error> {
        self.meter.tick(LIST_STEPS)?;
        let range = lists.range();
        let mixed = lists.columns.iter().fold(lists.lengths, |mixed, column| {
            zip(&mixed, column, |x, y| x.wrapping_mul(12_347).wrapping_add(y))
        });
        let fingerprint = (
            self.weights.fingerprint(&mixed),
            self.weights.fingerprint(&lists.lengths),
            term.is_text,
        );
        let hash = FixedState::default().hash_one(fingerprint);
        if range.0 < -LIMIT || range.1 > LIMIT {
            return Ok(());
        } else if let Some(&known) = self.seen.get(&hash) {
            self.reword(known, term);
            return Ok(());
        }
        let is_kept = self.kept.lists < KEPT_LISTS;
        let id = self.push(term, if is_kept { size_of_val(&*lists.columns) } else { 0 })?;
        self.seen.insert(hash, id);
        for &fold in Fold::ALL {
            let suits = match fold {
                _ if fold.is_slow() && term.size > 2 => false,
                Fold::Length | Fold::Inversions => true,
                _ => !term.is_text || fold.picks() && !term.may_be_empty,
            };
            if suits {
                self.meter.tick(NUMBER_STEPS)?;
                let folded = Term {
                    operation: Operation::Fold(fold),
                    operands: [id; 2],
                    size: term.size + 1,
                    length: self.length(Operation::Fold(fold), [id; 2]),
                    is_text: term.is_text && fold.picks(),
                    ..term
                };
                self.add_number(folded, &fold.apply(&lists))?;
            }
        }
        if is_kept {
            self.kept.lists += 1;
            self.lists[term.size].push(Rc::new(Kept {
                id,
                operation: term.operation,
                values: lists,
                range,
            }));
        }
        Ok(())
    }

    /// Adds the number that `make` gives, unless the effort is spent.
    fn try_number(
        &mut self,
        operation: Operation,
        operands: [Id; 2],
        size: usize,
        make: impl FnOnce() -> Numbers,
    ) -> Result<(), Error> {
        let Some(left) = self.left.numbers.checked_sub(1) else { return Ok(()) };
        self.left.numbers = left;
        let is_text = operation == Operation::At && self.terms[operands[0] as usize].is_text;
        let length = self.length(operation, operands);
        self.add_number(
            Term { operation, operands, size, length, is_text, may_be_empty: false },
            &make(),
        )
    }

    /// The same for a list.
    fn try_list(
        &mut self,
        operation: Operation,
        operands: [Id; 2],
        size: usize,
        make: impl FnOnce() -> Lists,
    ) -> Result<(), Error> {
        let Some(left) = self.left.lists.checked_sub(1) else { return Ok(()) };
        self.left.lists = left;
        let Term { is_text, may_be_empty, .. } = self.terms[operands[0] as usize];
        let (keeps_text, may_empty) = match operation {
            Operation::View(view) => (view.picks(), view.may_empty()),
            Operation::Take | Operation::Drop | Operation::Select => (true, true),
            _ => (false, false),
        };
        self.add_list(
            Term {
                operation,
                operands,
                size,
                length: self.length(operation, operands),
                is_text: is_text && keeps_text,
                may_be_empty: may_be_empty || may_empty,
            },
            make(),
        )
    }

    /// The sizes of two operands that make a term of this `size`, the most even first.
    fn splits(size: usize) -> impl Iterator<Item = [usize; 2]> {
        let mut all = Vec::from_iter((1..size - 1).map(|first| [first, size - 1 - first]));
        all.sort_by_key(|[first, second]| first.abs_diff(*second));
        all.into_iter()
    }

    fn grow_numbers(&mut self, size: usize) -> Result<(), Error> {
        // The sum, difference, least and greatest of two variables are so common that they count less.
        for [first, second] in if size == 2 { vec![[1, 1]] } else { Self::splits(size).collect() } {
            let others = self.numbers[second].clone();
            for a in self.numbers[first].clone() {
                for b in &others {
                    if self.left.numbers == 0 {
                        return Ok(());
                    }
                    let are_features = self.is_feature(a.id) && self.is_feature(b.id);
                    for &binary in Binary::ALL {
                        let is_due = size > 2
                            || are_features
                                && matches!(
                                    binary,
                                    Binary::Add | Binary::Subtract | Binary::Min | Binary::Max
                                );
                        if is_due
                            && binary.takes(a.range, b.range)
                            && (a.id > b.id || !binary.commutes())
                        {
                            self.try_number(Operation::Binary(binary), [a.id, b.id], size, || {
                                binary.apply(&a.values, &b.values)
                            })?;
                        }
                    }
                }
            }
            for list in self.lists[first].clone().into_iter().filter(|_| (3..=5).contains(&size)) {
                let is_inside = |index: &&Rc<Kept<Numbers>>| {
                    index.range.0 >= 0
                        && index
                            .values
                            .iter()
                            .zip(&list.values.lengths)
                            .all(|(index, length)| index < length)
                };
                for index in others.iter().filter(is_inside) {
                    let items = || {
                        std::array::from_fn(|row| {
                            list.values.columns[index.values[row] as usize][row]
                        })
                    };
                    self.try_number(Operation::At, [list.id, index.id], size, items)?;
                }
            }
        }
        for &unary in Unary::ALL {
            for a in self.numbers[size - unary.size()].clone() {
                if a.range.0 >= 0 || !unary.counts_bits() {
                    self.try_number(Operation::Unary(unary), [a.id; 2], size, || {
                        unary.apply(&a.values)
                    })?;
                }
            }
        }
        Ok(())
    }

    fn grow_lists(&mut self, size: usize) -> Result<(), Error> {
        let mapped = |lists: &Lists, map: &dyn Fn(&Numbers) -> Numbers| {
            Lists::cut(lists.lengths, lists.columns.iter().map(map))
        };
        for a in self.lists[size - 1].clone() {
            let Term { is_text, may_be_empty, .. } = self.terms[a.id as usize];
            for &view in View::ALL.iter().filter(|view| !is_text || view.picks() || view.counts()) {
                let suits = match view {
                    View::Init => !may_be_empty,
                    View::BitCounts => a.range.0 >= 0 && size <= 3,
                    _ => true,
                };
                if suits {
                    self.try_list(Operation::View(view), [a.id; 2], size, || {
                        view.apply(&a.values)
                    })?;
                }
            }
        }
        for &unary in Unary::ALL {
            for a in self.lists[size - unary.size()].clone() {
                if !self.terms[a.id as usize].is_text && (a.range.0 >= 0 || !unary.counts_bits()) {
                    self.try_list(Operation::Map(unary), [a.id; 2], size, || {
                        mapped(&a.values, &|column| unary.apply(column))
                    })?;
                }
            }
        }
        for [first, second] in Self::splits(size) {
            let (numbers, others) = (self.numbers[second].clone(), self.lists[second].clone());
            for a in self.lists[first].clone() {
                if self.left.lists == 0 {
                    return Ok(());
                }
                let (is_text, Lists { lengths, columns }) =
                    (self.terms[a.id as usize].is_text, &a.values);
                for b in others.iter().filter(|b| b.id != a.id && b.values.lengths == *lengths) {
                    let are_text = [is_text, self.terms[b.id as usize].is_text];
                    for &binary in Binary::ALL.iter().filter(|binary| {
                        binary.takes(a.range, b.range) && (a.id < b.id || !binary.commutes())
                    }) {
                        if are_text == [false; 2]
                            || are_text == [true; 2]
                                && matches!(binary, Binary::Equal | Binary::Less)
                        {
                            let pairs = columns.iter().zip(&b.values.columns);
                            self.try_list(Operation::Zip(binary), [a.id, b.id], size, || {
                                Lists::cut(*lengths, pairs.map(|(x, y)| binary.apply(x, y)))
                            })?;
                        }
                    }
                    if !are_text[1] {
                        self.try_list(Operation::Select, [a.id, b.id], size, || {
                            selected(&a.values, &b.values)
                        })?;
                    }
                }
                for b in &numbers {
                    for &binary in Binary::ALL
                        .iter()
                        .filter(|binary| !is_text && binary.takes(a.range, b.range))
                    {
                        self.try_list(Operation::MapWith(binary), [a.id, b.id], size, || {
                            mapped(&a.values, &|column| binary.apply(column, &b.values))
                        })?;
                    }
                    if b.range.0 >= 0 {
                        self.try_list(Operation::Take, [a.id, b.id], size, || {
                            Lists::cut(zip(lengths, &b.values, i16::min), columns.iter().copied())
                        })?;
                        self.try_list(Operation::Drop, [a.id, b.id], size, || {
                            dropped(&a.values, &b.values)
                        })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds the comparisons of two small terms, and of any term with a variable.
    fn compare(&mut self) -> Result<(), Error> {
        let all = Vec::from_iter(
            self.numbers.iter().flatten().filter(|number| !self.is_constant(number.id)).cloned(),
        );
        let variables = all.iter().take_while(|number| self.is_feature(number.id)).count();
        for terms in [self.letters.clone(), all] {
            for (place, a) in terms.iter().enumerate() {
                for b in &terms[..if place < COMPARED { place } else { variables }] {
                    let size = self.size(a.id) + self.size(b.id);
                    self.add_test(
                        a.id,
                        Question::EqualsTerm(b.id),
                        size,
                        Set::of(&a.values, &b.values, |x, y| x == y),
                    )?;
                    self.add_test(
                        a.id,
                        Question::IsBelowTerm(b.id),
                        size,
                        Set::of(&a.values, &b.values, |x, y| x < y),
                    )?;
                    self.add_test(
                        b.id,
                        Question::IsBelowTerm(a.id),
                        size,
                        Set::of(&a.values, &b.values, |x, y| y < x),
                    )?;
                }
            }
        }
        Ok(())
    }
}

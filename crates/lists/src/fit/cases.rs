//! Joining terms and tests into a formula, by cases until every example is covered.

use foldhash::HashMap;
use outplay_base::{Budget, Error};

use super::piece::{Condition, Piece, Style};
use super::residues::Residues;
use crate::bank::{Bank, Fingerprint, Kept, Numbers, Set, Test};

const MOST_CASES: usize = 5;

/// So many of the smallest tests and terms may be the second of two that are joined.
const JOINED_TESTS: usize = 30_000;
const JOINED_TERMS: usize = 20_000;

/// A formula of at most this size is not improved on.
const SHORT: usize = 6;

/// How many of the smallest tests are tried as the first case, whatever they cover.
const OPENING_TESTS: usize = 40;

/// What one symbol of a case must cover, in examples.
const ROWS_PER_SYMBOL: isize = 3;

pub(super) struct Cases<'a> {
    bank: &'a Bank,
    target: &'a Numbers,
    style: Style,
    budget: &'a Budget,
}

/// A case: where it applies, and what it gives there.
struct Case {
    condition: Condition,
    piece: Piece,
    rows: Set,
}

impl<'a> Cases<'a> {
    pub(super) fn new(
        bank: &'a Bank,
        target: &'a Numbers,
        style: Style,
        budget: &'a Budget,
    ) -> Self {
        Self { bank, target, style, budget }
    }

    /// Some formulas that give the target.
    pub(super) fn pieces(&self) -> Result<Vec<Piece>, Error> {
        let mut all = Vec::from_iter(self.one_piece(Set::ALL, true)?);
        if all.iter().any(|piece| piece.size(self.bank) <= SHORT) {
            return Ok(all);
        }
        all.extend(self.by_cases(Set::ALL, false, MOST_CASES)?);
        if self.style == Style::Number {
            all.extend(self.by_cases(Set::ALL, true, MOST_CASES)?);
        }
        // A small test may part two formulas, of which neither covers much by itself.
        let best = all.iter().map(|piece| piece.size(self.bank)).min().unwrap_or(usize::MAX);
        let openings = self.bank.tests.iter().take(OPENING_TESTS).filter(|_| best > 2 * SHORT);
        for (test, is_negated) in openings.flat_map(|test| [(test, false), (test, true)]) {
            let rows = test.holds.negated_if(is_negated);
            let Some(first) = self.plain_piece(rows)? else { continue };
            let rest = self
                .one_piece(!rows, true)?
                .map_or_else(|| self.by_cases(!rows, false, 1), |rest| Ok(Some(rest)))?;
            all.extend(
                rest.map(|rest| Piece::choice(Condition::of(test, is_negated), first, rest)),
            );
        }
        Ok(all)
    }

    /// The values that the target takes on these `rows`, each with where it does, the commonest first.
    fn classes(&self, rows: Set) -> Vec<(i16, Set)> {
        let mut values = Vec::from_iter(rows.rows().map(|row| self.target[row]));
        values.sort_unstable();
        values.dedup();
        let mut classes = Vec::from_iter(
            values
                .into_iter()
                .map(|value| (value, Set::of(self.target, self.target, |x, _| x == value))),
        );
        classes.sort_by_key(|(_, own)| std::cmp::Reverse((*own & rows).len()));
        classes
    }

    /// A constant, one test or one term that gives the target on these `rows`, and is short for them.
    fn plain_piece(&self, rows: Set) -> Result<Option<Piece>, Error> {
        self.budget.spend(3 * (self.bank.tests.len() + self.bank.answers.len()) as u64)?;
        let most = 1 + rows.len() / 6;
        let by_test = match self.classes(rows)[..] {
            [(only, _)] => return Ok(Some(Piece::Constant(only))),
            [(yes, class), (no, _)] => {
                self.bank.tests.iter().take_while(|test| test.size <= most).find_map(|test| {
                    let is_negated = [false, true].into_iter().find(|&is_negated| {
                        ((test.holds.negated_if(is_negated) ^ class) & rows).is_empty()
                    })?;
                    Some(Piece::choice(
                        Condition::of(test, is_negated),
                        Piece::Constant(yes),
                        Piece::Constant(no),
                    ))
                })
            }
            _ => None,
        };
        let answers = self
            .bank
            .answers
            .iter()
            .filter(|(id, agrees)| (rows & !*agrees).is_empty() && self.bank.size(*id) <= most);
        Ok(self.shortest(answers.map(|(id, _)| Piece::Term(*id)).chain(by_test)))
    }

    fn shortest(&self, pieces: impl IntoIterator<Item = Piece>) -> Option<Piece> {
        pieces.into_iter().min_by_key(|piece| piece.size(self.bank))
    }

    /// The shortest formula with no cases for these `rows`, which `may_be_table` of residues.
    fn one_piece(&self, rows: Set, may_be_table: bool) -> Result<Option<Piece>, Error> {
        let plain = self.plain_piece(rows)?;
        if plain.as_ref().is_some_and(|piece| piece.size(self.bank) < SHORT) {
            return Ok(plain);
        }
        let tests = match self.classes(rows)[..] {
            [(yes, class), (no, _)] => self.two_tests(rows, class)?.map(|condition| {
                Piece::choice(condition, Piece::Constant(yes), Piece::Constant(no))
            }),
            _ => None,
        };
        let terms = if self.style == Style::Number { self.two_terms(rows)? } else { None };
        let table = if may_be_table {
            Residues::find(self.bank, self.target, rows, self.style, self.budget)?
        } else {
            None
        };
        Ok(self.shortest([plain, tests, terms, table.map(Piece::Residues)].into_iter().flatten()))
    }

    /// Two tests that differ, or that agree, exactly in this `class` of the `rows`.
    fn two_tests(&self, rows: Set, class: Set) -> Result<Option<Condition>, Error> {
        let first_row = rows.rows().next().expect("they have two classes");
        let standard = |set: Set| set.negated_if(set.contains(first_row)) & rows;
        let (mut small, mut best) = (HashMap::<Set, &Test>::default(), None::<Condition>);
        self.budget.spend(25 * self.bank.tests.len() as u64)?;
        for test in &self.bank.tests {
            if best.is_some_and(|best| best.size() <= test.size + 2) {
                break;
            }
            if let Some(&&other) = small.get(&standard(test.holds ^ class)) {
                let is_negated = (test.holds ^ other.holds ^ class).contains(first_row);
                let found = Condition { test: other, second: Some(*test), is_negated };
                best = best.filter(|best| best.size() <= found.size()).or(Some(found));
            }
            if small.len() < JOINED_TESTS {
                small.entry(standard(test.holds)).or_insert(test);
            }
        }
        Ok(best)
    }

    /// Two terms whose sum or difference is the target on these `rows`, as their hashes show.
    fn two_terms(&self, rows: Set) -> Result<Option<Piece>, Error> {
        self.budget.spend(200 * JOINED_TERMS.min(self.bank.fingerprints.len()) as u64)?;
        let weights = self.bank.weights.on(rows);
        let fingerprint = |number: &Kept<Numbers>| (weights.fingerprint(&number.values), number.id);
        let small = Vec::from_iter(self.bank.numbers().take(JOINED_TERMS).map(fingerprint));
        let on_rows = (rows != Set::ALL).then(|| HashMap::from_iter(small.iter().rev().copied()));
        let (fingerprints, target) =
            (on_rows.as_ref().unwrap_or(&self.bank.fingerprints), weights.fingerprint(self.target));
        let with = |a: Fingerprint, b: Fingerprint, join: fn(i32, i32) -> i32| {
            fingerprints.get(&std::array::from_fn(|lane| join(a[lane], b[lane]))).copied()
        };
        let joined = small.iter().flat_map(|&(own, id)| {
            [
                with(target, own, i32::wrapping_sub)
                    .map(|other| Piece::Joined(id.max(other), "+", id.min(other))),
                with(target, own, i32::wrapping_add).map(|other| Piece::Joined(other, "-", id)),
                with(own, target, i32::wrapping_sub).map(|other| Piece::Joined(id, "-", other)),
            ]
        });
        Ok(self.shortest(joined.flatten()))
    }

    /// A list of at most so many cases and a last piece, each case the one that covers most of what
    /// is left. The cases give constants, unless they `may_be_terms`.
    fn by_cases(&self, rows: Set, may_be_terms: bool, most: usize) -> Result<Option<Piece>, Error> {
        let Some(case) = self.best_case(rows, may_be_terms)?.filter(|_| most > 0) else {
            return Ok(None);
        };
        let rest = rows & !case.rows;
        let last =
            self.one_piece(rest, false)?.filter(|last| last.size(self.bank) <= 2 + rest.len() / 4);
        let rest = last
            .map_or_else(|| self.by_cases(rest, may_be_terms, most - 1), |last| Ok(Some(last)))?;
        Ok(rest.map(|rest| Piece::choice(case.condition, case.piece, rest)))
    }

    fn best_case(&self, rows: Set, may_be_terms: bool) -> Result<Option<Case>, Error> {
        // The likeliest answers are tried with all tests, and the others with the smallest.
        const LIKELIEST: usize = 8;
        const OTHERS: usize = 1500;
        let mut answers = Vec::from_iter(
            self.classes(rows)
                .into_iter()
                .take(3)
                .map(|(value, agrees)| (Piece::Constant(value), agrees)),
        );
        if may_be_terms {
            let mut terms = self.bank.answers.clone();
            terms.sort_by_cached_key(|&(id, agrees)| {
                2 * ROWS_PER_SYMBOL * self.bank.size(id) as isize - (agrees & rows).len() as isize
            });
            answers.extend(
                terms.into_iter().take(OTHERS).map(|(id, agrees)| (Piece::Term(id), agrees)),
            );
        }
        let (mut best, mut most) = (None, -2 * ROWS_PER_SYMBOL);
        for (rank, (piece, agrees)) in answers.into_iter().enumerate() {
            let tests = &self.bank.tests
                [..self.bank.tests.len().min(if rank < LIKELIEST { usize::MAX } else { OTHERS })];
            self.budget.spend(4 * tests.len() as u64)?;
            let (wrong, size) = (rows & !agrees, piece.size(self.bank));
            for (test, is_negated) in tests.iter().flat_map(|test| [(test, false), (test, true)]) {
                let holds = test.holds.negated_if(is_negated);
                if !(holds & wrong).is_empty() {
                    continue;
                }
                let covered = (holds & rows).len() as isize;
                let worth = covered - ROWS_PER_SYMBOL * (test.size + size) as isize;
                if worth > most && covered > 0 && holds & rows != rows {
                    (best, most) = (
                        Some(Case {
                            condition: Condition::of(test, is_negated),
                            piece: piece.clone(),
                            rows: holds,
                        }),
                        worth,
                    );
                }
            }
        }
        Ok(best)
    }
}

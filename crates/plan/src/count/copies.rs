//! How many sums of several positions have each outcome, from how many positions have each value.

use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, RemEuclid};
use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use outplay_base::{Budget, Cause, Error, Setting, Steps};
use outplay_prover::Spectrum;
use outplay_search::Outcome;
use outplay_values::primes::gcd;
use outplay_values::{Arena, Id, Value};

/// The most bits of a count that is not reduced.
const MOST_BITS: f64 = (1 << 24) as f64;

/// The steps of an operation on integers, beside those for each of their words.
const OPERATION_STEPS: Steps = 40;

/// The highest power of a polynomial that stands for a sum of numbers.
const MOST_DEGREE: u128 = 1 << 26;

/// The sums that are counted.
#[derive(Clone, Copy)]
pub struct Copies {
    /// How many positions each has.
    pub count: u64,
    /// Whether two that differ only in their order are one.
    pub unordered: bool,
}

type Totals = Vec<(Outcome, IBig)>;

/// Integers, or their remainders.
struct Ring<'a> {
    modulus: Option<IBig>,
    budget: &'a Budget,
}

impl Ring<'_> {
    fn reduced(&self, number: IBig) -> Result<IBig, Error> {
        self.budget.spend(OPERATION_STEPS + number.bit_len() as u64 / 16)?;
        Ok(self.modulus.iter().fold(number, |number, modulus| number.rem_euclid(modulus).into()))
    }

    fn power(&self, base: &IBig, exponent: u64) -> Result<IBig, Error> {
        (0..u64::BITS - exponent.leading_zeros()).rev().try_fold(IBig::ONE, |power, bit| {
            // A product of long numbers takes more than linear time.
            self.budget.spend((power.bit_len() as f64 / 16.0).powf(1.4) as Steps)?;
            let square = &power * &power;
            self.reduced(if exponent >> bit & 1 == 1 { square * base } else { square })
        })
    }

    fn factorial(&self, count: u64) -> Result<IBig, Error> {
        (1..=count).try_fold(IBig::ONE, |product, factor| self.reduced(product * factor))
    }

    /// k! times the coefficient of tᵏ in (1 - t)⁻ᵃ (1 + t)⁻ᵇ, given a + b and a - b. That is the
    /// multisets of k positions, where each of b kinds changes the sign.
    fn multisets(&self, k: u64, sum: &IBig, difference: &IBig) -> Result<IBig, Error> {
        let step = |(before, last): (IBig, IBig), k: u64| {
            let next = self.reduced(difference * &last + (sum + k - 1u8) * k * before)?;
            Ok((last, next))
        };
        (0..k).try_fold((IBig::ZERO, IBig::ONE), step).map(|(_, last)| last)
    }
}

impl Copies {
    /// Fails unless a count of the sums of so many `positions` can be held in full. It gives about
    /// the steps of one operation on that.
    fn check_size(self, positions: &IBig) -> Result<Steps, Error> {
        let each = positions + if self.unordered { self.count } else { 0 };
        let bits = (each - 1u8).max(IBig::ZERO).bit_len() as f64 * self.count as f64;
        if bits <= MOST_BITS {
            return Ok(OPERATION_STEPS + bits as Steps / 32);
        }
        let error = Error::new(
            Cause::TooLarge,
            format!("the counts would need about {:.0e} digits", bits / 3.3),
        );
        Err(error.advise(
            "ask for fewer {}; for an impartial game, a large prime as {} will do too",
            &[Setting::Copies, Setting::Modulus],
        ))
    }

    /// The totals for an impartial game, of which only the remainders by a `modulus` need be right.
    ///
    /// A sum is lost if its values have an XOR of 0. Averaged over all masks, the product of its
    /// parts' signs is 1 if that is so, and else 0.
    pub(super) fn of_nimbers(
        self,
        spectrum: &Spectrum,
        modulus: Option<u64>,
        budget: &Budget,
    ) -> Result<Totals, Error> {
        let Spectrum { positions, lines, .. } = spectrum;
        let bits = spectrum.bits as usize;
        let ring = |modulus: Option<IBig>| Ring { modulus, budget };
        if self.unordered {
            budget
                .foresee(self.count.saturating_mul(OPERATION_STEPS * (lines.len() as u64 + 2)))?;
        }
        // The lost sums and all sums, each times the divisor.
        let scaled = |ring: &Ring<'_>| {
            let signed = |line: &IBig| {
                if self.unordered {
                    ring.multisets(self.count, positions, line)
                } else {
                    ring.power(line, self.count)
                }
            };
            let lost = lines.iter().try_fold(IBig::ZERO, |sum, (line, masks)| {
                ring.reduced(sum + signed(line)? * masks)
            })?;
            Ok::<_, Error>([lost, signed(positions)? << bits])
        };
        let divisor = |ring: &Ring<'_>| {
            Ok::<_, Error>(ring.factorial(if self.unordered { self.count } else { 0 })? << bits)
        };
        let inverse = |modulus: u64| {
            let residues = ConstDivisor::new(UBig::from(modulus));
            Ok::<_, Error>(
                residues
                    .reduce(divisor(&ring(Some(modulus.into())))?)
                    .inv()
                    .map(|inverse| IBig::from(inverse.residue())),
            )
        };
        let [lost, all] = match modulus {
            Some(modulus) if !self.unordered => {
                scaled(&ring(Some(IBig::from(modulus) << bits)))?.map(|total| total >> bits)
            }
            Some(modulus @ 2..) if let Some(inverse) = inverse(modulus)? => {
                scaled(&ring(Some(modulus.into())))?.map(|total| total * &inverse)
            }
            _ => {
                let turns = if self.unordered { self.count } else { 1 };
                budget.foresee(
                    self.check_size(positions)?
                        .saturating_mul(turns)
                        .saturating_mul(lines.len() as u64),
                )?;
                let divisor = divisor(&ring(None))?;
                scaled(&ring(None))?.map(|total| total / &divisor)
            }
        };
        Ok(vec![(Outcome::N, all - &lost), (Outcome::P, lost)])
    }

    /// The totals for a partizan game, with so many positions of each value.
    pub(super) fn of_values(
        self,
        counts: &[(Value, IBig)],
        budget: &Budget,
    ) -> Result<Totals, Error> {
        let steps = self.check_size(&counts.iter().map(|(_, count)| count).sum())?;
        let mut totals = HashMap::<Outcome, IBig>::default();
        let mut add = |order: Option<Ordering>, count: &IBig| {
            let outcome = order.map_or(Outcome::N, |order| {
                [Outcome::R, Outcome::P, Outcome::L][(order as i8 + 1) as usize]
            });
            if *count != IBig::ZERO {
                *totals.entry(outcome).or_default() += count;
            }
        };
        match Polynomial::of(counts).filter(|polynomial| {
            !self.unordered && polynomial.degree() as u128 * u128::from(self.count) <= MOST_DEGREE
        }) {
            Some(polynomial) => polynomial.power(self.count, steps, budget, |sum, count| {
                add(Some(sum.cmp(&IBig::ZERO)), count)
            })?,
            None => {
                let mut arena = Arena::new(budget);
                let zero = arena.nimber(0);
                for (sum, count) in self.sums(counts, &mut arena, steps, budget)? {
                    add(arena.compare(sum, zero)?, &count);
                }
            }
        }
        Ok(totals.into_iter().collect())
    }

    /// How many sums have each value. An operation on a count takes so many `steps`.
    fn sums(
        self,
        counts: &[(Value, IBig)],
        arena: &mut Arena,
        steps: Steps,
        budget: &Budget,
    ) -> Result<BTreeMap<Id, IBig>, Error> {
        let counts =
            Vec::from_iter(counts.iter().map(|(value, count)| (arena.import(value), count)));
        let (empty, mut claim) =
            (BTreeMap::from([(arena.nimber(0), IBig::ONE)]), budget.claim("the sums"));
        budget.foresee(self.count.saturating_mul(steps))?;
        // Adds each of the `sums` with one more `term`, which can be chosen in so many `ways`.
        let mut extend =
            |longer: &mut BTreeMap<Id, IBig>, sums: &BTreeMap<Id, IBig>, term: Id, ways: &IBig| {
                sums.iter().try_for_each(|(&sum, count)| {
                    *longer.entry(arena.add(sum, term)?).or_default() += count * ways;
                    budget.spend(4 * OPERATION_STEPS + steps)
                })
            };
        let entry_bytes = 64 + 4 * steps;
        if !self.unordered {
            return (0..self.count).try_fold(empty, |sums, _| {
                let mut longer = BTreeMap::new();
                counts
                    .iter()
                    .try_for_each(|&(term, ways)| extend(&mut longer, &sums, term, ways))?;
                claim.resize(2 * longer.len() as u64 * entry_bytes).map(|()| longer)
            });
        }
        // For each size, the multisets of the positions so far. Each position may be taken again.
        let mut sizes = vec![empty];
        sizes.resize(self.count as usize + 1, BTreeMap::new());
        for &(term, positions) in &counts {
            let mut shifted = sizes.clone();
            let mut ways = IBig::ONE;
            for taken in 1..sizes.len() {
                ways = ways * (positions + taken - 1u8) / taken;
                shifted.pop();
                for (sums, longer) in shifted.iter_mut().zip(&mut sizes[taken..]) {
                    let shorter = std::mem::take(sums);
                    extend(sums, &shorter, term, &IBig::ONE)?;
                    extend(longer, &shorter, term, &ways)?;
                }
                claim.resize(
                    2 * sizes.iter().map(BTreeMap::len).sum::<usize>() as u64 * entry_bytes,
                )?;
            }
        }
        Ok(sizes.pop().unwrap_or_default())
    }
}

/// Numbers as powers of x: the exponent e stands for `least` + `step` e, in some unit.
struct Polynomial<'a> {
    least: i128,
    step: u128,
    /// The exponents in ascending order, from 0, with how many positions have each.
    terms: Vec<(usize, &'a IBig)>,
}

impl<'a> Polynomial<'a> {
    /// The polynomial of these `counts`, if their values are numbers of a modest size.
    fn of(counts: &'a [(Value, IBig)]) -> Option<Self> {
        let fraction = |(value, _): &(Value, IBig)| {
            value.as_literal().filter(|literal| literal.is_number())?.number.to_fraction()
        };
        let fractions: Vec<_> = counts.iter().map(fraction).collect::<Option<_>>()?;
        let finest = fractions.iter().map(|&(_, bits)| bits).max()?;
        let whole = |&(numerator, bits): &(i128, usize)| {
            numerator.checked_mul(2i128.checked_pow((finest - bits).try_into().ok()?)?)
        };
        let numbers: Vec<i128> = fractions.iter().map(whole).collect::<Option<_>>()?;
        let least = *numbers.iter().min()?;
        let step = numbers.iter().fold(0, |step, number| gcd(step, number.abs_diff(least))).max(1);
        let exponent = |number: &i128| {
            u32::try_from(number.abs_diff(least) / step).ok().map(|exponent| exponent as usize)
        };
        let mut terms: Vec<_> = numbers
            .iter()
            .zip(counts)
            .map(|(number, (_, count))| Some((exponent(number)?, count)))
            .collect::<Option<_>>()?;
        terms.sort_unstable();
        Some(Self { least, step, terms })
    }

    fn degree(&self) -> usize {
        self.terms[self.terms.len() - 1].0
    }

    /// Gives `visit` each sum of `k` of its numbers, with how many ways make it.
    ///
    /// The power c = aᵏ obeys a c′ = k a′ c, which gives each coefficient from the ones before it.
    fn power(
        &self,
        k: u64,
        steps: Steps,
        budget: &Budget,
        mut visit: impl FnMut(IBig, &IBig),
    ) -> Result<(), Error> {
        let degree = self.degree() * k as usize;
        let first = self.terms[0].1;
        let steps = steps * self.terms.len() as u64;
        budget.foresee(steps.saturating_mul(degree as u64))?;
        let _claim = budget.reserve(
            "the counts",
            (self.degree() as u64 + 1) * 4 * steps / self.terms.len() as u64,
        )?;
        let mut recent = VecDeque::from([Ring { modulus: None, budget }.power(first, k)?]);
        for n in 0..=degree {
            budget.spend(steps)?;
            if n > 0 {
                let terms = self.terms[1..].iter().take_while(|&&(exponent, _)| exponent <= n);
                let sum: IBig = terms
                    .map(|&(j, count)| (IBig::from(j) * (k + 1) - n) * count * &recent[j - 1])
                    .sum();
                recent.push_front(sum / (first * n));
                recent.truncate(self.degree());
            }
            visit(IBig::from(self.least) * k + IBig::from(self.step) * n, &recent[0]);
        }
        Ok(())
    }
}

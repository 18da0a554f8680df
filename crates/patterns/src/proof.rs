//! Offering a pattern to the prover, with the patterns of all families that play can reach.

use std::ops::RangeInclusive;

use outplay_base::{Attempt, BILLION, Budget, Error, MILLION, Steps};
use outplay_prover::{Claim, Counterexample, Formula, Method, Proof, Prover, Template, Verdict};
use outplay_search::Convention;

use crate::check::TestCache;
use crate::formula::expr::number;
use crate::words::series;
use crate::{Cell, Found, Point, Quantity, Subject};

/// A false formula is cheaper to refute on so few bits.
const FIRST_BITS: u32 = 10;

/// The most steps of one attempt on those.
const FIRST_STEPS: Steps = 150 * MILLION;

/// An attempt on more bits may take so many times the steps of the first, within these bounds.
/// Diagrams that need more are growing exponentially.
const GROWTH: Steps = 100;
const PROOF_STEPS: RangeInclusive<Steps> = BILLION..=3 * BILLION;

/// The most steps in which one value is computed.
const CELL_STEPS: Steps = 20 * MILLION;

const MOST_CLAIMS: usize = 48;

/// A pattern is refitted around a counterexample from this position on, which no table is likely
/// to reach, and at most so many times.
const FAR: u64 = 1 << 12;
const MOST_REFITS: usize = 100;

/// No long period is guessed after so many false ones.
const MOST_FALSE_PERIODS: usize = 3;

/// What the prover made of a pattern.
pub(crate) enum Judgement {
    /// It holds, or it is false and holds once it `is_amended`.
    Proved {
        found: Box<Found>,
        proof: Box<Proof>,
        is_amended: bool,
    },
    Refuted,
    /// Nothing was shown, for this reason.
    Undecided(&'static str),
    /// Nothing was shown, and no other pattern of its kind would do better.
    Inexpressible(&'static str),
}

/// What is needed to prove the patterns of one subject.
pub(crate) struct Trial<'a> {
    pub(crate) subject: &'a mut dyn Subject,
    pub(crate) cache: &'a mut TestCache,
    pub(crate) budget: &'a Budget,
    /// The run's steps at which the prover stops.
    pub(crate) end: Steps,
}

impl Quantity {
    /// What the prover calls it, if it is of a game.
    pub fn quantity(self) -> Option<outplay_prover::Quantity> {
        match self {
            Self::Grundy => Some(outplay_prover::Quantity::Grundy),
            Self::Losing => Some(outplay_prover::Quantity::Win),
            Self::Outcome => Some(outplay_prover::Quantity::Outcome),
            Self::Number => None,
        }
    }
}

pub(crate) const TOO_LARGE: &str = "its proof grows too large";

/// A pattern, and what has been made of it around its counterexamples.
struct Refits {
    found: Found,
    counterexamples: Vec<u64>,
    /// What to go on with if `found` guesses a long period, and that proves false.
    fallback: Option<Option<Found>>,
    false_periods: usize,
}

impl Refits {
    /// Amends the pattern, which fails first at `point` and has these true `values` from there on.
    /// It says whether it could. Nothing is needed past the `farthest` number, if there is one.
    fn amend(&mut self, point: &[u64], values: &[u64], farthest: Option<u64>) -> bool {
        let moving = point.iter().zip(&self.found.fixed).filter(|(_, fixed)| fixed.is_none());
        let first = moving.map(|(&x, _)| x).max().unwrap_or(0);
        let is_far = first >= FAR || !self.counterexamples.is_empty();
        let amended = if is_far && farthest.is_some_and(|x| x < first) {
            let mut bounded = self.found.clone();
            bounded.below = Some(first);
            Some(bounded)
        } else if let Some(fallback) = self.fallback.take() {
            self.false_periods += 1;
            fallback
        } else if is_far && point.len() == 1 {
            let (refitted, origins) =
                (self.found.refitted(first, values), [0].iter().chain(&self.counterexamples));
            let mut periods =
                origins.filter_map(|&origin| self.found.restarted(first, values, origin));
            match periods.next_back().filter(|_| self.false_periods < MOST_FALSE_PERIODS) {
                Some(periodic) => {
                    self.fallback = Some(refitted);
                    Some(periodic)
                }
                None => refitted,
            }
        } else {
            None
        };
        self.counterexamples.push(first);
        amended.map(|amended| self.found = amended).is_some()
            && self.counterexamples.len() <= MOST_REFITS
    }
}

impl Trial<'_> {
    /// Judges `found` for the numbers of so many `bits`. If it is to answer for the position `focus`,
    /// it may be proved for fewer.
    pub(crate) fn judge(
        &mut self,
        found: &Found,
        focus: Option<Point>,
        mut bits: u32,
    ) -> Result<Judgement, Error> {
        let rules = self.subject.rules().filter(|(_, play)| *play != Convention::AntiSg);
        let (Some((rules, convention)), Some(quantity), Some(template)) =
            (rules, found.of().quantity(), self.subject.template(0).cloned())
        else {
            return Ok(Judgement::Inexpressible(
                "the position is no call of a typed rule on its variables",
            ));
        };
        let prover = Prover { rules, convention, quantity, budget: self.budget.clone() };
        let farthest = focus.and_then(|at| {
            at.iter().zip(&found.fixed).filter(|(_, own)| own.is_none()).map(|(&x, _)| x).max()
        });
        let needed = farthest.map_or(bits, |x| (x | 1).ilog2() + 1).max(FIRST_BITS);
        let mut refits = Refits {
            found: found.clone(),
            counterexamples: Vec::new(),
            fallback: None,
            false_periods: 0,
        };
        let (mut others, mut is_first, mut steps) = (Vec::new(), true, FIRST_STEPS);
        let failure = loop {
            let Some(claim) = refits.found.claim(&template) else {
                break Judgement::Undecided("the prover cannot read this kind of pattern");
            };
            let claims = [&[claim], &others[..]].concat();
            let (now, start) = (if is_first { FIRST_BITS } else { bits }, self.budget.spent());
            let verdict = self
                .budget
                .capped(steps.min(self.end.saturating_sub(start)), || prover.prove(&claims, now))?
                .done();
            match verdict {
                // Fewer digits may be enough for the position that is asked about.
                None if !is_first && needed + FIRST_BITS < bits => bits = needed,
                None => break Judgement::Undecided(TOO_LARGE),
                Some(Verdict::Uncovered(_)) if claims.len() == MOST_CLAIMS => {
                    break Judgement::Undecided("play leads to too many other kinds of position");
                }
                Some(Verdict::Uncovered(template)) => match self.claim(&template, found.of())? {
                    Some(claim) => others.push(claim),
                    None => {
                        break Judgement::Undecided(
                            "play leads to other positions, which show no pattern",
                        );
                    }
                },
                Some(Verdict::Refuted(Counterexample { claim: 0, point, values })) => {
                    if refits.found.value(point.iter().copied().collect()) == Some(values[0]) {
                        break Judgement::Undecided("the prover reads the formula in another way");
                    } else if !refits.amend(&point, &values, farthest) {
                        break Judgement::Refuted;
                    }
                }
                Some(Verdict::Refuted(_)) => {
                    break Judgement::Undecided(
                        "play leads to other positions, whose pattern is false",
                    );
                }
                // A large constant may not fit into the first few digits.
                Some(_) if is_first => {
                    is_first = false;
                    steps = (GROWTH * (self.budget.spent() - start))
                        .clamp(*PROOF_STEPS.start(), *PROOF_STEPS.end());
                }
                Some(Verdict::Proved(proof)) => {
                    let mut proved = proved(refits.found, &proof, bits);
                    if focus.is_some() && bits < u64::BITS {
                        proved.below = proved.below.into_iter().chain([1 << bits]).min();
                    }
                    let is_amended = !refits.counterexamples.is_empty();
                    return Ok(Judgement::Proved { found: Box::new(proved), proof, is_amended });
                }
                Some(Verdict::Undecided(reason)) => break Judgement::Undecided(reason),
                Some(Verdict::Inexpressible(reason)) => break Judgement::Inexpressible(reason),
            }
        };
        // A pattern that has been refuted stays so, whatever becomes of those that are made of it.
        Ok(if refits.counterexamples.is_empty() { failure } else { Judgement::Refuted })
    }

    /// What seems to hold of another family.
    fn claim(&mut self, template: &Template, of: Quantity) -> Result<Option<Claim>, Error> {
        let Some(family) = self.subject.family(template) else { return Ok(None) };
        if template.variables > 0 {
            let auxiliary = self.cache.auxiliaries.of(self.subject, (family, of), self.budget)?;
            return Ok(auxiliary.and_then(|auxiliary| auxiliary.found.claim(template)));
        }
        let cell =
            self.budget.capped(CELL_STEPS, || self.subject.cell(family, Point::default(), of))?;
        let Attempt::Done(Cell::Value(value)) = cell else { return Ok(None) };
        Ok(Some(computed(template.clone(), value)))
    }
}

/// The claim that the one position of `template` has this `value`.
pub fn computed(template: Template, value: u64) -> Claim {
    let (fixed, exceptions) = Default::default();
    let formula = Formula::Expression(number(value));
    Claim { template, fixed, domain: number(true), exceptions, formula, is_given: true }
}

/// `found`, as `proof` proves it for the numbers of so many `bits`.
fn proved(mut found: Found, proof: &Proof, bits: u32) -> Found {
    found.bits = Some(bits);
    found.proof = Some(match proof.method {
        Method::Induction => "induction on the rules",
        Method::Window => "the theorem on sliding windows",
        Method::NimProduct => "the definition of the nim product",
        Method::Exponents => "induction on the exponents of the primes",
    });
    let steps: &[&str] = match (proof.method, found.of()) {
        (Method::Window, _) => &[
            "The options of each position n are all those from some s(n) to n - 1, and s grows by 0 or 1.",
            "The value is then n - s(n) where s stays, and that of s(n) - 1 where s grows.",
            "The formula says just that.",
        ],
        (Method::NimProduct, _) => {
            &["The options of (x, y) are (a, y) + (x, b) + (a, b), for all a < x and b < y."]
        }
        (_, Quantity::Grundy) => &[
            "No option of any position has the value that the formula gives that position.",
            "Each smaller value is that of some option.",
        ],
        _ => &[
            "Wherever the formula says that the mover loses, it says that no move wins.",
            "Wherever it says that the mover wins, it says so of some move, or play is over and won.",
        ],
    };
    found.account = steps.iter().map(|&step| step.into()).collect();
    if !proof.measures.is_empty() {
        found.account.push(format!(
            "Play ends, since each move lowers {}.",
            proof.measures.join(", or else ")
        ));
    }
    if let others @ 1.. = proof.claims().len() - 1 {
        let kinds = if others == 1 {
            "kind of position".into()
        } else {
            format!("{others} kinds of position")
        };
        found.account.push(format!("The same is shown for the other {kinds} that play leads to."));
    }
    if !proof.lemmas().is_empty() {
        found.account.push(format!("Lemmas stand in for the {}.", series(proof.lemmas(), "and")));
    }
    found.account.push(match proof.method {
        Method::Exponents => "Numbers whose primes have the same exponents are checked together, and each move lowers the number.".into(),
        _ => format!("All positions are checked at once, as sets of {}: decision diagrams of {} nodes.", proof.numeration(), proof.nodes()),
    });
    found
}

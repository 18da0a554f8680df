//! Offering a pattern to the prover, with the patterns of all families that play can reach.

use outplay_base::{Attempt, BILLION, Budget, Error, MILLION, Steps};
use outplay_prover::{
    Claim, Counterexample, Formula, Method, Proof, Prover, Quantity, Template, Verdict,
};
use outplay_search::Convention;

use crate::check::Memory;
use crate::formula::expr::number;
use crate::words::series;
use crate::{Cell, Found, Of, Point, Subject};

/// A false formula is cheaper to refute on so few bits.
const FIRST_BITS: u32 = 10;

/// The most steps of one attempt on those, and on more.
const FIRST_STEPS: Steps = 150 * MILLION;
const PROOF_STEPS: Steps = 2 * BILLION;

/// The most steps in which one value is computed.
const CELL_STEPS: Steps = 20 * MILLION;

const MOST_CLAIMS: usize = 48;

/// A pattern is refitted around a counterexample from this position on, which no table is likely
/// to reach, and at most so many times.
const FAR: u64 = 1 << 12;
const MOST_REFITS: usize = 100;

/// What the prover made of a pattern.
pub(crate) enum Judgement {
    /// It holds, or another does that has been made of it.
    Proved(Found, Box<Proof>),
    Refuted,
    /// Nothing was shown, for this reason.
    Undecided(&'static str),
    /// The same, and no other pattern of its kind would do better.
    Inexpressible(&'static str),
}

/// One subject before the prover.
pub(crate) struct Trial<'a> {
    pub(crate) subject: &'a mut dyn Subject,
    pub(crate) memory: &'a mut Memory,
    pub(crate) budget: &'a Budget,
}

impl Of {
    /// What the prover calls it, if it is of a game.
    pub fn quantity(self) -> Option<Quantity> {
        match self {
            Self::Grundy => Some(Quantity::Grundy),
            Self::Losing => Some(Quantity::Win),
            Self::Outcome => Some(Quantity::Outcome),
            Self::Number => None,
        }
    }
}

const TOO_LARGE: &str = "its diagrams grow too large";

impl Trial<'_> {
    /// Judges `found`. If it is to answer for the position `focus`, it may be proved for less than
    /// all positions.
    pub(crate) fn judge(
        &mut self,
        found: &Found,
        focus: Option<Point>,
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
        let (mut found, mut others, mut bits) = (found.clone(), Vec::new(), FIRST_BITS);
        let farthest = focus.and_then(|at| {
            at.iter().zip(&found.fixed).filter(|(_, own)| own.is_none()).map(|(&x, _)| x).max()
        });
        let (start, mut refits) = (self.budget.spent(), 0);
        // A pattern that has been refuted stays so, whatever becomes of those that are made of it.
        let failure = |refits: usize, reason| {
            if refits > 0 { Judgement::Refuted } else { Judgement::Undecided(reason) }
        };
        loop {
            let Some(claim) = found.claim(&template) else {
                return Ok(failure(refits, "the prover cannot read this kind of pattern"));
            };
            let claims = [&[claim], &others[..]].concat();
            let steps = if bits == FIRST_BITS { FIRST_STEPS } else { PROOF_STEPS };
            let verdict = match self.budget.capped(steps, || prover.prove(&claims, bits))? {
                Attempt::Done(verdict) => verdict,
                Attempt::Unfinished(_) if bits == FIRST_BITS => {
                    return Ok(Judgement::Undecided(TOO_LARGE));
                }
                Attempt::Unfinished(_) => Verdict::Undecided(TOO_LARGE),
            };
            let needed = farthest.map_or(u64::BITS, |x| (x | 1).ilog2() + 1).max(FIRST_BITS + 1);
            match verdict {
                Verdict::Uncovered(template) if claims.len() < MOST_CLAIMS => {
                    match self.claim(&template, found.of())? {
                        Some(claim) => others.push(claim),
                        None => {
                            return Ok(failure(
                                refits,
                                "play leads to other positions, which show no pattern",
                            ));
                        }
                    }
                }
                Verdict::Uncovered(_) => {
                    return Ok(failure(refits, "play leads to too many other kinds of position"));
                }
                Verdict::Refuted(Counterexample { claim: 0, point, values }) => {
                    let [first] = point[..] else { return Ok(Judgement::Refuted) };
                    refits += 1;
                    if farthest.is_some_and(|x| x < first) && first >= FAR {
                        found.below = Some(first);
                    } else if let Some(better) = found.refitted(first, &values)
                        && (first >= FAR || refits > 1)
                        && refits <= MOST_REFITS
                        && self.budget.spent() - start < PROOF_STEPS
                    {
                        found = better;
                    } else {
                        return Ok(Judgement::Refuted);
                    }
                }
                Verdict::Refuted(_) => {
                    return Ok(failure(
                        refits,
                        "play leads to other positions, whose pattern is false",
                    ));
                }
                Verdict::Inexpressible(reason) if refits == 0 => {
                    return Ok(Judgement::Inexpressible(reason));
                }
                _ if bits == FIRST_BITS => bits = u64::BITS,
                Verdict::Proved(proof) => {
                    return Ok(Judgement::Proved(proved(found, &proof), proof));
                }
                // Fewer digits may be enough for the position that is asked about.
                Verdict::Undecided(TOO_LARGE) if needed + FIRST_BITS < bits => {
                    (bits, found.below) =
                        (needed, found.below.into_iter().chain([1 << needed]).min());
                }
                Verdict::Undecided(reason) | Verdict::Inexpressible(reason) => {
                    return Ok(failure(refits, reason));
                }
            }
        }
    }

    /// What seems to hold of another family.
    fn claim(&mut self, template: &Template, of: Of) -> Result<Option<Claim>, Error> {
        let Some(strand) = self.subject.strand(template) else { return Ok(None) };
        if template.variables > 0 {
            let companion = self.memory.companions.of(self.subject, (strand, of), self.budget)?;
            return Ok(companion.and_then(|companion| companion.found.claim(template)));
        }
        let cell =
            self.budget.capped(CELL_STEPS, || self.subject.cell(strand, Point::default(), of))?;
        let Attempt::Done(Cell::Value(value)) = cell else { return Ok(None) };
        let (fixed, exceptions) = Default::default();
        Ok(Some(Claim {
            template: template.clone(),
            fixed,
            domain: number(true),
            exceptions,
            formula: Formula::Computed(value),
        }))
    }
}

/// `found`, as proved by `proof`.
fn proved(mut found: Found, proof: &Proof) -> Found {
    found.proof = Some(match proof.method {
        Method::Induction if found.below.is_some() => "induction on the rules",
        Method::Induction => "induction on the rules, for all numbers below 2^64",
        Method::Window => "the theorem on sliding windows, for all numbers below 2^64",
        Method::NimProduct => "the moves are those that define the nim product",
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
        (_, Of::Grundy) => &[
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
    let (digits, nodes) = (proof.numeration(), proof.nodes());
    found.account.push(format!("All positions are checked at once, as sets of {digits}: decision diagrams of {nodes} nodes."));
    found
}

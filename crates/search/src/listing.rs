//! Gathering winning moves, up to a number and within a fair amount of work.

use std::hash::{BuildHasher, RandomState};

use foldhash::HashSet;
use outplay_base::{Budget, Claim};

use crate::{Error, Flow, Interrupt, Options, Part, Place, Player, Text, Work, finished};

/// The work spent on further moves once one is known: a fraction of a second.
const STEPS_FOR_MORE: u64 = 2_000_000;

/// The further work for each move that is wanted, so that asking for all tries much harder.
const STEPS_PER_MOVE: u64 = 2_000;

/// A move in a sum.
#[derive(Clone)]
pub struct Move {
    /// Who makes it, in a partizan game.
    pub player: Option<Player>,
    /// The part that is moved in.
    pub place: Place,
    /// What that part becomes, unless it is too long to write.
    pub to: Option<Vec<Part>>,
    /// The points that it gives the mover.
    pub gain: i64,
    /// The move in words.
    pub text: String,
}

/// The distinct winning moves found so far.
pub(crate) struct Listing {
    wanted: usize,
    moves: Vec<Move>,
    seen: HashSet<(Place, Vec<u64>)>,
    hasher: RandomState,
    complete: bool,
    claim: Claim,
}

impl Listing {
    /// Runs `find`, which adds moves until it is interrupted, and gives at most `wanted` of them
    /// in the order of their parts, with whether there may be more.
    pub(crate) fn gather(
        wanted: usize,
        budget: &Budget,
        find: impl FnOnce(&mut Self, &Work) -> Flow,
    ) -> Result<(Vec<Move>, bool), Error> {
        let (moves, seen, hasher) = Default::default();
        let mut listing = Self {
            wanted,
            moves,
            seen,
            hasher,
            complete: true,
            claim: budget.claim("the winning moves"),
        };
        if wanted == 0 {
            return Ok((Vec::new(), true));
        }
        // Moves that are out of reach take nothing from the outcome.
        let attempt =
            budget.attempt(budget.usual(), || finished(find(&mut listing, &Work::new(budget))))?;
        let finished = attempt.done() == Some(true);
        listing.moves.sort_by_key(|found| found.place);
        Ok((listing.moves, !(finished && listing.complete)))
    }

    /// Adds the moves that `generate` offers for the part at `place`.
    pub(crate) fn add_from(
        &mut self,
        place: Place,
        work: &Work,
        generate: impl FnOnce(&mut Options<'_, Part>) -> Flow,
    ) -> Flow {
        let flow = Options::each_move(work, generate, |to, text| self.add(place, to, text, work));
        if !finished(flow)? {
            self.omit();
        }
        // Other parts may have moves although this one's list was cut short.
        if self.moves.len() == self.wanted && !self.complete {
            return Err(Interrupt::Enough);
        }
        work.spend(1)
    }

    /// Adds one move.
    pub(crate) fn add(
        &mut self,
        place: Place,
        to: Option<&[Part]>,
        text: Text<'_>,
        work: &Work,
    ) -> Flow {
        self.add_with_gain(place, (to, 0), text, work)
    }

    /// Adds one move that gains points.
    pub(crate) fn add_with_gain(
        &mut self,
        place: Place,
        (to, gain): (Option<&[Part]>, i64),
        text: Text<'_>,
        work: &Work,
    ) -> Flow {
        if let Some(to) = to {
            let mut parts = Vec::from_iter(to.iter().map(|part| self.hasher.hash_one(part)));
            parts.sort_unstable();
            if !self.seen.insert((place, parts)) {
                return Ok(());
            }
        }
        if self.moves.len() == self.wanted {
            return Err(Interrupt::Enough);
        }
        let (to, text) = (to.map(<[Part]>::to_vec), text(place.part + 1));
        let parts: usize = to.iter().flatten().map(Part::heap_bytes).sum();
        self.claim.grow((size_of::<Move>() + parts + text.len()) as u64)?;
        self.moves.push(Move { player: None, place, to, gain, text });
        work.allow(
            STEPS_FOR_MORE.saturating_add(STEPS_PER_MOVE.saturating_mul(self.wanted as u64)),
        );
        Ok(())
    }

    /// Notes that a winning move may have been left out.
    pub(crate) fn omit(&mut self) {
        self.complete = false;
    }
}

//! How the engine chooses its move.

use std::time::Duration;

use outplay_search::{Error as Failure, Fate, Move, Outcome, Player, Sum, Work};

use super::moves;
use crate::decide::{Decision, decide};
use crate::session::Session;

/// The most moves of one part, and of all parts, that are compared when all of them lose.
const COMPARED: (usize, usize) = (200, 400);

/// The most replies to a losing move that are counted, and the most winning ones.
const REPLIES: (usize, usize) = (200, 20);

/// The longest that losing moves are compared.
const RESISTING: Duration = Duration::from_secs(2);

/// A best move.
pub(crate) struct Advice {
    pub(crate) found: Move,
    /// How the game goes for the player who makes it, if both play perfectly.
    pub(crate) fate: Fate,
    /// False if the fate rests on a conjecture.
    pub(crate) proved: bool,
}

/// How one player fares by moving first.
struct Prospect {
    fate: Fate,
    winning: Vec<Move>,
    proved: bool,
}

pub(super) struct Engine<'a>(pub(super) &'a Session<'a>);

impl Engine<'_> {
    /// A move that wins if any does, and else one that draws, and else the hardest to answer.
    pub(super) fn advise(&self, sum: &Sum, player: Player) -> Result<Advice, Failure> {
        let Prospect { fate, winning, proved } = self.prospect(sum, player, 1)?;
        let found = match fate {
            Fate::Win => winning.into_iter().next(),
            Fate::Draw => self.drawing(sum, player)?,
            Fate::Loss => self.resisting(sum, player)?,
        };
        let Some(found) = found else {
            self.0.budget.check()?;
            return Err(Failure::out_of_reach("no best move was found", "play a smaller position"));
        };
        Ok(Advice { found, fate, proved })
    }

    fn prospect(&self, sum: &Sum, player: Player, wanted: usize) -> Result<Prospect, Failure> {
        // In a partizan game the two players share the list.
        let decision = decide(self.0, sum, if sum.is_partizan() { 2 * wanted } else { wanted })?;
        let fate = match &decision {
            Decision::Partizan(_, solution) => solution.starts[player],
            Decision::Impartial(_, solution) => match solution.outcome {
                Outcome::Next => Fate::Win,
                Outcome::Draw => Fate::Draw,
                _ => Fate::Loss,
            },
        };
        let plain = |found: &Move| {
            let parts = |to: &Vec<_>| to.iter().map(|to| self.0.program.unpatterned(to)).collect();
            Move { to: found.to.as_ref().map(parts), ..found.clone() }
        };
        let own = decision.moves().0.iter().filter(|found| found.player != Some(!player));
        Ok(Prospect { fate, winning: own.map(plain).collect(), proved: decision.is_proved() })
    }

    /// The first move after which the opponent can only draw.
    fn drawing(&self, sum: &Sum, player: Player) -> Result<Option<Move>, Failure> {
        let work = Work::new(&self.0.budget);
        for (place, part) in sum.parts() {
            // The options are gathered first, because a search must not begin inside their walk.
            let mut options = Vec::new();
            moves::each(part, player, &work, |to, text| {
                options.push(moves::made(place, to, text));
                Ok(())
            })?;
            for option in options {
                if self.prospect(&moves::after(sum, &option)?, !player, 0)?.fate == Fate::Draw {
                    return Ok(Some(option));
                }
            }
        }
        Ok(None)
    }

    /// The losing move after which a reply made at random is least likely to win, and of those
    /// the one that leaves the most replies.
    fn resisting(&self, sum: &Sum, player: Player) -> Result<Option<Move>, Failure> {
        let budget = &self.0.budget;
        let (mut options, _) = moves::first(sum, player, COMPARED, budget)?;
        // Rulesets give their shortest games first, and there may not be time for all.
        options.reverse();
        let ease = |option: &Move| -> Result<(f64, usize), Failure> {
            let after = moves::after(sum, option)?;
            let replies = moves::first(&after, !player, (REPLIES.0, REPLIES.0), budget)?.0.len();
            let winning = self.prospect(&after, !player, REPLIES.1)?.winning.len();
            // With no reply to make, the opponent has won a misère game.
            Ok((
                if replies == 0 { f64::INFINITY } else { winning as f64 / replies as f64 },
                replies,
            ))
        };
        let mut eases = Vec::new();
        let compared = budget.within(RESISTING, || {
            options.iter().try_for_each(|option| {
                budget.check()?;
                ease(option).map(|ease| eases.push(ease))
            })
        });
        if let Err(mistake @ Failure::Input(_)) = compared {
            return Err(mistake);
        }
        let ranked = eases.iter().enumerate();
        let best = ranked.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        Ok(options.into_iter().nth(best.map_or(0, |(index, _)| index)))
    }
}

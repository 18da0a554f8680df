//! How the engine chooses its move.

use outplay_base::Budget;
use outplay_plan::{POLICY, Planner};
use outplay_search::{Error, Fate, Move, Player, Sum, Values, Work};

use super::moves::{self, Listed};

/// The most moves that are compared when all of them lose.
const COMPARED: Listed = Listed { per_part: 200, in_all: 400 };

/// The most replies to a losing move that are counted.
const REPLIES: Listed = Listed { per_part: 200, in_all: 200 };

/// The most winning replies that are counted.
const WINNING_REPLIES: usize = 20;

/// A best move.
pub(super) struct Best {
    pub(super) found: Move,
    /// How the game goes for the player who makes it, if both play perfectly.
    pub(super) fate: Fate,
    /// In play for points, how many more than the opponent that player gets from here on.
    pub(super) score: i64,
    /// False if the fate rests on a conjecture.
    pub(super) proved: bool,
}

/// How one player fares by moving first.
pub(super) struct Prospect {
    fate: Fate,
    score: i64,
    pub(super) winning: Vec<Move>,
    proved: bool,
}

pub(super) struct Engine<'a> {
    pub(super) planner: &'a mut Planner,
    pub(super) budget: &'a Budget,
}

impl Engine<'_> {
    /// A move that wins if any does, and else one that draws, and else the hardest to answer.
    pub(super) fn advise(&mut self, sum: &Sum, player: Player) -> Result<Best, Error> {
        let Prospect { fate, score, winning, proved } = self.prospect(sum, player, 1)?;
        let found = match fate {
            _ if sum.has_scores() => winning.into_iter().next(),
            Fate::Win => winning.into_iter().next(),
            Fate::Draw => self.drawing(sum, player)?,
            Fate::Loss => self.resisting(sum, player)?,
        };
        let Some(found) = found else {
            self.budget.check()?;
            return Err(Error::out_of_reach("no best move was found", "play a smaller position"));
        };
        Ok(Best { found, fate, score, proved })
    }

    pub(super) fn prospect(
        &mut self,
        sum: &Sum,
        player: Player,
        wanted: usize,
    ) -> Result<Prospect, Error> {
        // In a partizan game the two players share the list.
        let solution =
            self.planner.solve(sum, if sum.is_partizan() { 2 * wanted } else { wanted })?;
        let (fate, proved) = (solution.starts[player], solution.basis.is_proved());
        let score = if let Values::Scores(scores) = solution.values { scores[player] } else { 0 };
        let own = solution.moves.into_iter().filter(|found| found.player != Some(!player));
        Ok(Prospect { fate, score, winning: own.collect(), proved })
    }

    /// The first move after which the opponent can only draw.
    fn drawing(&mut self, sum: &Sum, player: Player) -> Result<Option<Move>, Error> {
        let work = Work::new(self.budget);
        for (place, part) in sum.parts() {
            // The options are gathered first, because a search must not begin inside their walk.
            let mut options = Vec::new();
            moves::each(part, player, &work, |to, gain, text| {
                options.push(moves::made(place, to, gain, text));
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
    fn resisting(&mut self, sum: &Sum, player: Player) -> Result<Option<Move>, Error> {
        let budget = self.budget;
        let (mut options, _) = moves::first(sum, player, COMPARED, budget)?;
        // Rulesets give their shortest games first, and there may not be steps for all.
        options.reverse();
        let mut ease = |option: &Move| -> Result<(f64, usize), Error> {
            let after = moves::after(sum, option)?;
            let replies = moves::first(&after, !player, REPLIES, budget)?.0.len();
            let winning = self.prospect(&after, !player, WINNING_REPLIES)?.winning.len();
            // With no reply to make, the opponent has won a misère game.
            Ok((
                if replies == 0 { f64::INFINITY } else { winning as f64 / replies as f64 },
                replies,
            ))
        };
        let mut eases = Vec::new();
        // Those that were compared are enough to choose from.
        let _ = budget.capped(POLICY.resisting, || {
            options.iter().try_for_each(|option| {
                budget.check()?;
                ease(option).map(|ease| eases.push(ease))
            })
        })?;
        let ranked = eases.iter().enumerate();
        let best = ranked.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        Ok(options.into_iter().nth(best.map_or(0, |(index, _)| index)))
    }
}

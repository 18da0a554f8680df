//! What minimax optimises: a score or a length of play, which the player to move maximises.

use crate::memo::Valued;
use crate::{Convention, Error, Fate};

/// A win in no moves. Each move more takes 1 from it.
const AT_ONCE: i64 = 1 << 40;

/// What a minimax search measures, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// That player's points, less the other's.
    Score,
    /// A number that is positive for a win, negative for a loss, and nearer to 0 the longer play
    /// lasts. So the winner hurries and the loser stalls.
    Remoteness(Convention),
}

impl Measure {
    /// The measure of a position with no move, which may be an `ending` that the rules declare.
    pub fn at_end(self, ending: Option<Fate>) -> i64 {
        let Self::Remoteness(play) = self else { return 0 };
        match ending.unwrap_or(play.stuck()) {
            Fate::Win => AT_ONCE,
            Fate::Loss => -AT_ONCE,
            Fate::Draw => 0,
        }
    }

    /// What a move comes to that has this `gain`, and leaves the opponent `theirs`.
    pub fn through(self, gain: i64, theirs: i64) -> Result<i64, Error> {
        match self {
            Self::Score => score(i128::from(gain) - i128::from(theirs)),
            Self::Remoteness(_) => Ok(theirs.signum() - theirs),
        }
    }

    /// The measure of a position whose `options` are each a gain and the measure of what is left.
    pub fn best(self, options: Valued<'_, i64>) -> Result<i64, Error> {
        let mut best = None;
        for mut option in options.options() {
            let gain = option.next().expect("each option starts with its gain");
            let theirs = option.next().unwrap_or(self.at_end(None));
            best = best.max(Some(self.through(gain, theirs)?));
        }
        Ok(best.unwrap_or(self.at_end(None)))
    }

    /// The moves to go in a position of this `haste`, unless it is a draw.
    pub(crate) fn length(haste: i64) -> Option<u64> {
        (haste != 0).then(|| (AT_ONCE - haste.abs()) as u64)
    }
}

/// `points` as a gain or a score, if it and its negative fit in 64 bits.
pub fn score(points: i128) -> Result<i64, Error> {
    i64::try_from(points).ok().filter(|&points| points != i64::MIN).ok_or_else(|| {
        Error::out_of_reach(format!("{points} points do not fit in 64 bits"), "use smaller gains")
    })
}

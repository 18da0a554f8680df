//! The entry point of the exact searches, which tells who wins a sum, and how.

use outplay_base::{Budget, Setting, Steps};
use outplay_values::{ByPlayer, Value};

use crate::listing::Listing;
use crate::misere::{Genus, Misere};
use crate::outcome::Race;
use crate::partizan::Partizan;
use crate::whole::Whole;
use crate::{Convention, EITHER, Error, Fate, Move, Outcome, Part, Place, Player, Solution, Sum};
use crate::{GeneralizedGrundy, Picture, Scale, Turn, Verdict, ending_for_points, normal, sj};

/// What is asked of each sum.
#[derive(Clone, Debug)]
pub struct Query {
    /// The run.
    pub budget: Budget,
    /// When play ends, and who has then won.
    pub convention: Convention,
    /// The most winning moves to list, of both players together.
    pub max_moves: usize,
    /// Whether values may be left out.
    pub outcome_only: bool,
    /// A Grundy value that takes more steps than this is not computed if an outcome will do.
    pub costly_value: Steps,
}

impl Query {
    /// Whether to ask who wins `part` before what it is worth.
    pub(crate) fn is_costly(&self, part: &Part) -> bool {
        part.estimate().is_some_and(|steps| steps > self.costly_value) || part.has_only_outcome()
    }

    /// Whether an outcome search may be of use on `sum`. The Grundy values of positions that are only
    /// numbers, or that never split, are left to tables and to the search for a verdict.
    fn searches_outcomes(&self, sum: &Sum) -> bool {
        let parts = || sum.parts().map(|(_, part)| part);
        let is_board = |part: &Part| {
            part.scale() > Scale::Unknown
                || self.outcome_only
                    && part.traits().splits
                    && matches!(part.picture(), Picture::Board(_))
        };
        self.costly_value != Steps::MAX
            && !parts().any(|part| part.traits().loopy)
            && (sum.is_partizan() || parts().any(is_board))
    }

    /// The terms on which `player` starts a part alone.
    pub(crate) fn turn(&self, player: Player) -> Turn {
        Turn { convention: self.convention, player, lists_moves: self.max_moves > 0 }
    }

    /// The winning moves of `player` in the `part` at `place`, alone, where that has this `fate`.
    pub(crate) fn moves_by_verdict(
        &self,
        (place, part): (Place, &Part),
        player: Player,
        fate: Fate,
    ) -> Result<(Vec<Move>, bool), Error> {
        if fate != Fate::Win {
            return Ok((Vec::new(), false));
        }
        Listing::gather(self.max_moves, &self.budget, |listing, work| {
            listing.add_from(place, work, |out| part.winning_options(self.turn(player), out))
        })
    }

    /// Fails unless a game that is played for points, and that may have endings, can be asked about.
    fn check_scores(&self, has_endings: bool) -> Result<(), Error> {
        if has_endings {
            return Err(ending_for_points());
        }
        if self.convention != Convention::Normal {
            return Err(Error::input(
                "this game is played for points, so who moves last decides nothing",
            )
            .with_help("ask about normal play; to play for the fewest points, negate the gains"));
        }
        Ok(())
    }

    /// The solution of a `sum` of one part from the verdicts on it, if it has them.
    fn by_verdicts(&self, sum: &Sum) -> Result<Option<Solution>, Error> {
        let Some(lone @ (_, part)) = sum.lone_part() else { return Ok(None) };
        let verdict = |player: Player| part.verdict(self.turn(player), &self.budget);
        let Some(left) = verdict(Player::Left)? else { return Ok(None) };
        let right =
            if part.traits().partizan { verdict(Player::Right)? } else { Some(left.clone()) };
        let Some(right) = right else { return Ok(None) };
        let verdicts = ByPlayer([left, right]);
        let start = |starter: Option<Player>| {
            let player = starter.unwrap_or(EITHER);
            let Verdict { fate, basis } = verdicts[player].clone();
            Ok((fate, self.moves_by_verdict(lone, player, fate)?, basis))
        };
        Solution::of_starts(sum, self, start).map(Some)
    }
}

/// Solves sums under one convention, and keeps what it learns for the next one.
pub struct Solver {
    /// What it is asked. All but the convention may change from sum to sum.
    pub query: Query,
    misere: Option<Misere>,
    partizan: Option<Partizan>,
    whole: Option<Whole>,
    race: Race,
}

impl Solver {
    /// A solver that lists no moves, and finds every value that it can.
    pub fn new(convention: Convention, budget: &Budget) -> Self {
        let budget = budget.clone();
        Self::asked(Query {
            budget,
            convention,
            max_moves: 0,
            outcome_only: false,
            costly_value: Steps::MAX,
        })
    }

    /// A solver for `query`.
    pub fn asked(query: Query) -> Self {
        Self { query, misere: None, partizan: None, whole: None, race: Race::default() }
    }

    /// Solves a sum, whose parts may be partizan or not.
    pub fn solve(&mut self, sum: &Sum) -> Result<Solution, Error> {
        let Self { query, misere, partizan, whole, race } = self;
        let (budget, convention) = (&query.budget, query.convention);
        let has_endings = sum.check_endings()?;
        if sum.has_scores() {
            query.check_scores(has_endings)?;
            return whole.get_or_insert_with(|| Whole::new(convention, budget)).scores(sum, query);
        }
        if convention == Convention::AntiSg && (has_endings || sum.is_partizan()) {
            let why = if has_endings { "declares its endings" } else { "is partizan" };
            return Err(Error::input(format!(
                "Anti-SG play needs Grundy values, and this game {why}"
            ))
            .advise("use {} for play in which the last mover loses", &[Setting::Misere]));
        }
        let wants_verdict = match convention {
            Convention::Normal => has_endings || query.outcome_only,
            Convention::Misere => !sum.parts().all(|(_, part)| part.traits().like_nim),
            Convention::AntiSg => false,
        };
        if wants_verdict && let Some(solution) = query.by_verdicts(sum)? {
            return Ok(solution);
        }
        let new_whole = || Whole::new(convention, budget);
        let without_cycles = match convention {
            _ if has_endings => Err(Error::cycle()),
            Convention::Normal if sum.is_partizan() => {
                let partizan = partizan.get_or_insert_with(|| Partizan::new(budget));
                match query.searches_outcomes(sum) {
                    true => race.solve(sum, query, &mut |sum, query| partizan.solve(sum, query)),
                    false => partizan.solve(sum, query),
                }
            }
            Convention::Normal if query.searches_outcomes(sum) => {
                return race.solve(sum, query, &mut normal::solve);
            }
            Convention::Normal => return normal::solve(sum, query),
            Convention::Misere if sum.is_partizan() => {
                whole.get_or_insert_with(new_whole).misere(sum, query)
            }
            Convention::Misere => {
                misere.get_or_insert_with(|| Misere::new(budget)).solve(sum, query)
            }
            Convention::AntiSg => return sj::anti_sg(sum, query),
        };
        match without_cycles {
            Err(error) if error.is_cycle() => {
                whole.get_or_insert_with(new_whole).retrograde(sum, query)
            }
            solved => solved,
        }
    }

    /// Solves a sum in normal play by an outcome search alone, however small it is.
    pub fn search_outcome(&mut self, sum: &Sum) -> Result<Solution, Error> {
        self.race.by_turns(sum, &self.query, None)
    }

    /// Who wins a sum. It is quicker than a solution.
    pub fn outcome(&mut self, sum: &Sum) -> Result<Outcome, Error> {
        let query = &self.query;
        let has_values = query.convention == Convention::Normal && !sum.has_scores();
        if has_values && !sum.is_partizan() && !sum.check_endings()? {
            let turn = Turn { lists_moves: false, ..query.turn(EITHER) };
            let lone = sum.lone_part().map(|(_, part)| part.verdict(turn, &query.budget));
            if let Some(verdict) = lone.transpose()?.flatten() {
                return Ok(Outcome::of_starter(verdict.fate));
            }
            if !sum.parts().any(|(_, part)| query.is_costly(part)) {
                return sum.worth(&query.budget).map(|worth| GeneralizedGrundy::outcome(&worth));
            }
        }
        let asked = (
            std::mem::take(&mut self.query.max_moves),
            std::mem::replace(&mut self.query.outcome_only, true),
        );
        let solution = self.solve(sum);
        (self.query.max_moves, self.query.outcome_only) = asked;
        solution.map(|solution| solution.outcome())
    }

    /// The moves in all when each player starts, if the winner hurries and the loser stalls. A draw
    /// has no length.
    pub fn lengths(&mut self, sum: &Sum) -> Result<ByPlayer<Option<u64>>, Error> {
        let Self { query, whole, .. } = self;
        sum.check_endings()?;
        if sum.has_scores() || query.convention == Convention::AntiSg {
            let why = if sum.has_scores() { "play for points" } else { "Anti-SG play" };
            return Err(Error::input(format!("{why} has no length"))
                .advise("leave out {}", &[Setting::Length]));
        }
        whole.get_or_insert_with(|| Whole::new(query.convention, &query.budget)).lengths(sum, query)
    }

    /// The genus of an impartial sum in which play cannot cycle, unless it takes too long to find.
    pub fn genus(&mut self, sum: &Sum) -> Result<Option<Genus>, Error> {
        if sum.is_partizan() || sum.has_scores() || sum.check_endings()? {
            return Ok(None);
        }
        let budget = &self.query.budget;
        match self.misere.get_or_insert_with(|| Misere::new(budget)).genus(sum, budget) {
            Err(error) if error.is_cycle() => Ok(None),
            genus => genus,
        }
    }

    /// The canonical form of a sum in normal play, unless cycles, endings or points leave it without one.
    pub fn value(&mut self, sum: &Sum) -> Result<Option<Value>, Error> {
        if sum.check_endings()? || sum.has_scores() {
            return Ok(None);
        }
        let budget = &self.query.budget;
        match self.partizan.get_or_insert_with(|| Partizan::new(budget)).value(sum, budget) {
            Err(error) if error.is_cycle() => Ok(None),
            value => value.map(Some),
        }
    }
}

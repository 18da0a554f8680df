//! A game between a person and the engine: its positions so far, and the moves that either makes.

mod drawing;
mod engine;
pub(crate) mod moves;
mod typed;

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use outplay_plan::Planner;
use outplay_search::{Move, Part, Sum, Term};

use self::engine::{Best, Engine};
use self::moves::Listed;
use crate::answer::in_words;
use crate::session::{Purpose, Session};
use crate::{Error, Fate, Picture, Player, Solver};

const LISTED: Listed = Listed { per_part: 1_000, in_all: 10_000 };

/// The most winning moves that are looked for.
const WINNING: usize = 50;

/// A game against the engine, or between two people with the engine to advise them.
///
/// The limits of its [`Solver`] hold for each call afresh.
///
/// ```
/// use outplay::{Fate, Player, Solver};
///
/// let mut game = Solver::new().play("nim(2, 3)", Player::Left)?;
/// let advice = game.advice()?;
/// assert_eq!((advice.best.to()?.as_str(), advice.fate), ("nim(2, 2)", Fate::Win));
/// game.play(&advice.best)?;
/// let reply = game.move_to("nim(2, 0)")?;
/// game.play(&reply)?;
/// let last = game.advice()?.best;
/// game.play(&last)?;
/// assert_eq!(game.winner()?, Some(Player::Left));
/// # Ok::<(), outplay::Error>(())
/// ```
pub struct Match {
    session: Session,
    planner: Planner,
    /// Who moved first. In an impartial game the name means nothing.
    starter: Player,
    /// The first position, and the one after each move.
    positions: Vec<Arc<Sum>>,
    /// The points that each move has gained.
    gains: Vec<i64>,
}

/// A move that may be made in one position of a [`Match`].
#[derive(Clone)]
pub struct LegalMove {
    /// The move in words.
    pub text: String,
    /// The same, with its gain, and with where it leads if another listed move has those words.
    pub label: String,
    /// The points that it gives the mover, in play for points.
    pub gain: Option<i64>,
    from: Arc<Sum>,
    found: Move,
}

/// One part of the position of a [`Match`], for a program that draws it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct PartPicture {
    /// Which game of the sum it belongs to, counted from 0. The heaps of `nim(3, 4)` are of one.
    pub game: usize,
    /// The name of that game.
    pub name: String,
    /// The part in the notation.
    pub notation: String,
    /// Whether the players have swapped sides in it, which the picture does not show.
    pub negated: bool,
    /// What it is made of.
    pub picture: Picture,
}

/// A best move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// One that wins if any does, and else one that draws, and else the hardest to answer. In play
    /// for points, one that gets the most.
    pub best: LegalMove,
    /// How the game goes for the player who makes it, if both play perfectly.
    pub fate: Fate,
    /// In play for points, how many more than the opponent that player then has at the end.
    pub lead: Option<i128>,
    /// False if that rests on a conjecture, which it does only if that was allowed.
    pub proved: bool,
}

impl Solver {
    /// A game from the position that `source` ends in, in which `starter` moves first.
    pub fn play(&self, source: &str, starter: Player) -> Result<Match, Error> {
        let start = |session: &Session| {
            let sum = session.program.fixed_position(&session.budget)?;
            sum.check_endings().map(|_| Match::new(session, sum, starter))
        };
        Session::new(self, source, Purpose::Play)?.run(start)
    }
}

impl LegalMove {
    /// The whole position after it, unless that is too long to hold.
    pub fn to(&self) -> Result<String, Error> {
        moves::after(&self.from, &self.found).map(|to| to.to_string())
    }

    /// The index of the part in which it is made, among [`Match::parts`].
    pub fn part(&self) -> usize {
        self.from.parts().take_while(|&(place, _)| place != self.found.place).count()
    }

    /// The pictures of what that part becomes.
    pub fn pictures(&self) -> Vec<Picture> {
        self.found.to.iter().flatten().map(Part::picture).collect()
    }
}

/// Two moves are equal if they gain the same, and turn one part into the same parts in any order.
impl PartialEq for LegalMove {
    fn eq(&self, other: &Self) -> bool {
        let copies = |of: &Part, within: &[Part]| within.iter().filter(|&part| part == of).count();
        Arc::ptr_eq(&self.from, &other.from)
            && (self.found.place, self.gain) == (other.found.place, other.gain)
            && match (&self.found.to, &other.found.to) {
                (Some(a), Some(b)) => {
                    a.iter().chain(b).all(|part| copies(part, a) == copies(part, b))
                }
                _ => self.text == other.text,
            }
    }
}

impl Match {
    pub(crate) fn new(session: &Session, sum: Sum, starter: Player) -> Self {
        Self {
            session: session.clone(),
            planner: session.planner(),
            starter,
            positions: vec![Arc::new(sum)],
            gains: Vec::new(),
        }
    }

    fn sum(&self) -> &Arc<Sum> {
        self.positions.last().expect("the first position stays")
    }

    /// The present position.
    pub fn position(&self) -> String {
        self.sum().to_string()
    }

    /// The lines of a picture of it, or none if its notation is all there is to see.
    pub fn drawing(&self) -> Vec<String> {
        drawing::draw(self.sum())
    }

    /// Its parts, in order.
    pub fn parts(&self) -> impl Iterator<Item = PartPicture> {
        self.sum().parts().map(|(place, part)| PartPicture {
            game: place.term,
            name: part.name().to_owned(),
            notation: Term::from(part.clone()).to_string(),
            negated: part.is_negated(),
            picture: part.picture(),
        })
    }

    /// Whether the players may have different moves in it.
    pub fn is_partizan(&self) -> bool {
        self.sum().is_partizan()
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        if self.positions.len() % 2 == 1 { self.starter } else { !self.starter }
    }

    /// The points that `player` has so far, if the game is played for points.
    pub fn points(&self, player: Player) -> Option<i128> {
        let own = self.gains.iter().skip(usize::from(player != self.starter)).step_by(2);
        self.positions[0].has_scores().then(|| own.map(|&gain| i128::from(gain)).sum())
    }

    /// How many more points the mover has so far than the opponent.
    fn lead(&self) -> Option<i128> {
        Some(self.points(self.mover())? - self.points(!self.mover())?)
    }

    /// Runs `work` under limits of its own, since the time that a person takes does not count.
    fn afresh<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.planner.restart();
        let result =
            work(self).and_then(|found| self.session.budget.uninterrupted().map(|()| found));
        result.map_err(|error| self.session.located(error))
    }

    fn legal(&self, found: Move) -> LegalMove {
        let text = in_words(self.sum(), &found);
        let gain = self.lead().map(|_| found.gain);
        let label = gain.map_or_else(|| text.clone(), |gain| format!("{text} (gain {gain})"));
        LegalMove { label, text, gain, from: Arc::clone(self.sum()), found }
    }

    /// The ending that the rules have declared for the mover, if the present position is one.
    pub fn ending(&self) -> Option<Fate> {
        self.sum().lone_part().and_then(|(_, part)| part.traits().ending)
    }

    /// How the game has gone for the mover, once it is over.
    pub fn result(&mut self) -> Result<Option<Fate>, Error> {
        let (moves, _) = self.afresh(|this| {
            moves::first(
                this.sum(),
                this.mover(),
                Listed { per_part: 1, in_all: 1 },
                &this.session.budget,
            )
        })?;
        let decided = self.lead().map(Fate::of_lead).or(self.ending());
        Ok(moves.is_empty().then(|| decided.unwrap_or(self.session.settings.convention.stuck())))
    }

    /// Who has won, once the game is over and not drawn.
    pub fn winner(&mut self) -> Result<Option<Player>, Error> {
        let result = self.result()?.filter(|&fate| fate != Fate::Draw);
        Ok(result.map(|fate| if fate == Fate::Win { self.mover() } else { !self.mover() }))
    }

    /// The mover's first 1,000 moves in each part, at most 10,000, and whether those are all.
    pub fn moves(&mut self) -> Result<(Vec<LegalMove>, bool), Error> {
        let (moves, is_all) = self
            .afresh(|this| moves::first(this.sum(), this.mover(), LISTED, &this.session.budget))?;
        let mut moves = Vec::from_iter(moves.into_iter().map(|found| self.legal(found)));
        let mut uses = HashMap::<String, usize>::new();
        moves.iter().for_each(|found| *uses.entry(found.label.clone()).or_default() += 1);
        for found in moves.iter_mut().filter(|found| uses[&found.label] > 1) {
            found.label += &found.to().map(|to| format!(": {to}")).unwrap_or_default();
        }
        Ok((moves, is_all))
    }

    /// Up to 50 of the mover's winning moves, or in play for points of the best ones. As in
    /// [`Answer::moves`](crate::Answer::moves), those after the first get a bounded amount of work.
    pub fn winning_moves(&mut self) -> Result<Vec<LegalMove>, Error> {
        let prospect = self.afresh(|this| {
            let (sum, mover) = (Arc::clone(this.sum()), this.mover());
            Engine { planner: &mut this.planner, budget: &this.session.budget }
                .prospect(&sum, mover, WINNING)
        })?;
        Ok(prospect.winning.into_iter().take(WINNING).map(|found| self.legal(found)).collect())
    }

    /// The engine's move for the mover.
    pub fn advice(&mut self) -> Result<Advice, Error> {
        if self.result()?.is_some() {
            return Err(Error::input("the game is over"));
        }
        let Best { found, fate, score, proved } = self.afresh(|this| {
            let (sum, mover) = (Arc::clone(this.sum()), this.mover());
            Engine { planner: &mut this.planner, budget: &this.session.budget }.advise(&sum, mover)
        })?;
        let lead = self.lead().map(|lead| lead + i128::from(score));
        Ok(Advice { best: self.legal(found), fate: lead.map_or(fate, Fate::of_lead), lead, proved })
    }

    /// For each file, a line that says what was read and what was skipped.
    pub fn read(&self) -> Vec<String> {
        self.session.program.accounts()
    }

    /// The move to the position that `text` is the notation of, or why there is none.
    pub fn move_to(&mut self, text: &str) -> Result<LegalMove, Error> {
        let Session { settings, program, .. } = &self.session;
        let reader = Solver::clone(settings).rules("the source", program.definitions());
        let read = |session: &Session| session.program.fixed_position(&session.budget);
        let to = Session::new(&reader, text, Purpose::Play)?.run(read)?;
        let found = self.afresh(|this| {
            let (sum, mover, budget) = (this.sum(), this.mover(), &this.session.budget);
            let found = typed::find(sum, mover, &to, budget)?;
            if sum.has_scores() {
                moves::with_best_gain(sum, mover, found, budget)
            } else {
                Ok(found)
            }
        })?;
        Ok(self.legal(found))
    }

    /// Makes a move that was found in the present position.
    pub fn play(&mut self, chosen: &LegalMove) -> Result<(), Error> {
        if !Arc::ptr_eq(&chosen.from, self.sum()) {
            return Err(Error::input(format!("\"{}\" is a move in another position", chosen.text)));
        }
        self.positions.push(Arc::new(moves::after(&chosen.from, &chosen.found)?));
        self.gains.push(chosen.found.gain);
        Ok(())
    }

    /// Takes back the mover's last move and the reply to it, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let kept = self.positions.len().saturating_sub(2);
        if kept > 0 {
            self.positions.truncate(kept);
            self.gains.truncate(kept - 1);
        }
        kept > 0
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match")
            .field("position", &self.position())
            .field("mover", &self.mover())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for LegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LegalMove").field(&self.label).finish()
    }
}

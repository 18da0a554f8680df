//! A game between a person and the engine: its positions so far, and the moves that either makes.

mod drawing;
mod engine;
mod moves;
mod typed;

use std::collections::HashMap;

use outplay_search::{Convention, Error as Failure, Move, Player, Sum};

pub(crate) use self::engine::Advice;
use self::engine::Engine;
use crate::answer::in_words;
use crate::session::Session;
use crate::{Error, Solver};

/// The most moves of one part, and of all parts, that get a number.
const NUMBERED: (usize, usize) = (1_000, 10_000);

/// A legal move, with where it leads.
pub(crate) struct Step {
    pub(crate) text: String,
    pub(crate) to: Sum,
}

pub(crate) struct Match<'a> {
    session: Session<'a>,
    /// Who moved first. In an impartial game the name means nothing.
    starter: Player,
    /// The first position, and the one after each move.
    positions: Vec<Sum>,
}

impl<'a> Match<'a> {
    pub(crate) fn new(settings: &'a Solver, source: &str, starter: Player) -> Result<Self, Error> {
        let start = |session: &Session<'a>| {
            let positions = vec![session.program.fixed_position(&session.budget)?];
            Ok(Self { session: session.clone(), starter, positions })
        };
        let same = |a: &Self, b: &Self| a.position().to_string() == b.position().to_string();
        Session::run(settings, source, start, same)
    }

    pub(crate) fn position(&self) -> &Sum {
        self.positions.last().expect("the first position stays")
    }

    /// Whose turn it is.
    pub(crate) fn mover(&self) -> Player {
        if self.positions.len() % 2 == 1 { self.starter } else { !self.starter }
    }

    /// Who wins if the mover has no move.
    pub(crate) fn winner_if_stuck(&self) -> Player {
        let is_normal = self.session.settings.convention == Convention::Normal;
        if is_normal { !self.mover() } else { self.mover() }
    }

    /// The lines of a picture of the position, or none if its notation is all there is to see.
    pub(crate) fn drawing(&self) -> Vec<String> {
        drawing::draw(self.position())
    }

    /// Runs `work` on a clock of its own, since the time that a person takes does not count.
    fn timed<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Error> {
        self.session.budget.restart();
        work().map_err(|failure| self.session.public(failure))
    }

    /// The mover's moves that get a number, and whether those are all.
    pub(crate) fn moves(&self) -> Result<(Vec<Move>, bool), Error> {
        self.timed(|| moves::first(self.position(), self.mover(), NUMBERED, &self.session.budget))
    }

    /// The engine's move for the mover, who must have one.
    pub(crate) fn advice(&self) -> Result<Advice, Error> {
        self.timed(|| Engine(&self.session).advise(self.position(), self.mover()))
    }

    /// The move to the position that `text` is the notation of, or why there is none.
    pub(crate) fn move_to(&self, text: &str) -> Result<Move, Error> {
        let Session { settings, program, budget, .. } = &self.session;
        let reader = (*settings).clone().rules("the source", program.definitions());
        let read = |session: &Session<'_>| session.program.fixed_position(&session.budget);
        let to = Session::run(&reader, text, read, |a, b| a.to_string() == b.to_string())?;
        self.timed(|| typed::find(self.position(), self.mover(), &to, budget))
    }

    /// The words of each of `moves`. Those that would be the same also say where they lead.
    pub(crate) fn words(&self, moves: &[Move]) -> Vec<String> {
        let words = Vec::from_iter(moves.iter().map(|found| in_words(self.position(), found)));
        let mut uses = HashMap::<&str, usize>::new();
        words.iter().for_each(|text| *uses.entry(text).or_default() += 1);
        let distinct = |(found, text): (&Move, &String)| {
            let to = (uses[text.as_str()] > 1).then(|| moves::after(self.position(), found).ok());
            to.flatten().map_or_else(|| text.clone(), |to| format!("{text}: {to}"))
        };
        moves.iter().zip(&words).map(distinct).collect()
    }

    /// Where a move in the present position leads.
    pub(crate) fn step(&self, found: &Move) -> Result<Step, Error> {
        let text = in_words(self.position(), found);
        let to = self.timed(|| moves::after(self.position(), found))?;
        Ok(Step { text, to })
    }

    pub(crate) fn play(&mut self, step: Step) {
        self.positions.push(step.to);
    }

    /// Takes back the mover's last move and the reply to it, if there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let kept = self.positions.len().saturating_sub(2);
        if kept > 0 {
            self.positions.truncate(kept);
        }
        kept > 0
    }
}

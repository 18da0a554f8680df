//! The list of built-in games, which the notation, the `games` command and the docs all read.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_heaps::Rule;
use outplay_search::{Error, Ruleset, SolvedRuleset, Term};

use crate::input::Arg;
use crate::{
    amazons, clobber, cram, domineering, konane, nogo, painting, toads_and_frogs, toppling_dominoes,
};
use crate::{
    bash, coins, graph, hackenbush, lasker, moore, nim, staircase, take_and_break, wythoff,
};

/// Every built-in game, in the order in which they are shown.
pub static CATALOGUE: &[Entry] = &[
    nim::NIM,
    bash::BASH,
    take_and_break::SUBTRACTION,
    take_and_break::ALL_BUT,
    moore::MOORE,
    staircase::STAIRCASE,
    wythoff::WYTHOFF,
    take_and_break::OCTAL,
    take_and_break::HEXADECIMAL,
    take_and_break::KAYLES,
    take_and_break::DAWSON,
    take_and_break::DAWSON_KAYLES,
    take_and_break::OFFICERS,
    take_and_break::GRUNDY,
    lasker::LASKER,
    coins::TURTLES,
    coins::TWINS,
    coins::MOCK_TURTLES,
    coins::TURN,
    coins::RULER,
    coins::TARTAN,
    coins::CORNERS,
    hackenbush::HACKENBUSH,
    graph::GRAPH,
    domineering::DOMINEERING,
    cram::CRAM,
    clobber::CLOBBER,
    nogo::NOGO,
    amazons::AMAZONS,
    konane::KONANE,
    toads_and_frogs::TOADS_AND_FROGS,
    toppling_dominoes::TOPPLING_DOMINOES,
    painting::COL,
    painting::SNORT,
];

/// The game of this name.
pub fn find(name: &str) -> Option<&'static Entry> {
    CATALOGUE.iter().find(|entry| entry.name == name)
}

/// A game with its rules fixed, or what is wrong with its square brackets.
pub type Made = Result<Box<dyn Family>, Error>;

/// One built-in game.
#[derive(Debug)]
pub struct Entry {
    /// Its name in the notation.
    pub name: &'static str,
    /// How it is written.
    pub notation: &'static str,
    /// Its rules, in a sentence or two.
    pub rules: &'static str,
    /// A position.
    pub example: &'static str,
    /// Whether the players may have different moves in some of its positions.
    pub partizan: bool,
    /// Fixes the rules from what stands in square brackets.
    pub(crate) make: fn(&[Arg], &Budget) -> Made,
}

impl Entry {
    /// The game with the rules that `parameters`, in square brackets, fix.
    pub fn make(&self, parameters: &[Arg], budget: &Budget) -> Made {
        (self.make)(parameters, budget).map_err(|error| self.with_example(error))
    }

    /// Adds an example to a mistake that has no help yet.
    pub fn with_example(&self, error: Error) -> Error {
        match error.help() {
            Some(_) => error,
            None => error.with_help(format!("write {}, as in {}", self.notation, self.example)),
        }
    }
}

/// A built-in game whose rules are fixed.
pub trait Family: Send + Sync {
    /// The position that `arguments`, in round brackets, give, or `None` if it has no part.
    fn term(&self, arguments: &[Arg], budget: &Budget) -> Result<Option<Term>, Error>;

    /// The Grundy value of that position, which is impartial. There is none if a term has to be
    /// made for it. It fails with [`Error::cycle`] if play can cycle.
    fn grundy(&self, _arguments: &[Arg], _budget: &Budget) -> Result<Option<u64>, Error> {
        Ok(None)
    }

    /// The take-and-break rule that one heap of it follows, if there is one.
    fn rule(&self) -> Option<Rule>;

    /// What its theorem says of a position whose integer arguments have these `names`.
    fn closed_form(
        &self,
        _names: &[String],
        _budget: &Budget,
    ) -> Result<Option<ClosedForm>, Error> {
        Ok(None)
    }
}

/// A theorem as an expression of the notation, which the prover can count with.
pub enum ClosedForm {
    /// Heaps that have these Grundy values.
    Heaps {
        /// One for each heap.
        values: Vec<String>,
        /// Whether misère play goes by those too, as in Nim.
        like_nim: bool,
    },
    /// It holds exactly where the player to move loses in normal play.
    Losing(String),
}

impl ClosedForm {
    /// That of a sum of `heaps`, each of which has the Grundy value that `value` writes.
    pub(crate) fn of_heaps<'a>(
        heaps: impl IntoIterator<Item = &'a String>,
        like_nim: bool,
        value: impl Fn(&str) -> String,
    ) -> Self {
        Self::Heaps { values: heaps.into_iter().map(|heap| value(heap)).collect(), like_nim }
    }
}

/// A ruleset that the notation can name.
pub(crate) trait Builtin: Ruleset {
    /// The parts that `arguments`, in round brackets, give.
    fn positions(&self, arguments: &[Arg], budget: &Budget) -> Result<Vec<Self::Position>, Error>;

    /// See [`Family::rule`].
    fn rule(&self) -> Option<Rule> {
        None
    }

    /// See [`Family::closed_form`].
    fn closed_form(
        &self,
        _names: &[String],
        _budget: &Budget,
    ) -> Result<Option<ClosedForm>, Error> {
        Ok(None)
    }
}

impl<R: Builtin> Family for Arc<SolvedRuleset<R>> {
    fn term(&self, arguments: &[Arg], budget: &Budget) -> Result<Option<Term>, Error> {
        /// About what a part takes beside its position.
        const PART_BYTES: usize = 80;
        let positions = self.rules().positions(arguments, budget)?;
        let bytes = size_of_val(&positions[..]) + PART_BYTES * positions.len();
        let _claim =
            (positions.len() > 1000).then(|| budget.reserve("a sum", bytes as u64)).transpose()?;
        Ok(Term::new(self, positions))
    }

    fn grundy(&self, arguments: &[Arg], budget: &Budget) -> Result<Option<u64>, Error> {
        let positions = self.rules().positions(arguments, budget)?;
        let add = |sum: u64, part| Ok(sum ^ self.acyclic_grundy(part, budget)?);
        positions.iter().try_fold(0, add).map(Some)
    }

    fn rule(&self) -> Option<Rule> {
        self.rules().rule()
    }

    fn closed_form(&self, names: &[String], budget: &Budget) -> Result<Option<ClosedForm>, Error> {
        self.rules().closed_form(names, budget)
    }
}

/// `rules` as a family.
pub(crate) fn family(rules: impl Builtin) -> Made {
    Ok(Box::new(SolvedRuleset::new(rules)))
}

/// `rules`, which take nothing in square brackets, as a family.
pub(crate) fn plain(parameters: &[Arg], rules: impl Builtin) -> Made {
    match parameters {
        [] => family(rules),
        _ => Err(Error::input("this game takes nothing in square brackets")),
    }
}

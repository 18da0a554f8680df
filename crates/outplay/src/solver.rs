//! The door to combinatorial games: the settings under which sources are read and answered.

use std::path::Path;

use outplay_base::{Budget, Limits};
use outplay_input::{Layout, open, read_text};
use outplay_plan::Family;
use outplay_rules::Source;
use outplay_search::Convention;

use crate::session::{Purpose, Session};
use crate::{Answer, Error, PatternQuery, Survey, Table, TableQuery, pattern, table};

/// Solves `source` in normal play, with the default settings of a [`Solver`].
///
/// ```
/// let answer = outplay::solve("nim(3, 4, 5)")?;
/// assert_eq!(answer.grundy, Some(2));
/// assert_eq!(answer.moves[0].to.as_deref(), Some("nim(1, 4, 5)"));
/// # Ok::<(), outplay::Error>(())
/// ```
pub fn solve(source: &str) -> Result<Answer, Error> {
    Solver::new().solve(source)
}

/// Answers questions about combinatorial games that are written in outplay's notation.
///
/// ```
/// use outplay::{Outcome, Solver};
///
/// let solver = Solver::new().misere(true).rules("mine", "f(n) = { f(n - 1), f(n - 3) }");
/// assert_eq!(solver.solve("f(7)")?.outcome, Outcome::P);
/// # Ok::<(), outplay::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(crate) limits: Limits,
    pub(crate) convention: Convention,
    pub(crate) max_moves: usize,
    pub(crate) outcome_only: bool,
    pub(crate) explain: bool,
    pub(crate) length: bool,
    /// Unless it is set, only `pattern` gives a conjecture.
    pub(crate) proved_only: Option<bool>,
    pub(crate) rules: Vec<Source>,
    allow_read: bool,
    layout: Layout,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            convention: Convention::Normal,
            max_moves: 10,
            outcome_only: false,
            explain: false,
            length: false,
            proved_only: None,
            rules: Vec::new(),
            allow_read: false,
            layout: Layout::default(),
        }
    }
}

impl Solver {
    /// The most winning moves that are ever listed.
    const MOST_MOVES: usize = 1_000_000;

    /// Normal play, ten winning moves, only what is proved, the default limits, and no `read`.
    pub fn new() -> Self {
        Self::default()
    }

    /// The limits of each call.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether the last mover loses.
    pub fn misere(self, on: bool) -> Self {
        self.convention(Convention::Misere, on)
    }

    /// Whether the last mover loses and play ends once every heap or summand has Grundy value 0.
    /// The SJ theorem then answers, for games whose moves do not split a heap.
    pub fn anti_sg(self, on: bool) -> Self {
        self.convention(Convention::AntiSg, on)
    }

    fn convention(mut self, convention: Convention, on: bool) -> Self {
        if on {
            self.convention = convention;
        } else if self.convention == convention {
            self.convention = Convention::Normal;
        }
        self
    }

    /// Lists at most this many winning moves, and never more than a million.
    pub fn max_moves(mut self, moves: usize) -> Self {
        self.max_moves = moves.min(Self::MOST_MOVES);
        self
    }

    /// Whether to leave out the value and the moves, which can save much time.
    pub fn outcome_only(mut self, on: bool) -> Self {
        self.outcome_only = on;
        self
    }

    /// Whether to fill in [`Answer::length`], for which every position that play can reach is searched.
    pub fn length(mut self, on: bool) -> Self {
        self.length = on;
        self
    }

    /// Whether to fill in [`Answer::working`], [`Answer::explanation`], [`Answer::tried`] and
    /// [`Pattern::explanation`](crate::Pattern::explanation).
    pub fn explain(mut self, on: bool) -> Self {
        self.explain = on;
        self
    }

    /// Whether to fail rather than answer from a conjecture. That is the default, and the error then
    /// has the [formula](Error::conjecture). [`pattern`](Self::pattern) exists to guess, so it
    /// refuses a conjecture only once this is set.
    pub fn proved_only(mut self, on: bool) -> Self {
        self.proved_only = Some(on);
        self
    }

    /// Adds definitions that every source may use. Messages call them `name`.
    pub fn rules(mut self, name: impl Into<String>, definitions: impl Into<String>) -> Self {
        let text = definitions.into().replace("\r\n", "\n").replace('\r', "\n");
        self.rules.push(Source { origin: Some(name.into()), text });
        self
    }

    /// Adds the definitions of a `.game` file.
    pub fn rules_file(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let text = read_text(open(path.as_ref())?, &name, &Budget::new(&self.limits))?.text;
        Ok(self.rules(name, text))
    }

    /// Whether a source may open files with `read`.
    pub fn allow_read(mut self, on: bool) -> Self {
        self.allow_read = on;
        self
    }

    /// Whether a file that is `read` begins with a header or with counts, below any titles. Unless
    /// this is said, a line that may be either is an error.
    pub fn header(mut self, is_header: bool) -> Self {
        self.layout.header = Some(is_header);
        self
    }

    /// Whether the first column of a file that is `read` only numbers its rows.
    pub fn index(mut self, is_index: bool) -> Self {
        self.layout.index = Some(is_index);
        self
    }

    /// Whether a last row that is the sum of the others, in a table that is `read`, is a total.
    pub fn totals(mut self, are_totals: bool) -> Self {
        self.layout.totals = Some(are_totals);
        self
    }

    /// What has been said about files, if they may be read.
    pub(crate) fn files(&self) -> Option<Layout> {
        self.allow_read.then_some(self.layout)
    }

    /// Who wins the position that `source` ends in, its value and the winning moves.
    pub fn solve(&self, source: &str) -> Result<Answer, Error> {
        self.batch().solve(source)
    }

    /// The values or outcomes of the position, or the values of an integer expression, as its free
    /// variables vary.
    pub fn table(&self, source: &str, query: &TableQuery) -> Result<Table, Error> {
        Session::new(self, source, Purpose::Evaluate)?
            .run(|session| table::tabulate(session, Family::Typed(&session.program), query))
    }

    /// The pattern behind the values of the position as its free variables vary.
    pub fn pattern(&self, source: &str, query: &PatternQuery) -> Result<Survey, Error> {
        Session::new(self, source, Purpose::Survey)?.run(|session| {
            let survey = pattern::survey(
                session,
                Family::Typed(&session.program),
                session.program.text(),
                query,
            )?;
            Ok(survey.with_read(session.program.accounts()))
        })
    }
}

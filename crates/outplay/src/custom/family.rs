//! Positions of a user's own game with free variables.

use std::fmt;
use std::sync::Arc;

use super::rules::{self, Rules};
use super::{Game, Halt, Position};

type Make<'a, G> = Box<dyn Fn(&[u64]) -> Result<Position<G>, Halt> + 'a>;

/// Positions of your own [`Game`] as integer variables vary, for
/// [`Solver::table_of`](crate::Solver::table_of) and [`pattern_of`](crate::Solver::pattern_of).
///
/// ```
/// use outplay::{Cells, Family, Game, Halt, Options, PatternQuery, Player, Position, Solver, TableQuery};
///
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Heap(u64);
///
/// impl Game for Heap {
///     fn is_partizan(&self) -> bool {
///         false
///     }
///
///     fn options(&self, _: Player, options: &mut Options<Self>) -> Result<(), Halt> {
///         (1..=self.0.min(2)).try_for_each(|taken| options.add([Heap(self.0 - taken)]))
///     }
/// }
///
/// let heaps = Family::new("heap", ["n"], |at| Ok(Position::of(Heap(at[0]))));
/// let table = Solver::new().table_of(&heaps, &TableQuery::to([3]))?;
/// assert_eq!(table.cells, Cells::Grundy([0, 1, 2, 0].map(Some).into()));
/// let survey = Solver::new().pattern_of(&heaps, &PatternQuery::new())?;
/// assert_eq!(survey.pattern.unwrap().text, "g(n) = n % 3");
/// # Ok::<(), outplay::Error>(())
/// ```
pub struct Family<'a, G> {
    name: String,
    variables: Vec<String>,
    make: Make<'a, G>,
}

impl<'a, G: Game> Family<'a, G> {
    /// The positions that `make` gives for the values of these `variables`. Where it gives a
    /// [`Halt::error`], the cell is empty.
    pub fn new(
        name: impl Into<String>,
        variables: impl IntoIterator<Item = impl Into<String>>,
        make: impl Fn(&[u64]) -> Result<Position<G>, Halt> + 'a,
    ) -> Self {
        let variables = variables.into_iter().map(Into::into).collect();
        Self { name: name.into(), variables, make: Box::new(make) }
    }

    /// Runs `job` on it as the planner takes it, with its positions in `game`.
    pub(super) fn with_planned<T>(
        &self,
        game: &Arc<outplay_search::SolvedRuleset<Rules<G>>>,
        job: impl FnOnce(outplay_plan::Family<'_>) -> T,
    ) -> T {
        let position = |values: &[u64]| match (self.make)(values) {
            Ok(position) => rules::sum(game, &position),
            Err(Halt(interrupt)) => Err(outplay_search::finished(Err(interrupt))
                .err()
                .unwrap_or_else(crate::Error::cancelled)),
        };
        job(outplay_plan::Family::Coded(&self.variables, &position))
    }
}

/// As a call: `heap(n)`.
impl<G> fmt::Display for Family<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.name, self.variables.join(", "))
    }
}

impl<G> fmt::Debug for Family<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

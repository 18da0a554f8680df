//! Computing the cells of a table.

use outplay_heaps::{Rule, Sequence};
use outplay_search::{Convention, Error as Failure, PartizanSolver, Solver, Sum};

use super::{Axis, Cells, Table, TableQuery, coordinates};
use crate::partizan::MAX_PRINTED;
use crate::session::Session;
use crate::{Outcome, Value};

/// The most axes of a table.
const MAX_AXES: usize = 32;

/// The free variables of the position, of which there must be some.
pub(crate) fn variables<'a>(session: &'a Session<'_>) -> Result<Vec<&'a str>, Failure> {
    let names = Vec::from_iter(session.program.variables());
    match names.len() {
        0 => Err(Failure::input("the position has no free variable")
            .with_help("put a name in place of a number, as in kayles(n)")),
        1..=MAX_AXES => Ok(names),
        count => Err(Failure::input(format!(
            "the position has {count} free variables, and the limit is {MAX_AXES}"
        ))),
    }
}

fn axes(names: &[&str], query: &TableQuery) -> Result<Vec<Axis>, Failure> {
    let bound = |bounds: &[u64], flag: &str, axis: usize| match bounds {
        [all] => Ok(*all),
        _ if bounds.len() == names.len() => Ok(bounds[axis]),
        _ => Err(Failure::input(format!(
            "{flag} has {} bounds, and the free variables are: {}",
            bounds.len(),
            names.join(", ")
        ))
        .with_help("give one bound for all, or one for each")),
    };
    let axis = |(i, name): (usize, &&str)| {
        let (from, to) = (bound(&query.from, "--from", i)?, bound(&query.to, "--to", i)?);
        if from > to {
            return Err(Failure::input(format!("{name} would run from {from} down to {to}"))
                .with_help("make --to at least --from"));
        }
        Ok(Axis { name: (*name).into(), from, to })
    };
    names.iter().enumerate().map(axis).collect()
}

pub(crate) fn tabulate(session: &Session<'_>, query: &TableQuery) -> Result<Table, Failure> {
    let Session { settings, program, budget, .. } = session;
    let axes = axes(&variables(session)?, query)?;
    let size: f64 = axes.iter().map(|axis| (axis.to - axis.from) as f64 + 1.0).product();
    let of_outcomes = query.outcomes || query.losing || settings.convention != Convention::Normal;
    let cell_bytes = if of_outcomes { 1 } else { size_of::<Option<u64>>() };
    let _claim = budget.reserve("the table", (size * cell_bytes as f64) as u64)?;

    let mut filler = Filler { session, axes: &axes, proved: true, first_error: None };
    let rule = program.heap_rule(budget)?.filter(|_| settings.convention == Convention::Normal);
    let cells = match rule {
        Some(rule) => filler.by_sequence(rule, of_outcomes)?,
        None if of_outcomes => filler.outcomes()?,
        None => filler.values()?.map_or_else(|| filler.outcomes(), Ok)?,
    };
    let Filler { proved, first_error, .. } = filler;
    session.accept(proved)?;
    let first_error = first_error.map(|failure| session.public(failure));
    Ok(Table {
        position: program.text().into(),
        axes,
        cells,
        proved,
        first_error,
        lists_losing: query.losing,
    })
}

struct Filler<'a> {
    session: &'a Session<'a>,
    axes: &'a [Axis],
    proved: bool,
    first_error: Option<Failure>,
}

impl Filler<'_> {
    fn size(&self) -> usize {
        self.axes.iter().map(Axis::size).product()
    }

    fn position(&self, index: usize) -> Result<Sum, Failure> {
        let values = Vec::from_iter(coordinates(self.axes, index).map(i128::from));
        self.session.program.position(&values, &self.session.budget)
    }

    /// Every cell, as `judge` gives it with whether it is proved. A mistake empties only its cell.
    fn each<T>(
        &mut self,
        mut judge: impl FnMut(&Sum) -> Result<(T, bool), Failure>,
    ) -> Result<Vec<Option<T>>, Failure> {
        let size = self.size();
        // A game that fills tables of its own does best, or refuses soonest, on its largest position.
        if let Ok(last) = self.position(size - 1)
            && last.parts().any(|(_, part)| part.effort() > 0.0)
            && let Err(limit @ Failure::Limit(_)) = judge(&last)
        {
            return Err(limit);
        }
        let mut meter = self.session.budget.meter("cells", Some(size as u64));
        let mut cells = Vec::with_capacity(size);
        for index in 0..size {
            // A cell may be slow, and yet too quick for its own search to look at the limits.
            meter.tick(1).and_then(|()| self.session.budget.check())?;
            cells.push(match self.position(index).and_then(|sum| judge(&sum)) {
                Ok((cell, proved)) => {
                    self.proved &= proved;
                    Some(cell)
                }
                Err(mistake @ Failure::Input(_)) if !self.session.program.has_doubtful_header() => {
                    self.first_error.get_or_insert(mistake);
                    None
                }
                Err(failure) => return Err(failure),
            });
        }
        match self.first_error.take_if(|_| cells.iter().all(Option::is_none)) {
            Some(mistake) => Err(mistake),
            None => Ok(cells),
        }
    }

    /// The Grundy values, unless cycles leave some cell without one.
    fn values(&mut self) -> Result<Option<Cells>, Failure> {
        let budget = &self.session.budget;
        let mut partizan = false;
        let values = self.each(|sum| {
            partizan |= sum.is_partizan();
            if partizan {
                return Err(Failure::Cycle);
            }
            let worth = sum.worth(budget)?;
            Ok((worth.finite().ok_or(Failure::Cycle)?, worth.is_proved()))
        });
        match values {
            Err(Failure::Cycle) if partizan => self.canonical_forms(),
            Err(Failure::Cycle) => Ok(None),
            values => Ok(Some(Cells::Grundy(values?))),
        }
    }

    /// The partizan values, unless cycles leave some cell without one.
    fn canonical_forms(&mut self) -> Result<Option<Cells>, Failure> {
        let budget = &self.session.budget;
        let (mut solver, mut claim) =
            (PartizanSolver::new(Convention::Normal, budget), budget.claim("the table"));
        let values = self.each(|sum| {
            let found = solver.value(sum)?;
            claim.grow(found.value.bytes() as u64)?;
            if found.value.printed_len() > MAX_PRINTED {
                return Err(Failure::out_of_reach(
                    "a value is too long to write",
                    "ask for --outcomes",
                ));
            }
            Ok((Value(found.value), found.proved))
        });
        match values {
            Err(Failure::Cycle) => Ok(None),
            values => Ok(Some(Cells::Value(values?))),
        }
    }

    fn outcomes(&mut self) -> Result<Cells, Failure> {
        let mut solver = Solver::new(self.session.settings.convention, &self.session.budget);
        let mut partizan =
            PartizanSolver::new(self.session.settings.convention, &self.session.budget)
                .outcome_only(true);
        let judge = |sum: &Sum| {
            let (outcome, proved) = if sum.is_partizan() {
                partizan.solve(sum).map(|solution| (solution.outcome(), solution.proved))?
            } else {
                solver.outcome(sum)?
            };
            Ok((Outcome::of(outcome), proved))
        };
        self.each(judge).map(Cells::Outcome)
    }

    /// The cells of one take-and-break heap, straight from the kernel.
    fn by_sequence(&mut self, rule: Rule, of_outcomes: bool) -> Result<Cells, Failure> {
        let (Axis { from, to, .. }, budget) = (&self.axes[0], &self.session.budget);
        let mut sequence = Sequence::new(rule);
        // From the top down, so that the first heap asked for computes all the others.
        let values = (*from..=*to).rev().map(|heap| {
            let known = sequence.grundy(heap, budget)?;
            self.proved &= known.proved;
            Ok::<_, Failure>(known.value)
        });
        fn ascending<T>(
            cells: impl Iterator<Item = Result<T, Failure>>,
        ) -> Result<Vec<Option<T>>, Failure> {
            let mut all = Vec::with_capacity(cells.size_hint().0);
            for cell in cells {
                all.push(Some(cell?));
            }
            all.reverse();
            Ok(all)
        }
        let outcome = |value: u64| if value == 0 { Outcome::P } else { Outcome::N };
        if of_outcomes {
            ascending(values.map(|value| value.map(outcome))).map(Cells::Outcome)
        } else {
            ascending(values).map(Cells::Grundy)
        }
    }
}

//! From a query to the ranges that the planner fills, and from its cells to a table.

use outplay_base::Setting;
use outplay_plan::{Family, Filled};

use super::{Axis, Cells, Heat, Table, TableQuery};
use crate::session::Session;
use crate::{Error, Value};

/// The most axes of a table.
const MAX_AXES: usize = 32;

/// The free variables of the position, of which there must be some.
pub(crate) fn variables(family: Family<'_>) -> Result<Vec<String>, Error> {
    let names = family.names();
    match names.len() {
        0 => Err(Error::input("the position has no free variable")
            .with_help("put a name in place of a number, as in kayles(n)")),
        1..=MAX_AXES => Ok(names),
        count => Err(Error::input(format!(
            "the position has {count} free variables, and the limit is {MAX_AXES}"
        ))),
    }
}

/// The axes of these `names`, each `from` a bound `to` another. One bound may serve all.
pub(crate) fn axes(names: &[String], from: &[u64], to: &[u64]) -> Result<Vec<Axis>, Error> {
    let bound = |bounds: &[u64], setting: &'static [Setting], axis: usize| match bounds {
        [all] => Ok(*all),
        _ if bounds.len() == names.len() => Ok(bounds[axis]),
        _ => Err(Error::input(format!(
            "there are {} bounds, and the free variables are: {}",
            bounds.len(),
            names.join(", ")
        ))
        .advise("give {} one bound for all, or one for each", setting)),
    };
    let axis = |(i, name): (usize, &String)| {
        let (from, to) = (bound(from, &[Setting::From], i)?, bound(to, &[Setting::To], i)?);
        if from > to {
            return Err(Error::input(format!("{name} would run from {from} down to {to}"))
                .advise("make {} at least {}", &[Setting::To, Setting::From]));
        }
        Ok(Axis { name: name.clone(), from, to })
    };
    names.iter().enumerate().map(axis).collect()
}

/// The `heat` of each of `cells`.
fn heated(heat: Heat, cells: Cells) -> Result<Cells, Error> {
    let values = match cells {
        Cells::Value(values) => values,
        Cells::Grundy(values) => values.into_iter().map(|value| value.map(Value::nimber)).collect(),
        _ => {
            return Err(Error::input(
                "only values have a temperature and a mean, and this table has none",
            )
            .with_help(
                "ask about a position in normal play that always ends, and not for its outcomes",
            ));
        }
    };
    let of = match heat {
        Heat::Temperature => Value::temperature,
        Heat::Mean => Value::mean,
    };
    Ok(Cells::Heat(heat, values.iter().map(|value| value.as_ref().map(of)).collect()))
}

pub(crate) fn tabulate(
    session: &Session,
    family: Family<'_>,
    query: &TableQuery,
) -> Result<Table, Error> {
    let axes = axes(&variables(family)?, &query.from, &query.to)?;
    let ranges = Vec::from_iter(axes.iter().map(|axis| axis.from..=axis.to));
    let Filled { cells, proved, first_mistake } =
        session.planner().tabulate(family, &ranges, None, query.outcomes || query.losing)?;
    let cells = match cells {
        outplay_plan::Cells::Grundy(values) => Cells::Grundy(values),
        outplay_plan::Cells::Value(values) => {
            Cells::Value(values.into_iter().map(|value| value.map(Value)).collect())
        }
        outplay_plan::Cells::Outcome(outcomes) => Cells::Outcome(outcomes),
        outplay_plan::Cells::Number(numbers) => Cells::Number(numbers),
        outplay_plan::Cells::Score(scores) => Cells::Score(scores),
    };
    let cells = if let Some(heat) = query.heat { heated(heat, cells)? } else { cells };
    Ok(Table {
        position: session.program.text().into(),
        read: session.program.accounts(),
        axes,
        cells,
        proved,
        first_error: first_mistake.map(|mistake| session.located(mistake)),
        lists_losing: query.losing,
    })
}

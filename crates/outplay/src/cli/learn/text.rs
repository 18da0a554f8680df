//! A comparison as one table.

use std::io::{self, Write};

use outplay::{
    Comparison, Feedback, LearnerSettings, LearningRun, Schedule, StrategicGame, Update,
};

/// The most players, and the most actions of each, whose strategies are printed.
const SHOWN: usize = 10;

/// A heading, and a cell for each run.
type Column = (String, Vec<Option<String>>);

pub(super) fn write(
    out: &mut impl Write,
    game: &StrategicGame,
    comparison: &Comparison,
) -> io::Result<()> {
    let columns: Vec<Column> = settings(&comparison.runs).chain(gaps(comparison)).collect();
    let lines = columns.iter().filter(|(_, cells)| cells.iter().any(Option::is_some)).fold(
        vec![String::new(); comparison.runs.len() + 1],
        |lines, (heading, cells)| {
            let cells = cells.iter().map(|cell| cell.as_deref().unwrap_or("-"));
            let cells: Vec<&str> = [heading.as_str()].into_iter().chain(cells).collect();
            let width = cells.iter().map(|cell| cell.len()).max().unwrap_or(0);
            lines.iter().zip(cells).map(|(line, cell)| format!("{line}{cell:width$}  ")).collect()
        },
    );
    for line in lines {
        writeln!(out, "{}", line.trim_end())?;
    }
    if comparison.trials > 1 {
        writeln!(out, "\nEach gap is the mean of {} trials.", comparison.trials)?;
    }
    match &comparison.runs[..] {
        [run] if run.diverged_at.is_none() => strategies(out, game, run, comparison.trials),
        _ => Ok(()),
    }
}

/// A column for each setting that says something. One whose cells are all `None` is not printed.
fn settings(runs: &[LearningRun]) -> impl Iterator<Item = Column> {
    type Cell = fn(&LearnerSettings) -> Option<String>;
    let any = |test: fn(&LearnerSettings) -> bool| runs.iter().any(|run| test(&run.settings));
    let columns: [(&str, bool, Cell); 12] = [
        ("algorithm", true, |s| Some(s.algorithm.to_string())),
        ("update", any(|s| s.update != Update::Md), |s| Some(s.update.to_string())),
        ("regularizer", true, |s| s.algorithm.has_rate().then(|| s.regularizer.to_string())),
        ("divergence", true, |s| Some(s.divergence?.to_string())),
        ("order", true, |s| s.order.map(setting)),
        ("noise", any(|s| s.noise > 0.0), |s| Some(setting(s.noise))),
        ("feedback", any(|s| s.feedback != Feedback::Full), |s| Some(s.feedback.to_string())),
        ("moves", any(|s| s.alternate), |s| {
            Some(if s.alternate { "in turn" } else { "at once" }.into())
        }),
        ("strategy", any(|s| s.average), |s| {
            Some(if s.average { "average" } else { "last" }.into())
        }),
        ("rate", true, |s| {
            s.algorithm
                .has_rate()
                .then(|| changing(s.schedule != Schedule::Constant, setting(s.rate)))
        }),
        ("strength", true, |s| {
            Some(changing(s.schedule == Schedule::Adaptive, setting(s.strength?)))
        }),
        ("interval", true, |s| Some(changing(s.interval_grows, s.interval?.to_string()))),
    ];
    columns.into_iter().filter(|(_, shown, _)| *shown).map(|(heading, _, cell)| {
        (heading.to_owned(), runs.iter().map(|run| cell(&run.settings)).collect())
    })
}

fn changing(changes: bool, first: String) -> String {
    if changes { format!("from {first}") } else { first }
}

/// The gap at the last two powers of ten before the end, at the end, and in the worst trial.
fn gaps(comparison: &Comparison) -> Vec<Column> {
    let Comparison { runs, steps, .. } = comparison;
    let at = |run: &LearningRun, step| run.trace.iter().find(|point| point.step == step).copied();
    let powers = (steps - 1).checked_ilog10().map_or(0..0, |top| top.saturating_sub(1)..top + 1);
    let mut columns = Vec::new();
    for step in powers.map(|power| 10u64.pow(power)).chain([*steps]) {
        let heading = if columns.is_empty() { "gap at" } else { "at" };
        let cell =
            |run| at(run, step).map_or("diverged".into(), |point| format!("{:.1e}", point.gap));
        columns.push((
            format!("{heading} {}", count(step)),
            runs.iter().map(cell).map(Some).collect(),
        ));
    }
    let worst = |run| Some(format!("{:.1e}", at(run, *steps)?.range?[1]));
    columns.push(("worst".into(), runs.iter().map(worst).collect()));
    columns
}

fn strategies(
    out: &mut impl Write,
    game: &StrategicGame,
    run: &LearningRun,
    trials: u64,
) -> io::Result<()> {
    let lengths = run.strategies.iter().map(Vec::len).chain(game.infosets().iter().map(Vec::len));
    if run.strategies.len() > SHOWN || lengths.max() > Some(SHOWN) {
        return writeln!(out, "\nThe strategies are in the output of --json.");
    }
    let which = if run.settings.average { "Average" } else { "Last" };
    writeln!(out, "\n{which} strategies{}:", if trials > 1 { " of the first trial" } else { "" })?;
    let name = |player: usize| {
        let name = game.player_name(player).filter(|name| !name.is_empty());
        name.map_or_else(|| format!("player {}", player + 1), str::to_owned)
    };
    for (player, strategy) in run.strategies.iter().enumerate() {
        writeln!(out, "  {}: {}", name(player), mix(strategy, game.action_labels(player)))?;
    }
    for (player, lists) in run.behaviour.iter().flatten().enumerate() {
        for (strategy, infoset) in lists.iter().zip(&game.infosets()[player]) {
            writeln!(
                out,
                "  {} at {}: {}",
                name(player),
                infoset.label,
                mix(strategy, Some(&infoset.actions))
            )?;
        }
    }
    Ok(())
}

fn mix(strategy: &[f64], labels: Option<&[String]>) -> String {
    let entry = |(action, p): (usize, &f64)| match labels {
        Some(labels) => format!("{} = {p:.6}", labels[action]),
        None => format!("{p:.6}"),
    };
    Vec::from_iter(strategy.iter().enumerate().map(entry)).join(", ")
}

/// A setting to three digits.
fn setting(value: f64) -> String {
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// A count as it would be typed: `100`, `1e5`.
fn count(steps: u64) -> String {
    let (plain, short) = (steps.to_string(), format!("{steps:e}"));
    if short.len() < plain.len() { short } else { plain }
}

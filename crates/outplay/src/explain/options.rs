//! The options of a position with their values, outcomes or scores, and what follows from them.

use std::collections::BTreeSet;

use outplay_search::{
    EITHER, Fate, Move, Outcome, Part, Player, Solution, Sum, Values, Working, mex,
};

use super::{Explainer, NAME_WIDTH};
use crate::Error;
use crate::answer::{clipped, grundy, in_words};
use crate::partizan::shown;
use crate::play::moves::{self, Listed};

/// The most options that are solved. A position with more gets no table of them.
const SOLVED: Listed = Listed { per_part: 1000, in_all: 1000 };

/// Above this many options, the table of a mex has only the first of each value.
const FEW_OPTIONS: usize = 16;

/// A move, in a table's words, and the solution of the position that it leads to.
struct SolvedOption {
    label: String,
    gain: i64,
    solution: Solution,
}

impl Explainer<'_> {
    /// The steps that derive the `solution` of `sum` from its options.
    pub(super) fn options(
        &mut self,
        sum: &Sum,
        solution: &Solution,
    ) -> Result<Vec<Working>, Error> {
        let starters = if sum.is_partizan() { &Player::BOTH[..] } else { &[EITHER] };
        let mut working = Vec::new();
        for &player in starters {
            let Some(options) = self.solved_options(sum, player)? else { return Ok(Vec::new()) };
            let side = sum.is_partizan().then_some(player);
            let mover = name_of(side);
            let values: Option<Vec<u64>> =
                options.iter().map(|option| grundy(&option.solution)).collect();
            let has_mex =
                grundy(solution).is_some() && !sum.parts().any(|(_, part)| part.reaches_cycle());
            working.extend(match values.filter(|_| has_mex) {
                Some(values) => by_mex(&options, &values),
                None if options.is_empty() && sum.has_scores() => {
                    vec![Working::text(format!("{mover} has no move."))]
                }
                None if options.is_empty() => {
                    let fate = crate::partizan::verb(solution.starts[player]);
                    vec![Working::text(format!("{mover} has no move, and {fate}."))]
                }
                None if sum.has_scores() => by_scores(&options, player, &mover),
                None => by_outcomes(options, side, solution.starts[player]),
            });
        }
        if sum.parts().any(|(_, part)| part.reaches_cycle()) && solution.outcome() == Outcome::N {
            working.push(Working::text("Play can come back to a position, so a move can keep the win and never end the game. The winning moves that are listed also bring the end nearer."));
        }
        Ok(working)
    }

    /// One sentence that derives the Grundy value of a `part` of a sum from its options.
    pub(super) fn mex_of_part(&mut self, part: &Part) -> Result<Vec<Working>, Error> {
        let (budget, alone) = (&self.session.budget, Sum(vec![part.clone().into()]));
        let (found, is_all) = moves::first(&alone, EITHER, SOLVED, budget)?;
        let mut values = Vec::new();
        for found in found.iter().filter(|_| is_all) {
            values.extend(moves::after(&alone, found)?.worth(budget)?.finite());
        }
        let is_known = is_all && !part.reaches_cycle();
        Ok(Vec::from_iter(is_known.then(|| Working::text(mex_in_words(&values)))))
    }

    /// Each option of `player`, unless they are too many or one is not proved.
    fn solved_options(
        &mut self,
        sum: &Sum,
        player: Player,
    ) -> Result<Option<Vec<SolvedOption>>, Error> {
        let (found, is_all) = moves::first(sum, player, SOLVED, &self.session.budget)?;
        if !is_all {
            return Ok(None);
        }
        let solve = |found: &Move| {
            let after = moves::after(sum, found)?;
            let (words, to) = (in_words(sum, found), after.to_string());
            let is_short = !words.ends_with(&to) && words.len() + to.len() < NAME_WIDTH;
            let label = if words.ends_with(&to) && sum.lone_part().is_some() {
                to
            } else if is_short {
                format!("{words}: {to}")
            } else {
                words
            };
            let label = clipped(&label, NAME_WIDTH);
            Ok(self.solved(&after)?.map(|solution| SolvedOption {
                label,
                gain: found.gain,
                solution,
            }))
        };
        found.iter().map(solve).collect()
    }
}

/// What the player of a `side` is called. In an impartial game there are no sides.
fn name_of(side: Option<Player>) -> String {
    side.map_or("The player to move".into(), |player| format!("{player:?}"))
}

fn by_mex(options: &[SolvedOption], values: &[u64]) -> Vec<Working> {
    let mut rows = Vec::from_iter(options.iter().zip(values));
    let is_shortened = rows.len() > FEW_OPTIONS;
    if is_shortened {
        rows.sort_by_key(|&(_, value)| value);
        rows.dedup_by_key(|(_, value)| *value);
    }
    let title = if is_shortened {
        format!("one option of each value, of {} in all", options.len())
    } else {
        "option".into()
    };
    let winning = Vec::from_iter((0..rows.len()).filter(|&row| *rows[row].1 == 0));
    let rows = rows.iter().map(|(option, value)| [option.label.clone(), value.to_string()]);
    let value = mex(values);
    let table = Working::table([&title, "value"], rows, [["mex".into(), value.to_string()]])
        .marking(winning);
    let winner = match value {
        0 => "The value 0 means that the player to move loses.",
        _ => "The player to move wins, by moving to the value 0.",
    };
    let table = (!options.is_empty()).then_some(table);
    table.into_iter().chain([mex_in_words(values), winner.into()].map(Working::text)).collect()
}

fn mex_in_words(values: &[u64]) -> String {
    if values.is_empty() {
        return "There is no move, so the Grundy value is 0.".into();
    }
    let distinct = Vec::from_iter(BTreeSet::from_iter(values.iter().copied()));
    let runs = distinct.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
        [first, _, _, .., last] => format!("{first} to {last}"),
        _ => Vec::from_iter(run.iter().map(u64::to_string)).join(", "),
    });
    format!(
        "The options have the values {{{}}}. The Grundy value is their mex, the least number that is missing: {}.",
        clipped(&Vec::from_iter(runs).join(", "), 200),
        mex(values)
    )
}

fn by_scores(options: &[SolvedOption], player: Player, mover: &str) -> Vec<Working> {
    let reply = |option: &SolvedOption| match option.solution.values {
        Values::Scores(scores) => i128::from(scores[!player]),
        _ => 0,
    };
    let net = |option: &SolvedOption| i128::from(option.gain) - reply(option);
    let mut ranked = Vec::from_iter(options);
    ranked.sort_by_key(|option| -net(option));
    let rows = ranked.iter().map(|&option| {
        [
            option.label.clone(),
            option.gain.to_string(),
            reply(option).to_string(),
            net(option).to_string(),
        ]
    });
    vec![
        Working::table(["option", "gain", "opponent's score", "difference"], rows, []).marking([0]),
        Working::text(format!(
            "{mover} takes the largest difference, and scores {}.",
            net(ranked[0])
        )),
    ]
}

fn by_outcomes(mut options: Vec<SolvedOption>, side: Option<Player>, fate: Fate) -> Vec<Working> {
    let (player, mover) = (side.unwrap_or(EITHER), name_of(side));
    let result = |option: &SolvedOption| match option.solution.starts[!player] {
        Fate::Loss => (0, "wins"),
        Fate::Draw => (1, "draws"),
        Fate::Win => (2, "loses"),
    };
    options.sort_by_key(result);
    let value = |option: &SolvedOption| match &option.solution.values {
        Values::Partizan { sum: Some(value), .. } => Some(shown(value, 40)),
        _ => grundy(&option.solution).map(crate::answer::nimber),
    };
    let has_values = options.iter().all(|option| value(option).is_some());
    let rows = options.iter().map(|option| {
        let known = value(option).filter(|_| has_values);
        let known = known.unwrap_or_else(|| option.solution.outcome().to_string());
        [option.label.clone(), known, result(option).1.into()]
    });
    let winning =
        options.iter().take_while(|option| option.solution.starts[!player] == Fate::Loss).count();
    let conclusion = match fate {
        Fate::Win => "wins: some move leads to a position that the opponent loses",
        Fate::Draw => "draws: no move wins, but one leads to a draw",
        Fate::Loss => "loses: every move leads to a position that the opponent wins",
    };
    let title = if side.is_none() { "option".into() } else { format!("{mover}'s option") };
    vec![
        Working::table(
            [&title, if has_values { "value" } else { "outcome" }, "the move"],
            rows,
            [],
        )
        .marking(0..winning),
        Working::text(format!("{mover} {conclusion}.")),
    ]
}

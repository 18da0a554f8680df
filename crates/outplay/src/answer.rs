//! The answer about one position.

use std::fmt;

use outplay_base::{Budget, Cause, printable};
use outplay_input::counted;
use outplay_plan::{Planner, Tried};
use outplay_search::{Convention, EITHER, Part, Solution, Sum, Values};
use serde::Serialize;

use crate::explain;
use crate::partizan::{self, Partizan};
use crate::session::Session;
use crate::{Basis, Error, Outcome, Working};

/// The most bytes that the positions after all listed moves may take together.
const MAX_WRITTEN: usize = 256 << 20;

/// About what each part of a sum takes, with its value and the search for a move in it.
const PART_BYTES: u64 = 140;

/// The most characters of a position that text output shows.
const SHOWN: usize = 400;

/// Who makes a winning move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mover {
    /// Whoever starts an impartial game.
    First,
    /// Left, when she starts.
    Left,
    /// Right, when he starts.
    Right,
}

/// A winning move, or in play for points a best one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Who makes it.
    pub player: Mover,
    /// The whole position after it, which reads back under the same definitions. It is `None`
    /// only if it is too long to write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The points that it gives the mover, in play for points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gain: Option<i64>,
    /// The move in words.
    pub text: String,
    /// The rows of the board after it, if it is made on one, with the cells that changed in brackets.
    #[serde(skip)]
    pub board: Vec<String>,
}

/// Who wins a position, what it is worth, and how to win. It displays as the command prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// The position, as it was typed.
    pub position: String,
    /// For each file, a line that says what was read and what was skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<String>,
    /// Who wins.
    pub outcome: Outcome,
    /// Its value, unless only the outcome is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// Its Grundy value, unless only the outcome is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grundy: Option<u64>,
    /// Its genus, as in `4^146`. It is given with an explanation of misère play, if it is within reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub genus: Option<String>,
    /// In play for points, the starter's less the other's, if both have the same moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i64>,
    /// If it was [asked for](crate::Solver::length), the moves in all when the winner hurries and the
    /// loser stalls. A draw has none, and a partizan position has [one for each starter](Partizan).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// Who wins as the starter, and how hot it is, if the players have different moves.
    #[serde(flatten)]
    pub partizan: Option<Partizan>,
    /// False if the answer rests on a conjecture, which it does only if that was allowed.
    pub proved: bool,
    /// The `basis` in words.
    pub method: String,
    /// How the answer is known.
    #[serde(skip)]
    pub basis: Basis,
    /// Whether `moves` may be incomplete.
    pub more_moves: bool,
    /// Winning moves, or in play for points the best ones.
    pub moves: Vec<Move>,
    /// The steps that show how the answer comes about, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub working: Vec<Working>,
    /// The same steps as lines of text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
    /// The methods that were tried, in order, if an explanation was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<Tried>,
}

pub(crate) fn solve(session: &Session, planner: &mut Planner) -> Result<Answer, Error> {
    let Session { program, budget, settings, .. } = session;
    match program.fixed_position(budget) {
        Err(reason)
            if reason.cause() == Cause::TooLarge
                && !settings.length
                && let Some(range) =
                    program.heap_range(budget).filter(|range| !range.sizes.is_empty()) =>
        {
            describe(session, &Sum::default(), &planner.solve_range(&range, reason)?)
        }
        sum => about(session, planner, &sum?),
    }
}

pub(crate) fn about(session: &Session, planner: &mut Planner, sum: &Sum) -> Result<Answer, Error> {
    let settings = &session.settings;
    let _claim = session.budget.reserve("the sum", PART_BYTES * sum.parts().count() as u64)?;
    planner.outcome_only(settings.outcome_only);
    let solution = planner.solve(sum, if settings.outcome_only { 0 } else { settings.max_moves });
    let tried = if settings.explain { planner.tried().to_vec() } else { Vec::new() };
    let mut solution = solution.map_err(|error| match error.is_mistake() {
        true => error,
        false => error.with_notes(tried.iter().map(|tried| format!("tried: {tried}"))),
    })?;
    solution.basis.add(&session.program.conjectures());
    // An outcome search gives its winning moves unasked.
    solution.moves.truncate(settings.max_moves);
    let answer = Answer { tried, ..describe(session, sum, &solution)? };
    let lengths = if settings.length { planner.lengths(sum)?.0 } else { [None; 2] };
    let answer = if sum.is_partizan() {
        partizan::completed(answer, session, &solution, lengths)?
    } else {
        let has_genus = settings.explain && settings.convention == Convention::Misere;
        let genus = if has_genus { planner.genus(sum)? } else { None };
        Answer { genus: genus.map(|genus| genus.to_string()), length: lengths[0], ..answer }
    };
    if !settings.explain {
        return Ok(answer);
    }
    let working = explain::working(session, planner, sum, &solution);
    Ok(Answer { explanation: explain::lines(&working), working, ..answer })
}

/// What impartial and partizan answers have in common, and any Grundy value.
fn describe(session: &Session, sum: &Sum, solution: &Solution) -> Result<Answer, Error> {
    let grundy = grundy(solution).filter(|_| !session.settings.outcome_only);
    let moves = written(sum, &solution.moves, &session.budget)?;
    Ok(Answer {
        position: session.program.text().to_owned(),
        read: session.program.accounts(),
        outcome: solution.outcome(),
        value: grundy.map(nimber),
        grundy,
        genus: None,
        score: match solution.values {
            Values::Scores(scores) if !sum.is_partizan() => Some(scores[EITHER]),
            _ => None,
        },
        length: None,
        partizan: None,
        proved: solution.basis.is_proved(),
        method: solution.basis.to_string(),
        basis: solution.basis.clone(),
        more_moves: solution.more_moves || moves.len() < solution.moves.len(),
        moves,
        working: Vec::new(),
        explanation: Vec::new(),
        tried: Vec::new(),
    })
}

/// The Grundy value in a `solution`, if it has one.
pub(crate) fn grundy(solution: &Solution) -> Option<u64> {
    if let Values::Impartial { sum, .. } = solution.values { sum } else { None }
}

pub(crate) fn nimber(grundy: u64) -> String {
    match grundy {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{grundy}"),
    }
}

/// As many of the `moves` in `sum` as there is room to write.
fn written(sum: &Sum, moves: &[outplay_search::Move], budget: &Budget) -> Result<Vec<Move>, Error> {
    let after: usize =
        moves.iter().flat_map(|found| found.to.iter().flatten()).map(Part::heap_bytes).sum();
    let held = after + sum.parts().map(|(_, part)| part.heap_bytes()).sum::<usize>();
    let mut claim = budget.claim("the positions after the winning moves");
    let (mut written, mut bytes, mut longest) = (Vec::new(), 0, 0);
    for found in moves {
        if bytes >= MAX_WRITTEN {
            break;
        }
        // Writing a position copies its parts and its text.
        claim.resize((held + bytes + 3 * longest) as u64)?;
        budget.attempt(budget.utmost(), || budget.check())?.into_result()?;
        let after = found.to.as_ref().map(|to| sum.after(found.place, to));
        let to = after.filter(|after| !after.parts().any(|(_, part)| part.traits().unwritable));
        let to = to.map(|after| after.to_string());
        longest = longest.max(to.as_ref().map_or(0, String::len));
        bytes += to.as_ref().map_or(0, String::len);
        let part = &sum.0[found.place.term].parts()[found.place.part];
        let board = partizan::board_after(part, found.to.as_deref().unwrap_or_default());
        let player = match found.player {
            None => Mover::First,
            Some(outplay_search::Player::Left) => Mover::Left,
            Some(outplay_search::Player::Right) => Mover::Right,
        };
        let gain = sum.has_scores().then_some(found.gain);
        written.push(Move { player, to, gain, text: in_words(sum, found), board });
    }
    Ok(written)
}

/// The text of a move, which in a sum of several games says where it is made.
pub(crate) fn in_words(sum: &Sum, found: &outplay_search::Move) -> String {
    let name = sum.0[found.place.term].parts()[found.place.part].name();
    match sum.0.len() {
        1 => found.text.clone(),
        _ => format!("in game {} ({name}), {}", found.place.term + 1, found.text),
    }
}

/// `text` as one printable line, cut short if it is longer than `most` characters.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into(),
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "position  {}", clipped(&self.position, SHOWN))?;
        let doubt = if self.basis.is_proved() { "" } else { " (a conjecture, not proved)" };
        writeln!(f, "outcome   {}: {}{doubt}", self.outcome, self.outcome.in_words())?;
        match (&self.value, self.grundy) {
            _ if self.partizan.is_some() => {
                self.partizan.iter().try_for_each(|more| more.write(f))?
            }
            (Some(value), Some(grundy)) => {
                writeln!(f, "value     {value} (Grundy value {grundy})")?
            }
            (Some(value), None) => writeln!(f, "value     {value}")?,
            _ => {}
        }
        self.genus.iter().try_for_each(|genus| writeln!(f, "genus     {genus}"))?;
        self.score.iter().try_for_each(|score| {
            writeln!(f, "score     {score} (the first player's points less the second's)")
        })?;
        self.length
            .iter()
            .try_for_each(|length| writeln!(f, "length    {}", counted(length, "move")))?;
        write!(f, "method    {}", self.basis)?;
        self.read.iter().try_for_each(|account| write!(f, "\nread      {account}"))?;
        for (i, tried) in self.tried.iter().enumerate() {
            write!(f, "\n{:10}{tried}", if i == 0 { "tried" } else { "" })?;
        }
        for (i, found) in self.moves.iter().enumerate() {
            let is_first = i == 0 || self.moves[i - 1].player != found.player;
            let mover = match found.player {
                Mover::First => "",
                Mover::Left => "Left: ",
                Mover::Right => "Right: ",
            };
            write!(
                f,
                "\n{:10}{mover}{}",
                match found.gain {
                    _ if i > 0 => "",
                    Some(_) => "best",
                    None => "to win",
                },
                printable(&found.text)
            )?;
            // A text that ends in the position needs no second copy of it.
            if let Some(to) =
                found.to.as_ref().filter(|to| !found.text.ends_with(&format!(" to {to}")))
            {
                write!(f, ": {}", clipped(to, SHOWN))?;
            }
            found.gain.iter().try_for_each(|gain| write!(f, " (gain {gain})"))?;
            found
                .board
                .iter()
                .filter(|_| is_first)
                .try_for_each(|row| write!(f, "\n{:11}{row}", ""))?;
        }
        if self.more_moves && !self.moves.is_empty() {
            write!(f, "\n          (there may be more)")?;
        }
        if !self.explanation.is_empty() {
            writeln!(f)?;
            self.explanation.iter().try_for_each(|line| write!(f, "\n{}", printable(line)))?;
        }
        Ok(())
    }
}

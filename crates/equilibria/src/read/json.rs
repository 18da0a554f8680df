//! Polymatrix games and strategy profiles in JSON.

use outplay_input::{Mark, Reader};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::cells::{self, Commas};
use super::lists;
use crate::Error;
use crate::game::{Edge, Game, Numbers, Payoffs, Polymatrix};

const SHAPE: &str =
    r#"a polymatrix game is {"edges": [{"players": [0, 1], "matrix": [[1, -1], [-1, 1]]}]}"#;

// Matrices stay text, so that their numbers are read exactly and their faults have a place.
#[derive(Deserialize)]
struct GameText<'a> {
    #[serde(borrow)]
    edges: Vec<EdgeText<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EdgeText<'a> {
    players: [usize; 2],
    #[serde(borrow)]
    matrix: &'a RawValue,
}

#[derive(Deserialize)]
struct ProfileText<'a> {
    #[serde(borrow)]
    strategies: &'a RawValue,
}

/// The zero-sum polymatrix game that `text` describes.
pub(super) fn game<'a>(reader: &Reader<'a>, text: &'a str) -> Result<Game, Error> {
    // Python writes these words, which are no JSON. Numbers of their length hide them from the
    // parser, so that the matrix's reader can name their row and column.
    let masked = text.replace("NaN", "0.0").replace("Infinity", "0.000000");
    let GameText { edges } =
        parse(&masked, reader.span(text).start).map_err(|error| error.with_help(SHAPE))?;
    let edges = edges.into_iter().zip(1..).map(|(EdgeText { players, matrix }, number)| {
        let start = matrix.get().as_ptr().addr() - masked.as_ptr().addr();
        let rows = lists::rows(reader, &text[start..][..matrix.get().len()]);
        match rows
            .and_then(|rows| cells::game(reader, &rows, Commas::Never))
            .map(|game| game.payoffs)
        {
            Ok(Payoffs::ZeroSum(matrix)) => Ok(Edge { players, matrix }),
            Ok(_) => Err(Error::input(format!("edge {number} has two payoffs in a cell"))),
            Err(error) => Err(error.reworded(|message| format!("edge {number}: {message}"))),
        }
    });
    Ok(Game::new(Payoffs::Polymatrix(Polymatrix::new(edges.collect::<Result<_, _>>()?)?)))
}

/// A list of numbers for each player: `[[0.5, 0.5], ["1/3", "2/3"]]`, or an object whose
/// `strategies` are that.
pub fn profile(reader: &Reader<'_>) -> Result<Vec<Numbers>, Error> {
    let text = reader.text;
    let in_object = text.trim_start().starts_with('{');
    let lists = if in_object { parse::<ProfileText<'_>>(text, 0)?.strategies.get() } else { text };
    let help = "a profile has one list for each player: [[0.5, 0.5], [\"1/3\", \"2/3\"]]";
    let strategy = |row: &Vec<&str>| {
        let mut list = Numbers::default();
        for cell in row {
            let bad = || Error::input("this is not a number").at(reader.span(cell)).with_help(help);
            list.push_typed(&cells::payoff(cell, Mark::Point).ok_or_else(bad)?);
        }
        Ok(list)
    };
    // In a tree each player has a list of lists, which are laid end to end.
    if let Ok(players) = serde_json::from_str::<Vec<Vec<Vec<&RawValue>>>>(lists) {
        let cells = |sets: &Vec<Vec<&RawValue>>| {
            strategy(&sets.iter().flatten().map(|cell| cell.get().trim_matches('"')).collect())
        };
        return players.iter().map(cells).collect();
    }
    lists::rows(reader, lists)
        .map_err(|error| error.with_help(help))?
        .iter()
        .map(strategy)
        .collect()
}

/// Reads `text`, which begins at the byte `start` of the whole.
fn parse<'a, T: Deserialize<'a>>(text: &'a str, start: usize) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let byte = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let at = start + (0..=byte).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let message = error.to_string();
        Error::input(message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what))
            .at(at..at)
    })
}

//! Polymatrix games and strategy profiles in JSON.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::cells::{self, Commas};
use super::number::{Mark, Number};
use super::{lists, span};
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
pub(super) fn game(text: &str) -> Result<Game, Error> {
    // Python writes these words, which are no JSON. Numbers of their length hide them from the
    // parser, so that the matrix's reader can name their row and column.
    let masked = text.replace("NaN", "0.0").replace("Infinity", "0.000000");
    let GameText { edges } = parse(&masked).map_err(|error| error.with_help(SHAPE))?;
    let edges = edges.into_iter().zip(1..).map(|(EdgeText { players, matrix }, number)| {
        let rows = lists::rows(text, &text[span(&masked, matrix.get())]);
        match rows.and_then(|rows| cells::game(text, &rows, Commas::Never)).map(|game| game.payoffs)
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
pub fn profile(text: &str) -> Result<Vec<Numbers>, Error> {
    let in_object = text.trim_start().starts_with('{');
    let lists = if in_object { parse::<ProfileText<'_>>(text)?.strategies.get() } else { text };
    let help = "a profile has one list for each player: [[0.5, 0.5], [\"1/3\", \"2/3\"]]";
    let strategy = |row: &Vec<&str>| {
        let mut list = Numbers::default();
        for cell in row {
            let bad = || Error::input("this is not a number").at(span(text, cell)).with_help(help);
            Number::parse(cell, Mark::Point).ok_or_else(bad)?.push_to(&mut list);
        }
        Ok(list)
    };
    lists::rows(text, lists).map_err(|error| error.with_help(help))?.iter().map(strategy).collect()
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let byte = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let at = (0..=byte).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let message = error.to_string();
        Error::input(message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what))
            .at(at..at)
    })
}

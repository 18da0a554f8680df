//! A game against the engine. The page holds the moves so far, so it loses none with its worker.

use outplay::{Error, LegalMove, Limits, Match, Picture, Player, Solver};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The most parts of a position that are drawn.
const DRAWN_PARTS: usize = 40;

/// The most characters of a position that is drawn.
const DRAWN_CHARACTERS: usize = 2000;

/// How a game begins.
#[derive(Deserialize, PartialEq)]
struct Start {
    source: String,
    misere: bool,
    conjecture: bool,
    right_starts: bool,
}

/// What the page asks about the position after `moves`.
#[derive(Deserialize)]
struct Request {
    start: Start,
    /// Each move's label, or the position that it leads to.
    moves: Vec<String>,
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    /// Its picture and its legal moves, which need no search.
    Position,
    /// Its winning moves.
    Winning,
    /// The engine's move.
    Advice,
}

/// Keeps the last game, so that its tables serve the next move.
#[wasm_bindgen]
#[derive(Default)]
pub struct Opponent {
    kept: Option<(Start, Match, Vec<String>)>,
}

#[wasm_bindgen]
impl Opponent {
    /// One that has no game yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The answer to a `request`, as `{"answer": ...}` or `{"problem": ...}`.
    pub fn ask(&mut self, request: &str) -> Result<String, String> {
        let request: Request = serde_json::from_str(request).map_err(|cause| cause.to_string())?;
        let answer = crate::on_large_stack(|| {
            self.after(request.start, request.moves).and_then(|game| match request.question {
                Question::Position => position(game),
                Question::Winning => winning(game),
                Question::Advice => advice(game),
            })
        });
        Ok(match answer {
            Ok(answer) => json!({ "answer": answer }),
            Err(error) => json!({ "problem": crate::problem(&error) }),
        }
        .to_string())
    }

    /// The game that begins at `start`, after these `moves`.
    fn after(&mut self, start: Start, moves: Vec<String>) -> Result<&mut Match, Error> {
        let kept =
            self.kept.take().filter(|(old, _, made)| *old == start && moves.starts_with(made));
        let (mut game, made) = match kept {
            Some((_, game, made)) => (game, made.len()),
            None => {
                let solver = Solver::new().misere(start.misere).proved_only(!start.conjecture);
                let starter = if start.right_starts { Player::Right } else { Player::Left };
                (solver.limits(crate::watched(Limits::new())).play(&start.source, starter)?, 0)
            }
        };
        for words in &moves[made..] {
            let listed = game.moves()?.0.into_iter().find(|found| found.label == *words);
            let chosen = listed.map_or_else(|| game.move_to(words), Ok)?;
            game.play(&chosen)?;
        }
        Ok(&mut self.kept.insert((start, game, moves)).1)
    }
}

/// `found`, with the words by which it can be made again: its label among the `listed` moves, or
/// else the position after it.
fn described(found: &LegalMove, listed: &[LegalMove]) -> Result<Value, Error> {
    let words = match listed.iter().find(|&other| other == found) {
        Some(same) => same.label.clone(),
        None => found.to()?,
    };
    Ok(as_json(found, &words, found.pictures()))
}

/// `found`, which these `words` make, and which leaves the pictures `after`.
fn as_json(found: &LegalMove, words: &str, after: Vec<Picture>) -> Value {
    json!({ "words": words, "label": found.label, "part": found.part(), "after": after })
}

fn position(game: &mut Match) -> Result<Value, Error> {
    let (moves, is_all) = game.moves()?;
    let text = game.position();
    let parts = Vec::from_iter(game.parts().take(DRAWN_PARTS + 1));
    let is_drawn = parts.len() <= DRAWN_PARTS && text.len() <= DRAWN_CHARACTERS;
    let moves = moves.iter().map(|found| {
        let after = if is_drawn { found.pictures() } else { Vec::new() };
        as_json(found, &found.label, after)
    });
    Ok(json!({
        "position": text,
        "parts": if is_drawn { parts } else { Vec::new() },
        "partizan": game.is_partizan(),
        "mover": game.mover(),
        "points": game.points(Player::Left).zip(game.points(Player::Right)).map(|(left, right)| {
            json!({ "left": left.to_string(), "right": right.to_string() })
        }),
        "result": game.result()?,
        "moves": Vec::from_iter(moves),
        "more_moves": !is_all,
    }))
}

fn winning(game: &mut Match) -> Result<Value, Error> {
    let listed = game.moves()?.0;
    let winning = game.winning_moves()?;
    // A move whose position is too long to write cannot be made.
    Ok(winning.iter().filter_map(|found| described(found, &listed).ok()).collect())
}

fn advice(game: &mut Match) -> Result<Value, Error> {
    let listed = game.moves()?.0;
    let advice = game.advice()?;
    Ok(json!({
        "best": described(&advice.best, &listed)?,
        "fate": advice.fate,
        "lead": advice.lead.map(|lead| lead.to_string()),
        "proved": advice.proved,
    }))
}

//! Running the command with its streams in memory.

use std::cell::RefCell;
use std::io::{self, BufRead, Cursor, Read, Write};

use outplay::cli::{Found, Host};
use outplay::{Language, Limits, StrategicGame};
use serde_json::{Map, Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The most rows or columns of a game whose payoffs the page shows as a grid.
const GRID_SIDE: usize = 20;

/// A stream that every handle to it shares.
struct Shared<'a, T>(&'a RefCell<T>);

impl Write for Shared<'_, Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for Shared<'_, Cursor<Vec<u8>>> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().read(bytes)
    }
}

#[derive(Default)]
struct Worker {
    stdin: RefCell<Cursor<Vec<u8>>>,
    stdin_name: String,
    stdout: RefCell<Vec<u8>>,
    stderr: RefCell<Vec<u8>>,
    /// What the page draws and the command does not print.
    extras: RefCell<Map<String, Value>>,
}

impl Host for Worker {
    /// It holds back no more than a byte, since a command may ask for the stream again.
    fn stdin(&self) -> Box<dyn BufRead + '_> {
        Box::new(io::BufReader::with_capacity(1, Shared(&self.stdin)))
    }

    fn stdout(&self) -> Box<dyn Write + '_> {
        Box::new(Shared(&self.stdout))
    }

    fn stderr(&self) -> Box<dyn Write + '_> {
        Box::new(Shared(&self.stderr))
    }

    fn watch(&self, limits: Limits) -> Limits {
        crate::watched(limits)
    }

    fn stdin_name(&self) -> &str {
        &self.stdin_name
    }

    fn draws_paths(&self) -> bool {
        true
    }

    fn observe(&self, found: Found<'_>) {
        let (key, value) = match found {
            Found::Game(game) => ("game", described(game)),
            Found::Survey(survey) => {
                let code = |language| survey.emit(language).ok();
                let [cpp, python, rust] =
                    [Language::Cpp, Language::Python, Language::Rust].map(code);
                ("code", json!({ "cpp": cpp, "python": python, "rust": rust }))
            }
            Found::Comparison(comparison) => (
                "learned",
                json!({ "paths": comparison.paths(), "warnings": comparison.warnings() }),
            ),
            Found::Error(error) => ("problem", crate::problem(error)),
        };
        self.extras.borrow_mut().insert(key.into(), value);
    }
}

/// The players of `game` with their actions, and its cells if it is a small matrix game.
fn described(game: &StrategicGame) -> Value {
    let actions = game.actions();
    let player = |(player, count): (usize, &usize)| json!({ "name": game.player_name(player), "actions": count, "labels": game.action_labels(player) });
    let cells: Option<Vec<Vec<_>>> = match actions[..] {
        [rows, columns] if rows.max(columns) <= GRID_SIDE => (0..rows)
            .map(|row| (0..columns).map(|column| game.cell(row, column)).collect())
            .collect(),
        _ => None,
    };
    json!({ "players": Vec::from_iter(actions.iter().enumerate().map(player)), "cells": cells, "read": game.read() })
}

/// Runs `outplay` with these `words`, and gives its status, its output and the extras.
#[wasm_bindgen]
pub fn command(words: Vec<String>, stdin: Vec<u8>, stdin_name: String) -> String {
    let worker = Worker { stdin: Cursor::new(stdin).into(), stdin_name, ..Worker::default() };
    let status = crate::on_large_stack(|| {
        outplay::cli::run_in(&worker, ["outplay".into()].into_iter().chain(words))
    });
    let text =
        |stream: RefCell<Vec<u8>>| Value::from(String::from_utf8_lossy(&stream.into_inner()));
    let mut fields = worker.extras.into_inner();
    fields.insert("status".into(), status.into());
    fields.insert("stdout".into(), text(worker.stdout));
    fields.insert("stderr".into(), text(worker.stderr));
    Value::Object(fields).to_string()
}

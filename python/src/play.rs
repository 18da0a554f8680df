//! A game against the engine.

use std::sync::{Mutex, PoisonError};

use outplay::{Error, LegalMove, Player};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::solver::Reading;
use crate::watch::{Allowance, Watch};
use crate::{custom, exception, fields};

/// A move's words, the position after it, and its gain.
type Made = (String, String, Option<i64>);

/// The library's match. Its players are true for Left and false for Right.
#[pyclass(frozen, module = "outplay._engine")]
pub(crate) struct Match {
    game: Mutex<outplay::Match>,
    watch: Watch,
}

impl Match {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut outplay::Match) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.watch.here(py, |_| work(&mut self.game.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

fn made(game: &mut outplay::Match, chosen: &LegalMove) -> Result<Made, Error> {
    game.play(chosen)?;
    Ok((chosen.text.clone(), game.position(), chosen.gain))
}

#[pymethods]
impl Match {
    #[new]
    fn new(
        position: &Bound<'_, PyAny>,
        left_starts: bool,
        reading: Reading,
        allowance: Allowance,
    ) -> PyResult<Self> {
        let (py, watch) = (position.py(), Watch::new(allowance));
        let solver = reading.solver().map_err(exception)?;
        let starter = if left_starts { Player::Left } else { Player::Right };
        let game = if let Ok(source) = position.cast::<PyString>() {
            let source = source.to_str()?;
            watch.here(py, |limits| solver.limits(limits).play(source, starter))?
        } else {
            let position = custom::position(position, &watch)?;
            watch.here(py, |limits| solver.limits(limits).play_position(&position, starter))?
        };
        Ok(Self { game: Mutex::new(game), watch })
    }

    fn position(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |game| Ok(game.position()))
    }

    fn drawing(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with(py, |game| Ok(game.drawing()))
    }

    fn mover(&self, py: Python<'_>) -> PyResult<bool> {
        self.with(py, |game| Ok(game.mover() == Player::Left))
    }

    fn winner(&self, py: Python<'_>) -> PyResult<Option<bool>> {
        self.with(py, |game| Ok(game.winner()?.map(|winner| winner == Player::Left)))
    }

    fn ending<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fields(py, &self.with(py, |game| Ok(game.ending()))?)
    }

    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        fields(py, &self.with(py, outplay::Match::result)?)
    }

    fn moves(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with(py, |game| Ok(game.moves()?.0.into_iter().map(|found| found.label).collect()))
    }

    fn points(&self, py: Python<'_>) -> PyResult<Option<(i128, i128)>> {
        self.with(py, |game| Ok(game.points(Player::Left).zip(game.points(Player::Right))))
    }

    /// The best move, its fate, the lead that it keeps, and whether that is proved.
    fn hint<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Made, Bound<'py, PyAny>, Option<i128>, bool)> {
        let (advice, to) = self.with(py, |game| {
            let advice = game.advice()?;
            advice.best.to().map(|to| (advice, to))
        })?;
        Ok((
            (advice.best.text, to, advice.best.gain),
            fields(py, &advice.fate)?,
            advice.lead,
            advice.proved,
        ))
    }

    /// Makes the move that has these words or leads to this position, or else the best.
    fn play(&self, py: Python<'_>, text: Option<&str>) -> PyResult<Made> {
        self.with(py, |game| {
            let chosen = match text {
                None => game.advice()?.best,
                Some(text) => {
                    let listed = game.moves()?.0.into_iter().find(|found| found.label == text);
                    listed.map_or_else(|| game.move_to(text), Ok)?
                }
            };
            made(game, &chosen)
        })
    }

    fn undo(&self, py: Python<'_>) -> PyResult<bool> {
        self.with(py, |game| Ok(game.undo()))
    }
}

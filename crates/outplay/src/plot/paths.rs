//! The paths of players with three actions, on a triangle for each learner.

use outplay_equilibria::learn::Paths;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::gaps::colour;
use super::{Drawn, FONT, Picture};
use crate::{Comparison, LearningRun};

/// The size of one run's panel, and the pixels in it at which each action is certain.
const PANEL: (u32, u32) = (460, 470);
const CORNERS: [(f64, f64); 3] = [(40.0, 420.0), (420.0, 420.0), (230.0, 91.0)];

/// The height of the legend under the panels.
const LEGEND: u32 = 50;

/// The most runs that are drawn, and the most players that the legend names.
const MOST: (usize, usize) = (36, 4);

pub(crate) struct Triangles<'a>(pub(crate) &'a Comparison);

impl Triangles<'_> {
    /// Rows and columns of panels.
    fn grid(&self) -> (usize, usize) {
        let panels = self.0.runs.len().min(MOST.0);
        let columns = if panels <= 3 { panels } else { (panels - 1).isqrt() + 1 };
        (panels.div_ceil(columns), columns)
    }

    /// The labels of the corners, if all the players drawn share them, or else numbers.
    fn corner_names(&self, paths: &Paths) -> Vec<String> {
        let labels = |(player, _): &(usize, _)| self.0.labels.get(*player)?.as_ref();
        let first = paths.players.first().and_then(labels);
        let shared = first.filter(|_| paths.players.iter().all(|player| labels(player) == first));
        shared.cloned().unwrap_or_else(|| (1..=3).map(|n| format!("action {n}")).collect())
    }

    fn panel<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        run: &LearningRun,
        paths: &Paths,
    ) -> Drawn<B> {
        let middle = PANEL.0.cast_signed() / 2;
        area.draw_text(&run.label, &centred(18), (middle, 22))?;
        let remark = match (run.diverged_at, paths.cut_at) {
            (_, Some(step)) => format!("the first {step} steps"),
            (Some(step), None) => format!("diverged at step {step}"),
            (None, None) => String::new(),
        };
        area.draw_text(&remark, &centred(14), (middle, 46))?;
        let corners = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|p| pixel(&p));
        let outline: Vec<_> = corners.iter().cycle().take(4).copied().collect();
        area.draw(&PathElement::new(outline, BLACK.mix(0.6)))?;
        for (((x, y), name), shift) in
            corners.iter().zip(self.corner_names(paths)).zip([18, 18, -14])
        {
            area.draw_text(&outplay_base::printable(&name), &centred(15), (*x, y + shift))?;
        }
        for (index, (_, path)) in paths.players.iter().enumerate() {
            let line: Vec<_> = path.iter().map(|strategy| pixel(strategy)).collect();
            area.draw(&Circle::new(line[0], 4, colour(index)))?;
            area.draw(&PathElement::new(line, colour(index).mix(0.8).stroke_width(2)))?;
        }
        for (index, (player, _)) in paths.players.iter().enumerate() {
            area.draw(&Circle::new(pixel(&run.strategies[*player]), 4, colour(index).filled()))?;
        }
        Ok(())
    }
}

impl Picture for Triangles<'_> {
    fn size(&self) -> (u32, u32) {
        let (rows, columns) = self.grid();
        (PANEL.0 * columns as u32, PANEL.1 * rows as u32 + LEGEND)
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let (width, height) = self.size();
        let (panels, legend) = area.split_vertically(height - LEGEND);
        let runs = self.0.runs.iter().zip(&self.0.paths);
        for (area, (run, paths)) in panels.split_evenly(self.grid()).iter().zip(runs) {
            self.panel(area, run, paths)?;
        }
        let players = &self.0.paths[0].players;
        let (middle, named) = (width.cast_signed() / 2, players.len().min(MOST.1));
        for (index, (player, _)) in players.iter().take(named).enumerate() {
            let x = middle + 100 * index as i32 - 50 * (named as i32 - 1);
            let style = TextStyle { color: colour(index).to_backend_color(), ..centred(15) };
            legend.draw_text(&format!("player {}", player + 1), &style, (x, 8))?;
        }
        legend.draw_text("ring: first strategy; dot: last", &centred(14), (middle, 30))
    }
}

fn centred(size: u32) -> TextStyle<'static> {
    TextStyle::from((FONT, size)).pos(Pos::new(HPos::Center, VPos::Center))
}

fn pixel(strategy: &[f64]) -> (i32, i32) {
    let weighed = strategy.iter().zip(CORNERS).map(|(p, (x, y))| (p * x, p * y));
    let (x, y) = weighed.fold((0.0, 0.0), |(x, y), (dx, dy)| (x + dx, y + dy));
    (x.round() as i32, y.round() as i32)
}

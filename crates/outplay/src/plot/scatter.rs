//! A table with one axis, as a dot for each cell.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::heat_map::{OUTCOMES, caption, tick};
use super::{Drawn, FONT, Picture};
use crate::table::{Cell, Table};

const SIZE: (u32, u32) = (1000, 560);

const INK: RGBColor = RGBColor(31, 90, 166);

/// Dots that are closer than this many pixels are drawn as one, which keeps an SVG small.
const GRAIN: u32 = 2;

pub(crate) struct Scatter<'a>(pub(crate) &'a Table);

impl Picture for Scatter<'_> {
    fn size(&self) -> (u32, u32) {
        SIZE
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let (table, axis) = (self.0, &self.0.axes[0]);
        let cells = || (0..table.size()).filter_map(|index| Some((index, table.cell(index)?)));
        let shown = Vec::from_iter(
            OUTCOMES
                .iter()
                .map(|(outcome, _)| *outcome)
                .filter(|&outcome| cells().any(|(_, cell)| cell == Cell::Outcome(outcome))),
        );
        let height = |cell: Cell| match cell {
            Cell::Grundy(value) => value as f64,
            _ => shown.iter().take_while(|&&other| other != cell.outcome()).count() as f64,
        };
        let top = cells().map(|(_, cell)| height(cell)).fold(1.0, f64::max);
        let padded = |last: f64| -(last * 0.02).max(0.3)..last + (last * 0.02).max(0.3);
        let label = |y: &f64| match shown.get(*y as usize) {
            Some(outcome) if y.fract() == 0.0 => outcome.to_string(),
            _ if shown.is_empty() => tick(0, *y),
            _ => String::new(),
        };
        let mut chart = ChartBuilder::on(area)
            .caption(caption(table), (FONT, 22))
            .margin(16)
            .margin_right(40)
            .x_label_area_size(48)
            .y_label_area_size(44 + 9 * tick(0, top).len() as u32)
            .build_cartesian_2d(padded(axis.size() as f64 - 1.0), padded(top))?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .label_style((FONT, 15))
            .x_labels((80 / axis.to.to_string().len().max(7)).max(3))
            .x_label_formatter(&|x| tick(axis.from, *x))
            .y_label_formatter(&label)
            .x_desc(&axis.name)
            .y_desc(table.of())
            .draw()?;

        let mut taken = vec![false; (SIZE.0 * SIZE.1) as usize];
        let points = cells().map(|(index, cell)| (index as f64, height(cell)));
        let distinct = Vec::from_iter(points.filter(|point| {
            let (x, y) = chart.backend_coord(point);
            !std::mem::replace(
                &mut taken[(y as u32 / GRAIN * SIZE.0 + x as u32 / GRAIN) as usize],
                true,
            )
        }));
        let radius = match table.size() {
            ..=300 => 3,
            301..=3000 => 2,
            _ => 1,
        };
        chart.draw_series(
            distinct.into_iter().map(|point| Circle::new(point, radius, INK.filled())),
        )?;
        Ok(())
    }
}

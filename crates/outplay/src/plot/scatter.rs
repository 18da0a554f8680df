//! A table with one axis, as a dot for each cell.

use outplay_base::Budget;
use plotters::coord::Shift;
use plotters::prelude::*;

use super::heat_map::{caption, extent, tick};
use super::{Drawn, FONT, Picture};
use crate::table::Table;
use crate::{Error, Outcome};

const SIZE: (u32, u32) = (1000, 560);

const INK: RGBColor = RGBColor(31, 90, 166);

/// Dots that are closer than this many pixels are drawn as one, which keeps an SVG small.
const GRAIN: u32 = 2;

pub(crate) struct Scatter<'a> {
    table: &'a Table,
    /// The outcomes that occur, from the lowest line of dots up.
    shown: Vec<Outcome>,
    /// The number at the height 0, and the greatest height.
    least: i128,
    top: f64,
    /// The index and height of each dot, with at most one in a square of the grain.
    dots: Vec<(f64, f64)>,
}

impl<'a> Scatter<'a> {
    pub(crate) fn new(table: &'a Table, budget: &Budget) -> Result<Self, Error> {
        let (numbers, shown) = extent(table, budget)?;
        let top = numbers.map_or(shown.len() as f64 - 1.0, |numbers| numbers.span as f64).max(1.0);
        let (size, mut dots) = (table.size(), Vec::new());
        let step = size.div_ceil((SIZE.0 / GRAIN) as usize);
        let scale = f64::from(SIZE.1 / GRAIN) / top;
        for first in (0..size).step_by(step) {
            let mut taken = [false; (SIZE.1 / GRAIN) as usize + 1];
            table.scan(first..size.min(first + step), budget, |index, cell| {
                let height = match cell.number().zip(numbers) {
                    Some((number, numbers)) => numbers.height(number),
                    _ => shown.iter().take_while(|&&other| other != cell.outcome()).count() as f64,
                };
                if !std::mem::replace(&mut taken[(height * scale) as usize], true) {
                    dots.push((index as f64, height));
                }
            })?;
        }
        Ok(Self { table, shown, least: numbers.map_or(0, |numbers| numbers.least), top, dots })
    }
}

impl Picture for Scatter<'_> {
    fn size(&self) -> (u32, u32) {
        SIZE
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let &Self { table, ref shown, least, top, .. } = self;
        let axis = &table.axes[0];
        let padded = |last: f64| -(last * 0.02).max(0.3)..last + (last * 0.02).max(0.3);
        let label = |y: &f64| match shown.get(*y as usize) {
            Some(outcome) if y.fract() == 0.0 => outcome.to_string(),
            _ if shown.is_empty() => tick(least, *y),
            _ => String::new(),
        };
        let mut chart = ChartBuilder::on(area)
            .caption(caption(table), (FONT, 22))
            .margin(16)
            .margin_right(40)
            .x_label_area_size(48)
            .y_label_area_size(44 + 9 * tick(least, top).len().max(tick(least, 0.0).len()) as u32)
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

        let radius = match table.size() {
            ..=300 => 3,
            301..=3000 => 2,
            _ => 1,
        };
        chart
            .draw_series(self.dots.iter().map(|&point| Circle::new(point, radius, INK.filled())))?;
        Ok(())
    }
}

//! A table with two axes, as a coloured square for each cell.

use std::ops::Range;

use outplay_base::Budget;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::colors::colormaps::ViridisRGB;

use super::{Drawn, FONT, Picture};
use crate::answer::clipped;
use crate::table::{Cell, Table};
use crate::{Error, Outcome};

/// The most squares along an axis. Beyond that each stands for a block of cells.
const MOST_SQUARES: usize = 360;

/// The outcomes with their colours. In a block of cells, the first that occurs is shown.
const OUTCOMES: [(Outcome, RGBColor); 5] = [
    (Outcome::P, RGBColor(20, 20, 30)),
    (Outcome::D, RGBColor(240, 170, 40)),
    (Outcome::L, RGBColor(31, 90, 166)),
    (Outcome::R, RGBColor(200, 60, 50)),
    (Outcome::N, RGBColor(226, 231, 238)),
];

/// Grundy value 0 stands out from the scale, since those are the positions to move to.
const LOST: RGBColor = RGBColor(255, 60, 60);

pub(super) fn caption(table: &Table) -> String {
    clipped(&table.position, 60)
}

/// The label `offset` past `first`, or none between whole numbers.
pub(super) fn tick(first: impl Into<i128>, offset: f64) -> String {
    let whole = offset >= 0.0 && offset.fract() == 0.0;
    if whole {
        first.into().saturating_add_unsigned(offset as u128).to_string()
    } else {
        String::new()
    }
}

/// The numbers that a picture shows. They start at 0, or lower if some are negative.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) least: i128,
    pub(super) span: u128,
}

impl Scale {
    /// How far `number` is above the least.
    pub(super) fn height(self, number: i128) -> f64 {
        number.abs_diff(self.least) as f64
    }
}

/// The scale of the numbers in `table`, and the outcomes that its cells hold, in their order here.
pub(super) fn extent(
    table: &Table,
    budget: &Budget,
) -> Result<(Option<Scale>, Vec<Outcome>), Error> {
    let (mut least, mut largest, mut occurs) = (0, None, [false; OUTCOMES.len()]);
    table.scan(0..table.size(), budget, |_, cell| match cell.number() {
        Some(number) => (least, largest) = (number.min(least), largest.max(Some(number))),
        None => occurs[rank(cell)] = true,
    })?;
    let scale = largest.map(|largest| Scale { least, span: largest.abs_diff(least) });
    let outcomes = OUTCOMES.iter().zip(occurs).filter(|&(_, occurs)| occurs);
    Ok((scale, outcomes.map(|((outcome, _), _)| *outcome).collect()))
}

pub(crate) struct HeatMap<'a> {
    table: &'a Table,
    scale: Option<Scale>,
    outcomes: Vec<Outcome>,
    /// The cells that each square covers across and up, and the one that it shows.
    squares: Vec<([Range<usize>; 2], Cell<'a>)>,
}

impl<'a> HeatMap<'a> {
    pub(crate) fn new(table: &'a Table, budget: &Budget) -> Result<Self, Error> {
        let [width, height] = [0, 1].map(|axis| table.axes[axis].size());
        let blocks = |size: usize| {
            let step = size.div_ceil(MOST_SQUARES);
            (0..size).step_by(step).map(move |first| first..size.min(first + step))
        };
        let mut squares = Vec::new();
        for (xs, ys) in blocks(width).flat_map(|xs| blocks(height).map(move |ys| (xs.clone(), ys)))
        {
            let mut shown: Option<Cell> = None;
            for x in xs.clone() {
                table.scan(x * height + ys.start..x * height + ys.end, budget, |_, cell| {
                    shown = shown.filter(|&shown| rank(shown) <= rank(cell)).or(Some(cell));
                })?;
            }
            squares.extend(shown.map(|cell| ([xs, ys], cell)));
        }
        let (scale, outcomes) = extent(table, budget)?;
        Ok(Self { table, scale, outcomes, squares })
    }

    /// The colour scale, or the outcomes that occur, beside the map.
    fn legend<B: DrawingBackend>(
        &self,
        area: &DrawingArea<B, Shift>,
        scale: Option<Scale>,
    ) -> Drawn<B> {
        let entries: Vec<(Cell, String)> = match scale {
            Some(Scale { least, span }) => {
                let (steps, parts) = (span.min(10), span.clamp(1, 10));
                let entry = |step: u128| {
                    let number = least
                        .saturating_add_unsigned(span / parts * step + span % parts * step / parts);
                    let is_lost = number == 0 && self.table.of() == "grundy";
                    (
                        if is_lost { Cell::Grundy(0) } else { Cell::Number(number) },
                        number.to_string(),
                    )
                };
                (0..=steps).rev().map(entry).collect()
            }
            None => self
                .outcomes
                .iter()
                .map(|&outcome| (Cell::Outcome(outcome), outcome.to_string()))
                .collect(),
        };
        area.draw(&Text::new(self.table.of(), (0, 52), (FONT, 15)))?;
        for ((cell, text), top) in entries.into_iter().zip((76..).step_by(26)) {
            area.draw(&Rectangle::new([(0, top), (22, top + 22)], colour(cell, scale).filled()))?;
            area.draw(&Text::new(text, (30, top + 4), (FONT, 15)))?;
        }
        Ok(())
    }
}

fn rank(cell: Cell) -> usize {
    match cell {
        Cell::Grundy(value) => usize::from(value != 0),
        Cell::Number(_) => 0,
        _ => OUTCOMES.iter().take_while(|(other, _)| *other != cell.outcome()).count(),
    }
}

fn colour(cell: Cell, scale: Option<Scale>) -> RGBColor {
    match cell.number().zip(scale) {
        _ if cell == Cell::Grundy(0) => LOST,
        Some((number, scale)) => {
            ViridisRGB::get_color(scale.height(number) / scale.span.max(1) as f64)
        }
        _ => OUTCOMES[rank(cell)].1,
    }
}

impl Picture for HeatMap<'_> {
    fn size(&self) -> (u32, u32) {
        (960, 840)
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let (table, scale) = (self.table, self.scale);
        let (across, up) = (&table.axes[0], &table.axes[1]);
        let (map, side) = area.split_horizontally(840);
        let mut chart = ChartBuilder::on(&map)
            .caption(caption(table), (FONT, 22))
            .margin(16)
            .x_label_area_size(48)
            .y_label_area_size(40 + 9 * up.to.to_string().len() as u32)
            .build_cartesian_2d(-0.5..across.size() as f64 - 0.5, -0.5..up.size() as f64 - 0.5)?;
        chart.draw_series(self.squares.iter().map(|([xs, ys], cell)| {
            let corners = [(xs.start, ys.start), (xs.end, ys.end)]
                .map(|(x, y)| (x as f64 - 0.5, y as f64 - 0.5));
            Rectangle::new(corners, colour(*cell, scale).filled())
        }))?;
        chart
            .configure_mesh()
            .disable_mesh()
            .label_style((FONT, 15))
            .x_labels((70 / across.to.to_string().len().max(6)).max(3))
            .x_label_formatter(&|x| tick(across.from, *x))
            .y_label_formatter(&|y| tick(up.from, *y))
            .x_desc(&across.name)
            .y_desc(&up.name)
            .draw()?;
        self.legend(&side, scale)
    }
}

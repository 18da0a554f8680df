//! The gap of each learner against its steps, on logarithmic axes.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Drawn, FONT, Picture};
use crate::{Comparison, LearningRun, TracePoint};

/// The size of the chart, and the height of a line of the legend beside it.
const CHART: (u32, u32) = (720, 520);
const LINE: u32 = 22;

/// The most runs that the legend names.
const NAMED: usize = 60;

/// Gaps this many powers of ten under the largest are rounding, and are drawn at the bottom.
const DEPTH: f64 = 17.0;

/// The colour of the `index`-th line of a picture: ten hues, and then the same ones paler.
pub(super) fn colour(index: usize) -> RGBColor {
    const HUES: [u32; 10] = [
        0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x222222, 0x7b3fbf, 0x8c564b,
        0x99991a,
    ];
    let [_, red, green, blue] = HUES[index % HUES.len()].to_be_bytes();
    let tint =
        |part: u8| if (index / HUES.len()).is_multiple_of(2) { part } else { 128 + part / 2 };
    RGBColor(tint(red), tint(green), tint(blue))
}

pub(crate) struct Gaps<'a>(pub(crate) &'a Comparison);

impl Gaps<'_> {
    fn legend(&self) -> impl Iterator<Item = String> {
        self.0.runs.iter().take(NAMED).map(|run| match run.diverged_at {
            Some(_) => format!("{} (diverged)", run.label),
            None => run.label.clone(),
        })
    }

    /// The powers of ten between which the gaps lie.
    fn powers(&self) -> (f64, f64) {
        let points = self.0.runs.iter().flat_map(|run| &run.trace);
        let gaps = points.flat_map(|point| point.range.unwrap_or([point.gap; 2]));
        let powers: Vec<f64> = gaps.map(f64::log10).collect();
        let top = powers.iter().copied().filter(|power| power.is_finite()).reduce(f64::max);
        let top = top.unwrap_or(0.0).ceil();
        (powers.into_iter().fold(top - 1.0, f64::min).floor().max(top - DEPTH), top)
    }
}

impl Picture for Gaps<'_> {
    fn size(&self) -> (u32, u32) {
        let longest = self.legend().map(|label| label.chars().count()).max().unwrap_or(0);
        (CHART.0 + 60 + 8 * longest as u32, CHART.1.max(LINE * (self.legend().count() as u32 + 3)))
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let (left, right) = area.split_horizontally(CHART.0);
        let (bottom, top) = self.powers();
        let last = (self.0.steps.max(10) as f64).log10();
        let mut chart = ChartBuilder::on(&left)
            .margin(20)
            .x_label_area_size(45)
            .y_label_area_size(70)
            .build_cartesian_2d(0.0..last, bottom..top)?;
        let gap = match self.0.trials {
            1 => "gap".into(),
            trials => format!("gap: mean and range of {trials} trials"),
        };
        // Asking for one label more than there are powers of ten puts none between them.
        chart
            .configure_mesh()
            .x_labels(last as usize + 1)
            .y_labels((top - bottom) as usize + 1)
            .x_label_formatter(&power_of_ten)
            .y_label_formatter(&power_of_ten)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style((FONT, 15))
            .x_desc("steps")
            .y_desc(gap)
            .draw()?;
        let at =
            |point: &TracePoint, gap: f64| ((point.step as f64).log10(), gap.log10().max(bottom));
        let edge = |run: &LearningRun, side: usize| -> Vec<_> {
            run.trace.iter().filter_map(|point| Some(at(point, point.range?[side]))).collect()
        };
        for (index, run) in self.0.runs.iter().enumerate().filter(|_| self.0.trials > 1) {
            let band: Vec<_> =
                edge(run, 0).into_iter().chain(edge(run, 1).into_iter().rev()).collect();
            chart.draw_series([Polygon::new(band, colour(index).mix(0.15))])?;
        }
        for (index, run) in self.0.runs.iter().enumerate() {
            let line: Vec<_> = run.trace.iter().map(|point| at(point, point.gap)).collect();
            let style = colour(index).stroke_width(2);
            chart.draw_series(line.last().map(|&end| Circle::new(end, 3, style.filled())))?;
            chart.draw_series([PathElement::new(line, style)])?;
        }
        let text = TextStyle::from((FONT, 15)).pos(Pos::new(HPos::Left, VPos::Center));
        for (index, label) in self.legend().enumerate() {
            let y = (LINE * index as u32 + 30).cast_signed();
            right.draw(&PathElement::new([(0, y), (24, y)], colour(index).stroke_width(3)))?;
            right.draw_text(&label, &text, (32, y))?;
        }
        Ok(())
    }
}

fn power_of_ten(power: &f64) -> String {
    match power.round() as i32 {
        _ if (power - power.round()).abs() > 1e-6 => String::new(),
        small @ -2..=3 => 10f64.powi(small).to_string(),
        large => format!("1e{large}"),
    }
}

//! The thermograph of a value, drawn the customary way: Left's side, the positive one, on the left.

use outplay_values::{Dyadic, Player, Value};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Drawn, FONT, Picture};

/// Values and numbers that print longer than this are not written out.
const LONGEST: usize = 44;

/// A label is left out if it would be nearer than this share of the chart to an earlier one.
const CROWDED: f64 = 0.05;

pub(crate) struct Thermograph {
    title: String,
    walls: outplay_values::Thermograph,
}

fn short(number: &Dyadic) -> String {
    Some(number.to_string())
        .filter(|text| text.len() <= 20)
        .unwrap_or_else(|| format!("{:.3e}", number.to_f64()))
}

/// Those of the places and labels in `marks` that keep clear of the earlier ones.
fn spaced(marks: impl Iterator<Item = (f64, String)>, range: f64) -> Vec<(f64, String)> {
    marks.fold(Vec::new(), |mut kept, (at, label)| {
        let is_clear =
            kept.iter().all(|(other, _): &(f64, _)| (at - other).abs() > CROWDED * range);
        kept.extend(is_clear.then_some((at, label)));
        kept
    })
}

impl Thermograph {
    pub(crate) fn new(value: &Value) -> Self {
        let is_short = value.printed_len() <= LONGEST as u64;
        let title = if is_short { format!("Thermograph of {value}") } else { "Thermograph".into() };
        Self { title, walls: value.thermograph() }
    }
}

impl Picture for Thermograph {
    fn size(&self) -> (u32, u32) {
        (720, 560)
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        let (mean, temperature) = (self.walls.mean(), self.walls.temperature());
        // Places are measured from the mean in units of the temperature, so that any size fits.
        let unit = if *temperature > Dyadic::ZERO { temperature } else { &Dyadic::ONE };
        let place = |(t, stop): &(Dyadic, Dyadic)| ((mean - stop).ratio(unit), t.ratio(unit));
        let (half_width, top) = (1.25, 1.4);
        let caption = format!("mean {}, temperature {}", short(mean), short(temperature));
        let area = area
            .margin(15, 0, 0, 0)
            .titled(&self.title, (FONT, 20))?
            .titled(&caption, (FONT, 15))?;
        let chart = ChartBuilder::on(&area)
            .margin(20)
            .margin_left(90)
            .margin_bottom(65)
            .build_cartesian_2d(-half_width..half_width, 0.0..top)?;
        let plane = chart.plotting_area();
        let label = |text: String, at, offset, anchor| {
            let style = TextStyle::from((FONT, 15)).pos(Pos::new(anchor, VPos::Center));
            plane.draw(&(EmptyElement::at(at) + Text::new(text, offset, style)))
        };
        let rule = |from, to, weight| plane.draw(&PathElement::new([from, to], BLACK.mix(weight)));

        let walls = Player::BOTH.map(|player| Vec::from_iter(self.walls.corners(player)));
        let meeting = (temperature.max(&Dyadic::ZERO).clone(), mean.clone());
        let corners =
            || [&walls[0][0], &walls[1][0], &meeting].into_iter().chain(walls.iter().flatten());
        for (x, text) in spaced(corners().map(|at| (place(at).0, short(&at.1))), 2.0 * half_width) {
            rule((x, 0.0), (x, top), 0.1)?;
            label(text, (x, 0.0), (0, 16), HPos::Center)?;
        }
        for (y, text) in spaced(corners().map(|at| (place(at).1, short(&at.0))), top) {
            rule((-half_width, y), (half_width, y), 0.1)?;
            label(text, (-half_width, y), (-8, 0), HPos::Right)?;
        }
        rule((-half_width, 0.0), (half_width, 0.0), 1.0)?;
        rule((-half_width, 0.0), (-half_width, top), 1.0)?;
        label("tax".into(), (-half_width, top), (-8, 0), HPos::Right)?;
        label("stops: Left's in blue, Right's in red".into(), (0.0, 0.0), (0, 44), HPos::Center)?;

        let foot = place(&meeting);
        for (wall, colour) in walls.iter().zip([RGBColor(0, 114, 178), RGBColor(204, 51, 17)]) {
            let line = Vec::from_iter(wall.iter().chain([&meeting]).map(place));
            plane.draw(&PathElement::new(line, colour.stroke_width(3)))?;
        }
        plane.draw(&PathElement::new([foot, (0.0, top)], BLACK.stroke_width(3)))?;
        plane.draw(&Circle::new(foot, 4, BLACK.filled()))
    }
}

//! An automaton, with its states on a circle.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Drawn, FONT, Picture};
use crate::Automaton;

/// The radius of a state, the room for each on the circle, and the room around that, in pixels.
const STATE: f64 = 22.0;
const SPACING: f64 = 130.0;
const MARGIN: f64 = 130.0;

/// How many pieces an arrow is drawn in.
const PIECES: u8 = 60;

pub(crate) struct StateDiagram<'a>(pub(crate) &'a Automaton);

type Place = [f64; 2];

fn towards([x, y]: Place, angle: f64, distance: f64) -> Place {
    [x + distance * angle.cos(), y + distance * angle.sin()]
}

fn pixel([x, y]: Place) -> (i32, i32) {
    (x.round() as i32, y.round() as i32)
}

impl StateDiagram<'_> {
    fn radius(&self) -> f64 {
        (SPACING * self.0.next.len() as f64 / TAU).clamp(160.0, 1200.0)
    }

    /// The direction of a `state` from the centre, and its place.
    fn place(&self, state: usize) -> (f64, Place) {
        let angle = PI + TAU * state as f64 / self.0.next.len() as f64;
        (angle, towards([self.radius() + MARGIN; 2], angle, self.radius()))
    }

    /// The line of an arrow, from rim to rim. It bends, to keep clear of the one that comes back.
    fn line(&self, from: usize, to: usize) -> Vec<Place> {
        let [(outward, start), (_, end)] = [from, to].map(|state| self.place(state));
        let (heading, length) = (
            (end[1] - start[1]).atan2(end[0] - start[0]),
            (end[1] - start[1]).hypot(end[0] - start[0]),
        );
        let point = |piece: u8| {
            let share = f64::from(piece) / f64::from(PIECES);
            if from == to {
                return towards(
                    towards(start, outward, 1.5 * STATE),
                    outward + PI + TAU * share,
                    STATE,
                );
            }
            towards(
                towards(start, heading, share * length),
                heading + PI / 2.0,
                0.4 * length * share * (1.0 - share),
            )
        };
        let is_outside = |point: &Place| {
            [start, end]
                .iter()
                .all(|centre| (point[0] - centre[0]).hypot(point[1] - centre[1]) >= STATE)
        };
        (0..=PIECES).map(point).filter(is_outside).collect()
    }
}

impl Picture for StateDiagram<'_> {
    fn size(&self) -> (u32, u32) {
        let side = 2 * (self.radius() + MARGIN) as u32;
        (side, side)
    }

    fn draw<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Drawn<B> {
        const ARROW: RGBColor = RGBColor(0, 114, 178);
        let write = |text: &str, at: Place, size: u32, colour: &RGBColor| {
            let style = TextStyle::from((FONT, size))
                .color(colour)
                .pos(Pos::new(HPos::Center, VPos::Center));
            area.draw_text(text, &style, pixel(at))
        };
        let middle = self.radius() + MARGIN;
        write(&format!("From state 0, read {}", self.0.input()), [middle, 20.0], 18, &BLACK)?;
        write("A state shows its number, and below that its value", [middle, 42.0], 14, &BLACK)?;
        let mut arrows = BTreeMap::<_, Vec<&str>>::new();
        for (from, row) in self.0.next.iter().enumerate() {
            for (to, letter) in
                row.iter().zip(&self.0.letters).filter_map(|(to, letter)| Some(((*to)?, letter)))
            {
                arrows.entry((from, to)).or_default().push(letter);
            }
        }
        for ((from, to), letters) in arrows {
            let line = self.line(from, to);
            let [.., before, tip] = line[..] else { continue };
            let back = (before[1] - tip[1]).atan2(before[0] - tip[0]);
            area.draw(&PathElement::new(Vec::from_iter(line.iter().copied().map(pixel)), ARROW))?;
            area.draw(&Polygon::new(
                [tip, towards(tip, back - 0.35, 12.0), towards(tip, back + 0.35, 12.0)].map(pixel),
                ARROW,
            ))?;
            let label = if from == to {
                towards(line[line.len() / 2], self.place(from).0, 16.0)
            } else {
                towards(line[line.len() / 4], back - PI / 2.0, 11.0)
            };
            write(&letters.join(", "), label, 15, &ARROW)?;
        }
        for (state, output) in self.0.outputs.iter().enumerate() {
            let [x, y] = self.place(state).1;
            let fill =
                if matches!(output.as_str(), "0" | "P") { RGBColor(255, 224, 178) } else { WHITE };
            area.draw(&Circle::new(pixel([x, y]), STATE as i32, fill.filled()))?;
            area.draw(&Circle::new(
                pixel([x, y]),
                STATE as i32,
                BLACK.stroke_width(if state == 0 { 3 } else { 1 }),
            ))?;
            write(&state.to_string(), [x, y - 9.0], 12, &RGBColor(90, 90, 90))?;
            write(output, [x, y + 7.0], 18, &BLACK)?;
        }
        Ok(())
    }
}

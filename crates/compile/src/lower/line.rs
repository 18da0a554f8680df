//! Options that lie on a straight line of a table.
//!
//! In a loop `… for k in a..b` whose arguments are linear in `k`, the turns that are no move are cut
//! off beforehand, and the two ends determine all the options. If each is one position, the
//! set of their values is kept for the next cell on that line. If each
//! is a sum of two that trade places from one end to the other, the second half repeats the first.

use outplay_bytecode::{Binary, Label, Operand, Test};
use outplay_notation::deeper;
use outplay_notation::ir::{Clause, Expr, Kind, Operator, Slot};

use super::Lowerer;
use super::cell::{Cell, Seen};
use super::known::NUMBER;
use super::loops::Purpose;
use super::planes::Shortcuts;
use crate::machine::Helper;
use crate::table::{Goal, Plane};

/// Fewer options than this are quicker to look at than to look up.
const SHORTEST: i64 = 32;

/// A range that is never longer than this is written as any other loop.
const FEW_TURNS: i128 = 8;

/// A loop whose options may lie on a line.
pub(super) struct Line<'a> {
    k: Slot,
    bounds: &'a [Expr; 2],
    is_inclusive: bool,
    /// For each position of an option, the number of its plane and its arguments.
    parts: Vec<(usize, &'a [Expr])>,
}

impl Line<'_> {
    /// Whether each option is one position.
    pub(super) fn is_single(&self) -> bool {
        self.parts.len() == 1
    }
}

/// The cells of one part of the options.
struct Track {
    plane: usize,
    first: Operand,
    last: Operand,
    step: i64,
}

/// Whether `expr` is plain arithmetic that is linear in `k`, and whether it has `k`.
fn has_variable(expr: &Expr, k: Slot) -> Option<bool> {
    deeper(|| match &expr.kind {
        Kind::Literal(_) | Kind::Constant(_) => Some(false),
        Kind::Local(slot) => Some(*slot == k),
        Kind::Negative(inner) => has_variable(inner, k),
        Kind::Binary(operator, both) => {
            let (a, b) = (has_variable(&both[0], k)?, has_variable(&both[1], k)?);
            match operator {
                Operator::Add | Operator::Subtract => Some(a || b),
                Operator::Multiply => (!(a && b)).then_some(a || b),
                _ => (!a && !b).then_some(false),
            }
        }
        _ => None,
    })
}

impl Lowerer<'_> {
    /// The loop `clause` over this `option` as a line, if it has that form.
    pub(super) fn line<'e>(
        &self,
        cell: &Cell<'_>,
        clause: &'e Clause,
        option: &'e Expr,
    ) -> Option<Line<'e>> {
        let Clause::For(k, Expr { kind: Kind::Range { bounds, inclusive }, .. }) = clause else {
            return None;
        };
        let terms = match &option.kind {
            Kind::Sum(terms) if terms.len() == 2 && cell.layout.goal == Goal::Grundy => terms,
            _ => std::slice::from_ref(option),
        };
        let part = |term: &'e Expr| {
            let Kind::Rule(rule, arguments) = &term.kind else { return None };
            let number = self.only_plane(cell, *rule)?;
            arguments
                .iter()
                .all(|argument| has_variable(argument, *k).is_some())
                .then_some((number, &arguments[..]))
        };
        let parts = terms.iter().map(part).collect::<Option<_>>()?;
        Some(Line { k: *k, bounds, is_inclusive: *inclusive, parts })
    }

    /// How much `expr` grows with `k`, if that is a constant. Code is written only for factors.
    fn slope(&mut self, expr: &Expr, k: Slot) -> Option<i64> {
        if !has_variable(expr, k)? {
            return Some(0);
        }
        deeper(|| match &expr.kind {
            Kind::Negative(inner) => self.slope(inner, k)?.checked_neg(),
            Kind::Binary(Operator::Add, both) => {
                self.slope(&both[0], k)?.checked_add(self.slope(&both[1], k)?)
            }
            Kind::Binary(Operator::Subtract, both) => {
                self.slope(&both[0], k)?.checked_sub(self.slope(&both[1], k)?)
            }
            Kind::Binary(_, both) => {
                let varying = usize::from(has_variable(&both[1], k)?);
                let factor = self.value(&both[1 - varying]);
                factor
                    .constant()
                    .filter(|_| self.is(factor, NUMBER))?
                    .checked_mul(self.slope(&both[varying], k)?)
            }
            _ => Some(1),
        })
        .filter(|slope| slope.unsigned_abs() < 1 << 24)
    }

    /// Notes the options on `line`, and says whether it did: its slopes may not be constant.
    pub(super) fn see_line(
        &mut self,
        cell: &Cell<'_>,
        line: &Line<'_>,
        seen: Seen,
        shortcuts: &mut Shortcuts,
    ) -> bool {
        let [mut first, mut end] = self.range(line.bounds, line.is_inclusive);
        if self.most_turns([first, end]) <= FEW_TURNS {
            return false;
        }
        // This is where a loop with no move goes.
        let done = self.no_move;
        self.jump_if(Test::AtLeast, first, end, done);
        let mut slopes_of = |arguments: &[Expr]| -> Option<Vec<i64>> {
            arguments.iter().map(|argument| self.slope(argument, line.k)).collect()
        };
        let slopes: Option<Vec<_>> =
            line.parts.iter().map(|(_, arguments)| slopes_of(arguments)).collect();
        let Some(slopes) = slopes else { return false };

        let origin = first;
        for (&(plane, arguments), slopes) in line.parts.iter().zip(&slopes) {
            let signed = &self.rules.definitions[cell.layout.planes[plane].name.rule].signed;
            for ((argument, &slope), _) in
                arguments.iter().zip(slopes).zip(signed).filter(|(_, is_signed)| !**is_signed)
            {
                self.frame.values[line.k] = origin;
                let word = self.opened(argument);
                if slope == 0 {
                    self.no_move_if_negative(word);
                    continue;
                }
                // The argument is not negative for so many turns after the first, or before it.
                let word = self.expect(word, NUMBER);
                let turns = self.compute(Operator::Divide, word, slope.abs());
                if slope < 0 {
                    let last = self.compute(Operator::Add, origin, turns);
                    let after = self.compute(Operator::Add, last, 1);
                    end = self.extreme(Binary::Min, end, after);
                } else {
                    let earliest = self.compute(Operator::Subtract, origin, turns);
                    first = self.extreme(Binary::Max, first, earliest);
                }
            }
        }
        self.jump_if(Test::AtLeast, first, end, done);
        let last = self.compute(Operator::Subtract, end, 1);
        let length = self.compute(Operator::Subtract, end, first);
        let mut track = |(&(plane, arguments), slopes): (&(usize, &[Expr]), &Vec<i64>)| {
            let of = &cell.layout.planes[plane];
            let [first, last] = [first, last].map(|k| self.cell_at(of, arguments, line.k, k));
            Track { plane, first, last, step: of.step(slopes) }
        };
        let tracks = Vec::from_iter(line.parts.iter().zip(&slopes).map(&mut track));
        let length = self.shortened(cell, &tracks, length, (seen, done), shortcuts);
        self.see_splits(cell, &tracks, length, (seen, done));
        self.scan(cell, &tracks, length, seen);
        true
    }

    /// The index of the cell at `arguments`, where the variable in slot `k` has this `value`.
    fn cell_at(&mut self, plane: &Plane, arguments: &[Expr], k: Slot, value: Operand) -> Operand {
        self.frame.values[k] = value;
        let words = Vec::from_iter(arguments.iter().map(|argument| self.opened(argument)));
        self.checked_index(plane, &words)
    }

    /// How many of the `length` options have to be looked at. If none, it goes to `done`.
    fn shortened(
        &mut self,
        cell: &Cell<'_>,
        tracks: &[Track],
        length: Operand,
        (seen, done): (Seen, Label),
        shortcuts: &mut Shortcuts,
    ) -> Operand {
        let (kept, scan) = (self.b.variable(length), self.b.label());
        match tracks {
            [one, other] if one.plane == other.plane => {
                self.b.branch(Test::Unequal, one.first, other.last, scan);
                self.b.branch(Test::Unequal, one.last, other.first, scan);
                let half = self.b.binary(Binary::ShiftRight, length, 1);
                self.b.update(kept, Binary::Subtract, half);
                shortcuts.scans = true;
            }
            [only] if cell.previous.is_some() && only.step != 0 => self.scoped(|this| {
                this.jump_if(Test::Less, length, SHORTEST, scan);
                // One operand has room for the number of the line and its length.
                let both = this.b.binary(Binary::Or, length, (shortcuts.lines as i64) << 32);
                shortcuts.lines += usize::from(this.b.is_reached());
                let least =
                    this.help(Helper::Recall, &[both, cell.index, only.first, only.step.into()]);
                this.b.branch(Test::Less, least, 0, scan);
                this.see_set(seen, least);
                this.b.jump(done);
            }),
            _ => shortcuts.scans = true,
        }
        self.b.place(scan);
        let most = self.bounds(length).1;
        self.within(kept.into(), 1, most)
    }

    /// Goes to `done` with the `length` options noted, if they split a row of a narrow table.
    fn see_splits(
        &mut self,
        cell: &Cell<'_>,
        tracks: &[Track],
        length: Operand,
        (seen, done): (Seen, Label),
    ) {
        let firsts = match tracks {
            _ if cell.previous.is_none() || !cell.layout.is_narrow() => return,
            [up, down] | [down, up] if (up.step, down.step) == (1, -1) => [up.first, down.first],
            _ => return,
        };
        let scan = self.b.label();
        self.scoped(|this| {
            this.jump_if(Test::Less, length, SHORTEST, scan);
            let values = this.help(Helper::Splits, &[firsts[0], firsts[1], length]);
            this.b.branch(Test::Less, values, 0, scan);
            this.see_set(seen, values);
            this.b.jump(done);
        });
        self.b.place(scan);
    }

    fn scan(&mut self, cell: &Cell<'_>, tracks: &[Track], length: Operand, seen: Seen) {
        let places = Vec::from_iter(tracks.iter().map(|track| self.b.variable(track.first)));
        self.turns([0.into(), length], Purpose::Options, &mut |this, _| {
            let mut value = Operand::from(0);
            for (track, &place) in tracks.iter().zip(&places) {
                let index = this.b.variable(place);
                let part = this.read(cell, track.plane, index.into());
                value =
                    if tracks.len() > 1 { this.compute(Operator::Xor, value, part) } else { part };
                this.b.update(place, Binary::Add, track.step);
            }
            this.see(cell, seen, value);
        });
    }
}

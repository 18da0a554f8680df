//! Sliding windows: a range of options whose values are counted as it moves, and not scanned afresh
//! for each cell.
//!
//! Along the last axis `x` of a table, a group `… for k in a..b` may use `x` only in its bounds, or
//! `x` and `k` only as `x - k`. The next cell then has the same options but for those at the two
//! ends, so a count of each value is kept and only the ends are looked at.

use outplay_bytecode::{Binary, Operand};
use outplay_notation::ir::{Clause, Expr, Group, Kind, Operator, Slot};

use super::Lowerer;
use super::cell::Cell;
use super::loops::Purpose;
use super::planes::Shortcuts;
use crate::heap::counter;
use crate::machine::Helper;
use crate::word::Signal;

/// Fewer options than this are quicker to look at again.
const SHORTEST: i128 = 16;

/// A group whose options slide along.
pub(super) struct Window<'a> {
    group: &'a Group,
    x: Slot,
    k: Slot,
    bounds: &'a [Expr; 2],
    is_inclusive: bool,
    /// Whether it runs over `x - k`, and not over `k`.
    by_difference: bool,
}

impl<'a> Window<'a> {
    /// The most windows of one sweep.
    pub(super) const MOST: usize = (counter::COMBS - counter::WINDOWS) / 2;

    /// `group` as a window, if it is one and `cell` is swept.
    pub(super) fn new(group: &'a Group, cell: &Cell<'_>) -> Option<Self> {
        let along = cell.swept_axis()?;
        let [Clause::For(k, Expr { kind: Kind::Range { bounds, inclusive }, .. }), ..] =
            &group.clauses[..]
        else {
            return None;
        };
        let count = |is_wanted: &dyn Fn(&Kind) -> bool| {
            let all = group.expressions().skip(1).flat_map(Expr::walk);
            all.filter(|expr| is_wanted(&expr.kind)).count()
        };
        let (x, k) = (along.argument, *k);
        let is = |kind: &Kind, slot: Slot| matches!(kind, Kind::Local(used) if *used == slot);
        let differences = count(&|kind| match kind {
            Kind::Binary(Operator::Subtract, both) => is(&both[0].kind, x) && is(&both[1].kind, k),
            _ => false,
        });
        let [xs, ks] = [x, k].map(|slot| count(&|kind| is(kind, slot)));
        (xs == 0 || (xs, ks) == (differences, differences)).then_some(Self {
            group,
            x,
            k,
            bounds,
            is_inclusive: *inclusive,
            by_difference: xs > 0,
        })
    }
}

impl Lowerer<'_> {
    /// Moves `window` to `cell`, and says whether it did: a short one is not worth it.
    pub(super) fn slide(
        &mut self,
        cell: &Cell<'_>,
        window: &Window<'_>,
        shortcuts: &mut Shortcuts,
    ) -> bool {
        // Bounds that are no move, or a mistake, are left to the interpreter.
        let (failed, x) = (self.exit(Signal::Failed), self.frame.values[window.x]);
        let outer = std::mem::replace(&mut self.no_move, failed);
        let [mut first, mut end] = self.range(window.bounds, window.is_inclusive);
        self.no_move = outer;
        if self.most_turns([first, end]) <= SHORTEST {
            return false;
        }
        if window.by_difference {
            let after = self.compute(Operator::Add, x, 1);
            [first, end] = [end, first].map(|bound| self.compute(Operator::Subtract, after, bound));
        }
        end = self.extreme(Binary::Max, first, end);
        let (least, most) = (self.bounds(first).0, self.bounds(end).1);
        let ends = counter::WINDOWS + 2 * shortcuts.windows;
        shortcuts.windows += 1;
        let [old_first, old_end] = [ends, ends + 1].map(|place| self.counter(place));
        // Each end may have moved either way, and one of its two stretches is then empty.
        let stretches: [(Operand, Operand, i64); 4] = [
            (old_first, self.b.binary(Binary::Min, first, old_end), -1),
            (self.b.binary(Binary::Max, end, old_first), old_end, -1),
            (first, self.b.binary(Binary::Min, old_first, end), 1),
            (self.b.binary(Binary::Max, old_end, first), end, 1),
        ];
        for (from, to, change) in stretches {
            let [from, to] = [from, to].map(|bound| Operand::from(self.b.variable(bound)));
            self.turns([from, to], Purpose::Options, &mut |this, place| {
                let place = this.within(place, least, most);
                match window.by_difference {
                    true => {
                        (this.frame.values[window.x], this.frame.values[window.k]) =
                            (place, 0.into())
                    }
                    false => this.frame.values[window.k] = place,
                }
                this.each(&window.group.clauses[1..], Purpose::Options, &mut |this| {
                    let swept = Cell { previous: Some(cell.layout.unknown().into()), ..*cell };
                    let value = this.option(&swept, &window.group.item, cell.next_player());
                    let value = this.extreme(Binary::Min, value, cell.layout.ceiling().into());
                    this.help(Helper::Slide, &[(cell.turn as i64).into(), value, change.into()]);
                });
            });
        }
        self.frame.values[window.x] = x;
        self.set_counter(ends, first);
        self.set_counter(ends + 1, end);
        true
    }
}

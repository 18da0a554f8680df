//! The code that computes one cell of a dense table from its options.

use outplay_bytecode::{Binary, Label, Operand, Region, Register, Test, Unary};
use outplay_notation::Value;
use outplay_notation::ir::{Expr, Group, Kind, Operator};
use outplay_search::{Convention, Fate, Player};

use super::Lowerer;
use super::loops::{Pace, Purpose};
use super::planes::Shortcuts;
use super::window::Window;
use crate::heap::counter;
use crate::machine::Helper;
use crate::table::{Axis, Goal, Layout, Plane, fate_code};
use crate::word::Signal;

/// The cell whose code is being written.
pub(super) struct Cell<'t> {
    pub(super) layout: &'t Layout,
    pub(super) plane: &'t Plane,
    pub(super) index: Operand,
    /// In a sweep, what the cell before holds. Each cell would otherwise wait for that to pass
    /// through memory.
    pub(super) previous: Option<Operand>,
    /// The place of its plane among those that are swept.
    pub(super) turn: usize,
}

/// What is done with the value of each option.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    /// Sets its bit.
    Bits(Register),
    /// Writes `now` at its place among the stamps from `first` on.
    Stamps { first: i64, now: Operand },
    /// A lost option goes to `won`, and the codes of the others are gathered as bits.
    Fates { won: Label, others: Register },
    /// Lists it as an edge.
    Edges,
}

impl Cell<'_> {
    /// Who is to move in its options.
    pub(super) fn next_player(&self) -> Option<Player> {
        self.plane.name.player.map(Player::opponent)
    }

    /// The axis along which the next cell has the next greater number, if it is in a sweep.
    pub(super) fn swept_axis(&self) -> Option<&Axis> {
        self.plane.axes.last().filter(|axis| axis.is_ascending && self.previous.is_some())
    }

    /// Whether `arguments`, in the rule's own frame, name the cell before this one.
    pub(super) fn is_previous(&self, arguments: &[Expr]) -> bool {
        let Some(along) = self.plane.axes.last() else { return false };
        let back = if along.is_ascending { Operator::Subtract } else { Operator::Add };
        let is = |expr: &Expr, slot: usize| matches!(expr.kind, Kind::Local(used) if used == slot);
        arguments.iter().enumerate().all(|(slot, argument)| match &argument.kind {
            Kind::Binary(operator, both) if slot == along.argument && *operator == back => {
                is(&both[0], slot) && matches!(both[1].kind, Kind::Literal(Value::Int(1)))
            }
            _ => slot != along.argument && is(argument, slot),
        })
    }

    fn reads_previous(&self, group: &Group) -> bool {
        group
            .item
            .walk()
            .any(|call| matches!(&call.kind, Kind::Rule(_, to) if self.is_previous(to)))
    }
}

impl Lowerer<'_> {
    /// What `cell` is to hold. Its stamps are those of this `number`, and it writes `now` in them.
    pub(super) fn cell(
        &mut self,
        cell: &Cell<'_>,
        (number, now): (usize, Operand),
        shortcuts: &mut Shortcuts,
    ) -> Operand {
        self.sees_all_options = !matches!(cell.layout.goal, Goal::Fate(_));
        if let Goal::Minimax(measure) = cell.layout.goal {
            shortcuts.scans = true;
            return self.minimax_cell(cell, measure);
        }
        let (mut groups, before) = (cell.plane.name.groups(self.rules), *shortcuts);
        groups.retain(|group| !self.keep_up(cell, group, shortcuts));
        let turn = Operand::from(cell.turn as i64);
        let first = number as i64 * cell.layout.stamps();
        let seen = match cell.layout.goal {
            Goal::End(_) | Goal::Minimax(_) => Seen::Edges,
            Goal::Fate(_) => Seen::Fates { won: self.b.label(), others: self.b.variable(0) },
            Goal::Grundy => {
                // What waits for the cell before comes last.
                groups.sort_by_key(|group| cell.reads_previous(group));
                match self.is_stamped(cell) {
                    true => Seen::Stamps { first, now },
                    false => Seen::Bits(self.b.variable(0)),
                }
            }
        };
        if shortcuts.windows > before.windows && cell.layout.is_narrow() {
            let values = self.help(Helper::Windows, &[turn]);
            self.see_set(seen, values);
        }
        for group in groups {
            self.see_group(cell, group, seen, shortcuts);
        }
        if shortcuts.combs > before.combs {
            let x = self.frame.values[cell.swept_axis().expect("a comb has one").argument];
            let values = self.help(Helper::Comb, &[turn, x, now]);
            self.see_set(seen, values);
        }
        let has_sets = shortcuts.sets() > before.sets();
        match (seen, cell.layout.goal) {
            (Seen::Bits(bits), _) => {
                let value = self.b.unary(Unary::TrailingOnes, bits.into());
                let is_small = cell.plane.name.most_options(self.rules).is_some();
                if is_small { value } else { self.fitting(cell, value) }
            }
            (Seen::Stamps { first, now }, _) => {
                let value = self.mex(cell, first, now, has_sets);
                self.fitting(cell, value)
            }
            (Seen::Fates { won, others }, Goal::Fate(play)) => self.fate(cell, play, won, others),
            _ => 0.into(),
        }
    }

    /// Whether the values of the options of `cell` may be too many for the bits of one word.
    pub(super) fn is_stamped(&self, cell: &Cell<'_>) -> bool {
        cell.layout.goal == Goal::Grundy
            && !cell.layout.is_narrow()
            && cell.plane.name.most_options(self.rules).is_none()
    }

    /// Brings the options of `group` from the cell before to `cell`, and says whether it could.
    fn keep_up(&mut self, cell: &Cell<'_>, group: &Group, shortcuts: &mut Shortcuts) -> bool {
        if let Some(window) = Window::new(group, cell) {
            return shortcuts.windows < Window::MOST && self.slide(cell, &window, shortcuts);
        }
        let is_line =
            |last| self.line(cell, last, &group.item).is_some_and(|line| line.is_single());
        !group.clauses.last().is_some_and(is_line)
            && shortcuts.combs < counter::END - counter::COMBS
            && self.comb(cell, group).is_some_and(|comb| self.extend_comb(cell, &comb, shortcuts))
    }

    fn see_group(&mut self, cell: &Cell<'_>, group: &Group, seen: Seen, shortcuts: &mut Shortcuts) {
        let (line, outer) = match group.clauses.split_last() {
            Some((last, outer)) if let Some(line) = self.line(cell, last, &group.item) => {
                (Some(line), outer)
            }
            _ => (None, &group.clauses[..]),
        };
        self.each(outer, Purpose::Options, &mut |this| {
            if line.as_ref().is_some_and(|line| this.see_line(cell, line, seen, shortcuts)) {
                return;
            }
            shortcuts.scans |= group.has_loop();
            this.each(&group.clauses[outer.len()..], Purpose::Options, &mut |this| {
                let value = this.option(cell, &group.item, cell.next_player());
                this.see(cell, seen, value);
            });
        });
    }

    /// Notes one option of this `value`.
    pub(super) fn see(&mut self, cell: &Cell<'_>, seen: Seen, value: Operand) {
        match seen {
            Seen::Bits(bits) => {
                let value = self.extreme(Binary::Min, value, 63.into());
                let bit = self.b.binary(Binary::ShiftLeft, 1, value);
                self.b.update(bits, Binary::Or, bit);
            }
            Seen::Stamps { first, now } => {
                let value = self.extreme(Binary::Min, value, cell.layout.ceiling().into());
                let place = self.b.binary(Binary::Add, value, first);
                self.b.store(Region::Stamps, place, now);
            }
            Seen::Fates { won, others } => {
                self.b.branch(Test::Equal, value, fate_code(Fate::Loss), won);
                if self.needs_fates(cell) {
                    self.b.update(others, Binary::Or, value);
                }
            }
            Seen::Edges => _ = self.push(counter::EDGES, &[value]),
        }
    }

    /// Notes options whose values are the bits of `set`. Stamps get theirs in another way.
    pub(super) fn see_set(&mut self, seen: Seen, set: Operand) {
        let (won, others) = match seen {
            Seen::Bits(bits) => return self.b.update(bits, Binary::Or, set),
            Seen::Fates { won, others } => (won, others),
            _ => return,
        };
        let lost = self.b.binary(Binary::And, set, 1);
        self.b.branch(Test::Unequal, lost, 0, won);
        let codes = self.b.binary(Binary::ShiftRight, set, 1);
        self.b.update(others, Binary::Or, codes);
    }

    /// Whether a cell with no lost option may be other than lost.
    fn needs_fates(&self, cell: &Cell<'_>) -> bool {
        cell.layout.goal != Goal::Fate(Convention::Normal)
            || self.rules.definitions[cell.plane.name.rule].facts.has_endings
    }

    fn fate(&mut self, cell: &Cell<'_>, play: Convention, won: Label, others: Register) -> Operand {
        self.merged(|this, merge| {
            if this.needs_fates(cell) {
                let moves = this.b.label();
                this.b.branch(Test::Unequal, others, 0, moves);
                this.arrive(merge, fate_code(play.stuck()));
                this.b.place(moves);
                let drawn = this.b.binary(Binary::And, others, fate_code(Fate::Draw));
                this.arrive(merge, drawn);
            }
            this.arrive(merge, fate_code(Fate::Loss));
            this.b.place(won);
            this.arrive(merge, fate_code(Fate::Win));
        })
    }

    fn mex(&mut self, cell: &Cell<'_>, first: i64, now: Operand, has_sets: bool) -> Operand {
        if has_sets {
            self.help(Helper::Mex, &[(cell.turn as i64).into(), now])
        } else {
            let place = self.b.variable(first - 1);
            self.repeat(Pace::Short, |this| {
                this.b.update(place, Binary::Add, 1);
                (Test::Equal, this.b.load(Region::Stamps, place), now)
            });
            self.b.binary(Binary::Subtract, place, first)
        }
    }

    /// `value`, after giving up if the cells are too small for it.
    pub(super) fn fitting(&mut self, cell: &Cell<'_>, value: Operand) -> Operand {
        let too_large = self.exit(Signal::TooLarge);
        self.b.branch(Test::NotBelow, value, cell.layout.limit(), too_large);
        value
    }
}

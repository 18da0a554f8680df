//! Options at fixed distances.
//!
//! Along the last axis `x` of a table, a group such as `f(x - k*k) for k in 1..isqrt(x)` has the
//! same distances in every cell, and only gains more of them. Each turn of its loop is run once for
//! a whole row, and gives one tooth of a [comb](crate::table) that moves along the row.

use outplay_bytecode::{Binary, Operand, Test};
use outplay_notation::ir::{Clause, Expr, Function, Group, Kind, Operator, Slot};
use outplay_notation::{Value, deeper};

use super::Lowerer;
use super::cell::Cell;
use super::known::NUMBER;
use super::loops::Purpose;
use super::planes::Shortcuts;
use crate::heap::counter;
use crate::machine::Helper;
use crate::table::{EARLIER_SHIFT, Goal, PARTNER_SHIFT, Plane, TERM_SHIFT};
use crate::word::Signal;

/// Fewer options than this are quicker to compute again.
const SHORTEST: i128 = 16;

/// A group whose options keep their distances.
pub(super) struct Comb<'a> {
    x: Slot,
    k: Slot,
    over: &'a Expr,
    clauses: &'a [Clause],
    /// The one or two positions of an option.
    parts: Vec<Part<'a>>,
    /// The other terms of an option, which need no table.
    terms: Vec<&'a Expr>,
}

struct Part<'a> {
    plane: &'a Plane,
    arguments: &'a [Expr],
}

/// Whether `expr` is `x` plus something that does not use `x`.
fn is_shift(expr: &Expr, x: Slot) -> bool {
    deeper(|| match &expr.kind {
        Kind::Local(slot) => *slot == x,
        Kind::Binary(Operator::Add, both) if !both[0].uses(x) => is_shift(&both[1], x),
        Kind::Binary(Operator::Add | Operator::Subtract, both) => {
            is_shift(&both[0], x) && !both[1].uses(x)
        }
        _ => false,
    })
}

/// Whether the form of `expr` shows that it does not fall as `x` grows.
fn never_falls(expr: &Expr, x: Slot) -> bool {
    let is_factor = |expr: &Expr| matches!(expr.kind, Kind::Literal(Value::Int(1..)));
    let all = |exprs: &[Expr]| exprs.iter().all(|expr| deeper(|| never_falls(expr, x)));
    match &expr.kind {
        _ if !expr.uses(x) => true,
        Kind::Local(_) => true,
        Kind::Binary(Operator::Add, both) => all(&both[..]),
        Kind::Binary(Operator::Subtract, both) => !both[1].uses(x) && all(&both[..]),
        Kind::Binary(Operator::Multiply, both) => both.iter().any(is_factor) && all(&both[..]),
        Kind::Binary(Operator::Divide, both) => is_factor(&both[1]) && all(&both[..]),
        Kind::Function(Function::Isqrt | Function::BitLength, one) => all(one),
        Kind::Function(Function::Min | Function::Max, several) => several.len() > 1 && all(several),
        _ => false,
    }
}

/// A `condition` that holds from some `x` on, as its greater side, its lesser side, and by how
/// much they must differ.
fn threshold(condition: &Expr, x: Slot) -> Option<(&Expr, &Expr, i64)> {
    let Kind::Binary(operator, both) = &condition.kind else { return None };
    let (greater, lesser, gap) = match operator {
        Operator::AtLeast => (&both[0], &both[1], 0),
        Operator::Greater => (&both[0], &both[1], 1),
        Operator::AtMost => (&both[1], &both[0], 0),
        Operator::Less => (&both[1], &both[0], 1),
        _ => return None,
    };
    (is_shift(greater, x) && !lesser.uses(x)).then_some((greater, lesser, gap))
}

impl Lowerer<'_> {
    /// `group` as a comb, if it is one and `cell` is swept.
    pub(super) fn comb<'e>(&self, cell: &Cell<'e>, group: &'e Group) -> Option<Comb<'e>> {
        let x = cell.swept_axis()?.argument;
        let (Clause::For(k, over), clauses) = group.clauses.split_first()? else { return None };
        let only_grows = match &over.kind {
            Kind::Range { bounds, .. } => !bounds[0].uses(x) && never_falls(&bounds[1], x),
            _ => !over.uses(x),
        };
        let suits = |clause: &Clause| match clause {
            Clause::For(..) => false,
            Clause::If(condition) => !condition.uses(x) || threshold(condition, x).is_some(),
            Clause::Let(_, value) => !value.uses(x),
        };
        (only_grows && clauses.iter().all(suits)).then_some(())?;

        let terms = match &group.item.kind {
            Kind::Sum(terms) if cell.layout.goal == Goal::Grundy => terms,
            _ => std::slice::from_ref(&group.item),
        };
        let (moving, terms): (Vec<_>, Vec<_>) = terms.iter().partition(|term| term.uses(x));
        let part = |term: &'e Expr| {
            let Kind::Rule(rule, arguments) = &term.kind else { return None };
            let number =
                self.only_plane(cell, *rule).filter(|own| cell.layout.swept.contains(own))?;
            let plane = &cell.layout.planes[number];
            let along = plane.axes.last().filter(|axis| axis.is_ascending)?.argument;
            let fits = |(slot, argument): (usize, &Expr)| {
                if slot == along { is_shift(argument, x) } else { !argument.uses(x) }
            };
            arguments.iter().enumerate().all(fits).then_some(Part { plane, arguments })
        };
        let parts: Vec<Part<'_>> = moving.into_iter().map(part).collect::<Option<_>>()?;
        let needs_table = |expr: &Expr| expr.callee().is_some();
        ((parts.len() == 1 || parts.len() == 2 && cell.layout.is_narrow())
            && !terms.iter().flat_map(|term| term.walk()).any(needs_table))
        .then_some(Comb { x, k: *k, over, clauses, parts, terms })
    }

    /// Gives `comb` the teeth that it gains at `cell`, and says whether it did: a short one is not
    /// worth it.
    pub(super) fn extend_comb(
        &mut self,
        cell: &Cell<'_>,
        comb: &Comb<'_>,
        shortcuts: &mut Shortcuts,
    ) -> bool {
        // Bounds that are no move, or a mistake, are left to the interpreter.
        let failed = self.exit(Signal::Failed);
        let outer = std::mem::replace(&mut self.no_move, failed);
        let (list, [first, end]) = match &comb.over.kind {
            Kind::Range { bounds, inclusive } => (None, self.range(bounds, *inclusive)),
            _ => {
                let list = self.sequence(comb.over);
                (Some(list), [0.into(), self.length(list)])
            }
        };
        self.no_move = outer;
        if self.most_turns([first, end]) <= SHORTEST {
            return false;
        }
        // The counter has the number of turns that have been run in this row.
        let turns = counter::COMBS + shortcuts.combs;
        shortcuts.combs += 1;
        shortcuts.scans |= comb.clauses.is_empty();
        let (x, run) = (self.frame.values[comb.x], self.counter(turns));
        let run = self.within(run, 0, 1i64 << 60);
        let next = self.compute(Operator::Add, first, run);
        self.frame.values[comb.x] = 0.into();
        self.turns([next, end], Purpose::Options, &mut |this, turn| {
            this.frame.values[comb.k] = list.map_or(turn, |list| {
                let start = this.start(list);
                let place = this.b.binary(Binary::Add, start, turn);
                this.item_at(list, place)
            });
            this.each(&[], Purpose::Options, &mut |this| this.add_tooth(cell, comb));
            let run = this.b.binary(Binary::Subtract, turn, first);
            let run = this.b.binary(Binary::Add, run, 1);
            this.set_counter(turns, run);
        });
        self.frame.values[comb.x] = x;
        true
    }

    /// Adds the option of one turn, in a frame where `x` is 0.
    fn add_tooth(&mut self, cell: &Cell<'_>, comb: &Comb<'_>) {
        let own = *cell.swept_axis().expect("a comb has one");
        let mut from = Operand::from(own.low);
        let mut begin_at = |this: &mut Self, least: Operand| {
            this.jump_if(Test::Greater, least, own.high(), this.no_move);
            from = this.extreme(Binary::Max, from, least);
        };
        for clause in comb.clauses {
            match clause {
                Clause::If(test) if let Some((greater, lesser, gap)) = threshold(test, comb.x) => {
                    let [greater, lesser] = [greater, lesser].map(|side| self.number(side));
                    let lack = self.compute(Operator::Subtract, lesser, greater);
                    let least = self.compute(Operator::Add, lack, gap);
                    begin_at(self, least);
                }
                Clause::If(condition) => self.jump_when(condition, false, self.no_move),
                Clause::Let(slot, value) | Clause::For(slot, value) => {
                    self.frame.values[*slot] = self.value(value);
                }
            }
        }
        let mut places = Vec::new();
        for &Part { plane, arguments } in &comb.parts {
            let along = *plane.axes.last().expect("a comb has one");
            let mut words = Vec::from_iter(arguments.iter().map(|word| self.opened(word)));
            let shift = std::mem::replace(&mut words[along.argument], along.low.into());
            let shift = self.expect(shift, NUMBER);
            let distance = self.compute(Operator::Subtract, 0, shift);
            for (slot, &is_signed) in
                self.rules.definitions[plane.name.rule].signed.iter().enumerate()
            {
                match is_signed {
                    true => {}
                    false if slot == along.argument => begin_at(self, distance),
                    false => self.no_move_if_negative(words[slot]),
                }
            }
            places.push((plane, words, distance));
        }
        let mut term = Operand::from(0);
        for expr in &comb.terms {
            let value = self.option(cell, expr, None);
            term = self.compute(Operator::Xor, term, value);
        }
        let term = self.extreme(Binary::Min, term, cell.layout.ceiling().into());
        let term = self.b.binary(Binary::ShiftLeft, term, TERM_SHIFT);
        let rows =
            Vec::from_iter(places.iter().map(|(plane, at, _)| self.checked_index(plane, at)));
        for ((row, (plane, _, distance)), rank) in rows.into_iter().zip(places).zip(0..) {
            let next_row =
                self.b.binary(Binary::Add, row, own.size + cell.plane.first - plane.first);
            let is_earlier = self.b.binary(Binary::Compare(Test::AtMost), next_row, cell.index);
            let is_earlier = self.b.binary(Binary::ShiftLeft, is_earlier, EARLIER_SHIFT);
            let all = self.b.binary(Binary::Or, term, is_earlier);
            let all = self.b.binary(Binary::Or, all, rank << PARTNER_SHIFT | cell.turn as i64);
            self.help(Helper::Tooth, &[all, row, distance, from]);
        }
    }
}

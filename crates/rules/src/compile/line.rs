//! Options that lie on a straight line of a table.
//!
//! In a group `… for k in a..b` whose arguments are linear in `k`, the two ends determine all the
//! options. If each is one position, the [set of their values](super::line_sets) is kept for the
//! next cell on that line. If each is a sum of two that trade places from one end to the other, the
//! second half of the options repeats the first.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::Emitted;
use super::emitter::Emitter;
use super::fill::{Cells, Cursor, Marks};
use super::row::Table;
use super::types::{Bounds, Word};
use crate::ir::{Clause, Expr, Group, Kind, Operator, Slot};

/// Fewer options than this are quicker to look at than to look up.
const SHORTEST: i64 = 32;

/// The least value on the line between two cells, or -1 if the caller has to go along it.
extern "C" fn recall(
    _: *const (),
    marks: &mut Marks,
    cells: &Cells,
    group: usize,
    now: i64,
    first: i64,
    last: i64,
    length: i64,
) -> i64 {
    marks.lines.recall(cells, group, now, [first, last], length).map_or(-1, i64::from)
}

/// A group whose options lie on a line.
struct Line<'a> {
    k: Slot,
    bounds: &'a [Expr; 2],
    inclusive: bool,
    /// The arguments of an option's one or two positions.
    parts: Vec<&'a [Expr]>,
}

/// The degree of `expr` as a polynomial in `k`, if it is plain arithmetic and has one.
fn degree(expr: &Expr, k: Slot) -> Option<u32> {
    crate::deeper(|| match &expr.kind {
        Kind::Literal(_) | Kind::Constant(_) => Some(0),
        Kind::Local(slot) => Some((*slot == k).into()),
        Kind::Negative(inner) => degree(inner, k),
        Kind::Binary(operator, both) => {
            let (a, b) = (degree(&both[0], k)?, degree(&both[1], k)?);
            match operator {
                Operator::Add | Operator::Subtract => Some(a.max(b)),
                Operator::Multiply => Some(a + b),
                _ => (a + b == 0).then_some(0),
            }
        }
        _ => None,
    })
}

impl<'a> Line<'a> {
    fn new(group: &'a Group, table: Table<'_>) -> Option<Self> {
        let [Clause::For(k, Expr { kind: Kind::Range { bounds, inclusive }, .. })] =
            &group.clauses[..]
        else {
            return None;
        };
        let terms = match &group.item.kind {
            Kind::Sum(terms) if terms.len() == 2 => terms,
            _ => std::slice::from_ref(&group.item),
        };
        let is_linear = |argument: &Expr| degree(argument, *k).is_some_and(|degree| degree <= 1);
        let parts = terms.iter().map(|term| match &term.kind {
            Kind::Rule(rule, arguments) if *rule == table.rule => {
                arguments.iter().all(is_linear).then_some(&arguments[..])
            }
            _ => None,
        });
        Some(Self { k: *k, bounds, inclusive: *inclusive, parts: parts.collect::<Option<_>>()? })
    }
}

impl<'a> Emitter<'a, '_> {
    /// Emits `see` for the values of the options of `group`, in the cell at the index `now`. Of a
    /// line that is recalled it sees only the least, and the others are left in the [`Marks`].
    pub(super) fn see_options(
        &mut self,
        table: Table<'a>,
        (number, group): (usize, &Group),
        now: ir::Value,
        see: &dyn Fn(&mut Self, ir::Value),
    ) -> Emitted<()> {
        let mut see_one =
            |this: &mut Self| this.option(&group.item).map(|option| see(this, option.value));
        let is_wasteful = table.wasteful.contains(&number);
        let Some(line) = Line::new(group, table).filter(|_| !is_wasteful) else {
            return self.each(&group.clauses, true, &mut see_one);
        };
        self.each(&[], true, &mut |this| {
            let [first, end] = this.range(line.bounds, line.inclusive)?;
            let (kept_end, scan) = (this.variable(end.value), this.b.create_block());
            if end.bounds.1 - first.bounds.0 >= SHORTEST.into() {
                let (ends, length) = this.ends(&line, [first, end], scan)?;
                if let [a, b] = &ends[..] {
                    this.scan_unless_mirrored(a, b, scan);
                    let half = this.b.ins().ushr_imm(length, 1);
                    let middle = this.b.ins().isub(end.value, half);
                    this.b.def_var(kept_end, middle);
                } else {
                    let least = this.recall(table, number, now, &ends[0], length, scan);
                    see(this, least);
                    this.b.def_var(kept_end, first.value);
                }
            }
            this.enter(scan);
            let end = Word { value: this.b.use_var(kept_end), ..end };
            this.count(first, end, |this, k| {
                this.bind(line.k, k);
                this.each(&[], true, &mut see_one)
            })
        })
    }

    /// For each part its arguments at the two ends, and the length. A short line goes to `scan`.
    fn ends(
        &mut self,
        line: &Line<'_>,
        [first, end]: [Word; 2],
        scan: Block,
    ) -> Emitted<(Vec<[Vec<Word>; 2]>, ir::Value)> {
        let length = self.arithmetic(Operator::Subtract, end, first)?.value;
        let is_short = self.b.ins().icmp_imm(IntCC::SignedLessThan, length, SHORTEST);
        self.leave_if(is_short, scan);
        let last = self.b.ins().iadd_imm(end.value, -1);
        let last = Word::int(last, Bounds(first.bounds.0, end.bounds.1));
        let mut arguments_at = |k: Word, arguments: &[Expr]| {
            self.bind(line.k, k);
            arguments.iter().map(|argument| self.int(argument)).collect::<Emitted<Vec<Word>>>()
        };
        let ends = line
            .parts
            .iter()
            .map(|part| Ok([arguments_at(first, part)?, arguments_at(last, part)?]));
        Ok((ends.collect::<Emitted<_>>()?, length))
    }

    fn scan_unless_mirrored(&mut self, a: &[Vec<Word>; 2], b: &[Vec<Word>; 2], scan: Block) {
        for (a, b) in a.iter().flatten().zip(b.iter().rev().flatten()) {
            let differs = self.b.ins().icmp(IntCC::NotEqual, a.value, b.value);
            self.leave_if(differs, scan);
        }
    }

    /// The least value between `ends`. If they leave the table or are not recalled, goes to `scan`.
    fn recall(
        &mut self,
        table: Table<'_>,
        group: usize,
        now: ir::Value,
        ends: &[Vec<Word>; 2],
        length: ir::Value,
        scan: Block,
    ) -> ir::Value {
        let [first, last] = ends.each_ref().map(|arguments| {
            for axis in table.axes {
                let outside = self.is_outside(axis, arguments[axis.argument]);
                self.leave_if(outside, scan);
            }
            self.index(table, arguments)
        });
        self.pay_ahead(length);
        if self.turns.is_none() {
            let skipped = self.b.ins().ineg(length);
            self.add_turns(skipped);
        }
        let [marks, cells] = [offset_of!(Cursor, marks), offset_of!(Cursor, cells)]
            .map(|place| self.load(self.arguments, place));
        let group = self.constant(group as i64).value;
        self.keeps_lines = true;
        let least =
            self.call(recall as *const (), &[marks, cells, group, now, first, last, length]);
        let is_declined = self.b.ins().icmp_imm(IntCC::SignedLessThan, least, 0);
        self.leave_if(is_declined, scan);
        least
    }
}

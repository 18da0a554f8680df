//! Options as words, and the set of their values.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self, Block, InstBuilder};

use super::emitter::Emitter;
use super::types::{Type, Word};
use super::{Emitted, Mode, Unsupported, row, search};
use crate::ir::{Body, Expr, Group, Id, Kind, Operator, Written};
use crate::ruleset::Rules;

/// Where a function finds the values of its options.
pub(super) enum Target<'a> {
    /// It asks a search, which knows rules by their place among these.
    Search(&'a mut Vec<search::Signature>),
    /// It reads the table that it fills.
    Table(row::Table<'a>),
}

/// The groups of options of an impartial rule.
pub(super) fn groups(rules: &Rules, rule: Id) -> Emitted<&[Group]> {
    match &rules.definitions[rule].body {
        Body::Rule(sides) if sides.len() == 1 => Ok(&sides[0]),
        _ => Err(Unsupported),
    }
}

/// Whether `option` is one position or none, so that its outcome is all that matters.
fn is_single(option: &Expr) -> bool {
    match &option.kind {
        Kind::If(three) => three[1..].iter().all(is_single),
        Kind::Sum(terms) => terms.is_empty(),
        kind => matches!(kind, Kind::Rule(..)),
    }
}

impl Emitter<'_, '_> {
    /// The word of one option.
    pub(super) fn option(&mut self, option: &Expr) -> Emitted {
        if self.mode == Mode::Grundy || is_single(option) {
            self.typed(option, Type::GAME)
        } else {
            Err(Unsupported)
        }
    }

    pub(super) fn game(&mut self, expr: &Expr) -> Emitted {
        let terms = match &expr.kind {
            Kind::Sum(terms) => terms,
            Kind::Rule(..) => std::slice::from_ref(expr),
            Kind::AsGame { value, .. } => {
                let word = self.expression(value)?;
                return self.as_game(word);
            }
            Kind::Nimber(size) if matches!(self.target, Target::Search(_)) => {
                let size = self.int(size)?;
                self.no_move_if_negative(size);
                return Ok(Word { of: Type::GAME, ..size });
            }
            _ => return Err(Unsupported),
        };
        // No position is looked at before the whole option is known to be a move.
        let mut calls = Vec::new();
        let mut total = self.constant((self.mode == Mode::Misere && terms.is_empty()).into()).value;
        for term in terms {
            if let Kind::Rule(id, arguments) = &term.kind {
                calls.push((*id, self.expressions(arguments)?, arguments));
                // In a table a negative argument is found by the check that it is in range.
                if matches!(self.target, Target::Search(_))
                    && !matches!(self.rules.definitions[*id].written, Written::Braces(..))
                {
                    let numbers =
                        calls[calls.len() - 1].1.iter().filter(|word| word.of == Type::INT);
                    numbers.for_each(|&word| self.no_move_if_negative(word));
                }
            } else {
                let part = self.typed(term, Type::GAME)?;
                total = self.b.ins().bxor(total, part.value);
            }
        }
        for (id, arguments, written) in calls {
            let value = match &self.target {
                Target::Search(_) => self.ask_search(id, arguments)?,
                &Target::Table(table) => self.read_table(table, id, &arguments, written)?,
            };
            total = self.b.ins().bxor(total, value);
        }
        Ok(Word::new(total, Type::GAME))
    }

    pub(super) fn no_move_if_negative(&mut self, word: Word) {
        if word.bounds.0 < 0 {
            let negative = self.b.ins().icmp_imm(IntCC::SignedLessThan, word.value, 0);
            self.leave_if(negative, self.no_move);
        }
    }

    /// A game, or the number 0 as one.
    fn as_game(&mut self, word: Word) -> Emitted {
        match word.of {
            Type::GAME => {}
            Type::INT => self.give_up_if(word.value, IntCC::NotEqual, 0),
            _ => return Err(Unsupported),
        }
        Ok(Word::new(word.value, Type::GAME))
    }

    pub(super) fn game_operation(&mut self, operator: Operator, a: Word, b: Word) -> Emitted {
        let value = match (operator, a.of, b.of) {
            (Operator::Add | Operator::Subtract, ..) => {
                let (a, b) = (self.as_game(a)?, self.as_game(b)?);
                self.b.ins().bxor(a.value, b.value)
            }
            (Operator::Multiply, Type::INT, Type::GAME) => {
                let odd = self.b.ins().band_imm(a.value, 1);
                self.b.ins().imul(odd, b.value)
            }
            _ => return Err(Unsupported),
        };
        Ok(Word::new(value, Type::GAME))
    }

    /// The colon principle. In a table the value could pass the width of its cells.
    pub(super) fn stem(&mut self, crown: Word) -> Emitted {
        let (Target::Search(_), Mode::Grundy) = (&self.target, self.mode) else {
            return Err(Unsupported);
        };
        let one = self.constant(1);
        Ok(Word::new(self.arithmetic(Operator::Add, crown, one)?.value, Type::GAME))
    }

    /// Adds `value`, which is below 64, to the values seen.
    pub(super) fn see(&mut self, value: ir::Value) {
        let (one, seen) = (self.constant(1), self.b.use_var(self.seen));
        let bit = self.b.ins().ishl(one.value, value);
        let seen = self.b.ins().bor(seen, bit);
        self.b.def_var(self.seen, seen);
    }

    /// Notes an option when only outcomes matter: a lost one goes straight to `won`.
    pub(super) fn see_outcome(&mut self, value: ir::Value, won: Block) {
        let lost = self.b.ins().icmp_imm(IntCC::Equal, value, 0);
        self.leave_if(lost, won);
        if self.mode == Mode::Misere {
            self.b.def_var(self.seen, value);
        }
    }

    /// The word of a position that has no lost option: lost, unless it is stuck in misère play.
    pub(super) fn outcome_without_lost_option(&mut self) -> ir::Value {
        let seen = self.b.use_var(self.seen);
        let [stuck, moved] =
            [(self.mode == Mode::Misere).into(), 0].map(|word| self.constant(word).value);
        self.b.ins().select(seen, moved, stuck)
    }

    /// The least value that has not been seen, or 64.
    pub(super) fn least_unseen(&mut self) -> ir::Value {
        let seen = self.b.use_var(self.seen);
        let unseen = self.b.ins().bnot(seen);
        self.b.ins().ctz(unseen)
    }

    /// Counts the work of a loop of `length` steps that is about to start.
    pub(super) fn start_loop(&mut self, length: ir::Value) {
        match self.target {
            Target::Search(_) => self.note_length(length),
            Target::Table(_) => self.pay_ahead(length),
        }
    }

    /// Counts the work of one step of a loop.
    pub(super) fn end_step(&mut self) {
        if let Target::Search(_) = self.target {
            self.pay_step();
        } else if let Some(turns) = self.turns {
            let before = self.b.use_var(turns);
            let after = self.b.ins().iadd_imm(before, 1);
            self.b.def_var(turns, after);
        }
    }
}

//! The state of one function while it is emitted, and the control flow that all parts of it share.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, Block, InstBuilder, MemFlags, Signature};
use cranelift_frontend::{FunctionBuilder, Variable};
use outplay_base::Budget;
use outplay_search::Work;

use super::games::Target;
use super::machine::{FAILED, Helper, Machine, helper};
use super::types::{Bounds, Type, Word};
use super::{Emitted, Mode, Unsupported};
use crate::interpret::Interpreter;
use crate::ir::{Body, Clause, Expr, Id, Kind, Slot};
use crate::ruleset::Rules;

/// The most expressions in one function, with the plain functions that it calls written out.
const MAX_SIZE: usize = 20_000;

/// The most steps that are spent on folding one expression that has no variable.
const FOLDING_STEPS: u64 = 1_000_000;

pub(super) struct Emitter<'a, 'f> {
    pub(super) b: FunctionBuilder<'f>,
    pub(super) rules: &'a Rules,
    pub(super) budget: &'a Budget,
    pub(super) mode: Mode,
    pub(super) target: Target<'a>,
    /// Where constant lists are put, and its address when the code runs.
    pub(super) machine: &'a mut Machine,
    pub(super) context: ir::Value,
    /// The function's own words.
    pub(super) arguments: ir::Value,
    /// The slots of the definition that is being emitted, after those that it was called from.
    pub(super) frames: Vec<(Id, Vec<Option<Word>>)>,
    /// Where to give up on the position, and where to go on if an option is no move.
    pub(super) give_up: Block,
    pub(super) no_move: Block,
    /// The values below 64 that options have.
    pub(super) seen: Variable,
    /// How many lists have been made so far.
    pub(super) lists_made: usize,
    /// Whether there has been a loop so far.
    pub(super) has_looped: bool,
    /// The turns of loops in the present cell, while they may end early.
    pub(super) turns: Option<Variable>,
    /// In a table, whether some group of options so far keeps its lines.
    pub(super) keeps_lines: bool,
    /// In a window, the slots of `x - k` and its value.
    pub(super) difference: Option<(Slot, Slot, Word)>,
    size: usize,
}

pub(super) type Emit<'e, 'a, 'f> = &'e mut dyn FnMut(&mut Emitter<'a, 'f>) -> Emitted<()>;

impl<'a, 'f> Emitter<'a, 'f> {
    pub(super) fn new(
        mut b: FunctionBuilder<'f>,
        (rules, rule): (&'a Rules, Id),
        mode: Mode,
        target: Target<'a>,
        machine: &'a mut Machine,
        budget: &'a Budget,
    ) -> Self {
        let [entry, give_up] = [(); 2].map(|()| b.create_block());
        b.append_block_params_for_function_params(entry);
        b.switch_to_block(entry);
        b.set_cold_block(give_up);
        let (context, arguments) = (b.block_params(entry)[0], b.block_params(entry)[1]);
        let seen = b.declare_var(I64);
        let frames = vec![(rule, vec![None; rules.definitions[rule].slots.len()])];
        Self {
            b,
            rules,
            budget,
            mode,
            target,
            machine,
            context,
            arguments,
            frames,
            give_up,
            no_move: give_up,
            seen,
            lists_made: 0,
            has_looped: false,
            turns: None,
            keeps_lines: false,
            difference: None,
            size: 0,
        }
    }

    pub(super) fn finish(mut self) {
        self.b.seal_all_blocks();
        self.b.finalize();
    }

    pub(super) fn constant(&mut self, number: i64) -> Word {
        Word::int(self.b.ins().iconst(I64, number), Bounds(number.into(), number.into()))
    }

    pub(super) fn bind(&mut self, slot: Slot, word: Word) {
        self.frames.last_mut().expect("there is the rule's own").1[slot] = Some(word);
    }

    pub(super) fn variable(&mut self, first: ir::Value) -> Variable {
        let variable = self.b.declare_var(I64);
        self.b.def_var(variable, first);
        variable
    }

    pub(super) fn load(&mut self, address: ir::Value, offset: usize) -> ir::Value {
        self.b.ins().load(I64, MemFlags::trusted(), address, offset as i32)
    }

    pub(super) fn store(&mut self, value: ir::Value, address: ir::Value, offset: usize) {
        self.b.ins().store(MemFlags::trusted(), value, address, offset as i32);
    }

    /// Goes to `block` if `condition` holds, and else on from here.
    pub(super) fn leave_if(&mut self, condition: ir::Value, block: Block) {
        let next = self.b.create_block();
        self.b.ins().brif(condition, block, &[], next, &[]);
        self.b.switch_to_block(next);
    }

    /// Gives up on the position if `a` and `b` compare so.
    pub(super) fn give_up_if(&mut self, a: ir::Value, comparison: IntCC, b: i64) {
        let condition = self.b.ins().icmp_imm(comparison, a, b);
        self.leave_if(condition, self.give_up);
    }

    /// Jumps to `block`, and goes on there.
    pub(super) fn enter(&mut self, block: Block) {
        self.b.ins().jump(block, &[]);
        self.b.switch_to_block(block);
    }

    /// Emits `rare` out of the way, to run if `condition` holds.
    pub(super) fn seldom(&mut self, condition: ir::Value, rare: impl FnOnce(&mut Self)) {
        let [aside, next] = [(); 2].map(|()| self.b.create_block());
        self.b.set_cold_block(aside);
        self.b.ins().brif(condition, aside, &[], next, &[]);
        self.b.switch_to_block(aside);
        rare(self);
        self.enter(next);
    }

    /// Calls the `extern "C"` function at `address` with the context and `arguments`.
    pub(super) fn call(&mut self, address: *const (), arguments: &[ir::Value]) -> ir::Value {
        let mut signature = Signature::new(self.b.func.signature.call_conv);
        signature.params = vec![AbiParam::new(I64); 1 + arguments.len()];
        signature.returns = vec![AbiParam::new(I64)];
        let signature = self.b.import_signature(signature);
        let address = self.b.ins().iconst(I64, address as i64);
        let call =
            self.b.ins().call_indirect(signature, address, &[&[self.context], arguments].concat());
        self.b.inst_results(call)[0]
    }

    /// Has the machine take a `step` whose result is of type `of`.
    pub(super) fn help(&mut self, step: Helper, operands: &[Word], of: Type) -> Word {
        let mut arguments = vec![self.b.ins().iconst(I64, step as i64); 4];
        arguments[1..].iter_mut().zip(operands).for_each(|(argument, word)| *argument = word.value);
        let result = self.call(helper as *const (), &arguments);
        self.give_up_if(result, IntCC::Equal, FAILED);
        self.lists_made += usize::from(!of.is_scalar());
        Word::new(result, of)
    }

    /// Runs `body` for each number from `first` up to but not including `end`.
    pub(super) fn count(
        &mut self,
        first: Word,
        end: Word,
        body: impl FnOnce(&mut Self, Word) -> Emitted<()>,
    ) -> Emitted<()> {
        let [head, done] = [(); 2].map(|()| self.b.create_block());
        let empty = self.b.ins().icmp(IntCC::SignedGreaterThanOrEqual, first.value, end.value);
        self.leave_if(empty, done);
        let length = self.b.ins().isub(end.value, first.value);
        self.has_looped = true;
        self.start_loop(length);
        // The loop counts down, since Cranelift would compute `end` anew in each step.
        let [number, left] = [(); 2].map(|()| self.b.append_block_param(head, I64));
        self.b.ins().jump(head, &[first.value.into(), length.into()]);
        self.b.switch_to_block(head);
        body(
            self,
            Word::int(number, Bounds(first.bounds.0, first.bounds.0.max(end.bounds.1 - 1))),
        )?;
        self.end_step();
        let (next, left) = (self.b.ins().iadd_imm(number, 1), self.b.ins().iadd_imm(left, -1));
        self.b.ins().brif(left, head, &[next.into(), left.into()], done, &[]);
        self.b.switch_to_block(done);
        Ok(())
    }

    /// The first number of a range, and the one after its last.
    pub(super) fn range(&mut self, bounds: &[Expr; 2], inclusive: bool) -> Emitted<[Word; 2]> {
        let (first, last, step) =
            (self.int(&bounds[0])?, self.int(&bounds[1])?, self.constant(inclusive.into()));
        Ok([first, self.arithmetic(crate::ir::Operator::Add, last, step)?])
    }

    /// Emits `body` for each way to satisfy `clauses`. Among `options` one that is no move is
    /// skipped, and its lists are dropped before the next.
    pub(super) fn each(
        &mut self,
        clauses: &[Clause],
        options: bool,
        body: Emit<'_, 'a, 'f>,
    ) -> Emitted<()> {
        let (next, outer) = (self.b.create_block(), self.no_move);
        let (top, lists_made) =
            (self.load(self.context, offset_of!(Machine, top)), self.lists_made);
        if options {
            self.no_move = next;
        }
        let mut rest = clauses;
        loop {
            let Some((clause, later)) = rest.split_first() else { break body(self)? };
            rest = later;
            match clause {
                Clause::If(condition) => {
                    let holds = self.int(condition)?;
                    let fails = self.b.ins().icmp_imm(IntCC::Equal, holds.value, 0);
                    self.leave_if(fails, next);
                }
                Clause::Let(slot, value) => {
                    let word = self.expression(value)?;
                    self.bind(*slot, word);
                }
                Clause::For(slot, over) => {
                    let over = self.sequence(over)?;
                    break self.each_item(over, |this, item| {
                        this.bind(*slot, item);
                        this.each(rest, options, body)
                    })?;
                }
            }
        }
        self.enter(next);
        if options && self.lists_made > lists_made {
            self.store(top, self.context, offset_of!(Machine, top));
        } else {
            // Cranelift would keep the load, although nothing uses it.
            let load = self.b.func.dfg.value_def(top).unwrap_inst();
            self.b.func.layout.remove_inst(load);
        }
        self.no_move = outer;
        Ok(())
    }

    /// What `yes` gives if `condition` holds, and else what `no` gives.
    pub(super) fn choose(
        &mut self,
        condition: Word,
        mut branch: impl FnMut(&mut Self, bool) -> Emitted,
    ) -> Emitted {
        let [yes, no, join] = [(); 3].map(|()| self.b.create_block());
        let result = self.b.declare_var(I64);
        self.b.ins().brif(condition.value, yes, &[], no, &[]);
        let mut side = |this: &mut Self, block: Block, holds: bool| {
            this.b.switch_to_block(block);
            let word = branch(this, holds)?;
            this.b.def_var(result, word.value);
            this.b.ins().jump(join, &[]);
            Ok(word)
        };
        let (a, b) = (side(self, yes, true)?, side(self, no, false)?);
        self.b.switch_to_block(join);
        let word =
            Word { value: self.b.use_var(result), of: a.of, bounds: a.bounds.either(b.bounds) };
        if a.of == b.of { Ok(word) } else { Err(Unsupported) }
    }

    pub(super) fn typed(&mut self, expr: &Expr, of: Type) -> Emitted {
        Some(self.expression(expr)?).filter(|word| word.of == of).ok_or(Unsupported)
    }

    pub(super) fn int(&mut self, expr: &Expr) -> Emitted {
        self.typed(expr, Type::INT)
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> Emitted {
        self.size += 1;
        if self.size > MAX_SIZE {
            return Err(Unsupported);
        }
        match self.fold(expr) {
            Some(word) => Ok(word),
            None => crate::deeper(|| self.compound(expr)),
        }
    }

    /// The interpreter's value for an expression that has no variable, if it fits a word.
    fn fold(&mut self, expr: &Expr) -> Option<Word> {
        if expr.is_game() || !expr.is_closed() {
            return None;
        }
        let work = Work::new(self.budget);
        if !matches!(expr.kind, Kind::Constant(_)) {
            work.allow(FOLDING_STEPS);
        }
        let slots = &self.rules.definitions[self.frames.last()?.0].slots;
        let value =
            Interpreter::new(self.rules, &work).evaluate(expr, slots, &[])?.opened().ok()?;
        let of = Type::of(&value)?;
        let word = self.machine.word(&value, of)?;
        let constant = self.constant(word);
        Some(if of.is_scalar() { Word { of, ..constant } } else { Word::new(constant.value, of) })
    }

    fn compound(&mut self, expr: &Expr) -> Emitted {
        match &expr.kind {
            Kind::Local(slot) => {
                self.frames.last().and_then(|(_, slots)| slots[*slot]).ok_or(Unsupported)
            }
            Kind::Keep(slot, value) => {
                self.expression(value).inspect(|&word| self.bind(*slot, word))
            }
            Kind::If(three) => {
                let condition = self.int(&three[0])?;
                self.choose(condition, |this, holds| {
                    this.expression(&three[if holds { 1 } else { 2 }])
                })
            }
            Kind::And(both) | Kind::Or(both) => {
                let (first, goes_on) = (self.int(&both[0])?, matches!(expr.kind, Kind::And(_)));
                self.choose(
                    first,
                    |this, holds| if holds == goes_on { this.int(&both[1]) } else { Ok(first) },
                )
            }
            Kind::Not(inner) => {
                let (word, zero) = (self.int(inner)?, self.constant(0));
                self.arithmetic(crate::ir::Operator::Equal, word, zero)
            }
            Kind::Negative(inner) => match (self.expression(inner)?, self.constant(0)) {
                (game @ Word { of: Type::GAME, .. }, _) => Ok(game),
                (word, zero) => self.operation(crate::ir::Operator::Subtract, zero, word),
            },
            Kind::Binary(operator, both) => self.binary(*operator, both),
            Kind::Function(function, arguments) => self.function(*function, arguments),
            Kind::Call(id, arguments) => self.inline(*id, arguments),
            Kind::Range { .. }
            | Kind::List(_)
            | Kind::Comprehension(_)
            | Kind::Index(_)
            | Kind::Slice(..) => self.list_expression(expr),
            Kind::Rule(..) | Kind::Sum(_) | Kind::Nimber(_) | Kind::AsGame { .. } => {
                self.game(expr)
            }
            _ => Err(Unsupported),
        }
    }

    /// The body of a plain function in place of its call. One that calls itself is not compiled.
    fn inline(&mut self, id: Id, arguments: &[Expr]) -> Emitted {
        let definition = &self.rules.definitions[id];
        let Body::Function(body, _) = &definition.body else { return Err(Unsupported) };
        if self.frames.iter().any(|&(open, _)| open == id) {
            return Err(Unsupported);
        }
        let mut slots: Vec<_> = arguments
            .iter()
            .map(|argument| self.expression(argument).map(Some))
            .collect::<Emitted<_>>()?;
        slots.resize(definition.slots.len(), None);
        self.frames.push((id, slots));
        let word = self.expression(body);
        self.frames.pop();
        word
    }
}

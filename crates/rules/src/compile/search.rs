//! Rules compiled to value one position each, asking a [`Search`] for those of its options.
#![allow(unsafe_code)]

use std::mem::offset_of;
use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder, StackSlotData, StackSlotKind};
use outplay_base::Budget;

use super::emitter::Emitter;
use super::games::{Target, groups};
use super::machine::Machine;
use super::module::Code;
use super::types::{Bounds, Type, Word};
use super::{Emitted, Mode, Unsupported};
use crate::engine::Search;
use crate::ir::{Id, Written};
use crate::ruleset::Rules;

/// The most rules that are compiled together, and the most arguments of one.
const MAX_RULES: usize = 64;
pub(crate) const MAX_ARGUMENTS: usize = 16;

/// A rule, and the types of its arguments.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Signature {
    pub(crate) rule: Id,
    pub(crate) types: Arc<[Type]>,
}

/// A rule and all that it leads to. They are known by their place among the `signatures`.
pub(crate) struct Compiled {
    pub(crate) signatures: Vec<Signature>,
    code: Code,
}

impl Compiled {
    /// Compiles for `machine`, which keeps the constants and is the only one that may run the code.
    pub(crate) fn new(
        rules: &Rules,
        root: Signature,
        mode: Mode,
        machine: &mut Machine,
        budget: &Budget,
    ) -> Emitted<Self> {
        let (mut signatures, mut code) = (vec![root], Code::new()?);
        let mut done = 0;
        while let Some(Signature { rule, types }) = signatures.get(done).cloned() {
            if done == MAX_RULES || types.len() > MAX_ARGUMENTS {
                return Err(Unsupported);
            }
            let target = Target::Search(&mut signatures);
            code.define(|builder| {
                Emitter::new(builder, (rules, rule), mode, target, machine, budget)
                    .position(rule, &types)
            })?;
            done += 1;
        }
        Ok(Self { signatures, code })
    }
}

impl Search {
    /// Runs the code of a rule on `arguments`, whose lists are in the arena.
    pub(crate) fn run(&mut self, rule: usize, arguments: &[i64]) -> Option<i64> {
        assert_eq!(arguments.len(), self.compiled.signatures[rule].types.len());
        let entry = self.compiled.code.entry(rule);
        // SAFETY: the code was made for this search's machine, which is its first field, and only
        // reads the words that its signature has. It checks every index into the arena.
        let word = unsafe { entry(std::ptr::from_mut(self).cast(), arguments.as_ptr().cast_mut()) };
        (word >= 0).then_some(word)
    }
}

/// The word of a position, or -1 to give up.
unsafe extern "C" fn ask(
    search: &mut Search,
    rule: usize,
    arguments: *const i64,
    count: usize,
) -> i64 {
    // SAFETY: the caller has just stored `count` words there, in its own frame.
    let arguments = unsafe { std::slice::from_raw_parts(arguments, count) };
    search.ask(rule, arguments).map_or(-1, i64::from)
}

/// 0 to go on, or -1 to give up.
extern "C" fn refuel(search: &mut Search) -> i64 {
    if search.refuel() { 0 } else { -1 }
}

extern "C" fn see_large(search: &mut Search, value: u64) -> i64 {
    search.large.push(value);
    0
}

extern "C" fn large_mex(search: &mut Search) -> u64 {
    search.large_mex()
}

impl Emitter<'_, '_> {
    fn position(mut self, rule: Id, types: &[Type]) -> Emitted<()> {
        let is_named = !matches!(self.rules.definitions[rule].written, Written::Braces(..));
        for (slot, &of) in types.iter().enumerate() {
            let bounds = if is_named { Bounds::NATURAL } else { Bounds::ANY };
            let word =
                Word { value: self.load(self.arguments, slot * size_of::<i64>()), of, bounds };
            self.bind(slot, word);
        }
        let (zero, won) = (self.constant(0), self.b.create_block());
        self.b.def_var(self.seen, zero.value);
        for group in groups(self.rules, rule)? {
            self.each(&group.clauses, true, &mut |this| {
                let value = this.option(&group.item)?.value;
                match this.mode {
                    Mode::Grundy => this.see_any(value),
                    Mode::Outcome => this.see_outcome(value, won),
                    // Moves are listed from these words, so a cycle must not be missed.
                    Mode::Misere => this.see(value),
                }
                Ok(())
            })?;
        }
        let word = match self.mode {
            Mode::Grundy => self.mex_of_any(),
            Mode::Outcome => zero.value,
            Mode::Misere => {
                let seen = self.b.use_var(self.seen);
                let not_only_won_options = self.b.ins().icmp_imm(IntCC::NotEqual, seen, 0b10);
                self.b.ins().uextend(I64, not_only_won_options)
            }
        };
        self.b.ins().return_(&[word]);
        for (block, word) in [(won, 1), (self.give_up, -1)] {
            self.b.switch_to_block(block);
            let word = self.constant(word);
            self.b.ins().return_(&[word.value]);
        }
        self.finish();
        Ok(())
    }

    /// Values below 64 are bits of a word, and the search keeps the others.
    fn see_any(&mut self, value: ir::Value) {
        let (large, before) = (
            self.b.ins().icmp_imm(IntCC::UnsignedGreaterThanOrEqual, value, 64),
            self.b.use_var(self.seen),
        );
        self.see(value);
        self.seldom(large, |this| {
            this.b.def_var(this.seen, before);
            this.call(see_large as *const (), &[value]);
        });
    }

    fn mex_of_any(&mut self) -> ir::Value {
        let least = self.least_unseen();
        let (mex, all_seen) =
            (self.variable(least), self.b.ins().icmp_imm(IntCC::Equal, least, 64));
        self.seldom(all_seen, |this| {
            let large = this.call(large_mex as *const (), &[]);
            this.b.def_var(mex, large);
        });
        self.b.use_var(mex)
    }

    pub(super) fn ask_search(&mut self, rule: Id, mut arguments: Vec<Word>) -> Emitted<ir::Value> {
        let size = (arguments.len().max(1) * size_of::<i64>()) as u32;
        let slot = self.b.create_sized_stack_slot(StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            size,
            3,
        ));
        for (i, word) in arguments.iter_mut().enumerate() {
            if word.of.as_argument().ok_or(Unsupported)? != word.of {
                *word = self.as_list(*word)?;
            }
            self.b.ins().stack_store(word.value, slot, (i * size_of::<i64>()) as i32);
        }
        let Target::Search(signatures) = &mut self.target else { return Err(Unsupported) };
        let signature = Signature { rule, types: arguments.iter().map(|word| word.of).collect() };
        let number = signatures.iter().position(|known| *known == signature).unwrap_or_else(|| {
            signatures.push(signature);
            signatures.len() - 1
        });
        let [number, count] =
            [number, arguments.len()].map(|word| self.constant(word as i64).value);
        let address = self.b.ins().stack_addr(I64, slot, 0);
        let word = self.call(ask as *const (), &[number, address, count]);
        self.give_up_if(word, IntCC::SignedLessThan, 0);
        Ok(word)
    }

    pub(super) fn note_length(&mut self, length: ir::Value) {
        let longest = self.load(self.context, offset_of!(Machine, longest));
        let longest = self.b.ins().umax(longest, length);
        self.store(longest, self.context, offset_of!(Machine, longest));
    }

    pub(super) fn pay_step(&mut self) {
        let fuel = self.load(self.context, offset_of!(Machine, fuel));
        let fuel = self.b.ins().iadd_imm(fuel, -1);
        self.store(fuel, self.context, offset_of!(Machine, fuel));
        let empty = self.b.ins().icmp_imm(IntCC::SignedLessThan, fuel, 0);
        self.seldom(empty, |this| {
            let status = this.call(refuel as *const (), &[]);
            this.give_up_if(status, IntCC::SignedLessThan, 0);
        });
    }
}

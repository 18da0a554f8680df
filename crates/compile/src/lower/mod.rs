//! From the checked tree to bytecode.
//!
//! Every value is one [word](crate::word). What is [known](known) of each leaves most checks out.
//! Where the text does not show that an operand is a number, the code guesses that it is, and is
//! made again if that proves wrong.
//!
//! Code reports no mistakes. Where the interpreter would find one, or would need more than 64 bits,
//! it gives [`Signal::Failed`], and the interpreter takes that position over.
//!
//! A rule is lowered in two ways: to offer its [options](offer) to a search, or to compute the
//! [cells](cell) of a table.

mod calls;
mod cell;
mod comb;
mod conditions;
mod expressions;
mod functions;
mod fusion;
mod known;
mod line;
mod lists;
mod loops;
mod minimax;
mod numbers;
mod offer;
mod planes;
mod terms;
mod window;

use outplay_bytecode::{Binary, Blank, Builder, Function, Label, Operand, Region, Register, Test};
use outplay_notation::Rules;
use outplay_notation::ir::Id;

use self::known::{Knowledge, Known};
pub(crate) use self::offer::options_code;
pub(crate) use self::planes::{edges_code, table_code};
use crate::heap::counter;
use crate::machine::{Helper, MOST_UNPAID, Machine};
use crate::word::{LEAST_VALUE, Signal};

/// Code that grows past this many instructions unrolls no more loops and inlines no more calls.
const LARGE: usize = 2000;

/// What a call costs beside its instructions.
const CALL_INSTRUCTIONS: i64 = 16;

/// The functions of one piece of code.
struct Module {
    /// How many come before the plain functions.
    entries: usize,
    /// The plain functions that are called, in the order of their numbers.
    callees: Vec<Id>,
}

/// The variables of the definition that is being lowered.
#[derive(Clone)]
struct Frame<'a> {
    names: &'a [String],
    values: Vec<Operand>,
    /// How many calls it is inlined in.
    depth: usize,
    /// How widely the numbers range in the innermost of those that is a recursion.
    spread: i128,
}

/// Writes one function.
struct Lowerer<'a> {
    b: Builder,
    rules: &'a Rules,
    machine: &'a mut Machine,
    module: &'a mut Module,
    frame: Frame<'a>,
    knowledge: Knowledge,
    /// The instructions that have been run and not paid for, and the size of the code up to which
    /// they are counted.
    spent: Register,
    counted: usize,
    /// Where the function gives up, and why.
    fail: Label,
    signal: Register,
    /// The ways there that set the signal first.
    exits: Vec<(Signal, Option<usize>, Label)>,
    /// Where an option that is no move goes.
    no_move: Label,
    /// How often the code so far takes room in the heap, and how many loops it has.
    allocations: usize,
    loops: usize,
    /// How many copies the unrolled loops around this place make of it.
    copies: usize,
    /// Whether no comprehension can be under way, here or in a caller.
    is_stack_free: bool,
    /// Whether no option makes the later ones pointless.
    sees_all_options: bool,
}

/// So many `entries`, each of one parameter and written by `write`, and then all that they call.
fn lower(
    machine: &mut Machine,
    entries: usize,
    mut write: impl FnMut(&mut Lowerer<'_>, usize),
) -> Vec<Function> {
    let rules = std::sync::Arc::clone(&machine.store.rules);
    let (mut module, mut functions) = (Module { entries, callees: Vec::new() }, Vec::new());
    while functions.len() < entries + module.callees.len() {
        let callee = functions.len().checked_sub(entries).map(|index| module.callees[index]);
        let parameters = callee.map_or(1, |id| rules.definitions[id].parameters());
        let mut lowerer = Lowerer::new(&rules, machine, &mut module, parameters);
        match callee {
            Some(id) => lowerer.plain_function(id),
            None => write(&mut lowerer, functions.len()),
        }
        functions.push(lowerer.b.finish());
    }
    functions
}

/// A value that several branches arrive with.
struct Merge {
    result: Register,
    done: Label,
    /// What is known of all of them, and the operand if all had the same.
    arrived: Option<(Known, Option<Operand>)>,
}

impl<'a> Lowerer<'a> {
    fn new(
        rules: &'a Rules,
        machine: &'a mut Machine,
        module: &'a mut Module,
        parameters: usize,
    ) -> Self {
        let mut b = Builder::new(parameters as u32);
        let unpaid = b.load(Region::Words, counter::SPENT as i64);
        let unpaid = b.binary(Binary::Add, unpaid, CALL_INSTRUCTIONS);
        let (spent, signal) = (b.variable(unpaid), b.register());
        let (fail, no_move) = (b.label(), b.label());
        Self {
            b,
            rules,
            machine,
            module,
            frame: Frame { names: &[], values: Vec::new(), depth: 0, spread: calls::WIDEST_SPREAD },
            knowledge: Knowledge::default(),
            spent,
            counted: 0,
            fail,
            signal,
            exits: vec![(Signal::NoMove, None, no_move)],
            no_move,
            allocations: 0,
            loops: 0,
            copies: 1,
            is_stack_free: true,
            sees_all_options: false,
        }
    }

    /// Turns to the frame of definition `id`, and gives the one before.
    fn enter(&mut self, id: Id, arguments: &[Operand]) -> Frame<'a> {
        let (names, mut values) = (&self.rules.definitions[id].slots[..], arguments.to_vec());
        values.resize(names.len(), 0.into());
        let (depth, spread) = (self.frame.depth + 1, self.frame.spread);
        std::mem::replace(&mut self.frame, Frame { names, values, depth, spread })
    }

    /// Where to go to give up with `signal`.
    fn exit(&mut self, signal: Signal) -> Label {
        self.exit_blaming(signal, None)
    }

    fn exit_blaming(&mut self, signal: Signal, address: Option<usize>) -> Label {
        let known = self.exits.iter().find(|exit| (exit.0, exit.1) == (signal, address));
        known.map(|exit| exit.2).unwrap_or_else(|| {
            let label = self.b.label();
            self.exits.push((signal, address, label));
            label
        })
    }

    /// Gives up with `signal`. What it returns stands for a value that is never there.
    fn give_up(&mut self, signal: Signal) -> Operand {
        let exit = self.exit(signal);
        self.b.jump(exit);
        0.into()
    }

    /// Writes the code at `label`, which is seldom run and ends in a jump or a return.
    fn aside(&mut self, label: Label, write: impl FnOnce(&mut Self)) {
        let aside = self.b.step_aside(label);
        self.scoped(write);
        self.b.come_back(aside);
    }

    /// Writes what happens when the code so far gives up.
    fn on_failure(&mut self, write: impl FnOnce(&mut Self, Operand)) {
        for (signal, address, label) in std::mem::take(&mut self.exits) {
            self.aside(label, |this| {
                address.into_iter().for_each(|at| this.set_counter(counter::MISJUDGED, at as i64));
                this.b.assign(this.signal, signal.word());
                this.b.jump(this.fail);
            });
        }
        self.aside(self.fail, |this| write(this, this.signal.into()));
        (self.fail, self.no_move) = (self.b.label(), self.b.label());
        self.exits.push((Signal::NoMove, None, self.no_move));
    }

    /// Ends the function with `result`.
    fn give(&mut self, result: impl Into<Operand>) {
        self.set_counter(counter::SPENT, self.spent);
        self.b.give(result);
    }

    /// Ends a function that passes any signal on.
    fn finish(&mut self, result: Operand) {
        self.count();
        self.give(result);
        self.on_failure(Self::give);
    }

    fn counter(&mut self, place: usize) -> Operand {
        self.b.load(Region::Words, place as i64)
    }

    fn set_counter(&mut self, place: usize, value: impl Into<Operand>) {
        self.b.store(Region::Words, place as i64, value);
    }

    /// Counts the instructions since the last count as run.
    fn count(&mut self) {
        let size = self.b.size().saturating_sub(self.counted);
        self.b.update(self.spent, Binary::Add, size as i64 + 1);
        self.counted = self.b.size();
    }

    /// Counts so many `turns` of a loop that is yet to be written, whose size is a blank.
    fn count_ahead(&mut self, turns: Operand) -> Blank {
        let (size, blank) = self.b.blank();
        let work = self.b.binary(Binary::Multiply, turns, size);
        self.b.update(self.spent, Binary::Add, work);
        blank
    }

    /// Gives that `blank` the instructions since the last count.
    fn count_in(&mut self, blank: Blank) {
        self.b.fill(blank, self.b.size().saturating_sub(self.counted) as i64 + 1);
        self.counted = self.b.size();
    }

    /// Pays for the instructions that have been counted, if they are many.
    fn pay_if_due(&mut self) {
        let [due, paid] = [(); 2].map(|()| self.b.label());
        self.b.branch(Test::Greater, self.spent, MOST_UNPAID, due);
        self.aside(due, |this| {
            let unpaid = this.b.variable(this.spent);
            this.b.assign(this.spent, 0);
            this.help(Helper::Pay, &[unpaid.into()]);
            this.b.jump(paid);
        });
        self.b.place(paid);
    }

    /// `result`, after giving up if it is a signal.
    fn sifted(&mut self, result: Operand) -> Operand {
        let refused = self.b.label();
        self.b.branch(Test::Less, result, LEAST_VALUE, refused);
        self.aside(refused, |this| {
            this.b.branch(Test::Equal, result, Signal::NoMove.word(), this.no_move);
            this.b.assign(this.signal, result);
            this.b.jump(this.fail);
        });
        result
    }

    fn help(&mut self, helper: Helper, operands: &[Operand]) -> Operand {
        let result = self.b.help(helper as u32, operands);
        self.sifted(result)
    }

    fn call(&mut self, function: usize, arguments: &[Operand]) -> Operand {
        self.set_counter(counter::SPENT, self.spent);
        let result = self.b.call(function, arguments);
        let spent = self.counter(counter::SPENT);
        self.b.assign(self.spent, spent);
        self.sifted(result)
    }

    /// Where the temporary zone and the stack are now, and how often room has been taken.
    fn mark(&mut self) -> ([Operand; 2], usize) {
        ([counter::TOP, counter::STACK].map(|place| self.counter(place)), self.allocations)
    }

    /// Gives back the room that was taken since a [mark](Self::mark).
    fn release(&mut self, ([top, stack], allocations): ([Operand; 2], usize)) {
        if self.allocations > allocations {
            self.set_counter(counter::TOP, top);
            self.set_counter(counter::STACK, stack);
        }
    }

    /// The value that `write` [arrives](Self::arrive) with, on whichever branch is taken.
    fn merged(&mut self, write: impl FnOnce(&mut Self, &mut Merge)) -> Operand {
        let mut merge = Merge { result: self.b.register(), done: self.b.label(), arrived: None };
        self.scoped(|this| write(this, &mut merge));
        self.b.place(merge.done);
        let Some((known, only)) = merge.arrived else { return 0.into() };
        self.learn(only.unwrap_or(merge.result.into()), known)
    }

    fn arrive(&mut self, merge: &mut Merge, value: impl Into<Operand>) {
        let value = value.into();
        if self.b.is_reached() {
            let known = self.known(value);
            merge.arrived = Some(merge.arrived.map_or((known, Some(value)), |(before, only)| {
                (before.or(known), only.filter(|&only| only == value))
            }));
            self.b.assign(merge.result, value);
            self.b.jump(merge.done);
        }
    }
}

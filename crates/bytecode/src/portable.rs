//! The executor that runs anywhere: one loop that dispatches on each step.

use std::collections::HashMap;

use crate::{Binary, Function, Host, Instruction, Label, Memory, Operand, Region, Register};
use crate::{TOO_DEEP, Test, Unary};

/// What a step does. The common operations have codes of their own, which saves a second dispatch.
#[derive(Clone, Copy)]
enum Code {
    Move,
    Add,
    Subtract,
    Multiply,
    HighProduct,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Min,
    Binary(Binary),
    Unary(Unary),
    /// It skips the jump that follows, unless it overflows.
    Checked(Binary),
    LoadWord,
    LoadStamp,
    LoadCell,
    StoreWord,
    StoreStamp,
    StoreCell,
    Call,
    Help,
    Jump,
    IfEqual,
    IfUnequal,
    IfLess,
    IfAtMost,
    IfBelow,
    IfNotBelow,
    Return,
}

/// An instruction on the slots `a` and `b` of a frame. `to` is the slot of its result, or the step
/// that it goes to. A call has its function or helper in `a`, and its list of slots at `b`.
#[derive(Clone, Copy)]
struct Step {
    code: Code,
    to: u32,
    a: u32,
    b: u32,
}

/// A function whose frame holds its registers and then its constants.
struct Routine {
    steps: Vec<Step>,
    parameters: usize,
    registers: usize,
    constants: Vec<i64>,
    lists: Vec<u32>,
}

impl Routine {
    fn new(function: &Function) -> Self {
        let (mut constants, mut slots) = (Vec::new(), HashMap::new());
        let mut slot = |operand: &Operand| match *operand {
            Operand::Register(Register(register)) => register,
            Operand::Constant(constant) => *slots.entry(constant).or_insert_with(|| {
                constants.push(constant);
                function.registers + constants.len() as u32 - 1
            }),
        };
        let (mut steps, mut lists, mut jumps) = (Vec::new(), Vec::new(), Vec::new());
        let mut places = vec![0; function.labels as usize];
        for instruction in &function.instructions {
            let operands = Vec::from_iter(instruction.operands().iter().map(&mut slot));
            let [a, b] = [0, 1].map(|i| operands.get(i).copied().unwrap_or(0));
            let step = |code: Code, Register(to): Register| Step { code, to, a, b };
            let mut jump = |at: usize, code: Code, [a, b]: [u32; 2], Label(to): Label| {
                jumps.push(at);
                Step { code, to, a, b }
            };
            let mut call = |code: Code, Register(to): Register, callee: u32| {
                lists.extend(&operands);
                Step { code, to, a: callee, b: (lists.len() - operands.len()) as u32 }
            };
            let next = match *instruction {
                Instruction::Move(to, _) => step(Code::Move, to),
                Instruction::Unary(to, operation, _) => step(Code::Unary(operation), to),
                Instruction::Binary(to, operation, _) => step(binary_code(operation), to),
                Instruction::Checked(to, operation, _, overflow) => {
                    steps.push(step(Code::Checked(operation), to));
                    jump(steps.len(), Code::Jump, [0, 0], overflow)
                }
                Instruction::Load(to, region, _) => step(access_codes(region)[0], to),
                Instruction::Store(region, _) => step(access_codes(region)[1], Register(0)),
                Instruction::Call(to, callee, _) => call(Code::Call, to, callee as u32),
                Instruction::Help(to, helper, _) => call(Code::Help, to, helper),
                Instruction::Place(Label(label), _) => {
                    places[label as usize] = steps.len() as u32;
                    continue;
                }
                Instruction::Jump(label) => jump(steps.len(), Code::Jump, [0, 0], label),
                Instruction::Branch(test, _, label) => {
                    let (code, both) = branch_code(test, a, b);
                    jump(steps.len(), code, both, label)
                }
                Instruction::Return(_) => step(Code::Return, Register(0)),
            };
            steps.push(next);
        }
        jumps.into_iter().for_each(|at| steps[at].to = places[steps[at].to as usize]);
        let (parameters, registers) = (function.parameters as usize, function.registers as usize);
        Self { steps, parameters, registers, constants, lists }
    }

    fn slots(&self) -> usize {
        self.registers + self.constants.len()
    }

    /// Makes its frame at `base`.
    fn enter(&self, stack: &mut Vec<i64>, base: usize) {
        stack.resize(stack.len().max(base + self.slots()), 0);
        stack[base + self.registers..base + self.slots()].copy_from_slice(&self.constants);
    }
}

fn binary_code(operation: Binary) -> Code {
    match operation {
        Binary::Add => Code::Add,
        Binary::Subtract => Code::Subtract,
        Binary::Multiply => Code::Multiply,
        Binary::HighProduct => Code::HighProduct,
        Binary::And => Code::And,
        Binary::Or => Code::Or,
        Binary::Xor => Code::Xor,
        Binary::ShiftLeft => Code::ShiftLeft,
        Binary::ShiftRight => Code::ShiftRight,
        Binary::Min => Code::Min,
        _ => Code::Binary(operation),
    }
}

fn access_codes(region: Region) -> [Code; 2] {
    match region {
        Region::Words => [Code::LoadWord, Code::StoreWord],
        Region::Stamps => [Code::LoadStamp, Code::StoreStamp],
        Region::Cells => [Code::LoadCell, Code::StoreCell],
    }
}

fn branch_code(test: Test, a: u32, b: u32) -> (Code, [u32; 2]) {
    match test {
        Test::Equal => (Code::IfEqual, [a, b]),
        Test::Unequal => (Code::IfUnequal, [a, b]),
        Test::Less => (Code::IfLess, [a, b]),
        Test::AtMost => (Code::IfAtMost, [a, b]),
        Test::Greater => (Code::IfLess, [b, a]),
        Test::AtLeast => (Code::IfAtMost, [b, a]),
        Test::Below => (Code::IfBelow, [a, b]),
        Test::NotBelow => (Code::IfNotBelow, [a, b]),
    }
}

/// Where a function is: its number, its frame and its next step.
#[derive(Clone, Copy)]
struct Activation {
    routine: usize,
    base: usize,
    next: usize,
}

/// Functions, ready to be run step by step.
pub struct Portable {
    routines: Vec<Routine>,
    stack: Vec<i64>,
    callers: Vec<Activation>,
}

impl Portable {
    /// These `functions`, which call each other by their places.
    pub fn new(functions: &[Function]) -> Self {
        let routines = functions.iter().map(Routine::new).collect();
        Self { routines, stack: Vec::new(), callers: Vec::new() }
    }

    /// The result of the function `entry`, which takes one `argument`. Calls nest to `depth`.
    pub fn run(
        &mut self,
        entry: usize,
        argument: i64,
        depth: usize,
        mut memory: Memory<'_>,
        host: &mut dyn Host,
    ) -> i64 {
        let Self { routines, stack, callers } = self;
        let mut now = Activation { routine: entry, base: 0, next: 0 };
        routines[entry].enter(stack, 0);
        stack[0] = argument;
        loop {
            let routine = &routines[now.routine];
            let step = advance(routine, &mut stack[now.base..], &mut now.next, &mut memory, host);
            let result = match step.code {
                Code::Call if callers.len() < depth => {
                    let (callee, base) = (&routines[step.a as usize], now.base + routine.slots());
                    callee.enter(stack, base);
                    let slots = &routine.lists[step.b as usize..][..callee.parameters];
                    for (parameter, &slot) in slots.iter().enumerate() {
                        stack[base + parameter] = stack[now.base + slot as usize];
                    }
                    callers.push(now);
                    now = Activation { routine: step.a as usize, base, next: 0 };
                    continue;
                }
                Code::Call => TOO_DEEP,
                _ => {
                    let result = stack[now.base + step.a as usize];
                    let Some(caller) = callers.pop() else { return result };
                    now = caller;
                    result
                }
            };
            stack[now.base + routines[now.routine].steps[now.next - 1].to as usize] = result;
        }
    }
}

/// Runs `routine` from the step `resume` up to a call or a return, and gives that step.
fn advance(
    routine: &Routine,
    frame: &mut [i64],
    resume: &mut usize,
    memory: &mut Memory<'_>,
    host: &mut dyn Host,
) -> Step {
    let [words, stamps, cells] = memory.sizes().items.map(|count| count - 1);
    let (steps, mut next) = (&routine.steps[..], *resume);
    loop {
        let step = &steps[next];
        next += 1;
        let a = || frame[step.a as usize];
        let b = || frame[step.b as usize];
        // A branch that the processor predicts is quicker here than a conditional move.
        macro_rules! go_if {
            ($condition:expr) => {{
                if $condition {
                    next = std::hint::black_box(step.to) as usize;
                }
                continue;
            }};
        }
        frame[step.to as usize] = match step.code {
            Code::Move => a(),
            Code::Add => Binary::Add.apply(a(), b()),
            Code::Subtract => Binary::Subtract.apply(a(), b()),
            Code::Multiply => Binary::Multiply.apply(a(), b()),
            Code::HighProduct => Binary::HighProduct.apply(a(), b()),
            Code::And => a() & b(),
            Code::Or => a() | b(),
            Code::Xor => a() ^ b(),
            Code::ShiftLeft => Binary::ShiftLeft.apply(a(), b()),
            Code::ShiftRight => Binary::ShiftRight.apply(a(), b()),
            Code::Min => a().min(b()),
            Code::Binary(operation) => operation.apply(a(), b()),
            Code::Unary(operation) => operation.apply(a()),
            Code::Checked(operation) => {
                let Some(result) = operation.checked(a(), b()) else { continue };
                next += 1;
                result
            }
            Code::LoadWord => memory.words[a() as usize & words],
            Code::LoadStamp => memory.stamps[a() as usize & stamps],
            Code::LoadCell => memory.cell(a() as usize & cells),
            Code::StoreWord => {
                memory.words[a() as usize & words] = b();
                continue;
            }
            Code::StoreStamp => {
                memory.stamps[a() as usize & stamps] = b();
                continue;
            }
            Code::StoreCell => {
                memory.set_cell(a() as usize & cells, b());
                continue;
            }
            Code::Help => {
                let slots = &routine.lists[step.b as usize..][..4];
                let operands = std::array::from_fn(|i| frame[slots[i] as usize]);
                host.help(memory.reborrow(), step.a, operands)
            }
            Code::Jump => {
                next = step.to as usize;
                continue;
            }
            Code::IfEqual => go_if!(a() == b()),
            Code::IfUnequal => go_if!(a() != b()),
            Code::IfLess => go_if!(a() < b()),
            Code::IfAtMost => go_if!(a() <= b()),
            Code::IfBelow => go_if!(Test::Below.holds(a(), b())),
            Code::IfNotBelow => go_if!(Test::NotBelow.holds(a(), b())),
            Code::Call | Code::Return => {
                *resume = next;
                return *step;
            }
        };
    }
}

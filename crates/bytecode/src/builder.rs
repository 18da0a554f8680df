//! Writing a function. What is constant is computed here, and what cannot be reached or is never
//! read is left out.

use crate::{Binary, Function, Instruction, Label, Operand, Region, Register, Test, Unary};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Unused,
    Used,
    /// It was placed where nothing leads, and what followed was left out.
    Dropped,
}

/// A function that is being written.
pub struct Builder {
    parameters: u32,
    registers: u32,
    labels: Vec<Use>,
    instructions: Vec<Instruction>,
    /// The stretches that are seldom run. They go after all others.
    asides: Vec<Instruction>,
    open_asides: usize,
    is_reached: bool,
    usual: usize,
}

/// The place to come back to after a stretch that is seldom run.
#[must_use]
pub struct Aside {
    instructions: Vec<Instruction>,
    is_reached: bool,
}

/// A constant that is told later, in the same stretch of code.
#[must_use]
pub struct Blank(Option<usize>);

impl Builder {
    /// A function of so many `parameters`.
    pub fn new(parameters: u32) -> Self {
        Self {
            parameters,
            registers: parameters,
            labels: Vec::new(),
            instructions: Vec::new(),
            asides: Vec::new(),
            open_asides: 0,
            is_reached: true,
            usual: 0,
        }
    }

    /// Whether anything leads to the next instruction.
    pub fn is_reached(&self) -> bool {
        self.is_reached
    }

    /// How many instructions have been written outside of asides.
    pub fn size(&self) -> usize {
        self.usual
    }

    fn push(&mut self, instruction: Instruction) {
        if self.is_reached {
            self.usual += usize::from(self.open_asides == 0);
            self.instructions.push(instruction);
        }
    }

    fn computed(&mut self, instruction: impl FnOnce(Register) -> Instruction) -> Operand {
        let result = self.register();
        self.push(instruction(result));
        result.into()
    }

    /// A new register, which must be assigned before it is read.
    pub fn register(&mut self) -> Register {
        self.registers += 1;
        Register(self.registers - 1)
    }

    /// A new register that starts as `value`.
    pub fn variable(&mut self, value: impl Into<Operand>) -> Register {
        let register = self.register();
        self.assign(register, value);
        register
    }

    /// A constant that is 0 until its blank is [filled](Self::fill).
    pub fn blank(&mut self) -> (Operand, Blank) {
        let blank = Blank(self.is_reached.then_some(self.instructions.len()));
        (self.variable(0).into(), blank)
    }

    /// Gives the constant of `blank` this `value`.
    pub fn fill(&mut self, Blank(place): Blank, value: i64) {
        if let Some(Instruction::Move(_, constant)) = place.map(|at| &mut self.instructions[at]) {
            *constant = value.into();
        }
    }

    /// Gives `register` this `value`.
    pub fn assign(&mut self, register: Register, value: impl Into<Operand>) {
        self.push(Instruction::Move(register, value.into()));
    }

    /// Applies `operation` to `register` and `other`, and leaves the result in the first.
    pub fn update(&mut self, register: Register, operation: Binary, other: impl Into<Operand>) {
        self.push(Instruction::Binary(register, operation, [register.into(), other.into()]));
    }

    /// The result of `operation`.
    pub fn unary(&mut self, operation: Unary, a: Operand) -> Operand {
        match a {
            Operand::Constant(a) => operation.apply(a).into(),
            _ => self.computed(|result| Instruction::Unary(result, operation, a)),
        }
    }

    /// The result of `operation`. It may be one of the operands, and then changes as that does.
    pub fn binary(
        &mut self,
        operation: Binary,
        a: impl Into<Operand>,
        b: impl Into<Operand>,
    ) -> Operand {
        use Binary::{Add, And, Multiply, Or, ShiftLeft, ShiftRight, Subtract, Xor};
        let (a, b) = (a.into(), b.into());
        match (operation, a.constant(), b.constant()) {
            (_, Some(a), Some(b)) => operation.apply(a, b).into(),
            (Add | Subtract | Or | Xor | ShiftLeft | ShiftRight, _, Some(0)) => a,
            (Multiply, _, Some(1)) | (Multiply | And, Some(0), _) => a,
            (Add | Or | Xor, Some(0), _) | (Multiply, Some(1), _) => b,
            (Multiply | And, _, Some(0)) => b,
            _ => self.computed(|result| Instruction::Binary(result, operation, [a, b])),
        }
    }

    /// The result of `operation`, after going to `overflow` if it does not fit.
    pub fn checked(
        &mut self,
        operation: Binary,
        a: Operand,
        b: Operand,
        overflow: Label,
    ) -> Operand {
        self.refer_to(overflow);
        self.computed(|result| Instruction::Checked(result, operation, [a, b], overflow))
    }

    /// The item at `index`.
    pub fn load(&mut self, region: Region, index: impl Into<Operand>) -> Operand {
        self.computed(|result| Instruction::Load(result, region, index.into()))
    }

    /// Writes `value` at `index`.
    pub fn store(&mut self, region: Region, index: impl Into<Operand>, value: impl Into<Operand>) {
        self.push(Instruction::Store(region, [index.into(), value.into()]));
    }

    /// The result of the `function` of this number.
    pub fn call(&mut self, function: usize, arguments: &[Operand]) -> Operand {
        self.computed(|result| Instruction::Call(result, function, arguments.into()))
    }

    /// What the host gives for at most four `operands`.
    pub fn help(&mut self, helper: u32, operands: &[Operand]) -> Operand {
        let mut four = Box::new([Operand::Constant(0); 4]);
        four[..operands.len()].copy_from_slice(operands);
        self.computed(|result| Instruction::Help(result, helper, four))
    }

    /// A new label, which must be placed if anything goes to it.
    pub fn label(&mut self) -> Label {
        self.labels.push(Use::Unused);
        Label(self.labels.len() as u32 - 1)
    }

    fn refer_to(&mut self, label: Label) {
        if self.is_reached {
            let before = std::mem::replace(&mut self.labels[label.0 as usize], Use::Used);
            assert!(before != Use::Dropped, "a loop is entered at its head");
        }
    }

    /// Puts `label` before the next instruction.
    pub fn place(&mut self, label: Label) {
        let used = &mut self.labels[label.0 as usize];
        self.is_reached |= *used == Use::Used;
        if !self.is_reached {
            *used = Use::Dropped;
            return;
        }
        let leads_here =
            |last: &mut Instruction| matches!(last, Instruction::Jump(to) if *to == label);
        if self.instructions.pop_if(leads_here).is_some() {
            self.usual -= usize::from(self.open_asides == 0);
        }
        self.instructions.push(Instruction::Place(label, self.open_asides > 0));
    }

    /// Goes to `label`.
    pub fn jump(&mut self, label: Label) {
        self.refer_to(label);
        self.push(Instruction::Jump(label));
        self.is_reached = false;
    }

    /// Goes to `label` if the `test` holds.
    pub fn branch(
        &mut self,
        test: Test,
        a: impl Into<Operand>,
        b: impl Into<Operand>,
        label: Label,
    ) {
        match (a.into(), b.into()) {
            (Operand::Constant(a), Operand::Constant(b)) if test.holds(a, b) => self.jump(label),
            (Operand::Constant(_), Operand::Constant(_)) => {}
            (a, b) => {
                self.refer_to(label);
                self.push(Instruction::Branch(test, [a, b], label));
            }
        }
    }

    /// Ends the function with `result`.
    pub fn give(&mut self, result: impl Into<Operand>) {
        self.push(Instruction::Return(result.into()));
        self.is_reached = false;
    }

    /// Turns to a stretch at `label` that is seldom run. All that goes there has been written.
    pub fn step_aside(&mut self, label: Label) -> Aside {
        let instructions = std::mem::take(&mut self.instructions);
        let is_reached = std::mem::take(&mut self.is_reached);
        self.open_asides += 1;
        self.place(label);
        Aside { instructions, is_reached }
    }

    /// Comes back from a stretch that has ended in a jump or a return.
    pub fn come_back(&mut self, aside: Aside) {
        assert!(!self.is_reached, "an aside leads somewhere");
        self.asides.extend(std::mem::replace(&mut self.instructions, aside.instructions));
        self.is_reached = aside.is_reached;
        self.open_asides -= 1;
    }

    /// The function, whose last instruction is a jump or a return.
    pub fn finish(mut self) -> Function {
        assert!(!self.is_reached, "a function returns");
        self.instructions.append(&mut self.asides);
        let mut reads = vec![0u32; self.registers as usize];
        let count = |instruction: &Instruction, change: i32, reads: &mut [u32]| {
            for operand in instruction.operands() {
                if let Operand::Register(Register(read)) = *operand {
                    reads[read as usize] = reads[read as usize].wrapping_add_signed(change);
                }
            }
        };
        self.instructions.iter().for_each(|instruction| count(instruction, 1, &mut reads));
        let mut is_needed = |instruction: &Instruction| match instruction {
            Instruction::Place(label, _) => self.labels[label.0 as usize] == Use::Used,
            Instruction::Move(result, _)
            | Instruction::Unary(result, ..)
            | Instruction::Binary(result, ..)
            | Instruction::Load(result, ..)
                if reads[result.0 as usize] == 0 =>
            {
                count(instruction, -1, &mut reads);
                false
            }
            _ => true,
        };
        let mut instructions =
            Vec::from_iter(self.instructions.into_iter().rev().filter(&mut is_needed));
        instructions.reverse();
        let labels = self.labels.len() as u32;
        Function { parameters: self.parameters, registers: self.registers, labels, instructions }
    }
}

//! One function of bytecode in Cranelift's form.

use std::collections::HashMap;
use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{AbiParam, Block, InstBuilder, MemFlags, Signature, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use outplay_bytecode::{Binary, Function, Instruction, Label, Operand, Region, Sizes};
use outplay_bytecode::{HELPERS, TOO_DEEP, Test, Unary};

use crate::native::Context;

/// The signature of a function from so many words to one.
pub(crate) fn signature(module: &JITModule, parameters: u32) -> Signature {
    let mut signature = module.make_signature();
    signature.params = vec![AbiParam::new(I64); parameters as usize];
    signature.returns = vec![AbiParam::new(I64)];
    signature
}

struct Translator<'a> {
    b: FunctionBuilder<'a>,
    module: &'a mut JITModule,
    ids: &'a [Option<FuncId>],
    sizes: Sizes,
    variables: Vec<Variable>,
    blocks: Vec<Block>,
    context: Value,
    depth: Value,
    starts: [Value; 3],
    /// A number that each of these values is below. Such an index may need no mask.
    ceilings: HashMap<Value, u64>,
    is_cold: bool,
    is_open: bool,
}

/// Writes `function` with `b`. The functions that it calls have these `ids`.
pub(crate) fn translate(
    function: &Function,
    mut b: FunctionBuilder<'_>,
    module: &mut JITModule,
    ids: &[Option<FuncId>],
    sizes: Sizes,
) {
    let entry = b.create_block();
    b.append_block_params_for_function_params(entry);
    b.switch_to_block(entry);
    let parameters = b.block_params(entry).to_vec();
    let variables = Vec::from_iter((0..function.registers).map(|_| b.declare_var(I64)));
    variables
        .iter()
        .zip(&parameters[2..])
        .for_each(|(&variable, &value)| b.def_var(variable, value));
    let (context, depth) = (parameters[0], parameters[1]);
    let starts = [0, 1, 2].map(|region| {
        let offset = offset_of!(Context, starts) + region * size_of::<usize>();
        b.ins().load(I64, fixed(), context, offset as i32)
    });
    let blocks = Vec::from_iter((0..function.labels).map(|_| b.create_block()));
    let mut translator = Translator {
        b,
        module,
        ids,
        sizes,
        variables,
        blocks,
        context,
        depth,
        starts,
        ceilings: HashMap::new(),
        is_cold: false,
        is_open: true,
    };
    function.instructions.iter().for_each(|instruction| translator.instruction(instruction));
    translator.b.seal_all_blocks();
    translator.b.finalize();
}

/// The flags of a load from the context, which never changes.
fn fixed() -> MemFlags {
    MemFlags::trusted().with_readonly().with_can_move()
}

fn condition(test: Test) -> IntCC {
    match test {
        Test::Equal => IntCC::Equal,
        Test::Unequal => IntCC::NotEqual,
        Test::Less => IntCC::SignedLessThan,
        Test::AtMost => IntCC::SignedLessThanOrEqual,
        Test::Greater => IntCC::SignedGreaterThan,
        Test::AtLeast => IntCC::SignedGreaterThanOrEqual,
        Test::Below => IntCC::UnsignedLessThan,
        Test::NotBelow => IntCC::UnsignedGreaterThanOrEqual,
    }
}

impl Translator<'_> {
    fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.b.use_var(self.variables[register.0 as usize]),
            Operand::Constant(constant) => self.b.ins().iconst(I64, constant),
        }
    }

    fn block(&mut self) -> Block {
        let block = self.b.create_block();
        if self.is_cold {
            self.b.set_cold_block(block);
        }
        block
    }

    fn leave_if(&mut self, holds: Value, Label(label): Label) {
        let next = self.block();
        self.b.ins().brif(holds, self.blocks[label as usize], &[], next, &[]);
        self.b.seal_block(next);
        self.b.switch_to_block(next);
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let (register, result) = match *instruction {
            Instruction::Move(to, from) => (to, self.value(from)),
            Instruction::Unary(to, operation, a) => (to, self.unary(operation, a)),
            Instruction::Binary(to, operation, both) => (to, self.binary(operation, both)),
            Instruction::Checked(to, operation, both, overflow) => {
                (to, self.checked(operation, both, overflow))
            }
            Instruction::Load(to, region, index) => (to, self.load(region, index)),
            Instruction::Call(to, callee, ref arguments) => (to, self.call(callee, arguments)),
            Instruction::Help(to, helper, ref operands) => (to, self.help(helper, operands)),
            Instruction::Store(region, [index, value]) => return self.store(region, index, value),
            Instruction::Place(Label(label), is_cold) => {
                let block = self.blocks[label as usize];
                if self.is_open {
                    self.b.ins().jump(block, &[]);
                }
                if is_cold {
                    self.b.set_cold_block(block);
                }
                (self.is_cold, self.is_open) = (is_cold, true);
                return self.b.switch_to_block(block);
            }
            Instruction::Jump(Label(label)) => {
                self.b.ins().jump(self.blocks[label as usize], &[]);
                self.is_open = false;
                return;
            }
            Instruction::Branch(test, both, label) => {
                let [a, b] = both.map(|operand| self.value(operand));
                let holds = self.b.ins().icmp(condition(test), a, b);
                return self.leave_if(holds, label);
            }
            Instruction::Return(result) => {
                let result = self.value(result);
                self.b.ins().return_(&[result]);
                self.is_open = false;
                return;
            }
        };
        self.b.def_var(self.variables[register.0 as usize], result);
    }

    fn unary(&mut self, operation: Unary, a: Operand) -> Value {
        let a = self.value(a);
        match operation {
            Unary::CountOnes => self.b.ins().popcnt(a),
            Unary::LeadingZeros => self.b.ins().clz(a),
            Unary::TrailingOnes => {
                let zeros = self.b.ins().bnot(a);
                self.b.ins().ctz(zeros)
            }
            // Rounding never takes the root of a float below the true one, and adds at most 1.
            Unary::SquareRoot => {
                let zero = self.value(0.into());
                let a = self.b.ins().smax(a, zero);
                let float = self.b.ins().fcvt_from_sint(F64, a);
                let root = self.b.ins().sqrt(float);
                let root = self.b.ins().fcvt_to_sint(I64, root);
                let square = self.b.ins().imul(root, root);
                let is_over = self.b.ins().icmp(IntCC::UnsignedGreaterThan, square, a);
                let excess = self.b.ins().uextend(I64, is_over);
                self.b.ins().isub(root, excess)
            }
        }
    }

    fn binary(&mut self, operation: Binary, both: [Operand; 2]) -> Value {
        let [a, b] = both.map(|operand| self.value(operand));
        let ins = self.b.ins();
        match operation {
            Binary::Add => ins.iadd(a, b),
            Binary::Subtract => ins.isub(a, b),
            Binary::Multiply => ins.imul(a, b),
            Binary::HighProduct => ins.umulhi(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::ShiftLeft => ins.ishl(a, b),
            Binary::ShiftRight => ins.sshr(a, b),
            Binary::Min => ins.smin(a, b),
            Binary::Max => ins.smax(a, b),
            Binary::Quotient => {
                let one = ins.iconst(I64, 1);
                let divisor = self.b.ins().umax(b, one);
                self.b.ins().udiv(a, divisor)
            }
            Binary::Compare(test) => {
                let holds = ins.icmp(condition(test), a, b);
                self.b.ins().uextend(I64, holds)
            }
        }
    }

    fn checked(&mut self, operation: Binary, both: [Operand; 2], overflow: Label) -> Value {
        let [a, b] = both.map(|operand| self.value(operand));
        let (result, overflows) = match operation {
            Binary::Add => self.b.ins().sadd_overflow(a, b),
            Binary::Subtract => self.b.ins().ssub_overflow(a, b),
            Binary::Multiply => self.b.ins().smul_overflow(a, b),
            _ => return self.binary(operation, both),
        };
        self.leave_if(overflows, overflow);
        result
    }

    fn item_bytes(&self, region: Region) -> usize {
        if region == Region::Cells { self.sizes.cell_bytes } else { size_of::<i64>() }
    }

    /// The address of the item at `index`, which is within `region` whatever the index is.
    fn address(&mut self, region: Region, index: Operand) -> Value {
        let (count, shift) = (self.sizes.items[region as usize], self.item_bytes(region).ilog2());
        let mut index = self.value(index);
        if self.ceilings.get(&index).is_none_or(|&ceiling| ceiling > count as u64) {
            index = self.b.ins().band_imm(index, count as i64 - 1);
        }
        let offset = self.b.ins().ishl_imm(index, i64::from(shift));
        self.b.ins().iadd(self.starts[region as usize], offset)
    }

    fn load(&mut self, region: Region, index: Operand) -> Value {
        let (address, bytes) = (self.address(region, index), self.item_bytes(region));
        let (ins, flags) = (self.b.ins(), MemFlags::new().with_notrap());
        let value = match bytes {
            1 => ins.uload8(I64, flags, address, 0),
            2 => ins.uload16(I64, flags, address, 0),
            4 => ins.uload32(flags, address, 0),
            _ => return ins.load(I64, flags, address, 0),
        };
        self.ceilings.insert(value, 1 << (8 * bytes));
        value
    }

    fn store(&mut self, region: Region, index: Operand, value: Operand) {
        let (address, value) = (self.address(region, index), self.value(value));
        let (bytes, flags) = (self.item_bytes(region), MemFlags::new().with_notrap());
        match bytes {
            1 => self.b.ins().istore8(flags, value, address, 0),
            2 => self.b.ins().istore16(flags, value, address, 0),
            4 => self.b.ins().istore32(flags, value, address, 0),
            _ => self.b.ins().store(flags, value, address, 0),
        };
    }

    fn call(&mut self, callee: usize, arguments: &[Operand]) -> Value {
        let id = self.ids[callee].expect("all that is called was declared");
        let callee = self.module.declare_func_in_func(id, self.b.func);
        // The functions of one module may lie far apart in memory.
        self.b.func.dfg.ext_funcs[callee].colocated = false;
        let [calling, done] = [(); 2].map(|()| self.block());
        let result = self.b.append_block_param(done, I64);
        let too_deep = self.value(TOO_DEEP.into());
        self.b.ins().brif(self.depth, calling, &[], done, &[too_deep.into()]);
        self.b.seal_block(calling);
        self.b.switch_to_block(calling);
        let mut values = vec![self.context, self.b.ins().iadd_imm(self.depth, -1)];
        values.extend(arguments.iter().map(|&argument| self.value(argument)));
        let call = self.b.ins().call(callee, &values);
        let given = self.b.inst_results(call)[0];
        self.b.ins().jump(done, &[given.into()]);
        self.b.seal_block(done);
        self.b.switch_to_block(done);
        result
    }

    fn help(&mut self, helper: u32, operands: &[Operand; 4]) -> Value {
        assert!((helper as usize) < HELPERS);
        let mut values = vec![self.context];
        values.extend(operands.map(|operand| self.value(operand)));
        let signature = self.b.import_signature(signature(self.module, values.len() as u32));
        let (flags, offset) = (MemFlags::trusted(), offset_of!(Context, helpers) as i32);
        let helpers = self.b.ins().load(I64, flags, self.context, offset);
        let address = self.b.ins().load(I64, flags, helpers, helper as i32 * I64.bytes() as i32);
        let call = self.b.ins().call_indirect(signature, address, &values);
        self.b.inst_results(call)[0]
    }
}

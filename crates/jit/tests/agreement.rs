//! Machine code and the portable executor agree on any code, however wild its indices are.

use fastrand::Rng;
use outplay_bytecode::{Binary, Builder, Function, Host, Memory, Operand, Portable, Region};
use outplay_bytecode::{Register, Test, Unary};
use outplay_jit::Native;

const TESTS: [Test; 4] = [Test::Equal, Test::Less, Test::AtMost, Test::Below];
const REGIONS: [Region; 3] = [Region::Words, Region::Stamps, Region::Cells];
const UNARY: [Unary; 4] =
    [Unary::CountOnes, Unary::LeadingZeros, Unary::TrailingOnes, Unary::SquareRoot];

struct Scrambler;

impl Host for Scrambler {
    fn help(&mut self, memory: Memory<'_>, helper: u32, [a, b, c, d]: [i64; 4]) -> i64 {
        memory.words[helper as usize] ^= a;
        memory.stamps[1] ^ b ^ (c >> 1) ^ (d >> 2) ^ memory.cell(2)
    }
}

fn number(rng: &mut Rng) -> i64 {
    let root = rng.i64(0..=i64::MAX.isqrt());
    let choices = [0, -1, i64::MIN, i64::MAX, rng.i64(-70..70), rng.i64(..), root * root - 1];
    rng.choice(choices).unwrap()
}

fn function(rng: &mut Rng, functions: usize) -> Function {
    use Binary::*;
    let mut b = Builder::new(1);
    let (total, end) = (b.variable(0), b.label());
    let mut values = vec![Operand::from(Register(0))];
    for _ in 0..30 {
        let [x, y] = [(); 2].map(|()| match rng.u32(..3) {
            0 => number(rng).into(),
            _ => *rng.choice(&values).unwrap(),
        });
        let test = rng.choice(TESTS).map(|test| if rng.bool() { test } else { !test }).unwrap();
        let region = rng.choice(REGIONS).unwrap();
        #[rustfmt::skip]
        let operation = rng.choice([
            Add, Subtract, Multiply, HighProduct, Quotient, And, Or, Xor, ShiftLeft, ShiftRight,
            Min, Max, Compare(test),
        ]).unwrap();
        let value = match rng.u32(..16) {
            0 => b.checked(operation, x, y, end),
            1 if values.len() % 4 == 0 => b.call(rng.usize(..functions), &[x]),
            2 => b.help(rng.u32(..4), &[x, y, total.into(), y]),
            3 | 4 => b.unary(rng.choice(UNARY).unwrap(), x),
            5 | 6 => b.load(region, x),
            7..=9 => {
                let skip = b.label();
                b.branch(test, x, y, skip);
                b.store(region, x, y);
                b.place(skip);
                continue;
            }
            _ => b.binary(operation, x, y),
        };
        b.update(total, Multiply, 3);
        b.update(total, Add, value);
        values.push(value);
    }
    b.place(end);
    b.give(total);
    b.finish()
}

#[test]
fn both_executors_leave_the_same_result_and_memory() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let functions = Vec::from_iter((0..2).map(|_| function(&mut rng, 2)));
        let argument = number(&mut rng);
        let [portable, native] = [false, true].map(|is_native| {
            let (mut words, mut stamps, mut cells) = ([7; 8], [9; 256], [200; 32]);
            let cell_bytes = 1 << (round % 4);
            let memory =
                Memory { words: &mut words, stamps: &mut stamps, cells: &mut cells, cell_bytes };
            let result = if is_native {
                let code = Native::new(&functions, 0, memory.sizes()).unwrap();
                code.run(argument, 3, memory, &mut Scrambler)
            } else {
                Portable::new(&functions).run(0, argument, 3, memory, &mut Scrambler)
            };
            (result, words, stamps, cells)
        });
        assert_eq!(portable, native, "{functions:?}");
    }
}

#[test]
fn square_roots_are_exact_beside_squares() {
    let mut b = Builder::new(1);
    let root = b.unary(Unary::SquareRoot, Register(0).into());
    b.give(root);
    let (mut words, mut stamps) = ([0], [0]);
    let mut memory =
        Memory { words: &mut words, stamps: &mut stamps, cells: &mut [0], cell_bytes: 1 };
    let (code, mut rng) =
        (Native::new(&[b.finish()], 0, memory.sizes()).unwrap(), Rng::with_seed(2));
    for _ in 0..100_000 {
        let root = rng.i64(1..=i64::MAX.isqrt() >> rng.clone().u32(..8));
        for (square, expected) in [(root * root, root), (root * root - 1, root - 1)] {
            assert_eq!(code.run(square, 0, memory.reborrow(), &mut Scrambler), expected);
        }
    }
}

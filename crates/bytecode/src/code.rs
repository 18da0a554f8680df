//! The instructions, and what each computes.

use crate::Region;

/// What a call gives if it would nest too deep.
pub const TOO_DEEP: i64 = i64::MIN;

/// A variable of a function. Its parameters are the first ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u32);

/// A place in a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

/// What an instruction reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The present value of a register.
    Register(Register),
    /// A number.
    Constant(i64),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl From<i64> for Operand {
    fn from(constant: i64) -> Self {
        Self::Constant(constant)
    }
}

impl Operand {
    /// The number that it is.
    pub fn constant(self) -> Option<i64> {
        if let Self::Constant(constant) = self { Some(constant) } else { None }
    }
}

/// A comparison. The last two take their operands as unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their names say what they are")]
pub enum Test {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Below,
    NotBelow,
}

impl Test {
    /// Whether it holds of `a` and `b`.
    #[inline]
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
            Self::Below => (a as u64) < b as u64,
            Self::NotBelow => a as u64 >= b as u64,
        }
    }
}

impl std::ops::Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Below => Self::NotBelow,
            Self::NotBelow => Self::Below,
        }
    }
}

/// An operation on two numbers. Results wrap round, and so does a shift past 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their names say what they are")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// The upper half of the unsigned product.
    HighProduct,
    /// The unsigned quotient, where 0 divides as 1 does.
    Quotient,
    And,
    Or,
    Xor,
    ShiftLeft,
    /// It keeps the sign.
    ShiftRight,
    Min,
    Max,
    /// 1 if the test holds, and else 0.
    Compare(Test),
}

impl Binary {
    /// Its result.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::HighProduct => ((u128::from(a as u64) * u128::from(b as u64)) >> 64) as i64,
            Self::Quotient => (a as u64 / (b as u64).max(1)) as i64,
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.wrapping_shl(b as u32),
            Self::ShiftRight => a.wrapping_shr(b as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Compare(test) => test.holds(a, b).into(),
        }
    }

    /// Its result, unless it is a sum, difference or product that overflows.
    #[inline]
    pub(crate) fn checked(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            _ => Some(self.apply(a, b)),
        }
    }
}

/// An operation on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their names say what they are")]
pub enum Unary {
    CountOnes,
    LeadingZeros,
    TrailingOnes,
    /// Rounded down, and 0 for a negative number.
    SquareRoot,
}

impl Unary {
    /// Its result.
    #[inline]
    pub fn apply(self, a: i64) -> i64 {
        match self {
            Self::CountOnes => a.count_ones().into(),
            Self::LeadingZeros => a.leading_zeros().into(),
            Self::TrailingOnes => a.trailing_ones().into(),
            Self::SquareRoot => a.max(0).isqrt(),
        }
    }
}

/// One step. A register that comes first takes the result.
#[derive(Clone, Debug)]
pub enum Instruction {
    /// A copy.
    Move(Register, Operand),
    /// An operation on one number.
    Unary(Register, Unary, Operand),
    /// An operation on two.
    Binary(Register, Binary, [Operand; 2]),
    /// The same, which goes to the label if it overflows.
    Checked(Register, Binary, [Operand; 2], Label),
    /// Reads the item at an index.
    Load(Register, Region, Operand),
    /// Writes the second operand at the index that is the first.
    Store(Region, [Operand; 2]),
    /// Calls the function of this number.
    Call(Register, usize, Box<[Operand]>),
    /// Asks the host for the help of this number.
    Help(Register, u32, Box<[Operand; 4]>),
    /// The place of a label, and whether what follows it is seldom run.
    Place(Label, bool),
    /// Goes to the label.
    Jump(Label),
    /// Goes to the label if the test holds.
    Branch(Test, [Operand; 2], Label),
    /// Ends the function.
    Return(Operand),
}

impl Instruction {
    /// What it reads.
    pub(crate) fn operands(&self) -> &[Operand] {
        match self {
            Self::Move(_, one) | Self::Unary(.., one) | Self::Load(.., one) | Self::Return(one) => {
                std::slice::from_ref(one)
            }
            Self::Binary(.., two)
            | Self::Checked(_, _, two, _)
            | Self::Store(_, two)
            | Self::Branch(_, two, _) => two,
            Self::Call(.., all) => all,
            Self::Help(.., four) => &four[..],
            Self::Place(..) | Self::Jump(_) => &[],
        }
    }
}

/// Instructions that a [`Builder`](crate::Builder) has made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Function {
    /// How many it takes.
    pub parameters: u32,
    /// How many it names, with the parameters.
    pub registers: u32,
    /// How many it names.
    pub labels: u32,
    /// The last is a jump or a return.
    pub instructions: Vec<Instruction>,
}

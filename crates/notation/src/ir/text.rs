//! Writing integer expressions so that they read back.

use super::{Expr, Function, Kind, Operator};
use crate::value::Value;

impl Operator {
    /// How it is written.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide | Self::DivideExactly => "/",
            Self::Remainder => "%",
            Self::Power => "**",
            Self::Xor => "xor",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::In => "in",
        }
    }

    /// Whether an `inner` operation needs no brackets as its operand on this side.
    fn takes_bare(self, inner: Self, is_left: bool) -> bool {
        use Operator::{Add, BitAnd, BitOr, Divide, Multiply, Remainder, Subtract, Xor};
        match (self, inner) {
            (_, Add | Subtract | Multiply | Divide | Remainder) if self.is_comparison() => true,
            (Add | Subtract, Multiply | Divide | Remainder) | (Add, Add | Subtract) => true,
            (Subtract, Add | Subtract) | (Multiply | Divide | Remainder, Multiply) => is_left,
            (Xor | BitAnd | BitOr, _) => self == inner,
            _ => false,
        }
    }
}

impl Expr {
    /// The `text` of its operand at `place`, in brackets wherever a reader might doubt the order.
    /// Those are enough in C++, Python and Rust too.
    pub fn bracket_operand(&self, place: usize, text: String) -> String {
        let operand = &self.operands()[place];
        let is_bare = match (&self.kind, &operand.kind) {
            (Kind::Function(Function::Beatty, _), _) => operand.is_atom(),
            (Kind::Function(..) | Kind::Call(..) | Kind::If(_), _) => true,
            (Kind::Index(_), _) if place == 1 => true,
            (Kind::Binary(outer, _), Kind::Binary(inner, _)) => {
                outer.takes_bare(*inner, place == 0)
            }
            (Kind::Binary(outer, _), Kind::Negative(_)) => *outer != Operator::Power,
            (Kind::And(_), Kind::And(_)) | (Kind::Or(_), Kind::Or(_)) => true,
            (Kind::And(_) | Kind::Or(_), Kind::Binary(..)) => true,
            _ => operand.is_atom(),
        };
        if is_bare { text } else { format!("({text})") }
    }

    fn is_atom(&self) -> bool {
        use Kind::{Call, Index, Literal, Local};
        matches!(
            self.kind,
            Literal(Value::Int(0..)) | Local(_) | Kind::Function(..) | Call(..) | Index(_)
        )
    }

    /// It as source, given the names of the `slots`, if it is made only of numbers, variables,
    /// operators, choices and built-in functions.
    pub fn text(&self, slots: &[String]) -> Option<String> {
        let operand = |(place, operand): (usize, &Self)| {
            Some(self.bracket_operand(place, crate::deeper(|| operand.text(slots))?))
        };
        let operands: Vec<_> =
            self.operands().iter().enumerate().map(operand).collect::<Option<_>>()?;
        Some(match (&self.kind, &operands[..]) {
            (Kind::Literal(Value::Int(number)), _) => number.to_string(),
            (Kind::Local(slot), _) => slots[*slot].clone(),
            (Kind::Negative(_), [a]) => format!("-{a}"),
            (Kind::Not(_), [a]) => format!("not {a}"),
            (Kind::Binary(operator, _), [a, b]) => format!("{a} {} {b}", operator.symbol()),
            (Kind::And(_), [a, b]) => format!("{a} and {b}"),
            (Kind::Or(_), [a, b]) => format!("{a} or {b}"),
            (Kind::If(_), [a, b, c]) => format!("if {a} then {b} else {c}"),
            (Kind::Function(Function::Beatty, all), [x, shift, square, divisor]) => {
                let surd = match all[1].kind {
                    Kind::Literal(Value::Int(0)) => format!("sqrt({square})"),
                    Kind::Literal(Value::Int(shift @ ..0)) => {
                        format!("(sqrt({square}) - {})", shift.unsigned_abs())
                    }
                    _ => format!("({shift} + sqrt({square}))"),
                };
                let division = if divisor == "1" { String::new() } else { format!(" / {divisor}") };
                format!("floor({x} * {surd}{division})")
            }
            (Kind::Function(function, _), all) => {
                format!("{}({})", function.name()?, all.join(", "))
            }
            _ => return None,
        })
    }
}

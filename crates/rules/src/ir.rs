//! The checked program: names are slots and numbers, and each expression has one reading.

use std::sync::{Arc, OnceLock};

use outplay_games::{Entry, Family};

use crate::Span;
use crate::value::Value;

/// The place of a variable in its definition's frame. Parameters come first.
pub(crate) type Slot = usize;

/// The place of a definition in the program.
pub(crate) type Id = usize;

pub(crate) struct Definition {
    /// Empty for braces that stand inside an expression.
    pub(crate) name: String,
    pub(crate) parameters: usize,
    /// The name of each slot.
    pub(crate) slots: Vec<String>,
    pub(crate) body: Body,
    pub(crate) written: Written,
    /// Whether it may lead to different moves for the two players.
    pub(crate) partizan: bool,
    /// Whether it may lead to an option of several parts.
    pub(crate) splits: bool,
    /// Whether it may lead back to itself.
    pub(crate) recurs: bool,
}

pub(crate) enum Body {
    /// The options of both players, or Left's and then Right's.
    Rule(Vec<Vec<Group>>),
    /// A plain function, and whether it is known to return a game.
    Function(Expr, bool),
    Constant(Expr, OnceLock<Value>),
}

/// How a position of a rule is written.
pub(crate) enum Written {
    /// `name(arguments)`.
    Call,
    /// `name`.
    Bare,
    /// As the braces at this place, with a parameter's value at each of these places.
    Braces(Span, Vec<(Span, Slot)>),
}

/// An option or a list item, for each way to satisfy the clauses.
pub(crate) struct Group {
    pub(crate) clauses: Vec<Clause>,
    pub(crate) item: Expr,
}

pub(crate) enum Clause {
    For(Slot, Expr),
    If(Expr),
    Let(Slot, Expr),
}

pub(crate) struct Expr {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

pub(crate) enum Kind {
    Literal(Value),
    /// A value literal that is no nimber.
    Canonical(outplay_values::Value),
    Local(Slot),
    Constant(Id),
    /// Stores a value and gives it.
    Keep(Slot, Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
    Range {
        bounds: Box<[Expr; 2]>,
        inclusive: bool,
    },
    List(Vec<Expr>),
    Comprehension(Box<Group>),
    Index(Box<[Expr; 2]>),
    Slice(Box<Expr>, [Option<Box<Expr>>; 2]),
    Function(Function, Vec<Expr>),
    /// A call of a plain function.
    Call(Id, Vec<Expr>),
    /// A position of one of the program's rules.
    Rule(Id, Vec<Expr>),
    /// A position of a built-in game.
    Builtin(Box<Builtin>),
    /// A built-in game as a factor of a product.
    GameName(&'static &'static str, Vec<Expr>),
    Nimber(Box<Expr>),
    /// A sum of games, played as typed.
    Sum(Vec<Expr>),
    /// A game, or an integer that stands for one. In braces without a bar that must be 0.
    AsGame {
        value: Box<Expr>,
        impartial: bool,
    },
}

pub(crate) struct Builtin {
    pub(crate) entry: &'static Entry,
    pub(crate) parameters: Vec<Expr>,
    pub(crate) arguments: Vec<Expr>,
    /// The game, once it is made, if its parameters use no variable.
    pub(crate) fixed: Option<OnceLock<Arc<dyn Family>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// A division in a constant, which would mean something else as a game if it rounded.
    DivideExactly,
    Remainder,
    Power,
    Xor,
    BitAnd,
    ShiftLeft,
    ShiftRight,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
}

impl Operator {
    pub(crate) fn is_comparison(self) -> bool {
        use Operator::{AtLeast, AtMost, Equal, Greater, In, Less, Unequal};
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast | In)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Gcd,
    Isqrt,
    Popcount,
    BitLength,
    BitOr,
    IsPrime,
    Divisors,
    Mex,
    NimProduct,
    Len,
    Sum,
    Sorted,
    Reversed,
    Any,
    All,
    Set,
    Product,
    Stem,
    Cool,
    Tiny,
    Miny,
    /// The exact quotient of the products of two lists. It has no name.
    Quotient,
    Read,
}

/// Each function's name, and how many arguments it takes: `None` for several, or one list of them.
pub(crate) const FUNCTIONS: &[(&str, Function, Option<usize>)] = &[
    ("min", Function::Min, None),
    ("max", Function::Max, None),
    ("abs", Function::Abs, Some(1)),
    ("gcd", Function::Gcd, None),
    ("isqrt", Function::Isqrt, Some(1)),
    ("popcount", Function::Popcount, Some(1)),
    ("bit_length", Function::BitLength, Some(1)),
    ("bit_or", Function::BitOr, None),
    ("is_prime", Function::IsPrime, Some(1)),
    ("divisors", Function::Divisors, Some(1)),
    ("mex", Function::Mex, None),
    ("nim_product", Function::NimProduct, None),
    ("len", Function::Len, Some(1)),
    ("sum", Function::Sum, Some(1)),
    ("sorted", Function::Sorted, Some(1)),
    ("reversed", Function::Reversed, Some(1)),
    ("any", Function::Any, Some(1)),
    ("all", Function::All, Some(1)),
    ("set", Function::Set, Some(3)),
    ("product", Function::Product, Some(2)),
    ("stem", Function::Stem, Some(1)),
    ("cool", Function::Cool, Some(2)),
    ("Tiny", Function::Tiny, Some(1)),
    ("Miny", Function::Miny, Some(1)),
    ("read", Function::Read, Some(1)),
];

impl Group {
    /// The expressions of its clauses, and its item.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let clauses =
            self.clauses.iter().map(|(Clause::For(_, e) | Clause::If(e) | Clause::Let(_, e))| e);
        clauses.chain([&self.item])
    }
}

impl Definition {
    /// The expressions at the top of its body.
    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        match &self.body {
            Body::Rule(sides) => sides.iter().flatten().flat_map(Group::expressions).collect(),
            Body::Function(body, _) | Body::Constant(body, _) => vec![body],
        }
    }
}

impl Expr {
    /// It and all expressions within it.
    pub(crate) fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            match &next.kind {
                Kind::Literal(_) | Kind::Canonical(_) | Kind::Local(_) | Kind::Constant(_) => {}
                Kind::Keep(_, one)
                | Kind::Negative(one)
                | Kind::Not(one)
                | Kind::Nimber(one)
                | Kind::AsGame { value: one, .. } => pending.push(one),
                Kind::Binary(_, two)
                | Kind::And(two)
                | Kind::Or(two)
                | Kind::Index(two)
                | Kind::Range { bounds: two, .. } => pending.extend(&**two),
                Kind::If(three) => pending.extend(&**three),
                Kind::List(all)
                | Kind::Function(_, all)
                | Kind::Call(_, all)
                | Kind::Rule(_, all)
                | Kind::GameName(_, all)
                | Kind::Sum(all) => pending.extend(all),
                Kind::Comprehension(group) => pending.extend(group.expressions()),
                Kind::Slice(base, bounds) => {
                    pending.extend(bounds.iter().flatten().chain([base]).map(|e| &**e))
                }
                Kind::Builtin(call) => {
                    pending.extend(call.parameters.iter().chain(&call.arguments))
                }
            }
            Some(next)
        })
    }

    /// Whether it gives a game by its very form.
    pub(crate) fn is_game(&self) -> bool {
        matches!(
            self.kind,
            Kind::Rule(..)
                | Kind::Builtin(_)
                | Kind::Nimber(_)
                | Kind::Sum(_)
                | Kind::AsGame { .. }
                | Kind::Function(Function::Stem, _)
        ) || self.is_value()
    }

    /// Whether it gives a game that plays as a canonical form, and may be partizan.
    pub(crate) fn is_value(&self) -> bool {
        use Function::{Cool, Miny, Tiny};
        matches!(self.kind, Kind::Canonical(_) | Kind::Function(Cool | Tiny | Miny, _))
    }

    /// The definition that it uses directly, if it does.
    pub(crate) fn callee(&self) -> Option<Id> {
        match self.kind {
            Kind::Constant(id) | Kind::Call(id, _) | Kind::Rule(id, _) => Some(id),
            _ => None,
        }
    }

    /// Whether its value does not depend on any variable.
    pub(crate) fn is_closed(&self) -> bool {
        let mut bound = Vec::new();
        self.walk().all(|inner| match &inner.kind {
            Kind::Comprehension(group) => {
                bound.extend(group.clauses.iter().filter_map(|clause| match clause {
                    Clause::For(slot, _) | Clause::Let(slot, _) => Some(*slot),
                    Clause::If(_) => None,
                }));
                true
            }
            Kind::Local(slot) => bound.contains(slot),
            _ => true,
        })
    }
}

//! The checked program: names are slots and numbers, and each expression has one reading.

mod function;
mod text;

use std::sync::{Arc, OnceLock};

use outplay_games::{Entry, Family};
use outplay_search::Fate;

pub use self::function::Function;
pub(crate) use self::function::{Arity, FUNCTIONS};
use crate::Span;
use crate::value::Value;

/// The place of a variable in its definition's frame. Parameters come first.
pub type Slot = usize;

/// The place of a definition in the program.
pub type Id = usize;

/// A rule, a plain function or a constant.
pub struct Definition {
    /// Empty for braces that stand inside an expression.
    pub name: String,
    /// For each parameter, whether it may be negative.
    pub signed: Vec<bool>,
    /// The name of each slot.
    pub slots: Vec<String>,
    /// What it is.
    pub body: Body,
    pub(crate) written: Written,
    /// What follows from it and all that it uses.
    pub facts: Facts,
}

/// What may happen in play from a definition, or in a call of it.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// It may lead to different moves for the two players.
    pub partizan: bool,
    /// It may lead to an option of several parts.
    pub splits: bool,
    /// It may lead to `win`, `loss` or `draw`.
    pub has_endings: bool,
    /// It may lead to a move with a gain.
    pub has_scores: bool,
    /// It may lead back to itself.
    pub recurs: bool,
    /// It lies on a way from a rule back to that rule.
    pub passes_play: bool,
    /// It is a plain function that may call itself, if only through others.
    pub calls_itself: bool,
    /// It is a plain function whose results are kept.
    pub memoised: bool,
}

/// The right side of a definition.
pub enum Body {
    /// The options of both players, or Left's and then Right's.
    Rule(Vec<Vec<Group>>),
    /// A plain function, and whether it is known to return a game.
    Function(Expr, bool),
    /// A constant, and its value once that has been needed.
    Constant(Expr, OnceLock<Value>),
}

/// How a position of a rule is written.
pub(crate) enum Written {
    /// `name(arguments)`, with only the first so many.
    Call(usize),
    /// `name`.
    Bare,
    /// As the braces at this place, with a parameter's value at each of these places.
    Braces(Span, Vec<(Span, Slot)>),
}

/// An option or a list item, for each way to satisfy the clauses.
#[derive(Clone)]
pub struct Group {
    /// From left to right.
    pub clauses: Vec<Clause>,
    /// The option or item.
    pub item: Expr,
    /// The points that the option gives the mover. They are computed after it.
    pub gain: Option<Expr>,
}

/// One clause of a [`Group`].
#[derive(Clone)]
pub enum Clause {
    /// `for x in items`.
    For(Slot, Expr),
    /// `if condition`.
    If(Expr),
    /// `let x = value`.
    Let(Slot, Expr),
}

/// An expression.
#[derive(Clone)]
pub struct Expr {
    /// What it computes.
    pub kind: Kind,
    /// Where it was written.
    pub span: Span,
}

/// The forms of an expression.
#[derive(Clone)]
pub enum Kind {
    /// A number or a string.
    Literal(Value),
    /// A value literal that is no nimber.
    Canonical(outplay_values::Value),
    /// `win`, `loss` or `draw`.
    Ending(Fate),
    /// A variable.
    Local(Slot),
    /// A named constant.
    Constant(Id),
    /// Stores a value and gives it.
    Keep(Slot, Box<Expr>),
    /// Stores the first, and gives the second.
    Let(Slot, Box<[Expr; 2]>),
    /// `-a`, of a number or a game.
    Negative(Box<Expr>),
    /// `not a`.
    Not(Box<Expr>),
    /// An operator that needs both its operands.
    Binary(Operator, Box<[Expr; 2]>),
    /// `a and b`.
    And(Box<[Expr; 2]>),
    /// `a or b`.
    Or(Box<[Expr; 2]>),
    /// `if a then b else c`.
    If(Box<[Expr; 3]>),
    /// `a..b` or `a..<b`.
    Range {
        /// Its two ends.
        bounds: Box<[Expr; 2]>,
        /// Whether it holds the second.
        inclusive: bool,
    },
    /// `[a, b]`.
    List(Vec<Expr>),
    /// `[item for x in items]`.
    Comprehension(Box<Group>),
    /// `a[i]`.
    Index(Box<[Expr; 2]>),
    /// `a[i:j]`.
    Slice(Box<[Expr; 3]>),
    /// A call of a built-in function.
    Function(Function, Vec<Expr>),
    /// A call of a plain function.
    Call(Id, Vec<Expr>),
    /// A position of one of the program's rules.
    Rule(Id, Vec<Expr>),
    /// A position of a built-in game.
    Builtin(Box<Builtin>),
    /// A built-in game as a factor of a product.
    GameName(&'static &'static str, Vec<Expr>),
    /// `*(n)`.
    Nimber(Box<Expr>),
    /// A sum of games, played as typed.
    Sum(Vec<Expr>),
    /// A game, or an integer that stands for one.
    AsGame {
        /// The game or the integer.
        value: Box<Expr>,
        /// Whether it is in braces without a bar, where an integer must be 0.
        impartial: bool,
    },
}

/// A position of a built-in game.
#[derive(Clone)]
pub struct Builtin {
    /// The game.
    pub entry: &'static Entry,
    /// What stands in its square brackets.
    pub parameters: Vec<Expr>,
    /// What stands in its round brackets.
    pub arguments: Vec<Expr>,
    /// The game, once it is made, if its parameters use no variable.
    pub fixed: Option<OnceLock<Arc<dyn Family>>>,
}

/// The operators, with Python's meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "their names say what they are")]
pub enum Operator {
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
    BitOr,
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
    /// Whether it gives a condition.
    pub fn is_comparison(self) -> bool {
        use Operator::{AtLeast, AtMost, Equal, Greater, In, Less, Unequal};
        matches!(self, Equal | Unequal | Less | AtMost | Greater | AtLeast | In)
    }
}

impl Clause {
    /// What it computes.
    pub fn expression(&self) -> &Expr {
        let (Self::For(_, expr) | Self::If(expr) | Self::Let(_, expr)) = self;
        expr
    }
}

impl Group {
    /// Whether one of its clauses is a `for`.
    pub fn has_loop(&self) -> bool {
        self.clauses.iter().any(|clause| matches!(clause, Clause::For(..)))
    }

    /// The expressions of its clauses, its gain and its item.
    pub fn expressions(&self) -> impl DoubleEndedIterator<Item = &Expr> {
        self.clauses.iter().map(Clause::expression).chain(&self.gain).chain([&self.item])
    }
}

impl Definition {
    /// How many parameters it has.
    pub fn parameters(&self) -> usize {
        self.signed.len()
    }

    /// The groups of options that `player` has, if it is a rule.
    pub fn groups(&self, player: outplay_search::Player) -> &[Group] {
        let Body::Rule(sides) = &self.body else { return &[] };
        &sides[(player as usize).min(sides.len() - 1)]
    }

    /// The gains of its options.
    pub(crate) fn gains(&self) -> impl Iterator<Item = &Expr> {
        let sides = if let Body::Rule(sides) = &self.body { &sides[..] } else { &[] };
        sides.iter().flatten().flat_map(|group| &group.gain)
    }

    /// The expressions at the top of its body.
    pub fn expressions(&self) -> Vec<&Expr> {
        match &self.body {
            Body::Rule(sides) => sides.iter().flatten().flat_map(Group::expressions).collect(),
            Body::Function(body, _) | Body::Constant(body, _) => vec![body],
        }
    }
}

/// The operands of `$kind`, but for a comprehension's and the parameters of a built-in game.
macro_rules! operands {
    ($kind:expr, $one:path, $($borrow:tt)+) => {
        match $kind {
            Kind::Literal(_)
            | Kind::Canonical(_)
            | Kind::Ending(_)
            | Kind::Local(_)
            | Kind::Constant(_)
            | Kind::Comprehension(_) => $($borrow)+ [],
            Kind::Keep(_, one)
            | Kind::Negative(one)
            | Kind::Not(one)
            | Kind::Nimber(one)
            | Kind::AsGame { value: one, .. } => $one($($borrow)+ **one),
            Kind::Let(_, two)
            | Kind::Binary(_, two)
            | Kind::And(two)
            | Kind::Or(two)
            | Kind::Index(two)
            | Kind::Range { bounds: two, .. } => $($borrow)+ two[..],
            Kind::If(three) | Kind::Slice(three) => $($borrow)+ three[..],
            Kind::List(all)
            | Kind::Function(_, all)
            | Kind::Call(_, all)
            | Kind::Rule(_, all)
            | Kind::GameName(_, all)
            | Kind::Sum(all) => $($borrow)+ all[..],
            Kind::Builtin(call) => $($borrow)+ call.arguments[..],
        }
    };
}

impl Expr {
    /// Its operands from left to right, but for a comprehension's and what stands in the square
    /// brackets of a built-in game.
    pub fn operands(&self) -> &[Self] {
        operands!(&self.kind, std::slice::from_ref, &)
    }

    /// The same, to be changed.
    pub fn operands_mut(&mut self) -> &mut [Self] {
        operands!(&mut self.kind, std::slice::from_mut, &mut)
    }

    /// It and all expressions within it.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        self.walk_into(|_| true)
    }

    /// It and the expressions within it, looking only into those that `is_open`.
    pub fn walk_into(&self, is_open: impl Fn(&Self) -> bool) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            if is_open(next) {
                match &next.kind {
                    Kind::Comprehension(group) => pending.extend(group.expressions()),
                    Kind::Builtin(call) => pending.extend(&call.parameters),
                    _ => {}
                }
                pending.extend(next.operands());
            }
            Some(next)
        })
    }

    /// Whether it gives a game by its very form.
    pub fn is_game(&self) -> bool {
        match &self.kind {
            Kind::Function(function, _) => function.gives_game(),
            Kind::Rule(..)
            | Kind::Builtin(_)
            | Kind::Nimber(_)
            | Kind::Sum(_)
            | Kind::AsGame { .. }
            | Kind::Canonical(_)
            | Kind::Ending(_) => true,
            _ => false,
        }
    }

    /// Whether it gives a game that plays as a canonical form, and may be partizan.
    pub(crate) fn is_value(&self) -> bool {
        use Function::{Cool, Miny, Tiny};
        matches!(self.kind, Kind::Canonical(_) | Kind::Function(Cool | Tiny | Miny, _))
    }

    /// Whether one of its terms is a quotient that is rounded down.
    pub fn rounds(&self) -> bool {
        use Operator::{Add, Divide, Subtract};
        let is_sum =
            |expr: &Self| matches!(expr.kind, Kind::Negative(_) | Kind::Binary(Add | Subtract, _));
        self.walk_into(is_sum).any(|term| matches!(term.kind, Kind::Binary(Divide, _)))
    }

    /// The definition that it uses directly, if it does.
    pub fn callee(&self) -> Option<Id> {
        match self.kind {
            Kind::Constant(id) | Kind::Call(id, _) | Kind::Rule(id, _) => Some(id),
            _ => None,
        }
    }

    /// Whether it uses the variable in `slot`.
    pub fn uses(&self, slot: Slot) -> bool {
        self.walk().any(|inner| matches!(inner.kind, Kind::Local(used) if used == slot))
    }

    /// Whether its value does not depend on any variable.
    pub fn is_closed(&self) -> bool {
        let (mut bound, mut used) = (Vec::new(), Vec::new());
        for inner in self.walk() {
            match &inner.kind {
                Kind::Comprehension(group) => {
                    bound.extend(group.clauses.iter().filter_map(|clause| match clause {
                        Clause::For(slot, _) | Clause::Let(slot, _) => Some(*slot),
                        Clause::If(_) => None,
                    }));
                }
                Kind::Keep(slot, _) | Kind::Let(slot, _) => bound.push(*slot),
                Kind::Local(slot) => used.push(*slot),
                _ => {}
            }
        }
        // What is kept may be used beyond the expression that keeps it.
        let is_kept_for_later =
            |inner: &Self| matches!(inner.kind, Kind::Keep(slot, _) if !used.contains(&slot));
        used.iter().all(|slot| bound.contains(slot)) && !self.walk().any(is_kept_for_later)
    }
}

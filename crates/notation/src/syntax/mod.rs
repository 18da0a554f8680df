//! The syntax tree: a source as it was written, before names and readings are resolved.

mod groups;
mod lexer;
mod literal;
mod parser;

pub(crate) use lexer::scientific;
pub(crate) use literal::is_literal;
pub(crate) use parser::parse;

use crate::Span;
use crate::ir::Operator;

/// A name where it is bound.
#[derive(Clone, Debug)]
pub(crate) struct Name<'s> {
    pub(crate) text: &'s str,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement<'s> {
    Definition(Definition<'s>),
    Position(Syntax<'s>),
}

#[derive(Clone, Debug)]
pub(crate) struct Definition<'s> {
    pub(crate) name: Name<'s>,
    /// `None` if the name has no round brackets.
    pub(crate) parameters: Option<Vec<Name<'s>>>,
    /// For each parameter, whether it may be negative.
    pub(crate) signed: Vec<bool>,
    pub(crate) body: Syntax<'s>,
}

#[derive(Clone, Debug)]
pub(crate) struct Syntax<'s> {
    pub(crate) shape: Shape<'s>,
    pub(crate) span: Span,
}

type Child<'s> = Box<Syntax<'s>>;

#[derive(Clone, Debug)]
pub(crate) enum Shape<'s> {
    Integer(i128),
    /// Digits with a point, such as `0.77` or `2.5e6`.
    Code(&'s str),
    Text(String),
    Name(&'s str),
    /// A value literal that is no integer expression, such as `*2` or `1^*`.
    Literal(&'s str),
    /// `*(e)`.
    Nimber(Child<'s>),
    /// `+-e`, `+-(e, f)` or `+-{e, f}`, by Left's options.
    Switch(Vec<Group<'s>>),
    Negative(Child<'s>),
    /// `~e`.
    Complement(Child<'s>),
    Not(Child<'s>),
    /// `signed name`, which only a parameter may be.
    Signed(&'s str),
    /// An expression, and the `let`s after it.
    Let(Box<Group<'s>>),
    /// Operators of one precedence, from left to right.
    Chain(Child<'s>, Vec<(Infix, Syntax<'s>)>),
    If(Box<[Syntax<'s>; 3]>),
    List(Vec<Syntax<'s>>),
    Comprehension(Box<Group<'s>>),
    /// `a[i]`, or a game with what fixes its rules.
    Index(Child<'s>, Vec<Syntax<'s>>),
    Slice(Child<'s>, [Option<Child<'s>>; 2]),
    Call(Child<'s>, Vec<Syntax<'s>>),
    /// The options of both players, or Left's and then Right's.
    Braces(Vec<Vec<Group<'s>>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Infix {
    Or,
    And,
    NotIn,
    Range { inclusive: bool },
    Plain(Operator),
}

/// An option or a list item, with its clauses.
#[derive(Clone, Debug)]
pub(crate) struct Group<'s> {
    pub(crate) item: Syntax<'s>,
    pub(crate) clauses: Vec<Clause<'s>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Clause<'s> {
    For(Vec<Name<'s>>, Syntax<'s>),
    If(Syntax<'s>),
    Let(Vec<Name<'s>>, Syntax<'s>),
    /// The points of an option. It stands only in braces, and once at most.
    Gain(Syntax<'s>),
}

impl<'s> Group<'s> {
    /// The names that its clauses bind.
    pub(crate) fn bound_names(&self) -> impl Iterator<Item = &'s str> {
        let names = self.clauses.iter().flat_map(|clause| match clause {
            Clause::For(names, _) | Clause::Let(names, _) => &names[..],
            Clause::If(_) | Clause::Gain(_) => &[],
        });
        names.map(|name| name.text)
    }
}

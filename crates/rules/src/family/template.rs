//! A sum of calls, some of whose integer arguments are variables.

use outplay_base::Budget;
use outplay_patterns::{MAX_VARIABLES, Point};

use crate::Program;
use outplay_notation::Node;
use outplay_notation::ir::{Expr, Id, Kind};
use outplay_notation::{Nested, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Fixed(Value),
    /// The variable of this number.
    Free(usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Template {
    pub(super) calls: Vec<(Id, Vec<Argument>)>,
    pub(super) variables: usize,
}

/// The number that `value` is, if a variable could stand for it.
pub(super) fn natural(value: &Value) -> Option<u64> {
    if let Value::Int(number) = *value { number.try_into().ok() } else { None }
}

impl Template {
    /// `nodes`, with a variable of its own for each integer argument that `is_free`, which is given
    /// the rule, the argument's place and its value.
    pub(super) fn freeing(
        nodes: &[Node],
        is_free: impl Fn(Id, usize, u64) -> bool,
    ) -> Option<Self> {
        let (mut calls, mut variables) = (Vec::new(), 0);
        for node in nodes {
            let Node::Call(id, values) = node else { return None };
            let arguments = values.iter().enumerate().map(|(place, value)| {
                if !natural(value).is_some_and(|number| is_free(*id, place, number)) {
                    return Argument::Fixed(value.clone());
                }
                variables += 1;
                Argument::Free(variables - 1)
            });
            calls.push((*id, arguments.collect()));
        }
        (1..=MAX_VARIABLES).contains(&variables).then_some(Self { calls, variables })
    }

    /// The position of `program`, if each of its arguments is one variable or has none.
    pub(super) fn of_position(program: &Program, budget: &Budget) -> Option<Self> {
        let origin = Vec::from_iter(program.variables().map(|_| 0));
        let (position, nodes) = (&program.question.expr, program.nodes(&origin, budget).ok()?);
        let terms = if let Kind::Sum(terms) = &position.kind {
            &terms[..]
        } else {
            std::slice::from_ref(position)
        };
        let call = |(term, node): (&Expr, &Node)| {
            let (Kind::Rule(id, written), Node::Call(_, values)) = (&term.kind, node) else {
                return None;
            };
            let arguments =
                written.iter().zip(values.iter()).map(|(expr, value)| match expr.kind {
                    Kind::Local(slot) => program
                        .question
                        .variables
                        .iter()
                        .position(|free| free.slot == slot)
                        .map(Argument::Free),
                    _ => expr.is_closed().then(|| Argument::Fixed(value.clone())),
                });
            Some((*id, arguments.collect::<Option<_>>()?))
        };
        let calls = terms.iter().zip(nodes.iter()).map(call).collect::<Option<_>>()?;
        (terms.len() == nodes.len()).then_some(Self { calls, variables: origin.len() })
    }

    /// Each argument that is a variable: its rule, its place there, and the variable.
    pub(super) fn free(&self) -> impl Iterator<Item = (Id, usize, usize)> {
        self.calls.iter().flat_map(|(id, arguments)| {
            arguments.iter().enumerate().filter_map(|(place, argument)| match argument {
                Argument::Free(variable) => Some((*id, place, *variable)),
                Argument::Fixed(_) => None,
            })
        })
    }

    pub(super) fn fixed(&self) -> impl Iterator<Item = &Value> {
        let arguments = self.calls.iter().flat_map(|(_, arguments)| arguments);
        arguments.filter_map(
            |argument| if let Argument::Fixed(value) = argument { Some(value) } else { None },
        )
    }

    /// Its position at `point`.
    pub(super) fn at(&self, point: Point) -> Vec<Node> {
        let value = |argument: &Argument| match argument {
            Argument::Fixed(value) => value.clone(),
            Argument::Free(variable) => Value::Int(point[*variable].into()),
        };
        let call = |(id, arguments): &(Id, Vec<Argument>)| {
            let values = Nested::new(std::sync::Arc::from_iter(arguments.iter().map(value)));
            Node::Call(*id, values.expect("they are as large as those of the first call"))
        };
        self.calls.iter().map(call).collect()
    }

    /// The point at which it is `nodes`, if there is one.
    pub(super) fn locate(&self, nodes: &[Node]) -> Option<Point> {
        let mut point = [None; MAX_VARIABLES];
        let is_call = |((id, arguments), node): (&(Id, Vec<Argument>), &Node)| {
            let Node::Call(other, values) = node else { return false };
            id == other
                && arguments.iter().zip(values.iter()).all(|(argument, value)| match argument {
                    Argument::Fixed(fixed) => fixed == value,
                    Argument::Free(variable) => {
                        natural(value).is_some_and(|x| *point[*variable].get_or_insert(x) == x)
                    }
                })
        };
        (self.calls.len() == nodes.len() && self.calls.iter().zip(nodes).all(is_call))
            .then_some(())?;
        point[..self.variables].iter().copied().collect()
    }
}

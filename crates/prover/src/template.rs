//! A sum of calls, some of whose integer arguments are variables.

use outplay_notation::ir::Id;
use outplay_notation::{Nested, Node, Value};

use crate::MAX_VARIABLES;

/// One argument of a call in a [`Template`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Argument {
    /// A constant.
    Fixed(Value),
    /// The variable of this number.
    Free(usize),
}

/// A family of positions.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Template {
    /// The rule and the arguments of each part.
    pub calls: Vec<(Id, Vec<Argument>)>,
    /// How many variables it has.
    pub variables: usize,
}

/// The number that `value` is, if a variable could stand for it.
pub fn natural(value: &Value) -> Option<u64> {
    if let Value::Int(number) = *value { number.try_into().ok() } else { None }
}

impl Template {
    /// `nodes`, with a variable of its own for each integer argument that `is_free`, which is given
    /// the rule, the argument's place and its value.
    pub fn freeing(nodes: &[Node], is_free: impl Fn(Id, usize, u64) -> bool) -> Option<Self> {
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

    /// The family whose one position is `nodes`, if those are calls.
    pub fn of_one(nodes: &[Node]) -> Option<Self> {
        let call = |node: &Node| {
            let Node::Call(id, values) = node else { return None };
            Some((*id, values.iter().cloned().map(Argument::Fixed).collect()))
        };
        Some(Self { calls: nodes.iter().map(call).collect::<Option<_>>()?, variables: 0 })
    }

    /// The `calls`, each a rule and how many of the `arguments` it takes. The variables are
    /// numbered afresh, in the order in which they come.
    pub(crate) fn numbered(
        calls: impl Iterator<Item = (Id, usize)>,
        mut arguments: Vec<Argument>,
    ) -> Self {
        let mut met = Vec::new();
        for argument in &mut arguments {
            if let Argument::Free(variable) = argument {
                met.extend((!met.contains(variable)).then_some(*variable));
                *variable = met.iter().position(|own| own == variable).expect("it has been met");
            }
        }
        let calls = calls.map(|(id, count)| (id, arguments.drain(..count).collect()));
        Self { calls: calls.collect(), variables: met.len() }
    }

    /// Each argument that is a variable: its rule, its place there, and the variable.
    pub fn free(&self) -> impl Iterator<Item = (Id, usize, usize)> {
        self.calls.iter().flat_map(|(id, arguments)| {
            arguments.iter().enumerate().filter_map(|(place, argument)| match argument {
                Argument::Free(variable) => Some((*id, place, *variable)),
                Argument::Fixed(_) => None,
            })
        })
    }

    /// Its arguments that are constants.
    pub fn fixed(&self) -> impl Iterator<Item = &Value> {
        let arguments = self.calls.iter().flat_map(|(_, arguments)| arguments);
        arguments.filter_map(
            |argument| if let Argument::Fixed(value) = argument { Some(value) } else { None },
        )
    }

    /// Its position at `point`.
    pub fn at(&self, point: &[u64]) -> Vec<Node> {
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
    pub fn locate<P: FromIterator<u64>>(&self, nodes: &[Node]) -> Option<P> {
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

//! What compiled rules cost, in steps, to judge by their text.

use crate::ir::{Body, Clause, Expr, Function, Group, Id, Kind, Operator};
use crate::ruleset::Rules;

/// Compiled code holds copies of the functions that it calls. They are weighed to this depth.
const MOST_CALLS: usize = 3;

/// The steps of a rule's code, apart from looking its options up in a hash table, and from what
/// helpers count as they run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    /// For each position.
    pub(super) position: f64,
    /// For each turn of its dearest loop.
    pub(super) turn: f64,
}

impl Rules {
    pub(super) fn cost(&self, rule: Id) -> Cost {
        let mut cost = Cost { position: 1.0, turn: 0.5 };
        let Body::Rule(sides) = &self.definitions[rule].body else { return cost };
        for group in sides.iter().flatten() {
            let is_loop = |clause: &Clause| matches!(clause, Clause::For(..));
            let last_loop = group.clauses.iter().rposition(is_loop);
            let steps = Vec::from_iter(Group::expressions(group).map(|expr| self.steps(expr, 0)));
            let (once, each_turn) = steps.split_at(last_loop.map_or(steps.len(), |last| last + 1));
            cost.position += once.iter().sum::<f64>() + last_loop.map_or(0.0, |_| 4.0);
            cost.turn = cost.turn.max(each_turn.iter().sum());
        }
        cost
    }

    fn steps(&self, expr: &Expr, calls: usize) -> f64 {
        let own = |inner: &Expr| match &inner.kind {
            Kind::Literal(_) | Kind::Local(_) | Kind::Constant(_) => 0.0,
            Kind::Binary(Operator::Divide | Operator::Remainder, both) if !both[1].is_closed() => {
                3.0
            }
            Kind::Binary(Operator::Power, _) if !inner.is_closed() => 5.0,
            Kind::Function(Function::Isqrt | Function::Sorted, _) | Kind::Slice(..) => 5.0,
            Kind::Call(id, _) if calls < MOST_CALLS => {
                let body = self.definitions[*id].expressions();
                body.into_iter().map(|body| self.steps(body, calls + 1)).sum()
            }
            _ => 0.25,
        };
        expr.walk().map(own).sum()
    }
}

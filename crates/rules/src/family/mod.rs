//! The positions of a user's rules as a family with integer variables, which is what a search for
//! patterns and an estimate of size need.

mod constants;
mod inputs;
mod numbers;
mod range;
mod size;
mod subject;

use std::sync::Arc;

use outplay_prover::natural;
use outplay_search::{Part, SolvedRuleset};

pub use self::inputs::Inputs;
pub use self::numbers::Numbers;
pub use self::range::HeapRange;
pub use self::size::{changing_items, least_steps, longest_play};
pub use self::subject::Families;
use crate::ruleset::Typed;
use outplay_notation::{Node, Value};

/// The call of a user's rule that `part` is, if it is one, with its game.
fn call(part: &Part) -> Option<(&Arc<SolvedRuleset<Typed>>, &Node)> {
    part.downcast::<Typed>()
        .filter(|(_, node)| matches!(node, Node::Call(..)) && !part.is_negated())
}

/// The largest integer with which `part` calls a rule. Without one, no pattern can answer for it.
pub fn largest_argument(part: &Part) -> Option<u64> {
    let (_, Node::Call(_, arguments)) = call(part)? else { return None };
    arguments.iter().filter_map(natural).max()
}

/// Whether `part` calls a rule with a list or a string.
pub fn has_list(part: &Part) -> bool {
    let is_list = |value: &Value| matches!(value, Value::List(_) | Value::Text(_));
    matches!(call(part), Some((_, Node::Call(_, arguments))) if arguments.iter().any(is_list))
}

/// How many of the integers with which `part` calls a rule are above `bound`.
pub fn arguments_above(part: &Part, bound: u64) -> usize {
    let Some((_, Node::Call(_, arguments))) = call(part) else { return 0 };
    arguments.iter().filter_map(natural).filter(|&number| number > bound).count()
}

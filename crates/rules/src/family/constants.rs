//! What the text of the rules tells a search for patterns.

use foldhash::HashSet;
use outplay_base::Budget;
use outplay_search::Work;

use outplay_notation::Rules;
use outplay_notation::Value;
use outplay_notation::ir::{Expr, Id, Kind};
use outplay_notation::{Interpreter, MAX_ITEMS, sides};

/// The moves that working out one constant may take.
const CONSTANT_WORK: u64 = 10_000;

/// A frame that holds the `fixed` arguments.
fn frame(fixed: &[Option<Value>]) -> Vec<Value> {
    fixed.iter().map(|value| value.clone().unwrap_or(Value::Int(0))).collect()
}

/// The numbers in `values`, and those that `expressions` and all that they use name or
/// compare a variable with, in ascending order.
pub(super) fn constants<'a>(
    rules: &'a Rules,
    mut expressions: Vec<(&'a Expr, &'a [String])>,
    mut values: Vec<Value>,
    budget: &Budget,
) -> Vec<u64> {
    let (mut visited, mut constants) = (HashSet::default(), Vec::new());
    while let Some((top, slots)) = expressions.pop() {
        for expr in top.walk() {
            if let Some(id) = expr.callee().filter(|&id| visited.insert(id)) {
                expressions.extend(expressions_of(rules, id));
            }
            let is_open_end = matches!(expr.kind, Kind::Literal(Value::Int(end)) if end == MAX_ITEMS as i128)
                && !rules.text(expr).starts_with(char::is_numeric);
            if !expr.is_game()
                && !is_open_end
                && !matches!(expr.kind, Kind::Range { .. })
                && expr.is_closed()
            {
                let work = Work::new(budget);
                work.allow(CONSTANT_WORK);
                values.extend(Interpreter::new(rules, &work).evaluate(expr, slots, &[]));
            }
            values.extend(thresholds(rules, (expr, slots), &[], budget));
        }
    }
    while let Some(value) = values.pop() {
        match value {
            Value::List(items) => values.extend_from_slice(&items),
            Value::Int(number) => {
                constants.push(number.unsigned_abs().try_into().unwrap_or(u64::MAX))
            }
            _ => {}
        }
    }
    constants.sort_unstable();
    constants.dedup();
    constants
}

/// What rule `id` computes from those of its arguments that are `fixed`, and from nothing else.
pub(super) fn derived(
    rules: &Rules,
    id: Id,
    fixed: &[Option<Value>],
    budget: &Budget,
) -> Vec<Value> {
    let frame = frame(fixed);
    let is_known = |expr: &Expr| match expr.kind {
        Kind::Local(slot) => fixed.get(slot).is_some_and(Option::is_some),
        _ => !expr.is_game(),
    };
    let value = |(expr, slots): (&Expr, &[String])| {
        let work = Work::new(budget);
        work.allow(CONSTANT_WORK);
        let computes = matches!(expr.kind, Kind::Binary(..) | Kind::Call(..) | Kind::Function(..));
        (computes && expr.walk().all(is_known))
            .then(|| Interpreter::new(rules, &work).evaluate(expr, slots, &frame))?
    };
    let all =
        expressions_of(rules, id).flat_map(|(top, slots)| top.walk().map(move |e| (e, slots)));
    all.flat_map(|expr| value(expr).into_iter().chain(thresholds(rules, expr, fixed, budget)))
        .collect()
}

/// If `expr` is a comparison with one variable that is not `fixed`, where it changes its answer.
fn thresholds(
    rules: &Rules,
    (expr, slots): (&Expr, &[String]),
    fixed: &[Option<Value>],
    budget: &Budget,
) -> Vec<Value> {
    let Some(sides) = sides(expr) else { return Vec::new() };
    let mut free = expr.walk().filter_map(|inner| match inner.kind {
        Kind::Local(slot) if fixed.get(slot).is_none_or(Option::is_none) => Some(slot),
        _ => None,
    });
    let Some(slot) = free.next().filter(|&slot| free.all(|other| other == slot)) else {
        return Vec::new();
    };
    let (work, frame) = (Work::new(budget), frame(fixed));
    work.allow(CONSTANT_WORK);
    let flips = Interpreter::new(rules, &work).flips_in(slots, &frame, sides, slot);
    flips.into_iter().map(Value::Int).collect()
}

/// The expressions of a definition, each with the names of its slots.
pub(super) fn expressions_of(rules: &Rules, id: Id) -> impl Iterator<Item = (&Expr, &[String])> {
    let definition = &rules.definitions[id];
    definition.expressions().into_iter().map(|expr| (expr, &definition.slots[..]))
}

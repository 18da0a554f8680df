//! The [`Facts`] of each definition, found by following its calls.

use outplay_search::Adjacency;

use crate::deeper;
use crate::ir::{Body, Definition, Expr, Facts, Function, Id, Kind, Operator};

pub(super) fn spread_facts(definitions: &mut [Definition]) {
    let all = &*definitions;
    let partizan = spread(all, is_played_as_it_is, |definition, parts| {
        matches!(&definition.body, Body::Rule(sides) if sides.len() > 1)
            || parts.iter().any(|expr| {
                expr.is_value() || matches!(&expr.kind, Kind::Builtin(call) if call.entry.partizan)
            })
    });
    let splits = spread(all, is_played, |definition, _| splits(all, definition));
    let has_endings = spread(all, is_played, |_, parts| {
        parts.iter().any(|expr| matches!(expr.kind, Kind::Ending(_)))
    });
    let has_scores = spread(all, is_played, |definition, _| definition.gains().next().is_some());
    let cycles = cycles_of(all, Expr::callee);
    let call_cycles =
        cycles_of(all, |expr| if let Kind::Call(id, _) = expr.kind { Some(id) } else { None });
    let rules = (0..all.len()).filter(|&id| matches!(all[id].body, Body::Rule(_)));
    let cycles_of_rules = Vec::from_iter(rules.filter_map(|id| cycles[id]));
    for (id, definition) in definitions.iter_mut().enumerate() {
        let is_recursive =
            |callee: Id| call_cycles[id].is_some() && call_cycles[callee] == call_cycles[id];
        let memoised = match &definition.body {
            Body::Function(body, gives_game) => *gives_game || repeats_calls(body, &is_recursive),
            _ => false,
        };
        definition.facts = Facts {
            partizan: partizan[id],
            splits: splits[id],
            has_endings: has_endings[id],
            has_scores: has_scores[id],
            recurs: cycles[id].is_some(),
            passes_play: cycles[id].is_some_and(|cycle| cycles_of_rules.contains(&cycle)),
            calls_itself: call_cycles[id].is_some(),
            memoised,
        };
    }
}

/// Whether a game within `expr` may be played, and is not only asked about.
fn is_played(expr: &Expr) -> bool {
    match expr.kind {
        Kind::Function(function, _) => !function.is_property(),
        Kind::Binary(operator, _) => !operator.is_comparison(),
        _ => true,
    }
}

/// Whether a game within `expr` may be played with each player's own moves.
fn is_played_as_it_is(expr: &Expr) -> bool {
    is_played(expr) && !matches!(expr.kind, Kind::Function(Function::Impartial, _))
}

/// For each definition, whether it or one that it uses `has` a property. Only the expressions that
/// are `open` are looked into, and `has` is given those that are found.
fn spread(
    definitions: &[Definition],
    open: fn(&Expr) -> bool,
    has: impl Fn(&Definition, &[&Expr]) -> bool,
) -> Vec<bool> {
    let (mut calls, mut sources) = (Adjacency::default(), Vec::new());
    for (definition, id) in definitions.iter().zip(0..) {
        let tops = definition.expressions().into_iter();
        let parts = Vec::from_iter(tops.flat_map(|top| top.walk_into(open)));
        calls.push(parts.iter().filter_map(|expr| expr.callee()).map(|id| id as u32));
        sources.extend(has(definition, &parts).then_some(id));
    }
    calls.reversed().reached(sources.into_iter())
}

/// For each definition, the number of the cycle of uses that it is on, if any.
fn cycles_of(definitions: &[Definition], callee: fn(&Expr) -> Option<Id>) -> Vec<Option<u32>> {
    let mut calls = Adjacency::default();
    for definition in definitions {
        let expressions = definition.expressions().into_iter().flat_map(Expr::walk);
        calls.push(expressions.filter_map(callee).map(|id| id as u32));
    }
    let (components, mut cycles) = (calls.components(), vec![None; definitions.len()]);
    for cycle in 0..components.nodes() as u32 {
        for &id in &components[cycle] {
            let is_on_cycle = components[cycle].len() > 1 || calls[id].contains(&id);
            cycles[id as usize] = is_on_cycle.then_some(cycle);
        }
    }
    cycles
}

/// Whether an option of `definition` may have several parts.
fn splits(definitions: &[Definition], definition: &Definition) -> bool {
    let Body::Rule(sides) = &definition.body else { return false };
    let mut pending = Vec::from_iter(sides.iter().flatten().map(|group| &group.item));
    let mut is_followed = vec![false; definitions.len()];
    while let Some(option) = pending.pop() {
        match &option.kind {
            Kind::If(_) | Kind::Let(..) => pending.extend(&option.operands()[1..]),
            Kind::Negative(_) | Kind::AsGame { .. } | Kind::Function(Function::Impartial, _) => {
                pending.extend(option.operands());
            }
            Kind::Sum(terms) if terms.len() < 2 => pending.extend(terms),
            Kind::Call(id, _) | Kind::Constant(id) => {
                if !std::mem::replace(&mut is_followed[*id], true) {
                    pending.extend(definitions[*id].expressions());
                }
            }
            Kind::Rule(..) | Kind::Nimber(_) | Kind::Ending(_) | Kind::Canonical(_) => {}
            Kind::Builtin(call) if call.entry.name == "nim" && call.arguments.len() == 1 => {
                // A list would give several heaps.
                let is_number = |expr: &Expr| match expr.kind {
                    Kind::Binary(operator, _) => {
                        !matches!(operator, Operator::Add | Operator::Multiply)
                    }
                    ref kind => matches!(kind, Kind::Literal(_)),
                };
                if !is_number(&call.arguments[0]) {
                    return true;
                }
            }
            _ => return true,
        }
    }
    false
}

/// Whether a function with this `body` is likely to be called with the same arguments again: its
/// recursion branches, or only counts down.
fn repeats_calls(body: &Expr, is_recursive: &dyn Fn(Id) -> bool) -> bool {
    let counts_down = |argument: &Expr| match &argument.kind {
        Kind::Binary(Operator::Subtract, both) => {
            matches!((&both[0].kind, &both[1].kind), (Kind::Local(_), Kind::Literal(_)))
        }
        kind => matches!(kind, Kind::Local(_)),
    };
    let only_counts_down = |call: &Expr| match &call.kind {
        Kind::Call(id, arguments) => is_recursive(*id) && arguments.iter().all(counts_down),
        _ => false,
    };
    most_calls(body, is_recursive) > 1 || body.walk().any(only_counts_down)
}

/// How many recursive calls one evaluation of `expr` may make, where a loop counts as two.
fn most_calls(expr: &Expr, is_recursive: &dyn Fn(Id) -> bool) -> usize {
    let of = |inner: &Expr| deeper(|| most_calls(inner, is_recursive));
    match &expr.kind {
        Kind::If(three) => of(&three[0]) + of(&three[1]).max(of(&three[2])),
        Kind::Comprehension(group) => {
            let mut all = group.expressions().map(of);
            all.next().unwrap_or(0) + 2 * all.sum::<usize>().min(1)
        }
        kind => {
            let own = matches!(kind, Kind::Call(id, _) if is_recursive(*id));
            usize::from(own) + expr.operands().iter().map(of).sum::<usize>()
        }
    }
}

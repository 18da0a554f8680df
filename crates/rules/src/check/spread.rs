//! What may happen in play from each definition, found by following its calls.

use outplay_search::Adjacency;

use crate::ir::{Body, Definition, Expr, Kind};

pub(super) fn spread_traits(definitions: &mut [Definition]) {
    let mut calls = Adjacency::default();
    for definition in &*definitions {
        let expressions = definition.expressions().into_iter().flat_map(Expr::walk);
        calls.push(expressions.filter_map(Expr::callee).map(|id| id as u32));
    }
    let callers = calls.reversed();
    let spread = |own: fn(&Definition) -> bool| {
        let mut has = Vec::from_iter(definitions.iter().map(own));
        let mut pending = Vec::from_iter((0..has.len() as u32).filter(|&id| has[id as usize]));
        while let Some(id) = pending.pop() {
            pending.extend(
                callers[id]
                    .iter()
                    .filter(|&&caller| !std::mem::replace(&mut has[caller as usize], true)),
            );
        }
        has
    };
    let traits = spread(is_partizan).into_iter().zip(spread(splits));
    for (definition, (partizan, splits)) in definitions.iter_mut().zip(traits) {
        (definition.partizan, definition.splits) = (partizan, splits);
    }
    let cycles = calls.components();
    for members in (0..cycles.nodes() as u32).map(|cycle| &cycles[cycle]) {
        for &id in members {
            definitions[id as usize].recurs = members.len() > 1 || calls[id].contains(&id);
        }
    }
}

fn is_partizan(definition: &Definition) -> bool {
    let mut expressions = definition.expressions().into_iter().flat_map(Expr::walk);
    matches!(&definition.body, Body::Rule(sides) if sides.len() > 1)
        || expressions.any(|expr| {
            expr.is_value() || matches!(&expr.kind, Kind::Builtin(call) if call.entry.partizan)
        })
}

fn splits(definition: &Definition) -> bool {
    let Body::Rule(sides) = &definition.body else { return false };
    let mut pending = Vec::from_iter(sides.iter().flatten().map(|group| &group.item));
    while let Some(option) = pending.pop() {
        match &option.kind {
            Kind::If(three) => pending.extend(&three[1..]),
            Kind::Sum(terms) if terms.is_empty() => {}
            Kind::Rule(..) | Kind::Nimber(_) => {}
            _ => return true,
        }
    }
    false
}

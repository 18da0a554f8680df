//! Call sites: the expressions that bytecode does not compute itself. It computes their operands, and
//! leaves the rest to a heap operation or to the interpreter.

use std::sync::OnceLock;

use foldhash::HashMap;
use outplay_base::{Budget, Cause};
use outplay_games::Arg;
use outplay_notation::ir::{Expr, Kind};
use outplay_notation::{Interpreter, Value};
use outplay_search::{Interrupt, Work};

use crate::heap::{Heap, Store};
use crate::word::{Made, Signal, Word, number};

/// The most operands that are passed one by one. More are passed as a list.
pub(crate) const MOST_DIRECT: usize = 3;

/// The steps of turning to the interpreter.
const INTERPRETER_STEPS: u64 = 100;

struct Site {
    /// The expression, with the last slots of a frame in place of its operands.
    expr: Expr,
    slots: Vec<String>,
    operands: usize,
}

#[derive(Default)]
pub(crate) struct Sites {
    all: Vec<Site>,
    numbers: HashMap<usize, usize>,
}

/// What tells `expr` from all other expressions, for as long as the rules live.
pub(crate) fn address(expr: &Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}

/// The operands that code computes for `expr`. Closed parameters of a built-in game stay where
/// they are, since a file or a code is not the list or the string that it would become.
pub(crate) fn operands(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let parameters = if let Kind::Builtin(call) = &expr.kind { &call.parameters[..] } else { &[] };
    parameters.iter().filter(|parameter| !parameter.is_closed()).chain(expr.operands())
}

impl Sites {
    /// The number of the site of `expr`, which stands in a frame of so many `slots`.
    pub(crate) fn number(&mut self, expr: &Expr, slots: usize) -> usize {
        *self.numbers.entry(address(expr)).or_insert_with(|| {
            let (mut expr, mut next) = (expr.clone(), slots);
            let mut replace = |operand: &mut Expr| {
                operand.kind = Kind::Local(next);
                next += 1;
            };
            if let Kind::Builtin(call) = &mut expr.kind {
                call.parameters
                    .iter_mut()
                    .filter(|known| !known.is_closed())
                    .for_each(&mut replace);
            }
            expr.operands_mut().iter_mut().for_each(replace);
            self.all.push(Site { expr, slots: vec![String::new(); next], operands: next - slots });
            self.all.len() - 1
        })
    }

    /// The value at a site, given its number and then its operands.
    #[inline]
    pub(crate) fn operate(&self, heap: &mut Heap<'_>, given: &[Word; 4], budget: &Budget) -> Made {
        let site = &self.all[given[0] as usize];
        let listed: Vec<Word>;
        let operands = if site.operands <= MOST_DIRECT {
            &given[1..=site.operands]
        } else {
            listed = heap.items(given[1]).to_vec();
            &listed
        };
        heap.operate(&site.expr.kind, operands)
            .unwrap_or_else(|| site.interpret(heap, operands, budget))
    }

    /// The Grundy value of the built-in game at a site, given its number and then its arguments.
    /// It is -1 unless those are numbers, and the game has been made there before.
    pub(crate) fn grundy(&self, store: &mut Store, given: &[Word; 4], budget: &Budget) -> Made {
        let site = &self.all[given[0] as usize];
        let Kind::Builtin(call) = &site.expr.kind else { return Ok(-1) };
        let are_natural = given[1..].iter().all(|&word| word >= 0);
        let family = call.fixed.as_ref().and_then(OnceLock::get).filter(|_| are_natural);
        let Some(family) = family else { return Ok(-1) };
        let arguments = [1, 2, 3].map(|place| Arg::Int(given[place].into()));
        store.steps += INTERPRETER_STEPS;
        match family.grundy(&arguments[..site.operands], budget) {
            Ok(grundy) => grundy.map_or(Ok(-1), number),
            Err(error) if error.is_cycle() || error.is_mistake() => Err(Signal::Failed),
            Err(limit) => Err(store.stopped(limit)),
        }
    }
}

impl Site {
    #[cold]
    fn interpret(&self, heap: &mut Heap<'_>, operands: &[Word], budget: &Budget) -> Made {
        let mut frame = vec![Value::Int(0); self.slots.len() - operands.len()];
        for &operand in operands {
            frame.push(heap.value(operand)?);
        }
        heap.store.steps += INTERPRETER_STEPS;
        let work = Work::new(budget);
        match Interpreter::new(&heap.store.rules, &work).try_evaluate(
            &self.expr,
            &self.slots,
            &frame,
        ) {
            Ok(Some(value)) => heap.word(&value),
            Ok(None) => Err(Signal::NoMove),
            Err(Interrupt::Failed(error))
                if error.is_mistake() || error.cause() == Cause::TooLarge =>
            {
                Err(Signal::Failed)
            }
            Err(limit) => Err(heap.store.stopped(limit)),
        }
    }
}

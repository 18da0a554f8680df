//! Evaluating expressions that give games, and the caches that last from one evaluation to the next.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use foldhash::HashMap;
use outplay_base::{Budget, Claim, Error, lock};
use outplay_games::{Arg, DataFile, Family, nimbers};
use outplay_input::Layout;
use outplay_values::Dyadic;

use super::partizan::Literals;
use super::{Evaluated, Interpreter, Unwind};
use crate::Span;
use crate::ir::{Builtin, Expr, Function, Id, Operator};
use crate::node::Node;
use crate::value::{Bulky, File, Nested, Value};

/// What a program has made once and uses again.
pub(crate) struct Caches {
    /// What the user has said about files, or `None` if files may not be read.
    layout: Option<Layout>,
    nimbers: Box<dyn Family>,
    pub(super) literals: Literals,
    kept: Mutex<Kept>,
}

/// A function whose results are kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Call {
    Plain(Id),
    Builtin(Function),
}

#[derive(Default)]
struct Kept {
    families: HashMap<(&'static str, Vec<Value>), Arc<dyn Family>>,
    files: BTreeMap<String, File>,
    results: HashMap<(Call, Vec<Value>), Value>,
    claim: Option<Claim>,
}

impl Caches {
    pub(crate) fn new(layout: Option<Layout>) -> Self {
        Self { layout, nimbers: nimbers(), literals: Literals::new(), kept: Mutex::default() }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        lock(&self.kept)
    }

    /// The files that have been opened, in order of their names.
    pub(crate) fn files(&self) -> Vec<Arc<DataFile>> {
        self.kept().files.values().map(|file| Arc::clone(&file.0.0)).collect()
    }

    /// What a function gave for these arguments before.
    pub(super) fn recall(&self, call: &(Call, Vec<Value>)) -> Option<Value> {
        self.kept().results.get(call).cloned()
    }

    pub(super) fn remember(
        &self,
        call: (Call, Vec<Value>),
        result: &Value,
        budget: &Budget,
    ) -> Result<(), Error> {
        let held = |value: &Value| 1 + u64::from(value.bulk().items);
        let items = 3 + call.1.iter().chain([result]).map(held).sum::<u64>();
        let mut kept = self.kept();
        let claim = kept.claim.get_or_insert_with(|| budget.claim("the results of functions"));
        claim.grow(items * size_of::<Value>() as u64)?;
        kept.results.insert(call, result.clone());
        Ok(())
    }

    pub(super) fn read(&self, path: String, budget: &Budget) -> Result<Value, Error> {
        let layout = self.layout.ok_or_else(|| {
            Error::input("read is turned off").with_help("the caller turns it on with allow_read")
        })?;
        // No path has a line end, so `data\nim.txt` means a backslash and an n.
        let path = path.replace('\n', "\\n");
        if let Some(file) = self.kept().files.get(&path) {
            return Ok(Value::File(file.clone()));
        }
        let file =
            File(Arc::new((Arc::new(DataFile::open(&path, layout, budget)?), OnceLock::new())));
        self.kept().files.insert(path, file.clone());
        Ok(Value::File(file))
    }
}

fn arguments(values: &[Value]) -> Result<Vec<Arg>, Error> {
    values.iter().map(Value::argument).collect()
}

fn is_negative(value: &Value) -> bool {
    matches!(value, Value::Int(..0))
}

impl Interpreter<'_> {
    pub(super) fn rule(&mut self, id: Id, arguments: &[Expr], span: &Span) -> Evaluated<Node> {
        let values = arguments.iter().map(|argument| Ok(self.value(argument)?.opened()?));
        let values = values.collect::<Evaluated<Vec<Value>>>()?;
        let signed = &self.rules.definitions[id].signed;
        if values.iter().zip(signed).any(|(value, is_signed)| !is_signed && is_negative(value)) {
            return Err(Unwind::NoMove(span.clone()));
        }
        Ok(Node::Call(id, Nested::new(values).map_err(|error| error.at(span))?))
    }

    pub(super) fn builtin(&mut self, call: &Builtin, span: &Span) -> Evaluated {
        let family = match call.fixed.as_ref().and_then(OnceLock::get) {
            Some(family) => Arc::clone(family),
            None => self.family(call)?,
        };
        let values = self.values(&call.arguments)?;
        if values.iter().any(is_negative) {
            return Err(Unwind::NoMove(span.clone()));
        }
        let term = family
            .term(&arguments(&values)?, self.work.budget())
            .map_err(|error| within(call, &call.arguments, error))?;
        self.made(Value::game(Vec::from_iter(term.map(Node::Builtin)))?)
    }

    /// The game that a call's square brackets fix. The same rules give the same game, so that
    /// what is learnt of it is shared.
    fn family(&mut self, call: &Builtin) -> Evaluated<Arc<dyn Family>> {
        let key = (call.entry.name, self.values(&call.parameters)?);
        let known = self.rules.caches.kept().families.get(&key).cloned();
        let family = match known {
            Some(family) => family,
            None => {
                let made = call
                    .entry
                    .make(&arguments(&key.1)?, self.work.budget())
                    .map_err(|error| within(call, &call.parameters, error))?;
                Arc::clone(self.rules.caches.kept().families.entry(key).or_insert(made.into()))
            }
        };
        if let Some(fixed) = &call.fixed {
            fixed.get_or_init(|| Arc::clone(&family));
        }
        Ok(family)
    }

    pub(super) fn nimber(&mut self, size: &Expr, span: &Span) -> Evaluated {
        let size = self.int(size)?;
        if size < 0 {
            return Err(Unwind::NoMove(span.clone()));
        }
        let term = self.rules.caches.nimbers.term(&[Arg::Int(size)], self.work.budget())?;
        Ok(Value::game(Vec::from_iter(term.map(Node::Builtin)))?)
    }

    /// The parts of a game, or of the game that an integer stands for.
    pub(super) fn as_game(&self, value: Value) -> Result<Nested<Node>, Error> {
        match value {
            Value::Game(parts) => Ok(parts),
            Value::Int(0) => Nested::new([]),
            Value::Int(number) => self.rules.caches.literals.parts(Dyadic::from(number).into()),
            Value::List(_) => Err(value
                .is_not("a game")
                .with_help("sum(LIST) adds a list of games, and nim(LIST) makes heaps of numbers")),
            _ => Err(value.is_not("a game")),
        }
    }

    /// An operator of which one operand is a game.
    pub(super) fn game_operation(
        &self,
        operator: Operator,
        a: Value,
        b: Value,
    ) -> Result<Value, Error> {
        match (operator, a, b) {
            (Operator::Add, a, b) => Value::game([&*self.as_game(a)?, &*self.as_game(b)?].concat()),
            (Operator::Subtract, a, b) => {
                self.game_operation(Operator::Add, a, self.rules.negative_game(&self.as_game(b)?)?)
            }
            (Operator::Multiply, Value::Int(count), Value::Game(parts)) => {
                let copies = if parts.is_empty() { 0 } else { count.unsigned_abs() };
                self.room(copies.saturating_mul(parts.bulk().items.into()))?;
                let all = Vec::from_iter((0..copies).flat_map(|_| parts.iter().cloned()));
                if count < 0 { self.rules.negative_game(&all) } else { Value::game(all) }
            }
            (Operator::Multiply, ..) => Err(Error::input("games cannot be multiplied")
                .with_help("write the number of copies first: 3 * game")),
            _ => Err(Error::input("expected a number, and found a game")),
        }
    }
}

/// Blames the `given` expressions of a call for a mistake, and shows how the game is written.
fn within(call: &Builtin, given: &[Expr], error: Error) -> Error {
    let is_about_a_file = given
        .iter()
        .flat_map(Expr::walk)
        .any(|expr| matches!(expr.kind, crate::ir::Kind::Function(Function::Read, _)));
    let error = if is_about_a_file { error } else { call.entry.with_example(error) };
    match given.first().zip(given.last()) {
        Some((first, last)) => error.at(&(first.span.start..last.span.end)),
        None => error,
    }
}

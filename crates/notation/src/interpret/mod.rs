//! The plain interpreter: the reference for what rules mean, and the one that words their mistakes.

pub mod arithmetic;
mod boards;
mod bounds;
mod flips;
mod functions;
mod games;
mod intervals;
mod lists;
pub mod naturals;
mod partizan;
mod properties;
mod sample;
mod scans;
mod trees;

use std::ops::RangeInclusive;

use outplay_search::{
    Error, Flow, Interrupt, MOVE_STEPS, Options, Player, Work, ending_in_sum, finished, score,
};

pub use bounds::{Bounds, Judge, Line};
pub use flips::sides;
pub use functions::arithmetic_steps;
pub(crate) use games::Caches;
pub use properties::Oracle;
pub use sample::{Coverage, Probe, Sampled};

use self::games::Call;
use crate::ir::{Body, Clause, Expr, Function, Group, Id, Kind, Operator, Slot};
use crate::node::Node;
use crate::rules::{Rules, push_parts};
use crate::value::{Bulky, Nested, Value, fits};
use crate::write::clipped;
use crate::{MAX_CALLS, Question, Span, deeper};

/// The bytes of an item while its list is built, and the most items that need no thought.
const ITEM_BYTES: u64 = 3 * size_of::<Value>() as u64;
const FEW_ITEMS: u128 = 1 << 14;

/// Why an expression has no value.
enum Unwind {
    /// A game was called with a negative argument, so the option is no move.
    NoMove(Span),
    Interrupted(Interrupt),
}

impl Unwind {
    fn is_mistake(&self) -> bool {
        matches!(self, Self::Interrupted(Interrupt::Failed(error)) if error.is_mistake())
    }
}

impl<T: Into<Interrupt>> From<T> for Unwind {
    fn from(cause: T) -> Self {
        Self::Interrupted(cause.into())
    }
}

/// What the clauses of a group are run for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loop {
    Options,
    List,
    /// To look at items that are not kept, as `any` does.
    Search,
}

/// A plain function with its arguments.
type Called = (Id, Vec<Value>);

/// How many times [`MAX_CALLS`] deep memoised functions may call each other.
const MOST_DESCENTS: usize = 5;

type Evaluated<T = Value> = Result<T, Unwind>;

/// Evaluates expressions, and lists options, by walking the checked tree.
pub struct Interpreter<'a> {
    rules: &'a Rules,
    work: &'a Work,
    /// The slots of the definition that is being evaluated, and their names.
    frame: Vec<Value>,
    names: &'a [String],
    calls: usize,
    /// Whether a memoised call is under way.
    is_memoising: bool,
    /// Once calls have nested too deep, the innermost memoised one that has been given up, if any.
    too_deep: Option<Option<Called>>,
    may_solve: bool,
    /// The operations that have not been counted yet.
    operations: u64,
    /// The variables that were bound where a mistake was met, the innermost first.
    trail: Vec<String>,
}

impl<'a> Interpreter<'a> {
    /// An interpreter that counts its operations as `work`.
    pub fn new(rules: &'a Rules, work: &'a Work) -> Self {
        Self {
            rules,
            work,
            frame: Vec::new(),
            names: &[],
            calls: 0,
            is_memoising: false,
            too_deep: None,
            may_solve: true,
            operations: 0,
            trail: Vec::new(),
        }
    }

    /// An interpreter that fails rather than have a game solved.
    #[must_use]
    pub fn without_oracle(mut self) -> Self {
        self.may_solve = false;
        self
    }

    fn enter(&mut self, names: &'a [String], arguments: &[Value]) -> (Vec<Value>, &'a [String]) {
        let mut frame = Vec::with_capacity(names.len());
        frame.extend_from_slice(arguments);
        frame.resize(names.len(), Value::Int(0));
        (std::mem::replace(&mut self.frame, frame), std::mem::replace(&mut self.names, names))
    }

    /// The value of the `question`, where its free variables have these `values`.
    pub fn answer(
        &mut self,
        question: &'a Question,
        values: &[impl Clone + Into<Value>],
    ) -> Result<Value, Error> {
        self.enter(&question.slots, &[]);
        for (variable, value) in question.variables.iter().zip(values) {
            self.frame[variable.slot] = value.clone().into();
        }
        let value = self.value(&question.expr);
        self.outside_options(value)?.opened().map_err(|error| error.at(&question.expr.span))
    }

    /// The [answer](Self::answer) to the `question`, as a game.
    pub fn position(
        mut self,
        question: &'a Question,
        values: &[impl Clone + Into<Value>],
    ) -> Result<Nested<Node>, Error> {
        let value = self.answer(question, values)?;
        self.as_game(value).map_err(|error| error.at(&question.expr.span))
    }

    /// The value of `expr` in a frame with these `slots` that starts with `values`, or `None` if it
    /// is a game that no move may lead to.
    pub fn try_evaluate(
        mut self,
        expr: &Expr,
        slots: &'a [String],
        values: &[Value],
    ) -> Result<Option<Value>, Interrupt> {
        self.enter(slots, values);
        match self.value(expr) {
            Ok(value) => Ok(Some(value)),
            Err(Unwind::NoMove(_)) => Ok(None),
            Err(Unwind::Interrupted(interrupt)) => Err(interrupt),
        }
    }

    /// What [`try_evaluate`](Self::try_evaluate) gives, with `None` for any failure.
    pub fn evaluate(self, expr: &Expr, slots: &'a [String], values: &[Value]) -> Option<Value> {
        self.try_evaluate(expr, slots, values).ok().flatten()
    }

    fn outside_options<T>(&mut self, result: Evaluated<T>) -> Result<T, Error> {
        result.map_err(|unwind| match unwind {
            Unwind::NoMove(span) => negative_argument(&span),
            Unwind::Interrupted(interrupt) => {
                let error = finished(Err(interrupt)).expect_err("only options are cut short");
                self.with_trail(error, None)
            }
        })
    }

    /// Offers the options of rule `id` at `arguments`.
    pub fn options(
        mut self,
        id: Id,
        arguments: &Nested<Value>,
        player: Player,
        out: &mut Options<'_, Node>,
    ) -> Flow {
        let (rules, definition) = (self.rules, &self.rules.definitions[id]);
        let from = Node::Call(id, arguments.clone());
        let impartial = !rules.is_partizan(&from);
        self.enter(&definition.slots, arguments);
        let (mut parts, mut refused) = (Vec::new(), None);
        let result = definition.groups(player).iter().try_for_each(|group| {
            self.each(&group.clauses, Loop::Options, &mut |this| {
                parts.clear();
                this.gather(&group.item, &mut parts)?;
                if impartial && parts.iter().any(|part| rules.is_partizan(part)) {
                    return Err(Error::input(
                        "this option is partizan, in rules that look impartial",
                    )
                    .with_help("write the options of both players: { Left | Right }")
                    .at(&group.item.span)
                    .into());
                }
                if let [_, _, ..] = parts[..]
                    && let Some(ends) = parts.iter().find(|part| rules.has_endings(part))
                {
                    return Err(ending_in_sum(rules.name(ends)).at(&group.item.span).into());
                }
                let gain = this.gain(group.gain.as_ref())?;
                let text = |_| rules.move_text(&from, &parts);
                // What the taker reports is about another position, and gets no trail from this one.
                out.add_with_gain(&parts, gain, text).map_err(|cause| {
                    refused = Some(cause);
                    Interrupt::Enough.into()
                })
            })
        });
        match (refused, result) {
            (Some(cause), _) => Err(cause),
            (None, Err(Unwind::Interrupted(Interrupt::Failed(error)))) => {
                Err(self.with_trail(error, Some(&from)).into())
            }
            (None, Err(Unwind::Interrupted(enough))) => Err(enough),
            (None, _) => Ok(()),
        }
    }

    /// The points of an option that has this `gain`.
    fn gain(&mut self, gain: Option<&Expr>) -> Evaluated<i64> {
        let Some(gain) = gain else { return Ok(0) };
        Ok(score(self.int(gain)?).map_err(|error| error.at(&gain.span))?)
    }

    /// Appends the single parts of the game `option` to `parts`.
    fn gather(&mut self, option: &Expr, parts: &mut Vec<Node>) -> Evaluated<()> {
        match &option.kind {
            Kind::Rule(id, arguments) => parts.push(self.rule(*id, arguments, &option.span)?),
            Kind::Sum(terms) => terms.iter().try_for_each(|term| self.gather(term, parts))?,
            _ => self.game(option)?.iter().for_each(|node| push_parts(node, parts)),
        }
        Ok(())
    }

    /// Says in a mistake's message where play was, and what the loop variables were.
    fn with_trail(&mut self, error: Error, at: Option<&Node>) -> Error {
        if !error.is_mistake() {
            return error;
        }
        self.trail.truncate(8);
        self.trail.reverse();
        let at = at.map(|at| format!(", in {}", self.rules.shown(std::slice::from_ref(at))));
        let trail = (!self.trail.is_empty()).then(|| format!(", where {}", self.trail.join(", ")));
        error.reworded(|message| {
            message.to_owned() + &String::from_iter(at.into_iter().chain(trail))
        })
    }

    /// Counts one turn of a loop or one call, and each operation since the last, as one move.
    fn spend_turn(&mut self) -> Flow {
        self.work.count(std::mem::take(&mut self.operations))?;
        self.work.spend(1)
    }

    /// Notes the value of a variable as a mistake passes it by.
    fn note(&mut self, slot: Slot, unwind: &Unwind) {
        if unwind.is_mistake() && self.trail.len() < 8 && !self.names[slot].is_empty() {
            let mut text = format!("{} = ", self.names[slot]);
            self.rules.write_value(&self.frame[slot], &mut text);
            self.trail.push(clipped(text));
        }
    }

    /// Runs `body` for each way to satisfy `clauses`. Among options, one that is no move is skipped.
    fn each(
        &mut self,
        clauses: &[Clause],
        purpose: Loop,
        body: &mut dyn FnMut(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        match self.each_from(clauses, purpose, body) {
            Err(Unwind::NoMove(_)) if purpose == Loop::Options => Ok(()),
            result => result,
        }
    }

    fn each_from(
        &mut self,
        clauses: &[Clause],
        purpose: Loop,
        body: &mut dyn FnMut(&mut Self) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let Some((clause, rest)) = clauses.split_first() else { return body(self) };
        let mut with = |this: &mut Self, slot: Slot, value: Value| {
            this.spend_turn()?;
            this.frame[slot] = value;
            this.each(rest, purpose, body).inspect_err(|unwind| this.note(slot, unwind))
        };
        match clause {
            Clause::If(condition) if self.int(condition)? == 0 => Ok(()),
            Clause::If(_) => self.each(rest, purpose, body),
            Clause::Let(slot, value) => {
                let value = self.value(value)?;
                with(self, *slot, value)
            }
            Clause::For(slot, over) => match self.range(over)? {
                Some(range) => {
                    if purpose == Loop::List && rest.is_empty() {
                        self.room(length(&range))?;
                    }
                    range.into_iter().try_for_each(|number| with(self, *slot, Value::Int(number)))
                }
                None => {
                    let items = self.value(over)?.items().map_err(|error| error.at(&over.span))?;
                    items.iter().try_for_each(|item| with(self, *slot, item.clone()))
                }
            },
        }
    }

    /// The numbers of `expr`, if it is written as a range.
    fn range(&mut self, expr: &Expr) -> Evaluated<Option<RangeInclusive<i128>>> {
        let Kind::Range { bounds, inclusive } = &expr.kind else { return Ok(None) };
        let (first, end) = (self.int(&bounds[0])?, self.int(&bounds[1])?);
        let empty = RangeInclusive::new(1, 0);
        Ok(Some(end.checked_sub((!inclusive).into()).map_or(empty, |last| first..=last)))
    }

    fn int(&mut self, expr: &Expr) -> Evaluated<i128> {
        match &expr.kind {
            Kind::Literal(Value::Int(number)) => Ok(*number),
            Kind::Local(slot) => {
                Ok(self.frame[*slot].int().map_err(|error| error.at(&expr.span))?)
            }
            _ => Ok(self.value(expr)?.int().map_err(|error| error.at(&expr.span))?),
        }
    }

    fn game(&mut self, expr: &Expr) -> Evaluated<Nested<Node>> {
        let value = self.value(expr)?;
        Ok(self.as_game(value).map_err(|error| error.at(&expr.span))?)
    }

    fn values(&mut self, all: &[Expr]) -> Evaluated<Vec<Value>> {
        all.iter().map(|expr| self.value(expr)).collect()
    }

    #[inline]
    fn value(&mut self, expr: &Expr) -> Evaluated {
        match &expr.kind {
            Kind::Literal(value) => Ok(value.clone()),
            Kind::Local(slot) => Ok(self.frame[*slot].clone()),
            _ => deeper(|| self.compound(expr)).map_err(|unwind| match unwind {
                Unwind::Interrupted(Interrupt::Failed(error)) => error.at(&expr.span).into(),
                other => other,
            }),
        }
    }

    fn compound(&mut self, expr: &Expr) -> Evaluated {
        self.operations += 1;
        Ok(match &expr.kind {
            Kind::Literal(_) | Kind::Local(_) => return self.value(expr),
            Kind::Canonical(value) => self.literal(value.clone())?,
            Kind::Ending(fate) => Value::game([Node::Ending(*fate, None)])?,
            Kind::Let(slot, both) => {
                self.frame[*slot] = self.value(&both[0])?;
                self.value(&both[1]).inspect_err(|unwind| self.note(*slot, unwind))?
            }
            Kind::Constant(id) => self.constant(*id)?,
            Kind::Keep(slot, value) => {
                self.frame[*slot] = self.value(value)?;
                self.frame[*slot].clone()
            }
            Kind::Negative(inner) => match self.value(inner)? {
                Value::Game(parts) => self.rules.negative_game(&parts)?,
                number => Value::Int(arithmetic::apply(Operator::Subtract, 0, number.int()?)?),
            },
            Kind::Not(inner) => (self.int(inner)? == 0).into(),
            Kind::Binary(operator, both) => self.binary(*operator, both)?,
            Kind::And(both) => match self.int(&both[0])? {
                0 => Value::Int(0),
                _ => Value::Int(self.int(&both[1])?),
            },
            Kind::Or(both) => match self.int(&both[0])? {
                0 => Value::Int(self.int(&both[1])?),
                first => Value::Int(first),
            },
            Kind::If(three) => {
                let branch = if self.int(&three[0])? == 0 { 2 } else { 1 };
                self.value(&three[branch])?
            }
            Kind::Range { .. } => {
                let range = self.range(expr)?.expect("it is a range");
                self.room(length(&range))?;
                self.made(Value::list(Vec::from_iter(range.map(Value::Int)))?)?
            }
            Kind::List(items) => Value::list(self.values(items)?)?,
            Kind::Comprehension(group) => self.comprehension(group)?,
            Kind::Index(both) => lists::index(&self.value(&both[0])?, self.int(&both[1])?)?,
            Kind::Slice(three) => {
                let base = self.value(&three[0])?;
                let slice = lists::slice(&base, self.int(&three[1])?, self.int(&three[2])?)?;
                self.made(slice)?
            }
            Kind::Function(function @ (Function::Any | Function::All), arguments)
                if let Kind::Comprehension(group) = &arguments[0].kind =>
            {
                let wanted = *function == Function::Any;
                (self.finds(group, wanted)? == wanted).into()
            }
            Kind::Function(function @ (Function::Fold | Function::FoldTree), arguments)
                if let Kind::Local(slot) = arguments[0].kind =>
            {
                match &arguments[1].kind {
                    Kind::Comprehension(group) if *function == Function::Fold => {
                        self.fold(slot, group)?
                    }
                    _ => self.fold_tree(slot, &arguments[1])?,
                }
            }
            Kind::Function(function, arguments) => {
                let arguments = self.values(arguments)?;
                let read = arguments.iter().filter(|_| *function != Function::Len);
                let items: u64 = read.map(|value| u64::from(value.bulk().items) / 8).sum();
                let number = if let Value::Int(number) = arguments[0] { number } else { 0 };
                self.work
                    .spend(items + arithmetic_steps(*function, number).div_ceil(MOVE_STEPS))?;
                let value = self.function(*function, &arguments)?;
                self.made(value)?
            }
            Kind::Call(id, arguments) => self.call(*id, arguments)?,
            Kind::Rule(id, arguments) => Value::game([self.rule(*id, arguments, &expr.span)?])?,
            Kind::Builtin(call) => self.builtin(call, &expr.span)?,
            Kind::GameName(name, parameters) => {
                Value::GameName(name, Nested::new(self.values(parameters)?)?.into())
            }
            Kind::Nimber(size) => self.nimber(size, &expr.span)?,
            Kind::Sum(terms) => {
                let mut parts = Vec::new();
                for term in terms {
                    parts.extend_from_slice(&self.game(term)?);
                    self.room(parts.len() as u128)?;
                }
                Value::game(parts)?
            }
            Kind::AsGame { value, impartial } => match self.value(value)? {
                Value::Int(number) if number != 0 && *impartial => {
                    return Err(Error::input(format!(
                        "an option is a game, and this is the number {number}"
                    ))
                    .with_help("to move to a position, call the game by its name")
                    .into());
                }
                value => Value::Game(self.as_game(value)?),
            },
        })
    }

    /// Refuses a list or sum of so many `items` that it would not fit in the run's memory.
    fn room(&self, items: u128) -> Result<(), Error> {
        fits(items)?;
        if items > FEW_ITEMS {
            self.work.budget().reserve("a list or sum", items as u64 * ITEM_BYTES)?;
        }
        Ok(())
    }

    /// Counts the work of making `value`.
    fn made(&self, value: Value) -> Evaluated {
        self.room(value.bulk().items.into())?;
        self.work.spend(u64::from(value.bulk().items) / 8)?;
        Ok(value)
    }

    fn comprehension(&mut self, group: &Group) -> Evaluated {
        let (mut items, mut size) = (Vec::new(), 0);
        self.each(&group.clauses, Loop::List, &mut |this| {
            let item = this.value(&group.item)?;
            size += 1 + u128::from(item.bulk().items);
            items.push(item);
            Ok(this.room(size)?)
        })?;
        Ok(Value::list(items)?)
    }

    /// The last value of the variable in `slot`, which becomes each item of `group` in turn.
    fn fold(&mut self, slot: Slot, group: &Group) -> Evaluated {
        self.each(&group.clauses, Loop::Search, &mut |this| {
            this.frame[slot] = this.value(&group.item)?;
            Ok(())
        })?;
        Ok(self.frame[slot].clone())
    }

    /// Whether an item of `group` has this `truth`. The later ones are then not computed.
    fn finds(&mut self, group: &Group, truth: bool) -> Evaluated<bool> {
        let mut is_found = false;
        let searched = self.each(&group.clauses, Loop::Search, &mut |this| {
            is_found = (this.int(&group.item)? != 0) == truth;
            if is_found { Err(Interrupt::Enough.into()) } else { Ok(()) }
        });
        if is_found { Ok(true) } else { searched.map(|()| false) }
    }

    fn binary(&mut self, operator: Operator, both: &[Expr; 2]) -> Evaluated {
        let [left, right] = both;
        let left = self.value(left)?;
        if operator == Operator::In
            && let Some(range) = self.range(right)?
        {
            return Ok(range.contains(&left.int()?).into());
        }
        match (left, self.value(right)?) {
            (Value::Int(a), Value::Int(b)) if operator != Operator::In => {
                Ok(Value::Int(arithmetic::apply(operator, a, b)?))
            }
            (a @ Value::Game(_), b) | (a, b @ Value::Game(_))
                if operator.is_comparison() && operator != Operator::In =>
            {
                if let Some(side) = both.iter().find(|side| side.rounds()) {
                    return Err(Error::input(
                        "this / rounds down, and its result is compared with a game",
                    )
                    .with_help("for the fraction, add a game, as in 1/2 + {}")
                    .at(&side.span)
                    .into());
                }
                Ok(self.compare_games(operator, &a, &b)?.into())
            }
            (Value::Int(count), list @ (Value::List(_) | Value::Text(_) | Value::Char(_)))
            | (list @ (Value::List(_) | Value::Text(_) | Value::Char(_)), Value::Int(count))
                if operator == Operator::Multiply =>
            {
                let items = list.items()?;
                let count = if items.is_empty() { 0 } else { count.max(0) as u128 };
                self.room(count.saturating_mul(items.bulk().items.into()))?;
                let copies = (0..count).flat_map(|_| items.iter().cloned());
                self.made(functions::rebuilt(&list, copies.collect())?)
            }
            (a @ Value::Game(_), b) | (a, b @ Value::Game(_)) => {
                let game = self.game_operation(operator, a, b)?;
                self.made(game)
            }
            (a, b) => {
                let items = u64::from(a.bulk().items + b.bulk().items);
                self.work.spend(items / 8)?;
                self.room(if operator == Operator::Add { items.into() } else { 0 })?;
                Ok(lists::operation(operator, &a.opened()?, &b.opened()?)?)
            }
        }
    }

    /// The value of the `body` of definition `id`, in a frame of its own.
    fn within(&mut self, id: Id, body: &Expr, arguments: &[Value]) -> Evaluated {
        let definition = &self.rules.definitions[id];
        if self.calls == MAX_CALLS {
            self.too_deep = Some(None);
            let reason = format!(
                "`{}` is called more than {MAX_CALLS} deep: it may never end",
                definition.name
            );
            return Err(
                Error::out_of_reach(reason, "give it a case that does not call it again").into()
            );
        }
        self.spend_turn()?;
        self.calls += 1;
        let outer = self.enter(&definition.slots, arguments);
        let value = self.value(body).inspect_err(|unwind| {
            (0..arguments.len()).rev().for_each(|slot| self.note(slot, unwind))
        });
        (self.frame, self.names) = outer;
        self.calls -= 1;
        value
    }

    fn constant(&mut self, id: Id) -> Evaluated {
        let Body::Constant(body, known) = &self.rules.definitions[id].body else {
            unreachable!("it was checked")
        };
        if let Some(value) = known.get() {
            return Ok(value.clone());
        }
        let value = self.within(id, body, &[]).map_err(|unwind| match unwind {
            Unwind::NoMove(span) => negative_argument(&span).into(),
            other => other,
        })?;
        Ok(known.get_or_init(|| value).clone())
    }

    fn call(&mut self, id: Id, arguments: &[Expr]) -> Evaluated {
        let definition = &self.rules.definitions[id];
        let Body::Function(body, _) = &definition.body else { unreachable!("it was checked") };
        let arguments = self.values(arguments)?;
        if !definition.facts.memoised {
            return self.within(id, body, &arguments);
        } else if std::mem::replace(&mut self.is_memoising, true) {
            return self.memoised((id, arguments));
        }
        // Where calls nest too deep, the deepest is made first, and then its result is at hand.
        let (mut next, mut waiting) = ((id, arguments), Vec::new());
        loop {
            match (self.memoised(next.clone()), self.too_deep.take().flatten()) {
                (Err(_), Some(deepest)) if waiting.len() + 1 < MOST_DESCENTS && deepest != next => {
                    waiting.push(std::mem::replace(&mut next, deepest));
                }
                (Ok(_), _) if let Some(outer) = waiting.pop() => next = outer,
                (result, _) => {
                    self.is_memoising = false;
                    return result;
                }
            }
        }
    }

    fn memoised(&mut self, (id, arguments): Called) -> Evaluated {
        let definition = &self.rules.definitions[id];
        let Body::Function(body, _) = &definition.body else { unreachable!("it was checked") };
        let key = (Call::Plain(id), arguments);
        if let Some(game) = self.rules.caches.recall(&key) {
            return Ok(game);
        }
        let result = self.within(id, body, &key.1);
        if let Some(deepest @ None) = &mut self.too_deep {
            *deepest = Some((id, key.1.clone()));
        }
        let game = match result? {
            Value::Game(parts)
                if let [Node::Ending(fate, None)] = parts[..]
                    && definition.facts.passes_play =>
            {
                let call = Node::Call(id, Nested::new(key.1.clone())?);
                Value::game([Node::Ending(fate, Some(call.into()))])?
            }
            game => game,
        };
        self.rules.caches.remember(key, &game, self.work.budget())?;
        Ok(game)
    }
}

fn length(range: &RangeInclusive<i128>) -> u128 {
    if range.is_empty() { 0 } else { range.end().abs_diff(*range.start()).saturating_add(1) }
}

fn negative_argument(span: &Span) -> Error {
    Error::input("a game is called with a negative argument")
        .with_help("only an option may do that, and it is then no move; a parameter that is `signed` may be negative")
        .at(span)
}

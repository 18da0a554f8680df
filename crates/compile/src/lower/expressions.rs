//! The code that evaluates an expression to a word.

use outplay_bytecode::{Label, Operand, Test};
use outplay_notation::ir::{Expr, Id, Kind, Operator};
use outplay_notation::{Interpreter, Value, deeper};
use outplay_search::Work;

use super::Lowerer;
use super::calls::Keeps;
use super::functions::summed_group;
use super::known::{ANY, GAME, Kinds, Known, LIST, NUMBER, OPAQUE, TEXT};
use super::numbers::test_of;
use crate::machine::Helper;
use crate::site::{self, MOST_DIRECT, address};
use crate::word::{LEAST_NUMBER, Signal, Tag, ZERO_GAME};

/// The moves in which a closed expression must be computed to become a constant of the code.
const CONSTANT_MOVES: u64 = 50_000;

impl Lowerer<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Operand {
        match expr.kind {
            _ if !self.b.is_reached() => 0.into(),
            Kind::Local(slot) => self.learn(self.frame.values[slot], Known::of(ANY)),
            _ => self.constant(expr).unwrap_or_else(|| deeper(|| self.compound(expr))),
        }
    }

    /// The value of `expr`, which must be a number.
    pub(super) fn number(&mut self, expr: &Expr) -> Operand {
        let word = match &expr.kind {
            // Only numbers add up to one.
            Kind::Binary(Operator::Add, both) if !expr.is_closed() => {
                let [a, b] = both.each_ref().map(|side| deeper(|| self.number(side)));
                self.compute(Operator::Add, a, b)
            }
            _ => self.value(expr),
        };
        self.expect(word, NUMBER)
    }

    /// The value of `expr`, which must be a game.
    pub(super) fn game(&mut self, expr: &Expr) -> Operand {
        let word = self.value(expr);
        self.expect(word, GAME)
    }

    /// The value of `expr`, with a file as its list of numbers.
    pub(super) fn opened(&mut self, expr: &Expr) -> Operand {
        let word = self.value(expr);
        let Some(file) = word.constant().filter(|_| self.is(word, OPAQUE)) else { return word };
        let value = self.machine.cleared().value(file).ok().and_then(|value| value.opened().ok());
        value.map_or(word, |value| self.kept(&value))
    }

    fn kept(&mut self, value: &Value) -> Operand {
        let mut heap = self.machine.cleared();
        match heap.word(value).and_then(|word| heap.keep(word)) {
            Ok(word) => word.into(),
            Err(signal) => self.give_up(signal),
        }
    }

    /// The value of `expr`, if it is closed and quick to find.
    fn constant(&mut self, expr: &Expr) -> Option<Operand> {
        if let Some(known) = self.machine.constants.get(&address(expr)) {
            return known.map(Operand::from);
        }
        expr.is_closed().then_some(())?;
        let work = Work::new(self.machine.budget());
        work.allow(CONSTANT_MOVES);
        let interpreter = Interpreter::new(self.rules, &work).without_oracle();
        let word = interpreter.evaluate(expr, self.frame.names, &[]).map(|value| self.kept(&value));
        if self.b.is_reached() {
            self.machine.constants.insert(address(expr), word.and_then(Operand::constant));
        }
        word
    }

    fn compound(&mut self, expr: &Expr) -> Operand {
        match &expr.kind {
            Kind::Literal(value) => self.kept(value),
            Kind::Local(_) => self.value(expr),
            Kind::Constant(id) => self.named_constant(*id),
            Kind::Keep(slot, value) => {
                self.frame.values[*slot] = self.value(value);
                self.frame.values[*slot]
            }
            Kind::Let(slot, both) => {
                self.frame.values[*slot] = self.value(&both[0]);
                self.value(&both[1])
            }
            Kind::Negative(inner) => self.negative(expr, inner),
            Kind::Not(inner) => {
                let number = self.number(inner);
                self.compute(Operator::Equal, number, 0)
            }
            Kind::Binary(Operator::In, both) => self.membership(expr, both),
            Kind::Binary(operator, both) => {
                let [a, b] = both.each_ref().map(|side| self.opened(side));
                self.binary(expr, *operator, a, b)
            }
            Kind::And(both) | Kind::Or(both) => {
                let (first, settled) = (self.number(&both[0]), self.b.label());
                let is_and = matches!(expr.kind, Kind::And(_));
                self.merged(|this, merge| {
                    this.scoped(|this| {
                        this.jump_if(
                            if is_and { Test::Equal } else { Test::Unequal },
                            first,
                            0,
                            settled,
                        );
                        let second = this.number(&both[1]);
                        this.arrive(merge, second);
                    });
                    this.b.place(settled);
                    this.arrive(merge, if is_and { 0.into() } else { first });
                })
            }
            Kind::If(three) => self.choice(three, &mut Self::value),
            Kind::List(items) => {
                let items = Vec::from_iter(items.iter().map(|item| self.value(item)));
                self.list(&items)
            }
            Kind::Comprehension(group) => self.comprehension(group, Tag::List),
            Kind::Index(both) => self.index(both),
            Kind::Slice(three) => self.slice(three),
            Kind::Function(function, arguments) => self.function(expr, *function, arguments),
            Kind::Call(id, arguments) => self.plain_call(*id, arguments),
            Kind::Rule(id, arguments) => {
                let (arguments, rule) = (self.arguments(*id, arguments), *id as i64);
                let list = self.list(&arguments);
                let game = self.help(Helper::MakeCall, &[rule.into(), list]);
                self.learn(game, Known::of(GAME))
            }
            Kind::Sum(terms) => {
                let games = Vec::from_iter(terms.iter().map(|term| self.game(term)));
                self.sum_of_games(&games)
            }
            Kind::AsGame { value, .. } if let Some(group) = summed_group(value) => {
                self.comprehension(group, Tag::Game)
            }
            Kind::AsGame { value, .. } => {
                let (word, other) = (self.value(value), self.b.label());
                self.merged(|this, merge| {
                    this.scoped(|this| {
                        let game = this.require(word, GAME, other);
                        this.arrive(merge, game);
                    });
                    this.b.place(other);
                    let game = if word == 0.into() {
                        ZERO_GAME.into()
                    } else {
                        this.recalled(expr, &[word], GAME)
                    };
                    this.arrive(merge, game);
                })
            }
            Kind::Range { .. } => {
                let ends = self.operands(expr);
                self.operate(expr, &ends, LIST)
            }
            Kind::Canonical(_)
            | Kind::Ending(_)
            | Kind::Builtin(_)
            | Kind::Nimber(_)
            | Kind::GameName(..) => {
                let operands = self.operands(expr);
                self.recalled(expr, &operands, if expr.is_game() { GAME } else { OPAQUE })
            }
        }
    }

    /// `if a then b else c`, where `branch` gives the value of `b` and of `c`.
    pub(super) fn choice(
        &mut self,
        [condition, yes, no]: &[Expr; 3],
        branch: &mut dyn FnMut(&mut Self, &Expr) -> Operand,
    ) -> Operand {
        let otherwise = self.b.label();
        self.merged(|this, merge| {
            this.scoped(|this| {
                this.jump_when(condition, false, otherwise);
                let value = branch(this, yes);
                this.arrive(merge, value);
            });
            this.b.place(otherwise);
            let value = branch(this, no);
            this.arrive(merge, value);
        })
    }

    /// The `arguments` of a position of `rule`, once it is known to be a move.
    pub(super) fn arguments(&mut self, rule: Id, arguments: &[Expr]) -> Vec<Operand> {
        let words = Vec::from_iter(arguments.iter().map(|argument| self.opened(argument)));
        let signed = &self.rules.definitions[rule].signed;
        for (&word, _) in words.iter().zip(signed).filter(|(_, is_signed)| !**is_signed) {
            self.no_move_if_negative(word);
        }
        words
    }

    pub(super) fn no_move_if_negative(&mut self, word: Operand) {
        if self.is(word, NUMBER) {
            self.jump_if(Test::Less, word, 0, self.no_move);
        } else if self.may_be(word, NUMBER) && self.bounds(word).0 < 0 {
            // As unsigned words, the negative numbers are the greatest.
            self.b.branch(Test::NotBelow, word, LEAST_NUMBER, self.no_move);
        }
    }

    /// Where to go if a guess about the operands of `expr` is wrong, unless one has been.
    pub(super) fn guessing(&mut self, expr: &Expr) -> Option<Label> {
        let address = address(expr);
        (!self.machine.misjudged.contains(&address))
            .then(|| self.exit_blaming(Signal::Misjudged, Some(address)))
    }

    /// Guesses that `words` are numbers, if they may be, and writes the check. It gives the label for
    /// a wrong guess.
    pub(super) fn guess_numbers(&mut self, expr: &Expr, words: &[Operand]) -> Option<Label> {
        words.iter().all(|&word| self.may_be(word, NUMBER)).then_some(())?;
        let wrong = self.guessing(expr)?;
        words.iter().for_each(|&word| _ = self.require(word, NUMBER, wrong));
        Some(wrong)
    }

    fn negative(&mut self, expr: &Expr, inner: &Expr) -> Operand {
        let word = self.value(inner);
        if self.guess_numbers(expr, &[word]).is_some() {
            return self.compute(Operator::Subtract, 0, word);
        }
        self.operate(expr, &[word], if self.is(word, GAME) { GAME } else { ANY })
    }

    /// An operator that is not `in`.
    pub(super) fn binary(
        &mut self,
        expr: &Expr,
        operator: Operator,
        a: Operand,
        b: Operand,
    ) -> Operand {
        let is_usual = Self::is_usual(operator, a, b);
        // Lists and strings are added and compared too, so two unknown operands are no ground.
        let is_open = operator == Operator::Add || operator.is_comparison();
        let has_ground = !is_open || self.is(a, NUMBER) || self.is(b, NUMBER);
        if has_ground && let Some(wrong) = self.guess_numbers(expr, &[a, b]) {
            if is_usual {
                return self.arithmetic(operator, a, b, wrong);
            }
            let result = self.operate(expr, &[a, b], ANY);
            return self.expect(result, NUMBER);
        }
        let [other, general] = [(); 2].map(|()| self.b.label());
        self.merged(|this, merge| {
            this.scoped(|this| {
                let [a, b] = [a, b].map(|word| this.require(word, NUMBER, other));
                let result = this.arithmetic(operator, a, b, general);
                this.arrive(merge, result);
            });
            this.b.place(other);
            match test_of(operator) {
                Some(test @ (Test::Equal | Test::Unequal)) => {
                    this.equal_chars(test, a, b, merge, general)
                }
                None if operator == Operator::Add => this.adjoined(a, b, merge, general),
                _ => {}
            }
            this.b.place(general);
            let result = this.general_binary(expr, operator, a, b);
            this.arrive(merge, result);
        })
    }

    fn general_binary(
        &mut self,
        expr: &Expr,
        operator: Operator,
        a: Operand,
        b: Operand,
    ) -> Operand {
        if operator.is_comparison() {
            // The interpreter refuses to compare a game with a quotient that was rounded.
            if expr.operands().iter().any(Expr::rounds) {
                return self.give_up(Signal::Failed);
            }
            let holds = self.operate(expr, &[a, b], NUMBER);
            return self.learn(holds, Known::TRUTH);
        }
        let decides = |kinds: &Kinds| self.is(a, *kinds) || self.is(b, *kinds);
        let kinds = [GAME, LIST, TEXT].into_iter().find(decides).unwrap_or(ANY);
        self.operate(expr, &[a, b], kinds)
    }

    /// The number of the [site](crate::site) of `expr`.
    pub(super) fn site(&mut self, expr: &Expr) -> Operand {
        (self.machine.sites.number(expr, self.frame.names.len()) as i64).into()
    }

    /// The operands of the [site](crate::site) of `expr`.
    pub(super) fn operands(&mut self, expr: &Expr) -> Vec<Operand> {
        let takes_files = matches!(expr.kind, Kind::Builtin(_) | Kind::GameName(..));
        let word = |operand| if takes_files { self.value(operand) } else { self.opened(operand) };
        site::operands(expr).map(word).collect()
    }

    /// Has `expr` computed from its `operands`. The result is of these `kinds`.
    pub(super) fn operate(&mut self, expr: &Expr, operands: &[Operand], kinds: Kinds) -> Operand {
        if !self.b.is_reached() {
            return 0.into();
        }
        let mut given = vec![self.site(expr)];
        match operands.len() {
            0..=MOST_DIRECT => given.extend(operands),
            _ => given.push(self.list(operands)),
        }
        self.allocations += 1;
        let result = self.help(Helper::Operate, &given);
        self.learn(result, Known::of(kinds))
    }

    /// Like [`operate`](Self::operate), but reuses an earlier result for the same `operands`.
    pub(super) fn recalled(&mut self, expr: &Expr, operands: &[Operand], kinds: Kinds) -> Operand {
        let mut compute = |this: &mut Self| this.operate(expr, operands, kinds);
        let result = self.remembered(address(expr), operands, Keeps::All, &mut compute);
        self.learn(result, Known::of(kinds))
    }
}

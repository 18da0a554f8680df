//! The code that finds the value of one option of a table's cell, from the cells of its parts.

use outplay_bytecode::{Binary, Operand, Region, Test};
use outplay_notation::ir::{Body, Expr, Function, Id, Kind, Operator};
use outplay_notation::{Value, deeper};
use outplay_search::{EITHER, Player};

use super::Lowerer;
use super::calls::Keeps;
use super::cell::Cell;
use super::functions::summed_group;
use super::known::{GAME, Known, NATURALS, NUMBER};
use super::loops::Purpose;
use crate::machine::Helper;
use crate::site::{MOST_DIRECT, address};
use crate::table::{Goal, Plane, fate_code};
use crate::word::Signal;

/// One part of an option.
enum Term {
    /// A position that is in the table, unless the cell is to be given up.
    Position(Id, Option<Player>, Vec<Operand>),
    /// The cell that was filled last.
    Previous(Operand, Id, Option<Player>, Vec<Operand>),
    /// Its Grundy value, or the code of its fate.
    Known(Operand),
}

impl Lowerer<'_> {
    /// What a cell would hold for `option` if `player` starts it, or else its node.
    pub(super) fn option(
        &mut self,
        cell: &Cell<'_>,
        option: &Expr,
        player: Option<Player>,
    ) -> Operand {
        // No part is looked at before the whole option is known to be a move.
        let mut terms = Vec::new();
        self.terms(cell, option, player, &mut terms);
        let values = Vec::from_iter(terms.into_iter().map(|term| self.term(cell, term)));
        match (cell.layout.goal, &values[..]) {
            (Goal::Grundy, _) => {
                values.iter().fold(0.into(), |sum, &value| self.compute(Operator::Xor, sum, value))
            }
            (_, [only]) => *only,
            (Goal::Fate(play) | Goal::End(play), []) => {
                self.term(cell, Term::Known(fate_code(play.stuck()).into()))
            }
            (Goal::Minimax(measure), []) => (measure.at_end(None) + cell.layout.bias()).into(),
            _ => self.give_up(Signal::Failed),
        }
    }

    fn terms(
        &mut self,
        cell: &Cell<'_>,
        expr: &Expr,
        player: Option<Player>,
        terms: &mut Vec<Term>,
    ) {
        let is_grundy = cell.layout.goal == Goal::Grundy;
        let mut within = |this: &mut Self, inner: &Expr, player: Option<Player>| {
            deeper(|| this.terms(cell, inner, player, terms));
        };
        let value = match &expr.kind {
            _ if !self.b.is_reached() => return,
            Kind::Sum(all) => return all.iter().for_each(|term| within(self, term, player)),
            Kind::Negative(inner) if is_played(inner) => {
                return within(self, inner, player.map(Player::opponent));
            }
            Kind::Function(Function::Impartial, game) => return within(self, &game[0], None),
            Kind::AsGame { value, .. } if matches!(value.kind, Kind::Literal(Value::Int(0))) => {
                return;
            }
            Kind::AsGame { value, .. } if self.gives_game(value) => {
                return within(self, value, player);
            }
            Kind::Let(slot, both) => {
                self.frame.values[*slot] = self.value(&both[0]);
                return within(self, &both[1], player);
            }
            Kind::Rule(rule, written) => {
                let arguments = self.arguments(*rule, written);
                let player = player.filter(|_| self.rules.definitions[*rule].facts.partizan);
                let is_own = self.frame.depth == 1 && cell.plane.name.is(*rule, player);
                return terms.push(
                    match cell.previous.filter(|_| is_own && cell.is_previous(written)) {
                        Some(previous) => Term::Previous(previous, *rule, player, arguments),
                        None => Term::Position(*rule, player, arguments),
                    },
                );
            }
            Kind::Call(id, arguments) => {
                let arguments =
                    Vec::from_iter(arguments.iter().map(|argument| self.value(argument)));
                if self.inlined(*id, &arguments, |this, body| within(this, body, player)).is_some()
                {
                    return;
                }
                let game = self.called_with(*id, &arguments);
                self.appraised(game, player)
            }
            Kind::If(three) => {
                let branch = &mut |this: &mut Self, branch: &Expr| {
                    deeper(|| this.option(cell, branch, player))
                };
                let value = self.choice(three, branch);
                self.without_offset(cell, value)
            }
            Kind::Ending(fate) if let Goal::Minimax(measure) = cell.layout.goal => {
                (measure.at_end(Some(*fate)) + cell.layout.bias()).into()
            }
            Kind::Ending(fate) if !is_grundy => fate_code(*fate).into(),
            _ if is_grundy && let Some(value) = deeper(|| self.grundy_value(cell, expr)) => value,
            Kind::Builtin(call) if call.fixed.is_some() && call.arguments.len() <= MOST_DIRECT => {
                let arguments = self.operands(expr);
                let is_quick = is_grundy && !call.entry.partizan;
                let mut compute = |this: &mut Self| {
                    this.merged(|this, merge| {
                        if is_quick {
                            let (site, slow) = (this.site(expr), this.b.label());
                            let value = this.help(Helper::Grundy, &[&[site], &*arguments].concat());
                            this.b.branch(Test::Less, value, 0, slow);
                            this.arrive(merge, value);
                            this.b.place(slow);
                        }
                        let game = this.recalled(expr, &arguments, GAME);
                        let value = this.appraised(game, player);
                        this.arrive(merge, value);
                    })
                };
                // The bytes of an expression give names enough for each goal and player.
                let turn = player.map_or(0, |player| 1 + player as usize);
                let name = address(expr) + 2 + 3 * cell.layout.goal.number() + turn;
                let value = self.remembered(name, &arguments, Keeps::SmallNumbers, &mut compute);
                self.learn(value, Known::number(NATURALS))
            }
            _ => {
                let game = self.value(expr);
                self.appraised(game, player)
            }
        };
        terms.push(Term::Known(value));
    }

    /// Whether `expr` is a game, and not a number that stands for one.
    fn gives_game(&self, expr: &Expr) -> bool {
        match expr.kind {
            Kind::Call(id, _) => matches!(self.rules.definitions[id].body, Body::Function(_, true)),
            _ => expr.is_game(),
        }
    }

    /// The Grundy value of `expr`, if that follows from the values of its operands.
    fn grundy_value(&mut self, cell: &Cell<'_>, expr: &Expr) -> Option<Operand> {
        Some(match &expr.kind {
            Kind::Nimber(size) => {
                let size = self.number(size);
                self.no_move_if_negative(size);
                size
            }
            Kind::Builtin(call) if call.entry.name == "nim" && call.parameters.is_empty() => {
                let wrong = self.guessing(expr)?;
                let heaps = Vec::from_iter(call.arguments.iter().map(|heap| self.value(heap)));
                heaps.into_iter().fold(0.into(), |sum, heap| {
                    let heap = self.require(heap, NUMBER, wrong);
                    self.no_move_if_negative(heap);
                    self.compute(Operator::Xor, sum, heap)
                })
            }
            // The colon principle.
            Kind::Function(Function::Stem, crown) => {
                let value = self.option(cell, &crown[0], None);
                self.compute(Operator::Add, value, 1)
            }
            Kind::Binary(Operator::Multiply, both) if is_played(&both[1]) => {
                let (count, value) = (self.number(&both[0]), self.option(cell, &both[1], None));
                let is_odd = self.compute(Operator::BitAnd, count, 1);
                self.compute(Operator::Multiply, is_odd, value)
            }
            Kind::AsGame { value, .. } => {
                let (group, sum) = (summed_group(value)?, self.b.variable(0));
                self.each(&group.clauses, Purpose::Fold, &mut |this| {
                    let value = this.option(cell, &group.item, None);
                    this.b.update(sum, Binary::Xor, value);
                });
                self.learn(sum.into(), Known::number(NATURALS))
            }
            _ => return None,
        })
    }

    fn appraised(&mut self, game: Operand, player: Option<Player>) -> Operand {
        let game = self.expect(game, GAME);
        let player = player.map_or(-1, |player| i64::from(player != EITHER));
        let value = self.help(Helper::Appraise, &[game, player.into()]);
        self.learn(value, Known::number(NATURALS))
    }

    /// Among nodes, those of the fates follow the cells. This takes that offset off a node.
    fn without_offset(&mut self, cell: &Cell<'_>, value: Operand) -> Operand {
        self.compute(Operator::Subtract, value, cell.layout.first_fate())
    }

    fn term(&mut self, cell: &Cell<'_>, term: Term) -> Operand {
        match term {
            Term::Known(value) => self.compute(Operator::Add, value, cell.layout.first_fate()),
            Term::Position(rule, player, arguments) => {
                self.position(cell, rule, player, &arguments)
            }
            Term::Previous(previous, rule, player, arguments) => self.merged(|this, merge| {
                let unknown = this.b.label();
                this.b.branch(Test::NotBelow, previous, cell.layout.limit(), unknown);
                this.aside(unknown, |this| {
                    let value = this.position(cell, rule, player, &arguments);
                    this.arrive(merge, value);
                });
                let value =
                    this.within(previous, 0, cell.plane.greatest_value(this.rules, cell.layout));
                this.arrive(merge, value);
            }),
        }
    }

    /// What the table has for a position, in whichever plane that is.
    fn position(
        &mut self,
        cell: &Cell<'_>,
        rule: Id,
        player: Option<Player>,
        arguments: &[Operand],
    ) -> Operand {
        self.merged(|this, merge| {
            let planes = cell.layout.planes.iter().enumerate();
            for (number, plane) in planes.filter(|(_, plane)| plane.name.is(rule, player)) {
                let other = this.b.label();
                this.scoped(|this| {
                    for (&argument, fixed) in arguments.iter().zip(&plane.name.fixed) {
                        match *fixed {
                            Some(word) => this.b.branch(Test::Unequal, argument, word, other),
                            None => _ = this.require(argument, NUMBER, other),
                        }
                    }
                    let index = this.cell_index(plane, arguments);
                    let value = this.read(cell, number, index);
                    this.arrive(merge, value);
                });
                this.b.place(other);
            }
            this.give_up(Signal::Failed);
        })
    }

    /// The number of the plane that has the options of `cell` that call `rule`, if just one does.
    pub(super) fn only_plane(&self, cell: &Cell<'_>, rule: Id) -> Option<usize> {
        let player = cell.next_player().filter(|_| self.rules.definitions[rule].facts.partizan);
        let planes = &cell.layout.planes;
        let mut numbers = (0..planes.len()).filter(|&number| planes[number].name.is(rule, player));
        numbers.next().filter(|_| numbers.next().is_none())
    }

    /// The index of the cell of `plane` at these `arguments`, after giving up if there is none.
    pub(super) fn checked_index(&mut self, plane: &Plane, arguments: &[Operand]) -> Operand {
        let failed = self.exit(Signal::Failed);
        let word = |(&word, fixed): (&Operand, &Option<i64>)| {
            fixed.iter().for_each(|&fixed| self.b.branch(Test::Unequal, word, fixed, failed));
            if fixed.is_some() { word } else { self.expect(word, NUMBER) }
        };
        let words = Vec::from_iter(arguments.iter().zip(&plane.name.fixed).map(word));
        self.cell_index(plane, &words)
    }

    /// The index of the cell of `plane` for `arguments` of the kinds that it has.
    fn cell_index(&mut self, plane: &Plane, arguments: &[Operand]) -> Operand {
        let within = plane.axes.iter().fold(0.into(), |index, axis| {
            let argument = arguments[axis.argument];
            self.fail_if(Test::Less, argument, axis.low);
            self.fail_if(Test::Greater, argument, axis.high());
            let offset = match axis.is_ascending {
                true => self.compute(Operator::Subtract, argument, axis.low),
                false => self.compute(Operator::Subtract, axis.high(), argument),
            };
            let rows = self.compute(Operator::Multiply, index, axis.size);
            self.compute(Operator::Add, rows, offset)
        });
        self.compute(Operator::Add, within, plane.first)
    }

    /// What the cell at `index` holds, which is in the plane of this `number`. One that is unknown
    /// is computed, unless it is in a plane that is being swept.
    pub(super) fn read(&mut self, cell: &Cell<'_>, number: usize, index: Operand) -> Operand {
        let (layout, plane) = (cell.layout, &cell.layout.planes[number]);
        if let Goal::End(_) = layout.goal {
            return index;
        }
        let held = self.b.load(Region::Cells, index);
        let value = if cell.previous.is_some() && layout.swept.contains(&number) {
            let failed = self.exit(Signal::Failed);
            self.b.branch(Test::NotBelow, held, layout.limit(), failed);
            held
        } else {
            let value = self.b.variable(held);
            let [unknown, known] = [(); 2].map(|()| self.b.label());
            self.b.branch(Test::NotBelow, held, layout.limit(), unknown);
            self.aside(unknown, |this| {
                let [failed, cycle] =
                    [Signal::Failed, Signal::Cycle].map(|signal| this.exit(signal));
                this.b.branch(Test::Equal, held, layout.failed(), failed);
                this.b.branch(Test::Equal, held, layout.open(), cycle);
                let computed = this.call(number, &[index]);
                this.b.assign(value, computed);
                this.b.jump(known);
            });
            self.b.place(known);
            value.into()
        };
        self.within(value, 0, plane.greatest_value(self.rules, layout))
    }
}

/// Whether `expr` stands where a game is expected, and so is one.
fn is_played(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Negative(_) | Kind::If(_) | Kind::Let(..) | Kind::Binary(Operator::Multiply, _) => {
            expr.operands().last().is_some_and(|last| deeper(|| is_played(last)))
        }
        _ => expr.is_game(),
    }
}

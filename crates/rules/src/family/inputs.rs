//! A position whose variables may be lists, as a search for formulas sees it.

use std::sync::Arc;

use outplay_base::{Budget, Error};
use outplay_lists::{About, Choice, Input, PlainMove, Subject};
use outplay_notation::ir::{Clause, Expr, Group, Id, Kind, Operator};
use outplay_notation::{Coverage, Interpreter, Nested, Node, Probe, Rules, Value};
use outplay_search::{Convention, EITHER, Part, SolvedRuleset, Sum, Work};

use super::call;
use super::constants::{constants, expressions_of};
use crate::Program;
use crate::ruleset::{Typed, sum_of};

/// The positions of a rule or of a program, as its arguments or variables vary.
pub struct Inputs {
    game: Arc<SolvedRuleset<Typed>>,
    /// The rule that its positions call, with the argument that each variable is, if that is so.
    call: Option<(Id, Vec<usize>)>,
    /// What gives its positions, unless its variables are all the arguments of that call.
    program: Option<Arc<Program>>,
    /// What holds of the inputs that can occur, with the place of each variable that it uses.
    condition: Option<(Program, Vec<usize>)>,
    about: About,
    budget: Budget,
}

/// The moves of rule `id`, if each is a call of it with plain arithmetic and no loop.
fn plain_moves(rules: &Rules, id: Id) -> Option<Vec<PlainMove>> {
    use Operator::{Add, Divide, Multiply, Remainder, Subtract};
    let is_arithmetic = |expr: &Expr| match expr.kind {
        Kind::Literal(Value::Int(_))
        | Kind::Local(_)
        | Kind::Binary(Add | Subtract | Multiply, _) => true,
        Kind::Binary(Divide | Remainder, ref both) => {
            matches!(both[1].kind, Kind::Literal(Value::Int(1..)))
        }
        _ => false,
    };
    let text = |expr: &Expr| expr.walk().all(is_arithmetic).then(|| rules.text(expr).to_owned());
    let condition = |clause: &Clause| match clause {
        Clause::If(test)
            if test.walk().all(|inner| inner.callee().is_none() && !inner.is_game()) =>
        {
            Some(rules.text(test).to_owned())
        }
        _ => None,
    };
    let plain = |group: &Group| {
        let Kind::Rule(callee, arguments) = &group.item.kind else { return None };
        let gain = group.gain.as_ref().map_or(Some("0".into()), text).filter(|_| *callee == id)?;
        Some(PlainMove {
            conditions: group.clauses.iter().map(condition).collect::<Option<_>>()?,
            arguments: arguments.iter().map(text).collect::<Option<_>>()?,
            gain,
        })
    };
    let definition = &rules.definitions[id];
    definition
        .groups(EITHER)
        .iter()
        .map(plain)
        .collect::<Option<_>>()
        .filter(|_| !definition.facts.partizan)
}

impl Inputs {
    /// The calls of the rule that `part` calls, if it does, and its own arguments.
    pub fn around(part: &Part, convention: Convention, budget: &Budget) -> Option<(Self, Input)> {
        let (game, Node::Call(id, arguments)) = call(part)? else { return None };
        let rules = game.rules().notation();
        let slots = &rules.definitions[*id].slots[..arguments.len()];
        let parameters = rules.parameters();
        // Braces within an expression may have nameless arguments, or two of one name.
        slots
            .iter()
            .enumerate()
            .all(|(place, name)| !name.is_empty() && !slots[..place].contains(name))
            .then_some(())?;
        let about = About {
            names: slots.to_vec(),
            parameters: (0..slots.len()).map(|slot| parameters.contains(&(*id, slot))).collect(),
            constants: constants(rules, expressions_of(rules, *id).collect(), Vec::new(), budget),
            moves: plain_moves(rules, *id).unwrap_or_default(),
            is_partizan: part.traits().partizan,
            has_scores: part.traits().has_scores,
            convention,
        };
        let call = Some((*id, (0..slots.len()).collect()));
        Some((
            Self {
                game: Arc::clone(game),
                call,
                program: None,
                condition: None,
                about,
                budget: budget.clone(),
            },
            arguments.to_vec(),
        ))
    }

    /// The positions of `program` where a `condition` holds. Its variables are like those of `example`.
    pub fn of_program(
        program: &Arc<Program>,
        example: &[Value],
        condition: Option<(Program, Vec<usize>)>,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (rules, question) = (program.rules(), &program.question);
        let sum = sum_of(&program.game, &program.nodes(example, budget)?);
        let call = match &question.expr.kind {
            Kind::Rule(id, arguments) => {
                let place = |slot| {
                    arguments.iter().position(
                        |argument| matches!(argument.kind, Kind::Local(own) if own == slot),
                    )
                };
                question
                    .variables
                    .iter()
                    .map(|variable| place(variable.slot))
                    .collect::<Option<Vec<_>>>()
                    .map(|places| (*id, places))
            }
            _ => None,
        };
        let parameters = rules.parameters();
        let is_parameter = |variable: usize| {
            call.as_ref().is_some_and(|(id, places)| parameters.contains(&(*id, places[variable])))
        };
        let names = Vec::from_iter(program.variables().map(String::from));
        let has_own_names = |(id, places): &&(Id, Vec<usize>)| {
            let definition = &rules.definitions[*id];
            definition.slots[..definition.parameters()] == names && places.is_sorted()
        };
        let moves = call.as_ref().filter(has_own_names).and_then(|(id, _)| plain_moves(rules, *id));
        let about = About {
            moves: moves.unwrap_or_default(),
            names,
            parameters: (0..example.len()).map(is_parameter).collect(),
            constants: constants(
                rules,
                vec![(&question.expr, &question.slots[..])],
                Vec::new(),
                budget,
            ),
            is_partizan: sum.is_partizan(),
            has_scores: sum.has_scores(),
            convention,
        };
        Ok(Self {
            game: Arc::clone(&program.game),
            call,
            program: Some(Arc::clone(program)),
            condition,
            about,
            budget: budget.clone(),
        })
    }

    /// The input whose position `part` is, if there is one.
    pub fn input_of(&self, part: &Part) -> Option<Input> {
        call(part)
            .filter(|(game, _)| Arc::ptr_eq(game, &self.game))
            .and_then(|(_, node)| self.locate(node))
    }

    /// The move from `part` to the parts `to`, in words.
    pub fn move_text(&self, part: &Part, to: &[Part]) -> String {
        let node = |part: &Part| {
            part.downcast::<Typed>().expect("it is a position of these rules").1.clone()
        };
        self.game.rules().notation().move_text(&node(part), &Vec::from_iter(to.iter().map(node)))
    }

    fn nodes(&self, input: &[Value]) -> Result<Nested<Node>, Error> {
        match (&self.program, &self.call) {
            (Some(program), _) => program.nodes(input, &self.budget),
            (None, call) => {
                let (id, _) = call.as_ref().expect("it has a program or a call");
                let signs = &self.game.rules().notation().definitions[*id].signed;
                if input
                    .iter()
                    .zip(signs)
                    .any(|(value, is_signed)| !is_signed && matches!(value, Value::Int(..0)))
                {
                    return Err(Error::input("a game is called with a negative argument"));
                }
                Nested::new([Node::Call(*id, Nested::new(input)?)])
            }
        }
    }

    fn locate(&self, node: &Node) -> Option<Input> {
        let ((own, places), Node::Call(id, arguments)) = (self.call.as_ref()?, node) else {
            return None;
        };
        let input = Vec::from_iter(
            places.iter().filter(|_| own == id).map(|&place| arguments[place].clone()),
        );
        let is_same = || {
            places.len() == arguments.len()
                || self.nodes(&input).is_ok_and(|nodes| nodes[..] == *std::slice::from_ref(node))
        };
        (own == id && is_same()).then_some(input)
    }
}

impl Subject for Inputs {
    fn about(&self) -> &About {
        &self.about
    }

    fn position(&self, input: &[Value]) -> Result<Sum, Error> {
        Ok(sum_of(&self.game, &self.nodes(input)?))
    }

    fn allows(&self, input: &[Value]) -> Result<bool, Error> {
        let Some((condition, places)) = &self.condition else { return Ok(true) };
        let values = Vec::from_iter(places.iter().map(|&place| input[place].clone()));
        let holds = condition
            .value_at(&values, &self.budget)
            .and_then(|value| value.int().map_err(|error| condition.blamed(error)));
        Ok(holds.map_err(|error| condition.located(error))? != 0)
    }

    fn options(&self, input: &[Value], probe: Probe<'_>) -> Option<(Vec<Choice>, bool)> {
        let nodes = self.nodes(input).ok()?;
        let [Node::Call(id, arguments)] = &nodes[..] else { return None };
        let (work, mut choices) = (Work::new(&self.budget), Vec::new());
        let part = |node: Node| (Part::new(&self.game, node.clone()), self.locate(&node));
        let visit = &mut |to: Vec<Node>, gain, _| {
            choices.push(Choice { gain, parts: to.into_iter().map(part).collect() })
        };
        match Interpreter::new(self.game.rules().notation(), &work)
            .sample((*id, arguments), probe, visit)
            .coverage
        {
            Coverage::All => Some((choices, true)),
            Coverage::Sample => Some((choices, false)),
            Coverage::Failed | Coverage::Unavailable => None,
        }
    }
}

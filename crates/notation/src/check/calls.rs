//! Names and calls: variables first, then definitions, then what is built in.

use std::sync::OnceLock;

use outplay_games::{Entry, find};
use outplay_input::counted;
use outplay_search::{Error, Fate};

use super::Checker;
use super::games::GameContext;
use super::shorthand::{is_negation, node, number};
use crate::Span;
use crate::ir::{Arity, Builtin, Expr, Function, Kind};
use crate::syntax::{Shape, Syntax};
use crate::value::Value;

fn arguments_counted(count: usize) -> String {
    counted(count, "argument")
}

fn arguments_wanted(arity: &Arity) -> String {
    match (*arity.start(), *arity.end()) {
        (_, usize::MAX) => "numbers or a list".into(),
        (least, most) if least == most => arguments_counted(most),
        (least, most) => format!("{least} or {}", arguments_counted(most)),
    }
}

impl<'s> Checker<'s> {
    /// The ending of this name, unless a variable or a definition hides it.
    pub(super) fn ending(&self, name: &str) -> Option<Fate> {
        let endings = [("win", Fate::Win), ("loss", Fate::Loss), ("draw", Fate::Draw)];
        let (_, fate) = endings.into_iter().find(|(known, _)| *known == name)?;
        (!self.is_variable(name) && !self.signatures.contains_key(name)).then_some(fate)
    }

    /// The built-in game of this name, unless a variable or a definition hides it.
    pub(super) fn entry(&self, name: &str) -> Option<&'static Entry> {
        find(name).filter(|_| !self.is_variable(name) && !self.signatures.contains_key(name))
    }

    /// A name with no round brackets after it.
    pub(super) fn name(&mut self, name: &'s str, span: &Span) -> Result<Kind, Error> {
        if let Some(entry) = self.entry(name) {
            return Err(entry.with_example(Error::input(format!(
                "`{name}` needs a position in round brackets"
            ))));
        }
        // Among the arguments of the position, a new name is a free variable.
        if let Some(fate) = self.ending(name).filter(|_| self.variables.is_none()) {
            return Ok(Kind::Ending(fate));
        }
        match self.signatures.get(name).filter(|_| !self.is_variable(name)) {
            None => self.variable(name, span),
            Some(found) => match &found.parameters {
                None if found.is_rule => Ok(Kind::Rule(found.id, Vec::new())),
                None => Ok(Kind::Constant(found.id)),
                Some(all) => Err(Error::input(format!("`{name}` needs round brackets"))
                    .with_help(format!("it is defined as {name}({})", all.join(", ")))),
            },
        }
    }

    pub(super) fn call(
        &mut self,
        callee: &Syntax<'s>,
        arguments: &[Syntax<'s>],
    ) -> Result<Kind, Error> {
        let (head, parameters) = match &callee.shape {
            Shape::Index(head, parameters) => (&**head, Some(parameters)),
            _ => (callee, None),
        };
        let Shape::Name(name) = head.shape else {
            return Err(Error::input("only a name can be called")
                .with_help("write * to multiply, and + to add games"));
        };
        // Variables are never called, so `f(f)` and `turn(turn)` keep their meaning.
        if let Some(found) = self.signatures.get(name) {
            let (id, is_rule, signed) = (found.id, found.is_rule, found.signed.clone());
            let Some(wanted) = found.parameters.as_ref().filter(|_| parameters.is_none()) else {
                let brackets = if parameters.is_some() { "square" } else { "round" };
                return Err(Error::input(format!(
                    "`{name}`, as it is defined here, takes no {brackets} brackets"
                )));
            };
            if wanted.len() != arguments.len() {
                let message = format!(
                    "`{name}` takes {}, and is given {}",
                    arguments_counted(wanted.len()),
                    arguments.len()
                );
                return Err(Error::input(message)
                    .with_help(format!("it is defined as {name}({})", wanted.join(", "))));
            }
            let is_guarded = is_rule || found.tests_endings;
            let arguments = self.all_data(arguments)?;
            if !is_guarded {
                return Ok(Kind::Call(id, arguments));
            }
            let guarded = |(argument, is_signed): (Expr, bool)| match argument.span.clone() {
                _ if is_signed || !is_negation(&argument) => argument,
                span => node(Kind::Function(Function::Unsigned, vec![argument]), &span),
            };
            let call = if is_rule { Kind::Rule } else { Kind::Call };
            return Ok(call(id, arguments.into_iter().zip(signed).map(guarded).collect()));
        }
        if let Some(entry) = find(name) {
            let parameters = self.parameters(parameters.map_or(&[], Vec::as_slice))?;
            return Ok(builtin(entry, parameters, self.all_data(arguments)?));
        }
        let Some((function, wanted)) = Function::named(name).filter(|_| parameters.is_none())
        else {
            if self.is_variable(name) {
                return Err(Error::input(format!("`{name}` is a variable, and cannot be called"))
                    .with_help("write * to multiply, and [i] to index"));
            }
            if name == "sqrt" {
                return Err(super::floor::misplaced());
            }
            let help = if name == "range" {
                "a range is written 0..n or 0..<n"
            } else {
                "`outplay games` lists the built-in games"
            };
            return Err(self.unknown(name, &head.span, help));
        };
        if !wanted.contains(&arguments.len()) {
            let wanted = arguments_wanted(&wanted);
            return Err(Error::input(format!(
                "`{name}` takes {wanted}, and is given {}",
                arguments.len()
            )));
        }
        let arguments = match function {
            Function::Set | Function::Remove | Function::Swap => {
                self.indexed_arguments(function, arguments)?
            }
            Function::Fold | Function::FoldTree => return self.fold(function, arguments),
            Function::Beatty => return self.floor(&arguments[0]),
            Function::Digits if arguments.len() == 1 => {
                vec![self.data(&arguments[0])?, number(10, &head.span)]
            }
            _ if function.gives_game() || function.is_property() => arguments
                .iter()
                .map(|game| self.game(game, GameContext::Any))
                .collect::<Result<_, _>>()?,
            _ => self.all_data(arguments)?,
        };
        Ok(Kind::Function(function, arguments))
    }

    /// What stands in a game's square brackets, where codes and the names of games may.
    fn parameters(&mut self, parameters: &[Syntax<'s>]) -> Result<Vec<Expr>, Error> {
        let parameter = |syntax: &Syntax<'s>| {
            let (head, inner) = match &syntax.shape {
                Shape::Index(head, inner) => (&head.shape, inner.as_slice()),
                other => (other, &[][..]),
            };
            let entry = if let Shape::Name(name) = head { self.entry(name) } else { None };
            let kind = match (entry, &syntax.shape) {
                (Some(entry), _) => {
                    Kind::GameName(&entry.name, crate::deeper(|| self.parameters(inner))?)
                }
                (None, Shape::Code(code)) => code_text(code),
                _ => return self.data(syntax),
            };
            Ok(Expr { kind, span: syntax.span.clone() })
        };
        parameters.iter().map(parameter).collect()
    }

    /// A position that is only a code, such as `0.376`: one heap of that game, of any size.
    pub(super) fn bare_code(&mut self, code: &str, span: &Span) -> Expr {
        let is_octal = code.chars().all(|digit| digit == '.' || digit.is_digit(8));
        let entry =
            find(if is_octal { "octal" } else { "hexadecimal" }).expect("both are built in");
        let node = |kind: Kind| node(kind, span);
        let slot = self.scope().bind("n");
        let unbound = Error::input("a code alone names a game, and no position")
            .with_help(format!("write {}[{code}](40) for a heap of 40", entry.name))
            .at(span);
        self.variables = Some(vec![super::Variable { slot, unbound }]);
        node(builtin(entry, vec![node(code_text(code))], vec![node(Kind::Local(slot))]))
    }
}

fn code_text(code: &str) -> Kind {
    Kind::Literal(Value::text(&Vec::from_iter(code.chars())))
}

fn builtin(entry: &'static Entry, parameters: Vec<Expr>, arguments: Vec<Expr>) -> Kind {
    let fixed = parameters.iter().all(Expr::is_closed).then(OnceLock::new);
    Kind::Builtin(Box::new(Builtin { entry, parameters, arguments, fixed }))
}

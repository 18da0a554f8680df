//! From the syntax tree to the checked program: every name resolved, every call counted, and each
//! expression read as a game or as data.

mod calls;
mod data;
mod floor;
mod games;
mod partizan;
mod readings;
mod scope;
mod shorthand;
mod spread;

use std::sync::OnceLock;

use foldhash::HashMap;
use outplay_search::{Error, ending_for_points};

use crate::Span;
use crate::ir::{Body, Definition, Expr, Facts, Id, Slot, Written};
use crate::sources::Sources;
use crate::syntax::{self, Shape, Statement, Syntax};
use games::GameContext;
use scope::Scope;

/// A source that has been checked.
pub struct Checked {
    /// Those with names, and then one for each pair of braces within an expression.
    pub definitions: Vec<Definition>,
    /// What it ends in.
    pub question: Question,
}

/// The position or the expression that a source ends in.
pub struct Question {
    /// It, checked.
    pub expr: Expr,
    /// Whether it was read as a game.
    pub is_game: bool,
    /// Whether it has braces, which add to the definitions.
    pub has_braces: bool,
    /// The name of each slot of its frame.
    pub slots: Vec<String>,
    /// Its free variables, in order of first appearance.
    pub variables: Vec<Variable>,
}

/// What a source may end in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// A game, for which a number may stand.
    Position,
    /// Anything. It is read as a game only if it has one among its terms.
    Expression,
}

/// A free variable of the position.
pub struct Variable {
    /// Its place in the frame.
    pub slot: Slot,
    /// What to say where it is given no value.
    pub unbound: Error,
}

/// What is known of a definition before its body is checked.
struct Signature {
    id: Id,
    /// `None` if it takes no round brackets.
    parameters: Option<Vec<String>>,
    signed: Vec<bool>,
    is_rule: bool,
    returns_game: bool,
    /// Whether it is a plain function that gives an ending on some branch. As in a rule, a negative
    /// argument that gets past those branches is no move.
    tests_endings: bool,
}

struct Checker<'s> {
    sources: &'s Sources,
    signatures: HashMap<&'s str, Signature>,
    /// The definitions made for braces within expressions. They follow the named ones.
    lifted: Vec<Definition>,
    /// The definition being checked, and then each pair of braces that is open within it.
    scopes: Vec<Scope<'s>>,
    /// The free variables so far, while the position is checked.
    variables: Option<Vec<Variable>>,
    /// How many operators the open chains have, each of which deepens the checked tree.
    chained: usize,
}

/// The complaint about `^` between integers.
pub(crate) fn caret() -> Error {
    Error::input("`^` means a power to some and XOR to others")
        .with_help("write ** for a power, or xor")
}

/// Parses and checks `sources`, the last of which ends in what is `wanted`.
pub fn check(sources: &Sources, wanted: Wanted) -> Result<Checked, Error> {
    let (named, position) = statements(sources)?;
    let mut checker = Checker {
        sources,
        signatures: HashMap::default(),
        lifted: Vec::new(),
        scopes: Vec::new(),
        variables: None,
        chained: 0,
    };
    for (id, definition) in named.iter().enumerate() {
        let syntax::Definition { name, parameters, signed, body } = definition;
        let parameters =
            parameters.as_ref().map(|all| all.iter().map(|name| name.text.into()).collect());
        let is_rule = matches!(body.shape, Shape::Braces(_));
        if checker
            .signatures
            .insert(
                name.text,
                Signature {
                    id,
                    parameters,
                    signed: signed.clone(),
                    is_rule,
                    returns_game: is_rule,
                    tests_endings: false,
                },
            )
            .is_some()
        {
            return Err(Error::input(format!("`{}` is defined twice", name.text)).at(&name.span));
        }
    }
    checker.find_game_functions(&named);
    let mut definitions: Vec<Definition> =
        named.iter().map(|named| checker.definition(named)).collect::<Result<_, _>>()?;

    checker.scopes.push(Scope::default());
    checker.variables = Some(Vec::new());
    let lifted_before = checker.lifted.len();
    let is_code = matches!(position.shape, Shape::Code(code) if wanted == Wanted::Position || !code.contains('e'));
    let is_game = wanted == Wanted::Position || is_code || checker.is_surely_game(&position, &[]);
    let position = match position.shape {
        Shape::Code(code) if is_code => checker.bare_code(code, &position.span),
        _ if is_game => checker.game(&position, GameContext::Any)?,
        _ => checker.data(&position).and_then(|expr| readings::refuse_fractions(expr, sources))?,
    };
    let has_braces = checker.lifted.len() > lifted_before;
    definitions.append(&mut checker.lifted);
    readings::refuse_two_readings(&definitions, &position, sources)?;
    spread::spread_facts(&mut definitions);
    let with_endings = definitions.iter().filter(|definition| definition.facts.has_endings);
    if let Some(gain) = with_endings.flat_map(Definition::gains).next() {
        return Err(ending_for_points().at(&gain.span));
    }
    let slots = checker.scopes.remove(0).slots;
    let mut variables = checker.variables.unwrap_or_default();
    variables.sort_by_key(|variable| {
        position
            .walk()
            .filter(|e| matches!(e.kind, crate::ir::Kind::Local(slot) if slot == variable.slot))
            .map(|e| e.span.start)
            .min()
    });
    Ok(Checked {
        definitions,
        question: Question { expr: position, is_game, has_braces, slots, variables },
    })
}

/// All definitions, and the one position, which ends the last source.
fn statements(sources: &Sources) -> Result<(Vec<syntax::Definition<'_>>, Syntax<'_>), Error> {
    let (mut definitions, mut position) = (Vec::new(), None::<Syntax<'_>>);
    let mut end = 0..0;
    for (source, offset) in sources.with_offsets() {
        let misplaced = |position: Syntax<'_>, help: &str| {
            Err(Error::input("expected a definition here, and found a position")
                .with_help(help)
                .at(&position.span))
        };
        if let Some(position) = position {
            return misplaced(
                position,
                "a rule file holds only definitions; give the position on the command line",
            );
        }
        for statement in syntax::parse(&source.text, offset)? {
            match (statement, position) {
                (_, Some(early)) => {
                    return misplaced(
                        early,
                        "one position comes last; add games with +, on one line or in brackets",
                    );
                }
                (Statement::Position(found), None) => position = Some(found),
                (Statement::Definition(found), None) => {
                    definitions.push(found);
                    position = None;
                }
            }
        }
        end = offset + source.text.trim_end().len()..offset + source.text.trim_end().len();
    }
    let position = position.ok_or_else(|| {
        let example = match definitions.last() {
            Some(syntax::Definition { name, parameters: Some(all), .. }) => {
                format!("; {}({})", name.text, vec!["10"; all.len()].join(", "))
            }
            _ => "nim(3, 4, 5)".into(),
        };
        Error::input("expected a position")
            .with_help(format!("end with one, such as `{example}`"))
            .at(&end)
    })?;
    Ok((definitions, position))
}

/// The branches that are the whole result of a function with this `body`.
fn results<'a, 's>(body: &'a Syntax<'s>) -> Vec<&'a Syntax<'s>> {
    let (mut pending, mut branches) = (vec![body], Vec::new());
    while let Some(result) = pending.pop() {
        match &result.shape {
            Shape::If(three) => pending.extend(&three[1..]),
            Shape::Let(group) => pending.push(&group.item),
            _ => branches.push(result),
        }
    }
    branches
}

impl<'s> Checker<'s> {
    /// Marks the plain functions and constants that give games. One may do so through another.
    fn find_game_functions(&mut self, named: &[syntax::Definition<'s>]) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for syntax::Definition { name, parameters, body, .. } in named {
                let shadowed = Vec::from_iter(parameters.iter().flatten().map(|name| name.text));
                if !self.signatures[name.text].returns_game && self.is_surely_game(body, &shadowed)
                {
                    self.signatures.entry(name.text).and_modify(|found| found.returns_game = true);
                    changed = true;
                }
            }
        }
        for syntax::Definition { name, parameters, body, .. } in named {
            let is_free = |word: &str| !parameters.iter().flatten().any(|own| own.text == word);
            let tests_endings = results(body).iter().any(|branch| {
                matches!(branch.shape, Shape::Name(word) if is_free(word) && self.ending(word).is_some())
            });
            self.signatures
                .entry(name.text)
                .and_modify(|found| found.tests_endings = tests_endings);
        }
    }

    fn definition(&mut self, named: &syntax::Definition<'s>) -> Result<Definition, Error> {
        let mut scope = Scope::default();
        for name in named.parameters.iter().flatten() {
            if scope.find(name.text).is_some() {
                return Err(Error::input(format!(
                    "there are two parameters called `{}`",
                    name.text
                ))
                .at(&name.span));
            }
            scope.bind(name.text);
        }
        let parameters = scope.slots.len();
        scope.owner = Some((named.name.text, parameters));
        self.scopes.push(scope);
        let returns_game = self.signatures[named.name.text].returns_game;
        let body = match (&named.body.shape, &named.parameters) {
            (Shape::Braces(sides), _) => self.rule(sides)?,
            (_, None) if returns_game => {
                Body::Constant(self.game(&named.body, GameContext::Any)?, OnceLock::new())
            }
            (_, None) => Body::Constant(self.constant(&named.body)?, OnceLock::new()),
            _ if returns_game => {
                let branches = results(&named.body).into_iter();
                let braces = branches.filter(|branch| matches!(branch.shape, Shape::Braces(_)));
                self.scope().results = braces.map(|braces| braces.span.clone()).collect();
                Body::Function(self.game(&named.body, GameContext::Any)?, true)
            }
            _ => Body::Function(self.data(&named.body)?, false),
        };
        let written =
            if named.parameters.is_some() { Written::Call(parameters) } else { Written::Bare };
        let slots = self.scopes.remove(0).slots;
        Ok(Definition {
            name: named.name.text.into(),
            signed: named.signed.clone(),
            slots,
            body,
            written,
            facts: Facts::default(),
        })
    }

    fn text(&self, span: &Span) -> &'s str {
        self.sources.text(span)
    }
}

//! A source that has been parsed and checked, and the positions that it stands for.

use std::sync::Arc;

use outplay_base::{Budget, lock};
use outplay_heaps::Rule;
use outplay_input::Layout;
use outplay_notation::ir::{Function, Kind};
use outplay_notation::{
    Checked, Interpreter, Nested, Node, Question, Rules, Sources, Value, Wanted, check,
};
use outplay_prover::Phrase;
use outplay_search::{Basis, Convention, Error, SolvedRuleset, Sum, Work};

use crate::engine::Methods;
use crate::oracle::{Judges, NewJudge};
use crate::ruleset::{Typed, sum_of};

/// What a program is run under.
#[derive(Clone)]
pub struct Setup {
    /// What has been said about files, if `read` may open them.
    pub files: Option<Layout>,
    /// How its positions are solved.
    pub methods: Methods,
    /// The convention of the outcomes that its expressions ask for.
    pub convention: Convention,
    /// What solves the games that they ask about.
    pub judge: NewJudge,
    /// The run.
    pub budget: Budget,
}

/// Definitions, and a position or an expression that may have free variables.
pub struct Program {
    pub(crate) game: Arc<SolvedRuleset<Typed>>,
    pub(crate) question: Question,
    sources: Arc<Sources>,
    oracle: Arc<Judges>,
}

impl Program {
    /// Reads `sources`, which end in what is `wanted`.
    pub fn new(sources: &Arc<Sources>, wanted: Wanted, setup: &Setup) -> Result<Self, Error> {
        let Checked { definitions, question } = check(sources, wanted)?;
        let oracle = Arc::new(Judges::new(setup));
        let borrowed = Arc::downgrade(&oracle);
        let rules = oracle
            .rules
            .get_or_init(|| Arc::new(Rules::new(sources, definitions, setup.files, borrowed)));
        let game = Typed::game(rules, setup.methods, &setup.budget, Some(Arc::clone(&oracle)));
        Ok(Self { game, question, sources: Arc::clone(sources), oracle })
    }

    /// Reads `sources` as another position of the same game, so that all that is known of that is
    /// kept. There is none if they have other definitions, or if either position reads a file.
    ///
    /// All but their last text must be the same as before.
    pub fn beside(&self, sources: &Arc<Sources>) -> Result<Option<Self>, Error> {
        let Checked { question, .. } = check(sources, Wanted::Position)?;
        let (game, oracle) = (Arc::clone(&self.game), Arc::clone(&self.oracle));
        let next = Self { game, question, sources: Arc::clone(sources), oracle };
        let reads = |program: &Self| {
            program
                .question
                .expr
                .walk()
                .any(|expr| matches!(expr.kind, Kind::Function(Function::Read, _)))
        };
        let is_same = next.definitions().trim_end() == self.definitions().trim_end();
        // Braces in a position add to the definitions.
        Ok((is_same && !next.question.has_braces && !reads(self) && !reads(&next)).then_some(next))
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.game.rules().notation()
    }

    /// Its definitions, as the prover takes them.
    pub fn shared_rules(&self) -> Arc<Rules> {
        Arc::clone(&self.game.rules().engine.rules)
    }

    /// Its position or expression as the prover takes it, if its variables are these `axes` of a box.
    pub fn phrase(&self, axes: impl IntoIterator<Item = usize>) -> Phrase<'_> {
        let Question { expr, slots, variables, .. } = &self.question;
        Phrase {
            rules: self.rules(),
            expr,
            slots,
            axes: variables.iter().map(|variable| variable.slot).zip(axes).collect(),
        }
    }

    /// The position of its game that has these `nodes`.
    pub fn sum_of(&self, nodes: &[Node]) -> Sum {
        sum_of(&self.game, nodes)
    }

    /// `error`, showing the place in its sources that is to blame.
    pub fn located(&self, error: Error) -> Error {
        self.sources.showing(error)
    }

    /// The position as it was typed.
    pub fn text(&self) -> &str {
        self.sources.text(&self.question.expr.span)
    }

    /// The source as it was typed, up to the position.
    pub fn definitions(&self) -> &str {
        let (source, span) = self.sources.locate(&self.question.expr.span);
        &source.text[..span.start]
    }

    /// Whether it ends in a game, and not in an expression that may have any value.
    pub fn is_game(&self) -> bool {
        self.question.is_game
    }

    /// The conjectures that the values of its expressions have rested on.
    pub fn conjectures(&self) -> Basis {
        lock(&self.oracle.conjectures).clone()
    }

    /// The names of the free variables, in order of first appearance.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = &str> {
        self.question.variables.iter().map(|variable| self.question.slots[variable.slot].as_str())
    }

    /// Fails if it has a free variable.
    pub fn check_fixed(&self) -> Result<(), Error> {
        self.question.variables.first().map_or(Ok(()), |variable| Err(variable.unbound.clone()))
    }

    /// The position, which must have no free variable.
    pub fn fixed_position(&self, budget: &Budget) -> Result<Sum, Error> {
        self.check_fixed().and_then(|()| self.position(&[], budget))
    }

    /// The value of the expression where the free variables have these `values`.
    pub fn value(&self, values: &[i128], budget: &Budget) -> Result<Value, Error> {
        Interpreter::new(self.rules(), &Work::new(budget)).answer(&self.question, values)
    }

    /// The value of the expression where the free variables have `values` of any kind.
    pub fn value_at(&self, values: &[Value], budget: &Budget) -> Result<Value, Error> {
        Interpreter::new(self.rules(), &Work::new(budget)).answer(&self.question, values)
    }

    /// The [value](Self::value) of the expression, which must be an integer.
    pub fn number(&self, values: &[u64], budget: &Budget) -> Result<i128, Error> {
        let value = self.value(&Vec::from_iter(values.iter().map(|&x| x.into())), budget)?;
        value.int().map_err(|_| self.blamed(value.is_not("a game or an integer")))
    }

    /// The canonical form of a `game` among its values.
    pub fn canonical_form(
        &self,
        game: &Value,
        budget: &Budget,
    ) -> Result<outplay_values::Value, Error> {
        let form = Interpreter::new(self.rules(), &Work::new(budget)).canonical_form(game);
        form.map_err(|error| self.blamed(error))
    }

    /// `error`, as one about the position or expression.
    pub fn blamed(&self, error: Error) -> Error {
        error.at(&self.question.expr.span)
    }

    /// The position where the free variables have these `values`.
    pub fn position(&self, values: &[i128], budget: &Budget) -> Result<Sum, Error> {
        Ok(sum_of(&self.game, &self.nodes(values, budget)?))
    }

    pub(crate) fn nodes(
        &self,
        values: &[impl Clone + Into<Value>],
        budget: &Budget,
    ) -> Result<Nested<Node>, Error> {
        Interpreter::new(self.rules(), &Work::new(budget)).position(&self.question, values)
    }

    /// Whether the position is one call of a rule that the source defines.
    pub fn calls_a_rule(&self) -> bool {
        matches!(self.question.expr.kind, Kind::Rule(..))
    }

    /// The take-and-break rule of the position, if it is one heap whose size is the only variable.
    pub fn heap_rule(&self, budget: &Budget) -> Result<Option<Rule>, Error> {
        let (arguments, is_fixed) = match &self.question.expr.kind {
            Kind::Builtin(call) => {
                (&call.arguments, call.fixed.is_some() && call.arguments.len() == 1)
            }
            Kind::Rule(id, arguments) => {
                (arguments, !self.rules().definitions[*id].facts.has_scores)
            }
            _ => return Ok(None),
        };
        let open = Vec::from_iter((0..arguments.len()).filter(|&i| !arguments[i].is_closed()));
        let (&[axis], true) = (&open[..], is_fixed) else { return Ok(None) };
        if !matches!(arguments[axis].kind, Kind::Local(_)) {
            return Ok(None);
        }
        let sum = self.position(&[0], budget);
        if let Kind::Builtin(call) = &self.question.expr.kind {
            return Ok(call.fixed.as_ref().and_then(|family| family.get()?.rule()));
        }
        match sum?.lone_part().and_then(|(_, part)| part.downcast::<Typed>()) {
            Some((game, Node::Call(id, arguments))) => {
                game.rules().engine.heap_rule(*id, arguments, axis)
            }
            _ => Ok(None),
        }
    }

    /// Whether a file that it reads has been refused.
    pub fn has_bad_file(&self) -> bool {
        self.rules().files().iter().any(|file| file.has_failed())
    }

    /// For each file that has been read, a line that says what was read and what was skipped.
    pub fn accounts(&self) -> Vec<String> {
        self.rules().files().iter().flat_map(|file| file.accounts()).collect()
    }
}

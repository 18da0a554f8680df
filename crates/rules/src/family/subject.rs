//! A position with variables, as a search for patterns sees it.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use outplay_base::{Budget, MILLION, Steps};
use outplay_patterns::{
    Cell, CellSolver, Coverage, FamilyId, Judge, OptionPart, Point, Probe, Quantity, Shape, Subject,
};
use outplay_prover::{Argument, Move, Template, natural};
use outplay_search::{Convention, Error, Part, SolvedRuleset, Work};

use super::call;
use super::constants::{constants, derived, expressions_of};
use crate::Program;
use crate::ruleset::{Typed, sum_of};
use outplay_notation::Node;
use outplay_notation::ir::{Expr, Id, Kind, Slot};
use outplay_notation::{Interpreter, Line, Rules};

/// An argument up to this may be a state of the game rather than a size.
const SMALL: u64 = 64;

const MOST_FAMILIES: usize = 32;

/// The most steps in which an option outside all families is computed, and how often they may be
/// too few.
const PIECE_STEPS: Steps = 20 * MILLION;
const MOST_OVERRUNS: usize = 3;

/// The work that the bounds of one interval may take, in moves.
const BOUND_WORK: u64 = 100_000;

/// The positions that one template gives, or else the program, as its variables range.
struct Family {
    template: Option<Template>,
    shape: Shape,
}

/// A position with variables, and the families of positions that its moves lead to.
pub struct Families {
    game: Arc<SolvedRuleset<Typed>>,
    convention: Convention,
    /// What gives the positions of the first family, if that has no template.
    program: Option<Arc<Program>>,
    families: Vec<Family>,
    numbers: HashMap<Template, FamilyId>,
    parameters: HashSet<(Id, Slot)>,
    /// The arguments that have been seen to be large.
    sizes: HashSet<(Id, Slot)>,
    cells: CellSolver,
    overruns: usize,
    /// The options that were visited last: the place of the part that moves, and what it becomes.
    visited: Vec<Move>,
    budget: Budget,
}

impl Families {
    fn empty(game: &Arc<SolvedRuleset<Typed>>, convention: Convention, budget: &Budget) -> Self {
        Self {
            game: Arc::clone(game),
            convention,
            program: None,
            families: Vec::new(),
            numbers: HashMap::default(),
            parameters: game.rules().notation().parameters(),
            sizes: HashSet::default(),
            cells: CellSolver::new(convention, budget),
            overruns: 0,
            visited: Vec::new(),
            budget: budget.clone(),
        }
    }

    /// The families that the sum of `parts` belongs to, from few variables to many. A parameter
    /// that is fixed leaves a simpler game, and one that is free may be large.
    pub fn candidates(parts: &[Part], convention: Convention, budget: &Budget) -> Vec<Self> {
        let Some((game, _)) = parts.first().and_then(call) else { return Vec::new() };
        let Some(nodes) = calls(game, parts) else { return Vec::new() };
        let (rules, mut templates) = (game.rules().notation(), Vec::new());
        let parameters = rules.parameters();
        let choices: [fn(bool, bool) -> bool; 4] = [
            |large, moves| large && moves,
            |large, _| large,
            |large, moves| large || moves,
            |_, _| true,
        ];
        for is_free in choices {
            let template = Template::freeing(&nodes, |id, place, value| {
                is_free(value > SMALL, !parameters.contains(&(id, place)))
            });
            templates.extend(template.filter(|template| !templates.contains(template)));
        }
        let of = Quantity::most(parts.iter().map(Part::traits), convention);
        let family = |template| {
            let mut subject = Self::empty(game, convention, budget);
            subject.add(template, of);
            subject
        };
        templates.into_iter().map(family).collect()
    }

    /// The position of `program`, which has from one to four free variables.
    pub fn of_program(program: &Arc<Program>, convention: Convention, budget: &Budget) -> Self {
        let mut subject = Self::empty(&program.game, convention, budget);
        let names = Vec::from_iter(program.variables().map(String::from));
        let nodes = |point: Point| {
            program.nodes(&Vec::from_iter(point.iter().map(|&x| i128::from(x))), budget).ok()
        };
        let template = template_of(program, budget);
        let rules = program.game.rules().notation();
        let samples = [1, 4].into_iter().filter_map(|x| nodes(names.iter().map(|_| x).collect()));
        let traits = Vec::from_iter(
            samples.flat_map(|sum| Vec::from_iter(sum.iter().map(|node| rules.traits(node)))),
        );
        let constants = constants(
            rules,
            vec![(&program.question.expr, &program.question.slots[..])],
            Vec::new(),
            budget,
        );
        let parameters =
            template.as_ref().map_or(vec![false; names.len()], |t| subject.parameters_of(t));
        let shape = Shape {
            names,
            parameters,
            of: Quantity::most(traits, convention),
            misere: convention != Convention::Normal,
            constants,
            is_testable_far: true,
        };
        subject.families.push(Family { template, shape });
        Self { program: Some(Arc::clone(program)), ..subject }
    }

    /// The same family, of which only the outcomes are wanted.
    #[must_use]
    pub fn without_values(mut self) -> Self {
        let shape = &mut self.families[0].shape;
        shape.of = if shape.of == Quantity::Grundy { Quantity::Losing } else { shape.of };
        self
    }

    /// The point at which it is the sum of `parts`, if there is one.
    pub fn point_of(&self, parts: &[Part]) -> Option<Point> {
        self.locate(&calls(&self.game, parts)?)
    }

    /// One of the options of the sum of `parts` that were visited last: the place of the part that
    /// moves, what it becomes, and the move in words.
    pub fn visited(&self, parts: &[Part], index: usize) -> (usize, Vec<Part>, String) {
        let (place, to) = &self.visited[index];
        let (_, from) = call(&parts[*place]).expect("the parts are those that were visited");
        let text = self.game.rules().notation().move_text(from, to);
        (*place, to.iter().map(|node| Part::new(&self.game, node.clone())).collect(), text)
    }

    /// The point at which the first family is `nodes`, if there is one.
    fn locate(&self, nodes: &[Node]) -> Option<Point> {
        self.families[0].template.as_ref()?.locate(nodes)
    }

    fn parameters_of(&self, template: &Template) -> Vec<bool> {
        let mut fixed = vec![true; template.variables];
        template.free().for_each(|(id, place, variable)| {
            fixed[variable] &= self.parameters.contains(&(id, place))
        });
        fixed
    }

    fn add(&mut self, template: Template, of: Quantity) -> FamilyId {
        let rules = self.game.rules().notation();
        let name = |(id, place, variable): (Id, usize, usize)| {
            let number =
                if template.calls.len() > 1 { (variable + 1).to_string() } else { String::new() };
            rules.definitions[id].slots[place].clone() + &number
        };
        let expressions =
            template.calls.iter().flat_map(|&(id, _)| expressions_of(rules, id)).collect();
        let computed = template.calls.iter().flat_map(|(id, arguments)| {
            let fixed = arguments.iter().enumerate().map(|(place, argument)| match argument {
                Argument::Fixed(value) if self.parameters.contains(&(*id, place)) => {
                    Some(value.clone())
                }
                _ => None,
            });
            derived(rules, *id, &Vec::from_iter(fixed), &self.budget)
        });
        let shape = Shape {
            names: (0..template.variables)
                .filter_map(|wanted| template.free().find(|free| free.2 == wanted))
                .map(name)
                .collect(),
            parameters: self.parameters_of(&template),
            of,
            misere: self.convention != Convention::Normal,
            constants: constants(
                rules,
                expressions,
                template.fixed().cloned().chain(computed).collect(),
                &self.budget,
            ),
            is_testable_far: true,
        };
        self.numbers.insert(template.clone(), self.families.len());
        self.families.push(Family { template: Some(template), shape });
        self.families.len() - 1
    }

    fn nodes(&self, family: FamilyId, at: Point) -> Result<Vec<Node>, Error> {
        match (&self.families[family].template, &self.program) {
            (Some(template), _) => Ok(template.at(&at)),
            (None, program) => {
                let values = Vec::from_iter(at.iter().map(|&x| i128::from(x)));
                Ok(program
                    .as_ref()
                    .expect("a family has a template or a program")
                    .nodes(&values, &self.budget)?
                    .to_vec())
            }
        }
    }

    /// `nodes` as one piece: of a family if they are large, and else computed. For a move that is
    /// not `legal`, only the families so far are asked.
    fn piece(&mut self, nodes: &[Node], is_legal: bool) -> Result<OptionPart, Error> {
        if let Some(at) = self.locate(nodes) {
            return Ok(OptionPart::At(0, at));
        }
        let of = self.families[0].shape.of;
        if let Some(template) =
            Template::freeing(nodes, |id, place, _| self.sizes.contains(&(id, place)))
        {
            let (at, known) = (template.locate(nodes), self.numbers.get(&template).copied());
            let may_add = is_legal && self.families.len() < MOST_FAMILIES;
            let family = known.or_else(|| may_add.then(|| self.add(template, of)));
            return Ok(family
                .zip(at)
                .map_or(OptionPart::Unknown, |(family, at)| OptionPart::At(family, at)));
        }
        if self.overruns == MOST_OVERRUNS || !is_legal {
            return Ok(OptionPart::Unknown);
        }
        let compute = || self.cells.compute(Ok(sum_of(&self.game, nodes)), of);
        let cell = self.budget.capped(PIECE_STEPS, compute)?.done();
        self.overruns += usize::from(cell.is_none());
        Ok(if let Some(Cell::Value(value)) = cell {
            OptionPart::Known(value)
        } else {
            OptionPart::Unknown
        })
    }

    /// Adds the `pieces` of the position `after` a move.
    fn pieces(
        &mut self,
        after: &[Node],
        is_legal: bool,
        pieces: &mut Vec<OptionPart>,
    ) -> Result<(), Error> {
        match self.locate(after) {
            Some(at) => pieces.push(OptionPart::At(0, at)),
            None if self.families[0].shape.of == Quantity::Grundy => {
                for part in after.chunks(1) {
                    pieces.push(self.piece(part, is_legal)?);
                }
            }
            None if after.len() <= 1 => pieces.push(self.piece(after, is_legal)?),
            None => pieces.push(OptionPart::Unknown),
        }
        Ok(())
    }
}

/// The position of `program`, if each of its arguments is one variable or has none.
fn template_of(program: &Program, budget: &Budget) -> Option<Template> {
    let origin = Vec::from_iter(program.variables().map(|_| 0i128));
    let (position, nodes) = (&program.question.expr, program.nodes(&origin, budget).ok()?);
    let terms = if let Kind::Sum(terms) = &position.kind {
        &terms[..]
    } else {
        std::slice::from_ref(position)
    };
    let call = |(term, node): (&Expr, &Node)| {
        let (Kind::Rule(id, written), Node::Call(_, values)) = (&term.kind, node) else {
            return None;
        };
        let arguments = written.iter().zip(values.iter()).map(|(expr, value)| match expr.kind {
            Kind::Local(slot) => program
                .question
                .variables
                .iter()
                .position(|free| free.slot == slot)
                .map(Argument::Free),
            _ => expr.is_closed().then(|| Argument::Fixed(value.clone())),
        });
        Some((*id, arguments.collect::<Option<_>>()?))
    };
    let calls = terms.iter().zip(nodes.iter()).map(call).collect::<Option<_>>()?;
    (terms.len() == nodes.len()).then_some(Template { calls, variables: origin.len() })
}

/// The calls that `parts` are, if all are calls in `game`.
fn calls(game: &Arc<SolvedRuleset<Typed>>, parts: &[Part]) -> Option<Vec<Node>> {
    let own = |part| call(part).filter(|(other, _)| Arc::ptr_eq(game, other));
    parts.iter().map(|part| own(part).map(|(_, node)| node.clone())).collect()
}

impl Subject for Families {
    fn shape(&self, family: FamilyId) -> &Shape {
        &self.families[family].shape
    }

    fn cell(&mut self, family: FamilyId, at: Point, of: Quantity) -> Result<Cell, Error> {
        let sum = self.nodes(family, at).map(|nodes| sum_of(&self.game, &nodes));
        self.cells.compute(sum, of)
    }

    fn first_mistake(&self) -> Option<&Error> {
        self.cells.first_mistake()
    }

    fn options(
        &mut self,
        (family, at): (FamilyId, Point),
        probe: Probe<'_>,
        visit: &mut dyn FnMut(&[OptionPart], bool),
    ) -> Result<Coverage, Error> {
        let nodes = match self.nodes(family, at) {
            Ok(nodes) if self.convention != Convention::AntiSg && nodes.len() <= SMALL as usize => {
                nodes
            }
            Err(error) if error.is_mistake() => return Ok(Coverage::Failed),
            _ => return Ok(Coverage::Unavailable),
        };
        let (mut visited, mut blocked, mut coverage) = (Vec::new(), Vec::new(), Coverage::All);
        for (place, node) in nodes.iter().enumerate() {
            let Node::Call(id, arguments) = node else { return Ok(Coverage::Unavailable) };
            let work = Work::new(&self.budget);
            let keep = &mut |to, _, is_legal| {
                (if is_legal { &mut visited } else { &mut blocked }).push((place, to))
            };
            match Interpreter::new(self.game.rules().notation(), &work)
                .sample((*id, arguments), probe, keep)
                .coverage
            {
                Coverage::All => {}
                Coverage::Sample => coverage = Coverage::Sample,
                other => return Ok(other),
            }
        }
        for node in visited.iter().flat_map(|(_, to)| to) {
            let Node::Call(id, arguments) = node else { continue };
            let large = arguments
                .iter()
                .enumerate()
                .filter(|(_, value)| natural(value).is_some_and(|x| x > SMALL));
            self.sizes.extend(large.map(|(place, _)| (*id, place)));
        }
        let (mut after, mut pieces) = (Vec::new(), Vec::new());
        for (index, (place, to)) in visited.iter().chain(&blocked).enumerate() {
            after.clear();
            after.extend(nodes[..*place].iter().chain(to).chain(&nodes[place + 1..]).cloned());
            pieces.clear();
            self.pieces(&after, index < visited.len(), &mut pieces)?;
            visit(&pieces, index < visited.len());
        }
        self.visited = visited;
        Ok(coverage)
    }

    fn rules(&self) -> Option<(Arc<Rules>, Convention)> {
        Some((Arc::clone(&self.game.rules().engine.rules), self.convention))
    }

    fn template(&self, family: FamilyId) -> Option<&Template> {
        self.families[family].template.as_ref()
    }

    fn family(&mut self, template: &Template) -> Option<FamilyId> {
        let (known, of) = (self.numbers.get(template).copied(), self.families[0].shape.of);
        known.or_else(|| {
            (self.families.len() < 3 * MOST_FAMILIES).then(|| self.add(template.clone(), of))
        })
    }

    fn note_visited(&mut self, moves: Vec<Move>) {
        self.visited = moves;
    }

    fn bound_options(&mut self, first: u64, last: u64, judge: Judge<'_>) -> bool {
        let Some(template) =
            self.families[0].template.as_ref().filter(|_| self.convention != Convention::AntiSg)
        else {
            return false;
        };
        let (nodes, free) = (template.at(&[first]), Vec::from_iter(template.free()));
        let ([Node::Call(id, arguments)], &[(_, axis, _)]) = (&nodes[..], &free[..]) else {
            return false;
        };
        let work = Work::new(&self.budget);
        work.allow(BOUND_WORK);
        Interpreter::new(self.game.rules().notation(), &work).bound_options(
            Line { id: *id, arguments, axis },
            (first, last),
            judge,
        );
        true
    }
}

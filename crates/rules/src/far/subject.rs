//! A position with variables, as a search for patterns sees it.

use std::sync::Arc;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use outplay_budget::{Budget, Stop};
use outplay_patterns::{Cell, Coverage, Judge, Of, Piece, Point, Probe, Shape, Strand, Subject};
use outplay_search::{Convention, Error, Game, Player, Sum, Work};

use super::cells::Cells;
use super::template::{Argument, Template, natural};
use crate::Program;
use crate::interpret::{Interpreter, Line};
use crate::ir::{Id, Slot};
use crate::node::Node;
use crate::program::sum_of;
use crate::ruleset::Rules;

/// An argument up to this may be a state of the game rather than a size.
pub(super) const SMALL: u64 = 64;

const MOST_STRANDS: usize = 32;

/// The longest that an option outside all strands is computed, and how often that may be too short.
const PIECE_TIME: Duration = Duration::from_millis(20);
const MOST_OVERRUNS: usize = 3;

/// The steps that the bounds of one interval may take.
const BOUND_STEPS: u64 = 100_000;

/// A position with variables, and the families of positions that its moves lead to.
pub struct Strands<'a> {
    game: Arc<Game<Rules>>,
    convention: Convention,
    /// What gives the positions of the first strand, if that has no template.
    program: Option<&'a Program>,
    strands: Vec<(Option<Template>, Shape)>,
    numbers: HashMap<Template, Strand>,
    parameters: HashSet<(Id, Slot)>,
    /// The arguments that have been seen to be large.
    sizes: HashSet<(Id, Slot)>,
    cells: Cells,
    overruns: usize,
    /// The options that were visited last: the place of the part that moves, and what it becomes.
    pub(super) visited: Vec<(usize, Vec<Node>)>,
    budget: Budget,
}

impl<'a> Strands<'a> {
    fn empty(game: &Arc<Game<Rules>>, convention: Convention, budget: &Budget) -> Self {
        Self {
            game: Arc::clone(game),
            convention,
            program: None,
            strands: Vec::new(),
            numbers: HashMap::default(),
            parameters: game.rules().parameters(),
            sizes: HashSet::default(),
            cells: Cells::new(convention, budget),
            overruns: 0,
            visited: Vec::new(),
            budget: budget.clone(),
        }
    }

    pub(super) fn of_template(
        game: &Arc<Game<Rules>>,
        template: Template,
        convention: Convention,
        budget: &Budget,
    ) -> Self {
        let mut strands = Self::empty(game, convention, budget);
        let partizan = template.calls.iter().any(|&(id, _)| game.rules().definitions[id].partizan);
        strands.add(template, kind(partizan, convention));
        strands
    }

    /// The position of `program`, which has from one to four free variables.
    pub fn of_program(program: &'a Program, convention: Convention, budget: &Budget) -> Self {
        let mut strands = Self::empty(&program.game, convention, budget);
        let names = Vec::from_iter(program.variables().map(String::from));
        let nodes = |point: Point| {
            program.nodes(&Vec::from_iter(point.iter().map(|&x| x.into())), budget).ok()
        };
        let template = Template::of_position(program, budget);
        let rules = program.game.rules();
        let partizan = [1, 4]
            .into_iter()
            .filter_map(|x| nodes(names.iter().map(|_| x).collect()))
            .any(|sum| sum.iter().any(|node| rules.is_partizan(node)));
        let constants =
            rules.constants(vec![(&program.position, &program.slots[..])], Vec::new(), budget);
        let parameters =
            template.as_ref().map_or(vec![false; names.len()], |t| strands.parameters_of(t));
        let shape = Shape {
            names,
            parameters,
            of: kind(partizan, convention),
            misere: convention != Convention::Normal,
            constants,
        };
        strands.strands.push((template, shape));
        Self { program: Some(program), ..strands }
    }

    /// Why the first cell that failed did.
    pub fn first_mistake(&self) -> Option<&Error> {
        self.cells.first_mistake.as_ref()
    }

    /// The point at which the first strand is `nodes`, if there is one.
    pub(super) fn locate(&self, nodes: &[Node]) -> Option<Point> {
        self.strands[0].0.as_ref()?.locate(nodes)
    }

    fn parameters_of(&self, template: &Template) -> Vec<bool> {
        let mut fixed = vec![true; template.variables];
        template.free().for_each(|(id, place, variable)| {
            fixed[variable] &= self.parameters.contains(&(id, place))
        });
        fixed
    }

    fn add(&mut self, template: Template, of: Of) -> Strand {
        let rules = self.game.rules();
        let name = |(id, place, variable): (Id, usize, usize)| {
            let number =
                if template.calls.len() > 1 { (variable + 1).to_string() } else { String::new() };
            rules.definitions[id].slots[place].clone() + &number
        };
        let expressions =
            template.calls.iter().flat_map(|&(id, _)| rules.expressions_of(id)).collect();
        let derived = template.calls.iter().flat_map(|(id, arguments)| {
            let fixed = arguments.iter().enumerate().map(|(place, argument)| match argument {
                Argument::Fixed(value) if self.parameters.contains(&(*id, place)) => {
                    Some(value.clone())
                }
                _ => None,
            });
            rules.derived(*id, &Vec::from_iter(fixed), &self.budget)
        });
        let shape = Shape {
            names: template.free().map(name).collect(),
            parameters: self.parameters_of(&template),
            of,
            misere: self.convention != Convention::Normal,
            constants: rules.constants(
                expressions,
                template.fixed().cloned().chain(derived).collect(),
                &self.budget,
            ),
        };
        self.numbers.insert(template.clone(), self.strands.len());
        self.strands.push((Some(template), shape));
        self.strands.len() - 1
    }

    fn nodes(&self, strand: Strand, at: Point, budget: &Budget) -> Result<Vec<Node>, Error> {
        match (&self.strands[strand].0, self.program) {
            (Some(template), _) => Ok(template.at(at)),
            (None, program) => {
                let values = Vec::from_iter(at.iter().map(|&x| x.into()));
                Ok(program
                    .expect("a strand has a template or a program")
                    .nodes(&values, budget)?
                    .to_vec())
            }
        }
    }

    /// `nodes` as one piece: of a strand if they are large, and else computed.
    fn piece(&mut self, nodes: &[Node], budget: &Budget) -> Piece {
        if let Some(at) = self.locate(nodes) {
            return Piece::At(0, at);
        }
        let of = self.strands[0].1.of;
        if let Some(template) =
            Template::freeing(nodes, |id, place, _| self.sizes.contains(&(id, place)))
        {
            let (at, known) = (template.locate(nodes), self.numbers.get(&template).copied());
            let strand = known
                .or_else(|| (self.strands.len() < MOST_STRANDS).then(|| self.add(template, of)));
            return strand.zip(at).map_or(Piece::Unknown, |(strand, at)| Piece::At(strand, at));
        }
        if self.overruns == MOST_OVERRUNS {
            return Piece::Unknown;
        }
        match budget
            .within(PIECE_TIME, || self.cells.compute(Ok(sum_of(&self.game, nodes)), of, budget))
        {
            Ok(Cell::Value(value)) => Piece::Known(value),
            failed => {
                self.overruns += usize::from(failed.is_err());
                Piece::Unknown
            }
        }
    }
}

fn kind(partizan: bool, convention: Convention) -> Of {
    match convention {
        _ if partizan => Of::Outcome,
        Convention::Normal => Of::Grundy,
        _ => Of::Losing,
    }
}

impl Subject for Strands<'_> {
    fn shape(&self, strand: Strand) -> &Shape {
        &self.strands[strand].1
    }

    fn cell(&mut self, strand: Strand, at: Point, of: Of, budget: &Budget) -> Result<Cell, Stop> {
        let sum: Result<Sum, _> =
            self.nodes(strand, at, budget).map(|nodes| sum_of(&self.game, &nodes));
        self.cells.compute(sum, of, budget)
    }

    fn options(
        &mut self,
        (strand, at): (Strand, Point),
        player: Player,
        probe: Probe<'_>,
        budget: &Budget,
        visit: &mut dyn FnMut(&[Piece]),
    ) -> Coverage {
        let (mut visited, mut coverage) = (Vec::new(), Coverage::All);
        let nodes = match self.nodes(strand, at, budget) {
            Ok(nodes) if self.convention != Convention::AntiSg && nodes.len() <= SMALL as usize => {
                nodes
            }
            Err(Error::Input(_)) => return Coverage::Failed,
            _ => return Coverage::Unavailable,
        };
        for (place, node) in nodes.iter().enumerate() {
            let Node::Call(id, arguments) = node else { return Coverage::Unavailable };
            let work = Work::new(budget);
            let interpreter = Interpreter::new(self.game.rules(), &work);
            match interpreter
                .sample((*id, &arguments[..]), player, probe, &mut |to| visited.push((place, to)))
            {
                Coverage::All => {}
                Coverage::Sample => coverage = Coverage::Sample,
                other => return other,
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
        let (adds_up, mut after, mut pieces) =
            (self.strands[0].1.of == Of::Grundy, Vec::new(), Vec::new());
        for (place, to) in &visited {
            after.clear();
            after.extend(nodes[..*place].iter().chain(to).chain(&nodes[place + 1..]).cloned());
            pieces.clear();
            match self.locate(&after) {
                Some(at) => pieces.push(Piece::At(0, at)),
                None if adds_up => {
                    pieces.extend(after.chunks(1).map(|part| self.piece(part, budget)))
                }
                None if after.len() <= 1 => pieces.push(self.piece(&after, budget)),
                None => pieces.push(Piece::Unknown),
            }
            visit(&pieces);
        }
        self.visited = visited;
        coverage
    }

    fn bound_options(&mut self, first: u64, last: u64, judge: Judge<'_>) -> bool {
        let Some(template) =
            self.strands[0].0.as_ref().filter(|_| self.convention != Convention::AntiSg)
        else {
            return false;
        };
        let (nodes, free) =
            (template.at(Point::from_iter([first])), Vec::from_iter(template.free()));
        let ([Node::Call(id, arguments)], &[(_, axis, _)]) = (&nodes[..], &free[..]) else {
            return false;
        };
        let work = Work::new(&self.budget);
        work.allow(BOUND_STEPS);
        Interpreter::new(self.game.rules(), &work).bound_options(
            Line { id: *id, arguments, axis },
            (first, last),
            judge,
        );
        true
    }
}

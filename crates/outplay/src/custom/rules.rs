//! A user's [`Game`] as a ruleset of the search.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard};

use outplay_base::Budget;
use outplay_rules::Sources;
use outplay_search::{
    self as search, Error, Flow, GeneralizedGrundy, Interrupt, Known, Part, Ruleset, Shortcut, Sum,
    Term, Theorems, Traits,
};
use outplay_values::Id;

use super::position::Summand;
use super::{Game, Halt, Options, Position};
use crate::session::Purpose;
use crate::{Player, Solver};

/// One part of an option.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Node<G> {
    /// An impartial one is never negated.
    Own {
        game: G,
        negated: bool,
    },
    Notation(Part),
}

impl<G: Game> Node<G> {
    fn is_partizan(&self) -> bool {
        match self {
            Self::Own { game, .. } => game.is_partizan(),
            Self::Notation(part) => part.traits().partizan,
        }
    }

    fn has_scores(&self) -> bool {
        match self {
            Self::Own { game, .. } => game.has_scores(),
            Self::Notation(part) => part.traits().has_scores,
        }
    }

    fn negate(&mut self) {
        match self {
            Self::Own { game, negated } => *negated = !*negated && game.is_partizan(),
            Self::Notation(part) => *part = part.negative(),
        }
    }
}

pub(super) struct Rules<G> {
    settings: Solver,
    budget: Budget,
    texts: Mutex<Texts>,
    game: PhantomData<G>,
}

/// The texts in the notation that have been met.
#[derive(Default)]
struct Texts {
    sums: HashMap<String, Sum>,
    /// What an error's span points into. It is `None` once that could be any of several texts.
    blamed: Option<Arc<Sources>>,
}

/// `position` as the searches take it. Its games in the notation keep their own theorems.
pub(super) fn sum<G: Game>(
    game: &Arc<search::SolvedRuleset<Rules<G>>>,
    position: &Position<G>,
) -> Result<Sum, Error> {
    let mut terms = Vec::new();
    for (summand, negated) in &position.terms {
        let more = match summand {
            Summand::Own(own) => {
                vec![Part::new(game, Node::Own { game: own.clone(), negated: false }).into()]
            }
            Summand::Notation(source) => game.rules().read(source)?.0,
        };
        terms.extend(more.into_iter().map(|term| if *negated { term.negative() } else { term }));
    }
    Ok(Sum(terms))
}

impl<G: Game> Rules<G> {
    pub(super) fn new(settings: &Solver, budget: &Budget) -> Self {
        let (settings, budget) = (settings.clone(), budget.clone());
        Self { settings, budget, texts: Mutex::default(), game: PhantomData }
    }

    fn texts(&self) -> MutexGuard<'_, Texts> {
        self.texts.lock().expect("reading does not panic")
    }

    /// The position that `source` ends in. Each text is read once, so that its parts stay equal.
    fn read(&self, source: &str) -> Result<Sum, Error> {
        let mut texts = self.texts();
        if let Some(sum) = texts.sums.get(source) {
            return Ok(sum.clone());
        }
        let sources = self.settings.sources(source);
        texts.blamed = Some(Arc::clone(&sources));
        let sum = self
            .settings
            .program(&sources, Purpose::Play, &self.budget)?
            .fixed_position(&self.budget)?;
        if !texts.sums.is_empty() {
            texts.blamed = None;
        }
        texts.sums.insert(source.to_owned(), sum.clone());
        Ok(sum)
    }

    /// Appends the parts of `position` to `nodes`.
    pub(super) fn expand(
        &self,
        position: &Position<G>,
        nodes: &mut Vec<Node<G>>,
    ) -> Result<(), Error> {
        for (summand, negated) in &position.terms {
            let start = nodes.len();
            match summand {
                Summand::Own(game) => nodes.push(Node::Own { game: game.clone(), negated: false }),
                Summand::Notation(source) => nodes.extend(
                    self.read(source)?.parts().map(|(_, part)| Node::Notation(part.clone())),
                ),
            }
            if *negated {
                nodes[start..].iter_mut().for_each(Node::negate);
            }
        }
        Ok(())
    }

    /// `error`, showing the place that is to blame if it is known in which text that is.
    pub(super) fn located(&self, error: Error) -> Error {
        match &self.texts().blamed {
            Some(sources) => sources.showing(error),
            None => error.unplaced(),
        }
    }
}

impl<G: Game> Ruleset for Rules<G> {
    type Position = Node<G>;

    fn name(&self, _: &Node<G>) -> &str {
        "your game"
    }

    fn options(
        &self,
        node: &Node<G>,
        player: Player,
        out: &mut search::Options<'_, Node<G>>,
    ) -> Flow {
        let (game, negated) = match node {
            Node::Own { game, negated } => (game, *negated),
            Node::Notation(part) => {
                return out.add_converted(
                    |parts| part.options(player, parts),
                    |to, nodes| {
                        nodes.extend(to.iter().cloned().map(Node::Notation));
                        Ok(())
                    },
                );
            }
        };
        // The search looks at the limits after thousands of moves, and a user's may be slow.
        let (budget, steps) = (out.work().budget(), game.steps_per_move());
        budget.spend(steps)?;
        let (is_partizan, from) = (game.is_partizan(), std::slice::from_ref(node));
        let mut take = |to: &mut [Node<G>], gain: i64| {
            if !game.has_scores() && (gain != 0 || to.iter().any(Node::has_scores)) {
                let message =
                    format!("{game:?} is not played for points, but a move of it leads to some");
                return Err(Error::input(message)
                    .with_help("mark the game as one that has scores")
                    .into());
            }
            if steps > 0 {
                budget.count(steps);
            }
            if negated {
                to.iter_mut().for_each(Node::negate);
            } else if !is_partizan && to.iter().any(Node::is_partizan) {
                let to = self.write(to);
                let message = format!("{game:?} is impartial, but its option {to} is partizan");
                return Err(Error::input(message).with_help("make both partizan").into());
            }
            out.add_with_gain(to, search::score(gain.into())?, |_| {
                format!("move from {} to {}", self.write(from), self.write(to))
            })
        };
        let player = match (is_partizan, negated) {
            (false, _) => search::EITHER,
            (true, false) => player,
            (true, true) => player.opponent(),
        };
        let mut options = Options { rules: self, parts: Vec::new(), gain: 0, take: &mut take };
        game.options(player, &mut options).map_err(|Halt(interrupt)| interrupt)
    }

    fn write(&self, nodes: &[Node<G>]) -> String {
        let term = |node: &Node<G>| match node {
            Node::Own { game, negated } => (Summand::Own(game.clone()), *negated),
            Node::Notation(part) => {
                (Summand::Notation(Term::from(part.clone()).to_string()), false)
            }
        };
        Position { terms: nodes.iter().map(term).collect() }.to_string()
    }

    fn traits(&self, node: &Node<G>) -> Traits {
        match node {
            Node::Own { .. } => Traits {
                partizan: node.is_partizan(),
                has_scores: node.has_scores(),
                splits: true,
                may_cycle: true,
                ..Traits::default()
            },
            Node::Notation(part) => part.traits(),
        }
    }

    fn heap_bytes(&self, node: &Node<G>) -> usize {
        match node {
            Node::Own { game, .. } => game.heap_bytes(),
            Node::Notation(part) => part.heap_bytes(),
        }
    }

    fn estimated_moves(&self, node: &Node<G>) -> f64 {
        if let Node::Notation(part) = node { part.estimated_moves() } else { 0.0 }
    }

    fn theorems(&self) -> &impl Theorems<Node<G>> {
        self
    }
}

impl<G: Game> Theorems<Node<G>> for Rules<G> {
    fn shortcut(&self, node: &Node<G>, budget: &Budget) -> Result<Shortcut<Node<G>>, Error> {
        let Node::Notation(part) = node else { return Ok(Shortcut::Search) };
        Ok(match part.worth(budget)? {
            GeneralizedGrundy::Finite(grundy) if !part.reaches_cycle() => Shortcut::Known(grundy),
            _ => Shortcut::Search,
        })
    }

    fn value(&self, node: &Node<G>, known: &mut Known<Node<G>>) -> Result<Option<Id>, Interrupt> {
        Ok(match node {
            Node::Own { negated: false, .. } => None,
            Node::Own { game, negated: true } => {
                let position = Node::Own { game: game.clone(), negated: false };
                Some(known.sum([search::Summand { position, negated: true }])?)
            }
            Node::Notation(part) => Some(known.adopt(&part.value(known.budget())?)),
        })
    }
}

//! The values of the options that are built-in games or endings, and so have no cell in a table.

use foldhash::HashMap;
use outplay_base::{Budget, Error};
use outplay_notation::Node;
use outplay_search::{Convention, EITHER, GeneralizedGrundy, Player, Solver, Sum};

use super::{Goal, fate_code};
use crate::heap::Heap;
use crate::key::{Key, flag};
use crate::word::{Made, Signal, Word, number};

/// The Grundy value of `node`, or the code of its fate for `player`, if its own game tells that.
pub(crate) fn appraise(
    node: &Node,
    goal: Goal,
    player: Player,
    budget: &Budget,
) -> Result<Option<u64>, Error> {
    let (term, part) = match node {
        _ if matches!(goal, Goal::Minimax(_)) => return Ok(None),
        Node::Builtin(term) => (term, &term.parts()[0]),
        Node::Ending(fate, _) => return Ok(Some(fate_code(*fate) as u64)),
        _ => return Ok(None),
    };
    match goal {
        Goal::Grundy => match part.worth(budget)? {
            GeneralizedGrundy::Finite(grundy) if !part.reaches_cycle() => Ok(Some(grundy)),
            _ => Err(Error::cycle()),
        },
        Goal::Fate(play) | Goal::End(play)
            if play == Convention::Normal || part.traits().like_nim =>
        {
            let mut solver = Solver::new(play, budget);
            solver.query.outcome_only = true;
            Ok(Some(fate_code(solver.solve(&Sum(vec![term.clone()]))?.starts[player]) as u64))
        }
        _ => Ok(None),
    }
}

/// Appraises games for the code of a table.
pub(super) struct Appraiser {
    goal: Goal,
    budget: Budget,
    known: HashMap<Key, Made>,
    parts: Vec<Key>,
}

impl Appraiser {
    pub(super) fn new(goal: Goal, budget: &Budget) -> Self {
        Self { goal, budget: budget.clone(), known: HashMap::default(), parts: Vec::new() }
    }

    /// The value of a game for a player, who is -1 if all its moves are open to both.
    pub(super) fn help(&mut self, heap: &mut Heap<'_>, [game, player, ..]: [Word; 4]) -> Made {
        let Self { goal, budget, known, parts } = self;
        parts.clear();
        heap.push_parts(game, if player < 0 { flag::MERGED } else { 0 }, parts)?;
        let player = if player > 0 { !EITHER } else { EITHER };
        let mut value_of = |part: Key| {
            part.has(flag::FOREIGN).then_some(()).ok_or(Signal::Failed)?;
            if let Some(&value) = known.get(&part.with_turn(player)) {
                return value;
            }
            let value = match appraise(&heap.node(part)?, *goal, player, budget) {
                Ok(value) => value.ok_or(Signal::Failed).and_then(number),
                Err(error) if error.is_cycle() || error.is_mistake() => Err(Signal::Failed),
                Err(limit) => return Err(heap.store.stopped(limit)),
            };
            heap.store.bytes += 64;
            *known.entry(part.with_turn(player)).or_insert(value)
        };
        match (*goal, &parts[..]) {
            (Goal::Grundy, _) => parts.iter().try_fold(0, |sum, &part| Ok(sum ^ value_of(part)?)),
            (Goal::Fate(play) | Goal::End(play), []) => Ok(fate_code(play.stuck())),
            (_, &[only]) => value_of(only),
            _ => Err(Signal::Failed),
        }
    }
}

//! Positions that are too large to compute, answered from the patterns of their rules.

mod cells;
mod oracle;
mod patterned;
mod shape;
mod subject;
mod template;

use std::cmp::Reverse;
use std::time::Duration;

use foldhash::HashSet;
use outplay_budget::Budget;
use outplay_patterns::Of;
use outplay_search::{
    Convention, EITHER, Error, Fate, Game, Move, Outcome, Part, PartizanSolution, Player, Solution,
    Sum, Term,
};
use outplay_values::ByPlayer;

use self::oracle::{Oracle, Reading};
use self::patterned::Patterned;
pub use self::subject::Strands;
use self::template::natural;
use crate::Program;
use crate::node::Node;
use crate::ruleset::Rules;

/// The longest that one part of a sum is computed before a pattern is looked for.
const PART_TIME: Duration = Duration::from_millis(100);

/// What patterns make of a sum.
pub enum Extrapolated {
    /// The same sum, whose far parts now take their Grundy values from patterns.
    Sum(Sum),
    /// The answer in misère play, where only a pattern of the whole sum helps.
    Misere(Solution),
    /// The answer for a partizan sum, of which the same is true.
    Partizan(PartizanSolution),
}

/// The call of a user's rule that `part` is, if it is one.
fn call(part: &Part) -> Option<&Node> {
    let (_, node) = part.downcast::<Rules>().filter(|_| !part.is_negated())?;
    matches!(node, Node::Call(..)).then_some(node)
}

fn largest_argument(node: &Node) -> Option<u64> {
    let Node::Call(_, arguments) = node else { return None };
    arguments.iter().filter_map(natural).max()
}

impl Program {
    /// The largest integer with which `sum` calls a rule. Without one, no pattern can help.
    pub fn largest_argument(sum: &Sum) -> Option<u64> {
        sum.parts().filter_map(|(_, part)| largest_argument(call(part)?)).max()
    }

    /// A part of an [`Extrapolated`] sum, as it is without patterns.
    pub fn unpatterned(&self, part: &Part) -> Part {
        let node = part.downcast::<Patterned>().map(|(_, node)| node.clone());
        node.map_or_else(|| part.clone(), |node| Part::new(&self.game, node))
    }

    /// Looks for the patterns that `sum` needs, and lists at most `max_moves` moves where it answers.
    pub fn extrapolate(
        &self,
        sum: &Sum,
        convention: Convention,
        max_moves: usize,
        budget: &Budget,
    ) -> Result<Option<Extrapolated>, Error> {
        let mut oracle = Oracle::new(&self.game, convention);
        if convention != Convention::Misere && !sum.is_partizan() {
            return Ok(by_parts(oracle, sum, budget)?.map(Extrapolated::Sum));
        }
        let nodes: Option<Vec<Node>> = sum.parts().map(|(_, part)| call(part).cloned()).collect();
        let Some(nodes) = nodes.filter(|_| convention != Convention::AntiSg) else {
            return Ok(None);
        };
        let reading = oracle.learn(&nodes, &[], false, budget)?;
        Ok(reading.map(|reading| as_a_whole(oracle, reading, (sum, &nodes), max_moves, budget)))
    }
}

/// `sum`, with a pattern for each part that is not quickly computed, unless one of them has none.
fn by_parts(mut oracle: Oracle, sum: &Sum, budget: &Budget) -> Result<Option<Sum>, Error> {
    let calls = sum.parts().filter_map(|(_, part)| Some((part, call(part)?)));
    let mut calls = Vec::from_iter(calls.filter(|(_, node)| largest_argument(node).is_some()));
    calls.sort_by_key(|(_, node)| Reverse(largest_argument(node)));
    let all = Vec::from_iter(calls.iter().map(|(_, node)| std::slice::from_ref(*node)));
    let is_alone = sum.lone_part().is_some();
    let mut far = HashSet::default();
    for (index, &(part, node)) in calls.iter().enumerate() {
        budget.check()?;
        let reading = oracle.read(all[index]).filter(|&reading| oracle.holds(reading, budget));
        if reading.is_none_or(|reading| reading.of != Of::Grundy) {
            match (!is_alone).then(|| budget.within(PART_TIME, || part.worth(budget))) {
                Some(Ok(_)) => continue,
                Some(Err(mistake @ Error::Input(_))) => return Err(mistake),
                _ => {}
            }
            // A pattern that the rules contradict here is no better at a second look.
            let is_contradicted = reading.is_none() && oracle.read(all[index]).is_some();
            if is_contradicted
                || reading.is_none()
                    && oracle.learn(all[index], &all[index..], !is_alone, budget)?.is_none()
            {
                return Ok(None);
            }
        }
        far.insert(node);
    }
    let game = Game::new(Patterned::new(oracle));
    let term = |term: &Term| match term.parts() {
        [part] if call(part).is_some_and(|node| far.contains(node)) => {
            Term::new(&game, call(part).cloned())
        }
        _ => Some(term.clone()),
    };
    Ok((!far.is_empty()).then(|| Sum(sum.0.iter().filter_map(term).collect())))
}

/// The answer for a sum whose outcome a pattern gives.
fn as_a_whole(
    mut oracle: Oracle,
    reading: Reading,
    (sum, nodes): (&Sum, &[Node]),
    max_moves: usize,
    budget: &Budget,
) -> Extrapolated {
    let is_partizan = reading.of == Of::Outcome;
    let wins =
        |player: Player| reading.value >> if is_partizan { player as u32 } else { 0 } & 1 == 1;
    let (mut moves, mut more_moves) = (Vec::new(), false);
    let starters = if is_partizan { &Player::BOTH[..] } else { &[EITHER] };
    let starters = Vec::from_iter(starters.iter().copied().filter(|&player| wins(player)));
    for (turn, &player) in starters.iter().enumerate() {
        // After a winning move the opponent loses by starting, whether or not the mover would.
        let targets = if is_partizan { &[0, 1 << player as u32][..] } else { &[0] };
        let (found, is_all) = if max_moves > 0 {
            oracle.moves(reading, player, targets, budget)
        } else {
            Default::default()
        };
        let room = (max_moves - moves.len()).div_ceil(starters.len() - turn);
        more_moves |= !is_all || found.len() > room;
        moves.extend(found.into_iter().take(room).map(|(index, to)| Move {
            player: is_partizan.then_some(player),
            place: sum.parts().nth(index).expect("each node is a part").0,
            text: oracle.game.rules().move_text(&nodes[index], &to),
            to: Some(to.into_iter().map(|node| Part::new(&oracle.game, node)).collect()),
        }));
    }
    let (proved, methods) = (reading.proved, vec![oracle.method(reading).into()]);
    if is_partizan {
        let starts =
            ByPlayer(Player::BOTH.map(|player| if wins(player) { Fate::Win } else { Fate::Loss }));
        return Extrapolated::Partizan(PartizanSolution {
            starts,
            value: None,
            values: Vec::new(),
            proved,
            methods,
            moves,
            more_moves,
        });
    }
    let outcome = Outcome::first_wins(wins(EITHER));
    Extrapolated::Misere(Solution {
        outcome,
        grundy: None,
        proved,
        methods,
        worths: Vec::new(),
        moves,
        more_moves,
    })
}

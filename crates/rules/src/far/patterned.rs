//! A user's rules, with patterns in place of search.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, MutexGuard};

use outplay_budget::Budget;
use outplay_patterns::Of;
use outplay_search::{
    Convention, EITHER, Error, Flow, Game, Grundy, Interrupt, Options, Player, Ruleset, Shortcut,
    Traits, Verdict,
};

use super::oracle::{Oracle, Reading};
use crate::node::Node;
use crate::ruleset::Rules;

/// An effort at which a solver asks for the outcome before the value.
const OUTCOME_FIRST: f64 = 1e10;

/// Only positions for which the oracle has a reading are asked about. Their options are only written.
pub(super) struct Patterned {
    game: Arc<Game<Rules>>,
    oracle: Mutex<Oracle>,
}

impl Patterned {
    pub(super) fn new(oracle: Oracle) -> Self {
        Self { game: Arc::clone(&oracle.game), oracle: Mutex::new(oracle) }
    }

    fn oracle(&self) -> MutexGuard<'_, Oracle> {
        self.oracle.lock().expect("no search panics")
    }

    fn read(&self, node: &Node) -> Option<Reading> {
        self.oracle().read(std::slice::from_ref(node))
    }
}

impl Ruleset for Patterned {
    type Position = Node;

    fn name(&self, node: &Node) -> &str {
        self.game.rules().name(node)
    }

    fn options(&self, node: &Node, player: Player, out: &mut Options<'_, Node>) -> Flow {
        self.game.rules().options(node, player, out)
    }

    fn write(&self, parts: &[Node]) -> String {
        self.game.rules().write(parts)
    }

    fn traits(&self, node: &Node) -> Traits {
        self.game.rules().traits(node)
    }

    fn effort(&self, node: &Node) -> f64 {
        if self.read(node).is_some_and(|reading| reading.of == Of::Grundy) {
            0.0
        } else {
            OUTCOME_FIRST
        }
    }

    fn shortcut(&self, node: &Node, _: &Budget) -> Result<Shortcut<Node>, Error> {
        match self.read(node) {
            Some(Reading { of, value, proved, .. }) if of == Of::Grundy || value == 0 => {
                Ok(Shortcut::Known(Grundy { value, proved }))
            }
            _ => Err(Error::out_of_reach(
                format!(
                    "this {} position is too large to compute, and only its outcome follows a pattern",
                    self.name(node)
                ),
                "ask about it alone, or make it smaller",
            )),
        }
    }

    fn method(&self, node: &Node) -> Cow<'static, str> {
        self.read(node).map(|reading| self.oracle().method(reading)).unwrap_or_default().into()
    }

    fn options_worth(&self, node: &Node, target: u64, out: &mut Options<'_, Node>) -> Option<Flow> {
        let reading = self.read(node).filter(|reading| reading.of == Of::Grundy || target == 0);
        let find = |reading| self.oracle().moves(reading, EITHER, &[target], out.work().budget());
        let (moves, is_all) = reading.map(find).unwrap_or_default();
        let offered = moves
            .iter()
            .try_for_each(|(_, to)| out.add(to, |_| self.game.rules().move_text(node, to)));
        Some(offered.and(if is_all { Ok(()) } else { Err(Interrupt::Enough) }))
    }

    fn verdict(&self, node: &Node, play: Convention, _: &Budget) -> Result<Option<Verdict>, Error> {
        let reading = self.read(node).filter(|_| play == Convention::Normal);
        Ok(reading.map(|Reading { value, proved, .. }| Verdict {
            first_wins: value != 0,
            proved,
            method: self.method(node),
        }))
    }

    fn winning_options(
        &self,
        node: &Node,
        _: Convention,
        out: &mut Options<'_, Node>,
    ) -> Option<Flow> {
        self.options_worth(node, 0, out)
    }
}

//! Misère play, in which a player with no move wins. Values do not add, so whole sums are searched.

use foldhash::HashMap;
use outplay_base::{Budget, Claim};
use outplay_values::ByPlayer;

use super::graph::PartGraph;
use crate::listing::Listing;
use crate::memo::MAX_DEPTH;
use crate::options::STORING_STEPS;
use crate::solver::Query;
use crate::{
    Basis, Error, Fate, Interrupt, Options, Player, Solution, Sum, Technique, Work, endless,
    finished,
};

/// Who is to move, and the numbers of the parts in rising order.
type State = (Player, Box<[u32]>);

/// The state after the part at `index` has become `to`.
fn after(player: Player, parts: &[u32], index: usize, to: &[u32]) -> State {
    let mut parts = [&parts[..index], to, &parts[index + 1..]].concat();
    parts.sort_unstable();
    (!player, parts.into())
}

/// Whether the player to move wins each state met so far. `None` marks the current line of play.
pub(super) struct Misere {
    wins: HashMap<State, Option<bool>>,
    claim: Claim,
}

impl Misere {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { wins: HashMap::default(), claim: budget.claim("the misère search") }
    }

    pub(super) fn solve(
        &mut self,
        sum: &Sum,
        graph: &mut PartGraph,
        query: &Query,
    ) -> Result<Solution, Error> {
        // The search stops at one winning move, so it may miss a cycle that another goes round.
        if sum.parts().any(|(_, part)| part.traits().loopy) || graph.has_cycle(sum)? {
            return Err(Error::cycle());
        }
        let parts: Vec<u32> =
            sum.parts().map(|(_, part)| graph.number(part)).collect::<Result<_, _>>()?;
        let mut sorted = parts.clone();
        sorted.sort_unstable();
        let starts = ByPlayer::try_from_fn(|player| {
            let (root, mut wins) = ((player, sorted.as_slice().into()), false);
            finished(self.search(root, graph, &Work::new(&query.budget)).map(|won| wins = won))?;
            let wanted = if wins { query.max_moves } else { 0 };
            let (moves, more) = Listing::gather(wanted, &query.budget, |listing, work| {
                sum.parts().enumerate().try_for_each(|(index, (place, part))| {
                    let generate = |out: &mut Options<'_, _>| part.options(player, out);
                    Options::each(work, generate, |to, text| {
                        let numbers: Result<Vec<u32>, _> =
                            to.iter().map(|to| graph.number(to)).collect();
                        let lost =
                            !self.search(after(player, &parts, index, &numbers?), graph, work)?;
                        if lost { listing.add(place, Some(to), text, work) } else { Ok(()) }
                    })
                })
            })?;
            Ok::<_, Error>((Fate::wins(wins), (moves, wins && more)))
        })?;
        Ok(Solution::partizan(starts, query.max_moves, Basis::Search(Technique::Misere)))
    }

    /// Whether the player to move wins `root`.
    fn search(
        &mut self,
        root: State,
        graph: &mut PartGraph,
        work: &Work,
    ) -> Result<bool, Interrupt> {
        let mut path = Vec::new();
        let result = self.descend(root, &mut path, graph, work);
        for step in path {
            self.wins.remove(&step.state);
        }
        result
    }

    /// A depth-first search that leaves each state at its first winning move.
    fn descend(
        &mut self,
        root: State,
        path: &mut Vec<Step>,
        graph: &mut PartGraph,
        work: &Work,
    ) -> Result<bool, Interrupt> {
        let mut last = self.visit(root, path, work)?;
        while let Some(step) = path.last_mut() {
            work.spend(1 + step.state.1.len() as u64)?;
            let has_won = last == Some(false);
            last = match if has_won { None } else { step.next_option(graph)? } {
                Some(option) => self.visit(option, path, work)?,
                None => {
                    let wins = Some(has_won || !step.has_move);
                    self.wins.extend(path.pop().map(|step| (step.state, wins)));
                    wins
                }
            };
        }
        Ok(last == Some(true))
    }

    /// Who wins `state` if that is known, and else it joins the path.
    fn visit(
        &mut self,
        state: State,
        path: &mut Vec<Step>,
        work: &Work,
    ) -> Result<Option<bool>, Error> {
        match self.wins.get(&state) {
            Some(None) => Err(Error::cycle()),
            Some(&known) => Ok(known),
            None if path.len() >= MAX_DEPTH => Err(endless(MAX_DEPTH)),
            None => {
                self.claim.grow(128 + 2 * size_of_val(&*state.1) as u64)?;
                work.budget().count(STORING_STEPS);
                self.wins.insert(state.clone(), None);
                path.push(Step { state, index: 0, choice: 0, has_move: false });
                Ok(None)
            }
        }
    }
}

/// A state on the path, with the part and the move in it that come next.
struct Step {
    state: State,
    index: usize,
    choice: u32,
    has_move: bool,
}

impl Step {
    fn next_option(&mut self, graph: &mut PartGraph) -> Result<Option<State>, Error> {
        let (player, parts) = &self.state;
        while let Some(&part) = parts.get(self.index) {
            if let Some(to) = graph.option(part, *player, self.choice)? {
                (self.choice, self.has_move) = (self.choice + 1, true);
                return Ok(Some(after(*player, parts, self.index, to)));
            }
            (self.index, self.choice) = (parts.partition_point(|&other| other <= part), 0);
        }
        Ok(None)
    }
}

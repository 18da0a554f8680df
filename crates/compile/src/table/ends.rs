//! Retrograde analysis of a whole table, for rules with cycles.
//!
//! A search by breadth learns which box the positions fill. Code then lists the options of every
//! cell as numbers, so that no position is hashed. A cell that has a mistake, or an option outside
//! the box, spoils the cells that lead to it, and those alone.

use std::collections::VecDeque;

use foldhash::HashSet;
use outplay_base::{Claim, Error, Steps};
use outplay_search::{Adjacency, Convention, End, Interrupt, decide, finished};

use super::foreign::Appraiser;
use super::probe::followers;
use super::{Goal, Layout, Position, Shapes, fate_of};
use crate::Key;
use crate::heap::{Heap, counter};
use crate::lower::edges_code;
use crate::machine::{Call, FIRST_DEPTH, Machine, Regions};
use crate::moves::Moves;
use crate::word::Signal;

/// What follows the options of a cell, and what stands for them if they cannot be listed.
pub(crate) const END_OF_EDGES: i64 = -1;
pub(crate) const FAILED_EDGES: i64 = -2;

/// The room for the edges of one run, at first.
const FIRST_ROOM: usize = 1 << 17;

const MAX_CELLS: i64 = 1 << 28;
const MAX_EDGES: usize = 1 << 31;

/// The bytes of a cell and of an edge, while the graph is held both ways.
const CELL_BYTES: usize = 16;
const EDGE_BYTES: usize = 8;

/// The positions after which a table is first considered, and the steps of meeting one option.
const FIRST_REVIEW: usize = 1 << 10;
const OPTION_STEPS: Steps = 50;

/// How many of the spoilt cells are looked at to learn how the box must grow.
const SAMPLE: usize = 64;

struct Solved {
    layout: Layout,
    ends: Vec<End>,
    /// For each cell, whether it leads to one that could not be listed. It is empty if none does.
    is_spoilt: Vec<bool>,
    _claim: Claim,
}

#[derive(Default)]
pub(crate) struct Ends {
    shapes: Shapes,
    solved: Vec<Solved>,
    /// The states that the searches by breadth have met.
    seen: HashSet<Key>,
    /// Whether a position has been met that no table could hold, or too many positions or edges.
    has_given_up: bool,
}

impl Ends {
    /// How `root` ends, unless the positions that it leads to fill no table.
    pub(crate) fn solve(
        &mut self,
        moves: &mut Moves,
        root: Key,
        play: Convention,
    ) -> Result<Option<End>, Error> {
        let arguments = moves.arguments(root.without_turn().0)?;
        let Some(position) = Position::new(&moves.machine.heap(), root, arguments) else {
            return Ok(None);
        };
        if self.end(&position).is_none() && !self.has_given_up && self.seen.insert(root) {
            self.shapes.begin();
            let explored = finished(self.explore(moves, (root, &position), play));
            if explored.is_err() || self.has_given_up || self.end(&position).is_some() {
                self.seen = HashSet::default();
            }
            explored?;
        }
        Ok(self.end(&position))
    }

    fn end(&self, position: &Position) -> Option<End> {
        self.solved.iter().find_map(|Solved { layout, ends, is_spoilt, .. }| {
            let index = layout.index(position)?;
            (is_spoilt.get(index) != Some(&true)).then(|| ends[index])
        })
    }

    fn explore(
        &mut self,
        moves: &mut Moves,
        (root, first): (Key, &Position),
        play: Convention,
    ) -> Result<(), Interrupt> {
        let budget = moves.machine.budget().clone();
        let (mut queue, mut meter) = (VecDeque::from([root]), budget.meter("moves", OPTION_STEPS));
        let mut claim = budget.claim("the graph of positions");
        let mut review = FIRST_REVIEW.max(self.seen.len() * 2);
        while let Some(state) = queue.pop_front() {
            let (key, player) = state.without_turn();
            let arguments = moves.arguments(key)?;
            match Position::new(&moves.machine.heap(), state, arguments) {
                Some(position) => self.shapes.note(&position),
                None if key.rule().is_none() => continue,
                None => {
                    self.has_given_up = true;
                    return Ok(());
                }
            }
            moves.options(key, arguments, player, &mut |to, _| {
                let states = to.iter().map(|part| part.with_turn(!player));
                queue.extend(states.filter(|&state| self.seen.insert(state)));
                Ok(meter.tick(1)?)
            })?;
            if self.seen.len() >= review {
                review = 2 * self.seen.len();
                claim.resize(5 * (review * size_of::<Key>()) as u64)?;
                self.has_given_up = self.seen.len() as i64 > MAX_CELLS / 64;
                if self.has_given_up
                    || self.tabulate(moves, first, play, 10 * OPTION_STEPS * review as Steps)?
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Solves ever larger tables around `root` while they seem full, and says whether one held it.
    fn tabulate(
        &mut self,
        moves: &mut Moves,
        root: &Position,
        play: Convention,
        steps: Steps,
    ) -> Result<bool, Interrupt> {
        loop {
            self.shapes.has_ended = true;
            let old = Vec::from_iter(self.solved.iter().map(|solved| &solved.layout));
            let planned = self.shapes.plan(moves, (Goal::End(play), root), &old, None, steps)?;
            let Some(layout) = planned.filter(|layout| layout.cells() <= MAX_CELLS) else {
                return Ok(false);
            };
            self.solved.retain(|old| !old.layout.overlaps(&layout));
            let mut claim = moves.machine.budget().claim("the graph of positions");
            let Some((graph, failed)) = graph(&mut moves.machine, &layout, &mut claim)? else {
                self.has_given_up = true;
                return Ok(true);
            };
            let is_spoilt = if failed.is_empty() {
                Vec::new()
            } else {
                graph.reversed().reached(failed.iter().copied())
            };
            let index = layout.index(root).expect("the table was planned around it");
            if is_spoilt.get(index) == Some(&true) {
                self.learn_from(
                    moves,
                    &layout,
                    &graph.reached([index as u32].into_iter()),
                    &failed,
                )?;
                self.solved.push(Solved {
                    layout,
                    ends: Vec::new(),
                    is_spoilt: vec![true; graph.nodes()],
                    _claim: claim,
                });
                continue;
            }
            let cells = layout.cells() as u32;
            let stuck = (0..cells)
                .filter(|&cell| graph[cell].is_empty())
                .map(|cell| (End::now(play.stuck()), cell));
            let fates = (0..3).map(|code| (End::now(fate_of(code)), cells + code as u32));
            let known = stuck.chain(fates).collect();
            let ends = decide(graph, known, moves.machine.budget())?;
            claim.resize((size_of_val(&*ends) + is_spoilt.len()) as u64)?;
            self.solved.push(Solved { layout, ends, is_spoilt, _claim: claim });
            return Ok(true);
        }
    }

    /// Notes where the `failed` cells lead that play reaches.
    fn learn_from(
        &mut self,
        moves: &mut Moves,
        layout: &Layout,
        is_reached: &[bool],
        failed: &[u32],
    ) -> Result<(), Error> {
        let failed = Vec::from_iter(failed.iter().filter(|&&cell| is_reached[cell as usize]));
        let reached = is_reached.iter().filter(|&&is_reached| is_reached).count() as u64;
        for (rank, &&cell) in failed.iter().step_by(failed.len().div_ceil(SAMPLE)).enumerate() {
            let position = layout.position(cell as usize);
            self.shapes.note_many(&position, if rank == 0 { reached } else { 0 });
            followers(moves, &position, FIRST_ROOM)?
                .iter()
                .for_each(|to| self.shapes.note_many(to, 0));
        }
        Ok(())
    }
}

/// The options of each cell and fate, and the cells for which they could not be listed. There is no
/// graph of too many edges.
fn graph(
    machine: &mut Machine,
    layout: &Layout,
    claim: &mut Claim,
) -> Result<Option<(Adjacency, Vec<u32>)>, Interrupt> {
    let budget = machine.budget().clone();
    let mut graph = Adjacency::default();
    let mut failed = Vec::new();
    let mut edges = 0;
    let mut room = vec![0; FIRST_ROOM];
    let mut code = None;
    let mut depth = FIRST_DEPTH;
    let mut task = budget.task("positions", layout.cells() as u64);
    let mut appraiser = Appraiser::new(layout.goal, &budget);
    while let Some(entry) =
        layout.planes.iter().position(|plane| (graph.nodes() as i64) < plane.first + plane.cells())
    {
        let code = match &mut code {
            Some(code) if machine.is_current(code) => code,
            stale => {
                let functions = edges_code(machine, layout);
                stale.insert(machine.code(functions, true))
            }
        };
        machine.cleared().words[counter::EDGES..][..2].copy_from_slice(&[0, room.len() as i64 - 1]);
        let call = Call { entry, argument: graph.nodes() as i64, depth };
        let regions = Regions { stamps: &mut room, cells: &mut [0], cell_bytes: 1 };
        let result = machine.run(code, call, regions, |_, operands, memory, store| {
            appraiser.help(&mut Heap { words: memory.words, store }, operands)
        });
        let listed = &room[..(machine.heap().words[counter::EDGES] as usize).min(room.len())];
        for cell in listed.split_inclusive(|&node| node < 0) {
            failed.extend((cell == [FAILED_EDGES]).then_some(graph.nodes() as u32));
            graph.push(cell[..cell.len() - 1].iter().map(|&node| node as u32));
        }
        edges += listed.len();
        match result {
            Ok(_) => {}
            Err(Signal::TooLarge) if listed.is_empty() => room = vec![0; 2 * room.len()],
            Err(Signal::TooLarge) => {}
            Err(signal) if machine.recover(signal, &mut depth)? => {}
            Err(_) => {
                failed.push(graph.nodes() as u32);
                graph.push([]);
            }
        }
        if edges + room.len() > MAX_EDGES {
            return Ok(None);
        }
        let bytes = (CELL_BYTES * graph.nodes()
            + EDGE_BYTES * (edges - graph.nodes().min(edges) + room.len()))
            as u64;
        budget.foresee_bytes(bytes).and_then(|()| claim.resize(bytes))?;
        machine.settle()?;
        task.advance(graph.nodes() as u64, 0)?;
    }
    (0..3).for_each(|_| graph.push([]));
    Ok(Some((graph, failed)))
}

//! The values of coloured drawings. They split at the ground and at bridges, and the rest is
//! searched, since even a blue-red drawing with cycles is NP-hard to value.

use std::sync::Arc;

use outplay_search::{Flow, Interrupt, Known, Options, Player, Ruleset, Summand, Theorems, Traits};
use outplay_values::Id;

use super::fusion::Fusion;
use super::tree::Tree;
use crate::components::components;

/// An edge between two nodes, of which 0 is the ground. One without an owner is green.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    pub(super) owner: Option<Player>,
}

/// A drawing without its names. Some of it may not reach the ground, and then counts for nothing.
pub(super) type Sketch = Arc<[Edge]>;

/// The game on sketches.
pub(super) struct Sketches;

fn node_count(sketch: &[Edge]) -> usize {
    sketch.iter().flat_map(|edge| edge.ends).max().unwrap_or(0) as usize + 1
}

impl Ruleset for Sketches {
    type Position = Sketch;

    fn name(&self, _: &Sketch) -> &str {
        "hackenbush"
    }

    fn options(&self, sketch: &Sketch, player: Player, out: &mut Options<'_, Sketch>) -> Flow {
        (0..sketch.len()).filter(|&cut| sketch[cut].owner != Some(!player)).try_for_each(|cut| {
            out.work().spend(sketch.len() as u64)?;
            out.add(&[[&sketch[..cut], &sketch[cut + 1..]].concat().into()], |_| String::new())
        })
    }

    fn write(&self, _: &[Sketch]) -> String {
        unreachable!("a sketch is only valued")
    }

    fn traits(&self, _: &Sketch) -> Traits {
        Traits { partizan: true, ..Traits::default() }
    }

    fn heap_bytes(&self, sketch: &Sketch) -> usize {
        size_of_val(&**sketch) + 16
    }

    fn theorems(&self) -> &impl Theorems<Sketch> {
        self
    }
}

impl Theorems<Sketch> for Sketches {
    /// The pieces that meet only at the ground, with their nodes numbered afresh.
    fn summands(&self, sketch: &Sketch, out: &mut Vec<Summand<Sketch>>) {
        let above_ground = sketch.iter().map(|edge| edge.ends).filter(|ends| !ends.contains(&0));
        let piece_of = components(node_count(sketch), above_ground);
        let piece = |edge: &Edge| piece_of[edge.ends[0].max(edge.ends[1]) as usize];
        let mut edges = sketch.to_vec();
        edges.sort_by_key(piece);
        let mut numbers = vec![0; piece_of.len()];
        for piece in edges.chunk_by(|a, b| piece(a) == piece(b)) {
            let mut count = 0;
            let mut renumbered = |node: u32| {
                if node != 0 && numbers[node as usize] == 0 {
                    count += 1;
                    numbers[node as usize] = count;
                }
                numbers[node as usize]
            };
            if piece.iter().any(|edge| edge.ends.contains(&0)) {
                let edges =
                    piece.iter().map(|edge| Edge { ends: edge.ends.map(&mut renumbered), ..*edge });
                out.push(Sketch::from_iter(edges).into());
            }
        }
    }

    fn value(&self, piece: &Sketch, known: &mut Known<Sketch>) -> Result<Option<Id>, Interrupt> {
        if piece.iter().all(|edge| edge.owner.is_none()) {
            let ends = Vec::from_iter(piece.iter().map(|edge| edge.ends));
            let all = Vec::from_iter(0..piece.len() as u32);
            let fusion = Fusion::new(node_count(piece), &ends, &all, known.budget())?;
            return Ok(Some(known.arena().nimber(fusion.value())));
        }
        if let Some(tree) = Tree::new(piece) {
            return Ok(Some(tree.value(known.arena())?));
        }
        let (trunks, crown): (Vec<Edge>, _) = piece.iter().partition(|edge| edge.ends.contains(&0));
        let [Edge { ends: [a, b], owner }] = trunks[..] else { return Ok(None) };
        let lowered = |edge: Edge| Edge {
            ends: edge.ends.map(|end| if end == a + b { 0 } else { end }),
            ..edge
        };
        let mut above = Vec::new();
        self.summands(&crown.into_iter().map(lowered).collect(), &mut above);
        let above = known.sum(above)?;
        Ok(Some(known.arena().stem(owner, above)?))
    }
}

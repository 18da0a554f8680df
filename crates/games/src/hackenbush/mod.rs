//! Hackenbush: a drawing that stands on the ground, and falls as its edges are cut.

mod fusion;
mod presentation;
mod sketch;
mod tree;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use outplay_base::{Budget, Claim};
use outplay_search::{
    BATCH, Basis, Error, Flow, Interrupt, Known, Options, Player, Presentation, Ruleset, Shortcut,
    SolvedRuleset, Theorems, Traits, preload,
};
use outplay_values::Id;

use crate::catalogue::{Builtin, Entry, family};
use crate::input::{self, Arg, Colour, EdgeList, Link, Vertex, Vertices, head};
use crate::words::{joined, quoted};
use fusion::Fusion;
use sketch::{Edge, Sketch, Sketches};
use tree::Tree;

pub(crate) const HACKENBUSH: Entry = Entry {
    name: "hackenbush",
    notation: "hackenbush[GROUND](EDGES)",
    rules: "Cut an edge, and whatever loses its way to the ground falls. The ground is vertex 0, \
            or the vertices in square brackets. Loops and repeated edges count. Only Left may \
            cut an edge written 0-1:blue, and only Right one written 0-1:red. A stalk may \
            be spelt from the ground up: BRG.",
    example: r#"hackenbush("0-1 1-2 2-0 2-2")"#,
    partizan: true,
    make: |parameters, _| {
        let ground = Some(Vertex::all(parameters)?).filter(|ground| !ground.is_empty());
        let ground = ground.unwrap_or_else(|| vec![Vertex::Number(0)]);
        family(Hackenbush {
            head: head("hackenbush", parameters),
            ground,
            sketches: SolvedRuleset::new(Sketches),
        })
    },
};

struct Hackenbush {
    head: String,
    ground: Vec<Vertex>,
    sketches: Arc<SolvedRuleset<Sketches>>,
}

/// The edges as they were given, and their ends with the whole ground as node 0.
struct Drawing {
    list: EdgeList,
    ends: Vec<[u32; 2]>,
    /// The fusion of all of them.
    whole: Arc<Fusion>,
    _claim: Claim,
}

/// The edges of a drawing that still stand, in order.
#[derive(Clone)]
struct Standing {
    drawing: Arc<Drawing>,
    edges: Arc<[u32]>,
}

impl PartialEq for Standing {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.drawing, &other.drawing) && self.edges == other.edges
    }
}

impl Eq for Standing {}

impl Hash for Standing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.edges.hash(state);
    }
}

impl Drawing {
    fn colour(&self, edge: u32) -> Colour {
        self.list.edges[edge as usize].1
    }

    /// The only player who may cut `edge`, unless it is green.
    fn owner(&self, edge: u32) -> Option<Player> {
        match self.colour(edge) {
            Colour::Green => None,
            Colour::Blue => Some(Player::Left),
            Colour::Red => Some(Player::Right),
        }
    }

    fn edge_name(&self, edge: u32) -> impl Display {
        let (ends, colour) = self.list.edges[edge as usize];
        let [a, b] = ends.map(|end| &self.list.vertices[end as usize]);
        fmt::from_fn(move |f| match colour {
            Colour::Green => write!(f, "{a}-{b}"),
            Colour::Blue => write!(f, "{a}-{b}:blue"),
            Colour::Red => write!(f, "{a}-{b}:red"),
        })
    }

    fn fuse(&self, edges: &[u32], budget: &Budget) -> Result<Arc<Fusion>, Error> {
        if edges.len() == self.ends.len() {
            return Ok(Arc::clone(&self.whole));
        }
        Fusion::new(self.list.vertices.len() + 1, &self.ends, edges, budget).map(Arc::new)
    }
}

impl Standing {
    fn sketch(&self) -> Sketch {
        let edge = |&edge: &u32| Edge {
            ends: self.drawing.ends[edge as usize],
            owner: self.drawing.owner(edge),
        };
        self.edges.iter().map(edge).collect()
    }

    /// Offers the move that cuts `edge`. The `fusion` is this position's.
    fn cut(&self, edge: u32, fusion: &Fusion, out: &mut Options<'_, Self>) -> Flow {
        out.work().spend(self.drawing.ends.len() as u64 / 16)?;
        let edges = fusion.after(edge, &self.drawing.ends, &self.edges);
        let after = Self { drawing: Arc::clone(&self.drawing), edges: edges.into() };
        out.add(&[after], |_| format!("cut {}", self.drawing.edge_name(edge)))
    }
}

impl Ruleset for Hackenbush {
    type Position = Standing;

    fn name(&self, _: &Standing) -> &str {
        "hackenbush"
    }

    fn options(&self, from: &Standing, player: Player, out: &mut Options<'_, Standing>) -> Flow {
        let sketch = from.sketch();
        // Trying a cut costs a pass over the drawing, so the best one is offered first.
        let best =
            self.traits(from).partizan.then(|| Tree::new(&sketch)?.best_cut(player)).flatten();
        let others =
            (0..sketch.len()).filter(|&at| Some(at) != best && sketch[at].owner != Some(!player));
        let fusion = from.drawing.fuse(&from.edges, out.work().budget())?;
        best.into_iter().chain(others).try_for_each(|at| from.cut(from.edges[at], &fusion, out))
    }

    fn write(&self, parts: &[Standing]) -> String {
        let write = |part: &Standing| {
            let Drawing { list, .. } = &*part.drawing;
            let batches =
                part.edges.chunks(BATCH).inspect(|batch| {
                    let ends = batch.iter().flat_map(|&edge| list.edges[edge as usize].0);
                    preload(ends.map(|end| {
                        u32::from(matches!(list.vertices[end as usize], Vertex::Name(_)))
                    }));
                });
            let edges = joined(batches.flatten().map(|&edge| part.drawing.edge_name(edge)), " ");
            format!("{}({})", self.head, quoted(&edges))
        };
        joined(parts.iter().map(write), " + ")
    }

    fn traits(&self, part: &Standing) -> Traits {
        let partizan = part.edges.iter().any(|&edge| part.drawing.colour(edge) != Colour::Green);
        Traits { partizan, ..Traits::default() }
    }

    fn heap_bytes(&self, part: &Standing) -> usize {
        size_of_val(&*part.edges) + 16
    }

    fn estimated_moves(&self, part: &Standing) -> f64 {
        (part.edges.len() as f64).powi(3) / 6.0
    }

    fn theorems(&self) -> &impl Theorems<Standing> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Standing> {
        self
    }
}

impl Theorems<Standing> for Hackenbush {
    fn shortcut(&self, part: &Standing, budget: &Budget) -> Result<Shortcut<Standing>, Error> {
        Ok(part.drawing.fuse(&part.edges, budget)?.value().into())
    }

    fn value(&self, part: &Standing, known: &mut Known<Standing>) -> Result<Option<Id>, Interrupt> {
        let valued = self.sketches.value(&part.sketch(), known.budget())?;
        Ok(Some(known.adopt(&valued)))
    }

    fn basis(&self, part: &Standing) -> Basis {
        Basis::Theorem(if self.traits(part).partizan {
            "the colon principle"
        } else {
            "the colon and fusion principles"
        })
    }

    /// Bridges are all judged in one pass. Cutting another edge may open cycles, so each takes
    /// a pass of its own.
    fn options_worth(
        &self,
        from: &Standing,
        target: u64,
        out: &mut Options<'_, Standing>,
    ) -> Option<Flow> {
        let Standing { drawing, edges } = from;
        let mut offer = || {
            let fusion = drawing.fuse(edges, out.work().budget())?;
            let (bridges, candidates) = fusion.cuts_worth(target, &drawing.ends, edges);
            bridges.into_iter().try_for_each(|edge| from.cut(edge, &fusion, out))?;
            candidates.into_iter().try_for_each(|edge| {
                out.work().spend(drawing.ends.len() as u64 / 2 + 1)?;
                let rest = fusion.after(edge, &drawing.ends, edges);
                let worth = drawing.fuse(&rest, out.work().budget())?.value();
                if worth == target { from.cut(edge, &fusion, out) } else { Ok(()) }
            })
        };
        Some(offer())
    }
}

impl Hackenbush {
    /// The ends of `edges` with the whole ground as node 0, and their fusion.
    fn planted(
        &self,
        vertices: &Vertices,
        edges: &[input::Edge],
        budget: &Budget,
    ) -> Result<(Vec<[u32; 2]>, Fusion), Error> {
        let mut ground =
            Vec::from_iter(self.ground.iter().filter_map(|vertex| vertices.find(vertex)));
        ground.sort_unstable();
        let node = |end: u32| if ground.binary_search(&end).is_ok() { 0 } else { end + 1 };
        let ends = Vec::from_iter(edges.iter().map(|(ends, _)| ends.map(node)));
        let fusion =
            Fusion::new(vertices.len() + 1, &ends, &Vec::from_iter(0..ends.len() as u32), budget)?;
        Ok((ends, fusion))
    }

    fn edges(&self, arguments: &[Arg], budget: &Budget) -> Result<EdgeList, Error> {
        if let [Arg::Text(text)] = arguments
            && let Some(stalks) = EdgeList::stalks(text, &self.ground, budget)?
        {
            return Ok(stalks);
        }
        let stands = |vertices: &Vertices, edges: &[input::Edge]| {
            let (ends, fusion) = self.planted(vertices, edges, budget)?;
            Ok(ends.iter().all(|ends| fusion.is_grounded(ends[0])))
        };
        let list = EdgeList::read(arguments, Link::Undirected, &stands, budget)?;
        list.doubt.clone().map_or(Ok(list), Err)
    }
}

impl Builtin for Hackenbush {
    fn positions(&self, arguments: &[Arg], budget: &Budget) -> Result<Vec<Standing>, Error> {
        let list = self.edges(arguments, budget)?;
        // The ends, the edges that stand, and those after a move.
        let _claim = budget.reserve("the drawing", 20 * list.edges.len() as u64)?;
        let (ends, fusion) = self.planted(&list.vertices, &list.edges, budget)?;
        let fallen = ends.iter().position(|ends| !fusion.is_grounded(ends[0]));
        let edges: Arc<[u32]> = (0..ends.len() as u32).collect();
        let drawing = Drawing { list, ends, whole: Arc::new(fusion), _claim };
        if let Some(edge) = fallen {
            let (edge, ground) = (drawing.edge_name(edge as u32), joined(&self.ground, ", "));
            return Err(Error::input(format!(
                "the edge {edge} has no way to the ground, which is {ground}"
            ))
            .with_help("name the ground in square brackets, as in hackenbush[1](\"1-2 2-3\")"));
        }
        Ok(vec![Standing { drawing: Arc::new(drawing), edges }])
    }
}

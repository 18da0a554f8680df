//! A Hackenbush position as a picture, and the working of the fusion and colon principles.

use outplay_base::{Budget, Error};
use outplay_search::{Network, Picture, Presentation, Ruleset, Working};

use super::fusion::Fusion;
use super::sketch::{Edge, Sketch};
use super::{Drawing, Hackenbush, Standing};
use crate::components::components;
use crate::words::{joined, listed};

/// The most edges of a drawing whose working is shown.
const MOST_EDGES: usize = 100;

impl Presentation<Standing> for Hackenbush {
    fn picture(&self, part: &Standing) -> Picture {
        let Drawing { list, .. } = &*part.drawing;
        let edges = list.edges.iter().map(|&(ends, _)| ends);
        Network::small(list.vertices.iter(), edges).map_or(Picture::None, |network| {
            Picture::Hackenbush {
                ground: self
                    .ground
                    .iter()
                    .filter_map(|vertex| list.vertices.find(vertex))
                    .collect(),
                owners: (0..network.edges.len() as u32)
                    .map(|edge| part.drawing.owner(edge))
                    .collect(),
                standing: part.edges.to_vec(),
                network,
            }
        })
    }

    fn explain(&self, part: &Standing, budget: &Budget) -> Vec<Working> {
        if part.edges.is_empty() || part.drawing.ends.len() > MOST_EDGES {
            return Vec::new();
        }
        let working = part.drawing.fuse(&part.edges, budget).and_then(|fusion| {
            match self.traits(part).partizan {
                true => self.coloured_working(part, &fusion, budget),
                false => Ok(green_working(part, &fusion)),
            }
        });
        working.unwrap_or_default()
    }
}

/// Which cycles are fused, and then how the branches at each vertex fold into one stalk.
fn green_working(Standing { drawing, edges }: &Standing, fusion: &Fusion) -> Vec<Working> {
    let bridges = Vec::from_iter(fusion.bridges());
    let on_cycles = edges.iter().filter(|&&edge| bridges.iter().all(|&(bridge, _)| bridge != edge));
    let on_cycles = Vec::from_iter(on_cycles.map(|&edge| drawing.ends[edge as usize]));
    // For each node, the least one that it is fused with.
    let fused = components(drawing.list.vertices.len() + 1, on_cycles.iter().copied());
    let is_with = |node: u32, other: u32| fused[node as usize] == fused[other as usize];
    let loops = |node: u32| on_cycles.iter().filter(|ends| is_with(ends[0], node)).count();
    let members = |node: u32| {
        let name = |member: u32| match member.checked_sub(1) {
            Some(vertex) => drawing.list.vertices[vertex as usize].to_string(),
            None => "the ground".into(),
        };
        Vec::from_iter((0..fused.len() as u32).filter(|&other| is_with(other, node)).map(name))
    };
    let lengths = |node: u32| {
        let branches = bridges.iter().filter(|(_, [foot, _])| is_with(*foot, node));
        let branches = branches.map(|&(_, [_, top])| fusion.value_above(top) + 1);
        let loops = match loops(node) {
            0..=2 => vec!["1".into(); loops(node)],
            many => vec![format!("{many} loops")],
        };
        let all =
            joined(loops.into_iter().chain(branches.map(|length| length.to_string())), " xor ");
        if all.is_empty() { "none".into() } else { all }
    };

    let mut working = Vec::new();
    let tops = bridges.iter().map(|&(_, [_, top])| top).chain([0]);
    let cycles = Vec::from_iter(tops.filter(|&node| members(node).len() > 1));
    if !cycles.is_empty() {
        let rows = cycles.iter().map(|&node| [listed(&members(node)), loops(node).to_string()]);
        working.extend([
            Working::text("By the fusion principle the vertices of a cycle may be merged into one. Each edge of the cycle becomes a loop."),
            Working::table(["fused", "loops"], rows, []),
        ]);
    }
    let rows = bridges.iter().map(|&(bridge, [_, top])| {
        let above = fusion.value_above(top);
        let stalk = format!("{} (edge {})", above + 1, drawing.edge_name(bridge));
        [listed(&members(top)), lengths(top), above.to_string(), stalk]
    });
    let ground = [listed(&members(0)), lengths(0), fusion.value().to_string(), String::new()];
    working.extend([
        Working::text("By the colon principle the branches at a vertex fold into one stalk, whose length is the XOR of theirs. A loop is a branch of length 1."),
        Working::table(["at", "branches", "fold into", "with the edge below"], rows, [ground]),
    ]);
    working
}

impl Hackenbush {
    /// The value of what stands on each bridge, without the bridge and with it.
    fn coloured_working(
        &self,
        Standing { drawing, edges }: &Standing,
        fusion: &Fusion,
        budget: &Budget,
    ) -> Result<Vec<Working>, Error> {
        let mut rows = Vec::new();
        for (bridge, [foot, top]) in fusion.bridges() {
            let rest = fusion.after(bridge, &drawing.ends, edges);
            let branch = Vec::from_iter(edges.iter().copied().filter(|edge| !rest.contains(edge)));
            let value = |ground: u32, has_bridge: bool| {
                let lowered = |&edge: &u32| Edge {
                    ends: drawing.ends[edge as usize]
                        .map(|end| if end == ground { 0 } else { end }),
                    owner: drawing.owner(edge),
                };
                let kept = branch.iter().filter(|&&edge| has_bridge || edge != bridge);
                let value = self.sketches.value(&Sketch::from_iter(kept.map(lowered)), budget)?;
                Ok::<_, Error>(if value.printed_len() <= 60 {
                    format!("{value:#}")
                } else {
                    "...".into()
                })
            };
            rows.push([
                drawing.edge_name(bridge).to_string(),
                value(top, false)?,
                value(foot, true)?,
            ]);
        }
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        Ok(vec![
            Working::text(
                "By the colon principle only the value of what stands on an edge matters, and not its shape. Branches at one vertex add up, so values are found from the top down.",
            ),
            Working::table(["edge", "what stands on it", "with the edge"], rows.into_iter(), []),
        ])
    }
}

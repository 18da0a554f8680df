//! A rooted tree from its edges.

use outplay_base::Budget;
use outplay_input::counted;
use outplay_search::{Adjacency, Error};

use super::{Arg, Edge, EdgeList, Link, Vertex, Vertices};

const PARENTS_HELP: &str = "a file is read as edges; if it lists the parents of vertices 2, 3 and so on, write [0] + [p - 1 for p in read(FILE)]";

/// The parent of each vertex of the tree that has these `edges`. The vertices are numbered from 0 in
/// ascending order, or in order of appearance if they have names, and 0 is the root and its own parent.
pub fn tree_parents(edges: Arg, budget: &Budget) -> Result<Vec<u32>, Error> {
    let is_file = matches!(edges, Arg::File(_));
    rooted(edges, budget).map_err(|error| match error.help() {
        None if is_file && error.is_mistake() => error.with_help(PARENTS_HELP),
        _ => error,
    })
}

fn rooted(edges: Arg, budget: &Budget) -> Result<Vec<u32>, Error> {
    let fits = |vertices: &Vertices, edges: &[Edge]| Ok(vertices.len() == edges.len() + 1);
    let EdgeList { vertices, edges, declared, doubt, .. } =
        EdgeList::read(&[edges], Link::Undirected, &fits, budget)?;
    doubt.map_or(Ok(()), Err)?;
    let count = declared.unwrap_or(vertices.len().max(1) as u64);
    if count != edges.len() as u64 + 1 || vertices.len() as u64 > count {
        let (count, edges) = (count.max(vertices.len() as u64), counted(edges.len(), "edge"));
        return Err(Error::input(format!("this is no tree: it has {count} vertices and {edges}")));
    }
    let count = edges.len() + 1;
    let mut ranked = Vec::from_iter(0..vertices.len());
    ranked.sort_by_key(|&index| {
        if let Vertex::Number(number) = vertices[index] { number } else { u64::MAX }
    });
    let mut numbers = vec![0; ranked.len()];
    ranked.iter().zip(0..).for_each(|(&index, number)| numbers[index] = number);
    let links = edges.iter().map(|(ends, _)| ends.map(|end| numbers[end as usize]));
    let neighbours = Adjacency::new(count, links.flat_map(|[a, b]| [(a, b), (b, a)]));
    let (mut parents, mut pending) = (vec![None; count], vec![(0, 0)]);
    while let Some((vertex, parent)) = pending.pop() {
        if parents[vertex as usize].is_none() {
            parents[vertex as usize] = Some(parent);
            pending.extend(neighbours[vertex].iter().map(|&next| (next, vertex)));
        }
    }
    let parents: Option<Vec<u32>> = parents.into_iter().collect();
    parents.ok_or_else(|| Error::input("this is no tree: its edges do not join all its vertices"))
}

//! Rooted trees of any depth, from a parent array, from edges or from nested lists.

use outplay_games::tree_parents;
use outplay_search::{Adjacency, Error};

use super::{Evaluated, Interpreter};
use crate::ir::{Expr, Function, Slot};
use crate::value::Value;

struct Tree {
    /// The root is its own parent.
    parents: Vec<u32>,
    children: Adjacency,
    /// The vertices from the root on, each after its parent.
    order: Vec<u32>,
}

fn not_a_tree(why: String) -> Error {
    Error::input(format!("this is no tree: {why}"))
        .with_help("in a parent array the vertices count from 0, and the root has itself or -1")
}

/// The parent array in `items`, which are numbers.
fn parent_array(items: &[Value]) -> Result<Vec<u32>, Error> {
    let parent = |(vertex, item): (usize, &Value)| match item.int()? {
        -1 => Ok(vertex as u32),
        parent if (0..items.len() as i128).contains(&parent) => Ok(parent as u32),
        parent => Err(not_a_tree(format!(
            "the parent of vertex {vertex} is {parent}, which is no vertex"
        ))),
    };
    items.iter().enumerate().map(parent).collect()
}

/// The parents in a tree that is the list of its subtrees, numbered as they are written.
fn nested_parents(tree: &Value) -> Result<Vec<u32>, Error> {
    let (mut parents, mut pending) = (Vec::new(), vec![(tree, 0)]);
    while let Some((subtree, parent)) = pending.pop() {
        let Value::List(below) = subtree else { return Err(subtree.is_not("a list of subtrees")) };
        pending.extend(below.iter().rev().map(|child| (child, parents.len() as u32)));
        parents.push(parent);
    }
    Ok(parents)
}

impl Tree {
    fn new(parents: Vec<u32>) -> Result<Self, Error> {
        let links = parents.iter().copied().zip(0..);
        let mut order = Vec::from_iter(
            links.clone().filter(|(parent, vertex)| parent == vertex).map(|(root, _)| root),
        );
        if order.len() != 1 {
            return Err(not_a_tree(format!("it has {} roots", order.len())));
        }
        let children =
            Adjacency::new(parents.len(), links.filter(|(parent, vertex)| parent != vertex));
        for next in 0..parents.len() {
            let vertex = order
                .get(next)
                .ok_or_else(|| not_a_tree("some parents go round a cycle".into()))?;
            order.extend(&children[*vertex]);
        }
        Ok(Self { parents, children, order })
    }

    /// For each vertex a number that starts as `leaf`, and that `add` gives from that of each child.
    fn upwards(&self, leaf: u32, add: impl Fn(u32, u32) -> u32) -> Vec<u32> {
        let mut values = vec![leaf; self.order.len()];
        for &vertex in self.order[1..].iter().rev() {
            let parent = self.parents[vertex as usize] as usize;
            values[parent] = add(values[parent], values[vertex as usize]);
        }
        values
    }
}

fn numbers(all: &[u32]) -> Result<Value, Error> {
    Value::list(Vec::from_iter(all.iter().map(|&number| Value::Int(number.into()))))
}

impl Interpreter<'_> {
    fn tree(&self, given: &Value) -> Result<Tree, Error> {
        let is_edge = |item: &Value| matches!(item, Value::List(ends) if ends.iter().any(|end| !matches!(end, Value::List(_))));
        let parents = match given {
            Value::List(items) if matches!(items.first(), Some(Value::Int(_))) => {
                parent_array(items)?
            }
            Value::List(items) if !items.first().is_some_and(is_edge) => nested_parents(given)?,
            _ => tree_parents(given.argument()?, self.work.budget())?,
        };
        Tree::new(parents)
    }

    /// What `function` gives for each vertex of a tree.
    pub(super) fn of_tree(&self, function: Function, given: &Value) -> Result<Value, Error> {
        let tree = self.tree(given)?;
        match function {
            Function::Parents => numbers(&tree.parents),
            Function::Heights => numbers(&tree.upwards(0, |own, child| own.max(child + 1))),
            Function::Sizes => numbers(&tree.upwards(1, |own, child| own + child)),
            Function::Depths => {
                let mut depths = vec![0; tree.order.len()];
                for &vertex in &tree.order[1..] {
                    depths[vertex as usize] = depths[tree.parents[vertex as usize] as usize] + 1;
                }
                numbers(&depths)
            }
            _ => {
                let rows =
                    (0..tree.order.len() as u32).map(|vertex| numbers(&tree.children[vertex]));
                Value::list(rows.collect::<Result<Vec<_>, _>>()?)
            }
        }
    }

    /// The value of the root of the tree in `slot`. That of a vertex is `body`, with the list of its
    /// children's values in `slot`.
    pub(super) fn fold_tree(&mut self, slot: Slot, body: &Expr) -> Evaluated {
        let tree = self.tree(&self.frame[slot])?;
        let mut values = vec![Value::Int(0); tree.order.len()];
        for &vertex in tree.order.iter().rev() {
            self.spend_turn()?;
            let below = tree.children[vertex].iter().map(|&child| values[child as usize].clone());
            self.frame[slot] = Value::list(Vec::from_iter(below))?;
            values[vertex as usize] = self.value(body)?;
        }
        Ok(values.swap_remove(tree.order[0] as usize))
    }
}

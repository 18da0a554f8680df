//! Tokens on a directed graph, which may have cycles.

use outplay_base::{Budget, Claim};
use outplay_search::{
    Adjacency, BATCH, Error, Flow, Network, Options, Picture, Player, Presentation, Ruleset,
    Shortcut, Theorems, Traits, mex, preload,
};

use crate::catalogue::{Builtin, Entry, family};
use crate::input::{Arg, Colour, EdgeList, Link, Vertex, head};
use crate::words::{call, nearest};

pub(crate) const GRAPH: Entry = Entry {
    name: "graph",
    notation: "graph[EDGES](TOKENS)",
    rules: "Move one token along a directed edge. Vertices are numbers or quoted names, and \
            tokens may share one. With cycles, play may be drawn.",
    example: r#"graph["1->2 1->3 2->3"](1, 2)"#,
    partizan: false,
    make: |parameters, budget| {
        let list = EdgeList::read(parameters, Link::Directed, &|_, _| Ok(true), budget)?;
        if list.edges.iter().any(|&(_, colour)| colour != Colour::Green) {
            return Err(Error::input("the edges of graph have no colours"));
        }
        let edges = list.edges.iter().map(|&([from, to], _)| (from, to));
        let (vertices, moves) = (list.vertices.len(), list.edges.len());
        let _claim = budget.reserve("the graph", (28 * vertices + 8 * moves) as u64)?;
        let followers = Adjacency::new(vertices, edges);
        let values = values_before_cycles(&followers, budget)?;
        family(Graph { head: head("graph", parameters), list, followers, values, _claim })
    },
};

/// The value of a vertex that is left to the analysis of cycles.
const UNKNOWN: u32 = u32::MAX;

/// The steps that one move takes in a pass over the graph.
const MOVE_STEPS: u64 = 10;

/// The Grundy values of the vertices that have no path to a cycle or from one, in linear time: by
/// Kahn's topological order, and a mex for each from last to first.
fn values_before_cycles(followers: &Adjacency, budget: &Budget) -> Result<Vec<u32>, Error> {
    let vertices = 0..followers.nodes() as u32;
    let mut meter = budget.meter("moves", MOVE_STEPS);
    let mut waiting = vec![0u32; vertices.len()];
    vertices.clone().flat_map(|from| &followers[from]).for_each(|&to| waiting[to as usize] += 1);
    let mut order = Vec::from_iter(vertices.filter(|&vertex| waiting[vertex as usize] == 0));
    // The followers of each vertex in that order, so that the pass back reads them in sequence.
    let mut in_order = Adjacency::default();
    while in_order.nodes() < order.len() {
        let (from, to) = (in_order.nodes(), order.len().min(in_order.nodes() + BATCH));
        followers.preload(&order[from..to]);
        order[from..to].iter().for_each(|&vertex| in_order.push(followers[vertex].iter().copied()));
        let reached = in_order.joined(from..to);
        preload(reached.iter().map(|&follower| waiting[follower as usize]));
        for &follower in reached {
            waiting[follower as usize] -= 1;
            if waiting[follower as usize] == 0 {
                order.push(follower);
            }
            meter.tick(1)?;
        }
    }
    let (mut values, mut options) = (vec![UNKNOWN; waiting.len()], Vec::new());
    for (place, &vertex) in order.iter().enumerate().rev() {
        if place % BATCH == BATCH - 1 {
            let batch = place + 1 - BATCH..place + 1;
            let touched = order[batch.clone()].iter().chain(in_order.joined(batch));
            preload(touched.map(|&vertex| values[vertex as usize]));
        }
        options.clear();
        options.extend(in_order[place as u32].iter().map(|&to| u64::from(values[to as usize])));
        if !options.contains(&UNKNOWN.into()) {
            values[vertex as usize] = mex(&options) as u32;
        }
        meter.tick(1 + options.len() as u64)?;
    }
    Ok(values)
}

struct Graph {
    head: String,
    list: EdgeList,
    followers: Adjacency,
    /// The Grundy value of each vertex, or [`UNKNOWN`].
    values: Vec<u32>,
    _claim: Claim,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token {
    /// On the vertex with this place in the list.
    On(u32),
    /// On a numbered vertex that a file's header declares and no edge touches.
    Isolated(u32),
}

impl Graph {
    fn vertex(&self, token: Token) -> Vertex {
        match token {
            Token::On(index) => self.list.vertices[index as usize].clone(),
            Token::Isolated(number) => Vertex::Number(number.into()),
        }
    }

    fn token(&self, vertex: &Vertex) -> Result<Token, Error> {
        let declared = match (vertex, self.list.declared) {
            (Vertex::Number(number), Some(count)) if *number <= count => {
                u32::try_from(*number).ok()
            }
            _ => None,
        };
        self.list.vertices.find(vertex).map(Token::On).or(declared.map(Token::Isolated)).ok_or_else(
            || {
                let error = Error::input(format!("the graph has no vertex {}", vertex.argument()));
                let names = self.list.vertices.iter().filter_map(|vertex| match vertex {
                    Vertex::Name(name) => Some(&**name),
                    Vertex::Number(_) => None,
                });
                match nearest(&vertex.to_string(), names) {
                    Some(name) => error.with_help(format!("did you mean \"{name}\"?")),
                    None => {
                        error.with_help("a token with no edge has no move, and can be left out")
                    }
                }
            },
        )
    }
}

impl Ruleset for Graph {
    type Position = Token;

    fn name(&self, _: &Token) -> &str {
        "graph"
    }

    fn options(&self, &token: &Token, _: Player, out: &mut Options<'_, Token>) -> Flow {
        let Token::On(from) = token else { return Ok(()) };
        self.followers[from].iter().map(|&to| Token::On(to)).try_for_each(|to| {
            out.add(&[to], |number| {
                format!("move token {number} from {} to {}", self.vertex(token), self.vertex(to))
            })
        })
    }

    fn write(&self, tokens: &[Token]) -> String {
        call(&self.head, tokens.iter().map(|&token| self.vertex(token).argument()))
    }

    fn traits(&self, _: &Token) -> Traits {
        Traits { loopy: true, ..Traits::default() }
    }

    fn theorems(&self) -> &impl Theorems<Token> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Token> {
        self
    }
}

impl Presentation<Token> for Graph {
    fn picture(&self, &token: &Token) -> Picture {
        let EdgeList { vertices, edges, .. } = &self.list;
        match (Network::small(vertices.iter(), edges.iter().map(|&(ends, _)| ends)), token) {
            (Some(network), Token::On(at)) => Picture::Token { network, at },
            _ => Picture::None,
        }
    }
}

impl Theorems<Token> for Graph {
    fn shortcut(&self, &token: &Token, _: &Budget) -> Result<Shortcut<Token>, Error> {
        let value = if let Token::On(vertex) = token { self.values[vertex as usize] } else { 0 };
        Ok(if value == UNKNOWN { Shortcut::Search } else { u64::from(value).into() })
    }
}

impl Builtin for Graph {
    fn positions(&self, arguments: &[Arg], _: &Budget) -> Result<Vec<Token>, Error> {
        let tokens: Vec<Token> = Vertex::all(arguments)?
            .iter()
            .map(|vertex| self.token(vertex))
            .collect::<Result<_, _>>()?;
        if let Some(doubt) = &self.list.doubt {
            // Both readings are the same game, unless a token can come to the doubtful edge.
            let on =
                |token: &Token| if let Token::On(vertex) = *token { Some(vertex) } else { None };
            let ([from, _], _) = self.list.edges[0];
            if self.followers.reached(tokens.iter().filter_map(on))[from as usize] {
                return Err(doubt.clone());
            }
        }
        Ok(tokens)
    }
}

//! Tokens on a directed graph, which may have cycles.

use outplay_search::{Adjacency, Error, Flow, Options, Player, Ruleset, Traits};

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
    make: |parameters| {
        let list = EdgeList::read(parameters, Link::Directed)?;
        if list.edges.iter().any(|&(_, colour)| colour != Colour::Green) {
            return Err(Error::input("the edges of graph have no colours"));
        }
        let edges = list.edges.iter().map(|&([from, to], _)| (from, to));
        let followers = Adjacency::new(list.vertices.len(), edges);
        family(Graph { head: head("graph", parameters), list, followers })
    },
};

struct Graph {
    head: String,
    list: EdgeList,
    followers: Adjacency,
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
        self.list.find(vertex).map(Token::On).or(declared.map(Token::Isolated)).ok_or_else(|| {
            let error = Error::input(format!("the graph has no vertex {}", vertex.argument()));
            let names = self.list.vertices.iter().filter_map(|vertex| match vertex {
                Vertex::Name(name) => Some(&**name),
                Vertex::Number(_) => None,
            });
            match nearest(&vertex.to_string(), names) {
                Some(name) => error.with_help(format!("did you mean \"{name}\"?")),
                None => error.with_help("a token with no edge has no move, and can be left out"),
            }
        })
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
}

impl Builtin for Graph {
    fn positions(&self, arguments: &[Arg]) -> Result<Vec<Token>, Error> {
        Vertex::all(arguments)?.iter().map(|vertex| self.token(vertex)).collect()
    }
}

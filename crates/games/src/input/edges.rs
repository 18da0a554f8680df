//! Lists of edges, from a string, a list of pairs or a file.

use outplay_base::{Budget, Claim, Meter};
use outplay_input::{Layout, Reader, counted};
use outplay_search::{BATCH, Error};

use super::vertex::Vertices;
use super::{Arg, Vertex, dot, edge_file, edge_line};

/// The steps that reading one edge takes.
const EDGE_STEPS: u64 = 100;

/// Who may use an edge: both players, Left or Right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    Green,
    Blue,
    Red,
}

impl Colour {
    /// The colour that `word` is the name or the initial of, in either case.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let names = [("green", Self::Green), ("blue", Self::Blue), ("red", Self::Red)];
        let is_named =
            |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
        names.into_iter().find(|(name, _)| is_named(name)).map(|(_, colour)| colour)
    }
}

/// How a game writes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// `1-2`, which may have a colour.
    Undirected,
    /// `1->2`.
    Directed,
}

/// The indices of an edge's ends, and its colour.
pub(crate) type Edge = ([u32; 2], Colour);

/// A graph as it was given.
#[derive(Debug)]
pub(crate) struct EdgeList {
    pub(crate) vertices: Vertices,
    pub(crate) edges: Vec<Edge>,
    /// The number of vertices that a file's header gave.
    pub(crate) declared: Option<u64>,
    /// The refusal for a position that depends on the first edge, if that may be a header instead.
    pub(crate) doubt: Option<Error>,
    claim: Claim,
}

/// Whether some edges make a position of a game. A first line is a header if only that reading does.
pub(crate) type Fits<'a> = &'a dyn Fn(&Vertices, &[Edge]) -> Result<bool, Error>;

impl EdgeList {
    /// The edges in one string, list of pairs or file.
    pub(crate) fn read(
        arguments: &[Arg],
        link: Link,
        fits: Fits<'_>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        match arguments {
            [Arg::File(file)] => {
                let mut list = file.read(|reader| {
                    let list = match dot::is_graphviz(reader.content()?) {
                        true => dot::read(reader, link)?,
                        false => edge_file::read(reader, link, fits)?,
                    };
                    Ok((counted(list.edges.len(), "edge"), list))
                })?;
                list.doubt = list.doubt.map(|doubt| file.located(doubt));
                Ok(list)
            }
            [Arg::Text(text)] => {
                let mut reader = Reader::new(text, Layout::default(), budget);
                if dot::is_graphviz(text) {
                    return dot::read(&mut reader, link).map_err(Error::unplaced);
                }
                let mut builder = Builder::new(link, 0, budget);
                let read = |line| edge_line::read(&reader, line, true, &mut builder);
                text.lines().try_for_each(read).map_err(Error::unplaced)?;
                builder.finish()
            }
            [Arg::List(pairs)] => {
                let mut builder = Builder::new(link, 0, budget);
                for pair in pairs {
                    let Arg::List(ends) = pair else {
                        return Err(pair.is_not("a pair of vertices"));
                    };
                    let Ok(ends) = <[Vertex; 2]>::try_from(Vertex::all(ends)?) else {
                        return Err(Error::input(format!("an edge has two ends, unlike {pair}")));
                    };
                    builder.add(ends, Colour::Green)?;
                }
                builder.finish()
            }
            [other] => Err(other.is_not("edges: a string, a list of pairs or a file")),
            _ => Err(Error::input("expected the edges as one string, list of pairs or file")),
        }
    }

    /// The stalks on `ground` that `text` spells from the bottom up, as `BRB` or `lrl`, if it does.
    pub(crate) fn stalks(
        text: &str,
        ground: &[Vertex],
        budget: &Budget,
    ) -> Result<Option<Self>, Error> {
        let colour = |letter: char| match letter.to_ascii_lowercase() {
            'b' | 'l' => Some(Colour::Blue),
            'r' => Some(Colour::Red),
            'g' => Some(Colour::Green),
            _ => None,
        };
        let stalks = text.split([' ', ',']).filter(|stalk| !stalk.is_empty());
        let is_stalk = |stalk: &str| {
            stalk.chars().all(|letter| colour(letter).is_some())
                && !ground.contains(&Vertex::new(stalk))
        };
        if !stalks.clone().all(is_stalk) {
            return Ok(None);
        }
        let mut builder = Builder::new(Link::Undirected, text.len() + 2, budget);
        let mut unused = (1..).map(Vertex::Number).filter(|vertex| !ground.contains(vertex));
        for stalk in stalks {
            let mut below = ground[0].clone();
            for (colour, above) in stalk.chars().filter_map(colour).zip(&mut unused) {
                builder.add([std::mem::replace(&mut below, above.clone()), above], colour)?;
            }
        }
        builder.finish().map(Some)
    }
}

/// A list of edges that is being read, within the limits.
pub(super) struct Builder {
    list: EdgeList,
    pub(super) link: Link,
    /// Whether some edge had a weight or other data, which was skipped.
    pub(super) has_data: bool,
    /// The edges whose ends have no indices yet.
    pending: Vec<([Vertex; 2], Colour)>,
    meter: Meter,
}

impl Builder {
    /// The vertices are expected to be numbers below `small`.
    pub(super) fn new(link: Link, small: usize, budget: &Budget) -> Self {
        let list = EdgeList {
            vertices: Vertices::new(small),
            edges: Vec::with_capacity(small / 2),
            declared: None,
            doubt: None,
            claim: budget.claim("the edges"),
        };
        Self {
            list,
            link,
            has_data: false,
            pending: Vec::new(),
            meter: budget.meter("edges", EDGE_STEPS),
        }
    }

    pub(super) fn add(&mut self, ends: [Vertex; 2], colour: Colour) -> Result<(), Error> {
        self.pending.push((ends, colour));
        if self.pending.len() == BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<(), Error> {
        let EdgeList { vertices, edges, claim, .. } = &mut self.list;
        self.meter.tick(self.pending.len() as u64)?;
        vertices.preload(self.pending.iter().flat_map(|(ends, _)| ends));
        edges.extend(
            self.pending
                .drain(..)
                .map(|(ends, colour)| (ends.map(|end| vertices.add(end)), colour)),
        );
        claim.resize((vertices.bytes() + size_of_val(&edges[..])) as u64)
    }

    /// Adds a vertex that may have no edge.
    pub(super) fn add_vertex(&mut self, vertex: Vertex) -> Result<(), Error> {
        self.flush()?;
        self.list.vertices.add(vertex);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<EdgeList, Error> {
        self.flush().map(|()| self.list)
    }
}
